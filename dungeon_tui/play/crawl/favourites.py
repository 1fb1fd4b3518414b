"""From the builder's party to a favourite or to another crawl, and back to a party at the first door."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from attrs import asdict, evolve, fields_dict

from dungeon_tui.play.crawl.session import Session
from dungeon_tui.rules.core.dungeon import ENTRANCE
from dungeon_tui.rules.core.errors import RefusedError, unknown_name
from dungeon_tui.rules.core.names import LONGEST_NAME, printable, stored_name_objections
from dungeon_tui.rules.core.progress import Stage
from dungeon_tui.rules.core.protocols import BookLike, StateLike
from dungeon_tui.rules.core.table_rules import Side, TableRules, Who
from dungeon_tui.rules.registry import RulesetInfo
from dungeon_tui.storage.files.serialization import structure, unstructure
from dungeon_tui.storage.user import favourites
from dungeon_tui.storage.user.favourites import BuiltParty


def keep(session: Session, name: str, state: StateLike) -> None:
    """Keep the party of this state, which belongs to the session's crawl."""
    rules, book = session.crawl.ruleset, session.crawl.book
    ready = rules.ready_party(book, state.house)
    for objection in _objections(session.ruleset_info, book, state, ready):
        raise RefusedError(objection)
    favourites.add(session.ruleset_info, printable(name), _muster(state), _earned(state, ready))


def suggested_name(session: Session) -> str:
    leader = session.board.heroes[0].name
    name = f"{leader}'s party"
    return name if len(name) <= LONGEST_NAME else leader


def with_favourite(ruleset_info: RulesetInfo, name: str, book: BookLike, ready: StateLike) -> Any:
    """The `ready` party's state, with the favourite's heroes in their place."""
    favourite = favourites.find(ruleset_info, printable(name))
    earned = favourite.written.earned
    state = _in_place_of(ready, favourite.written.party, earned, str(favourite.path))
    with _setting_out(f"{favourite.path}: the party {favourite.name!r}"):
        for what in earned.keys() - _counts(ready):
            raise unknown_name("supply", what, _counts(ready))
        for objection in _objections(ruleset_info, book, state, ready):
            raise RefusedError(objection)
    return state


def own_party(session: Session) -> Any:
    """A built or favourite party as it stood at the first door. None for a quick crawl, or if the save lacks it."""
    opening = session.saved().opening
    if session.quick or opening is None or opening.progress.room != ENTRANCE or opening.progress.fled:
        return None
    book, state = session.crawl.book, opening.state
    ready = session.crawl.ruleset.ready_party(book, state.house)
    if session.ruleset_info.has_table:
        state = _at_full_strength(session.ruleset_info.table_rules(), book, state)
    return _in_place_of(ready, _muster(state), _earned(state, ready), "the party")


def _at_full_strength(table_rules: TableRules, book: BookLike, state: StateLike) -> StateLike:
    """A spell may have been cast at the entrance, and what it cost is not part of the party."""
    for place in range(len(state.heroes)):
        hero = Who(Side.HERO, place)
        sheet, maxima = table_rules.sheet(book, state, hero), table_rules.hero_maxima(book, state, place)
        if spent := {field: full for field, full in maxima.items() if sheet[field] != full}:
            state = table_rules.edit(book, state, hero, spent)
    return state


def must_fit(ruleset_info: RulesetInfo, book: BookLike, state: StateLike) -> None:
    """Refuse a party that was built under another book, if this one lacks something that it needs."""
    rules = ruleset_info.ruleset()
    with _setting_out("this party"):
        for objection in _objections(ruleset_info, book, state, rules.ready_party(book, state.house)):
            raise RefusedError(objection)


@contextmanager
def _setting_out(party: str) -> Iterator[None]:
    try:
        yield
    except (RefusedError, LookupError, ValueError) as error:
        cause = f"this content has no {error}; was it made with a pack?" if isinstance(error, KeyError) else error
        raise RefusedError(f"{party} cannot set out: {cause}") from error


def _muster(state: StateLike) -> BuiltParty:
    return BuiltParty(**{part: getattr(state, part, ()) for part in fields_dict(BuiltParty)})


def _earned(state: StateLike, ready: StateLike) -> dict[str, int]:
    has = _counts(state)
    return {what: has[what] - usual for what, usual in _counts(ready).items() if has[what] > usual}


def _in_place_of(ready: StateLike, party: BuiltParty, earned: dict[str, int], source: str) -> Any:
    counts = _counts(ready)
    party = evolve(party, order=party.order or tuple(range(len(party.heroes))))
    changes = {part: unstructure(getattr(party, part)) for part in fields_dict(BuiltParty) if hasattr(ready, part)}
    supplies = {what: counts[what] + max(more, 0) for what, more in earned.items() if what in counts}
    return structure(unstructure(ready) | changes | supplies, type(ready), source)


def _counts(state: StateLike) -> dict[str, int]:
    return {what: count for what, count in asdict(state, recurse=False).items() if type(count) is int}


def _objections(ruleset_info: RulesetInfo, book: BookLike, state: StateLike, ready: StateLike) -> Iterator[str]:
    """Only the first means anything, as each check rests on those before it."""
    rules, places = ruleset_info.ruleset(), list(range(len(state.heroes)))
    if not 0 < len(places) <= len(ready.heroes):
        yield f"a party has 1 to {len(ready.heroes)} heroes, and this has {len(places)}"
    if sorted(getattr(state, "order", places)) != places:
        yield f"its order must have each of {', '.join(map(str, places))} once"
    for place in places:
        yield from _hero_objections(ruleset_info, book, state, place)
    if reason := rules.not_ready_reason(book, state):
        yield reason
    if state.round:
        yield "it is in a fight"
    # Whatever a hero has that the book does not is missed here, and not in mid-crawl.
    rules.board(book, state, Stage.FORK)
    for action in (
        *rules.builder_options(book, state),
        *rules.formation_options(book, state),
        *rules.fork_options(book, state),
    ):
        action.caption(book, state)


def _hero_objections(ruleset_info: RulesetInfo, book: BookLike, state: StateLike, place: int) -> Iterator[str]:
    """A hero is held to the ranges and limits that a table has."""
    *others, name = (hero.name for hero in state.heroes[: place + 1])
    yield from stored_name_objections(name, others)
    if not ruleset_info.has_table:
        return
    table_rules, who = ruleset_info.table_rules(), Who(Side.HERO, place)
    sheet, fields = table_rules.sheet(book, state, who), table_rules.fields(book, Side.HERO)
    for what, value in sheet.items():
        if type(value) is int and not fields[what].least <= value <= fields[what].most:
            yield f"{name}'s {what} runs from {fields[what].least} to {fields[what].most}"
    if place not in state.standing or any(
        sheet[what] != full for what, full in table_rules.hero_maxima(book, state, place).items()
    ):
        yield f"{name} is not at full strength"
    yield from (f"{name}: {objection}" for objection in table_rules.limits(book, table_rules.kind(state, who), sheet))
