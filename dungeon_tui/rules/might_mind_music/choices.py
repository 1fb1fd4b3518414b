"""Which options a crawl puts to the player, and in what order. What has no job at the moment is left out."""

from collections.abc import Callable, Iterator
from functools import cache

from dungeon_tui.rules.core.dungeon import Role, Room
from dungeon_tui.rules.core.steps import Choice
from dungeon_tui.rules.might_mind_music import abilities
from dungeon_tui.rules.might_mind_music.attempts import ways_to
from dungeon_tui.rules.might_mind_music.book import Book, Spell, Stat
from dungeon_tui.rules.might_mind_music.coins import Feat
from dungeon_tui.rules.might_mind_music.encounters import SneakBy, TalkDown, Unnerve, is_opening
from dungeon_tui.rules.might_mind_music.exits import Flee
from dungeon_tui.rules.might_mind_music.fight import shared_attack
from dungeon_tui.rules.might_mind_music.finds import Leave, ReadScroll, Take, item_in
from dungeon_tui.rules.might_mind_music.magic import Cast, targets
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
from dungeon_tui.rules.might_mind_music.state import Action, State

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
            prompt = f"Who is next? Foes: +{state.temper} blow{'s' * (state.temper > 1)}"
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
    heroes, kin = state.yet_to_act, room.kin
    options: list[Action] = []
    paid_attacks: list[Action] = []
    for hero in heroes:
        for foe in state.living_foes:
            ways = ways_to(book, state, shared_attack(hero, foe), kin, plain=hero == heroes[0])
            options.append(ways[0])
            paid_attacks += ways[1:]
        if state.heroes[hero].spells:
            options += _spells(book, state, hero)
    if room.role is Role.BOSS:
        if not state.talked and state.foes[0].alive:
            options += _by_anyone(book, state, Unnerve, kin)
    elif is_opening(state):
        options += _by_anyone(book, state, TalkDown, kin) + _by_anyone(book, state, SneakBy, kin)
    options.append(FightOn())
    return [*options, *_scrolls(book, state, heroes), *paid_attacks, *_by_anyone(book, state, Flee, "")]


def _by_anyone(book: Book, state: State, feat: Callable[[int], Feat], sort: str) -> list[Action]:
    """A feat that is barred to all the heroes or to none. One that is barred is not worth paying for."""
    feats = [_shared(feat, hero) for hero in state.yet_to_act]
    most = 1 if feats[0].objection(book, state) else None
    return [way for one in feats for way in ways_to(book, state, one, sort)[:most]]


@cache
def _shared(feat: Callable[[int], Feat], hero: int) -> Feat:
    return feat(hero)


def _business(book: Book, state: State, room: Room) -> Iterator[Action]:
    if room.role is not Role.HAZARD:
        yield Leave()
    match room.role:
        case Role.HAZARD:
            stat = hazard_stat(room)
            for place, hero in enumerate(_best_at(state, stat)):
                yield from ways_to(book, state, Brave(hero, room), stat, plain=not place)
                yield from _spells(book, state, hero, ahead=stat)
        case Role.CACHE:
            for hero in _best_at(state, "mind"):
                yield from ways_to(book, state, OpenCache(hero, room))
                yield from _spells(book, state, hero, ahead="mind")
        case Role.PARLEY:
            for hero in _best_at(state, "music"):
                yield from ways_to(book, state, Parley(hero, room), room.kin)
                yield from _spells(book, state, hero, ahead="music")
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


def _best_at(state: State, stat: Stat) -> list[int]:
    return sorted(state.standing, key=lambda hero: -state.heroes[hero].left[stat])


def _spells(book: Book, state: State, hero: int, ahead: Stat | None = None) -> list[Action]:
    options: list[Action] = []
    for spell in state.heroes[hero].spells:
        for target in targets(state, spell):
            if _has_job(book, state, spell, target, ahead):
                options += ways_to(book, state, Cast(hero, spell, target))
    return options


def _scrolls(book: Book, state: State, readers: list[int], ahead: Stat | None = None) -> list[Action]:
    useful = [
        (scroll, target)
        for scroll in dict.fromkeys(state.scrolls)
        for target in targets(state, book.spells[scroll])
        if _has_job(book, state, book.spells[scroll], target, ahead)
    ]
    return [_reading(hero, scroll, target) for hero in readers for scroll, target in useful]


_reading = cache(ReadScroll)


def _has_job(book: Book, state: State, spell: Spell, target: int, ahead: Stat | None) -> bool:
    """Whether the spell would change anything, in a fight or with a throw of `ahead` to come."""
    fighting = bool(state.living_foes)
    match spell.kind:
        case "success":
            return (fighting or ahead is not None) and state.heroes[target].granted < spell.size
        case "raise":
            fresh = all(effect.source != spell.name for effect in state.heroes[target].effects)
            return fresh and (fighting or ahead == spell.raises)
        case "lower":
            foe = state.foes[target]
            return abilities.do(book, state, foe).count > 1 and all(one.source != spell.name for one in foe.effects)
        case "mend":
            return state.heroes[target].spent > 0
        case "escape":
            return fighting
        case "scout":
            return not fighting and not state.knows_map
        case "silence":
            return bool(state.foes[target].abilities)
        case "story":
            return False
