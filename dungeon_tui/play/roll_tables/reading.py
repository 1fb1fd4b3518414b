"""Reading the `[tables]` of the game, of packs and of an adventure."""

from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from dungeon_tui.play.roll_tables import checks
from dungeon_tui.play.roll_tables.layout import HIGHEST_ROLL
from dungeon_tui.rules.core.errors import RefusedError, unknown_name
from dungeon_tui.rules.core.pack_checks import Bounds, KeyPath, Length, LimitsByClass, Problem
from dungeon_tui.rules.core.roll_tables import RollTable, TableEntry
from dungeon_tui.rules.registry import find_ruleset
from dungeon_tui.storage.adventures.merging import AdventureMerger
from dungeon_tui.storage.files.serialization import is_huge
from dungeon_tui.storage.packs.content_set import ContentSet
from dungeon_tui.storage.packs.faults import refusal_for
from dungeon_tui.storage.packs.merging import MOST_PROBLEMS, Limits, TooManyProblemsError
from dungeon_tui.storage.packs.reader import TABLES, fault_text
from dungeon_tui.storage.packs.values import normal_id
from dungeon_tui.storage.shipped.content import SHARED
from dungeon_tui.storage.shipped.parts import read_part

Tables = dict[str, RollTable]

MOST_FOES = 24
LIMITS: LimitsByClass = {
    RollTable: {"name": Bounds(0, 60), "die": Bounds(0, 20), "entries": Length(1, HIGHEST_ROLL)},
    TableEntry: {
        "text": Bounds(1, 400),
        "weight": Bounds(1, HIGHEST_ROLL),
        "range": Bounds(0, 20),
        "foes": Length(0, MOST_FOES),
    },
}


class _TableMerger(AdventureMerger):
    """An entry's foes are written as a room's are. This adds the short forms that only tables have."""

    def _merged(self, kind: Any, old: Any, new: Any, key: KeyPath, limits: Limits) -> Any:
        if kind is TableEntry and not isinstance(new, dict):
            new = {"text": str(new) if _is_number(new) else new}
        elif kind is str and key[-1] == "range":
            ends = new if isinstance(new, list) and len(new) in (1, 2) else [new]
            new = "-".join(map(str, ends)) if all(map(_is_number, ends)) else new
        elif kind == Tables and isinstance(new, list):
            raise RefusedError("write each as [tables.ID], with an id of its own and single brackets")
        return super()._merged(kind, old, new, key, limits)

    def _record(self, kind: type, old: Any, new: dict[str, Any], key: KeyPath, siblings: Any = ()) -> Any:
        given = set(map(normal_id, new))
        if kind is RollTable and "entries" in given and "die" not in given:
            new = new | {"die": ""}  # The die of the entries that these replace may not fit them.
        return super()._record(kind, old, new, key, siblings)


def _is_number(value: Any) -> bool:
    return type(value) is int and not is_huge(value)


class ReadTables(NamedTuple):
    """`tables` are those that the files add or change. They are fit to roll on only if there are no `faults`."""

    tables: Tables
    faults: list[str]


@cache
def shipped_tables() -> Tables:
    merger = _TableMerger(LIMITS)
    tables: Tables = merger.read(Tables, read_part(SHARED, TABLES)[TABLES], (TABLES,))
    if merger.problems:
        raise refusal_for([fault_text(Path("content", SHARED), one.key, one.text) for one in merger.problems])
    return tables


def own_tables(content_set: ContentSet, kept: Mapping[str, RollTable] | None = None) -> Tables:
    """Those of the packs and the adventure, over any that a saved table has `kept`. A fault is refused."""
    tables, faults = read_tables(content_set, kept)
    if faults:
        raise refusal_for(faults)
    return {**(kept or {}), **tables}


def read_tables(content_set: ContentSet, kept: Mapping[str, RollTable] | None = None) -> ReadTables:
    if not content_set.table_sections:
        return ReadTables({}, [])
    tables = {**shipped_tables(), **(kept or {})}
    files: dict[str, Path] = {}  # the last to give each table
    unread: set[str] = set()
    faults: list[str] = []
    for file, section in content_set.table_sections:
        merger = _TableMerger(LIMITS, guesses=True)
        try:
            tables = merger.merge(Tables, tables, section, (TABLES,))
            for problem in _unknown_foes(merger, content_set):
                merger.report(problem.key, problem.text, is_read=True)
        except TooManyProblemsError:
            return _stopped(file, [*faults, *(fault_text(file, one.key, one.text) for one in merger.problems)])
        faults += (fault_text(file, one.key, one.text) for one in merger.problems)
        files |= {str(key[1]): file for key in merger.given if len(key) == 2 and key[1] in tables}
        unread |= {str(key[1]) for key in merger.unread if key[1:] and not {"name", "text", "foes"} & set(key[2:])}
    for problem in checks.problems(tables, files, unread):
        file = files[str(problem.key[0])]
        faults.append(fault_text(file, (TABLES, *problem.key), problem.text))
        if len(faults) >= MOST_PROBLEMS:
            return _stopped(file, faults)
    return ReadTables({key: tables[key] for key in files}, faults)


def _stopped(file: Path, faults: list[str]) -> ReadTables:
    return ReadTables({}, [*faults[:MOST_PROBLEMS], f"{file}: stopped at {MOST_PROBLEMS} problems"])


def _unknown_foes(merger: _TableMerger, content_set: ContentSet) -> Iterator[Problem]:
    for reference in merger.references:
        known = content_set.book(find_ruleset(str(reference.key[-2]))).foes
        if reference.id not in known:
            yield Problem(reference.key, str(unknown_name("foe", reference.id, known)))
