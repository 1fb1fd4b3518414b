"""From the name that a player typed to the adventure that they meant."""

import os
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.storage.adventures import listing
from dungeon_tui.storage.packs.values import normal_id


class Found(NamedTuple):
    name: str  # in its own spelling
    path: Path


def find(typed: str) -> Found:
    if found := look_up(typed):
        return found
    raise _not_found(typed)


def look_up(typed: str) -> Found | None:
    """A name may differ from the file's in letter case, spacing or a missing suffix."""
    path = Path(typed)
    if os.path.lexists(path) and not os.path.isdir(path):  # noqa: PTH112, as Path's raises in a closed folder
        return Found(typed, path)
    wanted = _plain(path.name)
    for name, file in _candidates(path).items():
        if wanted in (_plain(file.stem), _plain(file.name)):
            return Found(name, file)
    return None


def _not_found(typed: str) -> RefusedError:
    path = Path(typed)
    by_name = {_plain(file.stem): name for name, file in _candidates(path).items()}
    if near := get_close_matches(_plain(path.stem[:80]), by_name, n=1):
        return RefusedError(f"{typed}: No such file or adventure; did you mean {by_name[near[0]]}?")
    shipped = ", ".join(file.stem for file in listing.files_in(listing.SHIPPED_ADVENTURES))
    return RefusedError(f"{typed}: No such file or adventure" + (f"; the game comes with {shipped}" if shipped else ""))


def _candidates(typed: Path) -> dict[str, Path]:
    """The files in the folder that was named. A bare name may be a shipped adventure's too, or one of the player's."""
    beside = {str(file): file for file in listing.files_in(typed.parent)}
    return listing.known_paths() | beside if typed.parent == Path() else beside


def _plain(name: str) -> str:
    return normal_id(name).replace("-", "")
