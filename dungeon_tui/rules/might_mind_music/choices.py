"""Which options a crawl puts to the player, and in what order. What has no job at the moment is left out."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache, partial

from dungeon_tui.rules.core.dungeon import Role, Room
from dungeon_tui.rules.core.steps import Choice
from dungeon_tui.rules.might_mind_music.attempts import attacks, castings, ways_for_all, ways_to
from dungeon_tui.rules.might_mind_music.book import Book, Stat
from dungeon_tui.rules.might_mind_music.coins import Feat
from dungeon_tui.rules.might_mind_music.encounters import SneakBy, TalkDown, Unnerve, is_opening
from dungeon_tui.rules.might_mind_music.exits import Flee
from dungeon_tui.rules.might_mind_music.finds import Leave, ReadScroll, Take, item_in
from dungeon_tui.rules.might_mind_music.magic import jobs
from dungeon_tui.rules.might_mind_music.orders import FightOn
from dungeon_tui.rules.might_mind_music.rooms import (
    Brave,
    BuyScroll,
    Camp,
    OpenCache,
    Parley,
    Pray,
    RestByCandle,
    hazard_stat,
    needs_rest,
)
from dungeon_tui.rules.might_mind_music.rounds import tempers
from dungeon_tui.rules.might_mind_music.state import Action, State

_FIGHT_ON = FightOn()
_PROMPTS = {
    Role.PARLEY: "Who will talk?",
    Role.CAMP: "A good place to rest",
    Role.PEDLAR: "Will you swap?",
    Role.SHRINE: "Will anyone pray?",
    Role.CACHE: "It is trapped",
}


def in_room(book: Book, state: State, room: Room) -> Choice:
    if state.living_foes:
        peaceable = is_opening(state) and room.role is not Role.BOSS
        prompt = "Fight, talk or sneak?" if peaceable else "Who takes the stone?"
        if state.temper:
            prompt = f"Angry foes: {tempers(book, state)}"
        return Choice.among(prompt, _in_fight(book, state, room), book, state)
    if state.foes:
        return Choice.among("The room is yours", [Leave()], book, state)
    if state.looted:
        return Choice.among("Who takes it?", [Leave(), *_takings(book, state, room)], book, state)
    prompt = _PROMPTS.get(room.role) or f"It calls for {hazard_stat(room).title()}"
    return Choice.among(prompt, _business(book, state, room), book, state)


def at_fork(book: Book, state: State) -> Iterator[Action]:
    if needs_rest(state):
        yield RestByCandle(book.wax.rest)
    for hero in state.standing:
        yield from _spells(book, state, hero)
    yield from _scrolls(book, state, state.standing[:1])


def _in_fight(book: Book, state: State, room: Room) -> list[Action]:
    """The everyday moves come first, as a short menu shows few lines."""
    heroes, foes, kin = state.yet_to_act, tuple(state.living_foes), room.kin
    options: list[Action] = []
    paid_attacks: list[Action] = []
    for hero in heroes:
        bare, paid = attacks(book, hero, foes, kin, hero == heroes[0], state.heroes[hero].means, state.ground)
        options += bare
        paid_attacks += paid
        if state.heroes[hero].spells:
            options += _spells(book, state, hero)
    if room.role is Role.BOSS:
        if not state.talked and state.foes[0].alive:
            options += _by_anyone(book, state, Unnerve, kin)
    elif is_opening(state):
        options += _by_anyone(book, state, TalkDown, kin)
        options += _by_anyone(book, state, SneakBy, kin)
    options.append(_FIGHT_ON)
    return [*options, *_scrolls(book, state, heroes), *paid_attacks, *_by_anyone(book, state, Flee, "")]


def _by_anyone(book: Book, state: State, feat: Callable[[int], Feat], sort: str) -> list[Action]:
    """A feat that is barred to all the heroes or to none. One that is barred is not worth paying for."""
    first = _shared(feat, state.yet_to_act[0])
    purses = tuple([(hero, state.heroes[hero].means) for hero in state.yet_to_act])
    return ways_for_all(book, feat, first.stat(state), sort, purses, state.ground, not first.objection(book, state))


@cache
def _shared(feat: Callable[[int], Feat], hero: int) -> Feat:
    return feat(hero)


def _business(book: Book, state: State, room: Room) -> Iterator[Action]:
    if room.role is not Role.HAZARD:
        yield Leave()
    match room.role:
        case Role.HAZARD:
            stat = hazard_stat(room)
            yield from _one_throw(book, state, partial(Brave, room=room), stat, stat, plain=True)
        case Role.CACHE:
            yield from _one_throw(book, state, partial(OpenCache, room=room), "mind", "")
        case Role.PARLEY:
            yield from _one_throw(book, state, partial(Parley, room=room), "music", room.kin)
        case Role.CAMP:
            yield Camp(book.wax.camp)
        case Role.SHRINE:
            yield from map(Pray, sorted(state.standing, key=lambda hero: -state.heroes[hero].rung))
        case Role.PEDLAR:
            yield from (swap for swap in _takings(book, state, room) if swap.old)
            for hero in state.standing:
                yield from (BuyScroll(hero, item, room) for item in _cheapest_first(book, state, hero))


def _takings(book: Book, state: State, room: Room) -> Iterator[Take]:
    for hero in state.standing:
        yield from (Take(hero, item_in(book, room), old) for old in ("", *_cheapest_first(book, state, hero)))


def _cheapest_first(book: Book, state: State, hero: int) -> list[str]:
    return sorted(state.heroes[hero].items, key=lambda item: not book.items[item].ordinary)


def _one_throw(
    book: Book, state: State, feat: Callable[[int], Feat], stat: Stat, sort: str, *, plain: bool = False
) -> Iterator[Action]:
    """Each hero's ways to make it, the likeliest hero first, and the magic that could prepare it."""
    heroes = sorted(state.standing, key=lambda hero: -state.heroes[hero].left[stat])
    for hero in heroes:
        yield from ways_to(book, state, feat(hero), sort, plain=plain and hero == heroes[0])
        yield from _spells(book, state, hero, ahead=stat)
    yield from _scrolls(book, state, heroes[:1], ahead=stat)


def _spells(book: Book, state: State, hero: int, ahead: Stat | None = None) -> list[Action]:
    options: list[Action] = []
    for spell in state.heroes[hero].spells:
        if wanted := jobs(book, state, spell, ahead):
            options += castings(book, hero, spell, wanted, state.heroes[hero].means, state.ground)
    return options


def _scrolls(book: Book, state: State, readers: list[int], ahead: Stat | None = None) -> list[Action]:
    options: list[Action] = []
    for scroll in dict.fromkeys(state.scrolls):
        options += _readings(tuple(readers), scroll, jobs(book, state, book.spells[scroll], ahead))
    return options


@lru_cache(maxsize=1024)
def _readings(readers: tuple[int, ...], scroll: str, wanted: tuple[int, ...]) -> list[Action]:
    return [ReadScroll(hero, scroll, target) for hero in readers for target in wanted]
