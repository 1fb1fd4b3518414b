"""Free dice expressions, such as `4d6kh3 + 2`. Each can be read back, rolled, or turned into its exact odds."""

import operator
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Literal

from attrs import frozen

from dungeon_tui.rules.core.errors import RefusedError

if TYPE_CHECKING:
    from icepool import Die

MOST_EXPLOSIONS = 20
# Past these, exact odds take seconds. Rolling has no such limits.
WIDEST_SPREAD = 2_000
LARGEST_KEPT_POOL = 400  # dice times sides
MOST_PAIRS = 250_000

Kind = Literal["plain", "fate", "digits", "coin"]
# Gives a face from 1 to `sides`. It is told whether it is for a coin, since a person may be typing the faces.
DieRoller = Callable[[int, bool], int]

_OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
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
        """The result, and the sum that shows each die."""
        raise NotImplementedError

    def odds(self) -> "Die[int]":
        raise NotImplementedError

    def notes(self) -> list[str]:
        """Words for the parts of it that could be taken another way."""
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
    """Dice of one kind. `keep` is how many count: the highest, or the lowest if it is negative."""

    count: int
    sides: int
    kind: Kind = "plain"
    keep: int | None = None
    explodes: bool = False

    def __str__(self) -> str:
        if self.kind == "coin":
            return f"{self.count} coin{'s' * (self.count != 1)}"
        keep = "" if self.keep is None else f"k{'h' if self.keep > 0 else 'l'}{abs(self.keep)}"
        return f"{self.count}d{'F' if self.kind == 'fate' else self.sides}{keep}{'!' * self.explodes}"

    def notes(self) -> list[str]:
        notes = {
            "counting heads": self.kind == "coin",
            "each dF is -1, 0 or +1": self.kind == "fate",
            "a d6 for each digit": self.kind == "digits",
            f"keeping the {'highest' if (self.keep or 0) > 0 else 'lowest'} {abs(self.keep or 0)}": self.keep,
            f"a {self.sides} adds another roll, up to {MOST_EXPLOSIONS} times": self.explodes,
        }
        return [note for note, applies in notes.items() if applies]

    def _one(self, throw: DieRoller) -> tuple[int, str]:
        match self.kind:
            case "coin":
                heads = throw(2, True) - 1
                return heads, "TH"[heads]
            case "fate":
                face = throw(3, False) - 2
                return face, "-0+"[face + 1]
            case "digits":
                digits = "".join(str(throw(6, False)) for _ in str(self.sides))
                return int(digits), digits
        faces = [throw(self.sides, False)]
        while self.explodes and faces[-1] == self.sides and len(faces) <= MOST_EXPLOSIONS:
            faces.append(throw(self.sides, False))
        return sum(faces), "+".join(map(str, faces))

    def roll(self, throw: DieRoller) -> tuple[int, str]:
        dice = [self._one(throw) for _ in range(self.count)]
        ranked = sorted(range(self.count), key=lambda die: dice[die][0], reverse=(self.keep or 0) > 0)
        kept = ranked[: abs(self.keep) if self.keep else None]
        frame = "({})" if self.kind == "coin" else "[{}]"
        shown = "".join(frame.format(face if die in kept else f"{face} dropped") for die, (_, face) in enumerate(dice))
        return sum(dice[die][0] for die in kept), shown or "0"

    def odds(self) -> "Die[int]":
        import icepool

        spread = self.count * self.sides * (MOST_EXPLOSIONS + 1 if self.explodes else 1)
        if spread > (LARGEST_KEPT_POOL if self.keep else WIDEST_SPREAD):
            raise _too_wide(self)
        die: Any = icepool.d(self.sides)
        if self.kind == "digits":
            die = sum(icepool.d6 * 10**place for place in range(len(str(self.sides))))
        elif self.kind != "plain":
            die -= 1 if self.kind == "coin" else 2
        if self.explodes:
            die = die.explode(depth=MOST_EXPLOSIONS)
        if self.keep:
            die = die.highest(self.count, self.keep) if self.keep > 0 else die.lowest(self.count, -self.keep)
        total: Die[int] = die if self.keep else self.count @ die
        return total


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
        own = ["rounding down"] if self.sign == "÷" else ["comparing the total"] if self.sign in COMPARISONS else []
        return [*self.left.notes(), *self.right.notes(), *own]

    def roll(self, throw: DieRoller) -> tuple[int, str]:
        (left, left_shown), (right, right_shown) = self.left.roll(throw), self.right.roll(throw)
        return int(_OPERATORS[self.sign](left, right)), f"{left_shown} {self.sign} {right_shown}"

    def odds(self) -> "Die[int]":
        import icepool

        left, right = self.left.odds(), self.right.odds()
        if len(left) * len(right) > MOST_PAIRS:
            raise _too_wide(self)
        result: Die[int] = icepool.map(lambda one, other: int(_OPERATORS[self.sign](one, other)), left, right)
        if len(result) > WIDEST_SPREAD:
            raise _too_wide(self)
        return result


def _too_wide(part: Expression) -> RefusedError:
    return RefusedError(f"{str(part)[:60]} has too many outcomes for exact odds, though it can be rolled")
