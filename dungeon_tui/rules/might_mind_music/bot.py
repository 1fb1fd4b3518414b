"""Sensible play: hex the strong, lift the weak, pay in points before blood, and go round a costly fight."""

from collections.abc import Callable, Sequence
from typing import Any

from dungeon_tui.rules.core.bot import Bot
from dungeon_tui.rules.core.dungeon import DEPTH, Role
from dungeon_tui.rules.core.known_map import MapRoom
from dungeon_tui.rules.core.memo import cache_last_call
from dungeon_tui.rules.might_mind_music.abilities import rungs_taken
from dungeon_tui.rules.might_mind_music.attempts import Attempt, CoinForItem, PlainAttempt
from dungeon_tui.rules.might_mind_music.book import Book
from dungeon_tui.rules.might_mind_music.bot_magic import casting, has_spells_to_cast, reading
from dungeon_tui.rules.might_mind_music.bot_prices import (
    ATTACK,
    ITEM,
    MAGIC,
    RUNG,
    SCROLL,
    TURN,
    WAY_OUT,
    View,
    fight_of,
    hazard_stakes,
    point_price,
    ranked,
    saved_by_running,
    wax_price,
    worth_of_throw,
)
from dungeon_tui.rules.might_mind_music.coins import Feat
from dungeon_tui.rules.might_mind_music.defence import Decline, SacrificeToDefend, TakeBlow
from dungeon_tui.rules.might_mind_music.encounters import SneakBy, TalkDown, Unnerve, is_opening
from dungeon_tui.rules.might_mind_music.exits import Flee
from dungeon_tui.rules.might_mind_music.fight import Attack
from dungeon_tui.rules.might_mind_music.finds import ReadScroll, Take
from dungeon_tui.rules.might_mind_music.magic import Cast
from dungeon_tui.rules.might_mind_music.orders import FightOn, quarry
from dungeon_tui.rules.might_mind_music.rooms import (
    Brave,
    BuyScroll,
    Camp,
    OpenCache,
    Parley,
    Pray,
    RestByCandle,
)
from dungeon_tui.rules.might_mind_music.state import Action, State

LOOT = 2.0
FOLLOWER = 2.5  # for each successful attack that it will take to kill, with the boss striking meanwhile
_WAYS = Attempt, PlainAttempt  # to attack
_WAYS_AT_A_BOSS = *_WAYS, CoinForItem
_DREAD = {Role.FIGHT: 2, Role.HAZARD: 0.5}  # for each step of danger


def _attacking(view: View, attempt: Attempt, attack: Attack) -> float:
    if attempt.payment:
        return 2 * ATTACK * (fight_of(view).rivals[attack.foe].do < 2)
    return ATTACK * (0.9 if attack.foe == quarry(view.state, attack.hero) else 1.5)


def _saved_by(view: View, way: type[Feat]) -> float:
    """What going round the fight would save, less the loot and the price of that way."""
    fight = fight_of(view)
    toll = (
        wax_price(view, view.book.wax.talk)
        if way is TalkDown
        else FOLLOWER * fight.rivals[view.state.living_foes[0]].work
    )
    return fight.hits + wax_price(view, round(fight.rounds)) / 2 - LOOT * (2 + view.room.prize) - toll


def _going_round(view: View, attempt: Attempt, way: TalkDown | SneakBy) -> float:
    fight = fight_of(view)
    return ranked(2 * WAY_OUT, worth_of_throw(view, attempt, _saved_by(view, type(way)), fight.hits / fight.rounds))


def _fleeing(view: View, attempt: Attempt, flee: Flee) -> float:
    return ranked(WAY_OUT, worth_of_throw(view, attempt, 2 + gain, TURN)) if (gain := saved_by_running(view)) else 0


def _unnerving(view: View, attempt: Attempt, talk: Unnerve) -> float:
    fight = fight_of(view)
    return ranked(MAGIC, worth_of_throw(view, attempt, fight.hits / 3, 0) - TURN) if fight.rivals[0].do > 1 else 0


def _braving(view: View, attempt: Attempt, brave: Brave) -> float:
    frailty = RUNG[view.state.heroes[brave.hero].rung] - RUNG[0]
    return MAGIC + worth_of_throw(view, attempt, 0, hazard_stakes(view) + frailty)


