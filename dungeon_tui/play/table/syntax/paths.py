"""The files that a line names."""

import re
from pathlib import Path

from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.storage.user import save_files
from dungeon_tui.storage.user.visitor import confined


def path_of(text: str, suffix: str) -> Path:
    """A file named on a line, with or without quotes. A name with no extension of its own gets the suffix.

    The dot in `evening 1.5` or `Dr. Who` starts no extension, but a file that already has just that name is meant.
    """
    name = text.strip().strip("\"'“”")
    if not Path(name).name or Path(name).name == "..":
        raise RefusedError(f"which file? Give a name, such as party{suffix}")
    try:
        path = Path(confined(name)).expanduser()
    except RuntimeError as error:
        raise RefusedError(f"{name}: {error}") from None
    if re.fullmatch(r"\.[A-Za-z][A-Za-z0-9]*", path.suffix) or (path.suffix and save_files.is_file(path)):
        return path
    return path.with_name(path.name + suffix)
