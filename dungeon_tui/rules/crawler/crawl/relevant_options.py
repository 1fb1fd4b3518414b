"""When each spell and special is of some use in a crawl, and on whom. The menu leaves out the rest."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
from math import inf

from dungeon_tui.rules.core.memo import cache_last_call
from dungeon_tui.rules.crawler.book import Book
from dungeon_tui.rules.crawler.crawl.encounters import blows_coming
from dungeon_tui.rules.crawler.state import Action, State
from dungeon_tui.rules.crawler.written.gear import usable_weapons
from dungeon_tui.rules.crawler.written.harm import hurt_heroes
from dungeon_tui.rules.crawler.written.light import darkness
from dungeon_tui.rules.crawler.written.powers import Spell, SpellOnFoe, SpellOnHero, UsePower
from dungeon_tui.rules.crawler.written.rows import foes_in_reach
from dungeon_tui.rules.crawler.written.specials import ActionSurge, Persevere, SecondWind, WeakSpot
from dungeon_tui.rules.crawler.written.spells import SPELLS, aid
from dungeon_tui.rules.crawler.written.spells.damage import DivineSmite, FireBall, TrollTheDead
from dungeon_tui.rules.crawler.written.spells.magic_missile import MagicMissile

ActionMaker = Callable[..., Action]
# A power is offered once for each target, which becomes its second argument. With no targets, it is not offered.
Targets = Sequence[object]
TargetFinder = Callable[[Book, State, int], Targets]
TargetFinders = dict[type[UsePower], TargetFinder]

UNTARGETED: Targets = (None,)  # one option, for a power that takes no target


@lru_cache(maxsize=4096)
def make_actions(make: ActionMaker, hero: int, *targets: object, **fields: str) -> tuple[Action, ...]:
    """A hero's action against each target. The same few are offered at every turn, so they are cached."""
    return tuple(make(hero, **fields) if target is None else make(hero, target, **fields) for target in targets)


def _offer_if(condition: object) -> Targets:
    return UNTARGETED if condition else ()


def _always(book: Book, state: State, hero: int) -> Targets:
    return UNTARGETED


def every_target(spell: type[Spell]) -> TargetFinder:
    """The default for a spell: it is offered in every fight, at anyone that it can be cast on."""
    if issubclass(spell, SpellOnFoe):
        return lambda book, state, hero: state.living_foes
    if issubclass(spell, SpellOnHero):
        return lambda book, state, hero: range(len(state.heroes))
    return _always


@cache_last_call
def _exposed_heroes(state: State) -> list[int]:
    """Those whom a blow is coming at, and the front row, which is also in the way of a Fire Ball."""
    return list(dict.fromkeys([*blows_coming(state), *state.heroes_in("front")]))


def _weak_spot_targets(book: Book, state: State, hero: int) -> Targets:
    found = state.heroes[hero].weak_spots
    return [foe for foe in state.living_foes if state.foes[foe].armour and state.foes[foe].name not in found]


def _divine_smite_targets(book: Book, state: State, hero: int) -> Targets:
    return foes_in_reach(state, state.heroes[hero].row) if usable_weapons(book, state.heroes[hero]) else ()


def _turn_undead_targets(book: Book, state: State, hero: int) -> Targets:
    foes = [state.foes[foe] for foe in aid.TurnUndead(hero).foes(book, state)]
    return _offer_if([foe for foe in foes if not foe.acted and not foe.turned])


def _guide_targets(book: Book, state: State, hero: int) -> Targets:
    others_to_act = [other for other in state.standing if other != hero and state.heroes[other].has_turn]
    return _offer_if(others_to_act and not state.guided)


def _vampirism_targets(book: Book, state: State, hero: int) -> Targets:
    return [hurt for hurt in hurt_heroes(state) if state.heroes[hurt].standing and not state.heroes[hurt].vampiric]


def _resistance_targets(book: Book, state: State, hero: int) -> Targets:
    return [exposed for exposed in _exposed_heroes(state) if not state.heroes[exposed].resisting]


def _hold_portal_targets(book: Book, state: State, hero: int) -> Targets:
    doors = ("ahead", "behind") if state.visit.coming else ("behind",)
    return [door for door in doors if door not in state.visit.held]


