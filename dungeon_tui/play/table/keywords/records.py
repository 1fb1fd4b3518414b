"""What is written down of the evening."""

from dungeon_tui.play.table import files
from dungeon_tui.play.table.keywords.keyword import Arguments, Keyword
from dungeon_tui.play.table.table import Reply, Table
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.tones import Tone
from dungeon_tui.rules.core.views import LogEntry


def _note(table: Table, given: Arguments) -> Reply:
    if not given.text:
        raise RefusedError("note needs some words: note TEXT")
    return table.record(f"note {given.text}", LogEntry("note", given.text, Tone.MAGIC))


KEYWORDS = (
    Keyword("note TEXT", "write in the log", answer=_note, free_text=True),
    Keyword(
        "export FILE",
        "write the log as Markdown",
        answer=lambda table, given: files.export_log(table, given.text, forced=given.forced),
    ),
)
