"""The bot's scores for spells and scrolls. They go by a spell's kind, so an added spell needs nothing here."""

from dungeon_tui.rules.core.dungeon import Role
from dungeon_tui.rules.core.effects.vocabulary import Occasion
from dungeon_tui.rules.might_mind_music import moments
from dungeon_tui.rules.might_mind_music.book import Spell
from dungeon_tui.rules.might_mind_music.bot.evaluation import (
    estimate_fight,
    mights_of,
    pace_of,
    silence_gain,
    success_chance,
    wound_worth,
    wounds_in_a_round,
)
from dungeon_tui.rules.might_mind_music.bot.payments import expected_gain, payment_price
from dungeon_tui.rules.might_mind_music.bot.prices import (
    MAGIC_PRIORITY,
    RUNG_PRICES,
    SAFETY_PRIORITY,
    SCROLL_PRICE,
    Situation,
    hazard_failure_price,
    saved_by_fleeing,
    turn_price,
    with_priority,
)
from dungeon_tui.rules.might_mind_music.bot.relics import moment_gain
from dungeon_tui.rules.might_mind_music.crawl.attempts import Attempt
from dungeon_tui.rules.might_mind_music.crawl.loot import ReadScroll
from dungeon_tui.rules.might_mind_music.crawl.relevant_options import useful_targets
from dungeon_tui.rules.might_mind_music.crawl.room_actions import hazard_stat
from dungeon_tui.rules.might_mind_music.written.spells import KINDS_CAST_ON_FOE, Cast, spreads


def score_cast(situation: Situation, attempt: Attempt, cast: Cast) -> float:
    caster = situation.state.heroes[cast.hero]
    if attempt.payment and caster.left[cast.spell.stat] > 2 and payment_price(situation, attempt) > 0:
        return 0  # Three coins are good enough without paying.
    gain = _spell_gain(situation, cast.hero, cast.spell, cast.target) - turn_price(situation)
    gain += moment_gain(situation, moments.SPELL_CAST, Occasion(cast.hero))
    if gain <= 0 and (not attempt.payment or payment_price(situation, attempt) > 0):
        return 0
    loss = RUNG_PRICES[caster.rung] + turn_price(situation)
    score = expected_gain(
        situation, attempt, gain=gain, loss=loss - moment_gain(situation, moments.BACKFIRED, Occasion(cast.hero))
    )
    return with_priority(MAGIC_PRIORITY, score - attempt.wax_cost(situation.book, situation.state) / 2)


def score_scroll(situation: Situation, reading: ReadScroll) -> float:
    state = situation.state
    at = Occasion(reading.hero)
    gain = _spell_gain(situation, reading.hero, situation.book.spells[reading.spell], reading.target)
    gain += moment_gain(situation, moments.SCROLL_READ, at)
    if gain <= 0:
        return 0
    # There is no reason to keep a scroll in the last room, or where it could be stolen.
    if not (
        situation.at_boss or state.foes_with("thief") or moments.SCROLL_CRUMBLES.granted_by(situation.book, state, at)
    ):
        gain -= SCROLL_PRICE
    return with_priority(MAGIC_PRIORITY, gain - turn_price(situation))


def wants_to_cast_next_round(situation: Situation) -> bool:
    """Whether a hero who has acted has a good spell for the next round. Fight on would have them attack instead."""
    for index, hero in enumerate(situation.state.heroes):
        if not (hero.acted and hero.standing):
            continue
        for spell in hero.spells:
            if hero.left[spell.stat] > 1:
                for target in useful_targets(situation.book, situation.state, spell):
                    if _spell_gain(situation, index, spell, target) > 1.5 * turn_price(situation):
                        return True
    return False


def _spell_gain(situation: Situation, caster: int, spell: Spell, target: int) -> float:
    """What a spell is worth if it works, whether it is cast or read."""
    book, state = situation.book, situation.state
    targets = useful_targets(book, state, spell) if spreads(book, state, caster, spell) else ()
    gain = 0.0
    for one in targets or (target,):
        gain += _gain_on(situation, spell, one)
        if spell.kind in KINDS_CAST_ON_FOE:
            gain += moment_gain(situation, moments.SPELL_LANDS, Occasion(caster, one))
    return gain


def _gain_on(situation: Situation, spell: Spell, target: int) -> float:
    state = situation.state
    if spell.kind == "mend":
        hero = state.heroes[target]
        for_might = 1.5 if hero.left.might < hero.full.might else 0
        return min(hero.points_spent, spell.size) * 0.8 + for_might
    if not state.round:
        return _gain_outside_a_fight(situation, spell)
    fight = estimate_fight(situation.book, state)
    match spell.kind:
        case "lower":
            return hex_gain(situation, target, spell.size)
        case "raise" if spell.raises == "might":
            chance_gained = 0.5 ** (state.heroes[target].might_with_spells + 1)
            return fight.hits * chance_gained
        case "silence":
            return silence_gain(situation.book, state, target)
        case "success":
            # It lets a hero with no Might left land a blow.
            hero = state.heroes[target]
            return 0.5 if not hero.might_with_spells and not hero.acted else 0
        case "escape":
            return SAFETY_PRIORITY * min(saved_by_fleeing(situation), 1)
    return 0


def hex_gain(situation: Situation, target: int, size: int) -> float:
    """It shortens the fight, and the NPC misses more often until it dies."""
    book, state = situation.book, situation.state
    fight, mights = estimate_fight(book, state), mights_of(state, state.standing)
    foe = fight.foes[target]
    lost = min(foe.numbers.do - 1, size)
    if lost < 1:
        return 0
    before, after = (wounds_in_a_round(pace_of(book), mights, guard, 0, 2) for guard in (foe.guard, foe.guard - lost))
    wounds_saved = foe.numbers.wounds_to_kill * (1 - before / after) if after else 0
    rounds_alive = sum(fight.foes[other].rounds_to_kill for other in fight.order[: fight.order.index(target) + 1])
    missed = 1 - success_chance(foe.numbers.do - lost) / success_chance(foe.numbers.do)
    return wounds_saved * wound_worth(book, state, target) + missed * foe.hits_per_round * max(rounds_alive - 0.5, 0.5)


def _gain_outside_a_fight(situation: Situation, spell: Spell) -> float:
    state, room = situation.state, situation.room
    if spell.kind == "success" and room.role is Role.HAZARD and not any(hero.granted for hero in state.heroes):
        most_coins = max(state.heroes[hero].left[hazard_stat(room)] for hero in state.standing)
        return SCROLL_PRICE + 0.5**most_coins * hazard_failure_price(situation)
    return 2 if spell.kind == "scout" else 0
