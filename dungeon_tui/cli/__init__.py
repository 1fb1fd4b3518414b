"""Arguments in, one front end started. Each command imports only what it uses, to start sooner."""

import argparse
import gc
import sys
from collections.abc import Sequence

from dungeon_tui.cli import streams
from dungeon_tui.cli.arguments import read_arguments
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.names import printable

FAILURE = 1
MISTAKE = 2
INTERRUPTED = 130
YOUNG_OBJECTS = 200_000  # more than start-up makes, so that no time goes on looking for garbage that is not there


def main(argv: Sequence[str] | None = None) -> int:
    streams.prepare()
    if sys.stdout is None:
        streams.complain("standard output is closed")
        return FAILURE
    try:
        return _run_and_flush(sys.argv[1:] if argv is None else argv)
    except RefusedError as refusal:
        streams.complain(printable(str(refusal)))
        return MISTAKE
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:  # the reader has gone, as `head` does, and needs no telling
        return FAILURE
    except OSError as error:
        streams.complain(printable(f"{error.filename or 'standard input or output'}: {error.strerror or error}"))
        return FAILURE
    finally:
        streams.flush_or_discard(sys.stdout)
        streams.flush_or_discard(sys.stderr)


def _run_and_flush(words: Sequence[str]) -> int:
    """Output is buffered, so a command has not succeeded until the last of it is written."""
    try:
        status = _run(read_arguments(words))
    except SystemExit as leaving:  # as --help and --version do
        if not leaving.code:
            sys.stdout.flush()
        raise
    if not status:
        sys.stdout.flush()
    return status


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
            from dungeon_tui.plain.records import record_lines

            print(*record_lines(), sep="\n")
        case _:
            gc.set_threshold(YOUNG_OBJECTS)
            from dungeon_tui.cli import games

            return games.run(options)
    return 0
