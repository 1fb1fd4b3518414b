"""Which options a crawl puts to the player. What has no job just now is left out; what costs too much stays."""

from collections.abc import Iterable, Iterator
from itertools import chain

from dungeon_tui.rules.core.dungeon import Role, Room
from dungeon_tui.rules.core.steps import Choice
from dungeon_tui.rules.core.thrift import keep_last
from dungeon_tui.rules.crawler import aid_spells as aid
from dungeon_tui.rules.crawler.attack import Attack, Reload
from dungeon_tui.rules.crawler.battle_spells import BurningHands, DivineSmite, FireBall, TrollTheDead
from dungeon_tui.rules.crawler.book import UNARMED, Book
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
        turns = chain.from_iterable(_turn(book, state, hero) for hero in state.standing)
        return Choice.among(_fight_prompt(book, state), [*turns, Flee()], book, state)
    business = _aftermath(state) if state.foes else _business(book, state, room)
    actions = [*_known(book, state, business), *_takers(book, state), *at_ease(book, state)]
    return Choice.among("The room is yours" if state.foes else _PROMPTS[room.role], actions, book, state)


def at_ease(book: Book, state: State) -> Iterator[Action]:
    """What can be done whenever there is no fight."""
    if state.potions:
        yield from [Potion(state.standing[0], patient) for patient in patients(state)]
    yield from _known(book, state, chain.from_iterable(_care(book, state, hero) for hero in state.standing))


def _known(book: Book, state: State, actions: Iterable[Action]) -> list[Action]:
    return [action for action in actions if not isinstance(action, Feat) or action.known(book, state)]


def _fight_prompt(book: Book, state: State) -> str:
    if state.visit.coming and "ahead" not in state.visit.held:
        return f"Your move: {len(state.visit.coming)} more due in round {book.fights.reinforcements_round}"
    return "Your move"


def _turn(book: Book, state: State, index: int) -> Iterator[Action]:
    hero = state.heroes[index]
    if not hero.has_turn:
        return
    reach, weapons = foes_in_reach(state, hero.row), usable(book, hero)
    # A hero with nothing to use from the back row sees why.
    for weapon in weapons or hero.weapons[:1] or [UNARMED]:
        yield from [Attack(index, foe, weapon) for foe in reach]
    if not hero.acted:
        if hero.unloaded and any(book.weapons[weapon].loads for weapon in weapons):
            yield Reload(index)
        # Only the half that a class can have is looked at, which nearly halves the work of listing a turn.
        if book.classes[hero.calling].power == "mana":
            smites = (DivineSmite(index, foe) for foe in reach if weapons)
            spells = _known(
                book, state, chain(smites, _offence(state, index), _care(book, state, index), _defence(state, index))
            )
            yield from sorted(spells, key=lambda spell: book.spells[spell.verb].key)
        else:
            yield from _known(book, state, _specials(state, index, armed=bool(weapons)))
        if state.potions:
            yield from [Potion(index, patient) for patient in patients(state)]
        yield from [Swap(index, other) for other in state.standing if state.heroes[other].row != hero.row]
    yield Wait(index)


def _specials(state: State, index: int, *, armed: bool) -> Iterator[Action]:
    hero = state.heroes[index]
    if armed:
        yield ActionSurge(index)
    armoured = (foe for foe in state.living_foes if state.foes[foe].armour)
    yield from [WeakSpot(index, foe) for foe in armoured if state.foes[foe].name not in hero.weak_spots]
    if hero.hp < hero.full_hp:
        yield SecondWind(index)
    if index in _exposed(state):
        yield Persevere(index)


@keep_last
def _blows(state: State) -> list[FoeAttack]:
    return [blow for foe in yet_to_act(state) if (blow := next_blow(state, foe))]


@keep_last
def _exposed(state: State) -> Iterable[int]:
    """Those whom a blow is coming at, and the front row, which is also in the way of a Fire Ball."""
    return dict.fromkeys([*(blow.hero for blow in _blows(state)), *state.heroes_in("front")])


def _offence(state: State, index: int) -> Iterator[Action]:
    yield from [MagicMissile(index, (foe,)) for foe in state.living_foes]
    yield from [ball for ball in (FireBall(index, "back"), FireBall(index, "front")) if ball.foes(state)]
    yield BurningHands(index)
    if TrollTheDead(index).foes(state):
        yield TrollTheDead(index)
    if not state.guided and any(hero.has_turn for at, hero in enumerate(state.heroes) if at != index):
        yield aid.Guide(index)


def _care(book: Book, state: State, index: int) -> Iterator[Action]:
    for patient in patients(state):
        yield aid.HealingWord(index, patient)
        yield aid.HealingHands(index, patient)
        if patient == index:
            yield SecondWind(index)
    if darkness(book, state, "back"):
        yield aid.Light(index)


def _defence(state: State, index: int) -> Iterator[Action]:
    blows, undead = _blows(state), aid.TurnUndead(index).foes(state)
    if any(blow.foe in undead for blow in blows):
        yield aid.TurnUndead(index)
    if not state.visit.fog:
        yield aid.FogCloud(index)
    yield from [aid.Resistance(index, hero) for hero in _exposed(state) if not state.heroes[hero].resisting]
    for hero in patients(state):
        if state.heroes[hero].standing and not state.heroes[hero].vampiric:
            yield aid.Vampirism(index, hero)
    if state.visit.coming and "ahead" not in state.visit.held:
        yield aid.HoldPortal(index, "ahead")
    if "behind" not in state.visit.held:
        yield aid.HoldPortal(index, "behind")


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
