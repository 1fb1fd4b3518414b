"""What a ruleset tells a table about the kinds of foe: their kin, and who runs their traits."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any, Generic

from attrs import evolve

from dungeon_tui.rules.core.protocols import B, S


class TableTraits(ABC, Generic[B, S]):
    rules: tuple[str, ...]  # the rulebook's entries about foes' traits
    usually_run_by = "table"

    def run_by(self, state: S) -> str:
        """Who applies the traits that are written as effects: the `table`, or the `gm`."""
        return state.carried.traits_run_by or self.usually_run_by

    def switched(self, book: B, state: S, run_by: Any) -> S:
        return state.with_carried(evolve(state.carried, traits_run_by=run_by))

    @abstractmethod
    def left_to_game_master(self, book: B, state: S, kind: str) -> Iterable[str]:
        """The names of the traits of this kind of foe that the table does not apply."""

    @abstractmethod
    def kin(self, book: B, kind: str) -> list[str]:
        """The sorts of room that this kind of foe is met in."""
