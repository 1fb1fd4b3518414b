"""Dice that are no part of an action, and who rolls."""

import random

from dungeon_tui.analysis import dice_notation
from dungeon_tui.analysis.dice_notation import cut_outside_labels
from dungeon_tui.analysis.histogram import histogram
from dungeon_tui.play.common.typed_faces import FaceQueue, spend_faces
from dungeon_tui.play.table.commands import ParsedLine
from dungeon_tui.play.table.keywords.keyword import Arguments, Keyword
from dungeon_tui.play.table.table import Reply, Table
from dungeon_tui.play.table.words import match
from dungeon_tui.rules.core.steps import Roll
from dungeon_tui.rules.core.views import LogEntry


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
    expression, faces = roll_and_faces(text)
    parsed = dice_notation.parse(expression, may_repeat=True)

    def roll_with(queue: FaceQueue) -> str:
        workings = parsed.rolls(
            lambda sides, coin: queue.take(sides, coin=coin) if queue.left else random.randint(1, sides)
        )
        queue.must_be_empty()
        return "; ".join(workings)

    entry = LogEntry("roll", f"{parsed.read_as}:", working=spend_faces(faces, roll_with, coins=False))
    return table.record(f"roll {text}", entry)


def _odds(table: Table, given: Arguments) -> Reply:
    return Reply(tuple(histogram(dice_notation.parse(given.text, may_repeat=True), "█" if given.drawing else "")))


def _notation_as_read(table: Table, text: str) -> str:
    expression, _ = roll_and_faces(text)
    return dice_notation.parse(expression, may_repeat=True).read_as


KEYWORDS = (
    Keyword(
        "dice [app|typed]",
        "who rolls: the app, or real dice",
        answer=lambda table, given: _switch_dice(table, given.text),
        complete=lambda snapshot, words, begun: [] if words else ["app", "typed"],
    ),
    Keyword(
        "roll [EXPR]",
        "roll notation, or else the waiting dice",
        answer=lambda table, given: _roll(table, given.text),
        reading=_notation_as_read,
    ),
    Keyword("odds EXPR", "chart the exact odds of notation", answer=_odds, reading=_notation_as_read),
)
