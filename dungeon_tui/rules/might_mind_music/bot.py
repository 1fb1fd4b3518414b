"""Sensible play: hex the strong, lift the weak, pay in points before blood, and go round a fight that costs too much.

Prices and gains are in hits, as in `forecast`.
"""

from collections.abc import Callable, Sequence
from typing import Any

from dungeon_tui.rules.core.bot import Bot, Outlook
from dungeon_tui.rules.core.chart import Spot
from dungeon_tui.rules.core.dungeon import DEPTH, Role
from dungeon_tui.rules.core.thrift import keep_last
from dungeon_tui.rules.might_mind_music.abilities import rungs_taken
from dungeon_tui.rules.might_mind_music.attempts import Attempt, Bought, CoinForItem, CoinForPoint, PlainAttempt
from dungeon_tui.rules.might_mind_music.book import Book, Point, Spell
from dungeon_tui.rules.might_mind_music.coins import Feat
from dungeon_tui.rules.might_mind_music.defence import Decline, SacrificeToDefend, TakeBlow
from dungeon_tui.rules.might_mind_music.encounters import SneakBy, TalkDown, Unnerve, is_opening
from dungeon_tui.rules.might_mind_music.exits import Flee
from dungeon_tui.rules.might_mind_music.fight import Attack
from dungeon_tui.rules.might_mind_music.finds import ReadScroll, Take
from dungeon_tui.rules.might_mind_music.forecast import Forecast, any_head, forecast
from dungeon_tui.rules.might_mind_music.magic import Cast, jobs
from dungeon_tui.rules.might_mind_music.orders import FightOn, quarry
from dungeon_tui.rules.might_mind_music.rooms import (
    Brave,
    BuyScroll,
    Camp,
    OpenCache,
    Parley,
    Pray,
    RestByCandle,
    hazard_stat,
)
from dungeon_tui.rules.might_mind_music.state import Action, Hero, State

View = Outlook[Book, State]

# What comes first, among the moves that are worth making.
ATTACK, MAGIC, WAY_OUT = 1, 10, 100

RUNG = (1.0, 1.1, 1.4, 5.0)  # the price of dropping from each
ITEM = 0.4
LOOT = 2.0
SCROLL = 1.5  # kept for the boss, unless it gains this much
TURN = 0.3  # an attack forgone
FOLLOWER = 2.5  # for each successful attack that it will take to kill, with the boss striking meanwhile
DETOUR = (7, 4.5, 9, 16)  # by its danger, what a fight must cost before another door is the better bet
WAX_A_ROOM = 1.5
WAX_FOR_THE_BOSS = 6
_WAYS = Attempt, PlainAttempt  # to attack
_WAYS_AT_A_BOSS = *_WAYS, CoinForItem
_DREAD = {Role.FIGHT: 2, Role.HAZARD: 0.5}  # for each step of danger


def _fight(view: View) -> Forecast:
    return forecast(view.book, view.state)


def _price(hero: Hero, point: Point) -> float:
    left = hero.left[point]
    if point == "might":
        return 1.8 if left > 1 else 3
    if point != "armour" and any(spell.stat == point for spell in hero.spells):
        return 0.9 if left > 2 else 1.3
    return 0.3 if point == "armour" else 0.5


def _spare_wax(view: View) -> float:
    return view.state.candle - WAX_FOR_THE_BOSS - WAX_A_ROOM * (DEPTH - 1 - view.room.depth)


def _wax_price(view: View, wax: int) -> float:
    """Spare wax would only have bought rest. The remainder is paid for in the dark."""
    return 0.5 * wax + 0.6 * min(max(wax - _spare_wax(view), 0), wax)


def _spent(state: State) -> int:
    return sum([state.heroes[hero].spent for hero in state.standing])


def _throw(view: View, attempt: Attempt, gain: float, loss: float) -> float:
    """What an attempt comes to, after the price of its way."""
    book, state = view.book, view.state
    hero, stat = state.heroes[attempt.feat.hero], attempt.feat.stat(state)
    if isinstance(attempt, Bought):
        return gain - _price(hero, stat)
    chance = 1 if hero.is_sure_of(stat) else any_head(attempt.made(book).coins(book, state).count)
    price = (
        _price(hero, attempt.point) if isinstance(attempt, CoinForPoint) else ITEM * isinstance(attempt, CoinForItem)
    )
    return chance * gain - (1 - chance) * loss - price


def _ranked(rank: int, worth: float) -> float:
    return rank + worth if worth > 0 else 0


@keep_last
def _escape(view: View) -> float:
    """What running would save. A party in a bad way would fare as badly in the next fight, unless it could rest."""
    if not view.way_round:
        return 0
    fight = _fight(view)
    if view.detour and fight.size < DETOUR[view.detour]:
        return 0
    return max(fight.hits - DETOUR[0], 0)


