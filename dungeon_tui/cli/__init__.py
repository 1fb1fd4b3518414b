"""Arguments in, one front end started. Each command imports only what it uses, to start sooner."""

import argparse
import gc
import io
import os
import sys
from collections.abc import Sequence

from dungeon_tui.cli.arguments import read_arguments
from dungeon_tui.rules.core.names import printable
from dungeon_tui.rules.core.refusal import RefusedError

MISTAKE = 2
INTERRUPTED = 130
YOUNG_OBJECTS = 200_000  # more than start-up makes, so that no time goes on looking for garbage that is not there


def main(argv: Sequence[str] | None = None) -> int:
    sys.stdin = sys.stdin or io.StringIO()
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            # Windows gives a pipe the ANSI code page, which has no bars or dice and garbles a script's accents.
            stream.reconfigure(encoding="utf-8" if sys.platform == "win32" else None, errors="replace")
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
    match options.command:
        case "roll" | "odds":
            from dungeon_tui.cli import dice

            typed = " ".join(options.notation)
            print(dice.roll(typed) if options.command == "roll" else dice.odds(typed, as_json=options.json))
        case "simulate":
            from dungeon_tui.cli.simulate import simulate

            simulate(options)
        case "check":
            from dungeon_tui.cli.check import check

            return check(options.pack)
        case "serve":
            from dungeon_tui.web import serve

            serve(options.host, options.port)
        case "records":
            from dungeon_tui.plain.records import tell

            print(*tell(), sep="\n")
        case _:
            gc.set_threshold(YOUNG_OBJECTS)
            from dungeon_tui.cli import games

            return games.run(options)
    return 0
