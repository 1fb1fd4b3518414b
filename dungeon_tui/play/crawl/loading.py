"""Turning a saved crawl back into a Session."""

from pathlib import Path

from dungeon_tui.play.common.opening_saves import read_or_offer_previous
from dungeon_tui.play.common.saved_dungeons import check_dungeon, check_progress
from dungeon_tui.play.common.saved_effects import check_effects
from dungeon_tui.play.crawl.menu import Menu
from dungeon_tui.play.crawl.option_keys import OptionKeys
from dungeon_tui.play.crawl.session import Session
from dungeon_tui.rules.core.carried import Carried
from dungeon_tui.rules.core.crawl import CrawlState
from dungeon_tui.rules.core.steps import Choice
from dungeon_tui.storage.user import crawl_format


def load_crawl(path: Path) -> Session | None:
    """The crawl in this file, or None if it holds a table. The session has no file, and so writes nothing."""
    return read_or_offer_previous(path, _read)


def _read(path: Path) -> Session | None:
    document = crawl_format.read(path)
    return session_from_document(path, document) if document.kind == "crawl" else None


def session_from_document(path: Path, document: crawl_format.SaveDocument) -> Session:
    """Everything that play will show is worked out once, so that damage is reported now and not in mid-crawl."""
    crawl, saved = crawl_format.read_crawl(path, document)
    checkpoints = list(saved.checkpoints)
    if saved.opening:
        checkpoints.insert(0, saved.opening)
    set_out_with = Carried(relics=saved.relics, trial=saved.trial)
    check_effects(path, crawl.ruleset, crawl.book, [set_out_with, *(one.state.carried for one in checkpoints)])
    with crawl_format.reporting_damage(path):
        if crawl.dungeon.has_relics and not crawl.book.relics:
            raise ValueError("its dungeon holds relics, and its book has none")
        check_dungeon(crawl.dungeon)
        for checkpoint in checkpoints:
            check_progress(crawl.dungeon, checkpoint.progress)
            crawl.pending(CrawlState(checkpoint.state, checkpoint.progress))
            crawl.ruleset.board(crawl.book, checkpoint.state, checkpoint.progress.stage)
        session = Session(crawl, saved)
        _ = session.map_rooms
        if isinstance(session.pending, Choice):
            Menu(session)
            session.option_keys = OptionKeys(saved.keys)  # Nobody has seen that menu, so its keys are not kept.
    return session