@keep_last
def _gains(view: View) -> dict[tuple[str, int], float]:
    return {}


def _gain(view: View, spell: Spell, target: int) -> float:
    """What a spell that works is worth, whoever casts or reads it."""
    known, aim = _gains(view), (spell.name, target)
    if aim not in known:
        known[aim] = _reckon_gain(view, spell, target)
    return known[aim]


def _reckon_gain(view: View, spell: Spell, target: int) -> float:
    state = view.state
    if spell.kind == "mend":
        hero = state.heroes[target]
        return min(hero.spent, spell.size) * 0.8 + 1.5 * (hero.left.might < hero.full.might)
    if not state.round:
        return _gain_outside_a_fight(view, spell, target)
    fight = _fight(view)
    match spell.kind:
        case "lower":
            rival = fight.rivals[target]
            share = 1 if target == fight.target else 0.6
            return min(rival.do - 1, spell.size) * share * (fight.hits * rival.work / fight.rounds / 4 + 0.5)
        case "raise" if spell.raises == "might":
            return fight.hits * 0.5 ** (state.heroes[target].might + 1) * (1 - 1 / max(fight.rounds, 1))
        case "silence":
            return fight.rivals[target].threat * fight.rounds / 2
        case "success":
            # A hero with no coins left can still land a blow that is sure.
            return 2.0 * (not state.heroes[target].might and not state.heroes[target].acted)
        case "escape":
            return WAY_OUT * min(_escape(view), 1)
    return 0


def _gain_outside_a_fight(view: View, spell: Spell, target: int) -> float:
    state = view.state
    if spell.kind == "success" and view.room.role is Role.HAZARD and not any(one.granted for one in state.heroes):
        best = max(state.heroes[hero].left[hazard_stat(view.room)] for hero in state.standing)
        return SCROLL + 0.5**best * _hazard_stakes(view)
    return 2.0 * (spell.kind == "scout")


def _hazard_stakes(view: View) -> float:
    hazard = view.book.rooms.hazards[view.room.danger - 1]
    return 1.2 * (len(view.state.standing) if hazard.everyone else 1) + hazard.wax / 2 + SCROLL * view.room.prize


def _has_spells_to_cast(view: View) -> bool:
    """Whether the next round is wanted for magic, which repeated orders would run through."""
    for hero in view.state.heroes:
        for spell in hero.spells if hero.acted and hero.standing else ():
            if hero.left[spell.stat] > 1:
                for target in jobs(view.book, view.state, spell):
                    if _gain(view, spell, target) > 3 * TURN:
                        return True
    return False


def _attacking(view: View, attempt: Attempt, attack: Attack) -> float:
    if attempt.payment:
        return 2 * ATTACK * (_fight(view).rivals[attack.foe].do < 2)
    return ATTACK * (0.9 if attack.foe == quarry(view.state, attack.hero) else 1.5)


def _casting(view: View, attempt: Attempt, cast: Cast) -> float:
    if attempt.payment and view.state.heroes[cast.hero].left[cast.spell.stat] > 2:
        return 0
    gain = _gain(view, cast.spell, cast.target)
    if gain <= TURN:
        return 0
    worth = _throw(view, attempt, gain, RUNG[view.state.heroes[cast.hero].rung]) - TURN
    return _ranked(MAGIC, worth - attempt.wax(view.book, view.state) / 2)


def _reading(view: View, scroll: ReadScroll) -> float:
    state, spell = view.state, view.book.spells[scroll.spell]
    if not (gain := _gain(view, spell, scroll.target)):
        return 0
    kept = 0 if view.at_boss or state.foes_with("thief") else SCROLL
    turn = TURN * (0.5 + any_head(state.heroes[scroll.hero].might)) * bool(state.round)
    return _ranked(MAGIC, gain - kept - turn)


def _saved_by(view: View, way: type[Feat]) -> float:
    """What going round the fight would save, less the loot and the price of that way."""
    fight = _fight(view)
    toll = (
        _wax_price(view, view.book.wax.talk)
        if way is TalkDown
        else FOLLOWER * fight.rivals[view.state.living_foes[0]].work
    )
    return fight.hits + _wax_price(view, round(fight.rounds)) / 2 - LOOT * (2 + view.room.prize) - toll


def _going_round(view: View, attempt: Attempt, way: TalkDown | SneakBy) -> float:
    fight = _fight(view)
    return _ranked(2 * WAY_OUT, _throw(view, attempt, _saved_by(view, type(way)), fight.hits / fight.rounds))


