"""The names and lines of a ruleset's companies and trials, for a title screen that has loaded no book."""

from typing import Literal, NamedTuple

from dungeon_tui.storage.shipped.parts import read_part


class Listed(NamedTuple):
    id: str
    name: str
    text: str


def listing(ruleset: str, table: Literal["companies", "trials"]) -> list[Listed]:
    """In the book's order. They are read from the file of the book that is named after their table."""
    data = read_part(ruleset, f"book/{table}") or {}
    entries = data.get(table, data)  # A ruleset whose content is one file gives the table itself.
    return [Listed(entry_id, entry["name"], entry["text"]) for entry_id, entry in entries.items()]
