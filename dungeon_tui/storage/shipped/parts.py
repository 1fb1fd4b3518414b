"""Where the shipped content lies, and reading one part of it, such as a ruleset's `book` or `prose`."""

from functools import cache, reduce
from pathlib import Path
from typing import Any, TypeVar

from dungeon_tui.storage.files import toml
from dungeon_tui.storage.files.serialization import structure

T = TypeVar("T")

_PACKAGE = Path(__file__).parents[2]
# An installed copy has the content inside the package, and a checkout has it alongside.
ROOT = _PACKAGE / "content" if (_PACKAGE / "content").is_dir() else _PACKAGE.parent / "content"
SHIPPED_ADVENTURES = ROOT / "adventures"


def merged(old: Any, new: Any) -> Any:
    """Tables merge key by key. Anything else, a list included, is replaced whole."""
    if isinstance(old, dict) and isinstance(new, dict):
        return old | {key: merged(old.get(key), value) for key, value in new.items()}
    return new


@cache
def read_part(owner: str, part: str) -> Any:
    """The part's data, or None if there is no such part. `owner` is a ruleset's id, or `dungeon` for what they share.

    The content is a folder, with a file or a folder of files for each part, or else one file with a table for each.
    """
    if not (ROOT / owner).is_dir():
        data: Any = toml.read(ROOT / f"{owner}.toml")
        for key in part.split("/"):
            data = data and data.get(key)
        return data
    path = ROOT / owner / part
    if path.is_dir():
        return reduce(merged, map(toml.read, sorted(path.glob("*.toml"))))
    file = path.with_suffix(".toml")
    return toml.read(file) if file.is_file() else None


def has_lesson(ruleset: str) -> bool:
    return read_part(ruleset, "lesson") is not None


def load_part(owner: str, part: str, kind: type[T], changes: Any = None) -> T:
    """A part that is absent is read as an empty table, which will do where every key has a default."""
    data = merged(read_part(owner, part) or {}, changes or {})
    return structure(data, kind, f"content/{owner}, {part}")
