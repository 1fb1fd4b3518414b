"""F1: the one roll that decides everything. The rulebook calls it a test."""

from collections.abc import Iterable
from functools import cache

from attrs import frozen

from dungeon_tui.rules.core.dice import D6, Dice, Faces, RollReading
from dungeon_tui.rules.core.effects.moments import Change
from dungeon_tui.rules.core.events import Rolled
from dungeon_tui.rules.core.steps import Roll
from dungeon_tui.rules.five_minute.book import Book
from dungeon_tui.rules.five_minute.state import Context, RollStep, State, Step

Modifiers = tuple[tuple[str, int], ...]  # each one's name, for the log, and what it adds


def by_name(changes: Iterable[Change]) -> Modifiers:
    """What effects add to a number, with one term for each relic, trait or the like."""
    totals: dict[str, int] = {}
    for name, amount in changes:
        totals[name] = totals.get(name, 0) + amount
    return tuple(totals.items())


def terms(modifiers: Modifiers) -> list[str]:
    """Such as `- Defense 1`."""
    return [f"{'+' if amount > 0 else '-'} {name} {abs(amount)}" for name, amount in modifiers if amount]


@cache
def success_chance(number: int) -> float:
    """The chance of passing a test at this number, for the bot. The menu's odds come from running the rules."""
    return min(max(number, 1), D6.sides - 1) / D6.sides


@frozen
class TargetNumber(RollReading):
    """The number to roll at or under, and how it is made up: `TargetNumber("Fight", 5, (("Defense", -1),))` is 4."""

    stat: str
    score: int
    modifiers: Modifiers = ()

    @property
    def value(self) -> int:
        value = self.score
        for _, amount in self.modifiers:
            value += amount
        return value

    @property
    def highest_pass(self) -> int:
        """The highest face that succeeds."""
        return min(max(self.value, 1), D6.sides - 1)

    def modified(self, amount: int) -> "TargetNumber":
        """The number with a game master's one-off modifier."""
        if not amount:
            return self
        return TargetNumber(self.stat, self.score, (*self.modifiers, ("modifier", amount)))

    def read(self, dice: Dice, faces: Faces) -> bool:
        """Whether the roll succeeds. Whatever the number, a 1 succeeds and a 6 fails."""
        (face,) = faces
        return face == 1 or (face != dice.sides and face <= self.value)

    @property
    def sum_text(self) -> str:
        """Such as `Fight 5 - Defense 1`."""
        return " ".join([f"{self.stat} {self.score}", *terms(self.modifiers)])

    def __str__(self) -> str:
        text = f"d6 ≤ {self.value} ({self.sum_text})"
        if self.value < 1:
            return f"{text}, but a 1 succeeds"
        if self.value >= D6.sides:
            return f"{text}, but a 6 fails"
        return text


@frozen
class Tested(Rolled):
    occasion: str  # what the test is for, such as `melee`
    under: str  # the rule that called for it
    who: str
    against: str
    number: TargetNumber
    passed: bool

    @property
    def cue(self) -> str:
        return f"{self.occasion}-{'passed' if self.passed else 'failed'}"

    @property
    def rules(self) -> tuple[str, ...]:
        return self.under, "F1"

    @property
    def working(self) -> str:
        value = self.number.value
        (face,) = self.faces
        if face <= value:
            verdict = f"≤ {value}" if self.passed else "always fails"
        else:
            verdict = "always succeeds" if self.passed else f"> {value}"
        return f"{verdict} ({self.number.sum_text})"


@frozen(kw_only=True)
class StatCheck(RollStep):
    """Roll a d6 against a number, then go on with the steps of `success` or of `failure`."""

    occasion: str
    rule: str
    who: str
    number: TargetNumber
    success: tuple[Step, ...] = ()
    failure: tuple[Step, ...] = ()

    def roll(self, book: Book, state: State) -> Roll:
        return Roll(D6, f"{self.who}'s {self.number.stat}", self.number)

    def resolve(self, context: Context, faces: Faces, value: int) -> None:
        passed = bool(value)
        context.emit(Tested(self.occasion, self.rule, self.who, "", self.number, passed, faces=faces))
        context.enqueue(*(self.success if passed else self.failure))
