"""What can be wrong with a table, beyond the type of any one value."""

from collections.abc import Iterable, Iterator, Mapping

from dungeon_tui.play.roll_tables.entry_text import Call, parts_and_faults
from dungeon_tui.play.roll_tables.layout import layout_problems
from dungeon_tui.play.roll_tables.rolling import DEEPEST, MOST_TABLE_ROLLS
from dungeon_tui.rules.core.errors import RefusedError, unknown_name
from dungeon_tui.rules.core.pack_checks import Problem
from dungeon_tui.rules.core.roll_tables import RollTable

Calls = Mapping[str, list[tuple[str, ...]]]  # by table, those that each entry calls


def problems(tables: Mapping[str, RollTable], checked: Iterable[str], unread: Iterable[str]) -> Iterator[Problem]:
    """Each key starts with the table's id. In the `unread` tables an entry or a range is lost, so gaps mean nothing."""
    parts = {key: [list(parts_and_faults(entry.text)) for entry in table.entries] for key, table in tables.items()}
    calls = {
        key: [tuple(part.table for part in entry if isinstance(part, Call) and part.table in tables) for entry in found]
        for key, found in parts.items()
    }
    shortest = _shortest_ways(calls)
    for key in checked:
        if key not in unread:
            yield from (Problem((key, *one.key), one.text) for one in layout_problems(tables[key]))
        if key not in shortest:
            called = ", ".join(dict.fromkeys(one for entry in calls[key] for one in entry if one not in shortest))
            yield Problem((key,), f"never ends, as every entry calls a table that never ends: {called[:200]}")
        for place, (entry, called_by_it) in enumerate(zip(parts[key], calls[key], strict=True), start=1):
            texts = [str(part) for part in entry if isinstance(part, RefusedError)]
            unknown = (part.table for part in entry if isinstance(part, Call) and part.table not in tables)
            texts += (str(unknown_name("table", name, tables)) for name in unknown)
            if set(called_by_it) <= shortest.keys():
                texts += _past_the_limits(*_cost(called_by_it, shortest))
            yield from (Problem((key, "entries", place), text) for text in dict.fromkeys(texts))


def _past_the_limits(depth: int, rolls: int) -> Iterator[str]:
    if depth > DEEPEST:
        yield f"its calls go {depth} tables deep, and the limit is {DEEPEST}"
    elif rolls > MOST_TABLE_ROLLS:
        yield f"takes {rolls} rolls on tables, and the limit is {MOST_TABLE_ROLLS}"


def _shortest_ways(calls: Calls) -> dict[str, tuple[int, int]]:
    """For each table that can end, the depth and the number of rolls of its shallowest way to do so."""
    shortest: dict[str, tuple[int, int]] = {}
    waiting = {key: set(entries) or {()} for key, entries in calls.items()}
    while True:
        ended = {
            key: min(_cost(entry, shortest) for entry in ready)
            for key, entries in waiting.items()
            if (ready := [entry for entry in entries if all(map(shortest.__contains__, entry))])
        }
        if not ended:
            return shortest
        shortest |= ended
        waiting = {key: entries for key, entries in waiting.items() if key not in ended}


def _cost(called: tuple[str, ...], shortest: Mapping[str, tuple[int, int]]) -> tuple[int, int]:
    return 1 + max((shortest[key][0] for key in called), default=0), 1 + sum(shortest[key][1] for key in called)
