"""Small files of the player's own, which several copies of the game may change: settings, records, favourites."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from dungeon_tui.rules.core.refusal import RefusedError
from dungeon_tui.storage import shelf, toml

T = TypeVar("T")
Data = dict[str, Any]

FORMAT = 1
PATIENCE = 2  # seconds to wait for another copy


def read(path: Path, kind: type[T], tidied: Callable[[Data], Data] = dict) -> T:
    data = tidied(toml.read(path))
    if not toml.has_format(path, data, FORMAT):
        raise RefusedError(f"{path}: it should begin with format = {FORMAT}, without quotes")
    del data["format"]
    return toml.structure(data, kind, path)


def read_or_blank(path: Path, kind: type[T], tidied: Callable[[Data], Data] = dict) -> T:
    return read(path, kind, tidied) if shelf.is_file(path) else kind()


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
