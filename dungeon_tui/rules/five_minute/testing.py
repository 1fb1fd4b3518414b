"""F1: the one roll that decides everything."""

from attrs import frozen

from dungeon_tui.rules.core.dice import D6, Dice, Faces, RollReading
from dungeon_tui.rules.core.events import Rolled
from dungeon_tui.rules.core.steps import Roll
from dungeon_tui.rules.five_minute.book import Book
from dungeon_tui.rules.five_minute.state import Now, RollStep, State, Step


@frozen
class Number(RollReading):
    """The number to roll at or under, with its sum: `Number("Fight", 5, (("Defense", -1),))`."""

    stat: str
    score: int
    shifts: tuple[tuple[str, int], ...] = ()

    @property
    def value(self) -> int:
        value = self.score
        for _, shift in self.shifts:
            value += shift
        return value

    def modified(self, modifier: int) -> "Number":
        """With a game master's one-off modifier."""
        return Number(self.stat, self.score, (*self.shifts, ("modifier", modifier))) if modifier else self

    def read(self, dice: Dice, faces: Faces) -> bool:
        (face,) = faces
        return face == 1 or (face != dice.sides and face <= self.value)

    @property
    def terms(self) -> str:
        shifts = (f"{'+' if shift > 0 else '-'} {name} {abs(shift)}" for name, shift in self.shifts if shift)
        return " ".join([f"{self.stat} {self.score}", *shifts])

    def __str__(self) -> str:
        edge = ", but a 1 succeeds" if self.value < 1 else ", but a 6 fails" if self.value >= D6.sides else ""
        return f"d6 ≤ {self.value} ({self.terms}){edge}"


@frozen
class Tested(Rolled):
    occasion: str
    under: str
    who: str
    against: str
    number: Number
    passed: bool

    @property
    def cue(self) -> str:
        return self.occasion

    @property
    def rules(self) -> tuple[str, ...]:
        return self.under, "F1"

    @property
    def working(self) -> str:
        number = self.number
        if self.passed != (self.faces[0] <= number.value):
            return f"always {'succeeds' if self.passed else 'fails'} ({number.terms})"
        return f"{'≤' if self.passed else '>'} {number.value} ({number.terms})"


@frozen(kw_only=True)
class StatTest(RollStep):
    """Roll a d6 against a number, then go on with `success` or `failure`."""

    occasion: str
    rule: str
    who: str
    against: str = ""
    number: Number
    success: tuple[Step, ...] = ()
    failure: tuple[Step, ...] = ()

    def roll(self, book: Book, state: State) -> Roll:
        return Roll(D6, f"{self.who}'s {self.number.stat}", self.number)

    def resolve(self, context: Now, faces: Faces, value: int) -> None:
        context.emit(Tested(self.occasion, self.rule, self.who, self.against, self.number, bool(value), faces=faces))
        context.enqueue(*(self.success if value else self.failure))
