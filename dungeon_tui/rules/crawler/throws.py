"""The two ways that this game reads dice, and the step that throws them and shows its working."""

from attrs import frozen

from dungeon_tui.rules.core.dice import Dice, Faces, RollReading
from dungeon_tui.rules.core.events import Event, Rolled
from dungeon_tui.rules.core.memo import cache_last_call
from dungeon_tui.rules.core.steps import Roll
from dungeon_tui.rules.crawler.book import Book
from dungeon_tui.rules.crawler.state import Now, RollStep, State

Shifts = tuple[tuple[str, int], ...]


def spelled(dice: Dice) -> str:
    return str(dice) if dice.count else str(dice.bonus)


@frozen
class Sum(RollReading):
    """The dice and their named shifts, never below 0. Past `most`, all totals read alike."""

    shifts: Shifts = ()
    most: int | None = None

    def total(self, dice: Dice, faces: Faces) -> int:
        total = dice.total(faces)
        for _, shift in self.shifts:
            total += shift
        return total

    def read(self, dice: Dice, faces: Faces) -> int:
        total = max(self.total(dice, faces), 0)
        return total if self.most is None else min(total, self.most)

    @property
    def terms(self) -> list[str]:
        return [f"{shift:+} {name}".strip() for name, shift in self.shifts if shift]

    def describe(self, dice: Dice) -> str:
        return " ".join([spelled(dice), *self.terms])

    def working(self, dice: Dice, faces: Faces) -> str:
        bonus = [f"{dice.bonus:+}" if faces else str(dice.bonus)] if dice.bonus else []
        return " ".join([*bonus, *self.terms, f"= {max(self.total(dice, faces), 0)}"])


@frozen(kw_only=True)
class Check(Sum):
    """Whether the sum reaches a number. There are no criticals (C9)."""

    against: int

    def read(self, dice: Dice, faces: Faces) -> bool:
        return self.total(dice, faces) >= self.against

    def describe(self, dice: Dice) -> str:
        return f"{super().describe(dice)} vs {self.against}"

    def working(self, dice: Dice, faces: Faces) -> str:
        return f"{super().working(dice, faces)} vs {self.against}"


@frozen
class Call:
    """A call for dice: `Call("damage", "C10", d12, Sum(…), "Bram", "Orc")`."""

    what: str
    rule: str
    dice: Dice
    reading: Sum
    who: str
    whom: str = ""

    def __str__(self) -> str:
        return self.reading.describe(self.dice)

    @property
    def chance(self) -> str:
        """How often a Check is made, for places that have no action to work odds from."""
        made = sum(throws for faces, throws in self.reading.ways(self.dice) if self.reading.read(self.dice, faces))
        return f"{made / self.dice.sides**self.dice.count:.0%}"


@frozen
class Thrown(Rolled):
    call: Call
    what: str
    who: str
    whom: str
    value: int

    @property
    def cue(self) -> str:
        if isinstance(self.call.reading, Check):
            return f"{self.what}-{'made' if self.value else 'missed'}"
        return self.what

    @property
    def rules(self) -> tuple[str, ...]:
        return tuple(self.call.rule.split())

    @property
    def working(self) -> str:
        return self.call.reading.working(self.call.dice, self.faces)


@frozen
class Noted(Event):
    """Something that only the log cares about: `Noted("swapped", "C7", "Bram", "Ilse")`."""

    what: str
    under: str
    who: str = ""
    whom: str = ""
    amount: int = 0

    @property
    def cue(self) -> str:
        return self.what

    @property
    def rules(self) -> tuple[str, ...]:
        return tuple(self.under.split())


@frozen
class Throw(RollStep):
    def call(self, book: Book, state: State) -> Call:
        raise NotImplementedError

    def follow(self, context: Now, value: int) -> None:
        raise NotImplementedError

    def roll(self, book: Book, state: State) -> Roll:
        call = _call(self, book, state)
        return Roll(call.dice, f"{call.what.replace('-', ' ')} for {call.who}", call.reading)

    def resolve(self, context: Now, faces: Faces, value: int) -> None:
        call = _call(self, context.book, context.state)
        context.emit(Thrown(call, call.what, call.who, call.whom, value, faces=faces))
        self.follow(context, value)


@cache_last_call
def _call(throw: Throw, book: Book, state: State) -> Call:
    """The call that asks for the dice also tells of them."""
    return throw.call(book, state)
