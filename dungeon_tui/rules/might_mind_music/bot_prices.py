"""What things cost, as the bot sees them. Prices and gains are in hits, as in `forecast`."""

from dungeon_tui.rules.core.bot import Situation
from dungeon_tui.rules.core.dungeon import DEPTH
from dungeon_tui.rules.core.memo import cache_last_call
from dungeon_tui.rules.might_mind_music.attempts import Attempt, Bought, CoinForItem, CoinForPoint
from dungeon_tui.rules.might_mind_music.book import Book, Point
from dungeon_tui.rules.might_mind_music.forecast import Forecast, any_head, forecast
from dungeon_tui.rules.might_mind_music.state import Hero, State

View = Situation[Book, State]

# What comes first, among the moves that are worth making.
ATTACK, MAGIC, WAY_OUT = 1, 10, 100

RUNG = (1.0, 1.1, 1.4, 5.0)  # the price of dropping from each
ITEM = 0.4
SCROLL = 1.5  # kept for the boss, unless it gains this much
TURN = 0.3  # an attack forgone
DETOUR = (7, 4.5, 9, 16)  # by its danger, what a fight must cost before another door is the better bet
WAX_A_ROOM = 1.5
WAX_FOR_THE_BOSS = 6


def fight_of(view: View) -> Forecast:
    return forecast(view.book, view.state)


def point_price(hero: Hero, point: Point) -> float:
    left = hero.left[point]
    if point == "might":
        return 1.8 if left > 1 else 3
    if point != "armour" and any(spell.stat == point for spell in hero.spells):
        return 0.9 if left > 2 else 1.3
    return 0.3 if point == "armour" else 0.5


def _spare_wax(view: View) -> float:
    return view.state.candle - WAX_FOR_THE_BOSS - WAX_A_ROOM * (DEPTH - 1 - view.room.depth)


def wax_price(view: View, wax: int) -> float:
    """Spare wax would only have bought rest. The remainder is paid for in the dark."""
    return 0.5 * wax + 0.6 * min(max(wax - _spare_wax(view), 0), wax)


def worth_of_throw(view: View, attempt: Attempt, gain: float, loss: float) -> float:
    """What an attempt comes to, after the price of its way."""
    book, state = view.book, view.state
    hero, stat = state.heroes[attempt.feat.hero], attempt.feat.stat(state)
    if isinstance(attempt, Bought):
        return gain - point_price(hero, stat)
    chance = 1 if hero.is_sure_of(stat) else any_head(attempt.made(book).coins(book, state).count)
    price = (
        point_price(hero, attempt.point)
        if isinstance(attempt, CoinForPoint)
        else ITEM * isinstance(attempt, CoinForItem)
    )
    return chance * gain - (1 - chance) * loss - price


def ranked(rank: int, worth: float) -> float:
    return rank + worth if worth > 0 else 0


@cache_last_call
def saved_by_running(view: View) -> float:
    """What running would save. A party in a bad way would fare as badly in the next fight, unless it could rest."""
    if not view.way_round:
        return 0
    fight = fight_of(view)
    if view.detour and fight.size < DETOUR[view.detour]:
        return 0
    return max(fight.hits - DETOUR[0], 0)


def hazard_stakes(view: View) -> float:
    hazard = view.book.rooms.hazards[view.room.danger - 1]
    return 1.2 * (len(view.state.standing) if hazard.everyone else 1) + hazard.wax / 2 + SCROLL * view.room.prize
