"""Which options a crawl puts to the player. What has no job just now is left out; what costs too much stays."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

from dungeon_tui.rules.core.dungeon import Role, Room
from dungeon_tui.rules.core.steps import Choice
from dungeon_tui.rules.core.thrift import keep_last
from dungeon_tui.rules.crawler import aid_spells as aid
from dungeon_tui.rules.crawler.attack import Attack, Reload
from dungeon_tui.rules.crawler.battle_spells import BurningHands, DivineSmite, FireBall, TrollTheDead
from dungeon_tui.rules.crawler.book import UNARMED, Book, Rank
from dungeon_tui.rules.crawler.foes import FoeAttack, next_blow, yet_to_act
from dungeon_tui.rules.crawler.gear import usable
from dungeon_tui.rules.crawler.harm import Potion, patients
from dungeon_tui.rules.crawler.light import darkness
from dungeon_tui.rules.crawler.loot import Buy, TakeWeapon
from dungeon_tui.rules.crawler.magic_missile import MagicMissile
from dungeon_tui.rules.crawler.passage import Flee
from dungeon_tui.rules.crawler.powers import Feat
from dungeon_tui.rules.crawler.rooms import Bargain, Bribe, Cross, Leave, PickFight, Pray, Rest
from dungeon_tui.rules.crawler.specials import ActionSurge, Persevere, SecondWind, WeakSpot
from dungeon_tui.rules.crawler.state import Action, State
from dungeon_tui.rules.crawler.turns import Swap, Wait, foes_in_reach

_BACK_FIRST: tuple[Rank, ...] = ("back", "front")
_PROMPTS = {
    Role.HAZARD: "Who goes first?",
    Role.PARLEY: "They have something you could use",
    Role.CAMP: "Will you rest?",
    Role.PEDLAR: "Will you buy?",
    Role.SHRINE: "Will you pray?",
    Role.CACHE: "Anything else here?",
}


def in_room(book: Book, state: State, room: Room) -> Choice:
    if state.living_foes:
        turns: list[Action] = []
        for hero in state.standing:
            if state.heroes[hero].has_turn:
                turns += _turn(book, state, hero)
        return Choice.among(_fight_prompt(book, state), [*turns, Flee()], book, state)
    business = _aftermath(state) if state.foes else _business(book, state, room)
    actions = [*_known(book, state, business), *_takers(book, state), *at_ease(book, state)]
    return Choice.among("The room is yours" if state.foes else _PROMPTS[room.role], actions, book, state)


def at_ease(book: Book, state: State) -> Iterator[Action]:
    """What can be done whenever there is no fight."""
    if state.potions:
        yield from [Potion(state.standing[0], patient) for patient in patients(state)]
    for hero in state.standing:
        yield from _care(book, state, hero)


def _known(book: Book, state: State, actions: Iterable[Action]) -> list[Action]:
    return [action for action in actions if not isinstance(action, Feat) or action.known(book, state)]


def _fight_prompt(book: Book, state: State) -> str:
    if state.visit.coming and "ahead" not in state.visit.held:
        return f"Your move: {len(state.visit.coming)} more due in round {book.fights.reinforcements_round}"
    return "Your move"


@lru_cache(maxsize=4096)
def _each(kind: Callable[..., Action], hero: int, *targets: object, **rest: str) -> tuple[Action, ...]:
    """A hero's option against each target. The same few are offered at every turn, so they are shared."""
    return tuple(kind(hero, target, **rest) for target in targets)


@lru_cache(maxsize=1024)
def _just(kind: Callable[[int], Action], hero: int) -> tuple[Action]:
    return (kind(hero),)


def _turn(book: Book, state: State, index: int) -> list[Action]:
    hero = state.heroes[index]
    options: list[Action] = []
    reach, weapons = foes_in_reach(state, hero.row), usable(book, hero)
    # A hero with nothing to use from the back row sees why.
    for weapon in weapons or hero.weapons[:1] or [UNARMED]:
        options += _each(Attack, index, *reach, weapon=weapon)
    if not hero.acted:
        if hero.unloaded and any(book.weapons[weapon].loads for weapon in weapons):
            options += _just(Reload, index)
        armed = bool(weapons)
        for power in _powers(book)[hero.calling]:
            options += _uses(book, state, index, power, armed)
        if state.potions:
            options += _each(Potion, index, *patients(state))
        options += _each(Swap, index, *state.heroes_in("back" if hero.row == "front" else "front"))
    options += _just(Wait, index)
    return options


@keep_last
def _blows(state: State) -> list[FoeAttack]:
    return [blow for foe in yet_to_act(state) if (blow := next_blow(state, foe))]


@keep_last
def _exposed(state: State) -> Iterable[int]:
    """Those whom a blow is coming at, and the front row, which is also in the way of a Fire Ball."""
    return dict.fromkeys([blow.hero for blow in _blows(state)] + state.heroes_in("front"))


