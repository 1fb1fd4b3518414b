"""The format of a saved table."""

from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import Any, Generic, Literal

from dungeon_tui.rules.core.frozen import frozen
from dungeon_tui.rules.core.ruleset import Ruleset
from dungeon_tui.rules.core.steps import S
from dungeon_tui.rules.core.views import Entry
from dungeon_tui.storage import saves, toml

KIND = "table"
PAGE = 256  # beats


@frozen(kw_only=True)
class Mark:
    """Something that the game master has written on a sheet, in their own words."""

    who: str = ""
    kind: Literal["condition", "ability", "spell"]
    text: str
    until: Literal["", "fight", "room"] = ""
    rounds: int = 0  # if not 0, it ends when this many more have begun
    settings: tuple[str, ...] = ()  # a spell's, as typed


@frozen(kw_only=True)
class Setup(Generic[S]):
    """The table between actions."""

    rolls: int = 0
    rooms: int = 0
    marks: tuple[Mark, ...] = ()
    state: S


@frozen
class Beat:
    """One action and what came of it. An `aside`, a note or a free roll, changed nothing, so undo passes over it."""

    line: str
    entries: tuple[Entry, ...] = ()
    aside: bool = False


@frozen
class Said:
    """One line of an unfinished action."""

    line: str
    typed_dice: bool = False


@frozen(kw_only=True)
class SavedTable(Generic[S]):
    name: str
    ruleset: str
    seed: str
    typed_dice: bool = False
    unfinished: tuple[Said, ...] = ()
    checkpoints: tuple[Setup[S], ...]
    beats: tuple[Beat, ...] = ()


def _saved_type(ruleset: Ruleset[Any, Any]) -> Any:
    return SavedTable[ruleset.state_type]  # type: ignore[name-defined]


class Log:
    """A table's beats, which change only through `add` and `take`, so that it knows what is still to be written out."""

    def __init__(self, beats: Iterable[Beat]) -> None:
        self.beats = list(beats)
        self._texts: list[bytes] = []  # of the first so many
        self._pages: list[bytes] = []  # those again, PAGE at a time

    def add(self, beat: Beat) -> None:
        self.beats.append(beat)

    def take(self, at: int) -> Beat:
        del self._texts[at : at + 1], self._pages[at // PAGE :]
        return self.beats.pop(at)

    def parts(self) -> tuple[bytes, ...]:
        self._texts += (saves.entry("beats", beat) for beat in self.beats[len(self._texts) :])
        for start in range(len(self._pages) * PAGE, len(self._texts) - PAGE + 1, PAGE):
            self._pages.append(b"".join(self._texts[start : start + PAGE]))
        return *self._pages, b"".join(self._texts[len(self._pages) * PAGE :])


def table_writer(
    ruleset: Ruleset[Any, Any], book: Any
) -> Callable[[SavedTable[Any], tuple[bytes, ...]], tuple[bytes, ...]]:
    """It takes the log's `parts` in place of the beats. What changes most comes last, after all that need not be
    written again."""
    checkpoints, unfinished = saves.Entries("checkpoints"), saves.Entries("unfinished")
    opening = cache(lambda: b"\n" + saves.written({"book": toml.unstructure(book)}))

    def parts(saved: SavedTable[Any], log: tuple[bytes, ...]) -> tuple[bytes, ...]:
        head = saves.heading(saved, "checkpoints", "unfinished", kind=KIND)
        return head, opening(), *log, checkpoints(saved.checkpoints), unfinished(saved.unfinished), saves.END

    return parts


def read(path: Path, document: saves.Document) -> SavedTable[Any]:
    saved: SavedTable[Any] = toml.structure(document.rest, _saved_type(document.ruleset), path)
    return saved
