"""What is written down of the evening."""

from attrs import evolve

from dungeon_tui.analysis import dice_notation
from dungeon_tui.play.common.shell_commands import command_line
from dungeon_tui.play.table import files
from dungeon_tui.play.table.keywords.dice import free_roll, roll_and_faces
from dungeon_tui.play.table.keywords.keyword import Arguments, Keyword
from dungeon_tui.play.table.table import Reply, Table
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.tones import Tone
from dungeon_tui.rules.core.views import LogEntry
from dungeon_tui.storage.user.save_files import is_visitor, table_path


def _note(table: Table, given: Arguments) -> Reply:
    if not given.text:
        raise RefusedError("note needs some words: note TEXT")
    return table.record(f"note {given.text}", LogEntry("open-note", given.text, Tone.MAGIC))


def _secret(table: Table, given: Arguments) -> Reply:
    if not given.text:
        raise RefusedError("secret needs some words: secret TEXT, or secret roll EXPR")
    line = f"secret {given.text}"
    first, _, dice = given.text.partition(" ")
    if first.casefold() == "roll" and _is_notation(dice):
        entry = free_roll("secret-roll", dice)
        return table.record(line, evolve(entry, text=f"Secret: {entry.text}"))
    return table.record(line, LogEntry("secret-note", f"Secret: {given.text}", Tone.MAGIC))


def _is_notation(text: str) -> bool:
    """`secret roll the stone aside` is only a note."""
    try:
        dice_notation.parse(roll_and_faces(text)[0], may_repeat=True)
    except RefusedError:
        return False
    return True


def _watch(table: Table, given: Arguments) -> Reply:
    if is_visitor():
        raise RefusedError("a second screen needs the game on your own computer; recap FILE works here")
    table.save()  # A new table has no file yet.
    path = table_path(table.name)
    which = str(table.file.path) if table.file and table.file.path != path.resolve() else table.name
    words = ["--", which] if which.startswith("-") else [which]
    return Reply(
        (
            "The players see their sheets, the map so far and the log, and none of your secrets.",
            f"In another terminal: {command_line('watch', *words)}",
            f"Or as a page: {command_line('watch', '--web', *words)}",
        )
    )


KEYWORDS = (
    Keyword("note TEXT", "write in the log, for all to see", answer=_note, free_text=True),
    Keyword("secret TEXT|roll EXPR", "a note or a roll that no player sees", answer=_secret, free_text=True),
    Keyword("watch", "how to give the players a screen", answer=_watch),
    Keyword(
        "handout FILE",
        "write sheets and a rules card to print",
        answer=lambda table, given: files.write_handout(table, given.text, forced=given.forced),
    ),
    Keyword(
        "recap FILE",
        "write the story so far, for the players",
        answer=lambda table, given: files.write_recap(table, given.text, forced=given.forced),
    ),
    Keyword(
        "export FILE",
        "write the whole log, secrets and all",
        answer=lambda table, given: files.export_log(table, given.text, forced=given.forced),
    ),
)
