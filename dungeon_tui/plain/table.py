"""The table in line mode."""

import sys
from contextlib import suppress
from importlib import import_module

from dungeon_tui.plain.crawl import LineCrawl, print_lines
from dungeon_tui.plain.lines import read_line
from dungeon_tui.plain.table_news import CardNews
from dungeon_tui.play.table.builder import open_builder, seat_built, was_building
from dungeon_tui.play.table.dispatch import run_line
from dungeon_tui.play.table.dungeon.telling import opening_lines
from dungeon_tui.play.table.parser import is_skipped
from dungeon_tui.play.table.table import FrontEndRequest, Reply, Table
from dungeon_tui.rules.core.steps import Choice
from dungeon_tui.rules.core.wording import joined


class LineTable:
    def __init__(self, table: Table) -> None:
        self.table = table
        self._news = CardNews()
        self._save_error_shown = False

    def run(self) -> None:
        """Take lines until `quit`. End of input raises EOFError."""
        table = self.table
        interactive = sys.stdin.isatty()
        print(f"{table.ruleset_info.title}, table {table.name}. Type help for the lines that it takes.")
        if interactive and not table.snapshot.everyone:
            seating = "" if table.snapshot.dungeon else "Begin with ready or build, to seat a party."  # A room says so.
            print(joined(" ", seating, "Type watch for how to show the players the table."))
        elif interactive and table.latest.line:
            print(f"It stopped {'during' if table.asking else 'after'}: {table.latest.line}")
        if interactive:
            # Importing readline turns on line editing. Windows lacks the module, and has editing of its own.
            with suppress(ImportError):
                import_module("readline")
        print_lines(opening_lines(table.snapshot))
        self._print_reply(Reply((table.question,) if table.question else ()))
        if interactive and was_building(table):  # A script's lines are meant for the table.
            self._print_reply(self._build())
        while True:
            line = read_line("> " if interactive else "")
            # In a script a blank line is only spacing, but from a person it is an answer.
            if interactive and not line.strip() and isinstance(table.asking, Choice):
                line = "pass"
            if is_skipped(line):
                continue
            reply = run_line(table, line, drawing=False)
            if reply.wants is FrontEndRequest.QUIT:
                return
            self._print_reply(self._build() if reply.wants is FrontEndRequest.BUILD else reply)

    def _build(self) -> Reply:
        session = open_builder(self.table)
        LineCrawl(session).build_party()
        return seat_built(self.table, session.game.state)

    def _print_reply(self, reply: Reply) -> None:
        table = self.table
        print_lines(reply.text if reply.ok else [f"No: {reply.text[0]}"])
        if not table.asking:
            print_lines(f"  {line}" for line in self._news.lines(table.snapshot))
        if table.save_error and not self._save_error_shown:
            self._save_error_shown = True
            print(f"{table.save_error} Play goes on unsaved.")
