"""Opening a table: a new one, or one that was saved under a name."""

import os
import time
from collections.abc import Sequence
from itertools import filterfalse
from pathlib import Path

from attrs import evolve

from dungeon_tui.play.common.opening_saves import locking, read_or_offer_previous
from dungeon_tui.play.common.saved_effects import check_effects
from dungeon_tui.play.roll_tables.reading import own_tables
from dungeon_tui.play.table import traits
from dungeon_tui.play.table.commands import ParsedLine
from dungeon_tui.play.table.dungeon import giving, moving
from dungeon_tui.play.table.dungeon.saved_checks import check_dungeons
from dungeon_tui.play.table.dungeon.telling import opening_lines
from dungeon_tui.play.table.keywords.dice import waiting_roll
from dungeon_tui.play.table.naming import read_table_name
from dungeon_tui.play.table.parser import parse_line
from dungeon_tui.play.table.sheets import edits
from dungeon_tui.play.table.table import Table
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.house_rules import house_settings, read_house
from dungeon_tui.rules.core.names import printable
from dungeon_tui.rules.core.views import LogEntry
from dungeon_tui.rules.registry import RULESETS, RulesetInfo
from dungeon_tui.storage.adventures.loading import with_adventure
from dungeon_tui.storage.files.serialization import unstructure
from dungeon_tui.storage.packs.content_set import SHIPPED, ContentSet
from dungeon_tui.storage.packs.loading import add_packs
from dungeon_tui.storage.user import crawl_format, save_files, table_format
from dungeon_tui.storage.user.table_format import SavedTable, TableCheckpoint, TypedLine


def new_table(
    ruleset_info: RulesetInfo,
    name: str,
    house: Sequence[str] = (),
    *,
    typed_dice: bool = False,
    content_set: ContentSet = SHIPPED,
    seed: str | None = None,
) -> Table:
    """A table that is not saved until it is given a file. An adventure or a `seed` gives it a dungeon."""
    book = content_set.book(ruleset_info)
    own = content_set.house_with(ruleset_info, filterfalse(traits.is_setting, house))
    empty = ruleset_info.table_rules().empty(book, own)
    state = traits.switched(ruleset_info.table_traits(), book, empty, house)
    has_dungeon = content_set.adventure or seed is not None
    saved = SavedTable(
        name=name,
        ruleset=ruleset_info.id,
        seed=os.urandom(8).hex(),
        typed_dice=typed_dice,
        checkpoints=(TableCheckpoint(state=state),),
        tables=own_tables(content_set),
        dungeons=(giving.dungeon_to_hold(content_set, ruleset_info, seed, state.house),) if has_dungeon else (),
    )
    table = Table(book, saved)
    if has_dungeon:
        _set_out(table, 0)
        table.forget_undo()
    return table


def _set_out(table: Table, index: int) -> None:
    snapshot = table.snapshot
    if snapshot.scene.expeditions and snapshot.scene.expeditions[-1].dungeon == index:
        return
    if table.pending_action or snapshot.round:
        reason = "an action is waiting" if table.pending_action else "a fight is on"
        raise RefusedError(f"{reason} at {table.name!r}; open it without --adventure or --seed, and finish that first")
    table.play(ParsedLine(moving.set_out(snapshot, index), "", forced=False), f"dungeon {index + 1}")


def open_table(
    ruleset_info: RulesetInfo | None,
    name: str | None = None,
    house: Sequence[str] = (),
    *,
    typed_dice: bool | None = None,
    content_set: ContentSet = SHIPPED,
    adventure: str | None = None,
    seed: str | None = None,
) -> Table:
    """The table of this name, or else a new one. Nothing is written until something happens at it."""
    name = f"{time.strftime('%Y-%m-%d')}-{os.urandom(2).hex()}" if name is None else read_table_name(name)
    path = save_files.table_path(name)
    with locking(path) as file:
        if save_files.is_file(path):
            table = _reopen(
                path, ruleset_info, house, content_set, giving.Wanted(adventure, seed), typed_dice=typed_dice
            )
        else:
            given = content_set if adventure is None else with_adventure(content_set, adventure)
            info = ruleset_info or RULESETS[0]
            table = new_table(info, name, house, typed_dice=bool(typed_dice), content_set=given, seed=seed)
    table.file = file
    if table.beats and (house or content_set.paths or adventure is not None or seed is not None):
        table.save()
    return table


