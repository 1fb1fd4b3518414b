"""The shipped adventures and the player's own, for a title screen that has loaded no ruleset."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.names import printable
from dungeon_tui.storage.files import toml
from dungeon_tui.storage.shipped.parts import SHIPPED_ADVENTURES
from dungeon_tui.storage.user import save_files

EXPORT_SUFFIX = ".json"
SUFFIXES = (".toml", EXPORT_SUFFIX)
LARGEST = 4 * 2**20
LONGEST_TITLE = 80


class KnownAdventure(NamedTuple):
    name: str  # what `--adventure` takes
    path: Path
    title: str

    @property
    def is_shipped(self) -> bool:
        return self.path.parent == SHIPPED_ADVENTURES


def players_folder() -> Path:
    return save_files.home() / "adventures"


def known_adventures() -> list[KnownAdventure]:
    """The shipped ones come first. A broken file is listed by its name, and says what is wrong when it is opened."""
    return [KnownAdventure(name, path, _title(path)) for name, path in known_paths().items()]


def known_paths() -> dict[str, Path]:
    """By name. A file whose name an earlier one has taken goes by its path."""
    paths: dict[str, Path] = {}
    for path in (*files_in(SHIPPED_ADVENTURES), *files_in(players_folder())):
        paths[str(path) if path.stem in paths else path.stem] = path
    return paths


def files_in(folder: Path) -> list[Path]:
    """Whatever may be an adventure. Hidden files are some editor's or system's own."""
    with suppress(OSError, ValueError):
        files = [path for path in folder.iterdir() if path.suffix.lower() in SUFFIXES and save_files.is_file(path)]
        # An export comes after the file that was made from it, which so keeps the name that they share.
        files.sort(key=lambda path: (path.stem.casefold(), is_export(path), path.name))
        return [path for path in files if not path.name.startswith(".")]
    return []


def is_export(path: Path) -> bool:
    return path.suffix.lower() == EXPORT_SUFFIX


def _title(path: Path) -> str:
    title = None
    with suppress(RefusedError, OSError, ValueError, RecursionError):
        if path.stat().st_size <= LARGEST:
            heading = json.loads(path.read_bytes()) if is_export(path) else _value_of(toml.read(path), "adventure")
            title = _value_of(heading, "title")
    return (printable(title[:LONGEST_TITLE]) if isinstance(title, str) else "") or printable(path.stem)


def _value_of(table: Any, key: str) -> Any:
    if not isinstance(table, dict):
        return None
    return next((value for typed, value in table.items() if typed.strip().casefold() == key), None)
