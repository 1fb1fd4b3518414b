"""Which file a table is in."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import tomli

from dungeon_tui.rules.core.errors import RefusedError, unknown_name
from dungeon_tui.rules.core.names import printable
from dungeon_tui.storage.user import save_files, table_format

HEAD_BYTES = 2048


class KeptTable(NamedTuple):
    path: Path
    name: str
    seed: str  # It is random and never changes, so it tells a table that has been renamed.


def kept_tables() -> Iterator[KeptTable]:
    """The one that was played last comes first. Only the head of each save is read."""
    for path in save_files.recent():
        with suppress(OSError, ValueError, KeyError), path.open("rb") as stream:
            head = tomli.loads(stream.read(HEAD_BYTES).partition(b"\n[")[0].decode("utf-8-sig"))
            if head["kind"] == table_format.KIND:
                yield KeptTable(path, str(head["name"]), str(head["seed"]))


def find_table(name: str | None) -> Path:
    """`name` may also be the path of a save."""
    if name is None:
        if latest := next(kept_tables(), None):
            return latest.path
        raise RefusedError("there is no table to watch; start one with dungeon-tui table, and type watch there")
    for path in (save_files.table_path(printable(name)), Path(name)):
        if save_files.is_file(path):
            return path
    if names := [table.name for table in kept_tables()]:
        raise unknown_name("table", name, names, lead="no")
    raise RefusedError(f"no table {name[:40]!r}; a new table is saved once a line has been typed at it")
