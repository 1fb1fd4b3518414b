"""How the bot scores each option.

It hexes strong foes, helps weak heroes, sacrifices points before it loses rungs, and avoids a costly fight.
"""

from collections.abc import Callable, Sequence
from typing import Any

from dungeon_tui.rules.core.bot import Bot
from dungeon_tui.rules.core.dungeon import DEPTH, Role
from dungeon_tui.rules.core.known_map import MapRoom
from dungeon_tui.rules.core.memo import cache_last_call
from dungeon_tui.rules.might_mind_music import foe_traits
from dungeon_tui.rules.might_mind_music.book import Book
from dungeon_tui.rules.might_mind_music.bot.evaluation import estimate_fight
from dungeon_tui.rules.might_mind_music.bot.prices import (
    ATTACK_PRIORITY,
    ITEM_PRICE,
    MAGIC_PRIORITY,
    RUNG_PRICES,
    SAFETY_PRIORITY,
    SCROLL_PRICE,
    TURN_PRICE,
    Situation,
    expected_gain,
    hazard_failure_price,
    point_price,
    saved_by_fleeing,
    wax_price,
    with_priority,
)
from dungeon_tui.rules.might_mind_music.bot.spells import score_cast, score_scroll, wants_to_cast_next_round
from dungeon_tui.rules.might_mind_music.crawl.attempts import Attempt, CoinForItem, PlainAttempt
from dungeon_tui.rules.might_mind_music.crawl.avoiding_fights import SneakBy, TalkDown, Unnerve, is_first_move
from dungeon_tui.rules.might_mind_music.crawl.encounters import BOSS
from dungeon_tui.rules.might_mind_music.crawl.fight_on import FightOn, repeat_target
from dungeon_tui.rules.might_mind_music.crawl.loot import ReadScroll, Take
from dungeon_tui.rules.might_mind_music.crawl.room_actions import (
    Brave,
    BuyScroll,
    Camp,
    OpenCache,
    Parley,
    Pray,
    RestByCandle,
)
from dungeon_tui.rules.might_mind_music.state import Action, State
from dungeon_tui.rules.might_mind_music.written.attack import Attack
from dungeon_tui.rules.might_mind_music.written.defence import DeclineSacrifice, SacrificeToDefend, TakeBlow
from dungeon_tui.rules.might_mind_music.written.fleeing import Flee
from dungeon_tui.rules.might_mind_music.written.spells import Cast
from dungeon_tui.rules.might_mind_music.written.stat_checks import StatCheck

_LOOT_PRICE = 2.0
_FOLLOWER_PRICE = 2.5  # for each successful attack that it will take to kill, as the boss strikes meanwhile
_DANGER_PRICES = {Role.FIGHT: 2, Role.HAZARD: 0.5}  # for each step of a room's danger

# The ways of attacking that the bot considers.
_USUAL_ATTACKS = Attempt, PlainAttempt
_ATTACKS_ON_A_BOSS = *_USUAL_ATTACKS, CoinForItem


class MightMindMusicBot(Bot[Book, State]):
    def score(self, situation: Situation, action: Action) -> float:
        if isinstance(action, Attempt):
            return _CHECK_SCORERS[type(action.check)](situation, action, action.check)
        scorer = _ACTION_SCORERS.get(type(action))
        return scorer(situation, action) if scorer else 0

    def shortlist(self, situation: Situation, actions: Sequence[Action]) -> Sequence[Action]:
        """In a fight, leave out attacks on any but the best target, and the ways out that would save nothing."""
        state = situation.state
        if not state.living_foes or isinstance(actions[0], DeclineSacrifice):
            return actions
        pointless: list[type[StatCheck]] = [] if saved_by_fleeing(situation) else [Flee]
        if is_first_move(state):
            pointless += [way for way in (TalkDown, SneakBy) if _saved_by_avoiding(situation, way) <= 0]
        target = estimate_fight(situation.book, state).best_target
        attack_types = _ATTACKS_ON_A_BOSS if situation.at_boss else _USUAL_ATTACKS
        kept: list[Action] = []
        for action in actions:
            if not isinstance(action, Attempt):
                kept.append(action)
            elif type(check := action.check) is Attack:
                if check.foe == target and type(action) in attack_types:
                    kept.append(action)
            elif type(check) not in pointless:
                kept.append(action)
        return kept

    def score_room(self, book: Book, state: State, room: MapRoom) -> float:
        role = room.role or Role.BOSS
        prize = 1 if room.prize else 0
        return _room_gains(state).get(role, 0) - _DANGER_PRICES.get(role, 0) * room.danger + prize


@cache_last_call
def _room_gains(state: State) -> dict[Role, float]:
    anyone_hurt = any(state.heroes[hero].rung for hero in state.standing)
    return {
        Role.CAMP: 0.7 * state.points_spent,
        Role.SHRINE: 1.5 if anyone_hurt else 0,
        Role.PARLEY: 1.5,
        Role.PEDLAR: 1.4,
        Role.CACHE: 1.2,
    }


def _score_attack(situation: Situation, attempt: Attempt, attack: Attack) -> float:
    if attempt.payment:
        # An extra coin is only worth paying for once the NPC is unlikely to defend.
        weak = estimate_fight(situation.book, situation.state).foes[attack.foe].do < 2
        return 2 * ATTACK_PRIORITY if weak else 0
    # An attack that Fight on would make anyway scores below Fight on, and a change of target scores above it.
    return ATTACK_PRIORITY * (0.9 if attack.foe == repeat_target(situation.state, attack.hero) else 1.5)


