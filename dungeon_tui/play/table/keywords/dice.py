"""Dice that are no part of an action, and who rolls."""

import random
from collections.abc import Callable
from typing import TypeVar

from attrs import evolve

from dungeon_tui.analysis import dice_notation
from dungeon_tui.analysis.dice_expression import DieRoller
from dungeon_tui.analysis.dice_notation import cut_outside_labels
from dungeon_tui.analysis.histogram import histogram
from dungeon_tui.play.common.typed_faces import FaceQueue, spend_faces
from dungeon_tui.play.table import table_rolls
from dungeon_tui.play.table.commands import Command, ParsedLine
from dungeon_tui.play.table.keywords.keyword import Arguments, Keyword
from dungeon_tui.play.table.snapshot import TableSnapshot
from dungeon_tui.play.table.syntax.words import match
from dungeon_tui.play.table.table import Reply, Table
from dungeon_tui.rules.core.dice import Faces
from dungeon_tui.rules.core.steps import Roll
from dungeon_tui.rules.core.views import LogEntry
from dungeon_tui.rules.core.wording import joined

T = TypeVar("T")


def roll_and_faces(text: str) -> tuple[str, str]:
    """What follows `roll`, in its two parts. A colon in a label starts no faces."""
    _, comment = cut_outside_labels(text, " #")
    return (text, "") if comment else cut_outside_labels(text, ":")


def _switch_dice(table: Table, text: str) -> Reply:
    if text:
        table.typed_dice = match("kind of dice", text, ("app", "typed")) == "typed"
    else:
        table.typed_dice = not table.typed_dice
    if isinstance(table.asking, Roll) and not table.typed_dice:
        return _roll(table, "")
    table.save()
    return Reply(("Dice are typed." if table.typed_dice else "The app rolls any dice that you do not type.",))


def _roll(table: Table, text: str) -> Reply:
    if not text and isinstance(table.asking, Roll):
        return table.play(ParsedLine(None, "", forced=False), "", typed_dice=False)
    if (on := table_rolls.after_on(text)) is not None:
        return _roll_on(table, on)
    return table.record(f"roll {text}", free_roll("open-roll", text))


def free_roll(cue: str, text: str) -> LogEntry:
    """It never waits for typed dice, as scripts count on its answer coming at once."""
    expression, faces = roll_and_faces(text)
    parsed = dice_notation.parse(expression, may_repeat=True)
    rolls, _, _ = _with_faces(faces, parsed.rolls)
    results, workings = zip(*rolls, strict=True)
    if parsed.repeats > 1:
        return LogEntry(cue, f"{parsed.read_as}: {', '.join(results)}", working=f"({'; '.join(workings)})")
    return LogEntry(cue, f"{parsed.read_as}:", working=workings[0])


def _roll_on(table: Table, text: str) -> Reply:
    if not text:
        return Reply(tuple(table_rolls.listing(table.snapshot)))
    entry, by_hand = _try_table(table.snapshot, text)
    if table.typed_dice and by_hand:
        if not table.pending_action:
            return table.play(by_hand, f"roll on {text}")
        entry = evolve(entry, working=joined(" ", entry.working, "An action is waiting, so the app rolled the rest."))
    return table.record(f"roll on {text}", entry)


def waiting_roll(snapshot: TableSnapshot, text: str) -> ParsedLine | None:
    """The action that a line began, if `text` followed `roll` and left a table waiting for its dice."""
    on = table_rolls.after_on(text)
    return _try_table(snapshot, on)[1] if on else None


def _try_table(snapshot: TableSnapshot, text: str) -> tuple[LogEntry, ParsedLine | None]:
    """The result if the app rolls what was not typed. If it had to, also the action that would wait for those dice."""
    name, _, faces = text.partition(":")
    key = table_rolls.find_table(snapshot, name)
    total, faces = table_rolls.total_and_faces(snapshot, key, faces)
    entry, typed, by_the_app = _with_faces(
        faces, lambda throw: table_rolls.rolled_entry(snapshot, key, total, lambda _, dice: dice.roll(throw))
    )
    command = Command(reading=f"roll on {text}", steps=(table_rolls.RollByHand(snapshot, key, total, typed),))
    return entry, ParsedLine(command, "", forced=False) if by_the_app else None


def _with_faces(faces: str, roll: Callable[[DieRoller], T]) -> tuple[T, Faces, bool]:
    """The typed faces come first, and the app rolls the rest. Also return those faces, and whether it had to."""

    def roll_with(queue: FaceQueue) -> tuple[T, Faces, bool]:
        typed, by_the_app = [], False

        def throw(sides: int, coin: bool) -> int:
            nonlocal by_the_app
            if queue.left:
                typed.append(queue.take(sides, coin=coin))
                return typed[-1]
            by_the_app = True
            return random.randint(1, sides)

        rolled = roll(throw)
        queue.must_be_empty()
        return rolled, tuple(typed), by_the_app

    return spend_faces(faces, roll_with, coins=False)


def _odds(table: Table, given: Arguments) -> Reply:
    snapshot, on = table.snapshot, table_rolls.after_on(given.text)
    if on is None:
        return Reply(tuple(histogram(dice_notation.parse(given.text, may_repeat=True), "█" if given.drawing else "")))
    if not on:
        return Reply(tuple(table_rolls.listing(snapshot)))
    return Reply(tuple(table_rolls.odds_lines(snapshot, table_rolls.find_table(snapshot, on))))


def _as_read(table: Table, text: str) -> str:
    on = table_rolls.after_on(text)
    if on is None:
        return dice_notation.parse(roll_and_faces(text)[0], may_repeat=True).read_as
    if not on:
        return "on: list the tables"
    key = table_rolls.find_table(table.snapshot, on.partition(":")[0])
    return f"on {key}, which takes {table_rolls.die_name(table.snapshot, key)}"


def _complete(snapshot: TableSnapshot, words: list[str], begun: str) -> list[str]:
    if not words:
        return ["on"] if begun else []
    return list(table_rolls.table_names(snapshot)) if [word.lower() for word in words] == ["on"] else []


KEYWORDS = (
    Keyword(
        "dice [app|typed]",
        "who rolls: the app, or real dice",
        answer=lambda table, given: _switch_dice(table, given.text),
        complete=lambda snapshot, words, begun: [] if words else ["app", "typed"],
    ),
    Keyword(
        "roll [EXPR|on TABLE]",
        "roll notation, a table or waiting dice",
        answer=lambda table, given: _roll(table, given.text),
        reading=_as_read,
        complete=_complete,
    ),
    Keyword(
        "odds EXPR|on TABLE",
        "the exact odds of notation or a table",
        answer=_odds,
        reading=_as_read,
        complete=_complete,
    ),
)
