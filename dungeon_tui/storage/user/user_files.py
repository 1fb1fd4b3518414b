"""Small files of the player's own, which several copies of the game may change: settings, records, favourites."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import tomli_w

from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.storage.files import toml
from dungeon_tui.storage.files.locks import file_lock
from dungeon_tui.storage.files.serialization import structure, unstructure
from dungeon_tui.storage.user import save_files

T = TypeVar("T")
Data = dict[str, Any]

FORMAT = 1
LOCK_TIMEOUT = 2  # seconds to wait for another copy


def read(path: Path, kind: type[T], normalise: Callable[[Data], Data] = dict) -> T:
    data = normalise(toml.read(path))
    if not toml.has_format(path, data, FORMAT):
        raise RefusedError(f"{path}: it should begin with format = {FORMAT}, without quotes")
    del data["format"]
    return structure(data, kind, path)


def read_or_default(path: Path, kind: type[T], normalise: Callable[[Data], Data] = dict) -> T:
    return read(path, kind, normalise) if save_files.is_file(path) else kind()


def update(path: Path, new: Callable[[], T], to_text: Callable[[Data], str] = tomli_w.dumps) -> T:
    """Write what `new` gives. It runs under a lock, so what it reads of the file cannot be out of date."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with file_lock(save_files.home() / "locks" / "kept", timeout=LOCK_TIMEOUT):
            value = new()
            save_files.write_whole(path, to_text({"format": FORMAT} | unstructure(value)))
    except OSError as error:
        raise RefusedError(f"cannot write {path}: {error.strerror or error}") from error
    return value
