"""Starting a crawl: a new one, or the daily dungeon."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any

from attrs import AttrsInstance, asdict, evolve, has

from dungeon_tui.play.common.opening_saves import DamagedSaveError, locking
from dungeon_tui.play.crawl import daily, favourites, seeds, trials
from dungeon_tui.play.crawl.crawl_setup import USUAL, Setup
from dungeon_tui.play.crawl.session import Session
from dungeon_tui.rules.core.crawl import Crawl, CrawlState
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.house_rules import house_settings, relics_are_on
from dungeon_tui.rules.core.names import printable
from dungeon_tui.rules.core.wording import VERDICTS
from dungeon_tui.rules.registry import RulesetInfo
from dungeon_tui.storage.packs.content_set import SHIPPED, ContentSet
from dungeon_tui.storage.shipped.parts import SHIPPED_ADVENTURES
from dungeon_tui.storage.user.crawl_format import Checkpoint, SavedCrawl
from dungeon_tui.storage.user.save_files import SaveFile

LONGEST_SEED = 40


def read_seed(typed: str | None) -> str:
    """Seeds are passed on by word of mouth, so letter case and stray spaces make no difference."""
    seed = seeds.random_seed() if typed is None else printable(typed.lower())
    if not 0 < len(seed) <= LONGEST_SEED:
        raise RefusedError(f"a seed is a word or number of 1 to {LONGEST_SEED} characters")
    return seed


def first_save(game: CrawlState, **fields: Any) -> SavedCrawl:
    return SavedCrawl(checkpoints=(Checkpoint(progress=game.progress, state=game.state),), **fields)


def _without_verdicts(part: Any) -> Any:
    """A dungeon, or a part of one, in which an author's `Victory` or `Defeat` has lost its capital."""
    if type(part) is str:
        for word in VERDICTS:
            part = part.replace(word, word.lower())
    elif type(part) is tuple:
        part = tuple(map(_without_verdicts, part))
    elif has(type(part)):
        texts = asdict(part, recurse=False, filter=lambda _, value: bool(value)).items()
        changes = {name: new for name, old in texts if (new := _without_verdicts(old)) != old}
        part = evolve(part, **changes) if changes else part
    return part


def check_tables(content_set: ContentSet) -> None:
    """A crawl never rolls on a table, but a file with a fault is refused by every command alike."""
    if any(SHIPPED_ADVENTURES not in file.parents for file, _ in content_set.table_sections):
        from dungeon_tui.play.roll_tables.reading import own_tables  # The game's own crawls start without this code.

        own_tables(content_set)


def unsaved_crawl(
    ruleset_info: RulesetInfo,
    seed: str,
    content_set: ContentSet,
    house: AttrsInstance,
    *,
    quick: bool,
    typed_dice: bool = False,
    party: str = "",
    setup: Setup = USUAL,
) -> Session:
    """A crawl that is not saved until it is given a file. A favourite `party` starts at the first door."""
    dungeon = content_set.dungeon(ruleset_info, seed, relics=relics_are_on(house))
    if content_set.adventure or content_set.paths:
        dungeon = _without_verdicts(dungeon)
    crawl = Crawl(ruleset_info.ruleset(), content_set.book(ruleset_info), dungeon)
    favourite = favourites.find(ruleset_info, party, crawl.book) if party else None
    if favourite:
        setup = setup._replace(company=favourite.written.company)
    elif quick and not setup.company:
        setup = setup._replace(company=daily.company_for_seed(seed, list(crawl.book.companies)))
    game = crawl.start(house, quick=quick or bool(party), **setup._asdict())
    if favourite:
        game = evolve(game, state=favourites.with_favourite(ruleset_info, favourite, crawl.book, game.state))
    saved = first_save(
        game,
        ruleset=ruleset_info.id,
        seed=seed,
        edition="",
        difficulty=content_set.difficulty,
        packs=tuple(printable(str(path)) for path in content_set.paths),
        adventure=printable(content_set.adventure_name),
        favourite=party,
        quick=quick and not party,
        typed_dice=typed_dice,
        **setup._asdict(),
    )
    return Session(crawl, saved, find_edition=partial(content_set.edition, ruleset_info))


