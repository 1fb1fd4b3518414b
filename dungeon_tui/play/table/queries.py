"""Obeying a line: the game's own go to the table, and the rest are answered here."""

import random
from collections.abc import Iterator
from itertools import chain

from attrs import evolve

from dungeon_tui.analysis import notation
from dungeon_tui.analysis.histogram import histogram
from dungeon_tui.play import rulebook
from dungeon_tui.play.faces import Hand, spend_faces
from dungeon_tui.play.narration import spoken
from dungeon_tui.play.table import edits, files, opening, sheets
from dungeon_tui.play.table.orders import things, verbs
from dungeon_tui.play.table.reading import Line, Query, must_not_be_waiting, read, roll_and_faces
from dungeon_tui.play.table.seating import Seating
from dungeon_tui.play.table.table import Reply, Table
from dungeon_tui.play.table.vocabulary import USAGE
from dungeon_tui.play.table.words import match, split, unquoted
from dungeon_tui.rules.core.house import switches
from dungeon_tui.rules.core.refusal import RefusedError
from dungeon_tui.rules.core.steps import Roll
from dungeon_tui.rules.core.tabletop import PARTY, Side
from dungeon_tui.rules.core.views import Entry, Tone

_BARE = {"undo", "redo", "why", "build", "quit"}


def obey(table: Table, typed: str, *, drawing: bool = True) -> Reply:
    """Without `drawing`, a reply is only words and figures."""
    try:
        line = read(table.seating, typed)
        if isinstance(line, Line):
            return table.play(line, typed)
        if line.word in _BARE and line.text:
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
            must_not_be_waiting(table.seating)
            return table.redo()
        case "dice":
            return _switch_dice(table, text)
        case "roll":
            return _roll(table, text)
        case "odds":
            return Reply(tuple(histogram(notation.parse(text), "█" if drawing else "")))
        case "why":
            return Reply(tuple(_why(table)))
        case "rule":
            found = rulebook.look_up(table.listing, unquoted(text), table.book)
            return Reply(tuple(line for rule in found.rules for line in rulebook.lines(rule)) or (found.remark,))
        case "note" if text:
            return table.record(f"note {text}", Entry("note", text, Tone.MAGIC))
        case "show":
            return Reply(tuple(_show(table.seating, text)))
        case "house":
            return Reply(tuple(_house(table.seating)))
        case "save":
            return files.save_party(table, text, forced=forced)
        case "export":
            return files.export_log(table, text, forced=forced)
        case "name" if text:
            opening.rename(table, unquoted(text))
            return Reply((f"This table is now {table.name}.",))
        case "help":
            return Reply(tuple(help_lines(table.seating)))
        case "build":
            must_not_be_waiting(table.seating)
            return Reply(wants="build")
        case "quit":
            return Reply(wants="quit")
    raise RefusedError(f"{query.word} needs some words: {USAGE[query.word][0]}")


def _switch_dice(table: Table, text: str) -> Reply:
    table.typed_dice = match("kind of dice", text, ("app", "typed")) == "typed" if text else not table.typed_dice
    if isinstance(table.asking, Roll) and not table.typed_dice:
        return _roll(table, "")
    table.save()
    return Reply(("Dice are typed." if table.typed_dice else "The app rolls any dice that you do not type.",))


def _roll(table: Table, text: str) -> Reply:
    if not text and isinstance(table.asking, Roll):
        return table.play(Line(None, "", forced=False), "", typed_dice=False)
    expression, faces = roll_and_faces(text)
    parsed = notation.parse(expression)

    def roll_with(hand: Hand) -> str:
        working = parsed.roll(
            lambda sides, coin: hand.take(sides, coin=coin) if hand.left else random.randint(1, sides)
        )
        hand.must_be_empty()
        return working

    entry = Entry("roll", f"{parsed.read_as}:", working=spend_faces(faces, roll_with, coins=False))
    return table.record(f"roll {text}", entry)


def _why(table: Table) -> Iterator[str]:
    """The last result, passing over edits and notes, which have nothing to explain."""
    newest_first = chain([table.latest], reversed(table.beats))
    beats = (beat for beat in newest_first if any(one.rules or one.working for one in beat.entries))
    if (beat := next(beats, None)) is None:
        yield "Nothing has been rolled or ruled on yet."
        return
    yield beat.line
    for entry in beat.entries:
        yield f"  {spoken(entry)}" + (f"  ({', '.join(entry.rules)})" if entry.rules else "")
    yield from (line for rule in rulebook.cited(table.listing, beat.entries) for line in rulebook.lines(rule))


def _show(seating: Seating, text: str) -> Iterator[str]:
    everyone = (
        [seating.find(list(split(text).words) or [text], party=True)] if text else [*seating.everyone.values(), PARTY]
    )
    for who in everyone:
        yield f"{sheets.heading(seating, who)}: {' '.join(edits.settings_text(seating.sheet(who)))}"
        yield from (f"  {note}" for note in sheets.notes(seating, who))
    if not text:
        yield from sheets.effects(seating)


def _house(seating: Seating) -> Iterator[str]:
    house = seating.ruleset.house(seating.state)
    for switch, choices in switches(type(house)).items():
        yield f"{switch}={getattr(house, switch.replace('-', '_'))}  ({', '.join(map(str, choices))})"


def help_lines(seating: Seating) -> Iterator[str]:
    top, book = seating.top, seating.book
    sample = evolve(seating, state=seating.ruleset.ready_party(book, seating.ruleset.house(seating.state)), marks=())
    moves = sample.moves(next(iter(sample.everyone.values())))
    yield "WHO VERB [THING] [TARGET] [+N] [: FACES]"
    yield f"Verbs: {', '.join(verbs(moves))}."
    yield "Any word can be cut short. ! in front does a thing in spite of the rules."
    yield f"Faces follow a colon: {'h t h' if seating.ruleset.coins else '5 4 7, or =9 for the total of one roll'}."
    yield ""
    absent = {"room", "round", "foes", "rest", "pool"} - set(verbs(seating.moves(PARTY)))
    yield from (f"{usage:<37}{does}" for word, (usage, does) in USAGE.items() if word not in absent)
    yield ""
    for verb in verbs(moves):
        if named := [thing for thing in things(moves, verb) if thing]:
            yield f"{verb}: {', '.join(named)}"
    yield from (f"{side} fields: {', '.join(top.fields(book, side))}" for side in Side if top.fields(book, side))
    yield f"made-up spell fields: {', '.join(top.spell_fields)}"
    yield f"classes: {', '.join(top.kinds(book, Side.HERO))}"
    yield f"kinds of foe: {', '.join(top.kinds(book, Side.FOE))}"
