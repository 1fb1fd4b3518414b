"""How the bot scores each option.

It hexes strong foes, helps weak heroes, sacrifices points before it loses rungs, and avoids a costly fight.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from attrs import evolve

from dungeon_tui.rules.core.bot import Bot
from dungeon_tui.rules.core.dungeon import Role
from dungeon_tui.rules.core.effects.vocabulary import NOBODY, Occasion
from dungeon_tui.rules.core.fight_on import FightOn
from dungeon_tui.rules.core.known_map import MapRoom
from dungeon_tui.rules.core.memo import cache_last_call
from dungeon_tui.rules.core.relics import UseRelic, relic_uses
from dungeon_tui.rules.core.stories import StoryTest
from dungeon_tui.rules.core.story_choices import StoryOutcome
from dungeon_tui.rules.core.travel import Leave
from dungeon_tui.rules.might_mind_music import moments
from dungeon_tui.rules.might_mind_music.book import Book
from dungeon_tui.rules.might_mind_music.bot.attacks import score_attack, score_fight_on
from dungeon_tui.rules.might_mind_music.bot.evaluation import best_target, estimate_fight
from dungeon_tui.rules.might_mind_music.bot.payments import expected_gain, payment_price
from dungeon_tui.rules.might_mind_music.bot.prices import (
    ITEM_PRICE,
    MAGIC_PRIORITY,
    RELIC_PRICE,
    RUNG_PRICES,
    SAFETY_PRIORITY,
    SCROLL_PRICE,
    Situation,
    hazard_failure_price,
    saved_by_fleeing,
    turn_price,
    wax_price,
    with_priority,
)
from dungeon_tui.rules.might_mind_music.bot.relics import (
    dropping_price,
    fit_for_party,
    gain_if_slain,
    is_better_hurt,
    moment_gain,
    score_relic_use,
    spending_price,
)
from dungeon_tui.rules.might_mind_music.bot.spells import hex_gain, score_cast, score_scroll
from dungeon_tui.rules.might_mind_music.crawl.attempts import Attempt, ExtraCoinAttempt, attack_attempts, cast_attempts
from dungeon_tui.rules.might_mind_music.crawl.avoiding_fights import (
    SneakBy,
    TalkDown,
    Unnerve,
    is_first_move,
    peace_wax,
)
from dungeon_tui.rules.might_mind_music.crawl.loot import ReadScroll, Take
from dungeon_tui.rules.might_mind_music.crawl.relevant_options import useful_scrolls, useful_targets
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
from dungeon_tui.rules.might_mind_music.crawl.story_terms import CoinTest, worst_hurt
from dungeon_tui.rules.might_mind_music.state import BOSS, Action, State
from dungeon_tui.rules.might_mind_music.written.attack import Attack
from dungeon_tui.rules.might_mind_music.written.defence import (
    DeclineSacrifice,
    SacrificeToDefend,
    TakeBlow,
    ThrowDefence,
)
from dungeon_tui.rules.might_mind_music.written.fleeing import Flee
from dungeon_tui.rules.might_mind_music.written.harm import would_slay
from dungeon_tui.rules.might_mind_music.written.spells import Cast
from dungeon_tui.rules.might_mind_music.written.stat_checks import StatCheck

_LOOT_PRICE = 2.0
_MOST_WEIGHED = 4  # heroes whose moves are compared at once, as a table may seat many
_LEAST_SCORE = 1e-9
_FOLLOWER_PRICE = 5.0  # for each round that it will take to kill, as the boss strikes meanwhile
_POINTS_PER_HIT = 1.5  # of win rate, which is the unit that stories are scored in
_DANGER_PRICES = {Role.FIGHT: (0, 1.5, 8, 9), Role.HAZARD: (0, 0.5, 1, 1.5)}  # by a room's danger


class MightMindMusicBot(Bot[Book, State]):
    def score(self, situation: Situation, action: Action) -> float:
        if isinstance(action, Attempt):
            return _CHECK_SCORERS[type(action.check)](situation, action, action.check)
        scorer = _ACTION_SCORERS.get(type(action))
        return scorer(situation, action) if scorer else 0

    def shortlist(self, situation: Situation, actions: Sequence[Action]) -> Sequence[Action]:
        """In a fight, only the best target is attacked, and only the weakest hero reads a scroll. The ways out that
        would save nothing are left out too."""
        state = situation.state
        if not state.living_foes or isinstance(actions[0], DeclineSacrifice):
            return actions
        pointless: list[type[StatCheck]] = [] if saved_by_fleeing(situation) else [Flee]
        if is_first_move(state):
            pointless += [way for way in (TalkDown, SneakBy) if _saved_by_avoiding(situation, way) <= 0]
        target = best_target(situation.book, state)
        reader = min(state.yet_to_act, key=lambda hero: state.heroes[hero].might_with_spells)
        kept: list[Action] = []
        for action in actions:
            if isinstance(action, ReadScroll):
                if action.hero == reader:
                    kept.append(action)
            elif not isinstance(action, Attempt):
                kept.append(action)
            elif type(check := action.check) is Attack:
                if check.foe == target:
                    kept.append(action)
            elif type(check) not in pointless:
                kept.append(action)
        return kept

    def book_at_table(self, book: Book) -> Book:
        """MA13: only a crawl has openings."""
        return evolve(book, coins=evolve(book.coins, openings={}))

    def move_at_table(self, situation: Situation) -> Action | None:
        return self.best_of(situation, list(_moves_at_table(situation.book, situation.state)))

    def score_room(self, book: Book, state: State, room: MapRoom) -> float:
        role = room.role or Role.BOSS
        prize = 1 if room.prize else 0
        relic = RELIC_PRICE if room.relic else 0
        price = _DANGER_PRICES[role][room.danger] if role in _DANGER_PRICES else 0
        if role is Role.FIGHT and moments.CLEAN_GETAWAY.granted_by(book, state):
            price /= 2
        return _room_gains(state).get(role, 0) - price + prize + relic

    def score_relic(self, book: Book, state: State, relic_id: str) -> float:
        adjustment = book.relics[relic_id].worth * (fit_for_party(book, state, relic_id) - 1)
        return super().score_relic(book, state, relic_id) + adjustment

    def score_outcome(self, situation: Situation, outcome: StoryOutcome, hero: int) -> float:
        book, state = situation.book, situation.state
        gain = RELIC_PRICE * bool(outcome.relic) + 0.5 * len(outcome.gives) + 0.7 * outcome.scout - 3 * outcome.fight**2
        if outcome.boss:
            gain += -3 if outcome.boss == "roused" else 3
        wax = wax_price(situation, abs(outcome.supplies) * book.wax.supply)
        gain += wax if outcome.supplies > 0 else -wax
        hurt = state.heroes[worst_hurt(state)].rung
        gain += sum(RUNG_PRICES[max(hurt - outcome.heal, 0) : hurt])
        if hero != NOBODY:
            rung = state.heroes[hero].rung
            gain -= sum(RUNG_PRICES[rung : rung + outcome.harm])
        return _POINTS_PER_HIT * gain

    def score_test(self, situation: Situation, test: StoryTest[Book, State]) -> float:
        assert isinstance(test, CoinTest)
        return -_POINTS_PER_HIT * payment_price(situation, test.attempt)


def _moves_at_table(book: Book, state: State) -> Iterator[Action]:
    """M19: an extra coin, for an item or a point, is the game master's call. So a throw is only made or bought."""
    heroes = state.yet_to_act[:_MOST_WEIGHED]
    for hero in heroes:
        resources = state.heroes[hero].resources._replace(items=())
        unpaid, paid = attack_attempts(book, hero, (best_target(book, state),), "", resources, "")
        attempts = [*unpaid, *paid]
        for spell in state.heroes[hero].spells:
            if spell.kind != "escape":
                attempts += cast_attempts(book, hero, spell, useful_targets(book, state, spell), resources, "")
        yield from (attempt for attempt in attempts if not isinstance(attempt, ExtraCoinAttempt))
    yield from useful_scrolls(book, state, heroes[:1])
    yield from relic_uses(moments.WORDS, book, state, heroes)


