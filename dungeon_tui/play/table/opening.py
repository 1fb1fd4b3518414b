"""Opening a table: a new one, or one that was saved under a name."""

import os
import time
from collections.abc import Sequence
from pathlib import Path

from attrs import evolve

from dungeon_tui.play.resume import offering_previous
from dungeon_tui.play.table import edits
from dungeon_tui.play.table.reading import Line
from dungeon_tui.play.table.seating import Seating
from dungeon_tui.play.table.table import Table
from dungeon_tui.rules.core.house import departures, read_house
from dungeon_tui.rules.core.names import printable
from dungeon_tui.rules.core.refusal import RefusedError
from dungeon_tui.rules.core.views import Entry
from dungeon_tui.rules.registry import RULESETS, Listing
from dungeon_tui.storage import saves, shelf, tables
from dungeon_tui.storage.packs import SHIPPED, Stock
from dungeon_tui.storage.shelf import SaveFile
from dungeon_tui.storage.tables import SavedTable, Setup

LONGEST_NAME = 40


def _read_name(typed: str) -> str:
    name = printable(typed)
    if not 0 < len(name) <= LONGEST_NAME:
        raise RefusedError(f"a table's name has 1 to {LONGEST_NAME} characters")
    return name


def new_table(
    listing: Listing, name: str, house: Sequence[str] = (), *, typed_dice: bool = False, stock: Stock = SHIPPED
) -> Table:
    """It has no file, and so is not saved, until it is given one."""
    state = listing.tabletop().empty(stock.book(listing), stock.house_with(listing, house))
    saved = SavedTable(
        name=name,
        ruleset=listing.id,
        seed=os.urandom(8).hex(),
        typed_dice=typed_dice,
        checkpoints=(Setup(state=state),),
    )
    return Table(stock.book(listing), saved)


def open_table(
    listing: Listing | None,
    name: str | None = None,
    house: Sequence[str] = (),
    *,
    typed_dice: bool | None = None,
    stock: Stock = SHIPPED,
) -> Table:
    """The table of this name, or else a new one. Nothing is written until something happens at it."""
    name = f"{time.strftime('%Y-%m-%d')}-{os.urandom(2).hex()}" if name is None else _read_name(name)
    path = shelf.table_path(name)
    file = SaveFile(path)
    try:
        table = (
            _reopened(path, listing, house, stock)
            if shelf.is_file(path)
            else new_table(listing or RULESETS[0], name, house, stock=stock)
        )
    except RefusedError:
        file.close()
        raise
    table.typed_dice = table.typed_dice if typed_dice is None else typed_dice
    table.file = file
    if table.beats and (house or stock.paths):
        table.save()
    return table


def _reopened(path: Path, listing: Listing | None, house: Sequence[str], given: Stock) -> Table:
    with offering_previous(path):
        document = saves.read(path)
        table = from_document(path, document)
    if listing not in (None, table.listing):
        raise RefusedError(
            f"the table {table.name!r} plays {table.listing.id}; leave out --rules, or choose a new name"
        )
    if given.paths and not given.has_for(table.listing):
        raise RefusedError(
            f"the table {table.name!r} plays {table.listing.id}, and no pack given has anything for that"
        )
    # Packs go over the table's own book, so that nothing is lost of those that it was opened with before.
    stock = SHIPPED.with_book(table.listing, table.book).with_packs(given.paths)
    book, house = stock.book(table.listing), (*stock.house(table.listing), *house)
    if book != table.book:
        if table.underway:
            raise RefusedError(f"an action is waiting at {table.name!r}; open it without --pack")
        table = from_document(path, evolve(document, book=book))
        packs = printable(", ".join(pack.name for pack in given.paths))
        table.record("pack", Entry("edit", f"The book is changed by {packs}. Sheets stay as they are."))
    seating = table.seating
    present = seating.ruleset.house(seating.state)
    if read_house(seating.ruleset.house_type, [*departures(present), *house]) != present:
        if table.underway:
            raise RefusedError(f"an action is waiting at {table.name!r}; open it without --house or --pack")
        table.play(Line(edits.house(seating, [printable(one).replace(" ", "") for one in house]), "", forced=False), "")
    return table


def from_document(path: Path, document: saves.Document) -> Table:
    saved = tables.read(path, document)
    with saves.checking(path):
        if len(saved.checkpoints) > 1 + sum(not beat.aside for beat in saved.beats):
            raise ValueError("more checkpoints than actions")
        table = Table(document.book, saved)
        for setup in saved.checkpoints:
            _ = Seating(table.listing, table.book, setup.state, setup.marks).board
        _ = table.seating.sheets(), [*map(table.seating.moves, table.seating.everyone.values())]
    return table


def rename(table: Table, typed: str) -> None:
    name = _read_name(typed)
    if table.file:
        table.file.move(shelf.table_path(name), taken=f"there is already a table called {name!r}")
    table.name = name
    table.save()
