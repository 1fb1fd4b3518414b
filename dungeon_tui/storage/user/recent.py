"""The theme and the boss of the crawls begun last, so that the next can differ from them.

Nothing is lost with this file, so it is written without a lock or a sync, which would slow the launch.
"""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from dungeon_tui.storage.user import save_files


class Dealt(NamedTuple):
    theme: str
    boss: str


def _path() -> Path:
    return save_files.home() / "recent.txt"


def read() -> list[Dealt]:
    """Oldest first."""
    try:
        lines = _path().read_text("utf-8", errors="replace").splitlines()
    except OSError:
        return []
    return [Dealt(theme, boss) for theme, _, boss in (line.partition("\t") for line in lines)]


def write(crawls: Sequence[Dealt]) -> None:
    with suppress(OSError):  # The first autosave gives the warning.
        _path().parent.mkdir(parents=True, exist_ok=True)
        _path().write_text("".join(f"{theme}\t{boss}\n" for theme, boss in crawls), "utf-8")
