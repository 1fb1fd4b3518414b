"""Taking up a saved crawl or table."""

from pathlib import Path
from typing import TYPE_CHECKING

from dungeon_tui.play.menu import Menu
from dungeon_tui.play.session import Session
from dungeon_tui.rules.core.crawl import Game
from dungeon_tui.rules.core.refusal import RefusedError
from dungeon_tui.rules.core.steps import Choice
from dungeon_tui.storage import saves, shelf
from dungeon_tui.storage.shelf import SaveFile

if TYPE_CHECKING:
    from dungeon_tui.play.table.table import Table


def load(path: Path) -> "Session | Table":
    """Read a save without taking it over: what comes back writes nothing."""
    document = saves.read(path)
    if document.kind != "crawl":
        from dungeon_tui.play.table.opening import from_document  # a crawl starts faster without the table's code

        return from_document(path, document)
    crawl, saved = saves.read_crawl(path, document)
    with saves.checking(path):
        for mark in saved.checkpoints:
            crawl.pending(Game(mark.state, mark.progress))
            crawl.ruleset.board(crawl.book, mark.state, mark.progress.stage)
        session = Session(crawl, saved)
        if session.chart and isinstance(session.pending, Choice):
            Menu(session)
    return session


def resume(path: Path | None = None) -> "Session | Table":
    path = path or shelf.latest()
    if path is None:
        raise RefusedError(
            f"no unfinished crawl or table in {shelf.home() / 'saves'}; start one with: dungeon-tui play"
        )
    file = SaveFile(path)
    try:
        game = load(path)
    except RefusedError:
        file.close()
        raise
    game.file = file
    return game


def describe(game: "Session | Table") -> str:
    return f"{game.listing.title}, {game.whereabouts if isinstance(game, Session) else f'table {game.name}'}"
