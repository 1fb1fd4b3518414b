"""How the bot chooses who attacks next, and whether to pay for it."""

from dungeon_tui.rules.core.effects.vocabulary import Occasion
from dungeon_tui.rules.core.fight_on import FightOn
from dungeon_tui.rules.might_mind_music import moments
from dungeon_tui.rules.might_mind_music.book import Book, Point
from dungeon_tui.rules.might_mind_music.bot.evaluation import (
    success_chance,
    wounds_after,
    wounds_in_a_round,
)
from dungeon_tui.rules.might_mind_music.bot.outlook import Outlook
from dungeon_tui.rules.might_mind_music.bot.payments import payment_price
from dungeon_tui.rules.might_mind_music.bot.prices import ATTACK_PRIORITY, Scored
from dungeon_tui.rules.might_mind_music.bot.relics import gain_if_slain, moment_gain
from dungeon_tui.rules.might_mind_music.bot.spells import wants_to_cast_next_round
from dungeon_tui.rules.might_mind_music.crawl.attempts import Attempt
from dungeon_tui.rules.might_mind_music.crawl.bracing import Brace
from dungeon_tui.rules.might_mind_music.crawl.fight_on import repeat_target
from dungeon_tui.rules.might_mind_music.state import State
from dungeon_tui.rules.might_mind_music.written.attack import Attack
from dungeon_tui.rules.might_mind_music.written.rounds import within_reach

_MOMENTS_OF_A_WOUND = {
    moments.WOUND_RUNGS.name,
    moments.FOE_WOUNDED.name,
    moments.FOE_SLAIN.name,
    moments.FOE_DEFENCE_COINS.name,
}


def score_attack(outlook: Outlook, attempt: Attempt, attack: Attack) -> float:
    """Only the best target is worth attacking."""
    state = outlook.state
    if attack.foe != outlook.target:
        return 0
    if attempt.payment:
        return scored_payments(outlook, attack.hero, [attempt])[0][0]
    if _may_lack_coins(state, attack.hero, attack.foe) and not attempt.has_a_chance(outlook.book, state):
        return 0
    # An attack that Fight on would make anyway scores below Fight on, and any other scores above it.
    return ATTACK_PRIORITY * (0.9 if attack.foe == repeat_target(state, attack.hero) else 1.5)


def _may_lack_coins(state: State, hero: int, foe: int) -> bool:
    coins_lost = 1 if "entitled" in state.foes[foe].abilities else 0
    return state.heroes[hero].might_with_spells <= coins_lost and not state.foes[foe].openings


def score_fight_on(outlook: Outlook, fight_on: FightOn[Book, State]) -> float:
    """In an older save, Fight on would waste the turn of a hero with no Might, if the target is not open yet."""
    if not outlook.book.rooms.brisk and _may_lack_coins(outlook.state, outlook.state.yet_to_act[0], outlook.target):
        return 0
    return 0 if wants_to_cast_next_round(outlook) else ATTACK_PRIORITY


def score_brace(outlook: Outlook, brace: Brace) -> float:
    """The hits that it would stop, against what an unpaid attack would gain."""
    book, state, fight, target = outlook.book, outlook.state, outlook.fight, outlook.target
    unblocked = sum([1 - success_chance(might) for might in fight.mights]) / len(fight.mights)
    stopped = 0.0
    for foe in within_reach(book, state):
        numbers = fight.foes[foe].numbers
        landing = numbers.blows * success_chance(numbers.do)
        if "sweep" in numbers.abilities:
            landing *= len(fight.mights)
        stopped += landing * (min(2 * unblocked, 1) if "crushing" in numbers.abilities else unblocked)
    stopped *= success_chance(book.coins.brace)
    might, openings = state.heroes[brace.hero].might_with_spells, state.foes[target].openings
    wounds = wounds_in_a_round(fight.pace, (might,), fight.foes[target].guard, openings, 1)
    gain = stopped - wounds * fight.wound_worth(target)
    return 2 * ATTACK_PRIORITY + gain if gain > 0 else 0


def scored_payments(outlook: Outlook, hero: int, attempts: list[Attempt]) -> list[Scored]:
    """Each way for the hero to pay for an attack on the best target.

    It gains the wounds that it adds to this round, by this attack and by the openings that it leaves, less its price.
    """
    book, state, fight, target = outlook.book, outlook.state, outlook.fight, outlook.target
    guard, left = fight.foes[target].guard, fight.foes[target].numbers.wounds_to_kill
    openings, worth = state.foes[target].openings, fight.wound_worth(target)
    might = state.heroes[hero].might_with_spells
    others = tuple([state.heroes[other].might_with_spells for other in state.yet_to_act if other != hero])
    unpaid = wounds_in_a_round(fight.pace, (might, *others), guard, openings, left)
    scored: list[Scored] = []
    for attempt in attempts:
        opened = openings + attempt.openings(book)
        hits = 1 if attempt.opener == "success" else success_chance(might + book.coins.bought + book.coins.open)
        chance = hits * (1 - success_chance(guard - opened))
        rungs, by_relics = 1, 0.0
        if outlook.awaited & _MOMENTS_OF_A_WOUND:
            assert isinstance(attempt.check, Attack)
            at = attempt.check.at(state)
            if moments.FOE_DEFENCE_COINS.value(book, state, guard, at) <= openings < guard:
                scored.append((0, attempt))  # This hero needs no more openings.
                continue
            rungs = moments.WOUND_RUNGS.value(book, state, 1, at)
            by_relics = chance * _gain_from_a_wound(outlook, at, kills=rungs >= left)
        paid = wounds_after(fight.pace, chance, others, guard, opened, left, rungs)
        gain = (paid - unpaid) * worth + by_relics - payment_price(outlook, attempt)
        scored.append((2 * ATTACK_PRIORITY + gain if gain > 0 else 0, attempt))
    return scored


def _gain_from_a_wound(outlook: Outlook, at: Occasion, *, kills: bool) -> float:
    """The hero will have a point to regain by then, whether or not they have one now."""
    point: Point = "might" if "pressed" in at.facts else "mind"
    gain = gain_if_slain(outlook, at) if kills and point == "might" else 0
    if moments.FOE_WOUNDED.name in outlook.awaited:
        gain += moment_gain(outlook.after_losing(at.hero, point), moments.FOE_WOUNDED, at)
    return gain
