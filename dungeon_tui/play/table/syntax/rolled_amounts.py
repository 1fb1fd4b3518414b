"""Dice in a number's place, as in `hp=4d8+4`. They are rolled as steps, so typed faces, undo and saves all work."""

import re
from collections.abc import Callable
from itertools import takewhile

from attrs import evolve, frozen

from dungeon_tui.analysis import dice_notation
from dungeon_tui.analysis.dice_expression import Expression
from dungeon_tui.rules.core.dice import Dice, Faces
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.protocols import BookLike, StateLike
from dungeon_tui.rules.core.steps import Roll, RollStep, Step, StepContext
from dungeon_tui.rules.core.views import LogEntry


@frozen
class Amount:
    """Dice that stand for a number."""

    expression: Expression

    def __str__(self) -> str:
        return str(self.expression).replace(" ", "")


def is_dice(text: str) -> bool:
    return bool(re.search("(?<![a-z])d[0-9%f]", text, re.IGNORECASE))


def read_amount(text: str) -> Amount:
    notation = dice_notation.parse(text)
    if notation.is_comparison or notation.labels:
        raise RefusedError(f"{text[:40]!r} is not an amount, such as 7 or 2d6+1")
    return Amount(notation.expression)


def with_faces_summed(entry: LogEntry) -> LogEntry:
    """For an amount that was typed as a total, whose faces nobody knows."""

    def summed(faces: re.Match[str]) -> str:
        return f"[={sum(map(int, re.findall('[0-9]+', faces[0])))}]"

    return evolve(entry, working=re.sub(r"(\[[0-9]+\])+", summed, entry.working))


@frozen
class RollAmount(Step):
    """Rolls it, and runs the step that `then` makes of the total and its working, such as `[3][4] + 1 = 8`."""

    amount: Amount
    purpose: str  # what the prompt for typed dice calls it
    then: Callable[[int, str], Step]
    faces: Faces = ()  # those thrown so far

    def run(self, context: StepContext) -> None:
        # Dice that explode or are rerolled depend on faces to come, so ask only for what any faces would need.
        guesses = (lambda sides: 1, lambda sides: (sides + 1) // 2, lambda sides: sides)
        total, shown, wanted = min(map(self._rolled, guesses), key=lambda rolled: len(rolled[2]))
        context.enqueue(
            _Throw(self, Dice(len(wanted), wanted[0])) if wanted else self.then(total, f"{shown} = {total}")
        )

    def _rolled(self, guess: Callable[[int], int]) -> tuple[int, str, list[int]]:
        """The result with a guess for each missing face, and the sides of the next run of like dice that is missing."""
        known = list(reversed(self.faces))
        missing: list[int] = []

        def throw(sides: int, coin: bool) -> int:
            if known:
                return known.pop()
            missing.append(sides)
            return guess(sides)

        try:
            total, shown = self.amount.expression.roll(throw)
        except RefusedError:
            if not missing:
                raise
            return 0, "", missing[:1]  # The guess is rerolled for ever, so ask for one die at a time.
        return total, shown, list(takewhile(lambda sides: sides == missing[0], missing))


@frozen
class _Throw(RollStep):
    rolling: RollAmount
    dice: Dice

    def roll(self, book: BookLike, state: StateLike) -> Roll:
        return Roll(self.dice, self.rolling.purpose)

    def resolve(self, context: StepContext, faces: Faces, value: int) -> None:
        context.enqueue(evolve(self.rolling, faces=self.rolling.faces + faces))
