"""The `dungeon-tui` command. It runs what the arguments ask for, and turns each failure into an exit status."""

import sys
from collections.abc import Sequence

from dungeon_tui.cli import streams
from dungeon_tui.cli.arguments import read_arguments
from dungeon_tui.cli.commands import run_command
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.names import printable

FAILURE = 1
MISTAKE = 2
INTERRUPTED = 130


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
    except BrokenPipeError:  # The reader has gone, as `head` does, so there is nobody to tell.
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
        status = run_command(read_arguments(words))
    except SystemExit as early_exit:  # --help and --version end in this way.
        if not early_exit.code:
            sys.stdout.flush()
        raise
    if not status:
        sys.stdout.flush()
    return status
