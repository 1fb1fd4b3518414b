"""The save format. A save holds states and the book, so it never depends on replaying a game through newer rules."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Generic

import tomli_w
from attrs import evolve, field, frozen

from dungeon_tui.rules import registry
from dungeon_tui.rules.core.crawl import Crawl
from dungeon_tui.rules.core.dice import Faces
from dungeon_tui.rules.core.difficulty import Difficulty
from dungeon_tui.rules.core.dungeon import Dungeon
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.progress import Progress
from dungeon_tui.rules.core.protocols import BookLike, S
from dungeon_tui.rules.core.ruleset import Ruleset
from dungeon_tui.rules.core.views import LogEntry
from dungeon_tui.storage.files import toml
from dungeon_tui.storage.files.serialization import structure, unstructure

FORMAT = 1
END = b"\n[end]\n"  # a file cut off between two lines is still TOML; this is how a reader knows that it has it all


@frozen(kw_only=True)
class Checkpoint(Generic[S]):
    """A game between actions, with how far the dice, the log and the player had come."""

    rolls: int = 0
    entries: int = 0
    decisions: int = 0
    progress: Progress
    state: S


@frozen
class SavedAnswer:
    """One answer within an action: an option's key, or the faces of a roll."""

    option: str = ""
    faces: Faces = ()


@frozen
class SavedMove:
    """A finished action. Only the report's review replays it, since play resumes from a checkpoint."""

    answers: tuple[SavedAnswer, ...]


@frozen(kw_only=True)
class SavedCrawl(Generic[S]):
    """The part of a save that changes as the crawl goes on. The last checkpoint is the present one."""

    ruleset: str
    seed: str
    edition: str
    difficulty: Difficulty = "normal"
    packs: tuple[str, ...] = ()  # only to say how to play the same again
    adventure: str = ""  # its name or path, for the same purpose; its rooms are in the save's dungeon
    daily: str = ""  # the date, for a daily dungeon
    favourite: str = ""  # the party's name, if it was one of those kept
    company: str = ""  # the id of the ready party that it began from, if one was chosen
    trial: int = 0
    relics: tuple[str, ...] = ()  # those that it began with
    seconds: int = 0
    quick: bool = False
    typed_dice: bool = False
    practice: bool = False
    retry: bool = False  # whether it takes up a finished crawl from one of its decisions
    set_aside: bool = False  # for a table's builder: whether the player went back to the table
    keys: dict[str, dict[str, str]] = field(factory=dict)  # those that the menu has given to options
    answers: tuple[SavedAnswer, ...] = ()
    journal: tuple[LogEntry, ...] = ()
    checkpoints: tuple[Checkpoint[S], ...]
    opening: Checkpoint[S] | None = None  # before the first of the moves
    moves: tuple[SavedMove, ...] = ()


def _saved_type(crawl: Crawl) -> Any:
    return SavedCrawl[crawl.ruleset.state_type]  # type: ignore[name-defined]


class ArrayWriter:
    """Writes one of a save's lists. Most items last from one save to the next, so each is written out once."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._written: dict[int, tuple[object, bytes]] = {}

    def __call__(self, items: Iterable[object]) -> bytes:
        # Each item is kept beside its text, so that Python cannot give its id to another object.
        pairs = [self._written.get(id(item)) or (item, array_item(self._name, item)) for item in items]
        self._written = {id(item): (item, text) for item, text in pairs}
        return b"".join(text for _, text in pairs)


def array_item(name: str, item: object) -> bytes:
    """One item of the array of tables that is called `name`."""
    return f"\n[[{name}]]\n".encode() + to_toml({name: unstructure(item)}).removeprefix(f"[{name}]\n".encode())


def to_toml(data: dict[str, Any]) -> bytes:
    return tomli_w.dumps(data).encode()


def header(saved: Any, *lists: str, **more: str) -> bytes:
    """The TOML for every field of `saved` except the named lists, which are written apart."""
    head = unstructure(evolve(saved, **dict.fromkeys(lists, ())))
    return to_toml({"format": FORMAT} | more | {key: head[key] for key in head if key not in lists})


def crawl_writer(crawl: Crawl) -> Callable[[SavedCrawl], str]:
    checkpoints, journal, moves = ArrayWriter("checkpoints"), ArrayWriter("journal"), ArrayWriter("moves")

    @cache  # It is made on the first save, because many crawls are only looked at.
    def closing() -> bytes:
        return b"\n" + to_toml({"book": unstructure(crawl.book), "dungeon": unstructure(crawl.dungeon)}) + END

    @lru_cache(1)
    def opening(checkpoint: Checkpoint | None) -> bytes:
        return b"\n" + to_toml({"opening": unstructure(checkpoint)}) if checkpoint else b""

    def text(saved: SavedCrawl) -> str:
        head = header(evolve(saved, opening=None), "checkpoints", "journal", "moves")
        past = journal(saved.journal), opening(saved.opening), moves(saved.moves)
        return b"".join((head, checkpoints(saved.checkpoints), *past, closing())).decode()

    return text


@frozen
class SaveDocument:
    """A save of any kind, read as far as all kinds are alike."""

    kind: str
    ruleset: Ruleset
    book: BookLike
    rest: dict[str, Any]


def read(path: Path) -> SaveDocument:
    return document_of(path, toml.read(path))


def document_of(path: Path, data: dict[str, Any]) -> SaveDocument:
    if not toml.has_format(path, data, FORMAT):
        raise RefusedError(f"{path}: {'not a dungeon-tui save' if data else 'the file is empty'}")
    del data["format"]
    if data.pop("end", None) is None:
        raise RefusedError(f"{path}: {_unended(data)}")
    try:
        ruleset = registry.find_ruleset(str(data.get("ruleset"))).ruleset()
    except RefusedError as error:
        raise RefusedError(f"{path}: {error}") from error
    book = structure(data.pop("book", {}), ruleset.book_type, f"{path}, book")
    return SaveDocument(str(data.pop("kind", "crawl")), ruleset, book, data)


def _unended(data: dict[str, Any]) -> str:
    """Say what a file without the `end` table is. A save that was cut off has its seed, or only the keys before it."""
    if "heroes" in data:
        return "a party file; load it at a table"
    is_save = "seed" in data or data.keys() <= {"kind", "name", "ruleset"}
    return "the save is cut off" if is_save else "not a dungeon-tui save"


def read_crawl(path: Path, document: SaveDocument) -> tuple[Crawl, SavedCrawl]:
    dungeon = structure(document.rest.pop("dungeon", {}), Dungeon, f"{path}, dungeon")
    crawl = Crawl(document.ruleset, document.book, dungeon)
    return crawl, structure(document.rest, _saved_type(crawl), path)


def logged_texts(path: Path, cue: str) -> list[str]:
    """The start of each of a save's log entries for this cue, or none if it cannot be read.

    The file is searched and not parsed, as parsing thousands of saves would take many seconds.
    """
    try:
        saved = path.read_bytes()
    except OSError:
        return []
    texts = re.findall(rf'\ncue = "{cue}"\r?\ntext = "([^"]*)'.encode(), saved)
    return [text.decode(errors="replace") for text in texts]


@contextmanager
def reporting_damage(path: Path) -> Iterator[None]:
    """For trying out a save that is well formed, but whose parts may not fit: a class that is not in its book, say."""
    try:
        yield
    except Exception as error:
        raise RefusedError(f"{path}: the save is damaged ({type(error).__name__}: {error})") from error
