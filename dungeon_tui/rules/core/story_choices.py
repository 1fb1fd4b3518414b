"""A story room's choices as they are written. They know no ruleset, and `stories.py` plays them."""

from typing import Literal

from attrs import evolve, frozen

from dungeon_tui.rules.core.base_book import BossChange

Verdict = Literal["victory", "defeat"]
Test = Literal["body", "wits", "charm"]


@frozen(kw_only=True)
class StoryOutcome:
    text: str = ""
    gives: tuple[str, ...] = ()  # tokens
    takes: tuple[str, ...] = ()  # tokens
    boss: BossChange | None = None  # what the first token that it gives does to the boss
    harm: int = 0  # to the hero who chose, in the ruleset's own terms
    heal: int = 0
    supplies: int = 0  # potions, candle or gold
    relic: bool | str = False  # a choice of relics, or one relic's id
    scout: bool = False  # puts the rooms ahead on the map
    fight: int = 0  # the danger of a fight that starts here
    ending: Verdict | None = None  # It comes after the fight, if there is one.


@frozen(kw_only=True)
class StoryChoice:
    label: str
    needs: str = ""  # a token
    test: Test | None = None
    success: StoryOutcome
    failure: StoryOutcome | None = None  # goes with a test

    @property
    def outcomes(self) -> tuple[StoryOutcome, ...]:
        return (self.success, self.failure) if self.test and self.failure else (self.success,)

    def without_the_map(self) -> "StoryChoice":
        """For a party that has it already, so that no option promises it again."""
        failure = self.failure and evolve(self.failure, scout=False)
        return evolve(self, success=evolve(self.success, scout=False), failure=failure)
