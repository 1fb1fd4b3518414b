"""Free dice expressions, such as `4d6kh3 + 2`. Each can be written out, rolled, or turned into its exact odds.

icepool is slow to import and only the odds need it, so the methods that use it import it themselves.
"""

import operator
from collections.abc import Callable
from itertools import product
from typing import TYPE_CHECKING, Literal

from attrs import frozen

from dungeon_tui.rules.core.errors import RefusedError

if TYPE_CHECKING:
    from icepool import Die

MOST_EXPLOSIONS = 20
# Past these limits, exact odds would take seconds. Rolling has no such limits.
WIDEST_SPREAD = 2_000  # different results
LARGEST_KEPT_POOL = 400  # dice times sides, where only some of the dice are kept
MOST_PAIRS = 250_000  # results on the left of an operator times those on its right

# A fate die shows -1, 0 or +1. A digits die, such as d66, is a d6 for each digit. A coin counts 1 for heads.
Kind = Literal["plain", "fate", "digits", "coin"]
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

_KIND_NOTES = {"coin": "counting heads", "fate": "each dF is -1, 0 or +1", "digits": "a d6 for each digit"}
# The value and the text of each face that a `DieRoller` can give.
_COIN_FACES = {1: (0, "T"), 2: (1, "H")}
_FATE_FACES = {1: (-1, "-"), 2: (0, "0"), 3: (1, "+")}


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


@frozen(kw_only=True)
class DicePool(Expression):
    """Dice of one kind, such as `4d6kh3`."""

    count: int
    sides: int
    kind: Kind = "plain"
    keep: int = 0  # how many of the highest dice count, or of the lowest if it is negative; with 0, all do
    explodes: bool = False

    def __str__(self) -> str:
        if self.kind == "coin":
            return "1 coin" if self.count == 1 else f"{self.count} coins"
        text = f"{self.count}dF" if self.kind == "fate" else f"{self.count}d{self.sides}"
        if self.keep > 0:
            text += f"kh{self.keep}"
        elif self.keep < 0:
            text += f"kl{-self.keep}"
        if self.explodes:
            text += "!"
        return text

    def notes(self) -> list[str]:
        notes = []
        if self.kind in _KIND_NOTES:
            notes.append(_KIND_NOTES[self.kind])
        if self.keep > 0:
            notes.append(f"keeping the highest {self.keep}")
        elif self.keep < 0:
            notes.append(f"keeping the lowest {-self.keep}")
        if self.explodes:
            notes.append(f"a {self.sides} adds another roll, up to {MOST_EXPLOSIONS} times")
        return notes

    def roll(self, throw: DieRoller) -> tuple[int, str]:
        dice = [self._roll_one_die(throw) for _ in range(self.count)]
        kept = self._kept_indexes([value for value, _ in dice])
        total = 0
        shown = ""
        for index, (value, face) in enumerate(dice):
            if index in kept:
                total += value
            text = face if index in kept else f"{face} dropped"
            shown += f"({text})" if self.kind == "coin" else f"[{text}]"
        return total, shown or "0"

    def _roll_one_die(self, throw: DieRoller) -> tuple[int, str]:
        """Its value, and its face as text."""
        match self.kind:
            case "coin":
                return _COIN_FACES[throw(2, True)]
            case "fate":
                return _FATE_FACES[throw(3, False)]
            case "digits":
                digits = "".join(str(throw(6, False)) for _ in str(self.sides))
                return int(digits), digits
        faces = [throw(self.sides, False)]
        while self.explodes and faces[-1] == self.sides and len(faces) <= MOST_EXPLOSIONS:
            faces.append(throw(self.sides, False))
        return sum(faces), "+".join(map(str, faces))

    def _kept_indexes(self, values: list[int]) -> list[int]:
        best_first = sorted(range(len(values)), key=lambda index: values[index], reverse=self.keep > 0)
        return best_first[: abs(self.keep)] if self.keep else best_first

    def odds(self) -> "Die[int]":
        spread = self.count * self.sides
        if self.explodes:
            spread *= MOST_EXPLOSIONS + 1
        if spread > (LARGEST_KEPT_POOL if self.keep else WIDEST_SPREAD):
            raise _too_wide(self)
        die = self._odds_of_one_die()
        if self.keep > 0:
            return die.highest(self.count, self.keep)
        if self.keep < 0:
            return die.lowest(self.count, -self.keep)
        return self.count @ die  # This is icepool's sum of so many dice.

    def _odds_of_one_die(self) -> "Die[int]":
        import icepool

        match self.kind:
            case "coin":
                return icepool.Die([0, 1])
            case "fate":
                return icepool.Die([-1, 0, 1])
            case "digits":
                every_throw = product("123456", repeat=len(str(self.sides)))
                return icepool.Die([int("".join(digits)) for digits in every_throw])
        die = icepool.d(self.sides)
        return die.explode(depth=MOST_EXPLOSIONS) if self.explodes else die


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
            raise _too_wide(self)
        result: Die[int] = icepool.map(self._apply, left, right)
        if len(result) > WIDEST_SPREAD:
            raise _too_wide(self)
        return result


def _too_wide(part: Expression) -> RefusedError:
    return RefusedError(f"{str(part)[:60]} has too many outcomes for exact odds, though it can be rolled")
