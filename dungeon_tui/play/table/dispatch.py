"""Running a typed line. One that changes the game goes to the table, and any other is answered by its keyword."""

from attrs import evolve

from dungeon_tui.play.table.commands import ParsedLine
from dungeon_tui.play.table.parser import parse_line
from dungeon_tui.play.table.table import Reply, Table
from dungeon_tui.rules.core.errors import RefusedError

_TAKE_NO_TEXT = {"undo", "redo", "why", "build", "quit", "danger", "watch"}


def run_line(table: Table, typed: str, *, drawing: bool = True, works_on: bool = False) -> Reply:
    """Without `drawing`, a reply is only words and figures. A caller that `works_on` a forecast gets it unstarted."""
    try:
        line = parse_line(table.snapshot, typed)
        if isinstance(line, ParsedLine):
            return table.play(line, typed)
        if line.given.text and line.keyword.name in _TAKE_NO_TEXT:
            raise RefusedError(f"{line.keyword.name} takes nothing after it")
        assert line.keyword.answer
        return line.keyword.answer(table, evolve(line.given, drawing=drawing, works_on=works_on))
    except RefusedError as refusal:
        return Reply((str(refusal),), ok=False)