@keep_last
def _powers(book: Book) -> dict[str, list[str]]:
    """Each class's spells or specials, in the order of their keys."""
    powers = sorted((book.spells | book.specials).items(), key=lambda power: power[1].key)
    return {calling: [verb for verb, power in powers if calling in power.classes] for calling in book.classes}


def _uses(book: Book, state: State, index: int, power: str, armed: bool) -> Iterable[Action]:
    """The jobs that a spell or a special has in this fight."""
    hero, visit = state.heroes[index], state.visit
    match power:
        case "action-surge" if armed:
            return _just(ActionSurge, index)
        case "weak-spot":
            armoured = (foe for foe in state.living_foes if state.foes[foe].armour)
            return _each(WeakSpot, index, *(foe for foe in armoured if state.foes[foe].name not in hero.weak_spots))
        case "second-wind" if hero.hp < hero.full_hp:
            return _just(SecondWind, index)
        case "persevere" if index in _exposed(state):
            return _just(Persevere, index)
        case "divine-smite" if armed:
            return _each(DivineSmite, index, *foes_in_reach(state, hero.row))
        case "magic-missile":
            return _each(MagicMissile, index, *[(foe,) for foe in state.living_foes])
        case "fire-ball":
            return _each(FireBall, index, *[row for row in _BACK_FIRST if state.foes_in(row)])
        case "burning-hands":
            return _just(BurningHands, index)
        case "troll-the-dead" if TrollTheDead(index).foes(state):
            return _just(TrollTheDead, index)
        case "guide" if not state.guided and any(one.has_turn for at, one in enumerate(state.heroes) if at != index):
            return _just(aid.Guide, index)
        case "healing-word":
            return _each(aid.HealingWord, index, *patients(state))
        case "healing-hands":
            return _each(aid.HealingHands, index, *patients(state))
        case "light" if _is_dim(book, state):
            return _just(aid.Light, index)
        case "turn-undead" if undead := aid.TurnUndead(index).foes(state):
            return _just(aid.TurnUndead, index) if any(blow.foe in undead for blow in _blows(state)) else ()
        case "fog-cloud" if not visit.fog:
            return _just(aid.FogCloud, index)
        case "resistance":
            return _each(aid.Resistance, index, *[at for at in _exposed(state) if not state.heroes[at].resisting])
        case "vampirism":
            hurt = (at for at in patients(state) if state.heroes[at].standing)
            return _each(aid.Vampirism, index, *[at for at in hurt if not state.heroes[at].vampiric])
        case "hold-portal":
            doors = ("ahead", "behind") if visit.coming else ("behind",)
            return _each(aid.HoldPortal, index, *[door for door in doors if door not in visit.held])
    return ()


@keep_last
def _is_dim(book: Book, state: State) -> bool:
    return darkness(book, state, "back") < 0


def _care(book: Book, state: State, index: int) -> Iterator[Action]:
    known = _powers(book)[state.heroes[index].calling]
    for patient in patients(state):
        if "healing-word" in known:
            yield aid.HealingWord(index, patient)
        if "healing-hands" in known:
            yield aid.HealingHands(index, patient)
        if "second-wind" in known and patient == index:
            yield SecondWind(index)
    if "light" in known and _is_dim(book, state):
        yield aid.Light(index)


def _aftermath(state: State) -> Iterator[Action]:
    yield Leave()
    if not state.knows_weakness:
        yield from map(aid.SpeakWithDead, state.standing)


def _takers(book: Book, state: State) -> list[Action]:
    """Those who could use the weapon that lies here; with none, one who shows why not."""
    takers: list[Action] = [TakeWeapon(hero) for hero in state.standing if state.visit.weapon]
    return [taker for taker in takers if not taker.objection(book, state)] or takers[:1]


def _business(book: Book, state: State, room: Room) -> Iterator[Action]:
    heroes = state.heroes
    if room.role is not Role.HAZARD:
        yield Leave()
    match room.role:
        case Role.HAZARD:
            sturdiest = sorted(state.standing, key=lambda hero: -heroes[hero].hp)
            yield from [Cross(hero, room) for hero in sturdiest]
        case Role.PARLEY:
            yield Bribe(room)
            yield from [Bargain(hero, room) for hero in sorted(state.standing, key=lambda at: -heroes[at].intelligence)]
            yield PickFight(room)
        case Role.CAMP:
            yield Rest(room)
            if patients(state) and not state.visit.alarm:
                yield from map(aid.Alarm, state.standing)
        case Role.PEDLAR:
            yield from map(Buy, book.wares)
        case Role.SHRINE:
            yield Pray(room)
    if room.role in (Role.SHRINE, Role.CACHE) and not state.visit.detected:
        yield from map(aid.DetectMagic, state.standing)
