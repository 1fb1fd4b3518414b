"""From the builder's party to a favourite or to another crawl, and back to a party at the first door."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from attrs import asdict, evolve

from dungeon_tui.play.session import Session
from dungeon_tui.rules.core.dungeon import ENTRANCE
from dungeon_tui.rules.core.names import LONGEST_NAME, printable, stored_name_objections
from dungeon_tui.rules.core.progress import Stage
from dungeon_tui.rules.core.refusal import RefusedError, unknown
from dungeon_tui.rules.core.tabletop import Side, Who
from dungeon_tui.rules.registry import Listing
from dungeon_tui.storage import favourites, toml
from dungeon_tui.storage.favourites import Muster
from dungeon_tui.storage.shapes import keys_of


def keep(session: Session, name: str, state: Any) -> None:
    """Keep the party of this state, which belongs to the session's crawl."""
    rules, book = session.crawl.ruleset, session.crawl.book
    ready = rules.ready_party(book, rules.house(state))
    for objection in _objections(session.listing, book, state, ready):
        raise RefusedError(objection)
    favourites.keep(session.listing, printable(name), _muster(state), _earned(state, ready))


def suggested_name(session: Session) -> str:
    leader = session.board.heroes[0].name
    name = f"{leader}'s party"
    return name if len(name) <= LONGEST_NAME else leader


def mustered(listing: Listing, name: str, book: Any, ready: Any) -> Any:
    """The `ready` party's state, with the favourite's heroes in their place."""
    favourite = favourites.named(listing, printable(name))
    earned = favourite.written.earned
    state = _in_place_of(ready, favourite.written.party, earned, str(favourite.path))
    with _setting_out(f"{favourite.path}: the party {favourite.name!r}"):
        for what in earned.keys() - _counts(ready):
            raise unknown("supply", what, _counts(ready))
        for objection in _objections(listing, book, state, ready):
            raise RefusedError(objection)
    return state


def own_party(session: Session) -> Any:
    """A built or favourite party as it stood at the first door. None for a quick crawl, or if the save lacks it."""
    opening = session.saved().opening
    if session.quick or opening is None or opening.progress.room != ENTRANCE or opening.progress.fled:
        return None
    top, book, state = session.listing.tabletop(), session.crawl.book, opening.state
    ready = session.crawl.ruleset.ready_party(book, session.crawl.ruleset.house(state))
    # A spell may have been cast at the entrance, and what it cost is not part of the party.
    for place in range(len(state.heroes)):
        hero = Who(Side.HERO, place)
        sheet = top.sheet(book, state, hero)
        if spent := {what: full for what, full in top.at_full(book, state, place).items() if sheet[what] != full}:
            state = top.edit(book, state, hero, spent)
    return _in_place_of(ready, _muster(state), _earned(state, ready), "the party")


def must_fit(listing: Listing, book: Any, state: Any) -> None:
    """Refuse a party that was built under another book, if this one lacks something that it needs."""
    rules = listing.ruleset()
    with _setting_out("this party"):
        for objection in _objections(listing, book, state, rules.ready_party(book, rules.house(state))):
            raise RefusedError(objection)


@contextmanager
def _setting_out(party: str) -> Iterator[None]:
    try:
        yield
    except (RefusedError, LookupError, ValueError) as error:
        cause = f"this content has no {error}; was it made with a pack?" if isinstance(error, KeyError) else error
        raise RefusedError(f"{party} cannot set out: {cause}") from error


def _muster(state: Any) -> Muster:
    return Muster(**{part: getattr(state, part, ()) for part in keys_of(Muster)})


def _earned(state: Any, ready: Any) -> dict[str, int]:
    has = _counts(state)
    return {what: has[what] - usual for what, usual in _counts(ready).items() if has[what] > usual}


def _in_place_of(ready: Any, party: Muster, earned: dict[str, int], source: str) -> Any:
    counts = _counts(ready)
    party = evolve(party, order=party.order or tuple(range(len(party.heroes))))
    changes = {part: toml.unstructure(getattr(party, part)) for part in keys_of(Muster) if hasattr(ready, part)}
    supplies = {what: counts[what] + max(more, 0) for what, more in earned.items() if what in counts}
    return toml.structure(toml.unstructure(ready) | changes | supplies, type(ready), source)


def _counts(state: Any) -> dict[str, int]:
    return {what: count for what, count in asdict(state, recurse=False).items() if type(count) is int}


def _objections(listing: Listing, book: Any, state: Any, ready: Any) -> Iterator[str]:
    """Only the first means anything, as each check rests on those before it."""
    rules, places = listing.ruleset(), list(range(len(state.heroes)))
    if not 0 < len(places) <= len(ready.heroes):
        yield f"a party has 1 to {len(ready.heroes)} heroes, and this has {len(places)}"
    if sorted(getattr(state, "order", places)) != places:
        yield f"its order must have each of {', '.join(map(str, places))} once"
    for place in places:
        yield from _hero_objections(listing, book, state, place)
    yield from filter(None, [rules.unready(book, state), "it is in a fight" * rules.fighting(state)])
    # Whatever a hero has that the book does not is missed here, and not in mid-crawl.
    rules.board(book, state, Stage.FORK)
    for action in (*rules.building(book, state), *rules.formation(book, state), *rules.at_fork(book, state)):
        action.caption(book, state)


def _hero_objections(listing: Listing, book: Any, state: Any, place: int) -> Iterator[str]:
    """A hero is held to the ranges and limits that a table has."""
    top, who = listing.tabletop(), Who(Side.HERO, place)
    *others, name = top.names(state, Side.HERO)[: place + 1]
    yield from stored_name_objections(name, others)
    sheet, fields = top.sheet(book, state, who), top.fields(book, Side.HERO)
    for what, value in sheet.items():
        if type(value) is int and not fields[what].least <= value <= fields[what].most:
            yield f"{name}'s {what} runs from {fields[what].least} to {fields[what].most}"
    if place not in state.standing or any(
        sheet[what] != full for what, full in top.at_full(book, state, place).items()
    ):
        yield f"{name} is not at full strength"
    yield from (f"{name}: {objection}" for objection in top.limits(book, top.kind(state, who), sheet))
