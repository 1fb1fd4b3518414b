"""The two ways that this game reads dice, and the step that rolls them and shows its working in the log."""

from functools import lru_cache
from itertools import product
from typing import NamedTuple

from attrs import frozen

from dungeon_tui.rules.core.dice import Dice, Faces, RollReading, WeightedThrows
from dungeon_tui.rules.core.effects.moments import Moment
from dungeon_tui.rules.core.effects.vocabulary import Occasion
from dungeon_tui.rules.core.events import Rolled
from dungeon_tui.rules.core.memo import cache_last_call
from dungeon_tui.rules.core.steps import Roll
from dungeon_tui.rules.crawler.book import Book
from dungeon_tui.rules.crawler.events import Noted
from dungeon_tui.rules.crawler.state import Context, RollStep, State

Shifts = tuple[tuple[str, int], ...]  # numbers added to a roll, each with its label for the log


def dice_text(dice: Dice) -> str:
    """`2d4+2`, or the bare number if there are no dice to roll."""
    return str(dice) if dice.count else str(dice.bonus)


def changed(
    moment: Moment[Book, State], context: Context, number: int, occasion: Occasion, cue: str = "number-changed"
) -> int:
    """A number that is in no roll, after the effects that wait for it. Each change is logged with its sum."""
    for name, amount in moment.apply(context, number, occasion):
        context.emit(Noted(cue, "D7", name, f"{number} {amount:+} = {number + amount}"))
        number += amount
    return max(number, 0)


@frozen
class Sum(RollReading):
    """The dice plus their shifts, never below 0. Totals above `most` read as `most`, which keeps the odds quick."""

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
        return " ".join([dice_text(dice), *self.terms])

    def working(self, dice: Dice, faces: Faces) -> str:
        parts = [*self.terms, f"= {max(self.total(dice, faces), 0)}"]
        if dice.bonus:
            parts.insert(0, f"{dice.bonus:+}" if faces else str(dice.bonus))
        return " ".join(parts)


@frozen(kw_only=True)
class Check(Sum):
    """Whether the sum reaches a number. There are no criticals (C9)."""

    against: int

    def read(self, dice: Dice, faces: Faces) -> int:
        return self.total(dice, faces) >= self.against

    def describe(self, dice: Dice) -> str:
        return f"{super().describe(dice)} vs {self.against}"

    def working(self, dice: Dice, faces: Faces) -> str:
        return f"{super().working(dice, faces)} vs {self.against}"


MISSED_ON_DOUBLES, MADE_ON_DOUBLES = -1, 2  # An ordinary miss reads as 0, and an ordinary success as 1.


class CheckForDoubles(Check):
    """It also tells whether all the dice are alike. That doubles the odds' work, so it waits for an effect to ask."""

    def read(self, dice: Dice, faces: Faces) -> int:
        made = super().read(dice, faces)
        if len(faces) < 2 or len(set(faces)) > 1:
            return made
        return MADE_ON_DOUBLES if made else MISSED_ON_DOUBLES

    def ways(self, dice: Dice) -> WeightedThrows:
        ways: dict[int, tuple[Faces, int]] = {}
        for faces in product(range(1, dice.sides + 1), repeat=dice.count):
            example, earlier = ways.get(self.read(dice, faces), (faces, 0))
            ways[self.read(dice, faces)] = example, earlier + 1
        return tuple(ways.values())


@lru_cache(maxsize=1024)
def _share_made(dice: Dice, check: Sum) -> float:
    made = sum(throws for faces, throws in check.ways(dice) if check.read(dice, faces) > 0)
    return made / int(dice.sides**dice.count)


class DiceCall(NamedTuple):
    """A call for dice, with all that the log says of it: `DiceCall("damage", "C10", d12, Sum(), "Bram", "Orc")`."""

    what: str  # its cue in the prose; a Check adds `-made` or `-missed`
    rule: str
    dice: Dice
    reading: Sum
    who: str
    whom: str = ""

    def __str__(self) -> str:
        return self.reading.describe(self.dice)

    @property
    def share(self) -> float:
        """A Check's chance of success, for places that have no action to work out odds from."""
        return _share_made(self.dice, self.reading)

    @property
    def chance(self) -> str:
        return f"{self.share:.0%}"


@frozen
class Thrown(Rolled):
    """Dice were rolled. It repeats three fields of its `call`, because prose and stakes read only an event's own."""

    call: DiceCall
    what: str
    who: str
    whom: str
    value: int

    @property
    def cue(self) -> str:
        if isinstance(self.call.reading, Check):
            return f"{self.what}-made" if self.value else f"{self.what}-missed"
        return self.what

    @property
    def rules(self) -> tuple[str, ...]:
        return tuple(self.call.rule.split())

    @property
    def working(self) -> str:
        return self.call.reading.working(self.call.dice, self.faces)


class LoggedRoll(RollStep):
    """A roll that logs itself. A subclass says which dice to roll, and what the result does."""

    def dice_call(self, book: Book, state: State) -> DiceCall:
        raise NotImplementedError

    def apply(self, context: Context, value: int) -> None:
        raise NotImplementedError

    def roll(self, book: Book, state: State) -> Roll:
        call = _cached_dice_call(self, book, state)
        return Roll(call.dice, f"{call.what.replace('-', ' ')} for {call.who}", call.reading)

    def resolve(self, context: Context, faces: Faces, value: int) -> None:
        call = _cached_dice_call(self, context.book, context.state)
        shown = value > 0 if isinstance(call.reading, Check) else value
        context.emit(Thrown(call, call.what, call.who, call.whom, shown, faces=faces))
        self.apply(context, value)


@cache_last_call
def _cached_dice_call(step: LoggedRoll, book: Book, state: State) -> DiceCall:
    """Each call is needed twice in a row: to ask for the dice, and to log them."""
    return step.dice_call(book, state)
