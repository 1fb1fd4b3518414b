"""The record of every finished crawl."""

from collections.abc import Callable
from pathlib import Path

from dungeon_tui.rules.core.frozen import frozen
from dungeon_tui.storage import kept, shelf
from dungeon_tui.storage.content import Difficulty


@frozen(kw_only=True)
class Run:
    save: str  # the name of its file, so that opening the report again does not count it twice
    file: str = ""  # Only a save that the player keeps outside the game's folder needs its path.
    date: str
    ruleset: str
    seed: str
    difficulty: Difficulty = "normal"
    daily: str = ""
    practice: bool = False
    won: bool
    room: int
    seconds: int
    decisions: int


@frozen
class Records:
    runs: tuple[Run, ...] = ()


def _path() -> Path:
    return shelf.home() / "records.toml"


def read() -> tuple[Run, ...]:
    return kept.read_or_blank(_path(), Records).runs


def change(how: Callable[[tuple[Run, ...]], tuple[Run, ...]]) -> tuple[Run, ...]:
    """A file that cannot be read is refused, and so never written over."""
    return kept.change(_path(), lambda: Records(how(read()))).runs
