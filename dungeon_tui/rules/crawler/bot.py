"""Sensible play. In a fight, worth is counted roughly in hit points dealt or spared."""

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
from dungeon_tui.rules.crawler.powers import Spell
from dungeon_tui.rules.crawler.rooms import Bargain, Bribe, Pray, Rest, blessed
from dungeon_tui.rules.crawler.specials import ActionSurge, Persevere, SecondWind, WeakSpot
from dungeon_tui.rules.crawler.state import Action, State
from dungeon_tui.rules.crawler.turns import Swap, Wait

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


def _mana(view: View, spell: Spell) -> float:
    """Mana is cheap at the boss, with nothing left to save it for."""
    return spell.cost(view.book, view.state) * (0.3 if view.at_boss else 2.5)


def _swing(view: View, attack: Attack, extra: float = 0) -> float:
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


def _in_a_fight(view: View, action: Action) -> float:
    book, state = view.book, view.state
    match action:
        case Spell():
            gain = _casting(view, action)
            return gain and gain - _mana(view, action)
        case Attack():
            return _swing(view, action)
        case Potion():
            return 8 * (not state.heroes[action.target].standing)
        case Wait():
            return 0
        case Swap():
            mover, taker = state.heroes[action.hero], state.heroes[action.other]
            return FREE * (mover.row == "front" and mover.hp <= _in_melee(state, action.hero) < taker.hp - 2)
        case Flee():
            return FREE * _losing(view)
        case Smite(blow=blow):
            return state.foes[blow.foe].hp > (8 if view.at_boss else 11)
        case Aim(hero=hero):
            return view.at_boss or state.heroes[hero].adrenaline > 2
        case Extra(missiles=missiles, volley=volley):
            soft = state.foes[volley.spell.order(state)[0]].armour < 2
            return missiles * (view.at_boss and soft and state.heroes[volley.spell.hero].mana < 3)
        case ActionSurge(hero=hero):
            one = state.heroes[hero]
            return FREE * (view.at_boss and (one.calling == "ranger" or one.adrenaline % 2))
        case WeakSpot(foe=foe):
            return (FREE + 1) * (state.foes[foe].armour > 2 and state.foes[foe].hp > 40)
        case Persevere(hero=hero):
            return (FREE + 2) * (_coming(state, hero) > state.heroes[hero].hp + 12)
        case SecondWind(hero=hero):
            return FREE * (0 <= _coming(state, hero) - state.heroes[hero].hp < _mean(action.written(book).dice) - 2)
    return 0


def _casting(view: View, spell: Spell) -> float:
    book, state, written = view.book, view.state, spell.written(view.book)
    match spell:
        case aid.Resistance():
            return 0.2 * _coming(state, spell.target)
        case aid.Healing():
            return 0 if state.heroes[spell.target].standing else 5 + _mean(written.dice) / 2
        case aid.FogCloud():
            return 20 * (state.round < 3 and view.at_boss and state.heroes[spell.hero].calling == "cleric")
        case aid.HoldPortal():
            return sum(foe.hp for foe in state.visit.coming) if spell.door == "ahead" else 2 * FREE * _losing(view)
        case DivineSmite():
            return _swing(view, spell.attack, _mean(written.dice))
        case MagicMissile(targets=(foe, *_)):
            return _dealt(state, foe, _mean(written.count) * (_mean(written.dice) - state.foes[foe].armour))
        case Blast() | TrollTheDead():
            burnt = sum([state.heroes[ally].hp for ally in spell.allies(state)]) if isinstance(spell, Blast) else 0
            damage = _mean(written.dice)
            dealt = sum([_dealt(state, foe, damage - state.foes[foe].armour) for foe in spell.foes(state)])
            return dealt - 3 * burnt
        case aid.TurnUndead():
            return 0.5 * sum(_mean(state.foes[foe].damage) for foe in spell.foes(state))
        case aid.Guide():
            hard = min(state.foes[foe].dexterity for foe in state.living_foes) > 7 or len(state.lights) < 2
            return 3.5 * hard * (sum(hero.has_turn for hero in state.heroes) - 1)
        case aid.Vampirism(target=target):
            hero = state.heroes[target]
            return min(hero.full_hp - hero.hp, _mean(book.weapons[in_hand(book, hero)].damage)) * hero.has_turn
    return 0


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
        return _in_a_fight(outlook, action) if outlook.state.round else _at_ease(outlook, action)

    def prospect(self, book: Book, state: State, spot: Spot) -> float:
        role = spot.role or Role.BOSS
        return _likings(state).get(role, 0) - _DREAD.get(role, 0) * spot.danger + spot.prize


BOT = CrawlerBot()
