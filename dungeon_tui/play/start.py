"""Starting a crawl, new or from a save."""

import random
from collections.abc import Iterable
from pathlib import Path

from dungeon_tui.chance import Stream
from dungeon_tui.play.menu import Menu
from dungeon_tui.play.session import Session
from dungeon_tui.rules.core.atlas import make_dungeon
from dungeon_tui.rules.core.crawl import Crawl, Game
from dungeon_tui.rules.core.house import departures, read_house
from dungeon_tui.rules.core.names import printable
from dungeon_tui.rules.core.refusal import RefusedError
from dungeon_tui.rules.core.steps import Choice
from dungeon_tui.rules.registry import Listing
from dungeon_tui.storage import content, saves, shelf
from dungeon_tui.storage.saves import Checkpoint, Saved
from dungeon_tui.storage.shelf import SaveFile

LONGEST_SEED = 40
_SEED_WORDS = ("ash", "bone", "brass", "damp", "ember", "flint", "gloom", "moss", "rust", "salt", "soot", "tallow")


def read_seed(typed: str) -> str:
    """Seeds are passed on by word of mouth, so letter case and stray spaces make no difference."""
    seed = printable(typed.lower())
    if not 0 < len(seed) <= LONGEST_SEED:
        raise RefusedError(f"a seed is a word or number of 1 to {LONGEST_SEED} characters")
    return seed


def new_crawl(
    listing: Listing, seed: str | None = None, house: Iterable[str] = (), *, quick: bool, autosave: bool = True
) -> Session:
    seed = f"{random.choice(_SEED_WORDS)}-{random.randrange(10_000)}" if seed is None else read_seed(seed)
    ruleset = listing.ruleset()
    crawl = Crawl(ruleset, content.book(listing), make_dungeon(content.atlas(), Stream(seed, "map").below))
    game = crawl.start(read_house(ruleset.house_type, house), quick=quick)
    first = Checkpoint(progress=game.progress, state=game.state)
    saved = Saved(ruleset=listing.id, seed=seed, edition=content.edition(listing), quick=quick, checkpoints=(first,))
    session = Session(crawl, saved, SaveFile.new(listing.id) if autosave else None)
    session.save()
    return session


def again(finished: Session, seed: str | None) -> Session:
    """Another crawl by the same rules, and the same way in: at the first door, or through the builder."""
    house = departures(finished.crawl.ruleset.house(finished.game.state))
    return new_crawl(finished.listing, seed, house, quick=finished.quick)


def load(path: Path) -> Session:
    """Read a save without taking it over: the session that comes back writes nothing."""
    crawl, saved = saves.read(path)
    try:
        for mark in saved.checkpoints:
            crawl.pending(Game(mark.state, mark.progress))
            crawl.ruleset.board(crawl.book, mark.state, mark.progress.stage)
        session = Session(crawl, saved)
        if session.chart and isinstance(session.pending, Choice):
            Menu(session)
    except (LookupError, ValueError, ArithmeticError) as error:
        # Well-formed, but its parts do not fit together: a class that is not in its book, a room not on its map.
        raise RefusedError(f"{path}: the save is damaged ({type(error).__name__}: {error})") from error
    return session


def resume(path: Path | None = None) -> Session:
    path = path or shelf.latest()
    if path is None:
        raise RefusedError(f"no unfinished crawl in {shelf.home() / 'saves'}; start one with: dungeon-tui play")
    file = SaveFile(path)
    try:
        session = load(path)
    except RefusedError:
        file.close()
        raise
    session.file = file
    return session


def describe(session: Session) -> str:
    return f"{session.listing.title}, {session.whereabouts}"
