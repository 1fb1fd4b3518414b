"""Sensible play: cast what saves most lives, revive whoever is wanted next, and run when a fight is too dear."""

from math import sqrt

from dungeon_tui.rules.core.bot import Bot
from dungeon_tui.rules.core.dungeon import Role
from dungeon_tui.rules.core.known_map import MapRoom
from dungeon_tui.rules.five_minute.book import Book
from dungeon_tui.rules.five_minute.fight import Flee, Melee, kept_back
from dungeon_tui.rules.five_minute.harm import Potion
from dungeon_tui.rules.five_minute.magic import Cast, CastAtFoe, CloudOfSmoke, Regenerate, Weakness
from dungeon_tui.rules.five_minute.reckoning import FIGHT_COSTS, RELUCTANCE, View, chance, falls, reckon
from dungeon_tui.rules.five_minute.rooms import loot
from dungeon_tui.rules.five_minute.state import Action, Hero, State
from dungeon_tui.rules.five_minute.traits import save_shift
from dungeon_tui.rules.five_minute.ventures import BuyPotion, Dare, Parley, Pray, Scout, Spy, Trap

# What is done first, when several things are worth doing.
SMOKE, REGENERATE, POTION, SPELL, RUN, PLAIN = 600, 500, 400, 300, 200, 100

# In lives.
RESERVE_POINT = 0.2
SECRET = 1.3


def _price(view: View, spell: Cast) -> float:
    return 0 if reckon(view).all_in else RESERVE_POINT * spell.payment(view.book, view.state)[1]


def _spell_worth(view: View, spell: CastAtFoe) -> float:
    book, state = view.book, view.state
    caster, written = state.heroes[spell.hero], spell.spell(book)
    magic = caster.pool + caster.reserve
    if magic < written.cost or spell.objection(book, state):
        return 0
    fight = reckon(view)
    if written.cost and _too_soon(view, magic if fight.all_in else caster.pool, written.cost):
        return 0
    lands = 1 - chance(spell.number(book, state).value)
    left = fight.cost_after(0, written.amount) if isinstance(spell, Weakness) else fight.cost_after(written.amount)
    gain = lands * (fight.cost - left) - _price(view, spell)
    if fight.trait.rebounds:
        gain -= (1 - lands) * (1 if len(state.standing) > 1 else fight.cost)
    # With magic to spare it is rounds that are scarce, and the price of a spell matters less.
    return (SPELL + gain / (1 if magic >= 2 * fight.foe.hp else sqrt(written.cost or 1))) * (gain > 0)


def _too_soon(view: View, magic: int, cost: int) -> bool:
    """Whether to wait: for a ward to break, or with a missile in hand for a last HP that is hard to take."""
    fight, missile = reckon(view), view.book.spells["magic-missile"].cost
    if fight.trait.last_hp_penalty and fight.foe.hp > 1 and missile:
        return (magic - cost) // missile < min(magic // missile, 1 + view.at_boss)
    return save_shift(fight.trait, fight.foe) > 0 and fight.foe.hp > 1


def _need_in_peace(view: View, hero: Hero) -> float:
    state = view.state
    if view.room.role is Role.PEDLAR:
        return hero.reserve >= view.book.rooms.potion_price
    if view.room.role in (Role.HAZARD, Role.CACHE):
        wanted = len(state.standing) == 1 or all(hero.save > state.heroes[one].save for one in state.standing)
        return wanted * (hero.save + hero.fight / 10)
    return 0


def _need(view: View, patient: int) -> float:
    """Above 0 if they are wanted on their feet now. A potion that is kept can go to whoever is wanted later."""
    state, hero = view.state, view.state.heroes[patient]
    alone = len(state.standing) == 1
    if not state.living_foes:
        return _need_in_peace(view, hero) if state.room else 0
    if hero.regenerate:
        return 9
    fight = reckon(view)
    if fight.gain_by_leaving > RELUCTANCE and hero.pool + hero.reserve >= view.book.spells["cloud-of-smoke"].cost > 0:
        return 8
    edge = chance(fight.numbers[patient]) - chance(fight.best)
    if not (edge > 0 or alone or fight.trait.steals or fight.magic[patient]):
        return 0
    able = not kept_back(view.book, state.with_hero(patient, hp=1), patient, state.living_foes[0])
    if able and edge > 0:
        return 5 + edge
    if fight.magic[patient] * falls(fight.best) > 0.4 and not fight.trait.picks_on_weakest:
        return 4
    return (2 + edge * able + fight.magic[patient] / 2) * (alone or fight.trait.steals)


def _melee_worth(view: View, blow: Melee) -> float:
    fight, hero = reckon(view), view.state.heroes[blow.hero]
    luck = chance(fight.numbers[blow.hero])
    if fight.will_ease and not fight.revivals:
        luck /= -10  # a good fighter who cannot be revived is kept for the easier rounds
    return PLAIN + luck - 0.3 * (fight.magic[blow.hero] + hero.regenerate) - hero.fight / 1000


def _dare_worth(view: View, dare: Dare) -> float:
    state, hero = view.state, view.state.heroes[dare.hero]
    luck, prize = chance(dare.number(view.book, state).value), 1.0
    match dare:
        case Trap():
            return PLAIN + luck - (hero.fight + hero.reserve + 3 * hero.regenerate) / 100
        case Parley():
            return luck - (1 - luck) * FIGHT_COSTS[view.room.danger - 1]
        case Spy():
            prize = SECRET
        case Pray(patient=patient):
            prize += (state.heroes[patient].fight - hero.fight) / 10
    return (luck * prize - (1 - luck)) * (len(state.standing) > 1)


class FiveMinuteBot(Bot[Book, State]):
    def score(self, outlook: View, action: Action) -> float:
        state = outlook.state
        match action:
            case Melee():
                return _melee_worth(outlook, action)
            case Flee():
                if not outlook.way_round or (gain := reckon(outlook).gain_by_leaving) <= 0:
                    return 0
                number = action.number(outlook.book, state).value
                return (RUN + number) * (gain > falls(number))
            case CastAtFoe():
                return _spell_worth(outlook, action)
            case Potion(patient=patient) if state.potions and state.fallen:
                return (need := _need(outlook, patient)) and POTION + need
            case Regenerate(hero=priest, patient=patient) if state.heroes[priest].regenerate and state.fallen:
                # It is used at the first chance, as the priest may be the next to fall.
                return REGENERATE + (_need(outlook, patient) or state.heroes[patient].fight / 10)
            case CloudOfSmoke():
                return SMOKE * ((gain := reckon(outlook).gain_by_leaving) > 0 and gain > _price(outlook, action))
            case Dare():
                return _dare_worth(outlook, action)
            case Scout() | BuyPotion():
                return 1
        return 0

    def score_room(self, book: Book, state: State, spot: MapRoom) -> float:
        match spot.role:
            case Role.FIGHT:
                gain = -FIGHT_COSTS[spot.danger - 1]
            case Role.HAZARD:
                gain = -1.1 if spot.danger == 3 else -0.6
            case Role.CACHE:
                gain = 0.4
            case Role.PEDLAR:
                gain = 0.5 * any(hero.reserve >= book.rooms.potion_price for hero in state.heroes)
            case Role.SHRINE:
                gain = 0.6 * bool(state.fallen)
            case Role.CAMP:
                gain = 0.3
            case _:
                gain = 0
        return gain + (spot.prize and loot(book, spot.role, spot.danger))


BOT = FiveMinuteBot()
