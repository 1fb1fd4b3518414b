"""What the game master writes on a sheet in their own words: conditions, abilities and made-up spells."""

from collections.abc import Sequence
from typing import Literal

from attrs import evolve

from dungeon_tui.play.table.commands import Command, ReplaceState
from dungeon_tui.play.table.sheets.edits import settings_text
from dungeon_tui.play.table.snapshot import TableSnapshot, expiry_text
from dungeon_tui.play.table.syntax import durations, field_values
from dungeon_tui.play.table.syntax.words import (
    leading_words,
    match,
    matches,
    normalised,
    or_list,
    quoted,
    unquoted,
    without_settings,
)
from dungeon_tui.rules.core.carried import HeldStatus
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.table_rules import Side, Who
from dungeon_tui.rules.core.tones import Tone
from dungeon_tui.rules.core.views import LogEntry
from dungeon_tui.storage.user.table_format import SheetNote

MOST_NOTES = 100

NoteKind = Literal["condition", "ability", "spell"]


def check_note_count(notes: Sequence[SheetNote]) -> None:
    if len(notes) > MOST_NOTES:
        raise RefusedError(f"a table has at most {MOST_NOTES} conditions, abilities and made-up spells")


def _told(snapshot: TableSnapshot, notes: Sequence[SheetNote], text: str, tone: Tone = Tone.PLAIN) -> LogEntry:
    """Anyone can see a condition, but a foe's ability is the game master's own business."""
    is_secret = any(note.kind != "condition" and snapshot.everyone[note.who].side is Side.FOE for note in notes)
    return LogEntry("secret-ability" if is_secret else "sheet-note", text, tone)


def write(snapshot: TableSnapshot, kind: NoteKind, line: str) -> Command:
    """`line` follows the first word: `Bram poisoned for 3 rounds`, `Grok regenerates`, `Ilse "Wall of Ice" cost=3`."""
    usage = f"{kind} needs a name and some words: {kind} WHO TEXT"
    who, typed = name_and_text(snapshot, line, usage)
    if not typed:
        raise RefusedError(usage)
    if kind == "spell" and who.side is not Side.HERO:
        raise RefusedError("only a hero casts spells; give a foe an ability")
    text, settings = without_settings(typed) if kind == "spell" else (typed, [])
    settings = settings_text(field_values.read_settings(settings, snapshot.table_rules.spell_fields))
    if kind == "condition":
        text, duration = durations.read_condition(unquoted(text), snapshot.round)
    else:
        text, duration = durations.read_ability(unquoted(text))
    note = SheetNote(
        who=snapshot.name(who),
        kind=kind,
        text=unquoted(text),
        until=duration.until,
        rounds=duration.rounds,
        settings=tuple(settings),
    )
    if not note.text.strip("-_ ") or len(note.text) > field_values.LONGEST_TEXT:
        raise RefusedError(f"{kind} takes 1 to {field_values.LONGEST_TEXT} characters of text")
    # A note with the same words replaces the old one.
    others = [old for old in snapshot.notes if old.who != note.who or normalised(old.text) != normalised(note.text)]
    notes = (*others, note)
    check_note_count(notes)
    news = f"{note.who} has the {kind} {' '.join([note.text, *settings])}"
    if duration or kind == "condition":
        news += f", until {expiry_text(note)}"
    if not duration and kind == "condition" and durations.mentions_a_duration(text):
        news += ". To have it end by itself, say for 3 rounds, until fight or until room"
    entries = (_told(snapshot, [note], news if news.endswith((".", "!", "?")) else f"{news}.", Tone.FIRE),)
    return Command(reading=f"{kind} {quoted(note.who)} {typed}", notes=notes, entries=entries)


def clear(snapshot: TableSnapshot, line: str) -> Command:
    who, typed = name_and_text(snapshot, line, "clear whose condition? clear WHO [TEXT]")
    name = snapshot.name(who)
    theirs = {note.text: note for note in snapshot.notes_on(who)}
    statuses = {snapshot.book.statuses[held.status].name: held for held in snapshot.statuses_on(who)}
    if statuses and not matches(unquoted(typed), theirs) and matches(unquoted(typed), statuses):
        status = match("status", unquoted(typed), statuses)
        return _clear_status(snapshot, statuses[status], status)
    if typed:
        gone = [theirs[match(f"condition on {name} called", unquoted(typed), theirs)]]
    elif not (gone := [note for note in theirs.values() if note.kind == "condition"]):
        advice = f"; to clear a status, name it: {or_list(list(statuses))}" if statuses else ""
        raise RefusedError(f"{name} has no conditions{advice}")
    return Command(
        reading=f"clear {quoted(name)}" + (f" {quoted(gone[0].text)}" if typed else ""),
        notes=tuple(note for note in snapshot.notes if note not in gone),
        entries=(_told(snapshot, gone, f"{name}: no longer {', '.join(note.text for note in gone)}."),),
    )


def _clear_status(snapshot: TableSnapshot, gone: HeldStatus, name: str) -> Command:
    carried = snapshot.state.carried
    kept = tuple(held for held in carried.statuses if held != gone)
    return Command(
        reading=f"clear {quoted(gone.bearer)} {quoted(name)}",
        steps=(ReplaceState(snapshot.state.with_carried(evolve(carried, statuses=kept))),),
        entries=(LogEntry("sheet-note", f"{gone.bearer}: no longer {name}."),),
    )


def name_and_text(snapshot: TableSnapshot, line: str, usage: str, *, party: bool = False) -> tuple[Who, str]:
    """Whoever the line starts with, and the rest of it just as it was typed."""
    leading = leading_words(line)
    if not leading:
        raise RefusedError(usage)
    unused = [word for word, _ in leading]
    who = snapshot.find(unused, party=party)
    _, text = leading[len(leading) - len(unused) - 1]
    return who, text.removeprefix(":").strip()


def expire_notes(
    notes: tuple[SheetNote, ...], before: TableSnapshot, after: TableSnapshot, *, new_room: bool
) -> tuple[tuple[SheetNote, ...], list[LogEntry]]:
    """The notes that outlast an action, and the news of those that do not."""
    fight_over = new_room or (before.round > 0 and not after.round)
    new_round = after.round > before.round > 0
    kept: list[SheetNote] = []
    news: list[LogEntry] = []
    for note in (note for note in notes if note.who in after.everyone):
        timed_out = (fight_over and (note.rounds or note.until == "fight")) or (new_round and note.rounds == 1)
        if timed_out or (new_room and note.until == "room"):
            news.append(_told(after, [note], f"{note.who}: no longer {note.text}."))
        else:
            kept.append(evolve(note, rounds=note.rounds - 1) if new_round and note.rounds else note)
    return tuple(kept), news
