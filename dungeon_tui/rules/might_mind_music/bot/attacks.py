"""How the bot chooses who attacks next, and whether to pay for it."""

from typing import NamedTuple

from attrs import evolve

from dungeon_tui.rules.core.effects.vocabulary import Occasion
from dungeon_tui.rules.core.fight_on import FightOn
from dungeon_tui.rules.core.memo import cache_last_call
from dungeon_tui.rules.might_mind_music import moments
from dungeon_tui.rules.might_mind_music.book import Book, Point
from dungeon_tui.rules.might_mind_music.bot.evaluation import (
    Pace,
    best_target,
    estimate_fight,
    pace_of,
    success_chance,
    wound_worth,
    wounds_after,
    wounds_in_a_round,
)
from dungeon_tui.rules.might_mind_music.bot.payments import payment_price
from dungeon_tui.rules.might_mind_music.bot.prices import ATTACK_PRIORITY, Situation
from dungeon_tui.rules.might_mind_music.bot.relics import awaited_by_relics, gain_if_slain, moment_gain
from dungeon_tui.rules.might_mind_music.bot.spells import wants_to_cast_next_round
from dungeon_tui.rules.might_mind_music.crawl.attempts import Attempt
from dungeon_tui.rules.might_mind_music.crawl.fight_on import repeat_target
from dungeon_tui.rules.might_mind_music.state import State
from dungeon_tui.rules.might_mind_music.written.attack import Attack

_MOMENTS_OF_A_WOUND = {
    moments.WOUND_RUNGS.name,
    moments.FOE_WOUNDED.name,
    moments.FOE_SLAIN.name,
    moments.FOE_DEFENCE_COINS.name,
}


class _Round(NamedTuple):
    """What is left of the heroes' turn, as it bears on the best target."""

    pace: Pace
    mights: dict[int, int]  # of those who have yet to act
    guard: int
    openings: int
    wounds_to_kill: int
    wound_worth: float


@cache_last_call
def _this_round(book: Book, state: State) -> _Round:
    target = best_target(book, state)
    foe = estimate_fight(book, state).foes[target]
    mights = {hero: state.heroes[hero].might_with_spells for hero in state.yet_to_act}
    openings, worth = state.foes[target].openings, wound_worth(book, state, target)
    return _Round(pace_of(book), mights, foe.guard, openings, foe.numbers.wounds_to_kill, worth)


def score_attack(situation: Situation, attempt: Attempt, attack: Attack) -> float:
    """It is asked only of attacks on the best target."""
    if attempt.payment:
        gain = _gain_by_paying(situation, attempt, attack)
        return 2 * ATTACK_PRIORITY + gain if gain > 0 else 0
    state = situation.state
    if _may_lack_coins(state, attack.hero, attack.foe) and not attempt.has_a_chance(situation.book, state):
        return 0
    # An attack that Fight on would make anyway scores below Fight on, and any other scores above it.
    return ATTACK_PRIORITY * (0.9 if attack.foe == repeat_target(state, attack.hero) else 1.5)


def _may_lack_coins(state: State, hero: int, foe: int) -> bool:
    coins_lost = 1 if "entitled" in state.foes[foe].abilities else 0
    return state.heroes[hero].might_with_spells <= coins_lost and not state.foes[foe].openings


def score_fight_on(situation: Situation, fight_on: FightOn[Book, State]) -> float:
    """Fight on would waste the turn of a hero with no Might, if the target is not open yet."""
    book, state = situation.book, situation.state
    if _may_lack_coins(state, state.yet_to_act[0], best_target(book, state)):
        return 0
    return 0 if wants_to_cast_next_round(situation) else ATTACK_PRIORITY


def _gain_by_paying(situation: Situation, attempt: Attempt, attack: Attack) -> float:
    """The wounds that it adds to this round, by this attack and by the openings that it leaves, less its price."""
    book, state = situation.book, situation.state
    pace, mights, guard, openings, left, worth = _this_round(book, state)
    might = mights[attack.hero]
    others = tuple([mights[hero] for hero in mights if hero != attack.hero])
    opened = openings + attempt.openings(book)
    hits = 1 if attempt.opener == "success" else success_chance(might + book.coins.bought + book.coins.open)
    chance = hits * (1 - success_chance(guard - opened))
    rungs, by_relics = 1, 0.0
    if awaited_by_relics(book, state.carried.relics) & _MOMENTS_OF_A_WOUND:
        at = attack.at(state)
        if moments.FOE_DEFENCE_COINS.value(book, state, guard, at) <= openings < guard:
            return 0  # This hero needs no more openings.
        rungs = moments.WOUND_RUNGS.value(book, state, 1, at)
        by_relics = chance * _gain_from_a_wound(situation, at, kills=rungs >= left)
    paid = wounds_after(pace, chance, others, guard, opened, left, rungs)
    unpaid = wounds_in_a_round(pace, (might, *others), guard, openings, left)
    return (paid - unpaid) * worth + by_relics - payment_price(situation, attempt)


def _gain_from_a_wound(situation: Situation, at: Occasion, *, kills: bool) -> float:
    """The hero will have a point to regain by then, whether or not they have one now."""
    point: Point = "might" if "pressed" in at.facts else "mind"
    after = evolve(situation, state=situation.state.with_point_lost(at.hero, point))
    gain = moment_gain(after, moments.FOE_WOUNDED, at)
    return gain + gain_if_slain(situation, at) if kills and point == "might" else gain
