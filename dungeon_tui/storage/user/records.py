"""The record of every finished crawl."""

from collections.abc import Callable
from pathlib import Path

from attrs import frozen

from dungeon_tui.rules.core.difficulty import Difficulty
from dungeon_tui.storage.user import save_files, user_files


@frozen(kw_only=True)
class RunRecord:
    save: str  # the name of its file, so that opening the report again does not count it twice
    file: str = ""  # Only a save that the player keeps outside the game's folder needs its path.
    date: str
    ruleset: str
    seed: str
    difficulty: Difficulty = "normal"
    daily: str = ""
    adventure: str = ""  # its title
    company: str = ""  # its name, unless it was the usual one
    trial: int = 0
    practice: bool = False
    won: bool
    room: int
    seconds: int
    decisions: int
    relics: tuple[str, ...] = ()  # those taken on the way
    # What no earlier record under its ruleset had met, as in `foe:rat`. A record from before the codex has None.
    first_met: tuple[str, ...] | None = None


@frozen
class Records:
    runs: tuple[RunRecord, ...] = ()


def _path() -> Path:
    return save_files.home() / "records.toml"


def read() -> tuple[RunRecord, ...]:
    return user_files.read_or_default(_path(), Records).runs


def update(how: Callable[[tuple[RunRecord, ...]], tuple[RunRecord, ...]]) -> tuple[RunRecord, ...]:
    """A file that cannot be read is refused, and so never written over."""
    return user_files.update(_path(), lambda: Records(how(read()))).runs
