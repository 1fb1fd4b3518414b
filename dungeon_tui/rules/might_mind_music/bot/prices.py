"""What things cost, as the bot sees them. Prices and gains are counted in hits, as in `evaluation.py`."""

from dungeon_tui.rules.might_mind_music.book import Point
from dungeon_tui.rules.might_mind_music.bot.evaluation import hits_if_fresh
from dungeon_tui.rules.might_mind_music.bot.outlook import Outlook
from dungeon_tui.rules.might_mind_music.state import Action, Hero

Scored = tuple[float, Action]

# Among the moves that are worth making, one of a higher priority comes first.
ATTACK_PRIORITY = 1
MAGIC_PRIORITY = 10
SAFETY_PRIORITY = 100  # for defending, and for getting out of a fight

RUNG_PRICES = (1.0, 1.1, 1.4, 5.0)  # the price of dropping from each rung
ITEM_PRICE = 1.0
SCROLL_PRICE = 1.5  # a scroll is kept for the boss, unless it gains this much
RELIC_PRICE = 4.5

# What a fight must cost before another door is the better bet, by the danger behind that door. 0 is for no fight.
_DETOUR_PRICES = (7, 4.5, 9, 16)
_WAX_PER_ROOM = 1.5
_WAX_FOR_THE_BOSS = 6


def with_priority(priority: int, score: float) -> float:
    """A move that is not worth making scores 0, whatever its priority."""
    return priority + score if score > 0 else 0


def point_price(hero: Hero, point: Point) -> float:
    if point == "armour":
        return 0.3
    left = hero.left[point]
    if point == "might":
        return 1.8 if left > 1 else 3
    for spell in hero.spells:
        if spell.stat == point:
            return 0.9 if left > 2 else 1.3
    return 0.7 if point == "mind" else 0.5


def wax_price(outlook: Outlook, wax: int) -> float:
    """Wax that the party can spare would only have bought rest. Any more costs extra, as it will end in the dark."""
    rooms_left = outlook.room.rooms_left - 1
    spare = outlook.state.candle - _WAX_FOR_THE_BOSS - _WAX_PER_ROOM * rooms_left
    shortfall = min(max(wax - spare, 0), wax)
    return 0.5 * wax + 0.6 * shortfall


def hazard_failure_price(outlook: Outlook) -> float:
    """The rungs, the wax and the loot that a failure would cost."""
    hazard = outlook.book.rooms.hazards[outlook.room.danger - 1]
    heroes_hurt = len(outlook.state.standing) if hazard.everyone else 1
    scroll_lost = SCROLL_PRICE if outlook.room.prize else 0
    relic_lost = RELIC_PRICE if outlook.room.relic else 0
    return 1.2 * heroes_hurt + hazard.wax / 2 + scroll_lost + relic_lost


def saved_by_fleeing(outlook: Outlook) -> float:
    """A party in a bad way would fare as badly in another fight, so fights are compared as if it were fresh."""
    fight, detour = outlook.fight, outlook.situation.detour
    relic = RELIC_PRICE if outlook.room.relic else 0
    saved = fight.hits - relic - _DETOUR_PRICES[0]
    if not outlook.situation.way_round or saved <= 0:
        return 0
    if detour and hits_if_fresh(outlook.book, outlook.state, fight) - relic < _DETOUR_PRICES[detour]:
        return 0
    return saved
