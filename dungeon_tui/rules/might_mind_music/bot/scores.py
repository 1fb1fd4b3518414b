"""The bot's score for any one action."""

from collections.abc import Callable
from typing import Any

from dungeon_tui.rules.core.effects.vocabulary import Occasion
from dungeon_tui.rules.core.fight_on import FightOn
from dungeon_tui.rules.core.relics import UseRelic
from dungeon_tui.rules.core.travel import Leave
from dungeon_tui.rules.might_mind_music import moments
from dungeon_tui.rules.might_mind_music.bot.attacks import score_attack, score_brace, score_fight_on
from dungeon_tui.rules.might_mind_music.bot.outlook import Outlook
from dungeon_tui.rules.might_mind_music.bot.payments import expected_gain
from dungeon_tui.rules.might_mind_music.bot.prices import (
    ITEM_PRICE,
    MAGIC_PRIORITY,
    RELIC_PRICE,
    RUNG_PRICES,
    SAFETY_PRIORITY,
    SCROLL_PRICE,
    hazard_failure_price,
    saved_by_fleeing,
    wax_price,
    with_priority,
)
from dungeon_tui.rules.might_mind_music.bot.relics import (
    dropping_price,
    gain_by_regaining,
    gain_if_slain,
    is_better_hurt,
    moment_gain,
    score_relic_use,
    spending_price,
)
from dungeon_tui.rules.might_mind_music.bot.spells import hex_gain, score_cast, score_scroll
from dungeon_tui.rules.might_mind_music.crawl.attempts import Attempt
from dungeon_tui.rules.might_mind_music.crawl.avoiding_fights import (
    SneakBy,
    TalkDown,
    Unnerve,
    peace_wax,
)
from dungeon_tui.rules.might_mind_music.crawl.bracing import Brace
from dungeon_tui.rules.might_mind_music.crawl.fight_on import BriskFightOn
from dungeon_tui.rules.might_mind_music.crawl.loot import ReadScroll, Take
from dungeon_tui.rules.might_mind_music.crawl.room_actions import (
    Brave,
    BuyScroll,
    Camp,
    OpenCache,
    Parley,
    Pray,
    RestByCandle,
    rest_wax,
)
from dungeon_tui.rules.might_mind_music.state import BOSS, Action
from dungeon_tui.rules.might_mind_music.written.attack import Attack
from dungeon_tui.rules.might_mind_music.written.defence import (
    DeclineSacrifice,
    SacrificeFromNowOn,
    SacrificeToDefend,
    TakeBlow,
    ThrowDefence,
)
from dungeon_tui.rules.might_mind_music.written.fleeing import Flee
from dungeon_tui.rules.might_mind_music.written.harm import would_slay
from dungeon_tui.rules.might_mind_music.written.spells import Cast
from dungeon_tui.rules.might_mind_music.written.stat_checks import StatCheck

_LOOT_PRICE = 2.0
_LEAST_SCORE = 1e-9
_MOMENTS_OF_A_LOSS = {
    moment.name
    for moment in (
        moments.POINT_SPENT,
        moments.SACRIFICED,
        moments.WOUND_RUNGS,
        moments.REGAINED,
        moments.WORDS.used_on_foe,
    )
}
_FOLLOWER_PRICE = 5.0  # for each round that it will take to kill, as the boss strikes meanwhile


def score_action(outlook: Outlook, action: Action) -> float:
    if isinstance(action, Attempt):
        return _CHECK_SCORERS[type(action.check)](outlook, action, action.check)
    scorer = _ACTION_SCORERS.get(type(action))
    return scorer(outlook, action) if scorer else 0


def saved_by_avoiding(outlook: Outlook, way: type[StatCheck]) -> float:
    """The hits and the wax that the fight would cost, less its loot and the price of this way of avoiding it."""
    fight = outlook.fight
    if way is TalkDown:
        price = wax_price(outlook, peace_wax(outlook.book, outlook.state))
    elif moments.CLEAN_GETAWAY.granted_by(outlook.book, outlook.state):
        price = 0
    else:
        price = _FOLLOWER_PRICE * fight.foes[outlook.state.living_foes[0]].rounds_to_kill
        price += RELIC_PRICE if outlook.room.relic else 0
    loot = _LOOT_PRICE * (3 if outlook.room.prize else 2)
    return fight.hits + wax_price(outlook, round(fight.rounds)) / 2 - loot - price


def _score_avoiding(outlook: Outlook, attempt: Attempt, check: TalkDown | SneakBy) -> float:
    fight = outlook.fight
    saved = saved_by_avoiding(outlook, type(check))
    score = expected_gain(outlook, attempt, gain=saved, loss=fight.hits / fight.rounds)
    return with_priority(2 * SAFETY_PRIORITY, score)


def _score_flee(outlook: Outlook, attempt: Attempt, flee: Flee) -> float:
    saved = saved_by_fleeing(outlook)
    if not saved:
        return 0
    return with_priority(SAFETY_PRIORITY, expected_gain(outlook, attempt, gain=2 + saved, loss=outlook.turn_price))


def _score_unnerve(outlook: Outlook, attempt: Attempt, unnerve: Unnerve) -> float:
    if outlook.fight.foes[BOSS].numbers.do <= 1:
        return 0
    gain = hex_gain(outlook, BOSS, outlook.book.rooms.shaken)
    return with_priority(MAGIC_PRIORITY, expected_gain(outlook, attempt, gain=gain, loss=0) - outlook.turn_price)


