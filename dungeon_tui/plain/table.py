"""The table in line mode, for people and, with JSON, for scripts."""

import json
import sys
from contextlib import suppress
from importlib import import_module

from dungeon_tui.plain import text
from dungeon_tui.plain.crawl import LineCrawl, print_lines
from dungeon_tui.plain.lines import EncodingError, read_line
from dungeon_tui.play.table import field_values
from dungeon_tui.play.table.builder import builder, seat_built, was_building
from dungeon_tui.play.table.dispatch import run_line
from dungeon_tui.play.table.parser import is_skipped
from dungeon_tui.play.table.table import Reply, Table
from dungeon_tui.rules.core.steps import Choice, Roll


def as_json(table: Table, reply: Reply) -> str:
    sheets = {
        name: {field: field_values.stored(value) for field, value in sheet.items()}
        for name, sheet in table.snapshot.sheets().items()
    }
    waiting = table.asking and ("roll" if isinstance(table.asking, Roll) else "offer")
    return json.dumps({"ok": reply.ok, "waiting": waiting, "text": reply.text, "sheets": sheets})


def run_json(table: Table) -> None:
    warned = False
    while True:
        try:
            line = read_line()
        except EOFError:
            return
        except EncodingError as error:
            print(as_json(table, Reply((str(error),), ok=False)), flush=True)
            raise
        if not is_skipped(line):
            reply = run_line(table, line, drawing=False)
            if reply.wants == "build":
                reply = Reply(("the builder needs a person; use ready, load or hero",), ok=False)
            print(as_json(table, reply), flush=True)
            if table.save_error and not warned:
                warned = True
                print(table.save_error, file=sys.stderr)
            if reply.wants == "quit":
                return


class LineTable:
    def __init__(self, table: Table) -> None:
        self.table = table
        self._sheets: list[str] = []
        self._warned = False

    def run(self) -> None:
        """Until `quit`. End of input raises EOFError."""
        table, person = self.table, sys.stdin.isatty()
        print(f"{table.ruleset_info.title}, table {table.name}. Type help for the lines that it takes.")
        if person:
            with suppress(ImportError):  # Windows has line editing of its own
                import_module("readline")
        self._show(Reply(tuple(filter(None, [table.question]))))
        if person and was_building(table):  # A script's lines are meant for the table.
            self._show(self._build())
        while True:
            line = read_line("> " if person else "")
            # In a script a blank line is only spacing, but from a person it is an answer.
            if person and not line.strip() and isinstance(table.asking, Choice):
                line = "pass"
            if is_skipped(line):
                continue
            reply = run_line(table, line, drawing=False)
            if reply.wants == "quit":
                return
            self._show(self._build() if reply.wants == "build" else reply)

    def _build(self) -> Reply:
        session = builder(self.table)
        LineCrawl(session).build_party()
        return seat_built(self.table, session.game.state)

    def _show(self, reply: Reply) -> None:
        table = self.table
        print_lines(reply.text if reply.ok else [f"No: {reply.text[0]}"])
        sheets = text.board(table.snapshot.board) if table.snapshot.everyone else []
        if not table.asking:
            print_lines(f"  {line}" for line in sheets if line not in self._sheets)
            self._sheets = sheets
        if table.save_error and not self._warned:
            self._warned = True
            print(f"{table.save_error} Play goes on unsaved.")
