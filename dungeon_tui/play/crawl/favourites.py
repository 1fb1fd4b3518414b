"""Taking a built party out of one crawl, to keep as a favourite or to set out with in another."""

from collections.abc import Iterator
from contextlib import contextmanager

from attrs import asdict, evolve, fields_dict

from dungeon_tui.play.crawl.session import Session
from dungeon_tui.rules.core.dungeon import ENTRANCE
from dungeon_tui.rules.core.errors import RefusedError, unknown_name
from dungeon_tui.rules.core.names import LONGEST_NAME, printable, stored_name_objections
from dungeon_tui.rules.core.progress import Stage
from dungeon_tui.rules.core.protocols import BookLike, StateLike
from dungeon_tui.rules.registry import RulesetInfo
from dungeon_tui.storage.files.serialization import structure, unstructure
from dungeon_tui.storage.user import favourites
from dungeon_tui.storage.user.favourites import BuiltParty, Favourite


def keep(session: Session, name: str, state: StateLike) -> None:
    """Keep the party of this state, which belongs to the session's crawl."""
    book = session.crawl.book
    ready = _ready_party(session)
    _check_party(session.ruleset_info, book, state, ready)
    earned = _extra_supplies(state, ready)
    favourites.add(session.ruleset_info, printable(name), _built_party(state), earned, session.company)


def _ready_party(session: Session) -> StateLike:
    """The state that the session's builder began from, with its trial and its starting relics."""
    return session.crawl.start(session.game.state.house, quick=True, **session.setup._asdict()).state


def suggested_name(session: Session) -> str:
    leader = session.board.heroes[0].name
    name = f"{leader}'s party"
    return name if len(name) <= LONGEST_NAME else leader


def find(ruleset_info: RulesetInfo, name: str, book: BookLike) -> Favourite:
    favourite = favourites.find(ruleset_info, printable(name))
    company = favourite.written.company
    with _refusing_as(f"{favourite.path}: the party {favourite.name!r}"):
        if company and company not in book.companies:
            raise unknown_name("company", company, book.companies)
    return favourite


def with_favourite(ruleset_info: RulesetInfo, favourite: Favourite, book: BookLike, ready: StateLike) -> StateLike:
    """The `ready` party's state, with the favourite's heroes in their place."""
    earned = favourite.written.earned
    state = _with_party(ready, favourite.written.party, earned, str(favourite.path))
    with _refusing_as(f"{favourite.path}: the party {favourite.name!r}"):
        for supply in earned:
            if supply not in _supplies(ready):
                raise unknown_name("supply", supply, _supplies(ready))
        _check_party(ruleset_info, book, state, ready)
    return state


def without_heroes(ready: StateLike) -> StateLike:
    """The ready party's supplies alone, for other heroes to join."""
    return _with_party(ready, BuiltParty(heroes=()), {}, "the party")


def own_party(session: Session, ready: StateLike | None = None) -> StateLike | None:
    """A built or favourite party as it stood at the first door. None for a quick crawl, or if the save lacks it.

    Given another crawl's `ready` party, it has that one's supplies and trial.
    """
    opening = session.saved().opening
    if session.quick or opening is None or opening.progress.room != ENTRANCE or opening.progress.fled:
        return None
    book, state = session.crawl.book, opening.state
    own_ready = _ready_party(session)
    if session.ruleset_info.has_table:
        # A spell may have been cast at the entrance, and what it cost is not part of the party.
        state = session.ruleset_info.table_rules().at_full_strength(book, state)
    return _with_party(ready or own_ready, _built_party(state), _extra_supplies(state, own_ready), "the party")


def check_fits_book(session: Session, state: StateLike) -> None:
    """Refuse a party that was built under another book, if the session's lacks something that it needs."""
    with _refusing_as("this party"):
        _check_party(session.ruleset_info, session.crawl.book, state, _ready_party(session))


@contextmanager
def _refusing_as(party: str) -> Iterator[None]:
    """Turn whatever goes wrong in the block into a refusal that names the party."""
    try:
        yield
    except (RefusedError, LookupError, ValueError) as error:
        cause = f"this content has no {error}; was it made with a pack?" if isinstance(error, KeyError) else error
        raise RefusedError(f"{party} cannot set out: {cause}") from error


def _built_party(state: StateLike) -> BuiltParty:
    return BuiltParty(**{part: getattr(state, part, ()) for part in fields_dict(BuiltParty)})


def _extra_supplies(state: StateLike, ready: StateLike) -> dict[str, int]:
    """The supplies that this party has beyond the ready party's, such as gold taken in place of a weapon."""
    present = _supplies(state)
    return {supply: present[supply] - usual for supply, usual in _supplies(ready).items() if present[supply] > usual}


def _with_party(ready: StateLike, party: BuiltParty, earned: dict[str, int], source: str) -> StateLike:
    """The ready party's state with these heroes instead. It is read afresh, so that a bad value is refused."""
    usual = _supplies(ready)
    party = evolve(party, order=party.order or tuple(range(len(party.heroes))))
    changes = {part: unstructure(getattr(party, part)) for part in fields_dict(BuiltParty) if hasattr(ready, part)}
    supplies = {supply: usual[supply] + max(extra, 0) for supply, extra in earned.items() if supply in usual}
    return structure(unstructure(ready) | changes | supplies, type(ready), source)


def _supplies(state: StateLike) -> dict[str, int]:
    """The state's whole numbers, which are its supplies."""
    return {supply: count for supply, count in asdict(state, recurse=False).items() if type(count) is int}


def _check_party(ruleset_info: RulesetInfo, book: BookLike, state: StateLike, ready: StateLike) -> None:
    """Refuse a party that the builder could not have made."""
    rules = ruleset_info.ruleset()
    indexes = list(range(len(state.heroes)))
    if not 0 < len(indexes) <= len(ready.heroes):
        raise RefusedError(f"a party has 1 to {len(ready.heroes)} heroes, and this has {len(indexes)}")
    if sorted(getattr(state, "order", indexes)) != indexes:
        raise RefusedError(f"its order must have each of {', '.join(map(str, indexes))} once")
    names = [hero.name for hero in state.heroes]
    for index, name in enumerate(names):
        if objection := next(stored_name_objections(name, names[:index]), ""):
            raise RefusedError(objection)
        if ruleset_info.has_table and (objection := ruleset_info.table_rules().new_hero_objection(book, state, index)):
            raise RefusedError(objection)
    if reason := rules.not_ready_reason(book, state):
        raise RefusedError(reason)
    if state.round:
        raise RefusedError("it is in a fight")
    # Showing the party fails if a hero has something that the book lacks. Better now than in mid-crawl.
    rules.board(book, state, Stage.FORK)
    for action in (
        *rules.builder_options(book, state),
        *rules.formation_options(book, state),
        *rules.fork_options(book, state),
    ):
        action.caption(book, state)
