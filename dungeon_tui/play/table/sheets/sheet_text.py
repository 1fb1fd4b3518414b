"""A sheet in words, for `show` and the export."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from dungeon_tui.play.common.book_entries import relic_entry
from dungeon_tui.play.table.snapshot import BELONGINGS, TableSnapshot, expiry_text
from dungeon_tui.play.table.syntax import field_values
from dungeon_tui.rules.core.table_rules import PARTY, Who, maximum_of
from dungeon_tui.rules.core.wording import joined


def heading(snapshot: TableSnapshot, who: Who) -> str:
    """`Grok (troll; regrows 5; has acted)`"""
    if who == PARTY:
        return snapshot.name(who)
    about = [
        snapshot.table_rules.kind(snapshot.state, who),
        *(trait.name for trait in snapshot.traits(who) if not trait.text),
    ]
    if snapshot.table_rules.has_acted(snapshot.book, snapshot.state, who):
        about.append("has acted")
    remarks = joined("; ", *about)
    return f"{snapshot.name(who)} ({remarks})" if remarks else snapshot.name(who)


def figures(snapshot: TableSnapshot, who: Who) -> str:
    """Every field, with its maximum if it has one: `dex 7, hp 12/20`."""
    maxima = snapshot.table_rules.maxima(snapshot.book, snapshot.state, who)
    return ", ".join(
        f"{field} {value}/{maxima[field]}" if maxima.get(field) else f"{field} {field_values.to_text(value)}"
        for field, value in snapshot.sheet(who).items()
        if field != BELONGINGS and field not in map(maximum_of, maxima)
    )


def shown_fields(snapshot: TableSnapshot, who: Who) -> dict[str, Any]:
    """A maximum is shown only if it is not the present value. Belongings are among the `note_lines`."""
    sheet = snapshot.sheet(who)
    needless = {maximum_of(field) for field, value in sheet.items() if sheet.get(maximum_of(field)) == value}
    return {field: value for field, value in sheet.items() if field != BELONGINGS and field not in needless}


def note_lines(snapshot: TableSnapshot, who: Who) -> Iterator[str]:
    """A line for each trait that needs explaining, each relic and status, and whatever the game master has written."""
    for relic in snapshot.board.relics if who == PARTY else ():
        name = f"{relic.name} (spent)" if relic.spent else relic.name
        yield f"{name}: {relic_entry(snapshot.book.relics[relic.id]).addition}"
    for held, count in Counter(snapshot.statuses_on(who)).items():
        status = snapshot.book.statuses[held.status]
        yield f"{status.name if count == 1 else f'{status.name} {count}'}: {status.text}"
    yield from (f"{trait.name}: {trait.text}" for trait in snapshot.traits(who) if trait.text)
    if carried := snapshot.sheet(who).get(BELONGINGS):
        yield f"{BELONGINGS}: {'; '.join(carried)}"
    for note in snapshot.notes_on(who):
        ends = note.kind == "condition" or note.rounds or note.until
        yield f"{note.kind}: {' '.join((note.text, *note.settings))}" + (f", until {expiry_text(note)}" if ends else "")


def effects(snapshot: TableSnapshot) -> list[str]:
    """What lasts by the rules. Conditions are among each sheet's `note_lines`."""
    return [
        f"{effect.what}, until {effect.until}" for effect in snapshot.table_rules.lasting(snapshot.book, snapshot.state)
    ]
