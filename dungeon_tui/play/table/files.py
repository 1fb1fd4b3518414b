"""Writing a table's party, its log or the players' papers to a file."""

from collections.abc import Callable
from pathlib import Path

from dungeon_tui.play.players.recap import recap
from dungeon_tui.play.table.markdown import markdown
from dungeon_tui.play.table.offers import refuse_if_waiting
from dungeon_tui.play.table.public.making import players_view
from dungeon_tui.play.table.sheets import parties
from dungeon_tui.play.table.syntax.paths import path_of
from dungeon_tui.play.table.table import Reply, Table
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.names import name_key
from dungeon_tui.storage.user import party_format, save_files


def save_party(table: Table, text: str, *, forced: bool) -> Reply:
    refuse_if_waiting(table.snapshot)
    if name_key(text) in map(name_key, table.snapshot.everyone):
        raise RefusedError(f"save writes the party to a file; say {text}.toml for that, or put the name first")
    party = parties.party_of(table.snapshot)
    if not party.heroes:
        raise RefusedError("there are no heroes to save")
    return _write(path_of(text, ".toml"), lambda path: party_format.write(path, party), forced=forced)


def export_log(table: Table, text: str, *, forced: bool) -> Reply:
    log = markdown(table)
    return _write(path_of(text, ".md"), lambda path: save_files.write_whole(path, log), forced=forced)


def write_recap(table: Table, text: str, *, forced: bool) -> Reply:
    story = recap(players_view(table))
    return _write(path_of(text, ".md"), lambda path: save_files.write_whole(path, story), forced=forced)


def write_handout(table: Table, text: str, *, forced: bool) -> Reply:
    from dungeon_tui.play.table.handout.page import handout_page  # Jinja2 is slow to load, and seldom needed.

    refuse_if_waiting(table.snapshot)
    page = handout_page(table.snapshot, table.name)
    return _write(path_of(text, ".html"), lambda path: save_files.write_whole(path, page), forced=forced)


def _write(path: Path, write: Callable[[Path], None], *, forced: bool) -> Reply:
    try:
        if path.exists() and not forced:
            return Reply((f"{path} exists; put ! in front of the line to replace it",), ok=False, can_be_forced=True)
        write(path)
    except OSError as error:
        raise RefusedError(f"{path}: {error.strerror or error}") from None
    if save_files.is_visitor():  # Over plain HTTP, Chromium holds a download back until it is told to keep it.
        return Reply((f"Sent {path.name} to your browser, which may ask whether to keep it.",), written=path)
    return Reply((f"Written to {path.absolute()}.",), written=path)