def _read(path: Path) -> tuple[crawl_format.SaveDocument, Table]:
    document = crawl_format.read(path)
    return document, table_from_document(path, document)


def _reopen(
    path: Path,
    ruleset_info: RulesetInfo | None,
    house: Sequence[str],
    given: ContentSet,
    wanted: giving.Wanted,
    *,
    typed_dice: bool | None,
) -> Table:
    """A saved table, changed by the packs, house rules and dungeon that were given on the command line."""
    document, table = read_or_offer_previous(path, _read)
    if ruleset_info not in (None, table.ruleset_info):
        raise RefusedError(
            f"the table {table.name!r} plays {table.ruleset_info.id}; leave out --rules, or choose a new name"
        )
    if given.paths and not (given.has_for(table.ruleset_info) or given.table_sections):
        raise RefusedError(
            f"the table {table.name!r} plays {table.ruleset_info.id}, and no pack given has anything for that"
        )
    # Packs go over the table's own book, so that nothing is lost of those that it was opened with before.
    content_set = add_packs(SHIPPED.with_book(table.ruleset_info, table.book), given.paths)
    own = list(filterfalse(traits.is_setting, house))
    content_set, dungeons, index = giving.with_wanted(table.snapshot, content_set, wanted, own)
    book = content_set.book(table.ruleset_info)
    house = (*content_set.house(table.ruleset_info), *house)
    tables = own_tables(content_set, table.roll_tables)
    changed = "The book is" if book != table.book else "The rollable tables are" if tables != table.roll_tables else ""
    if changed or dungeons is not table.dungeons:
        if table.pending_action:
            raise RefusedError(f"an action is waiting at {table.name!r}; open it without --pack, --adventure or --seed")
        rest = document.rest | {"tables": unstructure(tables), "dungeons": list(map(unstructure, dungeons))}
        table = table_from_document(path, evolve(document, book=book, rest=rest))
    if changed and given.paths:
        packs = printable(", ".join(pack.name for pack in given.paths))
        table.record("pack", LogEntry("edit", f"{changed} changed by {packs}. Sheets stay as they are."))
    if typed_dice is not None:
        table.typed_dice = typed_dice
    snapshot = table.snapshot
    present = snapshot.state.house
    asked = read_house(snapshot.ruleset.house_type, [*house_settings(present), *filterfalse(traits.is_setting, house)])
    switched = traits.switched(table.ruleset_info.table_traits(), book, snapshot.state, house)
    if asked != present or switched is not snapshot.state:
        if table.pending_action:
            raise RefusedError(f"an action is waiting at {table.name!r}; open it without --house or --pack")
        command = edits.set_house_rules(snapshot, [printable(setting).replace(" ", "") for setting in house])
        table.play(ParsedLine(command, "", forced=False), "")
    if index is not None:
        _set_out(table, index)
    return table


def table_from_document(path: Path, document: crawl_format.SaveDocument) -> Table:
    """Everything that play will show is worked out once, so that damage is reported now and not in mid-evening."""
    saved = table_format.read(path, document)
    check_effects(path, document.ruleset, document.book, (one.state.carried for one in saved.checkpoints))
    with crawl_format.reporting_damage(path):
        actions = [record for record in saved.beats if not record.aside]
        if len(saved.checkpoints) > 1 + len(actions):
            raise ValueError("more checkpoints than actions")
        check_dungeons(saved)
        table = Table(document.book, saved)
        _replay(table, saved.unfinished)
        for checkpoint in saved.checkpoints:
            _ = table.snapshot_at(checkpoint).board
        table.snapshot.sheets()
        list(opening_lines(table.snapshot))
        for who in table.snapshot.everyone.values():
            table.snapshot.moves(who)
    return table


def _replay(table: Table, lines: tuple[TypedLine, ...]) -> None:
    """Play an unfinished action's lines again. If they no longer fit, the table stands just before it."""
    try:
        for typed in lines:
            read = parse_line(table.snapshot, typed.line) if typed.line else ParsedLine(None, "", forced=False)
            line = read if isinstance(read, ParsedLine) else waiting_roll(table.snapshot, read.given.text)
            if not line or not (line.command or table.pending_action):
                raise RefusedError("not part of an action")
            table.play(line, typed.line, typed_dice=typed.typed_dice)
    except RefusedError:
        table.pending_action = None
