"""What shared code may read of any ruleset's book and state. mypy holds both sides to it.

A book is a ruleset's fixed numbers, read from its content. A state is everything that changes in play.
"""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol, Self

from attrs import AttrsInstance
from typing_extensions import TypeVar

from dungeon_tui.rules.core.base_book import BossChange, NamedEffects, Relic, Status
from dungeon_tui.rules.core.carried import Carried


class Named(Protocol):
    @property
    def name(self) -> str: ...


class Described(Named, Protocol):
    @property
    def text(self) -> str: ...


class BookLike(AttrsInstance, Protocol):
    @property
    def foes(self) -> Mapping[str, Described]:
        """Every kind of foe, by its id."""

    @property
    def grounds(self) -> Mapping[str, Described]:
        """What these rules make of a room's feature, such as `water`, by that feature. It may be empty."""

    # `BaseBook` provides the rest.

    @property
    def companies(self) -> Mapping[str, Described]:
        """The ready parties, of which the first is the usual one. It may be empty."""

    @property
    def relics(self) -> Mapping[str, Relic]: ...

    @property
    def statuses(self) -> Mapping[str, Status]: ...

    @property
    def house_rules(self) -> Mapping[str, NamedEffects]: ...

    @property
    def vigil(self) -> NamedEffects | None: ...

    @property
    def trials(self) -> Mapping[str, NamedEffects]: ...

    @property
    def boss_changes(self) -> Mapping[BossChange, NamedEffects]: ...


class StateLike(AttrsInstance, Protocol):
    @property
    def house(self) -> AttrsInstance:
        """The house rules in force."""

    @property
    def heroes(self) -> Sequence[Named]: ...

    @property
    def foes(self) -> Sequence[Named]:
        """Those in the room, living or not."""

    @property
    def standing(self) -> Sequence[int]:
        """The indexes of the heroes who can still act."""

    @property
    def living_foes(self) -> Sequence[int]:
        """The indexes of the foes who are still in the fight."""

    @property
    def round(self) -> int:
        """It counts from 1 in a fight, and is 0 outside one."""

    # `BaseState` provides the rest.

    @property
    def carried(self) -> Carried: ...

    def with_carried(self, carried: Carried) -> Self: ...

    def with_hero(self, index: int, **changes: Any) -> Self: ...

    def with_party(self, heroes: tuple[Any, ...]) -> Self: ...


# With these defaults, shared code writes `Crawl` for a crawl of any ruleset, and sees only the protocols.
B = TypeVar("B", bound=BookLike, default=BookLike)
S = TypeVar("S", bound=StateLike, default=StateLike)