@cache_last_call
def _room_gains(state: State) -> dict[Role, float]:
    anyone_hurt = any(state.heroes[hero].rung for hero in state.standing)
    return {
        Role.CAMP: 0.7 * state.points_spent,
        Role.SHRINE: 1.5 if anyone_hurt else 0,
        Role.PARLEY: 1.5,
        Role.STORY: 2,
        Role.PEDLAR: 1.4,
        Role.CACHE: 1.2,
    }


def _saved_by_avoiding(situation: Situation, way: type[StatCheck]) -> float:
    """The hits and the wax that the fight would cost, less its loot and the price of this way of avoiding it."""
    fight = estimate_fight(situation.book, situation.state)
    if way is TalkDown:
        price = wax_price(situation, peace_wax(situation.book, situation.state))
    elif moments.CLEAN_GETAWAY.granted_by(situation.book, situation.state):
        price = 0
    else:
        price = _FOLLOWER_PRICE * fight.foes[situation.state.living_foes[0]].rounds_to_kill
        price += RELIC_PRICE if situation.room.relic else 0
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
    return with_priority(SAFETY_PRIORITY, expected_gain(situation, attempt, gain=2 + saved, loss=turn_price(situation)))


def _score_unnerve(situation: Situation, attempt: Attempt, unnerve: Unnerve) -> float:
    fight = estimate_fight(situation.book, situation.state)
    if fight.foes[BOSS].numbers.do <= 1:
        return 0
    gain = hex_gain(situation, BOSS, situation.book.rooms.shaken)
    return with_priority(MAGIC_PRIORITY, expected_gain(situation, attempt, gain=gain, loss=0) - turn_price(situation))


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


