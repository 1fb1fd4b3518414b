"""Dice in a number's place, as in `hp=4d8+4`. They are rolled as steps, so typed faces, undo and saves all work."""

import re
from collections.abc import Callable, Sequence
from itertools import takewhile
from typing import NamedTuple

from attrs import evolve, frozen

from dungeon_tui.analysis import dice_notation
from dungeon_tui.analysis.dice_expression import Expression
from dungeon_tui.play.table.scene_steps import Emit, InTurn, TableEvent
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


class RollSoFar(NamedTuple):
    """How far some faces take a roll. Its total and working mean nothing while dice are `wanted`."""

    total: int
    shown: str
    wanted: Dice | None
    left_over: Faces


def roll_with(expression: Expression, faces: Faces) -> RollSoFar:
    """Dice that explode or are rerolled depend on faces to come, so only what any faces would need is wanted."""
    guesses = (lambda sides: 1, lambda sides: (sides + 1) // 2, lambda sides: sides)
    tries = (_with_guesses(expression, faces, guess) for guess in guesses)
    return min(tries, key=lambda one: one.wanted.count if one.wanted else 0)


def _with_guesses(expression: Expression, faces: Faces, guess: Callable[[int], int]) -> RollSoFar:
    """The roll with a guess for each missing face. It wants the next run of like dice that is missing."""
    known = list(faces)
    missing: list[int] = []

    def throw(sides: int, coin: bool) -> int:
        if known:
            return known.pop(0)
        missing.append(sides)
        return guess(sides)

    try:
        total, shown = expression.roll(throw)
    except RefusedError:
        if not missing:
            raise
        # The guess is rerolled for ever, so ask for one die at a time.
        return RollSoFar(0, "", Dice(1, missing[0]), ())
    run = list(takewhile(lambda sides: sides == missing[0], missing))
    return RollSoFar(total, shown, Dice(len(run), run[0]) if run else None, tuple(known))


@frozen
class Throw(RollStep):
    """Waits for dice, and runs the step that `then` makes of their faces."""

    asked: Roll
    then: Callable[[Faces], Step]

    def roll(self, book: BookLike, state: StateLike) -> Roll:
        return self.asked

    def resolve(self, context: StepContext, faces: Faces, value: int) -> None:
        context.enqueue(self.then(faces))


@frozen
class RollAmount(Step):
    """Rolls it, and runs the step that `then` makes of the total and its working, such as `[3][4] + 1 = 8`."""

    amount: Amount
    purpose: str  # what the prompt for typed dice calls it
    then: Callable[[int, str], Step]
    faces: Faces = ()  # those thrown so far

    def run(self, context: StepContext) -> None:
        total, shown, wanted, _ = roll_with(self.amount.expression, self.faces)
        if wanted:
            context.enqueue(Throw(Roll(wanted, self.purpose), lambda faces: evolve(self, faces=self.faces + faces)))
        else:
            context.enqueue(self.then(total, f"{shown} = {total}"))


class NumberToRoll(NamedTuple):
    amount: Amount
    purpose: str
    entry: Callable[[int], LogEntry]  # how the log tells of its total


def roll_in_turn(numbers: Sequence[NumberToRoll], then: Callable[[tuple[int, ...]], Step]) -> Step:
    """The step that rolls and logs each, and then runs the one that `then` makes of their totals."""

    def after(totals: tuple[int, ...]) -> Step:
        if len(totals) == len(numbers):
            return then(totals)
        amount, purpose, entry = numbers[len(totals)]

        def rolled(total: int, working: str) -> Step:
            return InTurn((Emit(TableEvent((evolve(entry(total), working=working),))), after((*totals, total))))

        return RollAmount(amount, purpose, rolled)

    return after(())
