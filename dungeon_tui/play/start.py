"""Starting a crawl, new or from a save."""

import random
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from dungeon_tui.chance import dungeon_of
from dungeon_tui.play.session import Decision, Session
from dungeon_tui.rules.core.crawl import Crawl
from dungeon_tui.rules.core.house import departures, read_house
from dungeon_tui.rules.core.names import printable
from dungeon_tui.rules.core.refusal import RefusedError
from dungeon_tui.rules.registry import Listing
from dungeon_tui.storage import content
from dungeon_tui.storage.packs import SHIPPED, Stock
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


def unsaved(crawl: Crawl[Any, Any], house: Any, *, quick: bool, **heading: Any) -> Session:
    """`heading` is the rest of what a save says of it."""
    game = crawl.start(house, quick=quick)
    first = Checkpoint(progress=game.progress, state=game.state)
    return Session(crawl, Saved(quick=quick, checkpoints=(first,), **heading))


def from_stock(
    listing: Listing, seed: str, stock: Stock, house: Any, *, quick: bool, typed_dice: bool = False
) -> Session:
    """It has no file, and so is not saved, until it is given one."""
    book = stock.book(listing)
    return unsaved(
        Crawl(listing.ruleset(), book, dungeon_of(stock.atlas, seed)),
        house,
        quick=quick,
        ruleset=listing.id,
        seed=seed,
        edition=content.edition(stock.atlas, book),
        difficulty=stock.difficulty,
        packs=tuple(printable(str(path)) for path in stock.paths),
        typed_dice=typed_dice,
    )


def new_crawl(
    listing: Listing,
    seed: str | None = None,
    house: Iterable[str] = (),
    *,
    quick: bool,
    typed_dice: bool = False,
    stock: Stock = SHIPPED,
) -> Session:
    rules = read_house(listing.ruleset().house_type, (*stock.house(listing), *house))
    session = from_stock(listing, read_seed(seed), stock, rules, quick=quick, typed_dice=typed_dice)
    session.file = SaveFile.new(listing.id)
    session.save()
    return session


def again(finished: Session, seed: str | None) -> Session:
    """Another crawl by the same rules, and the same way in: at the first door, or through the builder."""
    house = departures(finished.crawl.ruleset.house(finished.game.state))
    stock = Stock(finished.difficulty).with_packs(map(Path, finished.packs))
    return new_crawl(finished.listing, seed, house, quick=finished.quick, typed_dice=finished.typed_dice, stock=stock)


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
    crawl = Crawl(table.seating.ruleset, table.book, dungeon_of(content.atlas(), seed))
    return unsaved(
        crawl, house, quick=False, ruleset=table.listing.id, seed=seed, edition="", typed_dice=table.typed_dice
    )
