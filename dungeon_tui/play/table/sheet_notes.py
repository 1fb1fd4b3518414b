"""What the game master writes on a sheet in their own words: conditions, abilities and made-up spells."""

from collections.abc import Sequence
from typing import Literal

from attrs import evolve

from dungeon_tui.play.table import durations, field_values
from dungeon_tui.play.table.commands import Command
from dungeon_tui.play.table.edits import edit_entry, settings_text
from dungeon_tui.play.table.snapshot import TableSnapshot, ending
from dungeon_tui.play.table.words import leading_words, match, normalised, quoted, unquoted, without_settings
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.table_rules import Side, Who
from dungeon_tui.rules.core.views import LogEntry, Tone
from dungeon_tui.storage.user.table_format import SheetNote

MOST_MARKS = 100

NoteKind = Literal["condition", "ability", "spell"]


def must_have_room(marks: Sequence[SheetNote]) -> None:
    if len(marks) > MOST_MARKS:
        raise RefusedError(f"a table has at most {MOST_MARKS} conditions, abilities and made-up spells")


def write(snapshot: TableSnapshot, kind: NoteKind, line: str) -> Command:
    """`line` follows the first word: `Bram poisoned for 3 rounds`, `Grok regenerates`, `Ilse "Wall of Ice" cost=3`."""
    usage = f"{kind} needs a name and some words: {kind} WHO TEXT"
    who, typed = _name_and_text(snapshot, line, usage)
    if not typed:
        raise RefusedError(usage)
    if kind == "spell" and who.side is not Side.HERO:
        raise RefusedError("only a hero casts spells; give a foe an ability")
    text, settings = without_settings(typed) if kind == "spell" else (typed, [])
    settings = settings_text(field_values.read_settings(settings, snapshot.table_rules.spell_fields))
    if kind == "condition":
        text, duration = durations.of_a_condition(unquoted(text), snapshot.round)
    else:
        text, duration = durations.of_an_ability(unquoted(text))
    mark = SheetNote(
        who=snapshot.name(who),
        kind=kind,
        text=unquoted(text),
        until=duration.until,
        rounds=duration.rounds,
        settings=tuple(settings),
    )
    if not mark.text.strip("-_ ") or len(mark.text) > field_values.LONGEST_TEXT:
        raise RefusedError(f"{kind} takes 1 to {field_values.LONGEST_TEXT} characters of text")
    # A note with the same words replaces the old one.
    others = [old for old in snapshot.marks if old.who != mark.who or normalised(old.text) != normalised(mark.text)]
    marks = (*others, mark)
    must_have_room(marks)
    news = f"{mark.who} has the {kind} {' '.join([mark.text, *settings])}"
    if duration or kind == "condition":
        news += f", until {ending(mark)}"
    if not duration and kind == "condition" and durations.seems_to_have_one(text):
        news += ". To have it end by itself, say for 3 rounds, until fight or until room"
    entries = edit_entry(news if news.endswith((".", "!", "?")) else f"{news}.", Tone.FIRE)
    return Command(reading=f"{kind} {quoted(mark.who)} {typed}", marks=marks, entries=entries)


def clear(snapshot: TableSnapshot, line: str) -> Command:
    who, typed = _name_and_text(snapshot, line, "clear whose condition? clear WHO [TEXT]")
    name = snapshot.name(who)
    theirs = {mark.text: mark for mark in snapshot.marks_on(who)}
    if typed:
        gone = [theirs[match(f"condition on {name} called", unquoted(typed), theirs)]]
    elif not (gone := [mark for mark in theirs.values() if mark.kind == "condition"]):
        raise RefusedError(f"{name} has no conditions")
    return Command(
        reading=f"clear {quoted(name)}" + (f" {quoted(gone[0].text)}" if typed else ""),
        marks=tuple(mark for mark in snapshot.marks if mark not in gone),
        entries=edit_entry(f"{name}: no longer {', '.join(mark.text for mark in gone)}."),
    )


def _name_and_text(snapshot: TableSnapshot, line: str, usage: str) -> tuple[Who, str]:
    """Whoever the line starts with, and the rest of it just as it was typed."""
    leading = leading_words(line)
    if not leading:
        raise RefusedError(usage)
    unused = [word for word, _ in leading]
    who = snapshot.find(unused)
    _, text = leading[len(leading) - len(unused) - 1]
    return who, text.removeprefix(":").strip()


def aged(
    marks: tuple[SheetNote, ...], before: TableSnapshot, after: TableSnapshot, *, new_room: bool
) -> tuple[tuple[SheetNote, ...], list[LogEntry]]:
    """The notes that outlast an action, and the news of those that do not."""
    fight_over = new_room or (before.round > 0 and not after.round)
    new_round = after.round > before.round > 0
    kept: list[SheetNote] = []
    news: list[LogEntry] = []
    for mark in (mark for mark in marks if mark.who in after.everyone):
        timed_out = (fight_over and (mark.rounds or mark.until == "fight")) or (new_round and mark.rounds == 1)
        if timed_out or (new_room and mark.until == "room"):
            news += edit_entry(f"{mark.who}: no longer {mark.text}.")
        else:
            kept.append(evolve(mark, rounds=mark.rounds - 1) if new_round and mark.rounds else mark)
    return tuple(kept), news