# The first two groups are offered both in a fight and between fights.
_AT_ANY_TIME: TargetFinders = {
    aid.Light: lambda book, state, hero: _offer_if(darkness(book, state, "back")),
}
_WHILE_SOMEONE_IS_HURT: TargetFinders = {
    aid.HealingWord: lambda book, state, hero: hurt_heroes(state),
    aid.HealingHands: lambda book, state, hero: hurt_heroes(state),
    aid.Vampirism: _vampirism_targets,
    SecondWind: lambda book, state, hero: _offer_if(hero in hurt_heroes(state)),
}
_ONLY_IN_A_FIGHT: TargetFinders = {
    ActionSurge: lambda book, state, hero: _offer_if(usable_weapons(book, state.heroes[hero])),
    WeakSpot: _weak_spot_targets,
    Persevere: lambda book, state, hero: _offer_if(hero in _exposed_heroes(state)),
    DivineSmite: _divine_smite_targets,
    MagicMissile: lambda book, state, hero: [(foe,) for foe in state.living_foes],
    FireBall: lambda book, state, hero: ("back", "front") if state.foes_in("back") else ("front",),
    TrollTheDead: lambda book, state, hero: _offer_if([foe for foe in state.foes if 0 < foe.hp < foe.full_hp]),
    aid.Guide: _guide_targets,
    aid.TurnUndead: _turn_undead_targets,
    aid.FogCloud: lambda book, state, hero: _offer_if(not state.visit.fog),
    aid.Resistance: _resistance_targets,
    aid.HoldPortal: _hold_portal_targets,
}
# `options.py` offers these in the rooms where they do something.
_ONLY_IN_CERTAIN_ROOMS = aid.Alarm, aid.DetectMagic, aid.SpeakWithDead

_DEFAULTS: TargetFinders = {spell: every_target(spell) for spell in SPELLS if spell not in _ONLY_IN_CERTAIN_ROOMS}
_IN_A_FIGHT = _DEFAULTS | _AT_ANY_TIME | _WHILE_SOMEONE_IS_HURT | _ONLY_IN_A_FIGHT


def powers_in_a_fight(book: Book, state: State, hero: int, budget: float = inf) -> list[Action]:
    """With a `budget`, those that the book prices above it are left out."""
    return _useful_powers(book, state, (hero,), _IN_A_FIGHT, budget)


def powers_between_fights(book: Book, state: State) -> list[Action]:
    finders = _AT_ANY_TIME | _WHILE_SOMEONE_IS_HURT if hurt_heroes(state) else _AT_ANY_TIME
    return _useful_powers(book, state, state.standing, finders)


def castings_of(book: Book, state: State, spell: type[Spell]) -> list[Action]:
    """An option for each standing hero who knows this spell, or one that works as it."""
    return _useful_powers(book, state, state.standing, {spell: _always})


def _useful_powers(
    book: Book, state: State, heroes: Iterable[int], finders: TargetFinders, budget: float = inf
) -> list[Action]:
    known = _powers_by_calling(book)
    options: list[Action] = []
    for hero in heroes:
        for kind, make, cost in known[state.heroes[hero].calling]:
            if cost <= budget and kind in finders and (targets := finders[kind](book, state, hero)):
                options += make_actions(make, hero, *targets)
    return options


@cache_last_call
def _powers_by_calling(book: Book) -> dict[str, list[tuple[type[UsePower], ActionMaker, int]]]:
    """Each power that a class knows, in the order of the menu: the class of its action, its maker and its cost."""
    kinds = {kind.verb: kind for kind in [*_IN_A_FIGHT, *SPELLS]}
    powers = book.spells | book.specials
    known: dict[str, list[tuple[type[UsePower], ActionMaker, int]]] = {calling: [] for calling in book.classes}
    # The menu is in the order of the shortcuts. A power with none goes last, as "~" sorts after every key.
    for name in sorted(powers, key=lambda name: powers[name].key or "~"):
        model = powers[name].works_as if name in book.spells else ""
        # Smite and Aim are not among the kinds, as an attack offers them itself.
        if kind := kinds.get(model or name):
            make: ActionMaker = kind
            if model:
                make = partial(make, alias=name)
            for calling in powers[name].classes:
                known[calling].append((kind, make, powers[name].cost))
    return known
