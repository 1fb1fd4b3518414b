"""The format of a saved table."""

from pathlib import Path
from typing import Any, Generic, Literal

import tomli_w
from attrs import field, frozen

from dungeon_tui.rules.core.ruleset import Ruleset
from dungeon_tui.rules.core.steps import S
from dungeon_tui.rules.core.views import Entry
from dungeon_tui.storage import saves, toml

KIND = "table"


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
    """One action and what came of it. An `aside`, such as a free roll, changed nothing, so undo passes over it."""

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
    beats: dict[int, Beat] = field(factory=dict)


def _saved_type(ruleset: Ruleset[Any, Any]) -> Any:
    return SavedTable[ruleset.state_type]  # type: ignore[name-defined]


class TableWriter:
    """An evening's log grows long, so each beat is turned into text once, as a numbered table of its own."""

    def __init__(self, ruleset: Ruleset[Any, Any], book: Any) -> None:
        self._type = _saved_type(ruleset)
        self._book = saves.closing(book=book)
        self._beats: list[Beat] = []
        self._texts: list[str] = []

    def text(self, saved: SavedTable[Any], beats: list[Beat]) -> str:
        same = min(len(beats), len(self._beats))
        while same and beats[same - 1] is not self._beats[same - 1]:
            same -= 1
        self._beats[same:] = beats[same:]
        numbered = enumerate(beats[same:], start=same)
        self._texts[same:] = (tomli_w.dumps({"beats": {str(at): toml.unstructure(beat)}}) for at, beat in numbered)
        head = tomli_w.dumps({"format": saves.FORMAT, "kind": KIND} | toml.unstructure(saved, self._type))
        return "\n".join([head, *self._texts, self._book])


def read(path: Path, document: saves.Document) -> SavedTable[Any]:
    beats = document.rest.get("beats", {})
    if isinstance(beats, dict):
        document.rest["beats"] = dict(enumerate(beats.values()))
    saved: SavedTable[Any] = toml.structure(document.rest, _saved_type(document.ruleset), path)
    return saved
