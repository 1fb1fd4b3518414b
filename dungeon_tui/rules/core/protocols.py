"""What shared code may read of any ruleset's book and state. mypy holds both sides to it.

A book is a ruleset's fixed numbers, read from its content. A state is everything that changes in play.
"""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol, Self

from attrs import AttrsInstance
from typing_extensions import TypeVar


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
    def round(self) -> int:
        """It counts from 1 in a fight, and is 0 outside one."""

    # `BaseState` provides these two.

    def with_hero(self, index: int, **changes: Any) -> Self: ...

    def with_party(self, heroes: tuple[Any, ...]) -> Self: ...


# With these defaults, shared code writes `Crawl` for a crawl of any ruleset, and sees only the protocols.
B = TypeVar("B", bound=BookLike, default=BookLike)
S = TypeVar("S", bound=StateLike, default=StateLike)
