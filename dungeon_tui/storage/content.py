"""The shipped content. Each file is read once, when first needed."""

from functools import cache
from hashlib import sha256
from importlib.resources import files
from pathlib import Path
from typing import Any, TypeVar

from attrs import field, frozen

from dungeon_tui.rules.core.atlas import Atlas
from dungeon_tui.rules.core.views import Tone
from dungeon_tui.rules.registry import Listing
from dungeon_tui.storage import toml

T = TypeVar("T")

_PACKAGE = Path(str(files("dungeon_tui")))
# An installed copy has the content inside the package, and a checkout has it alongside.
ROOT = _PACKAGE / "content" if (_PACKAGE / "content").is_dir() else _PACKAGE.parent / "content"
SHARED = "dungeon"


@frozen
class Telling:
    says: tuple[str, ...] = ()
    tone: Tone = Tone.PLAIN


@frozen(kw_only=True)
class Rule:
    id: str
    title: str
    written: str = ""
    ruling: str = ""
    addition: str = ""
    switches: dict[str, str] = field(factory=dict)

    @property
    def parts(self) -> list[tuple[str, str]]:
        """Its paragraphs, each with the kind of statement that it is."""
        parts = [("Written", self.written), ("Ruling", self.ruling), ("Addition", self.addition)]
        parts += [("House rule", f"`{switch}`: {text}") for switch, text in self.switches.items()]
        return [(kind, text) for kind, text in parts if text]


@frozen(kw_only=True)
class Rulebook:
    title: str
    intro: str
    source: str = ""
    primer: tuple[str, ...] = ()
    entries: tuple[Rule, ...]


@frozen
class Staging:
    """A moment to show side by side, in lines of the table language."""

    how: str
    set_up: tuple[str, ...]
    line: str


@frozen
class Look:
    """A theme's colours."""

    wall: str
    floor: str


@frozen
class Art:
    inks: dict[str, str]
    looks: dict[str, Look]
    sprites: dict[str, tuple[str, ...]]
    letters: dict[str, tuple[str, ...]]


def _load(path: Path, kind: type[T]) -> T:
    """A file, or all the files of a folder as one."""
    merged: dict[str, Any] = {}
    for file in sorted(path.glob("*.toml")) if path.is_dir() else [path]:
        for key, value in toml.read(file).items():
            merged[key] = merged[key] | value if key in merged else value
    return toml.structure(merged, kind, path)


@cache
def atlas() -> Atlas:
    return _load(ROOT / SHARED / "atlas", Atlas)


@cache
def book(listing: Listing) -> Any:
    return _load(ROOT / listing.id / "book", listing.ruleset().book_type)


@cache
def prose(listing: Listing) -> dict[str, Telling]:
    shared, own = (_load(ROOT / folder / "prose.toml", dict[str, Telling]) for folder in (SHARED, listing.id))
    return shared | own


@cache
def rulebook(folder: str) -> Rulebook:
    return _load(ROOT / folder / "rulebook.toml", Rulebook)


@cache
def moments(listing: Listing) -> dict[str, Staging]:
    return _load(ROOT / listing.id / "moments.toml", dict[str, Staging])


@cache
def art() -> Art:
    return _load(ROOT / "art", Art)


def edition(of_book: Any) -> str:
    """A short name for the content that gives a seed its meaning. Copies with the same edition play a seed alike."""
    return sha256(repr((atlas(), of_book)).encode()).hexdigest()[:6]
