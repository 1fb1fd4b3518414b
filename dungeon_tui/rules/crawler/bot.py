"""Sensible play: the order of turns in a fight, and everything between fights."""

from collections.abc import Sequence
from typing import Any

from dungeon_tui.rules.core import steps
from dungeon_tui.rules.core.bot import Bot, Situation, untried_rooms
from dungeon_tui.rules.core.crawl import Crawl, CrawlState
from dungeon_tui.rules.core.dungeon import DEPTH, Dungeon, Role
from dungeon_tui.rules.core.known_map import MapRoom
from dungeon_tui.rules.core.memo import cache_last_call
from dungeon_tui.rules.core.progress import Progress
from dungeon_tui.rules.core.steps import Choice
from dungeon_tui.rules.core.travel import ChangeStage, Door
from dungeon_tui.rules.crawler import aid_spells as aid
from dungeon_tui.rules.crawler import tactics
from dungeon_tui.rules.crawler.book import Book
from dungeon_tui.rules.crawler.choices import options_of
from dungeon_tui.rules.crawler.gear import hit_dc
from dungeon_tui.rules.crawler.harm import Potion
from dungeon_tui.rules.crawler.loot import Buy, TakeWeapon
from dungeon_tui.rules.crawler.passage import Flee
from dungeon_tui.rules.crawler.powers import Feat
from dungeon_tui.rules.crawler.reckoning import Reckoning, mean
from dungeon_tui.rules.crawler.rooms import Leave, blessed
from dungeon_tui.rules.crawler.specials import SecondWind
from dungeon_tui.rules.crawler.state import Action, Hero, State
from dungeon_tui.rules.crawler.ventures import Bargain, Bribe, Cross, PickFight, Pray, Rest

View = Situation[Book, State]

_DREAD = {Role.FIGHT: 2, Role.HAZARD: 0.6}  # for each step of danger
# The mage's spells change what the others should do, and the cleric's are best once it is known who still lives.
_TURN_ORDER = {"mage": 0, "ranger": 1, "cleric": 3}
_WAYS_ON = Door, Leave, ChangeStage
FRESH = 6  # a party that lacks fewer HP than this needs no rest, and can risk a quarrel


def _gap(hero: Hero) -> int:
    return hero.full_hp - hero.hp


@cache_last_call
def _missing(state: State) -> int:
    return sum(map(_gap, state.heroes))


def _healing(view: View, action: Potion | aid.Healing) -> float:
    """A camp's rest is free, so it comes first."""
    state, patient = view.state, view.state.heroes[action.target]
    if view.room.role is Role.CAMP and state.visit.entered and not state.foes:
        return 0
    gap = _gap(patient)
    if isinstance(action, Potion):
        return 3 * (gap >= 7 or patient.hp < 3)
    spare = state.heroes[action.hero].mana - action.cost(view.book, state)
    return 2 * (gap >= 5 and spare > 0) if isinstance(action, aid.HealingHands) else patient.hp < 4


def _refunded(view: View, feat: Feat) -> bool:
    """Whether a blessing that is there for the asking would give back all that it costs."""
    book, hero = view.book, view.state.heroes[feat.hero]
    if view.room.role is not Role.SHRINE or not blessed(view.room):
        return False
    coming = getattr(book.rooms.blessing, feat.pool) + book.basics.clean_room_mana * (feat.pool == "mana")
    return bool(getattr(hero, feat.pool) - feat.cost(book, view.state) + coming >= getattr(hero, f"full_{feat.pool}"))


def _at_ease(view: View, action: Action) -> float:
    book, state = view.book, view.state
    match action:
        case aid.OnHero() | aid.Light() | SecondWind() if state.visit.detected and _refunded(view, action):
            return 1.5 + _gap(state.heroes[getattr(action, "target", action.hero)]) / 99
        case Potion() | aid.Healing():
            return _healing(view, action)
        case aid.Light(hero=hero):
            return (not state.visit.entered and len(state.lights) < 2) * (1 + state.heroes[hero].mana / 99)
        case aid.SpeakWithDead() | aid.DetectMagic():
            return 9  # the cleric stands first, and her mana is worth less than the mage's
        case Cross(hero=hero):
            first = state.heroes[hero]
            return 0.5 + (mean(book.armours[first.armour].soak) + hit_dc(book, state, first) + first.hp / 3) / 99
        case aid.Alarm():
            return 5 * (_missing(state) >= FRESH)
        case Rest():
            return 4 * (_missing(state) >= FRESH)
        case Pray():
            return state.visit.detected and blessed(view.room)
        case Bribe():
            return 0.7
        case PickFight():
            return 0.6 * (_missing(state) < FRESH and view.room.danger > 1)
        case Bargain():
            return (0.8 if _missing(state) < FRESH else 0.5) * (view.room.danger == 1)
        case Buy(ware=ware):
            loot = book.wares[ware].loot
            if loot.torches:
                lasting = sum(rooms > DEPTH - view.room.depth for rooms in state.lights)
                return 9 if len(state.lights) < 3 else 6 * (lasting < 3)
            return 8 if loot.mana else 7
        case TakeWeapon():
            dropped, found = book.weapons.get(action.dropped(book, state)), book.weapons[state.visit.weapon]
            # A crossbow's first shot is ready, and one who is seldom in its row seldom needs a second.
            pace = 0.5 if found.loads and state.heroes[action.hero].row == found.row else 1
            return dropped is None or (dropped.row == found.row and mean(found.damage) * pace > mean(dropped.damage))
    return 0


@cache_last_call
def _likings(state: State) -> dict[Role, float]:
    return {
        Role.CAMP: _missing(state) / 5,
        Role.PEDLAR: state.gold / 4,
        Role.SHRINE: 2,
        Role.CACHE: 1.5,
        Role.PARLEY: 1,
    }


def _place_in_turn(hero: Hero) -> float:
    """One who gave up the front to a caster goes next, so as to take it back."""
    return 0.5 if hero.post == "front" != hero.row else _TURN_ORDER.get(hero.calling, 2)


def _next_to_act(book: Book, state: State, choice: Choice) -> Sequence[Action]:
    """The options of one hero, as weighing everyone's at every turn is slow and gains little."""
    for _, hero in sorted([(_place_in_turn(hero), at) for at, hero in enumerate(state.heroes) if hero.has_turn]):
        if (own := options_of(choice, book, state, hero)) and not isinstance(own[0], Flee):
            return own
    return choice.actions


@cache_last_call
def _no_worse_door(dungeon: Dungeon, progress: Progress) -> bool:
    return any(room.danger <= dungeon.rooms[progress.room].danger for room in untried_rooms(dungeon, progress))


class CrawlerBot(Bot[Book, State]):
    def choose(
        self, crawl: Crawl[Book, State], game: CrawlState[State], choice: Choice, *, may_flee: bool = True
    ) -> steps.Action[Any, Any]:
        book, state = crawl.book, game.state
        if not state.round:
            return super().choose(crawl, game, choice, may_flee=may_flee)
        fight = Reckoning(book, state, crawl.room(game), may_flee and _no_worse_door(crawl.dungeon, game.progress))
        moves = choice.actions if game.steps else _next_to_act(book, state, choice)
        return tactics.best(fight, moves) or choice.default

    def score(self, outlook: View, action: Action) -> float:
        return 0 if isinstance(action, _WAYS_ON) else _at_ease(outlook, action)

    def score_room(self, book: Book, state: State, spot: MapRoom) -> float:
        role = spot.role or Role.BOSS
        return _likings(state).get(role, 0) - _DREAD.get(role, 0) * spot.danger + spot.prize


BOT = CrawlerBot()
