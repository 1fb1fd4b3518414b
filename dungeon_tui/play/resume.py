"""Taking up a saved crawl or table."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, count
from pathlib import Path
from typing import TYPE_CHECKING

from dungeon_tui.play.common.shell_commands import command_line
from dungeon_tui.play.crawl import daily
from dungeon_tui.play.crawl.menu import Menu
from dungeon_tui.play.crawl.session import Session
from dungeon_tui.rules.core.crawl import CrawlState
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.names import printable
from dungeon_tui.rules.core.progress import Stage
from dungeon_tui.rules.core.steps import Choice
from dungeon_tui.storage.files.atomic_write import PREVIOUS, previous_of
from dungeon_tui.storage.user import crawl_format, save_files
from dungeon_tui.storage.user.save_files import SaveFile

if TYPE_CHECKING:
    from dungeon_tui.play.table.table import Table

NAME_KEPT = 36  # of a recovered table's, to leave room for a number


class DamagedSaveError(RefusedError):
    """A save that cannot be read. `previous` is the one before it, if that can; `resume` takes it like any other."""

    def __init__(self, cause: str, previous: Path | None) -> None:
        if previous:
            how = "choose Continue on the title screen" if save_files.is_visitor() else command(previous)
            super().__init__(f"{cause}. It is left as it is; to go on from the save before it: {how}")
        else:
            super().__init__(cause)
        self.cause = cause
        self.previous = previous


def command(path: Path) -> str:
    """What to type to resume it, quoted for the player's shell."""
    return command_line("resume", str(path))


def load(path: Path) -> "Session | Table":
    """Read a save without taking it over: what comes back writes nothing."""
    with offering_previous(path):
        return _read(path)


@contextmanager
def offering_previous(path: Path) -> Iterator[None]:
    """Around the reading of a save."""
    try:
        yield
    except RefusedError as refusal:
        previous = previous_of(Path(os.path.realpath(path)))
        raise DamagedSaveError(str(refusal), previous if _opens(previous) else None) from refusal


def _opens(path: Path) -> bool:
    try:
        _read(path)
    except RefusedError:
        return False
    return True


def _read(path: Path) -> "Session | Table":
    document = crawl_format.read(path)
    if document.kind != "crawl":
        from dungeon_tui.play.table.opening import from_document  # a crawl starts faster without the table's code

        return from_document(path, document)
    crawl, saved = crawl_format.read_crawl(path, document)
    with crawl_format.reporting_damage(path):
        for mark in filter(None, (saved.opening, *saved.checkpoints)):
            crawl.pending(CrawlState(mark.state, mark.progress))
            crawl.ruleset.board(crawl.book, mark.state, mark.progress.stage)
        session = Session(crawl, saved)
        if session.chart and isinstance(session.pending, Choice):
            Menu(session)
    return session


def resume(path: Path | None = None) -> "Session | Table":
    path = path or save_files.latest()
    if path is None:
        raise RefusedError(
            f"no unfinished crawl or table in {save_files.home() / 'saves'}; start one with: dungeon-tui play"
        )
    if path.suffix == PREVIOUS:
        return _recovered(load(path))
    file = SaveFile(path)
    try:
        game = load(path)
    except RefusedError:
        file.close()
        raise
    game.file = file
    return game


def _recovered(game: "Session | Table") -> "Session | Table":
    """It goes on in a new file, so that neither the previous save nor the one that failed is ever written over."""
    if isinstance(game, Session):
        is_daily = re.fullmatch("[0-9-]{10}", game.daily)  # it becomes part of a file's name
        lead = daily.seed(game.daily) if is_daily else ""
        game.file = SaveFile.new(game.ruleset_info.id, lead=lead)
    else:
        names = chain([game.name], (f"{game.name[:NAME_KEPT]} {number}" for number in count(2)))
        game.name = next(name for name in names if not os.path.lexists(save_files.table_path(name)))
        game.file = SaveFile(save_files.table_path(game.name))
    game.save()
    return game


def describe(game: "Session | Table") -> str:
    return f"{game.ruleset_info.title}, {_particulars(game)}"


def describe_briefly(game: "Session | Table", room: int) -> str:
    """The ruleset is left out if it would take the room of what tells one save from another."""
    whole, particulars = describe(game), _particulars(game)
    if len(whole) <= room:
        return whole
    return particulars if len(particulars) <= room else particulars.removeprefix("table ")


def _particulars(game: "Session | Table") -> str:
    if not isinstance(game, Session):
        return f"table {game.name}"
    place = "in the builder" if game.stage is Stage.PARTY else game.whereabouts
    if game.retry:
        return f"retry, {place}"
    if game.is_daily_try:
        return f"daily {printable(game.daily)}, {place}"
    return f"practice, {place}" if game.is_practice else place
