"""Lines of standard input, which a script must give as UTF-8."""

import re
import sys
from collections.abc import Iterator
from functools import cache
from itertools import count
from typing import TextIO

from dungeon_tui.rules.core.errors import RefusedError

# A byte that cannot be decoded arrives as a lone surrogate. UTF-16 may have none, but is full of zero bytes.
_STRAY_BYTE = re.compile("[\0\udc80-\udcff]")


class EncodingError(RefusedError):
    """A script cannot go on, as its later lines may depend on the one that could not be read."""


@cache
def _line_numbers(stream: TextIO) -> Iterator[int]:
    return count(1)


def read_line(prompt: str = "") -> str:
    """Like `input`, less any byte order mark or carriage return. Bad bytes are refused, except in a comment."""
    while True:
        line = input(prompt).removeprefix("\ufeff").removesuffix("\r")
        number = next(_line_numbers(sys.stdin))
        if not _STRAY_BYTE.search(line) or line.lstrip().startswith("#"):
            return line
        shown = _STRAY_BYTE.sub("?", line.replace("\0", ""))[:40]
        if not sys.stdin.isatty():
            raise EncodingError(
                f"line {number} of the script is not UTF-8 text: {shown!r}. Only the lines before it were done; "
                "save the script as UTF-8"
            )
        print(f"No: that line is not {sys.stdin.encoding.upper()} text; check the terminal's encoding.")
