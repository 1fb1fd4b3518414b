"""The format of a saved table."""

from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import Any, Generic, Literal

from attrs import frozen

from dungeon_tui.rules.core.protocols import BookLike, S
from dungeon_tui.rules.core.ruleset import Ruleset
from dungeon_tui.rules.core.views import LogEntry
from dungeon_tui.storage.files.serialization import structure, unstructure
from dungeon_tui.storage.user import crawl_format

KIND = "table"
PAGE = 256  # beats


@frozen(kw_only=True)
class SheetNote:
    """Something that the game master has written on a sheet, in their own words."""

    who: str = ""
    kind: Literal["condition", "ability", "spell"]
    text: str
    until: Literal["", "fight", "room"] = ""
    rounds: int = 0  # if not 0, it ends when this many more have begun
    settings: tuple[str, ...] = ()  # a spell's, as typed


@frozen(kw_only=True)
class TableCheckpoint(Generic[S]):
    """The table between actions."""

    rolls: int = 0
    rooms: int = 0
    marks: tuple[SheetNote, ...] = ()
    state: S


@frozen
class LogRecord:
    """One action and what came of it. An `aside`, a note or a free roll, changed nothing, so undo passes over it."""

    line: str
    entries: tuple[LogEntry, ...] = ()
    aside: bool = False


@frozen
class TypedLine:
    """One line of an unfinished action."""

    line: str
    typed_dice: bool = False


@frozen(kw_only=True)
class SavedTable(Generic[S]):
    name: str
    ruleset: str
    seed: str
    typed_dice: bool = False
    unfinished: tuple[TypedLine, ...] = ()
    checkpoints: tuple[TableCheckpoint[S], ...]
    beats: tuple[LogRecord, ...] = ()


def _saved_type(ruleset: Ruleset) -> Any:
    return SavedTable[ruleset.state_type]  # type: ignore[name-defined]


class TableLog:
    """A table's beats, which change only through `add` and `take`, so that it knows what is still to be written out."""

    def __init__(self, beats: Iterable[LogRecord]) -> None:
        self.beats = list(beats)
        self._texts: list[bytes] = []  # of the first so many
        self._pages: list[bytes] = []  # those again, PAGE at a time

    def add(self, beat: LogRecord) -> None:
        self.beats.append(beat)

    def take(self, at: int) -> LogRecord:
        del self._texts[at : at + 1], self._pages[at // PAGE :]
        return self.beats.pop(at)

    def parts(self) -> tuple[bytes, ...]:
        self._texts += (crawl_format.array_item("beats", beat) for beat in self.beats[len(self._texts) :])
        for start in range(len(self._pages) * PAGE, len(self._texts) - PAGE + 1, PAGE):
            self._pages.append(b"".join(self._texts[start : start + PAGE]))
        return *self._pages, b"".join(self._texts[len(self._pages) * PAGE :])


def table_writer(ruleset: Ruleset, book: BookLike) -> Callable[[SavedTable, tuple[bytes, ...]], tuple[bytes, ...]]:
    """It takes the log's `parts` in place of the beats. What changes most comes last, after all that need not be
    written again."""
    checkpoints, unfinished = crawl_format.ArrayWriter("checkpoints"), crawl_format.ArrayWriter("unfinished")
    opening = cache(lambda: b"\n" + crawl_format.to_toml({"book": unstructure(book)}))

    def parts(saved: SavedTable, log: tuple[bytes, ...]) -> tuple[bytes, ...]:
        head = crawl_format.header(saved, "checkpoints", "unfinished", kind=KIND)
        return head, opening(), *log, checkpoints(saved.checkpoints), unfinished(saved.unfinished), crawl_format.END

    return parts


def read(path: Path, document: crawl_format.SaveDocument) -> SavedTable:
    saved: SavedTable = structure(document.rest, _saved_type(document.ruleset), path)
    return saved
