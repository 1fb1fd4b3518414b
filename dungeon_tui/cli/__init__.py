"""Arguments in, one front end started. Each command imports only what it uses, to start sooner."""

import argparse
import io
import os
import shlex
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from dungeon_tui.cli.arguments import read_arguments
from dungeon_tui.rules.core.names import printable
from dungeon_tui.rules.core.refusal import RefusedError
from dungeon_tui.rules.registry import RULESETS, listing

if TYPE_CHECKING:
    from dungeon_tui.play.compare.terms import Terms
    from dungeon_tui.play.session import Session
    from dungeon_tui.play.table.table import Table

MISTAKE = 2
INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    sys.stdin = sys.stdin or io.StringIO()
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        return _run(read_arguments(sys.argv[1:] if argv is None else argv))
    except RefusedError as refusal:
        print(f"dungeon-tui: {printable(str(refusal))}", file=sys.stderr)
        return MISTAKE
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # The reader has gone. Python would complain again as it flushed on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1


def _run(options: argparse.Namespace) -> int:
    if options.command in ("roll", "odds"):
        from dungeon_tui.cli import dice

        typed = " ".join(options.notation)
        print(dice.roll(typed) if options.command == "roll" else dice.odds(typed, as_json=options.json))
        return 0
    if options.command == "simulate":
        from dungeon_tui.cli.simulate import simulate

        simulate(options)
        return 0
    if options.command == "table" and options.json:
        from dungeon_tui.plain.table import run_json

        table = _open_table(options)
        try:
            run_json(table)
        finally:
            table.close()
        return 0
    if options.command == "compare":
        return _compare(options)
    game = _open(options)
    return _line_mode(game) if options.plain or not _has_terminal() else _full_screen(game)


def _compare(options: argparse.Namespace) -> int:
    from dungeon_tui.play.compare.terms import read_terms

    terms = read_terms(options.seed, options.house, options.pack, difficulty=options.difficulty)
    if not options.plain and _has_terminal():
        return _full_screen(None, terms)
    from dungeon_tui.plain.compare import tell

    tell(terms)
    return 0


def _open(options: argparse.Namespace) -> "Session | Table | None":
    from dungeon_tui.play import resume, start
    from dungeon_tui.storage.packs import Stock

    if options.command == "play":
        rules, typed = RULESETS[0] if options.rules is None else listing(options.rules), options.dice == "typed"
        stock = Stock(options.difficulty).with_packs(options.pack)
        return start.new_crawl(rules, options.seed, options.house, quick=options.quick, typed_dice=typed, stock=stock)
    if options.command == "table":
        return _open_table(options)
    return resume.resume(options.file) if options.command == "resume" else None


def _open_table(options: argparse.Namespace) -> "Table":
    from dungeon_tui.play.table.opening import open_table
    from dungeon_tui.storage.packs import SHIPPED

    rules = None if options.rules is None else listing(options.rules)
    typed, stock = options.dice and options.dice == "typed", SHIPPED.with_packs(options.pack)
    return open_table(rules, options.name, options.house, typed_dice=typed, stock=stock)


def _has_terminal() -> bool:
    # Textual reads standard input and paints to standard error.
    streams = sys.stdin, sys.stdout, sys.stderr
    return all(stream and stream.isatty() for stream in streams) and os.environ.get("TERM") != "dumb"


def _full_screen(game: "Session | Table | None", terms: "Terms | None" = None) -> int:
    from dungeon_tui.ui.app import DungeonApp

    app = DungeonApp(game, terms)
    app.run()
    with suppress(OSError):  # the window may have been closed
        _part(app.table or app.session)
    return app.return_code or 0


def _line_mode(game: "Session | Table | None") -> int:
    from dungeon_tui.plain.crawl import LineCrawl
    from dungeon_tui.plain.table import LineTable
    from dungeon_tui.plain.title import choose_game
    from dungeon_tui.play.session import Session

    try:
        game = game or choose_game()
        (LineCrawl(game) if isinstance(game, Session) else LineTable(game)).run()
    except EOFError:
        print()
    finally:
        _part(game)
    return 0


def _part(game: "Session | Table | None") -> None:
    if game is None:
        return
    game.close()
    if game.save_error:
        print(game.save_error, file=sys.stderr)
    elif game.file and game.file.path.is_file() and not game.over:
        which = [] if game.file.is_latest else [str(game.file.path)]
        print(f"Saved. To go on: {shlex.join(['dungeon-tui', 'resume', *which])}")
