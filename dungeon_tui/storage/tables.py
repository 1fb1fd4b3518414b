"""The format of a saved table."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Generic, Literal

from attrs import frozen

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
    beats: tuple[Beat, ...] = ()


def _saved_type(ruleset: Ruleset[Any, Any]) -> Any:
    return SavedTable[ruleset.state_type]  # type: ignore[name-defined]


def table_writer(ruleset: Ruleset[Any, Any], book: Any) -> Callable[[SavedTable[Any]], str]:
    writer = saves.Writer(_saved_type(ruleset), book=book)
    return lambda saved: writer.text(saved, "checkpoints", "beats", kind=KIND)


def read(path: Path, document: saves.Document) -> SavedTable[Any]:
    saved: SavedTable[Any] = toml.structure(document.rest, _saved_type(document.ruleset), path)
    return saved
