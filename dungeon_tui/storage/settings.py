"""The player's settings."""

from collections.abc import Callable
from pathlib import Path
from typing import Literal

from attrs import field

from dungeon_tui.rules.core.frozen import frozen
from dungeon_tui.storage import kept, shelf
from dungeon_tui.storage.content import Difficulty


@frozen(kw_only=True)
class Settings:
    theme: Literal["dark", "light"] = "dark"
    motion: bool = True
    glyphs: Literal["auto", "unicode", "ascii"] = "auto"
    dice: Literal["app", "typed"] = "app"
    difficulty: Difficulty = "normal"
    ruleset: str = ""  # the one that the title screen last started
    tips: bool = True
    tips_seen: tuple[str, ...] = ()
    keys: dict[str, str] = field(factory=dict)


def path() -> Path:
    return shelf.home() / "settings.toml"


def read() -> Settings:
    return kept.read_or_blank(path(), Settings)


def change(how: Callable[[Settings], Settings]) -> None:
    """A file that cannot be read is refused, and so never written over."""
    kept.change(path(), lambda: how(read()))
