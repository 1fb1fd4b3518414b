"""A visitor to `dungeon-tui serve` types file names on someone else's computer."""

import os
import re

from dungeon_tui.rules.core.refusal import RefusedError
from dungeon_tui.storage import content, shelf

FILES = "files"  # the one folder, in a visitor's home, that their typed names reach

_PLAIN_NAME = re.compile(r"\w([\w -]{0,38}\w)?(\.toml|\.md)?", re.IGNORECASE)
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\w|lpt\w)(\..*)?", re.IGNORECASE)


def confined(typed: str) -> str:
    """The path as typed, unless a visitor typed it. Theirs is the plain name of their own file or a shipped pack."""
    if not os.environ.get(shelf.VISITOR):
        return typed
    if not _PLAIN_NAME.fullmatch(typed) or _WINDOWS_DEVICE.fullmatch(typed):
        raise RefusedError("in a browser, a file has a short plain name and no folder, such as party or log.md")
    return typed if (content.ROOT / "packs" / typed).is_dir() else str(shelf.home() / FILES / typed)
