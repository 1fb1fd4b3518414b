"""The format of a saved table."""

from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import Any, Generic, Literal

from attrs import field, frozen

from dungeon_tui.rules.core.protocols import BookLike, S
from dungeon_tui.rules.core.roll_tables import RollTable
from dungeon_tui.rules.core.ruleset import Ruleset
from dungeon_tui.rules.core.views import LogEntry
from dungeon_tui.storage.files.serialization import structure, unstructure
from dungeon_tui.storage.user import crawl_format
from dungeon_tui.storage.user.table_dungeons import HeldDungeon
from dungeon_tui.storage.user.table_scene import EMPTY_SCENE, Scene

KIND = "table"
PAGE = 256  # log records that are joined into one part of the file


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
    scene: Scene = EMPTY_SCENE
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
    tables: dict[str, RollTable] = field(factory=dict)  # those of its packs and adventure; the shipped are not kept
    dungeons: tuple[HeldDungeon, ...] = ()


def _saved_type(ruleset: Ruleset) -> Any:
    return SavedTable[ruleset.state_type]  # type: ignore[name-defined]


class TableLog:
    """A table's log. It changes only through `add` and `take`, so it knows which records it has turned into TOML."""

    def __init__(self, beats: Iterable[LogRecord]) -> None:
        self.beats = list(beats)
        self._texts: list[bytes] = []  # the TOML of as many records as have been written so far
        self._pages: list[bytes] = []  # the same, joined PAGE at a time

    def add(self, record: LogRecord) -> None:
        self.beats.append(record)

    def take(self, index: int) -> LogRecord:
        del self._texts[index : index + 1], self._pages[index // PAGE :]
        return self.beats.pop(index)

    def parts(self) -> tuple[bytes, ...]:
        self._texts += (crawl_format.array_item("beats", record) for record in self.beats[len(self._texts) :])
        for start in range(len(self._pages) * PAGE, len(self._texts) - PAGE + 1, PAGE):
            self._pages.append(b"".join(self._texts[start : start + PAGE]))
        return *self._pages, b"".join(self._texts[len(self._pages) * PAGE :])


def table_writer(
    ruleset: Ruleset, book: BookLike, tables: dict[str, RollTable], dungeons: tuple[HeldDungeon, ...]
) -> Callable[[SavedTable, tuple[bytes, ...]], tuple[bytes, ...]]:
    """The writer is given the log's `parts` separately. What changes most comes last in the file, so that the rest
    need not be written again."""
    checkpoints, unfinished = crawl_format.ArrayWriter("checkpoints"), crawl_format.ArrayWriter("unfinished")
    given = {"book": book, "tables": tables, "dungeons": dungeons}
    opening = cache(
        lambda: b"\n" + crawl_format.to_toml({key: unstructure(part) for key, part in given.items() if part})
    )

    def parts(saved: SavedTable, log: tuple[bytes, ...]) -> tuple[bytes, ...]:
        head = crawl_format.header(saved, "checkpoints", "unfinished", kind=KIND)
        return head, opening(), *log, checkpoints(saved.checkpoints), unfinished(saved.unfinished), crawl_format.END

    return parts


def read(path: Path, document: crawl_format.SaveDocument) -> SavedTable:
    saved: SavedTable = structure(document.rest, _saved_type(document.ruleset), path)
    return saved
