"""The player's settings."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal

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
    return kept.read_or_blank(path(), Settings, _tidied)


def _tidied(table: dict[str, Any]) -> dict[str, Any]:
    """Letter case and stray spaces make no difference, except in a key of one letter, where Z is not z."""
    tidy: dict[str, Any] = {}
    for typed, value in table.items():
        name = typed.strip().lower()
        if isinstance(value, str):
            value = value.strip().lower() if len(value.strip()) > 1 else value.strip()
        elif isinstance(value, dict) and name == "keys":
            value = _tidied(value)
        # One that is given twice keeps its spelling, and so is refused.
        tidy[typed if name in table or name in tidy else name] = value
    return tidy


def change(how: Callable[[Settings], Settings]) -> None:
    """A file that cannot be read is refused, and so never written over."""
    kept.change(path(), lambda: how(read()))
