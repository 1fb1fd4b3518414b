"""Going again after a finished crawl: in a new dungeon, in the same one, or from one of its decisions."""

from pathlib import Path

from attrs import evolve

from dungeon_tui.play.crawl import favourites, seeds
from dungeon_tui.play.crawl.crawl_setup import read_setup
from dungeon_tui.play.crawl.replay import Decision
from dungeon_tui.play.crawl.session import Session
from dungeon_tui.play.crawl.start import has_head_start, new_crawl, read_seed, unsaved_crawl
from dungeon_tui.rules.core.difficulty import Difficulty
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.protocols import StateLike
from dungeon_tui.storage.adventures.loading import with_adventure
from dungeon_tui.storage.packs.content_set import ContentSet
from dungeon_tui.storage.packs.loading import add_packs
from dungeon_tui.storage.user.crawl_format import Checkpoint
from dungeon_tui.storage.user.save_files import SaveFile


def play_again(finished: Session, seed: str | None) -> Session:
    """Another crawl by the same rules and with the same party, trial and starting relics, from the first door."""
    if seed == finished.seed and _party_is_known(finished):
        return _with_new_file(_same_dungeon(finished, favourites.own_party(finished)))
    return _new_dungeon(finished, seed, finished.difficulty, finished.trial)


def next_trial(finished: Session) -> Session:
    """A new dungeon for the same party, at the trial after this one. Trials are laid over normal difficulty."""
    return _new_dungeon(finished, None, "normal", finished.trial + 1)


def _party_is_known(finished: Session) -> bool:
    """An early save does not hold its party as it set out."""
    return finished.quick or favourites.own_party(finished) is not None


def _new_dungeon(finished: Session, seed: str | None, difficulty: Difficulty, trial: int) -> Session:
    info, house = finished.ruleset_info, finished.game.state.house
    content_set = add_packs(ContentSet(difficulty), map(Path, finished.packs))
    if finished.adventure:
        content_set = _with_adventure_of(finished, content_set)
    # The set-up is read again, as a pack or a release may have taken away its company or a relic since.
    company, relics = finished.company or None, finished.setup.relics
    setup = read_setup(info, content_set.book(info), house, company=company, trial=trial, relics=relics)
    if not _party_is_known(finished):
        return new_crawl(
            info,
            seed,
            finished.house_flags,
            quick=False,
            typed_dice=finished.typed_dice,
            content_set=content_set,
            party=finished.favourite,
            setup=setup,
        )
    seed = read_seed(seed) if seed else seeds.fresh_seed(info, content_set, house)
    fresh = unsaved_crawl(info, seed, content_set, house, quick=True, typed_dice=finished.typed_dice, setup=setup)
    if party := favourites.own_party(finished, ready=fresh.game.state):
        if fresh.crawl.book != finished.crawl.book:
            favourites.check_fits_book(fresh, party)
        first = Checkpoint(progress=fresh.game.progress, state=party)
        saved = evolve(fresh.saved(), checkpoints=(first,), quick=False, favourite=finished.favourite)
        fresh = Session(fresh.crawl, saved)
    fresh.practice = has_head_start(fresh)
    seeds.remember(fresh.crawl, house)
    return _with_new_file(fresh)


def _with_adventure_of(finished: Session, content_set: ContentSet) -> ContentSet:
    """A save holds its adventure only as its own seed filled it."""
    try:
        return with_adventure(content_set, finished.adventure)
    except RefusedError as refusal:
        raise RefusedError(f"New dice need the adventure's file, though Same again does not. {refusal}") from None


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
