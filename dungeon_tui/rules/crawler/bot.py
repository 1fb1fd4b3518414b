"""Sensible play. In a fight, worth is counted roughly in hit points dealt or spared."""

from collections.abc import Callable
from functools import cache, singledispatch

from dungeon_tui.rules.core.bot import Bot, Outlook
from dungeon_tui.rules.core.chart import Spot
from dungeon_tui.rules.core.dice import Dice
from dungeon_tui.rules.core.dungeon import DEPTH, Role
from dungeon_tui.rules.core.thrift import keep_last
from dungeon_tui.rules.crawler import aid_spells as aid
from dungeon_tui.rules.crawler.attack import Aim, Attack, Smite
from dungeon_tui.rules.crawler.battle_spells import Blast, DivineSmite, TrollTheDead
from dungeon_tui.rules.crawler.book import Book
from dungeon_tui.rules.crawler.gear import in_hand
from dungeon_tui.rules.crawler.harm import Potion
from dungeon_tui.rules.crawler.loot import Buy, TakeWeapon
from dungeon_tui.rules.crawler.magic_missile import Extra, MagicMissile
from dungeon_tui.rules.crawler.passage import Flee
from dungeon_tui.rules.crawler.powers import Special, Spell
from dungeon_tui.rules.crawler.rooms import Bargain, Bribe, Pray, Rest, blessed
from dungeon_tui.rules.crawler.specials import ActionSurge, Persevere, SecondWind, WeakSpot
from dungeon_tui.rules.crawler.state import Action, State
from dungeon_tui.rules.crawler.turns import Swap

View = Outlook[Book, State]

FREE = 100  # what costs no action is done before what does
USUAL_HIT = 0.65
_DREAD = {Role.FIGHT: 2, Role.HAZARD: 0.7}  # for each step of danger


def _mean(dice: Dice) -> float:
    return dice.count * (dice.sides + 1) / 2 + dice.bonus


@keep_last
def _missing(state: State) -> int:
    return sum(hero.full_hp - hero.hp for hero in state.heroes)


def _coming(state: State, hero: int) -> float:
    """The damage of the blows announced against a hero."""
    return sum([_mean(foe.damage) for foe in state.foes if foe.mark == hero and foe.hp and not foe.turned])


def _in_melee(state: State, hero: int) -> float:
    """The damage that would fall on whoever took the hero's place."""
    return sum(_mean(state.foes[foe].damage) for foe in state.foes_in("front") if state.foes[foe].mark == hero)


def _dealt(state: State, foe: int, damage: float) -> float:
    """Damage is worth more against a foe that hits hard for the HP that it has left."""
    target = state.foes[foe]
    return max(min(damage, target.hp + 1), 0.5) * (1 + _mean(target.damage) / target.hp / 4)


def _net(view: View, spell: Spell, gain: float) -> float:
    """A spell's gain, less its mana. That is cheap at the boss, with nothing left to save it for."""
    return gain and gain - spell.cost(view.book, view.state) * (0.3 if view.at_boss else 2.5)


def _swing(view: View, attack: Attack | DivineSmite, extra: float = 0) -> float:
    state, hero, foe = view.state, view.state.heroes[attack.hero], view.state.foes[attack.foe]
    weapon = view.book.weapons[attack.weapon or in_hand(view.book, hero)]
    armour = 0 if weapon.ignores_armour or foe.name in hero.weak_spots else foe.armour
    chance = max(USUAL_HIT + 0.14 * (7 - foe.dexterity), 0.1)
    return chance * _dealt(state, attack.foe, _mean(weapon.damage) + extra - armour)


@keep_last
def _losing(view: View) -> bool:
    state = view.state
    left = sum(state.foes[foe].hp for foe in state.living_foes)
    return view.way_round and not state.visit.ran and sum(hero.hp for hero in state.heroes) * 2 < left


@singledispatch
def _in_a_fight(action: Action, view: View) -> float:
    return 0


# There are a thousand options to weigh in a crawl, so each goes straight to its own case.
_case_for: Callable[[type], Callable[..., float]] = cache(_in_a_fight.dispatch)


@_in_a_fight.register
def _attack(attack: Attack, view: View) -> float:
    return _swing(view, attack)


@_in_a_fight.register
def _potion(potion: Potion, view: View) -> float:
    return 8 * (not view.state.heroes[potion.target].standing)


@_in_a_fight.register
def _swap(swap: Swap, view: View) -> float:
    mover, taker = view.state.heroes[swap.hero], view.state.heroes[swap.other]
    return FREE * (mover.row == "front" and mover.hp <= _in_melee(view.state, swap.hero) < taker.hp - 2)


@_in_a_fight.register
def _flee(flee: Flee, view: View) -> float:
    return FREE * _losing(view)


@_in_a_fight.register
def _extra(extra: Extra, view: View) -> float:
    state, spell = view.state, extra.volley.spell
    soft = state.foes[spell.order(state)[0]].armour < 2
    return extra.missiles * (view.at_boss and soft and state.heroes[spell.hero].mana < 3)


@_in_a_fight.register
def _special(special: Special, view: View) -> float:
    state, hero = view.state, view.state.heroes[special.hero]
    match special:
        case ActionSurge():
            return FREE * (view.at_boss and (hero.calling == "ranger" or hero.adrenaline % 2))
        case WeakSpot():
            return (FREE + 1) * (state.foes[special.foe].armour > 2 and state.foes[special.foe].hp > 40)
        case Persevere():
            return (FREE + 2) * (_coming(state, special.hero) > hero.hp + 12)
        case SecondWind():
            return FREE * (0 <= _coming(state, special.hero) - hero.hp < _mean(special.written(view.book).dice) - 2)
        case Smite():
            return state.foes[special.blow.foe].hp > (8 if view.at_boss else 11)
        case Aim():
            return view.at_boss or hero.adrenaline > 2
    return 0


