"""Sensible play: spend the pool freely, keep the reserve for the boss, and keep the best fighter standing."""

from dungeon_tui.rules.core.bot import Bot, Outlook
from dungeon_tui.rules.core.chart import Spot
from dungeon_tui.rules.core.dungeon import Role
from dungeon_tui.rules.five_minute.book import Book
from dungeon_tui.rules.five_minute.fight import Flee
from dungeon_tui.rules.five_minute.harm import Potion
from dungeon_tui.rules.five_minute.magic import Cast, CloudOfSmoke, MagicMissile, Regenerate, TurnUndead, Weakness
from dungeon_tui.rules.five_minute.rooms import BuyPotion, OpenCache, Parley, Pray, Scout
from dungeon_tui.rules.five_minute.state import Action, State

View = Outlook[Book, State]


def _lives(state: State) -> int:
    return len(state.standing) + state.potions + sum(state.heroes[hero].regenerate for hero in state.standing)


def _edge(state: State) -> int:
    """The best number that anyone standing would need in melee."""
    return max(state.heroes[hero].fight for hero in state.standing) - state.foes[state.living_foes[0]].defense


def _outmatched(view: View) -> bool:
    """Whether winning looks like costing more lives than another door would."""
    state = view.state
    hits = min(max(_edge(state), 1), 5)
    falls = sum(state.foes[foe].hp for foe in state.living_foes) * (6 - hits) / hits
    return view.way_round and falls >= min(3, _lives(state))


def _affordable(view: View, spell: Cast) -> bool:
    return view.at_boss or _lives(view.state) < 3 or not spell.payment(view.book, view.state)[1]


def _needed(view: View, patient: int) -> bool:
    state, hero = view.state, view.state.heroes[patient]
    if len(state.standing) == 1:
        return True
    if not state.living_foes:
        return False
    best = max(state.heroes[one].fight for one in state.standing)
    return hero.fight > best or (view.at_boss and (hero.pool + hero.reserve >= 5 or hero.regenerate > 0))


class FiveMinuteBot(Bot[Book, State]):
    def worth(self, outlook: View, action: Action) -> float:
        state = outlook.state
        match action:
            case Regenerate(patient=patient):
                return 20 + state.heroes[patient].fight
            case Potion(patient=patient):
                return (10 + state.heroes[patient].fight) * _needed(outlook, patient)
            case TurnUndead():
                return 9
            case Weakness(foe=foe):
                # Each point of Defense is paid for again with every wound still to be dealt.
                gain = bool(state.foes[foe].defense) * (8 if state.foes[foe].hp > 2 else 6)
                return gain * _affordable(outlook, action)
            case MagicMissile():
                return 7 * _affordable(outlook, action)
            case CloudOfSmoke():
                return 9.5 * (_outmatched(outlook) and _affordable(outlook, action))
            case Flee(hero=hero):
                return state.heroes[hero].save * _outmatched(outlook)
            case OpenCache(hero=hero) | Pray(hero=hero):
                return state.heroes[hero].save * (state.heroes[hero].save > 3 and len(state.standing) > 1)
            case Parley():
                return _lives(state) > 3
            case Scout() | BuyPotion():
                return 1
        return 0

    def prospect(self, book: Book, state: State, spot: Spot) -> float:
        lives = {
            Role.FIGHT: -(0.2, 0.8, 1.8)[spot.danger - 1],
            Role.HAZARD: -1 if spot.danger == 3 else -0.6,
            Role.CACHE: 0.4,
            Role.PARLEY: 0.3,
            Role.PEDLAR: 0.4 * any(hero.reserve >= book.rooms.potion_price for hero in state.heroes),
            Role.SHRINE: 0.2 * bool(state.fallen),
            Role.CAMP: 0.1,
        }
        return lives.get(spot.role or Role.BOSS, 0) + spot.prize


BOT = FiveMinuteBot()
