"""The shipped content. Each file is read once, when first needed."""

from functools import cache, reduce
from hashlib import sha256
from pathlib import Path
from typing import Any, Literal, TypeVar

from attrs import field

from dungeon_tui.rules.core.atlas import Atlas
from dungeon_tui.rules.core.frozen import frozen
from dungeon_tui.rules.core.views import Tone
from dungeon_tui.rules.registry import Listing
from dungeon_tui.storage import toml

T = TypeVar("T")
Difficulty = Literal["easy", "normal", "hard"]

_PACKAGE = Path(__file__).parent.parent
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
class TraitWords:
    """What to say of a foe when one of its values is set. Values are named from `foe` or `book`, as in `foe.undead`."""

    when: str
    equals: str = ""  # Without this, any value but zero, false or nothing will do.
    says: str = ""
    explained_in: str = ""  # The value names entries in this table of the book, and they have their own words.


@frozen(kw_only=True)
class FoeWords:
    """How a rulebook describes the foes of a book."""

    numbers: str = ""
    traits: tuple[TraitWords, ...] = ()
    written: dict[str, str] = field(factory=dict)  # These foes come from the source, each under the rule given.


@frozen(kw_only=True)
class Rulebook:
    title: str
    intro: str
    source: str = ""
    primer: tuple[str, ...] = ()
    entries: tuple[Rule, ...]
    foes: FoeWords = field(factory=FoeWords)


@frozen
class Tips:
    """Keyed by a prose cue, by something on the screen, and by an option's name."""

    events: dict[str, str] = field(factory=dict)
    screen: dict[str, str] = field(factory=dict)
    options: dict[str, str] = field(factory=dict)


def merged(old: Any, new: Any) -> Any:
    """Tables merge key by key. Anything else, a list included, is replaced whole."""
    if isinstance(old, dict) and isinstance(new, dict):
        return old | {key: merged(old.get(key), value) for key, value in new.items()}
    return new


def _load(path: Path, kind: type[T], *changes: Path) -> T:
    """A file, or all the files of a folder as one."""
    parts = sorted(path.glob("*.toml")) if path.is_dir() else [path]
    return toml.structure(reduce(merged, map(toml.read, (*parts, *changes))), kind, path)


@cache
def atlas() -> Atlas:
    return _load(ROOT / SHARED / "atlas", Atlas)


def book(listing: Listing, difficulty: Difficulty = "normal") -> Any:
    return _book(listing, difficulty)


@cache
def _book(listing: Listing, difficulty: Difficulty) -> Any:
    changes = [ROOT / listing.id / "difficulty" / f"{difficulty}.toml"] * (difficulty != "normal")
    return _load(ROOT / listing.id / "book", listing.ruleset().book_type, *changes)


@cache
def prose(listing: Listing) -> dict[str, Telling]:
    shared, own = (_load(ROOT / folder / "prose.toml", dict[str, Telling]) for folder in (SHARED, listing.id))
    return shared | own


@cache
def rulebook(folder: str) -> Rulebook:
    return _load(ROOT / folder / "rulebook.toml", Rulebook)


@cache
def tips(folder: str) -> Tips:
    return _load(ROOT / folder / "tips.toml", Tips)


def edition(of_atlas: Atlas, of_book: Any) -> str:
    """A short name for the content that gives a seed its meaning. Copies with the same edition play a seed alike."""
    return sha256(repr((of_atlas, of_book)).encode()).hexdigest()[:6]
