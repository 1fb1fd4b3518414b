"""Dice of one kind in an expression, with what is rerolled, kept, added and counted."""

from itertools import product
from typing import TYPE_CHECKING, Literal

from attrs import frozen

from dungeon_tui.analysis.dice_expression import WIDEST_SPREAD, DieRoller, Expression, too_wide
from dungeon_tui.analysis.dice_faces import MOST_REROLLS, Reroll, Successes
from dungeon_tui.rules.core.errors import RefusedError

if TYPE_CHECKING:
    from icepool import Die

MOST_EXPLOSIONS = 20
# Past these limits, exact odds would take seconds.
LARGEST_KEPT_POOL = 400  # dice times sides, where only some of the dice are kept, or they explode and are counted
MOST_COUNTED_EXPLODING = 20  # dice

# A fate die shows -1, 0 or +1. A digits die, such as d66, is a d6 for each digit. A coin counts 1 for heads.
Kind = Literal["plain", "fate", "digits", "coin"]

_KIND_NOTES = {"coin": "counting heads", "fate": "each dF is -1, 0 or +1", "digits": "a d6 for each digit"}
# The value and the text of each face that a `DieRoller` can give.
_COIN_FACES = {1: (0, "T"), 2: (1, "H")}
_FATE_FACES = {1: (-1, "-"), 2: (0, "0"), 3: (1, "+")}


@frozen(kw_only=True)
class DicePool(Expression):
    """Dice of one kind, such as `4d6kh3`."""

    count: int
    sides: int
    kind: Kind = "plain"
    keep: int = 0  # how many of the highest dice count, or of the lowest if it is negative; with 0, all do
    explodes: bool = False
    reroll: Reroll | None = None  # It comes before any are kept. Dice that explode have none.
    successes: Successes | None = None  # The kept dice are counted, and not added up.

    def __str__(self) -> str:
        if self.kind == "coin":
            return "1 coin" if self.count == 1 else f"{self.count} coins"
        text = f"{self.count}dF" if self.kind == "fate" else f"{self.count}d{self.sides}"
        if self.reroll:
            text += str(self.reroll)
        if self.keep > 0:
            text += f"kh{self.keep}"
        elif self.keep < 0:
            text += f"kl{-self.keep}"
        if self.explodes:
            text += "!"
        return f"{text}cs{self.successes}" if self.successes else text

    def notes(self) -> list[str]:
        notes = []
        if self.kind in _KIND_NOTES:
            notes.append(_KIND_NOTES[self.kind])
        if self.reroll:
            notes.append(self.reroll.note)
        if self.keep > 0:
            notes.append(f"keeping the highest {self.keep}")
        elif self.keep < 0:
            notes.append(f"keeping the lowest {-self.keep}")
        if self.explodes:
            notes.append(f"a {self.sides} adds another roll, up to {MOST_EXPLOSIONS} times")
        if self.successes:
            notes.append(self.successes.note("dice"))
        return notes

    def roll(self, throw: DieRoller) -> tuple[int, str]:
        dice = [self._roll_one_die(throw) for _ in range(self.count)]
        kept = self._kept_indexes([sum(values) for values, _ in dice])
        total = 0
        shown = ""
        for index, (values, text) in enumerate(dice):
            if index not in kept:
                text += " dropped"
            elif self.successes:
                total += sum(map(self.successes.score, values))
                text += "".join(map(self.successes.mark, values))
            else:
                total += sum(values)
            shown += f"({text})" if self.kind == "coin" else f"[{text}]"
        return total, shown or "0"

    def _roll_one_die(self, throw: DieRoller) -> tuple[list[int], str]:
        """Its value, with those of any rolls that it adds, and its faces as text."""
        match self.kind:
            case "coin" | "fate":
                value, text = _COIN_FACES[throw(2, True)] if self.kind == "coin" else _FATE_FACES[throw(3, False)]
                return [value], text
            case "digits":
                digits = "".join(str(throw(6, False)) for _ in str(self.sides))
                return [int(digits)], digits
        faces = [throw(self.sides, False)]
        if self.reroll:
            while faces[-1] in self.reroll and not (self.reroll.once and len(faces) > 1):
                if len(faces) > MOST_REROLLS:
                    raise RefusedError(f"a die is rerolled at most {MOST_REROLLS:,} times")
                faces.append(throw(self.sides, False))
            return faces[-1:], " rerolled ".join(map(str, faces))
        while self.explodes and faces[-1] == self.sides and len(faces) <= MOST_EXPLOSIONS:
            faces.append(throw(self.sides, False))
        return faces, "+".join(map(str, faces))

    def _kept_indexes(self, values: list[int]) -> list[int]:
        best_first = sorted(range(len(values)), key=lambda index: values[index], reverse=self.keep > 0)
        return best_first[: abs(self.keep)] if self.keep else best_first

    def odds(self) -> "Die[int]":
        if self.successes:
            return self._odds_of_successes(self.successes)
        spread = self.count * self.sides
        if self.explodes:
            spread *= MOST_EXPLOSIONS + 1
        if spread > (LARGEST_KEPT_POOL if self.keep else WIDEST_SPREAD):
            raise too_wide(self)
        die = self._odds_of_one_die()
        if self.keep > 0:
            return die.highest(self.count, self.keep)
        if self.keep < 0:
            return die.lowest(self.count, -self.keep)
        return self.count @ die  # This is icepool's sum of so many dice.

    def _odds_of_successes(self, successes: Successes) -> "Die[int]":
        import icepool

        if (self.keep or self.explodes) and self.count * self.sides > LARGEST_KEPT_POOL:
            raise too_wide(self)
        if self.keep:
            pool = self._odds_of_one_die().pool(self.count)
            kept = pool.highest(self.keep) if self.keep > 0 else pool.lowest(-self.keep)
            return kept.sum(successes.score)
        if not self.explodes:
            return self.count @ self._odds_of_one_die().map(successes.score)
        if self.count > MOST_COUNTED_EXPLODING:
            raise too_wide(self)
        # Each added roll is counted as a die of its own, so the chain is built up from its last roll.
        lower = [successes.score(face) for face in range(1, self.sides)]
        chain = icepool.Die([*lower, successes.score(self.sides)])
        for _ in range(MOST_EXPLOSIONS):
            chain = icepool.Die([*lower, chain + successes.score(self.sides)])
        return self.count @ chain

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
        if self.reroll:
            faces = [face for face in die if face in self.reroll]
            return die.reroll(faces, depth=1) if self.reroll.once else icepool.Die(sorted({*die} - {*faces}))
        return die.explode(depth=MOST_EXPLOSIONS) if self.explodes else die
