"""Starting a crawl, new or from a save."""

import random
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from dungeon_tui.chance import dungeon_of
from dungeon_tui.play.menu import Menu
from dungeon_tui.play.session import Decision, Session
from dungeon_tui.rules.core.crawl import Crawl, Game
from dungeon_tui.rules.core.house import departures, read_house
from dungeon_tui.rules.core.names import printable
from dungeon_tui.rules.core.refusal import RefusedError
from dungeon_tui.rules.core.steps import Choice
from dungeon_tui.rules.registry import Listing
from dungeon_tui.storage import content, saves, shelf
from dungeon_tui.storage.saves import Checkpoint, Saved
from dungeon_tui.storage.shelf import SaveFile

if TYPE_CHECKING:
    from dungeon_tui.play.table.table import Table

LONGEST_SEED = 40
_SEED_WORDS = ("ash", "bone", "brass", "damp", "ember", "flint", "gloom", "moss", "rust", "salt", "soot", "tallow")


def read_seed(typed: str | None) -> str:
    """Seeds are passed on by word of mouth, so letter case and stray spaces make no difference."""
    seed = f"{random.choice(_SEED_WORDS)}-{random.randrange(10_000)}" if typed is None else printable(typed.lower())
    if not 0 < len(seed) <= LONGEST_SEED:
        raise RefusedError(f"a seed is a word or number of 1 to {LONGEST_SEED} characters")
    return seed


def unsaved(listing: Listing, seed: str, book: Any, house: Any, *, quick: bool, typed_dice: bool = False) -> Session:
    crawl = Crawl(listing.ruleset(), book, dungeon_of(content.atlas(), seed))
    game = crawl.start(house, quick=quick)
    first = Checkpoint(progress=game.progress, state=game.state)
    edition = content.edition(book)
    saved = Saved(
        ruleset=listing.id, seed=seed, edition=edition, quick=quick, typed_dice=typed_dice, checkpoints=(first,)
    )
    return Session(crawl, saved)


def new_crawl(
    listing: Listing, seed: str | None = None, house: Iterable[str] = (), *, quick: bool, typed_dice: bool = False
) -> Session:
    rules = read_house(listing.ruleset().house_type, house)
    session = unsaved(listing, read_seed(seed), content.book(listing), rules, quick=quick, typed_dice=typed_dice)
    session.file = SaveFile.new(listing.id)
    session.save()
    return session


def again(finished: Session, seed: str | None) -> Session:
    """Another crawl by the same rules, and the same way in: at the first door, or through the builder."""
    house = departures(finished.crawl.ruleset.house(finished.game.state))
    return new_crawl(finished.listing, seed, house, quick=finished.quick, typed_dice=finished.typed_dice)


def retry(finished: Session, decision: Decision) -> Session:
    session = finished.from_before(decision)
    session.file = SaveFile.new(session.listing.id)
    session.save()
    return session


def builder(table: "Table") -> Session:
    """The crawl's first two stages, to make a party for a table. It is done when it reaches the first fork."""
    house = table.seating.ruleset.house(table.seating.state)
    # One seed until the party is seated, so that leaving and coming back is no reroll.
    seed = f"{table.seed}-{len(table.seating.board.heroes)}"
    return unsaved(table.listing, seed, table.book, house, quick=False, typed_dice=table.typed_dice)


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
