"""A table's name, which is also that of its file."""

from dungeon_tui.play.table.table import Table
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.names import printable
from dungeon_tui.storage.user import save_files

LONGEST_NAME = 40


def read_table_name(typed: str) -> str:
    name = printable(typed)
    if not 0 < len(name) <= LONGEST_NAME:
        raise RefusedError(f"a table's name has 1 to {LONGEST_NAME} characters")
    return name


def rename(table: Table, typed: str) -> None:
    name = read_table_name(typed)
    if table.file:
        table.file.move(save_files.table_path(name), taken=f"there is already a table called {name!r}")
    table.name = name
    table.save()
