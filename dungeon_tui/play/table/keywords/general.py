"""Mending slips, settling arguments, and the table itself."""

from collections.abc import Iterator
from itertools import chain

from dungeon_tui.play.common import rulebook
from dungeon_tui.play.common.narration import entry_text
from dungeon_tui.play.table import naming, traits
from dungeon_tui.play.table.keywords.keyword import Arguments, Keyword, complete_setting
from dungeon_tui.play.table.offers import refuse_if_waiting
from dungeon_tui.play.table.sheets import edits
from dungeon_tui.play.table.snapshot import TableSnapshot
from dungeon_tui.play.table.syntax.words import unquoted
from dungeon_tui.play.table.table import FrontEndRequest, Reply, Table
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.house_rules import switches
from dungeon_tui.rules.core.table_rules import SheetField


def _why(table: Table) -> Iterator[str]:
    """The last result, passing over edits and notes, which have nothing to explain."""
    newest_first = chain([table.latest], reversed(table.beats))
    explained = (record for record in newest_first if any(entry.rules or entry.working for entry in record.entries))
    if (record := next(explained, None)) is None:
        yield "Nothing has been rolled or ruled on yet."
        return
    yield record.line
    for entry in record.entries:
        yield f"  {entry_text(entry)}" + (f"  ({', '.join(entry.rules)})" if entry.rules else "")
    yield from rulebook.lines_of_all(rulebook.cited(table.ruleset_info, record.entries))


def _house(snapshot: TableSnapshot) -> Iterator[str]:
    house = snapshot.state.house
    for switch, choices in switches(type(house)).items():
        yield f"{switch}={getattr(house, switch.replace('-', '_'))}  ({', '.join(map(str, choices))})"
    yield f"{traits.SWITCH}={traits.present_value(snapshot)}  ({', '.join(traits.VALUES)})"


def _complete_house(snapshot: TableSnapshot, words: list[str], begun: str) -> list[str]:
    known = edits.house_switches(snapshot)
    return complete_setting({name: SheetField("word", tuple(map(str, known[name]))) for name in known}, begun)


def _redo(table: Table, given: Arguments) -> Reply:
    refuse_if_waiting(table.snapshot)
    return table.redo()


def _rule(table: Table, given: Arguments) -> Reply:
    return Reply(tuple(rulebook.look_up(table.ruleset_info, unquoted(given.text), table.book).lines()))


def _name(table: Table, given: Arguments) -> Reply:
    if not given.text:
        raise RefusedError("name needs some words: name TEXT")
    naming.rename(table, unquoted(given.text))
    return Reply((f"This table is now {table.name}.",))


KEYWORDS = (
    Keyword("undo", "take back a whole action", answer=lambda table, given: table.undo()),
    Keyword("redo", "put it back", answer=_redo),
    Keyword("why", "the dice and rules behind the last result", answer=lambda table, given: Reply(tuple(_why(table)))),
    Keyword("rule WORD", "look up a rule", answer=_rule),
    Keyword(
        "house [SWITCH=VALUE]",
        "change a house rule, or list them",
        read=lambda snapshot, given: edits.set_house_rules(snapshot, list(given.words)),
        answer=lambda table, given: Reply(tuple(_house(table.snapshot))),
        complete=_complete_house,
    ),
    Keyword("name TEXT", "name this table, to open it again by", answer=_name),
    Keyword("quit", "leave; the table is already saved", answer=lambda table, given: Reply(wants=FrontEndRequest.QUIT)),
)
