"""What a ruleset gives the table assistant: its sheets, and its fight's actions under the words that name them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from typing import Any, Generic, Literal, Protocol, TypeVar

from attrs import evolve

from dungeon_tui.rules.core.frozen import frozen
from dungeon_tui.rules.core.steps import Action, B, Now, Offer, Step


class Side(StrEnum):
    HERO = "hero"
    FOE = "foe"
    PARTY = "party"


@frozen
class Who:
    side: Side
    index: int = 0


PARTY = Who(Side.PARTY)


@frozen
class Field:
    """How one value on a sheet is typed. A `ladder` is a word that can be stepped along its choices."""

    kind: Literal["number", "flag", "word", "ladder", "dice", "numbers", "words", "texts", "read-only"] = "number"
    choices: tuple[str, ...] = ()
    least: int = 0
    most: int = 9_999
    skips: str = ""  # a choice that stepping passes over


Values = Mapping[str, Any]


@frozen(kw_only=True)
class Aim:
    """What followed a move's words on the line."""

    targets: tuple[int, ...] = ()
    choice: str = ""
    weapon: str = ""
    number: int = 0
    modifier: int = 0

    @property
    def target(self) -> int:
        return self.targets[0]


@frozen
class Move:
    """One thing to say at the table, such as `cast hex`, and what may follow it."""

    words: str
    make: Callable[[Aim], Action[Any, Any]]
    at: Side | None = None
    many: bool = False  # any number of targets, or none
    on_self: bool = False  # the target, if none is named
    choices: tuple[str, ...] = ()
    weapons: tuple[str, ...] = ()
    counted: bool = False  # takes a number
    rolls: bool = False  # takes a one-off modifier
    known: bool = True  # False for what this hero has not got: it is never suggested, but `!` can force it
    key: str = ""


@frozen
class Lasting:
    what: str
    until: str


@frozen
class Trait:
    """What sets a foe apart from its numbers. It has no `text` if its name says enough, or a rule explains it."""

    name: str
    text: str = ""


class Named(Protocol):
    @property
    def name(self) -> str: ...


class Seated(Protocol):
    """The little that the table needs to know of any state."""

    @property
    def heroes(self) -> Sequence[Named]: ...
    @property
    def foes(self) -> Sequence[Named]: ...


T = TypeVar("T", bound=Seated)


class Tabletop(ABC, Generic[B, T]):
    vital: str  # the field that harm lowers
    spell_fields: Mapping[str, Field]  # what a made-up spell needs to be cast

    def names(self, state: T, side: Side) -> list[str]:
        return [one.name for one in (state.heroes if side is Side.HERO else state.foes)]

    def with_house(self, state: T, house: Any) -> T:
        changed: T = evolve(state, house=house)  # type: ignore[misc]
        return changed

    def with_foes(self, state: T, foes: Iterable[Named]) -> T:
        changed: T = evolve(state, foes=tuple(foes))  # type: ignore[misc]
        return changed

    @abstractmethod
    def empty(self, book: B, house: Any) -> T: ...

    @abstractmethod
    def kinds(self, book: B, side: Side) -> Iterable[str]:
        """Classes or ready-made heroes, or the known foes."""

    @abstractmethod
    def kind(self, state: T, who: Who) -> str: ...

    @abstractmethod
    def fields(self, book: B, side: Side) -> Mapping[str, Field]: ...

    def fields_of(self, book: B, state: T, who: Who) -> Mapping[str, Field]:
        return self.fields(book, who.side)

    @abstractmethod
    def sheet(self, book: B, state: T, who: Who) -> Values: ...

    @abstractmethod
    def at_full(self, book: B, state: T, hero: int) -> Values:
        """A hero's maxima, by field."""

    def maxima(self, book: B, state: T, who: Who) -> Values:
        """Anyone's maxima, by field, as their card shows them."""
        return self.at_full(book, state, who.index) if who.side is Side.HERO else {}

    def sheet_to_keep(self, book: B, state: T, hero: Who) -> Values:
        """The sheet that goes into a party file."""
        return self.sheet(book, state, hero)

    @abstractmethod
    def traits(self, book: B, state: T, foe: int) -> Iterable[Trait]: ...

    def reminders(self, book: B, state: T) -> Iterable[str]:
        """What the game master seems to have skipped. It is said whenever someone joins."""
        return ()

    def own_spells(self, state: T, hero: int) -> Iterable[tuple[str, Values]]:
        """Spells made in the party builder, which a table holds as made-up ones."""
        return ()

    def limits(self, book: B, kind: str, given: Values) -> Iterator[str]:
        """Why a hero of this kind may not have these values."""
        return iter(())

    @abstractmethod
    def join(self, book: B, side: Side, name: str, kind: str, given: Values) -> Step[B, T]:
        """The step that adds a hero or foe, rolling whatever the rules roll. `kind` may be empty."""

    @abstractmethod
    def edit(self, book: B, state: T, who: Who, changes: Values) -> T: ...

    @abstractmethod
    def remove(self, state: T, who: Who) -> T: ...

    @abstractmethod
    def moves(self, book: B, state: T, who: Who) -> Iterable[Move]:
        """What a hero or foe can do. The party's are `room`, `round`, `foes`, `rest` and `pool`."""

    @abstractmethod
    def made_up_spell(self, hero: int, name: str, settings: Values) -> Move:
        """Casting a spell that the game master invented: its price is paid, and its effect is theirs to tell."""

    def replies(self, book: B, state: T, offer: Offer[B, T]) -> Iterable[tuple[Who, Move]]:
        """The ways to take up an offer."""
        return ()

    @abstractmethod
    def has_acted(self, book: B, state: T, who: Who) -> bool: ...

    @abstractmethod
    def lasting(self, book: B, state: T) -> Iterable[Lasting]: ...


@frozen
class Proceed(Action[Any, Any]):
    steps: tuple[Step[Any, Any], ...]
    barred: str

    def objections(self, book: Any, state: Any) -> Iterator[str]:
        if self.barred:
            yield self.barred

    def run(self, now: Now[Any, Any]) -> None:
        now.then(*self.steps)


def between_fights(word: str, *steps: Step[Any, Any], fighting: bool) -> Move:
    return Move(word, lambda aim: Proceed(steps, "not during a fight" * fighting))


def within_a_fight(word: str, *steps: Step[Any, Any], fighting: bool) -> Move:
    return Move(word, lambda aim: Proceed(steps, "there is no fight" * (not fighting)))


def without(things: tuple[Any, ...], index: int) -> tuple[Any, ...]:
    return things[:index] + things[index + 1 :]
