"""Running a typed line. One that changes the game goes to the table, and the rest are answered here."""

import random
from collections.abc import Iterator
from itertools import chain

from attrs import evolve

from dungeon_tui.analysis import dice_notation
from dungeon_tui.analysis.histogram import histogram
from dungeon_tui.play.common import rulebook
from dungeon_tui.play.common.narration import entry_text
from dungeon_tui.play.common.typed_faces import FaceQueue, spend_faces
from dungeon_tui.play.table import edits, files, opening, sheet_text
from dungeon_tui.play.table.commands import moves_by_thing, verbs
from dungeon_tui.play.table.parser import ParsedLine, Query, parse_line, refuse_if_waiting, roll_and_faces
from dungeon_tui.play.table.snapshot import TableSnapshot
from dungeon_tui.play.table.table import FrontEndRequest, Reply, Table
from dungeon_tui.play.table.vocabulary import USAGE
from dungeon_tui.play.table.words import match, split, unquoted
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.house_rules import switches
from dungeon_tui.rules.core.steps import Roll
from dungeon_tui.rules.core.table_rules import PARTY, Side
from dungeon_tui.rules.core.tones import Tone
from dungeon_tui.rules.core.views import LogEntry

_TAKE_NO_TEXT = {"undo", "redo", "why", "build", "quit"}


def run_line(table: Table, typed: str, *, drawing: bool = True) -> Reply:
    """Without `drawing`, a reply is only words and figures."""
    try:
        line = parse_line(table.snapshot, typed)
        if isinstance(line, ParsedLine):
            return table.play(line, typed)
        if line.word in _TAKE_NO_TEXT and line.text:
            raise RefusedError(f"{line.word} takes nothing after it")
        return _answer(table, line, forced=typed.lstrip().startswith("!"), drawing=drawing)
    except RefusedError as refusal:
        return Reply((str(refusal),), ok=False)


def _answer(table: Table, query: Query, *, forced: bool, drawing: bool) -> Reply:
    text = query.text
    match query.word:
        case "undo":
            return table.undo()
        case "redo":
            refuse_if_waiting(table.snapshot)
            return table.redo()
        case "dice":
            return _switch_dice(table, text)
        case "roll":
            return _roll(table, text)
        case "odds":
            return Reply(tuple(histogram(dice_notation.parse(text), "█" if drawing else "")))
        case "why":
            return Reply(tuple(_why(table)))
        case "rule":
            return Reply(tuple(rulebook.look_up(table.ruleset_info, unquoted(text), table.book).lines()))
        case "note" if text:
            return table.record(f"note {text}", LogEntry("note", text, Tone.MAGIC))
        case "show":
            return Reply(tuple(_show(table.snapshot, text)))
        case "house":
            return Reply(tuple(_house(table.snapshot)))
        case "save":
            return files.save_party(table, text, forced=forced)
        case "export":
            return files.export_log(table, text, forced=forced)
        case "name" if text:
            opening.rename(table, unquoted(text))
            return Reply((f"This table is now {table.name}.",))
        case "help":
            return Reply(tuple(help_lines(table.snapshot)))
        case "build":
            refuse_if_waiting(table.snapshot)
            return Reply(wants=FrontEndRequest.BUILD)
        case "quit":
            return Reply(wants=FrontEndRequest.QUIT)
    raise RefusedError(f"{query.word} needs some words: {USAGE[query.word][0]}")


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
    parsed = dice_notation.parse(expression)

    def roll_with(queue: FaceQueue) -> str:
        working = parsed.roll(
            lambda sides, coin: queue.take(sides, coin=coin) if queue.left else random.randint(1, sides)
        )
        queue.must_be_empty()
        return working

    entry = LogEntry("roll", f"{parsed.read_as}:", working=spend_faces(faces, roll_with, coins=False))
    return table.record(f"roll {text}", entry)


def _why(table: Table) -> Iterator[str]:
    """The last result, passing over edits and notes, which have nothing to explain."""
    newest_first = chain([table.latest], reversed(table.beats))
    explained = (record for record in newest_first if any(entry.rules or entry.working for entry in record.entries))
    if (record := next(explained, None)) is None:
        yield "Nothing has been rolled or ruled on yet."
        return
    yield record.line
    for entry in record.entries:
        yield f"  {entry_text(entry)}" + (f"  ({', '.join(entry.rules)})" if entry.rules else "")
    yield from rulebook.lines_of_all(rulebook.cited(table.ruleset_info, record.entries))


def _show(snapshot: TableSnapshot, text: str) -> Iterator[str]:
    shown = [*snapshot.everyone.values(), PARTY]
    if text:
        shown = [snapshot.find(list(split(text).words) or [text], party=True)]
    for who in shown:
        yield f"{sheet_text.heading(snapshot, who)}: {' '.join(edits.settings_text(snapshot.sheet(who)))}"
        yield from (f"  {note}" for note in sheet_text.note_lines(snapshot, who))
    if not text:
        yield from sheet_text.effects(snapshot)


def _house(snapshot: TableSnapshot) -> Iterator[str]:
    house = snapshot.state.house
    for switch, choices in switches(type(house)).items():
        yield f"{switch}={getattr(house, switch.replace('-', '_'))}  ({', '.join(map(str, choices))})"


def help_lines(snapshot: TableSnapshot) -> Iterator[str]:
    table_rules, book = snapshot.table_rules, snapshot.book
    sample = evolve(snapshot, state=snapshot.ruleset.ready_party(book, snapshot.state.house), notes=())
    moves = sample.moves(next(iter(sample.everyone.values())))
    yield "WHO VERB [THING] [TARGET] [+N] [: FACES]"
    yield f"Verbs: {', '.join(verbs(moves))}."
    yield "Any word can be cut short. ! in front does a thing in spite of the rules."
    yield f"Faces follow a colon: {'h t h' if snapshot.ruleset.coins else '5 4 7, or =9 for the total of one roll'}."
    yield ""
    absent = {"room", "round", "foes", "rest", "pool"} - set(verbs(snapshot.moves(PARTY)))
    yield from (f"{usage:<37}{does}" for word, (usage, does) in USAGE.items() if word not in absent)
    yield ""
    for verb in verbs(moves):
        if named := [thing for thing in moves_by_thing(moves, verb) if thing]:
            yield f"{verb}: {', '.join(named)}"
    for side in Side:
        if fields := snapshot.fields(side):
            yield f"{side} fields: {', '.join(fields)}"
    yield f"made-up spell fields: {', '.join(table_rules.spell_fields)}"
    if book.relics:
        yield f"relics, for set party relics+=ID and WHO use ID: {', '.join(book.relics)}"
    yield f"classes: {', '.join(table_rules.kinds(book, Side.HERO))}"
    yield f"kinds of foe: {', '.join(table_rules.kinds(book, Side.FOE))}"
