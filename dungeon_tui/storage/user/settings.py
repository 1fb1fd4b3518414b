"""The player's settings."""

from collections.abc import Callable, MutableMapping
from pathlib import Path
from typing import Any, Literal

from attrs import asdict, field, frozen

from dungeon_tui.rules.core.difficulty import Difficulty
from dungeon_tui.storage.user import save_files, user_files


@frozen(kw_only=True)
class Settings:
    theme: Literal["dark", "light"] = "dark"
    motion: bool = True
    glyphs: Literal["auto", "unicode", "ascii"] = "auto"
    dice: Literal["app", "typed"] = "app"
    difficulty: Difficulty = "normal"
    ruleset: str = ""  # the one that the title screen last started
    companies: dict[str, str] = field(factory=dict)  # the one chosen on the title screen, by ruleset
    trials: dict[str, int] = field(factory=dict)  # likewise; a ruleset that has one here ignores `difficulty`
    tips: bool = True
    tips_seen: tuple[str, ...] = ()
    keys: dict[str, str] = field(factory=dict)


_DEFAULTS: dict[str, Any] = asdict(Settings()) | {"tips_seen": []}


def path() -> Path:
    return save_files.home() / "settings.toml"


def read() -> Settings:
    return user_files.read_or_default(path(), Settings, _normalised)


def _normalised(table: dict[str, Any]) -> dict[str, Any]:
    """Letter case and stray spaces make no difference, except in a key of one letter, where Z is not z."""
    normal: dict[str, Any] = {}
    for typed, value in table.items():
        name = typed.strip().lower()
        if isinstance(value, str):
            value = value.strip().lower() if len(value.strip()) > 1 else value.strip()
        elif isinstance(value, dict) and name == "keys":
            value = _normalised(value)
        # One that is given twice keeps its spelling, and so is refused.
        normal[typed if name in table or name in normal else name] = value
    return normal


def update(change: Callable[[Settings], Settings]) -> None:
    """A file that cannot be read is refused, and so never written over."""
    user_files.update(path(), lambda: change(read()), _edited_text)


def _edited_text(changed: dict[str, Any]) -> str:
    """The player's own file with only the changed values replaced, so that its comments and layout stay."""
    import tomlkit  # It is slow to import, and most runs of the game change no setting.

    document = tomlkit.parse(path().read_text("utf-8-sig") if save_files.is_file(path()) else "")
    # A setting that goes back to its default keeps its line, which may have a comment on it.
    written = _normalised(document.unwrap())
    defaults = {name: value for name, value in _DEFAULTS.items() if name in written}
    _edit_table(document, defaults | changed)
    return document.as_string()


def _edit_table(table: MutableMapping[str, Any], wanted: dict[str, Any]) -> None:
    spellings, written = {typed.strip().lower(): typed for typed in table}, _normalised(dict(table))
    for name in spellings.keys() - wanted.keys():
        del table[spellings[name]]
    for name, value in wanted.items():
        if name in spellings and isinstance(value, dict):
            _edit_table(table[spellings[name]], value)
        elif written.get(name) != value:
            table[spellings.get(name, name)] = value
