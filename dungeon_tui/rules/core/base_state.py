"""The ways of copying a state that every ruleset needs."""

from collections.abc import Iterable
from typing import Any, Self

from attrs import evolve

from dungeon_tui.rules.core.carried import NOTHING_CARRIED, Carried
from dungeon_tui.rules.core.fast_copy import evolve_items, quick_evolve


class BaseState:
    """A mixin for a frozen class with `heroes` and `foes`. Declare it, its heroes and its foes with `slots=False`."""

    carried: Carried = NOTHING_CARRIED  # A state declares this again, as a field.

    def with_carried(self, carried: Carried) -> Self:
        return quick_evolve(self, {"carried": carried})

    def with_party(self, heroes: tuple[Any, ...]) -> Self:
        """These heroes in place of the present ones. A ruleset with a marching order overrides it to reset that."""
        return evolve(self, heroes=heroes)  # type: ignore[misc]

    def with_hero(self, index: int, **changes: Any) -> Self:
        return evolve_items(self, "heroes", (index,), changes)

    def with_heroes(self, indexes: Iterable[int], **changes: Any) -> Self:
        return evolve_items(self, "heroes", indexes, changes)

    def with_every_hero(self, **changes: Any) -> Self:
        return evolve_items(self, "heroes", None, changes)

    def with_foe(self, index: int, **changes: Any) -> Self:
        return evolve_items(self, "foes", (index,), changes)

    def with_foes(self, indexes: Iterable[int], **changes: Any) -> Self:
        return evolve_items(self, "foes", indexes, changes)

    def with_every_foe(self, **changes: Any) -> Self:
        return evolve_items(self, "foes", None, changes)
