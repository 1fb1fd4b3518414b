"""Going again after a finished crawl: in a new dungeon, in the same one, or from one of its decisions."""

from collections.abc import Sequence
from pathlib import Path

from attrs import evolve

from dungeon_tui.play.crawl import favourites
from dungeon_tui.play.crawl.crawl_setup import read_setup
from dungeon_tui.play.crawl.replay import Decision
from dungeon_tui.play.crawl.session import Session
from dungeon_tui.play.crawl.start import fresh_seed, has_head_start, new_crawl, read_seed, unsaved_crawl
from dungeon_tui.rules.core.protocols import StateLike
from dungeon_tui.storage.packs.content_set import ContentSet
from dungeon_tui.storage.packs.loading import add_packs
from dungeon_tui.storage.user.crawl_format import Checkpoint
from dungeon_tui.storage.user.save_files import SaveFile


def play_again(finished: Session, seed: str | None, seen: Sequence[str] = ()) -> Session:
    """Another crawl by the same rules and with the same party, trial and starting relics, from the first door."""
    party = favourites.own_party(finished)
    if party is None and not finished.quick:  # An early save does not hold its party as it set out.
        content_set = _content_set_of(finished)
        seed = seed or fresh_seed(content_set, seen)
        return new_crawl(
            finished.ruleset_info,
            seed,
            finished.house_flags,
            quick=False,
            typed_dice=finished.typed_dice,
            content_set=content_set,
            party=finished.favourite,
            setup=finished.setup,
        )
    if seed == finished.seed:
        return _with_new_file(_same_dungeon(finished, party))
    content_set = _content_set_of(finished)
    house = finished.game.state.house
    seed = read_seed(seed) if seed else fresh_seed(content_set, seen)
    info = finished.ruleset_info
    # A pack or a release may have taken away the company or a relic since.
    setup = read_setup(
        info,
        content_set.book(info),
        house,
        company=finished.company or None,
        trial=finished.trial,
        relics=finished.setup.relics,
    )
    fresh = unsaved_crawl(info, seed, content_set, house, quick=True, typed_dice=finished.typed_dice, setup=setup)
    fresh.practice = has_head_start(fresh)
    if party is None:
        return _with_new_file(fresh)
    if fresh.crawl.book != finished.crawl.book:
        favourites.check_fits_book(fresh, party)
    first = Checkpoint(progress=fresh.game.progress, state=party)
    saved = evolve(fresh.saved(), checkpoints=(first,), quick=False, favourite=finished.favourite)
    return _with_new_file(Session(fresh.crawl, saved))


def _content_set_of(finished: Session) -> ContentSet:
    return add_packs(ContentSet(finished.difficulty), map(Path, finished.packs))


def _same_dungeon(finished: Session, party: StateLike | None) -> Session:
    """The rooms and the book come from the save, since a pack or a release may have changed them since."""
    crawl = finished.crawl
    saved = finished.saved()
    game = crawl.start(finished.game.state.house, quick=True, **finished.setup._asdict())
    first = Checkpoint(progress=game.progress, state=game.state)
    if party and saved.opening:
        # The builder may have rolled dice, and the same ones must come after them.
        first = evolve(first, state=party, rolls=saved.opening.rolls)
    unplayed = evolve(saved, checkpoints=(first,), opening=None, moves=(), answers=(), journal=(), seconds=0)
    return Session(crawl, evolve(unplayed, daily="", practice=True, retry=False))


def _with_new_file(session: Session) -> Session:
    session.file = SaveFile.new(session.ruleset_info.id)
    session.save()
    return session


def retry(finished: Session, decision: Decision) -> Session:
    """A practice crawl that goes on from just before one of the finished crawl's decisions."""
    return _with_new_file(Session(finished.crawl, evolve(decision.before, practice=True, retry=True)))
