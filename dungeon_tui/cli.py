"""Arguments in, one front end started."""

import argparse
import io
import os
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

from dungeon_tui import __version__
from dungeon_tui.rules.core.names import printable
from dungeon_tui.rules.core.refusal import RefusedError
from dungeon_tui.rules.registry import RULESETS, listing

if TYPE_CHECKING:
    from dungeon_tui.play.session import Session

MISTAKE = 2
INTERRUPTED = 130


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise RefusedError(f"{message} (see {self.prog} --help)")


def _parser() -> argparse.ArgumentParser:
    # Without abbreviations, a flag added later cannot change what an existing script means.
    parser = _Parser(
        prog="dungeon-tui",
        description="Five minutes of dungeon crawling. With no command, opens the title screen.",
        epilog="Saves are kept in your user data folder, or under DUNGEON_TUI_HOME if that is set.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, purpose: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=purpose, description=f"{purpose.capitalize()}.", allow_abbrev=False)

    play = command("play", "start a new crawl")
    rulesets = ", ".join(" or ".join((known.id, *known.aliases)) for known in RULESETS)
    play.add_argument("--rules", metavar="R", default=RULESETS[0].id, help=f"{rulesets} (default: %(default)s)")
    play.add_argument("--seed", metavar="S", help="any word or number; the same seed gives the same dungeon and dice")
    play.add_argument("--quick", action="store_true", help="start at the first door with a ready party")
    play.add_argument("--house", metavar="SWITCH=VALUE", action="append", default=[], help="a house rule; repeatable")
    resume = command("resume", "continue a saved crawl")
    resume.add_argument("file", metavar="FILE", nargs="?", type=Path, help="default: the latest unfinished crawl")
    for each in (parser, play, resume):
        each.add_argument(
            "--plain",
            action="store_true",
            default=False if each is parser else argparse.SUPPRESS,
            help="line mode: numbered options and no escape codes",
        )
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    try:
        options = _parser().parse_args(argv)
        session = _open(options)
        return _line_mode(session) if options.plain or not _has_terminal() else _full_screen(session)
    except RefusedError as refusal:
        print(f"dungeon-tui: {printable(str(refusal))}", file=sys.stderr)
        return MISTAKE
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # The reader has gone. Python would complain again as it flushed on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1


def _open(options: argparse.Namespace) -> "Session | None":
    from dungeon_tui.play import start

    if options.command == "play":
        return start.new_crawl(listing(options.rules), options.seed, options.house, quick=options.quick)
    return start.resume(options.file) if options.command == "resume" else None


def _has_terminal() -> bool:
    # Textual reads standard input and paints to standard error.
    streams = sys.stdin, sys.stdout, sys.stderr
    return all(stream and stream.isatty() for stream in streams) and os.environ.get("TERM") != "dumb"


def _full_screen(session: "Session | None") -> int:
    from dungeon_tui.ui.app import DungeonApp

    app = DungeonApp(session)
    app.run()
    _part(app.session)
    return app.return_code or 0


def _line_mode(session: "Session | None") -> int:
    from dungeon_tui.plain.crawl import LineCrawl
    from dungeon_tui.plain.title import choose_crawl

    sys.stdin = sys.stdin or io.StringIO()
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        session = session or choose_crawl()
        LineCrawl(session).run()
    except EOFError:
        print()
    finally:
        _part(session)
    return 0


def _part(session: "Session | None") -> None:
    if session:
        session.close()
        if session.save_error:
            print(session.save_error, file=sys.stderr)
        elif session.file and not session.over:
            which = [] if session.file.is_latest else [str(session.file.path)]
            print(f"Saved. To go on: {shlex.join(['dungeon-tui', 'resume', *which])}")
