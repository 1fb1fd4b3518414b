"""Standard input, output and error, which may be closed, full, or in an encoding that lacks the game's glyphs."""

import codecs
import io
import os
import sys
from contextlib import suppress
from typing import TextIO

from dungeon_tui.glyphs import ASCII

# The screens show ≤ as <, to keep its width. Printed text has room for <=, which states a roll correctly.
_STAND_INS = ASCII | str.maketrans({"≤": "<=", "≥": ">=", "…": "..."})


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    lacking = error.object[error.start : error.end]
    return lacking.translate(_STAND_INS).encode("ascii", "replace").decode(), error.end


def prepare() -> None:
    """Read a script as UTF-8 under any locale. Its bad bytes become surrogates, so that `read_line` can refuse them."""
    codecs.register_error("ascii-glyphs", _stand_in)
    sys.stdin = sys.stdin or io.StringIO()
    sys.stderr = sys.stderr or io.StringIO()
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding=None if sys.stdin.isatty() else "utf-8", errors="surrogateescape")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows gives a pipe the ANSI code page, whatever the reader expects.
            stream.reconfigure(encoding="utf-8" if sys.platform == "win32" else None, errors="ascii-glyphs")


def complain(message: str) -> None:
    with suppress(OSError):
        print(f"dungeon-tui: {message}", file=sys.stderr)


def flush_or_discard(stream: TextIO) -> None:
    """What is left unwritten at exit makes Python print an error and change the exit status to 120."""
    try:
        stream.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
