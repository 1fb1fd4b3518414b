"""From the builder's party to a favourite, and back to a party at the first door."""

from collections.abc import Iterator
from typing import Any

from attrs import asdict, evolve

from dungeon_tui.play.session import Session
from dungeon_tui.rules.core.names import name_objections, printable
from dungeon_tui.rules.core.progress import Stage
from dungeon_tui.rules.core.refusal import RefusedError, unknown
from dungeon_tui.rules.core.tabletop import Side, Who
from dungeon_tui.rules.registry import Listing
from dungeon_tui.storage import favourites, toml
from dungeon_tui.storage.favourites import Muster
from dungeon_tui.storage.shapes import keys_of


def keep(session: Session, name: str) -> None:
    listing, rules, book, state = session.listing, session.crawl.ruleset, session.crawl.book, session.game.state
    ready = rules.ready_party(book, rules.house(state))
    for objection in _objections(listing, book, state, ready):
        raise RefusedError(objection)
    has = _counts(state)
    earned = {what: has[what] - usual for what, usual in _counts(ready).items() if has[what] > usual}
    party = Muster(**{part: getattr(state, part, ()) for part in keys_of(Muster)})
    favourites.keep(listing, printable(name), party, earned)


def mustered(listing: Listing, name: str, book: Any, ready: Any) -> Any:
    """The `ready` party's state, with the favourite's heroes in their place."""
    favourite = favourites.named(listing, printable(name))
    party, earned, counts = favourite.written.party, favourite.written.earned, _counts(ready)
    party = evolve(party, order=party.order or tuple(range(len(party.heroes))))
    changes = {part: list(getattr(party, part)) for part in keys_of(Muster) if hasattr(ready, part)}
    supplies = {what: counts[what] + max(more, 0) for what, more in earned.items() if what in counts}
    state = toml.structure(toml.unstructure(ready) | changes | supplies, type(ready), favourite.path)
    try:
        for what in earned.keys() - counts:
            raise unknown("supply", what, counts)
        for objection in _objections(listing, book, state, ready):
            raise RefusedError(objection)
    except (RefusedError, LookupError, ValueError) as error:
        cause = f"this content has no {error}; was it made with a pack?" if isinstance(error, KeyError) else error
        raise RefusedError(f"{favourite.path}: the party {favourite.name!r} cannot set out: {cause}") from error
    return state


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
    yield from name_objections(name, others)
    sheet, fields = top.sheet(book, state, who), top.fields(book, Side.HERO)
    for what, value in sheet.items():
        if type(value) is int and not fields[what].least <= value <= fields[what].most:
            yield f"{name}'s {what} runs from {fields[what].least} to {fields[what].most}"
    if place not in state.standing or any(
        sheet[what] != full for what, full in top.at_full(book, state, place).items()
    ):
        yield f"{name} is not at full strength"
    yield from (f"{name}: {objection}" for objection in top.limits(book, top.kind(state, who), sheet))
