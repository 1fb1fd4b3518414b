"""When each spell and special has a job to do in a crawl, and at whom. What has none is left off the menu."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial

from dungeon_tui.rules.core.events import kebab_case
from dungeon_tui.rules.core.memo import cache_last_call
from dungeon_tui.rules.crawler import aid_spells as aid
from dungeon_tui.rules.crawler.battle_spells import BurningHands, DivineSmite, FireBall, TrollTheDead
from dungeon_tui.rules.crawler.book import Book
from dungeon_tui.rules.crawler.foes import blows_coming
from dungeon_tui.rules.crawler.gear import usable
from dungeon_tui.rules.crawler.harm import patients
from dungeon_tui.rules.crawler.light import darkness
from dungeon_tui.rules.crawler.magic_missile import MagicMissile
from dungeon_tui.rules.crawler.specials import ActionSurge, Persevere, SecondWind, WeakSpot
from dungeon_tui.rules.crawler.state import Action, State
from dungeon_tui.rules.crawler.turns import foes_in_reach

Kind = Callable[..., Action]
Targets = Sequence[object]
Job = Callable[[Book, State, int], Targets]

NO_TARGET: Targets = (None,)


@lru_cache(maxsize=4096)
def each(kind: Kind, hero: int, *targets: object, **rest: str) -> tuple[Action, ...]:
    """A hero's option against each target. The same few are offered at every turn, so they are shared."""
    return tuple(kind(hero, **rest) if target is None else kind(hero, target, **rest) for target in targets)


def _always(book: Book, state: State, hero: int) -> Targets:
    return NO_TARGET


def _if(holds: object) -> Targets:
    return NO_TARGET if holds else ()


@cache_last_call
def _exposed(state: State) -> list[int]:
    """Those whom a blow is coming at, and the front row, which is also in the way of a Fire Ball."""
    return list(dict.fromkeys([*blows_coming(state), *state.heroes_in("front")]))


def _weak_spots(book: Book, state: State, hero: int) -> Targets:
    found = state.heroes[hero].weak_spots
    return [foe for foe in state.living_foes if state.foes[foe].armour and state.foes[foe].name not in found]


def _smitten(book: Book, state: State, hero: int) -> Targets:
    return foes_in_reach(state, state.heroes[hero].row) if usable(book, state.heroes[hero]) else ()


def _any_undead(book: Book, state: State, hero: int) -> Targets:
    front = [state.foes[foe] for foe in state.foes_in("front")]
    return _if([foe for foe in front if foe.undead and not foe.acted and not foe.turned])


def _any_to_guide(book: Book, state: State, hero: int) -> Targets:
    return _if(not state.guided and [at for at in state.standing if at != hero and state.heroes[at].has_turn])


def _thirsty(book: Book, state: State, hero: int) -> Targets:
    return [at for at in patients(state) if state.heroes[at].standing and not state.heroes[at].vampiric]


def _portals(book: Book, state: State, hero: int) -> Targets:
    return [
        door for door in (("ahead", "behind") if state.visit.coming else ("behind",)) if door not in state.visit.held
    ]


_FOR_THE_DARK: dict[Kind, Job] = {aid.Light: lambda book, state, hero: _if(darkness(book, state, "back"))}
_AT_ANY_TIME: dict[Kind, Job] = _FOR_THE_DARK | {
    aid.HealingWord: lambda book, state, hero: patients(state),
    aid.HealingHands: lambda book, state, hero: patients(state),
    aid.Vampirism: _thirsty,
    SecondWind: lambda book, state, hero: _if(hero in patients(state)),
}
_IN_A_FIGHT: dict[Kind, Job] = _AT_ANY_TIME | {
    ActionSurge: lambda book, state, hero: _if(usable(book, state.heroes[hero])),
    WeakSpot: _weak_spots,
    Persevere: lambda book, state, hero: _if(hero in _exposed(state)),
    DivineSmite: _smitten,
    MagicMissile: lambda book, state, hero: [(foe,) for foe in state.living_foes],
    FireBall: lambda book, state, hero: ("back", "front") if state.foes_in("back") else ("front",),
    BurningHands: _always,
    TrollTheDead: lambda book, state, hero: _if([foe for foe in state.foes if 0 < foe.hp < foe.full_hp]),
    aid.Guide: _any_to_guide,
    aid.TurnUndead: _any_undead,
    aid.FogCloud: lambda book, state, hero: _if(not state.visit.fog),
    aid.Resistance: lambda book, state, hero: [at for at in _exposed(state) if not state.heroes[at].resisting],
    aid.HoldPortal: _portals,
}
_IN_THEIR_ROOMS = aid.Alarm, aid.DetectMagic, aid.SpeakWithDead


@cache_last_call
def _known(book: Book) -> dict[str, list[tuple[Kind, Kind]]]:
    """Each class's spells or specials in the order of their keys: the rules that it follows, and what makes one."""
    kinds = {kebab_case(kind.__name__): kind for kind in (*_IN_A_FIGHT, *_IN_THEIR_ROOMS)}
    known: dict[str, list[tuple[Kind, Kind]]] = {calling: [] for calling in book.classes}
    for name, power in sorted((book.spells | book.specials).items(), key=lambda one: one[1].key or "~"):
        model = power.works_as if name in book.spells else ""
        if kind := kinds.get(model or name):
            for calling in power.classes:
                known[calling].append((kind, partial(kind, alias=name) if model else kind))
    return known


def _uses(book: Book, state: State, heroes: Iterable[int], jobs: dict[Kind, Job]) -> list[Action]:
    known, options = _known(book), list[Action]()
    for hero in heroes:
        for kind, make in known[state.heroes[hero].calling]:
            if kind in jobs and (targets := jobs[kind](book, state, hero)):
                options += each(make, hero, *targets)
    return options


def in_a_fight(book: Book, state: State, hero: int) -> list[Action]:
    return _uses(book, state, (hero,), _IN_A_FIGHT)


def between_fights(book: Book, state: State) -> list[Action]:
    return _uses(book, state, state.standing, _AT_ANY_TIME if patients(state) else _FOR_THE_DARK)


def casts(book: Book, state: State, kind: Kind) -> list[Action]:
    """A spell whose job is in this room, from everyone who knows it."""
    return _uses(book, state, state.standing, {kind: _always})
