"""An adventure's rollable tables, for rolling on with no computer."""

from typing import NamedTuple

from dungeon_tui.play.roll_tables.entry_text import Call, InlineDice, parts_of
from dungeon_tui.play.roll_tables.layout import layout_of
from dungeon_tui.play.roll_tables.reading import own_tables, shipped_tables
from dungeon_tui.play.roll_tables.rolling import with_foes
from dungeon_tui.rules.registry import RulesetInfo
from dungeon_tui.storage.packs.content_set import ContentSet


class PrintedTable(NamedTuple):
    title: str
    die: str
    rows: list[tuple[str, str]]  # the rolls, and what they give


def printed_tables(content_set: ContentSet, ruleset_info: RulesetInfo) -> list[PrintedTable]:
    """Its own, and then any shipped ones that those call."""
    own = own_tables(content_set)
    tables, keys, printed = shipped_tables() | own, list(own), []
    for key in keys:  # The list grows as calls are found.
        layout, rows = layout_of(tables[key]), []
        for label, entry in zip(layout.labels(), tables[key].entries, strict=True):
            text = ""
            for part in parts_of(entry.text):
                if isinstance(part, Call):
                    text += f"[{tables[part.table].title(part.table)}]"
                    if part.table not in keys:
                        keys.append(part.table)
                else:
                    text += f"[{part.typed}]" if isinstance(part, InlineDice) else part
            rows.append((label, with_foes(text, entry.foes.get(ruleset_info.id, ()))))
        printed.append(PrintedTable(tables[key].title(key), layout.die.name, rows))
    return printed
