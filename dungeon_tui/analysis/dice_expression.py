"""Free dice expressions, such as `4d6kh3 + 2`. Each can be written out, rolled, or turned into its exact odds.

icepool is slow to import and only the odds need it, so the methods that use it import it themselves.
"""

import operator
from collections.abc import Callable
from functools import reduce
from typing import TYPE_CHECKING

from attrs import frozen

from dungeon_tui.analysis.dice_faces import Successes
from dungeon_tui.rules.core.errors import RefusedError

if TYPE_CHECKING:
    from icepool import Die

# Past these limits, exact odds would take seconds. Rolling has no such limits.
WIDEST_SPREAD = 2_000  # different results
MOST_PAIRS = 250_000  # results on the left of an operator times those on its right

# Takes a die's number of sides and gives a face. It is also told if the die is a coin, as a person may be asked for it.
DieRoller = Callable[[int, bool], int]

_OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "×": operator.mul,
    "÷": operator.floordiv,
    "<": operator.lt,
    "≤": operator.le,
    "=": operator.eq,
    "≥": operator.ge,
    ">": operator.gt,
}
COMPARISONS = "<≤=≥>"


@frozen
class Expression:
    def roll(self, throw: DieRoller) -> tuple[int, str]:
        """The result, and the expression written out with the face of each die."""
        raise NotImplementedError

    def odds(self) -> "Die[int]":
        raise NotImplementedError

    def notes(self) -> list[str]:
        """Explanations of the parts that a reader could take another way."""
        return []


@frozen
class Constant(Expression):
    value: int

    def __str__(self) -> str:
        return str(self.value)

    def roll(self, throw: DieRoller) -> tuple[int, str]:
        return self.value, str(self)

    def odds(self) -> "Die[int]":
        from icepool import Die

        return Die([self.value])


@frozen
class Bracketed(Expression):
    inner: Expression

    def __str__(self) -> str:
        return f"({self.inner})"

    def notes(self) -> list[str]:
        return self.inner.notes()

    def roll(self, throw: DieRoller) -> tuple[int, str]:
        value, shown = self.inner.roll(throw)
        return value, f"({shown})"

    def odds(self) -> "Die[int]":
        return self.inner.odds()


@frozen
class Operation(Expression):
    left: Expression
    sign: str
    right: Expression

    def __str__(self) -> str:
        return f"{self.left} {self.sign} {self.right}"

    def notes(self) -> list[str]:
        notes = [*self.left.notes(), *self.right.notes()]
        if self.sign == "÷":
            notes.append("rounding down")
        elif self.sign in COMPARISONS:
            notes.append("comparing the total")
        return notes

    def _apply(self, left: int, right: int) -> int:
        """A comparison gives 1 or 0."""
        return int(_OPERATORS[self.sign](left, right))

    def roll(self, throw: DieRoller) -> tuple[int, str]:
        left, left_shown = self.left.roll(throw)
        right, right_shown = self.right.roll(throw)
        return self._apply(left, right), f"{left_shown} {self.sign} {right_shown}"

    def odds(self) -> "Die[int]":
        import icepool

        left, right = self.left.odds(), self.right.odds()
        if len(left) * len(right) > MOST_PAIRS:
            raise too_wide(self)
        result: Die[int] = icepool.map(self._apply, left, right)
        if len(result) > WIDEST_SPREAD:
            raise too_wide(self)
        return result


@frozen
class CountedGroup(Expression):
    """Rolls whose totals are counted as successes, such as `{d20+5, d20+2}≥15`."""

    parts: tuple[Expression, ...]
    successes: Successes

    def __str__(self) -> str:
        return f"{{{', '.join(map(str, self.parts))}}}{self.successes}"

    def notes(self) -> list[str]:
        return [*(note for part in self.parts for note in part.notes()), self.successes.note("totals")]

    def roll(self, throw: DieRoller) -> tuple[int, str]:
        rolls = [part.roll(throw) for part in self.parts]
        shown = ", ".join(f"{working} = {total}{self.successes.mark(total)}" for total, working in rolls)
        return sum(self.successes.score(total) for total, _ in rolls), f"{{{shown}}}"

    def odds(self) -> "Die[int]":
        return reduce(operator.add, (part.odds().map(self.successes.score) for part in self.parts))


def too_wide(part: Expression) -> RefusedError:
    return RefusedError(f"{str(part)[:60]} has too many outcomes for exact odds, though it can be rolled")
