"""What the card menu offers to roll."""

from collections.abc import Iterator

from dungeon_tui.play.table import table_rolls
from dungeon_tui.play.table.snapshot import TableSnapshot
from dungeon_tui.play.table.syntax.words import quoted


def ready_rolls(snapshot: TableSnapshot) -> Iterator[tuple[str, str]]:
    """The label and the line for each of the main tables, and for the commonest dice."""
    for name, key in table_rolls.main_tables(snapshot).items():
        yield table_rolls.title(snapshot, key), f"roll on {quoted(name)}"
    for dice in ("d6", "2d6", "d20"):
        yield dice, f"roll {dice}"
