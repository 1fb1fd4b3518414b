"""Finding the effects that wait for a moment: the ground's, the foes' traits, statuses, and what the party carries."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from attrs import evolve

from dungeon_tui.rules.core.base_book import Effect, NamedEffects
from dungeon_tui.rules.core.carried import Carried, HeldStatus, Token
from dungeon_tui.rules.core.effects.vocabulary import NOBODY, Occasion, Vocabulary
from dungeon_tui.rules.core.memo import cache_last_call, cache_per_book
from dungeon_tui.rules.core.protocols import BookLike, StateLike

RELIC_RULE, STORY_RULE, TRIAL_RULE, EFFECT_RULE = "D4", "D5", "D6", "D7"


class Source(NamedTuple):
    """Where an effect comes from."""

    id: str  # tells it from the other sources in play; a relic's is its id in the book
    name: str
    text: str
    rule: str


class Listener(NamedTuple):
    source: Source
    place: int  # among the source's effects
    effect: Effect

    @property
    def key(self) -> str:
        """Its name in `Carried.spent` and `Carried.running`."""
        return f"{self.effect.per} {self.source.id} {self.place}"

    def uses_left(self, carried: Carried) -> int:
        return self.effect.uses - carried.spent.count(self.key)

    def is_spent(self, carried: Carried) -> bool:
        return self.effect.uses > 0 and self.uses_left(carried) <= 0


class Waiting(NamedTuple):
    """Who may be waiting for one moment."""

    borne: bool  # whether the ground or a foe's trait may be
    statuses: list[tuple[HeldStatus, list[Listener]]]
    party: list[Listener]


class WaitingList:
    """Who may be waiting for each moment. Rules ask at every turn, so it is kept until what is carried changes."""

    def __init__(self, vocabulary: Vocabulary[Any, Any]) -> None:
        self._vocabulary = vocabulary
        self._last: tuple[object, object, dict[str, Waiting]] = None, None, {}
        self._make = cache_per_book(self._by_moment)

    def of(self, book: BookLike, carried: Carried) -> dict[str, Waiting]:
        last = self._last  # Another thread may replace it at any moment.
        if last[1] is not carried or last[0] is not book:
            made = self._make(book, carried.relics, carried.tokens, carried.trial, carried.vigil, carried.statuses)
            last = self._last = book, carried, made
        return last[2]

    def _by_moment(
        self,
        book: BookLike,
        relics: tuple[str, ...],
        tokens: tuple[Token, ...],
        trial: int,
        vigil: bool,
        statuses: tuple[HeldStatus, ...],
    ) -> dict[str, Waiting]:
        borne, party = self._vocabulary.borne_moments(book), _party_listeners(book, relics, tokens, trial, vigil)
        of_statuses: dict[str, list[tuple[HeldStatus, list[Listener]]]] = {}
        for held in statuses:
            status = book.statuses[held.status]
            for moment in status.by_moment:
                found = _listeners_of(status, moment, f"{held.status} on {held.side} {held.bearer}", EFFECT_RULE)
                of_statuses.setdefault(moment, []).append((held, found))
        return {
            moment: Waiting(moment in borne, of_statuses.get(moment, []), party.get(moment, []))
            for moment in {*borne, *party, *of_statuses}
        }


@cache
def waiting_list(vocabulary: Vocabulary[Any, Any]) -> WaitingList:
    return WaitingList(vocabulary)


def listeners(
    vocabulary: Vocabulary[Any, Any], moment: str, book: BookLike, state: StateLike, occasion: Occasion
) -> list[tuple[Listener, Occasion]]:
    """Each effect that waits for the moment, with the occasion as it sees it. No condition is tested here.

    A trait or a status acts when the moment is about its bearer. If the moment is about nobody on that side, it acts
    for every bearer who is still up.
    """
    waiting = waiting_list(vocabulary).of(book, state.carried).get(moment)
    return listeners_among(waiting, vocabulary, moment, book, state, occasion) if waiting else []


def listeners_among(
    waiting: Waiting,
    vocabulary: Vocabulary[Any, Any],
    moment: str,
    book: BookLike,
    state: StateLike,
    occasion: Occasion,
) -> list[tuple[Listener, Occasion]]:
    """As `listeners`, for a caller that has already looked in the waiting list."""
    found: list[tuple[Listener, Occasion]] = []
    if waiting.borne:
        if (ground := vocabulary.ground(book, state)) and moment in ground.by_moment:
            found += [(one, occasion) for one in _listeners_of(ground, moment, "the ground", vocabulary.ground_rule)]
        for foe in state.living_foes if occasion.foe == NOBODY else (occasion.foe,):
            for trait in vocabulary.traits(book, state, foe):
                if moment in trait.by_moment:
                    of_trait = _listeners_of(trait, moment, f"{trait.name} of foe {foe}", vocabulary.trait_rule)
                    seen_by_foe = occasion._replace(foe=foe) if occasion.foe == NOBODY else occasion
                    found += [(one, seen_by_foe) for one in of_trait]
    for held, of_status in waiting.statuses:
        if seen := _as_seen_by(held, state, occasion):
            for one in of_status:
                found.append((one, seen))
    for one in waiting.party:
        found.append((one, occasion))
    return found


def _listeners_of(named: NamedEffects, moment: str, source_id: str, rule: str) -> list[Listener]:
    source = Source(source_id, named.name, named.text, rule)
    return [Listener(source, place, effect) for place, effect in named.by_moment[moment]]


def _as_seen_by(held: HeldStatus, state: StateLike, occasion: Occasion) -> Occasion | None:
    """The occasion with the status's bearer in it, or None if it is about someone else."""
    if held.side == "hero":
        if occasion.hero != NOBODY:
            return occasion if state.heroes[occasion.hero].name == held.bearer else None
        return next((occasion._replace(hero=at) for at in state.standing if state.heroes[at].name == held.bearer), None)
    if held.side == "foe":
        if occasion.foe != NOBODY:
            return occasion if state.foes[occasion.foe].name == held.bearer else None
        return next((occasion._replace(foe=at) for at in state.living_foes if state.foes[at].name == held.bearer), None)
    return occasion


@cache_last_call
def party_listeners(book: BookLike, carried: Carried) -> dict[str, list[Listener]]:
    """By moment, the effects that have no bearer."""
    return _party_listeners(book, carried.relics, carried.tokens, carried.trial, carried.vigil)


@cache_per_book
def _party_listeners(
    book: BookLike, relics: tuple[str, ...], tokens: tuple[Token, ...], trial: int, vigil: bool
) -> dict[str, list[Listener]]:
    found: dict[str, list[Listener]] = {}
    for source_id, named, rule in _party_sources(book, relics, tokens, trial, vigil):
        for moment in named.by_moment:
            found.setdefault(moment, []).extend(_listeners_of(named, moment, source_id, rule))
    return found


def _party_sources(
    book: BookLike, relics: Sequence[str], tokens: Sequence[Token], trial: int, vigil: bool
) -> Iterator[tuple[str, NamedEffects, str]]:
    """Relics come last, so that they have the last word on a number."""
    for name, house_rule in book.house_rules.items():
        yield f"house rule {name}", house_rule, EFFECT_RULE
    if vigil and book.vigil:
        yield "the vigil", book.vigil, RELIC_RULE
    for name in list(book.trials)[:trial]:
        yield f"trial {name}", book.trials[name], TRIAL_RULE
    for token in tokens:
        if token.boss and (change := book.boss_changes.get(token.boss)):
            yield f"token {token.name}", evolve(change, name=token.name), STORY_RULE
    for relic in relics:
        yield relic, book.relics[relic], RELIC_RULE
