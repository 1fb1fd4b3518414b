"""Going on with a saved game, whether it is a crawl or a table."""

from __future__ import annotations

import os
import re
from pathlib import Path
from typing import TYPE_CHECKING

from dungeon_tui.play.common.opening_saves import DamagedSaveError, locking, read_or_offer_previous
from dungeon_tui.play.crawl import daily
from dungeon_tui.play.crawl.loading import session_from_document
from dungeon_tui.play.crawl.session import Session
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.names import printable
from dungeon_tui.rules.core.progress import Stage
from dungeon_tui.storage.files.atomic_write import PREVIOUS
from dungeon_tui.storage.user import crawl_format, save_files
from dungeon_tui.storage.user.save_files import SaveFile

if TYPE_CHECKING:
    from dungeon_tui.play.table.table import Table

__all__ = ["DamagedSaveError", "describe", "descriptions", "load", "resume"]

LONGEST_NAME_STEM = 36  # A recovered table's name is cut to this, to leave room for a number.


def load(path: Path) -> Session | Table:
    """Read a save without taking it over. The game has no file, and so writes nothing."""
    return read_or_offer_previous(path, _read)


def _read(path: Path) -> Session | Table:
    document = crawl_format.read(path)
    if document.kind == "crawl":
        return session_from_document(path, document)
    from dungeon_tui.play.table.opening import table_from_document  # A crawl goes on without the table's code.

    return table_from_document(path, document)


def resume(path: Path | None = None) -> Session | Table:
    """Take over this save, or else the one played last."""
    path = path or save_files.latest()
    if path is None:
        raise RefusedError(
            f"no unfinished crawl or table in {save_files.home() / 'saves'}; start one with: dungeon-tui play"
        )
    if path.suffix == PREVIOUS:
        return _recover(load(path))
    with locking(path) as file:
        game = load(path)
    game.file = file
    return game


def _recover(game: Session | Table) -> Session | Table:
    """Go on in a new file, so that neither the previous save nor the damaged one is ever written over."""
    if isinstance(game, Session):
        is_daily = re.fullmatch("[0-9-]{10}", game.daily)  # The date is checked as it becomes part of a file's name.
        game.file = SaveFile.new(game.ruleset_info.id, lead=daily.seed(game.daily) if is_daily else "")
    else:
        game.name = _unused_table_name(game.name)
        game.file = SaveFile(save_files.table_path(game.name))
    game.save()
    return game


def _unused_table_name(wanted: str) -> str:
    name = wanted
    number = 1
    while os.path.lexists(save_files.table_path(name)):
        number += 1
        name = f"{wanted[:LONGEST_NAME_STEM]} {number}"
    return name


def describe(game: Session | Table) -> str:
    return f"{game.ruleset_info.title}, {_details(game)}"


def descriptions(game: Session | Table) -> list[str]:
    """The longest comes first. The ruleset is the first thing to go, as the details tell one save from another."""
    return [describe(game), _details(game), _details(game).removeprefix("table ")]


def _details(game: Session | Table) -> str:
    if not isinstance(game, Session):
        return f"table {game.name}"
    place = "in the builder" if game.stage is Stage.PARTY else game.location_text
    if game.adventure_title:
        place = f"{printable(game.adventure_title)}, {place}"
    if game.trial:
        place = f"trial {game.trial}, {place}"
    if game.retry:
        return f"retry, {place}"
    if game.is_daily_try:
        return f"daily {printable(game.daily)}, {place}"
    return f"practice, {place}" if game.is_practice else place
