"""What the title's Company and Difficulty lines hold under one ruleset. The earned trials follow `hard`."""

from typing import get_args

from dungeon_tui.play.preferences import Preferences
from dungeon_tui.rules.core.difficulty import Difficulty
from dungeon_tui.storage.shipped.listings import Listed, listing

DIFFICULTY_TEXTS = {
    "easy": "A kinder dungeon. The written rules are the same.",
    "normal": "Careful play wins about two crawls in three.",
    "hard": "A meaner dungeon. The written rules are the same.",
}


class CrawlChoices:
    def __init__(self, preferences: Preferences, ruleset: str, highest_earned: int) -> None:
        self._preferences = preferences
        self._ruleset = ruleset
        self._highest_earned = highest_earned
        self._trial = preferences.trial(ruleset)
        self.companies = listing(ruleset, "companies")

    @property
    def company(self) -> Listed:
        chosen = self._preferences.company(self._ruleset)
        return next((company for company in self.companies if company.id == chosen), self.companies[0])

    @property
    def _trials(self) -> list[Listed]:
        return listing(self._ruleset, "trials")

    @property
    def _earned(self) -> int:
        return min(self._highest_earned, len(self._trials))

    def quick_crawl_text(self) -> str:
        who = self.company.name if self._preferences.company(self._ruleset) else "A ready party"
        return f"{who}, at the first door of trial {self._trial}." if self._trial else f"{who}, at the first door."

    def level_name(self) -> str:
        if self._trial:
            return f"trial {self._trial}, {self._trials[self._trial - 1].name}"
        return self._preferences.settings.difficulty

    def level_text(self) -> str:
        if self._trial:
            earlier = {1: "", 2: " Trial 1 holds too."}.get(self._trial, f" Trials 1 to {self._trial - 1} hold too.")
            unearned = " Not yet earned, so it is practice." if self._trial > self._earned else ""
            return f"{self._trials[self._trial - 1].text}{earlier}{unearned}"
        difficulty = self._preferences.settings.difficulty
        if difficulty == "easy" or not self._trials:
            return DIFFICULTY_TEXTS[difficulty]
        trials = "The trials come after hard." if self._earned else "A win earns trial 1."
        return f"{DIFFICULTY_TEXTS[difficulty]} {trials}"

    def earned_text(self) -> str:
        return f"trial {self._earned} earned" if self._earned > self._trial else ""

    def cycle_company(self, step: int) -> None:
        index = (self.companies.index(self.company) + step) % len(self.companies)
        self._preferences.choose_company(self._ruleset, self.companies[index].id if index else "")

    def cycle_level(self, step: int) -> None:
        levels: list[Difficulty | int] = [*get_args(Difficulty), *range(1, max(self._earned, self._trial) + 1)]
        level = levels[(levels.index(self._trial or self._preferences.settings.difficulty) + step) % len(levels)]
        if isinstance(level, int):
            self._preferences.choose_trial(self._ruleset, level)
            # The way to the trials leads through easy or hard, and that must not stay set for the other rulesets.
            self._preferences.set(difficulty="normal")
            return
        if self._trial:
            self._preferences.choose_trial(self._ruleset, 0)
        self._preferences.set(difficulty=level)