def _score_fight_on(situation: Situation, fight_on: FightOn) -> float:
    return 0 if wants_to_cast_next_round(situation) else ATTACK_PRIORITY


def _saved_by_avoiding(situation: Situation, way: type[StatCheck]) -> float:
    """The hits and the wax that the fight would cost, less its loot and the price of this way of avoiding it."""
    fight = estimate_fight(situation.book, situation.state)
    if way is TalkDown:
        price = wax_price(situation, situation.book.wax.talk)
    else:
        price = _FOLLOWER_PRICE * fight.foes[situation.state.living_foes[0]].attacks_to_kill
    loot = _LOOT_PRICE * (3 if situation.room.prize else 2)
    return fight.hits + wax_price(situation, round(fight.rounds)) / 2 - loot - price


def _score_avoiding(situation: Situation, attempt: Attempt, check: TalkDown | SneakBy) -> float:
    fight = estimate_fight(situation.book, situation.state)
    saved = _saved_by_avoiding(situation, type(check))
    score = expected_gain(situation, attempt, gain=saved, loss=fight.hits / fight.rounds)
    return with_priority(2 * SAFETY_PRIORITY, score)


def _score_flee(situation: Situation, attempt: Attempt, flee: Flee) -> float:
    saved = saved_by_fleeing(situation)
    if not saved:
        return 0
    return with_priority(SAFETY_PRIORITY, expected_gain(situation, attempt, gain=2 + saved, loss=TURN_PRICE))


def _score_unnerve(situation: Situation, attempt: Attempt, unnerve: Unnerve) -> float:
    fight = estimate_fight(situation.book, situation.state)
    if fight.foes[BOSS].do <= 1:
        return 0
    return with_priority(MAGIC_PRIORITY, expected_gain(situation, attempt, gain=fight.hits / 3, loss=0) - TURN_PRICE)


def _score_hazard(situation: Situation, attempt: Attempt, brave: Brave) -> float:
    """Someone must face a hazard, so even an attempt that is expected to lose scores above 0."""
    extra_if_hurt = RUNG_PRICES[situation.state.heroes[brave.hero].rung] - RUNG_PRICES[0]
    loss = hazard_failure_price(situation) + extra_if_hurt
    return MAGIC_PRIORITY + expected_gain(situation, attempt, gain=0, loss=loss)


def _score_cache(situation: Situation, attempt: Attempt, cache: OpenCache) -> float:
    loss = RUNG_PRICES[situation.state.heroes[cache.hero].rung]
    return expected_gain(situation, attempt, gain=SCROLL_PRICE, loss=loss)


def _score_parley(situation: Situation, attempt: Attempt, parley: Parley) -> float:
    return expected_gain(situation, attempt, gain=_LOOT_PRICE, loss=3 * situation.room.danger)


def _score_take_blow(situation: Situation, blow: TakeBlow) -> float:
    state = situation.state
    rung = state.heroes[blow.hero].rung
    rungs_lost = foe_traits.rungs_per_blow(situation.book, state, state.foes[blow.foe])
    price = sum(RUNG_PRICES[rung : rung + rungs_lost])
    if situation.at_boss:
        price *= 0.8  # There is no later fight to keep rungs for.
    return SAFETY_PRIORITY - price


def _score_sacrifice(situation: Situation, sacrifice: SacrificeToDefend) -> float:
    return SAFETY_PRIORITY - point_price(situation.state.heroes[sacrifice.hero], sacrifice.point)


def _score_rest(situation: Situation, rest: RestByCandle) -> float:
    state = situation.state
    might_spent = sum(state.heroes[hero].full.might - state.heroes[hero].left.might for hero in state.standing)
    price = wax_price(situation, rest.wax)
    if situation.room.depth == DEPTH - 1:
        price -= rest.wax / 3  # It is the last chance to rest before the boss.
    return 0.7 * state.points_spent + 1.5 * might_spent - price


def _score_prayer(situation: Situation, prayer: Pray) -> float:
    """Whoever is worst hurt prays, unless the candle is needed for a rest."""
    state = situation.state
    return state.heroes[prayer.hero].rung if state.candle > situation.book.wax.rest else 0


def _score_buy_scroll(situation: Situation, swap: BuyScroll) -> float:
    return SCROLL_PRICE if situation.book.items[swap.item].ordinary else 0


def _score_take(situation: Situation, take: Take) -> float:
    items = situation.book.items
    if take.old and not items[take.old].ordinary:
        return 0
    new = items[take.item]
    gain = 3 * new.armour
    if new.weapon and not situation.state.heroes[take.hero].armed:
        gain += 4
    if any(tag.startswith("attack") for tag in new.helps):
        gain += 1
    return gain - ITEM_PRICE if take.old else gain


# Each scorer takes the class that it is filed under, which a type cannot express.
_CHECK_SCORERS: dict[type[StatCheck], Callable[[Situation, Attempt, Any], float]] = {
    Attack: _score_attack,
    Cast: score_cast,
    TalkDown: _score_avoiding,
    SneakBy: _score_avoiding,
    Flee: _score_flee,
    Unnerve: _score_unnerve,
    Brave: _score_hazard,
    OpenCache: _score_cache,
    Parley: _score_parley,
}
_ACTION_SCORERS: dict[type[Action], Callable[[Situation, Any], float]] = {
    FightOn: _score_fight_on,
    ReadScroll: score_scroll,
    TakeBlow: _score_take_blow,
    SacrificeToDefend: _score_sacrifice,
    RestByCandle: _score_rest,
    Camp: _score_rest,
    Pray: _score_prayer,
    BuyScroll: _score_buy_scroll,
    Take: _score_take,
}