@_in_a_fight.register
def _divine_smite(spell: DivineSmite, view: View) -> float:
    return _net(view, spell, _swing(view, spell, _mean(spell.written(view.book).dice)))


@_in_a_fight.register
def _missiles(spell: MagicMissile, view: View) -> float:
    if not spell.targets:
        return 0
    state, written, foe = view.state, spell.written(view.book), spell.targets[0]
    return _net(view, spell, _dealt(state, foe, _mean(written.count) * (_mean(written.dice) - state.foes[foe].armour)))


@_in_a_fight.register
def _area(spell: Blast | TrollTheDead, view: View) -> float:
    state, damage = view.state, _mean(spell.written(view.book).dice)
    burnt = sum([state.heroes[ally].hp for ally in spell.allies(state)]) if isinstance(spell, Blast) else 0
    dealt = sum([_dealt(state, foe, damage - state.foes[foe].armour) for foe in spell.foes(state)])
    return _net(view, spell, dealt - 3 * burnt)


@_in_a_fight.register
def _healing(spell: aid.Healing, view: View) -> float:
    if view.state.heroes[spell.target].standing:
        return 0
    return _net(view, spell, 5 + _mean(spell.written(view.book).dice) / 2)


@_in_a_fight.register
def _resistance(spell: aid.Resistance, view: View) -> float:
    return _net(view, spell, 0.2 * _coming(view.state, spell.target))


@_in_a_fight.register
def _turn_undead(spell: aid.TurnUndead, view: View) -> float:
    return _net(view, spell, 0.5 * sum(_mean(view.state.foes[foe].damage) for foe in spell.foes(view.state)))


@_in_a_fight.register
def _fog(spell: aid.FogCloud, view: View) -> float:
    state = view.state
    return _net(view, spell, 20 * (state.round < 3 and view.at_boss and state.heroes[spell.hero].calling == "cleric"))


@_in_a_fight.register
def _guide(spell: aid.Guide, view: View) -> float:
    state = view.state
    if min([state.foes[foe].dexterity for foe in state.living_foes]) <= 7 and len(state.lights) >= 2:
        return 0
    return _net(view, spell, 3.5 * (sum(hero.has_turn for hero in state.heroes) - 1))


@_in_a_fight.register
def _vampirism(spell: aid.Vampirism, view: View) -> float:
    book, hero = view.book, view.state.heroes[spell.target]
    if not hero.has_turn:
        return 0
    return _net(view, spell, min(hero.full_hp - hero.hp, _mean(book.weapons[in_hand(book, hero)].damage)))


@_in_a_fight.register
def _hold_portal(spell: aid.HoldPortal, view: View) -> float:
    if spell.door == "ahead":
        return _net(view, spell, sum(foe.hp for foe in view.state.visit.coming))
    return _net(view, spell, 2 * FREE * _losing(view))


def _at_ease(view: View, action: Action) -> float:
    book, state = view.book, view.state
    match action:
        case Potion(target=target) | aid.Healing(target=target) if (
            view.room.role is not Role.CAMP or not state.visit.entered
        ):
            patient = state.heroes[target]
            gap = patient.full_hp - patient.hp
            if isinstance(action, Potion):
                return 3 * (gap >= 7 or patient.hp < 3)
            spare = state.heroes[action.hero].mana - action.cost(book, state)
            return 2 * (gap >= 7 and spare > 0) if isinstance(action, aid.HealingHands) else patient.hp < 4
        case aid.Light(hero=hero):
            return len(state.lights) < 2 and state.heroes[hero].mana > 5
        case aid.SpeakWithDead() | aid.DetectMagic():
            return 9
        case aid.Alarm():
            return 5 * (_missing(state) > 6)
        case Rest():
            return 4 * (_missing(state) > 6)
        case Pray():
            return state.visit.detected and blessed(view.room)
        case Bribe():
            return 2
        case Bargain():
            return _missing(state) < 6 and view.room.depth < DEPTH // 2
        case Buy(ware=ware):
            loot = book.wares[ware].loot
            return 9 * (len(state.lights) < 3) if loot.torches else 8 if loot.mana else 7
        case TakeWeapon():
            dropped, found = book.weapons.get(action.dropped(book, state)), book.weapons[state.visit.weapon]
            return dropped is None or (
                dropped.row == found.row and _mean(found.damage) / (1 + found.loads) > _mean(dropped.damage)
            )
    return 0


@keep_last
def _likings(state: State) -> dict[Role, float]:
    return {
        Role.CAMP: _missing(state) / 5,
        Role.PEDLAR: state.gold / 4,
        Role.SHRINE: 2,
        Role.CACHE: 1.5,
        Role.PARLEY: 1,
    }


class CrawlerBot(Bot[Book, State]):
    def worth(self, outlook: View, action: Action) -> float:
        return _case_for(type(action))(action, outlook) if outlook.state.round else _at_ease(outlook, action)

    def prospect(self, book: Book, state: State, spot: Spot) -> float:
        role = spot.role or Role.BOSS
        return _likings(state).get(role, 0) - _DREAD.get(role, 0) * spot.danger + spot.prize


BOT = CrawlerBot()
