"""The files that a line names."""

from pathlib import Path

from dungeon_tui.rules.core.refusal import RefusedError
from dungeon_tui.storage.visitor import confined


def path_of(text: str, suffix: str) -> Path:
    """A file named on a line, with or without quotes. A bare name gets the suffix."""
    name = text.strip().strip("\"'“”")
    if not Path(name).name or Path(name).name == "..":
        raise RefusedError(f"which file? Give a name, such as party{suffix}")
    try:
        path = Path(confined(name)).expanduser()
    except RuntimeError as error:
        raise RefusedError(f"{name}: {error}") from None
    return path if path.suffix else path.with_name(path.name + suffix)
