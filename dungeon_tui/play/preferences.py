"""The settings in force while the game runs. Trouble with their file never stops play."""

from collections.abc import Callable
from typing import Any, TypeVar

from attrs import evolve

from dungeon_tui.rules.core.difficulty import Difficulty
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.storage.shipped.listings import listing
from dungeon_tui.storage.user import settings
from dungeon_tui.storage.user.settings import Settings

T = TypeVar("T")


class Preferences:
    """`trouble` is for the front end to show. Changes that cannot be written hold until the game is closed."""

    def __init__(self) -> None:
        self.trouble = ""
        try:
            self.settings = settings.read()
        except RefusedError as refusal:
            self.settings = Settings()
            self.trouble = f"{refusal}. It is left as it is, and the usual settings apply."
        self.seen_tips = set(self.settings.tips_seen)

    @property
    def typed_dice(self) -> bool:
        return self.settings.dice == "typed"

    def set(self, **changes: Any) -> None:
        self._change(lambda old: evolve(old, **changes))

    def company(self, ruleset: str) -> str:
        """The id of the company that the title screen starts with, or nothing for the usual one."""
        chosen = self.settings.companies.get(ruleset, "")
        return chosen if chosen and chosen in [one.id for one in listing(ruleset, "companies")] else ""

    def trial(self, ruleset: str) -> int:
        chosen = self.settings.trials.get(ruleset, 0)
        return chosen if chosen > 0 and chosen <= len(listing(ruleset, "trials")) else 0

    def difficulty(self, ruleset: str) -> Difficulty:
        """Trials are laid over normal difficulty."""
        return "normal" if self.trial(ruleset) else self.settings.difficulty

    def choose_company(self, ruleset: str, company: str) -> None:
        self._change(lambda old: evolve(old, companies=_with_choice(old.companies, ruleset, company)))

    def choose_trial(self, ruleset: str, trial: int) -> None:
        self._change(lambda old: evolve(old, trials=_with_choice(old.trials, ruleset, trial)))

    def save_seen_tips(self) -> None:
        """Save which tips have been given. A failure to do so is not worth a warning."""
        if self.seen_tips - set(self.settings.tips_seen):
            trouble = self.trouble
            self._change(lambda old: evolve(old, tips_seen=tuple(sorted({*old.tips_seen, *self.seen_tips}))))
            self.trouble = trouble

    def forget_tips(self) -> None:
        self.seen_tips.clear()
        self.set(tips=True, tips_seen=())

    def _change(self, change: Callable[[Settings], Settings]) -> None:
        self.settings = change(self.settings)
        try:
            settings.update(change)
        except RefusedError as refusal:
            self.trouble = f"Not kept: {refusal}."


def _with_choice(choices: dict[str, T], ruleset: str, choice: T) -> dict[str, T]:
    """The usual choice is left out."""
    return {name: chosen for name, chosen in (choices | {ruleset: choice}).items() if chosen}