def _fleeing(view: View, attempt: Attempt, flee: Flee) -> float:
    return _ranked(WAY_OUT, _throw(view, attempt, 2 + gain, TURN)) if (gain := _escape(view)) else 0


def _unnerving(view: View, attempt: Attempt, talk: Unnerve) -> float:
    fight = _fight(view)
    return _ranked(MAGIC, _throw(view, attempt, fight.hits / 3, 0) - TURN) if fight.rivals[0].do > 1 else 0


def _braving(view: View, attempt: Attempt, brave: Brave) -> float:
    frailty = RUNG[view.state.heroes[brave.hero].rung] - RUNG[0]
    return MAGIC + _throw(view, attempt, 0, _hazard_stakes(view) + frailty) - 0.01


def _opening(view: View, attempt: Attempt, cache: OpenCache) -> float:
    return _throw(view, attempt, SCROLL, RUNG[view.state.heroes[cache.hero].rung])


def _parleying(view: View, attempt: Attempt, parley: Parley) -> float:
    return _throw(view, attempt, LOOT, 3 * view.room.danger)


def _taking_the_blow(view: View, blow: TakeBlow) -> float:
    rung = view.state.heroes[blow.hero].rung
    price = sum(RUNG[rung : rung + rungs_taken(view.book, view.state, view.state.foes[blow.foe])])
    return WAY_OUT - price * (0.8 if view.at_boss else 1)


def _resting(view: View, rest: RestByCandle) -> float:
    state = view.state
    weakened = sum([state.heroes[hero].full.might - state.heroes[hero].left.might for hero in state.standing])
    price = _wax_price(view, rest.wax) - (view.room.depth == DEPTH - 1) * rest.wax / 3
    return 0.7 * _spent(state) + 1.5 * weakened - price


def _taking(view: View, take: Take) -> float:
    items = view.book.items
    new, hero = items[take.item], view.state.heroes[take.hero]
    if take.old and not items[take.old].ordinary:
        return 0
    sharpens = any(tag.startswith("attack") for tag in new.helps)
    return 3 * new.armour + 4 * (new.weapon and not hero.armed) + sharpens - ITEM * bool(take.old)


_FEATS: dict[type, Callable[[View, Attempt, Any], float]] = {
    Attack: _attacking,
    Cast: _casting,
    TalkDown: _going_round,
    SneakBy: _going_round,
    Flee: _fleeing,
    Unnerve: _unnerving,
    Brave: _braving,
    OpenCache: _opening,
    Parley: _parleying,
}
_ACTIONS: dict[type, Callable[[View, Any], float]] = {
    FightOn: lambda view, _: ATTACK * (not _has_spells_to_cast(view)),
    ReadScroll: _reading,
    TakeBlow: _taking_the_blow,
    SacrificeToDefend: lambda view, paying: WAY_OUT - _price(view.state.heroes[paying.hero], paying.point),
    RestByCandle: _resting,
    Camp: _resting,
    Pray: lambda view, prayer: view.state.heroes[prayer.hero].rung * (view.state.candle > view.book.wax.rest),
    BuyScroll: lambda view, swap: SCROLL * view.book.items[swap.item].ordinary,
    Take: _taking,
}


@keep_last
def _likings(state: State) -> dict[Role, float]:
    return {
        Role.CAMP: 0.7 * _spent(state),
        Role.SHRINE: 1.5 * any(state.heroes[hero].rung for hero in state.standing),
        Role.PARLEY: 1.5,
        Role.PEDLAR: 1.4,
        Role.CACHE: 1.2,
    }


class MightMindMusicBot(Bot[Book, State]):
    def worth(self, outlook: View, action: Action) -> float:
        if isinstance(action, Attempt):
            return _FEATS[type(action.feat)](outlook, action, action.feat)
        weigh = _ACTIONS.get(type(action))
        return weigh(outlook, action) if weigh else 0

    def shortlist(self, outlook: View, actions: Sequence[Action]) -> Sequence[Action]:
        """In a fight: no way out that saves nothing, and of the attacks only those on the target."""
        state = outlook.state
        if not state.living_foes or isinstance(actions[0], Decline):
            return actions
        idle: list[type] = [] if _escape(outlook) else [Flee]
        if is_opening(state):
            idle += (way for way in (TalkDown, SneakBy) if _saved_by(outlook, way) <= 0)
        target, ways = _fight(outlook).target, _WAYS_AT_A_BOSS if outlook.at_boss else _WAYS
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

    def prospect(self, book: Book, state: State, spot: Spot) -> float:
        role = spot.role or Role.BOSS
        return _likings(state).get(role, 0) - _DREAD.get(role, 0) * spot.danger + spot.prize


BOT = MightMindMusicBot()
