"""What a ruleset gives the table assistant: its sheets, and its fight's actions under the words that name them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping
from enum import StrEnum
from typing import Any, Generic, Literal

from attrs import evolve, frozen

from dungeon_tui.rules.core.errors import IN_A_FIGHT, NO_FIGHT
from dungeon_tui.rules.core.player_sheet import Entry, Listing, PlayerSheet, Score, SheetExtras, Track
from dungeon_tui.rules.core.protocols import B, BookLike, Named, S, StateLike
from dungeon_tui.rules.core.steps import Action, Offer, Step, StepContext
from dungeon_tui.rules.core.table_dungeon import DungeonRules


class Side(StrEnum):
    HERO = "hero"
    FOE = "foe"
    PARTY = "party"


@frozen
class Who:
    """A hero or a foe by their index in the state, or the party as a whole."""

    side: Side
    index: int = 0


PARTY = Who(Side.PARTY)


@frozen
class SheetField:
    """How one value on a sheet is typed. A `ladder` is a word that can be stepped along its choices."""

    kind: Literal["number", "flag", "word", "ladder", "dice", "numbers", "words", "texts", "read-only"] = "number"
    choices: tuple[str, ...] = ()
    least: int = 0
    most: int = 9_999
    skips: str = ""  # a choice that stepping passes over
    names: tuple[str, ...] = ()  # if the choices are ids, the name that each can also be typed as
    newer: bool = False  # It came after the first release, so a prefix that fits an older field too means that one.


SheetValues = Mapping[str, Any]


def maximum_of(field: str) -> str:
    return f"max_{field}"


def maximum_fields(fields: Mapping[str, SheetField], *names: str) -> dict[str, SheetField]:
    """The fields that hold the maxima of these. Nobody has a maximum of no HP."""
    return {maximum_of(name): evolve(fields[name], least=int(name == "hp"), newer=True) for name in names}


def with_both_given(given: SheetValues, *names: str) -> dict[str, Any]:
    """For one who joins, a value that is given alone is also its maximum, and the other way about."""
    both = dict(given)
    for name in names:
        if name in given or maximum_of(name) in given:
            both.setdefault(name, given.get(maximum_of(name)))
            both.setdefault(maximum_of(name), both[name])
    return both


@frozen(kw_only=True)
class MoveArguments:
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
class TableMove:
    """One thing to say at the table, such as `cast hex`, and what may follow it."""

    words: str
    make: Callable[[MoveArguments], Action[Any, Any]]
    at: Side | None = None  # the side that its target is on, if it has one
    many: bool = False  # any number of targets, or none
    on_self: bool = False  # whether the actor is the target when none is named
    choices: tuple[str, ...] = ()
    weapons: tuple[str, ...] = ()
    counted: bool = False  # takes a number
    rolls: bool = False  # takes a one-off modifier
    known: bool = True  # False for what this hero has not got: it is never suggested, but `!` can force it
    key: str = ""  # its shortcut in card mode
    label: str = ""  # its line in card mode, if its words will not do


@frozen
class LastingEffect:
    what: str
    until: str
    is_secret: bool = False  # whether it is read off a foe's numbers, which the players never see


@frozen
class TraitNote:
    """What sets a foe apart from its numbers. It has no `text` if its name says enough, or a rule explains it."""

    name: str
    text: str = ""


@frozen
class SpareLight:
    """A belonging that is lit by being used."""

    thing: str
    field: str  # the party's field that it adds to
    lasts: int


class TableRules(ABC, Generic[B, S]):
    vital: str  # the field that harm lowers
    gear: str = ""  # the field that lists what a hero could hand to another, if there is one
    supplies: tuple[str, ...] = ()  # the party's fields that count things that can be found or dropped
    spell_fields: Mapping[str, SheetField]  # what a made-up spell needs to be cast
    dungeon: DungeonRules[B, S] = DungeonRules()

    def names(self, state: S, side: Side) -> list[str]:
        return [member.name for member in (state.heroes if side is Side.HERO else state.foes)]

    def with_house(self, state: S, house: Any) -> S:
        return evolve(state, house=house)  # type: ignore[misc]

    def with_foes(self, state: S, foes: Iterable[Named]) -> S:
        return evolve(state, foes=tuple(foes))  # type: ignore[misc]

    @abstractmethod
    def empty(self, book: B, house: Any) -> S:
        """The state of a table with nobody at it."""

    @abstractmethod
    def kinds(self, book: B, side: Side) -> Iterable[str]:
        """Classes or ready-made heroes, or the known foes."""

    @abstractmethod
    def kind(self, state: S, who: Who) -> str:
        """A hero's class or a foe's kind, or an empty string for one who was made up."""

    @abstractmethod
    def fields(self, book: B, side: Side) -> Mapping[str, SheetField]: ...

    def fields_of(self, book: B, state: S, who: Who) -> Mapping[str, SheetField]:
        return self.fields(book, who.side)

    @abstractmethod
    def sheet(self, book: B, state: S, who: Who) -> SheetValues:
        """The present value of each of their fields."""

    @abstractmethod
    def hero_maxima(self, book: B, state: S, hero: int) -> SheetValues:
        """A hero's maxima, by field."""

    def maxima(self, book: B, state: S, who: Who) -> SheetValues:
        """Anyone's maxima, by field, as their card shows them."""
        return self.hero_maxima(book, state, who.index) if who.side is Side.HERO else {}

    def at_full_strength(self, book: B, state: S) -> S:
        """The state with every hero back at their maxima."""
        for index in range(len(state.heroes)):
            if spent := self._below_maxima(book, state, index):
                state = self.edit(book, state, Who(Side.HERO, index), spent)
        return state

    def new_hero_objection(self, book: B, state: S, index: int) -> str:
        """Why this hero could not be starting a crawl, judged by a table's ranges and limits, or an empty string."""
        who, name = Who(Side.HERO, index), state.heroes[index].name
        sheet, fields = self.sheet(book, state, who), self.fields(book, Side.HERO)
        for field, value in sheet.items():
            if type(value) is int and not fields[field].least <= value <= fields[field].most:
                return f"{name}'s {field} runs from {fields[field].least} to {fields[field].most}"
        if index not in state.standing or self._below_maxima(book, state, index):
            return f"{name} is not at full strength"
        objection = next(self.limits(book, self.kind(state, who), sheet), "")
        return f"{name}: {objection}" if objection else ""

    def _below_maxima(self, book: B, state: S, index: int) -> SheetValues:
        sheet = self.sheet(book, state, Who(Side.HERO, index))
        return {field: full for field, full in self.hero_maxima(book, state, index).items() if sheet[field] != full}

    def sheet_to_keep(self, book: B, state: S, hero: Who) -> SheetValues:
        """The sheet that goes into a party file."""
        return self.sheet(book, state, hero)

    @abstractmethod
    def traits(self, book: B, state: S, foe: int) -> Iterable[TraitNote]: ...

    def player_sheet(self, book: B, state: S, hero: int, extras: SheetExtras) -> PlayerSheet:
        """A hero's sheet as its player reads it, which must say nothing of any foe. This one has only their fields."""
        who = Who(Side.HERO, hero)
        sheet, maxima = self.sheet(book, state, who), self.maxima(book, state, who)
        tracks = (Track(field.title(), sheet[field], most) for field, most in maxima.items() if most)
        others = {field: value for field, value in sheet.items() if field not in (*maxima, *map(maximum_of, maxima))}
        scores = (
            Score(field.title(), ", ".join(map(str, value)) if isinstance(value, tuple) else str(value))
            for field, value in others.items()
        )
        spells = Listing("Spells", (), tuple(Entry(name) for name, _ in extras.made_up_spells), holds="spells")
        return PlayerSheet(self.kind(state, who).title(), tuple(scores), tuple(tracks), (spells,))

    def spare_light(self, book: B, state: S) -> SpareLight | None:
        """None where the table keeps no count of light."""
        return None

    def reminders(self, book: B, state: S) -> Iterable[str]:
        """What the game master seems to have skipped. It is said whenever someone joins."""
        return ()

    def own_spells(self, state: S, hero: int) -> Iterable[tuple[str, SheetValues]]:
        """Spells made in the party builder, which a table holds as made-up ones."""
        return ()

    def limits(self, book: B, kind: str, given: SheetValues) -> Iterator[str]:
        """Why a hero of this kind may not have these values."""
        return iter(())

    @abstractmethod
    def hero_joins(self, book: B, name: str, kind: str, given: SheetValues) -> Step[B, S]:
        """The step that adds a hero, rolling whatever the rules roll. `kind` may be empty."""

    @abstractmethod
    def new_foe(self, book: B, name: str, kind: str, given: SheetValues) -> Named:
        """A foe who has not been met yet. With no `kind`, it is made up."""

    @abstractmethod
    def bring_on(self, foes: tuple[Any, ...]) -> Step[B, S]:
        """The step by which these foes join the fight together, or start one."""

    def join(self, book: B, side: Side, name: str, kind: str, given: SheetValues) -> Step[B, S]:
        if side is Side.HERO:
            return self.hero_joins(book, name, kind, given)
        return self.bring_on((self.new_foe(book, name, kind, given),))

    @abstractmethod
    def edit(self, book: B, state: S, who: Who, changes: SheetValues) -> S: ...

    def renamed(self, state: S, who: Who, name: str) -> S:
        if who.side is Side.HERO:
            return state.with_hero(who.index, name=name)
        foes: list[Any] = list(state.foes)
        foes[who.index] = evolve(foes[who.index], name=name)
        return self.with_foes(state, foes)

    @abstractmethod
    def hurt(self, who: Who, amount: int) -> Step[B, S]:
        """The step that takes this much of the `vital` field from one who is up, with no armour or defence."""

    @abstractmethod
    def heal(self, who: Who, amount: int) -> Step[B, S]:
        """The step that gives this much back, up to the maximum. It must be safe for the dead, whom `!` can raise."""

    @abstractmethod
    def heals_the_fallen(self, state: S) -> bool:
        """Whether a hero who is down can be healed."""

    @abstractmethod
    def remove(self, state: S, who: Who) -> S: ...

    @abstractmethod
    def moves(self, book: B, state: S, who: Who) -> Iterable[TableMove]:
        """What a hero or foe can do. The party's are `room`, `round`, `foes`, `rest` and `pool`."""

    @abstractmethod
    def made_up_spell(self, hero: int, name: str, settings: SheetValues) -> TableMove:
        """Casting a spell that the game master invented: its price is paid, and its effect is theirs to tell."""

    def replies(self, book: B, state: S, offer: Offer[B, S]) -> Iterable[tuple[Who, TableMove]]:
        """The ways to take up an offer."""
        return ()

    @abstractmethod
    def has_acted(self, book: B, state: S, who: Who) -> bool: ...

    def may_act(self, book: B, state: S, who: Who) -> bool:
        """Whether any of their turn is left this round."""
        return not self.has_acted(book, state, who)

    @abstractmethod
    def lasting(self, book: B, state: S) -> Iterable[LastingEffect]:
        """The spells and other effects in force, each with when it ends."""


@frozen
class RunSteps(Action):
    """A move of the whole party's, such as `room`, that only runs some steps."""

    steps: tuple[Step[Any, Any], ...]
    barred: str

    def objections(self, book: BookLike, state: StateLike) -> Iterator[str]:
        if self.barred:
            yield self.barred

    def run(self, context: StepContext) -> None:
        context.enqueue(*self.steps)


def between_fights(word: str, *steps: Step[Any, Any], fighting: bool) -> TableMove:
    return TableMove(word, lambda aim: RunSteps(steps, IN_A_FIGHT if fighting else ""))


def within_a_fight(word: str, *steps: Step[Any, Any], fighting: bool) -> TableMove:
    return TableMove(word, lambda aim: RunSteps(steps, "" if fighting else NO_FIGHT))


def without(things: tuple[Any, ...], index: int) -> tuple[Any, ...]:
    return things[:index] + things[index + 1 :]
