"""How the bot chooses who attacks next, and whether to pay for it."""

from dungeon_tui.rules.core.effects.vocabulary import Occasion
from dungeon_tui.rules.core.fight_on import FightOn
from dungeon_tui.rules.might_mind_music import moments
from dungeon_tui.rules.might_mind_music.book import Book
from dungeon_tui.rules.might_mind_music.bot.evaluation import (
    best_target,
    estimate_fight,
    mights_of,
    pace_of,
    success_chance,
    wound_worth,
    wounds_after,
    wounds_in_a_round,
)
from dungeon_tui.rules.might_mind_music.bot.payments import payment_price
from dungeon_tui.rules.might_mind_music.bot.prices import ATTACK_PRIORITY, Situation
from dungeon_tui.rules.might_mind_music.bot.relics import moment_gain
from dungeon_tui.rules.might_mind_music.bot.spells import wants_to_cast_next_round
from dungeon_tui.rules.might_mind_music.crawl.attempts import Attempt
from dungeon_tui.rules.might_mind_music.crawl.fight_on import repeat_target
from dungeon_tui.rules.might_mind_music.state import State
from dungeon_tui.rules.might_mind_music.written.attack import Attack


def score_attack(situation: Situation, attempt: Attempt, attack: Attack) -> float:
    if attempt.payment:
        gain = _gain_by_paying(situation, attempt, attack)
        return 2 * ATTACK_PRIORITY + gain if gain > 0 else 0
    state = situation.state
    if not state.heroes[attack.hero].might_with_spells and not attempt.has_a_chance(situation.book, state):
        return 0
    # An attack that Fight on would make anyway scores below Fight on, and any other scores above it.
    return ATTACK_PRIORITY * (0.9 if attack.foe == repeat_target(state, attack.hero) else 1.5)


def score_fight_on(situation: Situation, fight_on: FightOn[Book, State]) -> float:
    """Fight on would waste the turn of a hero with no Might, if the target is not open yet."""
    book, state = situation.book, situation.state
    if not state.heroes[state.yet_to_act[0]].might_with_spells and not state.foes[best_target(book, state)].openings:
        return 0
    return 0 if wants_to_cast_next_round(situation) else ATTACK_PRIORITY


def _gain_by_paying(situation: Situation, attempt: Attempt, attack: Attack) -> float:
    """The wounds that it adds to this round, by this attack and by the openings that it leaves, less its price."""
    book, state = situation.book, situation.state
    foe, pace = estimate_fight(book, state).foes[attack.foe], pace_of(book)
    openings, left = state.foes[attack.foe].openings, foe.numbers.wounds_to_kill
    might = state.heroes[attack.hero].might_with_spells
    others = mights_of(state, [hero for hero in state.yet_to_act if hero != attack.hero])
    unpaid = wounds_in_a_round(pace, (might, *others), foe.guard, openings, left)
    openings += attempt.openings(book)
    hits = 1 if attempt.opener == "success" else success_chance(might + book.coins.bought + book.coins.open)
    chance = hits * (1 - success_chance(foe.guard - openings))
    rungs, by_relics = 1, 0.0
    if state.carried.relics:
        at = attack.at(state)
        rungs = moments.WOUND_RUNGS.value(book, state, 1, at)
        by_relics = chance * _gain_from_a_wound(situation, at, kills=rungs >= left)
    paid = wounds_after(pace, chance, others, foe.guard, openings, left, rungs)
    return (paid - unpaid) * wound_worth(book, state, attack.foe) + by_relics - payment_price(situation, attempt)


def _gain_from_a_wound(situation: Situation, at: Occasion, *, kills: bool) -> float:
    gain = moment_gain(situation, moments.FOE_WOUNDED, at)
    return gain + moment_gain(situation, moments.FOE_SLAIN, at) / 2 if kills else gain