def _score_hazard(outlook: Outlook, attempt: Attempt, brave: Brave) -> float:
    """Someone must face a hazard, so even an attempt that is expected to lose scores above 0."""
    extra_if_hurt = RUNG_PRICES[outlook.state.heroes[brave.hero].rung] - RUNG_PRICES[0]
    loss = hazard_failure_price(outlook) + extra_if_hurt
    return MAGIC_PRIORITY + expected_gain(outlook, attempt, gain=0, loss=loss)


def _score_cache(outlook: Outlook, attempt: Attempt, cache: OpenCache) -> float:
    loss = RUNG_PRICES[outlook.state.heroes[cache.hero].rung]
    return expected_gain(outlook, attempt, gain=SCROLL_PRICE, loss=loss)


def _score_parley(outlook: Outlook, attempt: Attempt, parley: Parley) -> float:
    return expected_gain(outlook, attempt, gain=_LOOT_PRICE, loss=3 * outlook.room.danger)


def _score_take_blow(outlook: Outlook, blow: DeclineSacrifice) -> float:
    state = outlook.state
    price = dropping_price(outlook, blow.hero, blow.rungs(outlook.book, state))
    if outlook.at_boss:
        price *= 0.8  # There is no later fight to keep rungs for.
    if not blow.risks_death(outlook.book, state):
        price -= moment_gain(outlook, moments.BLOW_TAKEN, Occasion(blow.hero, blow.foe))
    return SAFETY_PRIORITY - price


def _score_defence_throw(outlook: Outlook, throw: ThrowDefence) -> float:
    """Under the house rule that offers the sacrifice first, it is the blow's price by the chance of taking it."""
    price = SAFETY_PRIORITY - _score_take_blow(outlook, throw)
    return SAFETY_PRIORITY - price * (1 - throw.coins(outlook.book, outlook.state).chance)


def _score_sacrifice(outlook: Outlook, sacrifice: SacrificeToDefend) -> float:
    price = spending_price(outlook, sacrifice.hero, sacrifice.point, "defence")
    gain = moment_gain(outlook, moments.SACRIFICED, sacrifice.at)
    if gain > 0 and would_slay(outlook.book, outlook.state, sacrifice.foe, 1):
        gain += gain_if_slain(outlook, sacrifice.at)
    return SAFETY_PRIORITY - price + gain


def _score_standing_order(outlook: Outlook, order: SacrificeFromNowOn) -> float:
    """Music is the cheapest point, unless a relic has a use for it or for another loss."""
    if order.point != "music" or outlook.awaited & _MOMENTS_OF_A_LOSS:
        return 0
    return _score_sacrifice(outlook, order) + _LEAST_SCORE


def _score_rest(outlook: Outlook, rest: RestByCandle) -> float:
    state = outlook.state
    might_spent = sum(state.heroes[hero].full.might - state.heroes[hero].left.might for hero in state.standing)
    wax = rest_wax(outlook.book, state, rest.wax)
    price = wax_price(outlook, wax) - moment_gain(outlook, moments.RESTED, Occasion())
    if outlook.room.rooms_left == 1:
        price -= wax / 3  # It is the last chance to rest before the boss.
    healed = sum([gain_by_regaining(outlook, hero) for hero in state.standing])
    return 0.7 * state.points_spent + 1.5 * might_spent + healed - price


def _score_prayer(outlook: Outlook, prayer: Pray) -> float:
    """Whoever is worst hurt prays, unless the candle is needed for a rest."""
    state = outlook.state
    if is_better_hurt(outlook, prayer.hero):
        return 0
    return state.heroes[prayer.hero].rung if state.candle > outlook.book.wax.rest else 0


def _score_buy_scroll(outlook: Outlook, swap: BuyScroll) -> float:
    return SCROLL_PRICE if outlook.book.items[swap.item].ordinary else 0


def _score_take(outlook: Outlook, take: Take) -> float:
    items = outlook.book.items
    if take.old and not items[take.old].ordinary:
        return 0
    new = items[take.item]
    gain = 3 * new.armour
    if new.weapon and not outlook.state.heroes[take.hero].armed:
        gain += 4
    if any(tag.startswith("attack") for tag in new.helps):
        gain += 1
    return gain - ITEM_PRICE if take.old else gain


def _score_leave(outlook: Outlook, leave: Action) -> float:
    """The plain move would take a cache's item, but the bot leaves one that it has no use for."""
    return _LEAST_SCORE if outlook.state.looted and not outlook.state.foes else 0


# Each scorer takes the class that it is filed under, which a type cannot express.
_CHECK_SCORERS: dict[type[StatCheck], Callable[[Outlook, Attempt, Any], float]] = {
    Attack: score_attack,
    Cast: score_cast,
    TalkDown: _score_avoiding,
    SneakBy: _score_avoiding,
    Flee: _score_flee,
    Unnerve: _score_unnerve,
    Brave: _score_hazard,
    OpenCache: _score_cache,
    Parley: _score_parley,
}
_ACTION_SCORERS: dict[type[Action], Callable[[Outlook, Any], float]] = {
    FightOn: score_fight_on,
    BriskFightOn: score_fight_on,
    Brace: score_brace,
    UseRelic: score_relic_use,
    ThrowDefence: _score_defence_throw,
    ReadScroll: score_scroll,
    TakeBlow: _score_take_blow,
    SacrificeToDefend: _score_sacrifice,
    SacrificeFromNowOn: _score_standing_order,
    RestByCandle: _score_rest,
    Camp: _score_rest,
    Pray: _score_prayer,
    BuyScroll: _score_buy_scroll,
    Take: _score_take,
    Leave: _score_leave,
}