def _opening(view: View, attempt: Attempt, cache: OpenCache) -> float:
    return worth_of_throw(view, attempt, SCROLL, RUNG[view.state.heroes[cache.hero].rung])


def _parleying(view: View, attempt: Attempt, parley: Parley) -> float:
    return worth_of_throw(view, attempt, LOOT, 3 * view.room.danger)


def _taking_the_blow(view: View, blow: TakeBlow) -> float:
    rung = view.state.heroes[blow.hero].rung
    price = sum(RUNG[rung : rung + rungs_taken(view.book, view.state, view.state.foes[blow.foe])])
    return WAY_OUT - price * (0.8 if view.at_boss else 1)


def _resting(view: View, rest: RestByCandle) -> float:
    state = view.state
    weakened = sum([state.heroes[hero].full.might - state.heroes[hero].left.might for hero in state.standing])
    price = wax_price(view, rest.wax) - (view.room.depth == DEPTH - 1) * rest.wax / 3
    return 0.7 * state.spent + 1.5 * weakened - price


def _taking(view: View, take: Take) -> float:
    items = view.book.items
    new, hero = items[take.item], view.state.heroes[take.hero]
    if take.old and not items[take.old].ordinary:
        return 0
    sharpens = any(tag.startswith("attack") for tag in new.helps)
    return 3 * new.armour + 4 * (new.weapon and not hero.armed) + sharpens - ITEM * bool(take.old)


_FEATS: dict[type, Callable[[View, Attempt, Any], float]] = {
    Attack: _attacking,
    Cast: casting,
    TalkDown: _going_round,
    SneakBy: _going_round,
    Flee: _fleeing,
    Unnerve: _unnerving,
    Brave: _braving,
    OpenCache: _opening,
    Parley: _parleying,
}
_ACTIONS: dict[type, Callable[[View, Any], float]] = {
    FightOn: lambda view, _: ATTACK * (not has_spells_to_cast(view)),
    ReadScroll: reading,
    TakeBlow: _taking_the_blow,
    SacrificeToDefend: lambda view, paying: WAY_OUT - point_price(view.state.heroes[paying.hero], paying.point),
    RestByCandle: _resting,
    Camp: _resting,
    Pray: lambda view, prayer: view.state.heroes[prayer.hero].rung * (view.state.candle > view.book.wax.rest),
    BuyScroll: lambda view, swap: SCROLL * view.book.items[swap.item].ordinary,
    Take: _taking,
}


@cache_last_call
def _likings(state: State) -> dict[Role, float]:
    return {
        Role.CAMP: 0.7 * state.spent,
        Role.SHRINE: 1.5 * any(state.heroes[hero].rung for hero in state.standing),
        Role.PARLEY: 1.5,
        Role.PEDLAR: 1.4,
        Role.CACHE: 1.2,
    }


class MightMindMusicBot(Bot[Book, State]):
    def score(self, outlook: View, action: Action) -> float:
        if isinstance(action, Attempt):
            return _FEATS[type(action.feat)](outlook, action, action.feat)
        weigh = _ACTIONS.get(type(action))
        return weigh(outlook, action) if weigh else 0

    def shortlist(self, outlook: View, actions: Sequence[Action]) -> Sequence[Action]:
        """In a fight: no way out that saves nothing, and of the attacks only those on the target."""
        state = outlook.state
        if not state.living_foes or isinstance(actions[0], Decline):
            return actions
        idle: list[type] = [] if saved_by_running(outlook) else [Flee]
        if is_opening(state):
            idle += (way for way in (TalkDown, SneakBy) if _saved_by(outlook, way) <= 0)
        target, ways = fight_of(outlook).target, _WAYS_AT_A_BOSS if outlook.at_boss else _WAYS
        kept: list[Action] = []
        for action in actions:
            if not isinstance(action, Attempt):
                kept.append(action)
            elif type(feat := action.feat) is Attack:
                if feat.foe == target and type(action) in ways:
                    kept.append(action)
            elif type(feat) not in idle:
                kept.append(action)
        return kept

    def score_room(self, book: Book, state: State, spot: MapRoom) -> float:
        role = spot.role or Role.BOSS
        return _likings(state).get(role, 0) - _DREAD.get(role, 0) * spot.danger + spot.prize


BOT = MightMindMusicBot()