def _score_take_blow(situation: Situation, blow: DeclineSacrifice) -> float:
    state = situation.state
    price = dropping_price(situation, blow.hero, blow.rungs(situation.book, state))
    if situation.at_boss:
        price *= 0.8  # There is no later fight to keep rungs for.
    if not blow.risks_death(situation.book, state):
        price -= moment_gain(situation, moments.BLOW_TAKEN, Occasion(blow.hero, blow.foe))
    return SAFETY_PRIORITY - price


def _score_defence_throw(situation: Situation, throw: ThrowDefence) -> float:
    """Under the house rule that offers the sacrifice first, it is the blow's price by the chance of taking it."""
    price = SAFETY_PRIORITY - _score_take_blow(situation, throw)
    return SAFETY_PRIORITY - price * (1 - throw.coins(situation.book, situation.state).chance)


def _score_sacrifice(situation: Situation, sacrifice: SacrificeToDefend) -> float:
    price = spending_price(situation, sacrifice.hero, sacrifice.point, "defence")
    gain = moment_gain(situation, moments.SACRIFICED, sacrifice.at)
    if gain > 0 and would_slay(situation.book, situation.state, sacrifice.foe, 1):
        gain += gain_if_slain(situation, sacrifice.at)
    return SAFETY_PRIORITY - price + gain


def _score_rest(situation: Situation, rest: RestByCandle) -> float:
    state = situation.state
    might_spent = sum(state.heroes[hero].full.might - state.heroes[hero].left.might for hero in state.standing)
    wax = rest_wax(situation.book, state, rest.wax)
    price = wax_price(situation, wax) - moment_gain(situation, moments.RESTED, Occasion())
    if situation.room.rooms_left == 1:
        price -= wax / 3  # It is the last chance to rest before the boss.
    return 0.7 * state.points_spent + 1.5 * might_spent - price


def _score_prayer(situation: Situation, prayer: Pray) -> float:
    """Whoever is worst hurt prays, unless the candle is needed for a rest."""
    state = situation.state
    if is_better_hurt(situation, prayer.hero):
        return 0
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


def _score_leave(situation: Situation, leave: Action) -> float:
    """The plain move would take a cache's item, but the bot leaves one that it has no use for."""
    return _LEAST_SCORE if situation.state.looted and not situation.state.foes else 0


# Each scorer takes the class that it is filed under, which a type cannot express.
_CHECK_SCORERS: dict[type[StatCheck], Callable[[Situation, Attempt, Any], float]] = {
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
_ACTION_SCORERS: dict[type[Action], Callable[[Situation, Any], float]] = {
    FightOn: score_fight_on,
    UseRelic: score_relic_use,
    ThrowDefence: _score_defence_throw,
    ReadScroll: score_scroll,
    TakeBlow: _score_take_blow,
    SacrificeToDefend: _score_sacrifice,
    RestByCandle: _score_rest,
    Camp: _score_rest,
    Pray: _score_prayer,
    BuyScroll: _score_buy_scroll,
    Take: _score_take,
    Leave: _score_leave,
}
