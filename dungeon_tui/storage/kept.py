"""Small files of the player's own, which several copies of the game may change: settings, records, favourites."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from dungeon_tui.rules.core.refusal import RefusedError
from dungeon_tui.storage import shelf, toml

T = TypeVar("T")

FORMAT = 1
PATIENCE = 2  # seconds to wait for another copy


def read(path: Path, kind: type[T]) -> T:
    data = toml.read(path)
    version = data.pop("format", None)
    if type(version) is not int or version < 1:
        raise RefusedError(f"{path}: it should begin with format = {FORMAT}")
    if version > FORMAT:
        raise RefusedError(f"{path}: in format {version}, and this release reads up to {FORMAT}; please upgrade")
    return toml.structure(data, kind, path)


def read_or_blank(path: Path, kind: type[T]) -> T:
    return read(path, kind) if path.is_file() else kind()


def change(path: Path, new: Callable[[], T]) -> T:
    """Write what `new` gives. It runs under a lock, so what it reads of the file cannot be out of date."""
    import tomli_w
    from filelock import FileLock

    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(shelf.home() / "locks" / "kept", timeout=PATIENCE):
            value = new()
            shelf.write_whole(path, tomli_w.dumps({"format": FORMAT} | toml.unstructure(value)))
    except OSError as error:
        raise RefusedError(f"cannot write {path}: {error.strerror or error}") from error
    return value
