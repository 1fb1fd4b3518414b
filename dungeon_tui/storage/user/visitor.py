"""A visitor to `dungeon-tui serve` plays on someone else's computer, whose paths they may neither name nor see.

Their game runs in their own `FILES` folder, and is told that its home is `HOME`. Every path that it builds is then
relative, so no message, log line or export has a path of the host's to show.
"""

import os
import re

from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.storage.user import save_files

FILES = "files"  # the one folder, in a visitor's home, that their typed names reach
HOME = os.pardir

# A dot comes only before a digit, as in "evening 1.5", or before one of the game's two suffixes.
_PLAIN_NAME = re.compile(r"\w(([\w -]|\.(?=[0-9])){0,38}\w)?(\.toml|\.md)?", re.IGNORECASE)
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\w|lpt\w) *(\..*)?", re.IGNORECASE)


def confined(typed: str) -> str:
    """The path as typed. A visitor may type only the plain name of their own file or of a shipped pack."""
    if save_files.is_visitor() and (not _PLAIN_NAME.fullmatch(typed) or _WINDOWS_DEVICE.fullmatch(typed)):
        raise RefusedError("in a browser, a file has a short plain name and no folder, such as party or log.md")
    return typed
