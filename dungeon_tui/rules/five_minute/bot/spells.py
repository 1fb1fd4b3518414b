"""Which spell is worth casting, and when to run."""

from math import sqrt

from dungeon_tui.rules.core.memo import cache_last_call
from dungeon_tui.rules.five_minute.bot.evaluation import (
    Situation,
    estimate_fight,
    expected_falls,
)
from dungeon_tui.rules.five_minute.bot.melee import best_blow, cost_of_fall
from dungeon_tui.rules.five_minute.bot.weights import (
    FLEE_PRIORITY,
    RESERVE_POINT_VALUE,
    SMOKE_PRIORITY,
    SPELL_PRIORITY,
)
from dungeon_tui.rules.five_minute.moments import (
    CAST_ANYWAY,
    FIGHT,
    HERO_HITS,
    SPELL_REBOUNDS,
    SPELL_RESISTED,
    SPELL_WORKS,
)
from dungeon_tui.rules.five_minute.written.casting import Cast, CastAtFoe
from dungeon_tui.rules.five_minute.written.fleeing import Flee
from dungeon_tui.rules.five_minute.written.spells import CloudOfSmoke, MagicMissile, Weakness
from dungeon_tui.rules.five_minute.written.stat_checks import success_chance


def score_spell(situation: Situation, cast: CastAtFoe) -> float:
    book, state = situation.book, situation.state
    caster = state.heroes[cast.hero]
    # Most barred spells are barred for a plain reason, which is quicker to see than to be told.
    if any(cast.bars(state)) and (not CAST_ANYWAY.is_awaited(book, state) or cast.objection(book, state)):
        return 0
    spell, cost = cast.spell(book), cast.cost(book, state)
    if caster.mp < cost or (cost and _is_too_soon(situation, cast, cost)):
        return 0
    fight = estimate_fight(situation)
    if cast.foe != fight.target:
        return 0 if cost or SPELL_REBOUNDS.granted_by(book, state, cast.at(cast.foe)) else SPELL_PRIORITY
    at = cast.at(cast.foe, cost)
    chance = 1 - success_chance(cast.number(book, state).value)
    if isinstance(cast, Weakness):
        if_it_works = fight.cost - fight.cost_after(defense_lost=spell.amount) + fight.worth_of(SPELL_WORKS, at)
        if_it_works += _gain_from_less_defense(situation, cast)
    else:
        if_it_works = fight.cost - fight.cost_after(wounds=spell.amount)
        if_it_works += fight.worth_of(SPELL_WORKS, at, wounds=spell.amount)
    if_resisted = fight.worth_of(SPELL_RESISTED, at)
    rebounds = SPELL_REBOUNDS.granted_by(book, state, at)
    if caster.standing and rebounds:
        if_resisted -= cost_of_fall(fight, cast.hero) if len(state.standing) > 1 else fight.cost
    if state.standing == [cast.hero] and not rebounds and cast.may_fell_caster(book, state):
        return 0
    gain = chance * if_it_works + (1 - chance) * if_resisted - _reserve_cost(situation, cast, cost)
    gain += _gain_from_having_cast(situation, cast.hero)
    if gain <= 0:
        return 0
    # A caster who is short of MP favours the cheaper spell. One with plenty is short only of rounds.
    if cost and caster.mp < 2 * fight.foe.hp and not fight.missiles_differ:
        gain /= sqrt(cost)
    return SPELL_PRIORITY + gain


@cache_last_call
def _gain_from_having_cast(situation: Situation, caster: int) -> float:
    """An effect may strengthen the round's blow once a spell has been cast, whether or not it works."""
    book, state = situation.book, situation.state
    if not any(FIGHT.is_awaited(book, state, condition=word) for word in ("has-cast", "anyone-has-cast")):
        return 0
    fight = estimate_fight(situation)
    return best_blow(fight.of_one_blow(situation, state.with_hero(caster, has_cast=True))) - best_blow(fight)


def _gain_from_less_defense(situation: Situation, cast: Weakness) -> float:
    """An effect may do more against a foe with less Defense, in every round that is left."""
    book, state = situation.book, situation.state
    fight = estimate_fight(situation)
    if not fight.foe.defense or not HERO_HITS.is_awaited(book, state, condition="defense-at-least"):
        return 0
    gains = []
    for lost in range(1, fight.foe.defense + 1):
        weaker = fight.of_one_blow(situation, state.with_foe(cast.foe, defense=fight.foe.defense - lost))
        gains.append((best_blow(weaker) - best_blow(fight)) / lost)
    return max(gains)


def _is_too_soon(situation: Situation, cast: CastAtFoe, cost: int) -> bool:
    """Whether the MP had better be kept for a later round."""
    fight, caster = estimate_fight(situation), situation.state.heroes[cast.hero]
    if fight.missiles_differ:
        # A lesser spell must not leave too few MP for a missile that is worth more.
        missile_cost = MagicMissile(cast.hero, cast.foe).cost(situation.book, situation.state)
        return isinstance(cast, Weakness) and caster.mp - cost < missile_cost <= caster.mp
    if fight.foe.hp <= 1:
        return False
    missile_cost = situation.book.spells["magic-missile"].cost
    if fight.trait.last_hp_penalty and missile_cost:
        # The foe's last HP is hard to take in melee, so a missile is kept for it, or two for a boss's.
        mp = caster.mp if fight.all_in else caster.pool
        missiles_to_keep = min(mp // missile_cost, 2 if situation.at_boss else 1)
        return (mp - cost) // missile_cost < missiles_to_keep
    # A ward on the foe's Save breaks at its first wound.
    return fight.trait.unhurt_save > 0 and fight.foe.hp >= fight.foe.full_hp


def _reserve_cost(situation: Situation, cast: Cast, cost: int) -> float:
    """The worth, in lives, of the reserve that a spell would take. The pool is free, as it is lost on leaving."""
    if estimate_fight(situation).all_in:
        return 0
    return RESERVE_POINT_VALUE * max(cost - situation.state.heroes[cast.hero].pool, 0)


def score_flee(situation: Situation, flee: Flee) -> float:
    if not situation.way_round:
        return 0
    gain = estimate_fight(situation).gain_by_fleeing
    if gain <= 0:
        return 0
    number = flee.number(situation.book, situation.state).value
    return FLEE_PRIORITY + number if gain > expected_falls(number) else 0


def score_smoke(situation: Situation, smoke: CloudOfSmoke) -> float:
    gain = estimate_fight(situation).gain_by_fleeing
    return SMOKE_PRIORITY if gain > _reserve_cost(situation, smoke, smoke.cost(situation.book, situation.state)) else 0
