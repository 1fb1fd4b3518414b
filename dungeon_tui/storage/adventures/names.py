"""From the name that a player typed to the adventure that they meant."""

import os
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.storage.adventures import listing
from dungeon_tui.storage.packs.names import resolve_shipped
from dungeon_tui.storage.packs.values import normal_id
from dungeon_tui.storage.shipped.parts import SHIPPED_ADVENTURES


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


def may_mean_one(typed: str) -> bool:
    """Whether a name that is no pack's is an adventure's, or near to that of a shipped one or one of the player's."""
    path = Path(typed)
    return bool(look_up(typed) or (path.parent == Path() and _nearest(path, listing.known_paths())))


def _nearest(typed: Path, among: dict[str, Path]) -> str:
    by_name = {_plain(file.stem): name for name, file in among.items()}
    near = get_close_matches(_plain(typed.stem[:80]), by_name, n=1)
    return by_name[near[0]] if near else ""


def _not_found(typed: str) -> RefusedError:
    path = Path(typed)
    if not typed.strip():
        return RefusedError("an adventure's name cannot be empty")
    if os.path.isdir(resolve_shipped(path)):  # noqa: PTH112
        return RefusedError(
            f"{typed}: it is a folder, and an adventure is one file; if it is a pack, give it with --pack"
        )
    if near := _nearest(path, _candidates(path)):
        return RefusedError(f"{typed}: No such file or adventure; did you mean {near}?")
    shipped = ", ".join(file.stem for file in listing.files_in(SHIPPED_ADVENTURES))
    return RefusedError(f"{typed}: No such file or adventure" + (f"; the game comes with {shipped}" if shipped else ""))


def _candidates(typed: Path) -> dict[str, Path]:
    """The files in the folder that was named. A bare name may be a shipped adventure's too, or one of the player's."""
    beside = {str(file): file for file in listing.files_in(typed.parent)}
    return listing.known_paths() | beside if typed.parent == Path() else beside


def _plain(name: str) -> str:
    return normal_id(name).replace("-", "")