def has_head_start(session: Session) -> bool:
    """Whether it begins with a relic, or at a trial that has not been earned. Either makes it practice."""
    if session.setup.relics:
        return True
    return session.trial > 0 and session.trial > trials.earned()[session.ruleset_info.id]


def keep_party(session: Session, name: str) -> None:
    """Keep the party in the builder, or the one that a finished crawl set out with."""
    if session.over and (party := favourites.own_party(session)):
        favourites.keep(session, name, party)
    elif refusal := why_not_keep_party(session):
        raise RefusedError(refusal)
    else:
        favourites.keep(session, name, session.game.state)


def why_not_keep_party(session: Session) -> str:
    """Why the party cannot be kept as a favourite just now, if it cannot."""
    if not session.in_builder or session.set_out or session.game.steps:
        return "only in the builder"
    return session.crawl.ruleset.not_ready_reason(session.crawl.book, session.game.state)


def new_crawl(
    ruleset_info: RulesetInfo,
    seed: str | None = None,
    house: Iterable[str] = (),
    *,
    quick: bool,
    typed_dice: bool = False,
    content_set: ContentSet = SHIPPED,
    party: str = "",
    setup: Setup = USUAL,
    saves_later: bool = False,
) -> Session:
    check_tables(content_set)
    if content_set.paths and not content_set.has_for(ruleset_info) and content_set.atlas is SHIPPED.atlas:
        raise RefusedError(
            f"{', '.join(map(str, content_set.paths))}: nothing for {ruleset_info.id}; choose a ruleset with --rules"
        )
    house_rules = content_set.house_with(ruleset_info, house)
    seed = seeds.fresh_seed(ruleset_info, content_set, house_rules) if seed is None else read_seed(seed)
    session = unsaved_crawl(
        ruleset_info,
        seed,
        content_set,
        house_rules,
        quick=quick,
        typed_dice=typed_dice,
        party=party,
        setup=setup,
    )
    session.practice = has_head_start(session)
    # Today's seed is the daily dungeon however it was asked for, as by a command that a friend has shared.
    today = daily.today()
    is_standard = session.quick and content_set == SHIPPED and not house_settings(house_rules)
    todays_setup = Setup(daily.company_for_seed(daily.seed(today), list(session.crawl.book.companies)))
    if is_standard and session.seed == daily.seed(today) and session.setup == todays_setup:
        session = _daily_try(today, session)
    else:
        session.file = SaveFile.new(ruleset_info.id)
        seeds.remember(session.crawl, house_rules)
    session.saves_later = saves_later
    session.save()
    return session


def daily_crawl(ruleset_info: RulesetInfo, *, typed_dice: bool = False) -> Session:
    """The daily dungeon, resumed if it was left unfinished."""
    today = daily.today()
    house = ruleset_info.ruleset().house_type()
    fresh = unsaved_crawl(ruleset_info, daily.seed(today), SHIPPED, house, quick=True, typed_dice=typed_dice)
    session = _daily_try(today, fresh)
    session.save()
    return session


def _daily_try(date: str, fresh: Session) -> Session:
    """The try that was left unfinished, or else the `fresh` one, which is practice unless it is the day's first."""
    if daily.is_finished(fresh.ruleset_info, date):
        fresh.practice = True
        fresh.file = SaveFile.new(fresh.ruleset_info.id)
    elif path := daily.unfinished_save(fresh.ruleset_info, date):
        return _resume_daily(path)
    else:
        fresh.daily = date
        fresh.file = SaveFile(daily.save_path(fresh.ruleset_info, date))
    seeds.remember(fresh.crawl, fresh.game.state.house)
    return fresh


def _resume_daily(path: Path) -> Session:
    from dungeon_tui.play.crawl.loading import load_crawl  # A new crawl starts without the checks of a save.

    with locking(path) as file:
        try:
            session = load_crawl(path)
        except DamagedSaveError as damage:
            if damage.previous:
                raise
            raise RefusedError(f"{damage}. It is left as it is; remove it to start today's dungeon afresh") from damage
        if session is None:
            raise RefusedError(f"{path}: a table, and not today's dungeon")
    session.file = file
    return session
