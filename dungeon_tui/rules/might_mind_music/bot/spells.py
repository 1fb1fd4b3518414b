"""The bot's scores for spells and scrolls. They go by a spell's kind, so an added spell needs nothing here."""

from dungeon_tui.rules.core.dungeon import Role
from dungeon_tui.rules.might_mind_music.book import Spell
from dungeon_tui.rules.might_mind_music.bot.evaluation import estimate_fight, success_chance
from dungeon_tui.rules.might_mind_music.bot.prices import (
    MAGIC_PRIORITY,
    RUNG_PRICES,
    SAFETY_PRIORITY,
    SCROLL_PRICE,
    TURN_PRICE,
    Situation,
    expected_gain,
    hazard_failure_price,
    saved_by_fleeing,
    with_priority,
)
from dungeon_tui.rules.might_mind_music.crawl.attempts import Attempt
from dungeon_tui.rules.might_mind_music.crawl.loot import ReadScroll
from dungeon_tui.rules.might_mind_music.crawl.relevant_options import useful_targets
from dungeon_tui.rules.might_mind_music.crawl.room_actions import hazard_stat
from dungeon_tui.rules.might_mind_music.written.spells import Cast


def score_cast(situation: Situation, attempt: Attempt, cast: Cast) -> float:
    caster = situation.state.heroes[cast.hero]
    if attempt.payment and caster.left[cast.spell.stat] > 2:
        return 0  # Three coins are good enough without paying.
    gain = _spell_gain(situation, cast.spell, cast.target)
    if gain <= TURN_PRICE:
        return 0
    score = expected_gain(situation, attempt, gain=gain, loss=RUNG_PRICES[caster.rung]) - TURN_PRICE
    return with_priority(MAGIC_PRIORITY, score - attempt.wax_cost(situation.book, situation.state) / 2)


def score_scroll(situation: Situation, reading: ReadScroll) -> float:
    state = situation.state
    gain = _spell_gain(situation, situation.book.spells[reading.spell], reading.target)
    if not gain:
        return 0
    # There is no reason to keep a scroll in the last room, or where it could be stolen.
    if not situation.at_boss and not state.foes_with("thief"):
        gain -= SCROLL_PRICE
    if state.round:
        gain -= TURN_PRICE * (0.5 + success_chance(state.heroes[reading.hero].might_with_spells))
    return with_priority(MAGIC_PRIORITY, gain)


def wants_to_cast_next_round(situation: Situation) -> bool:
    """Whether a hero who has acted has a good spell for the next round. Fight on would have them attack instead."""
    for hero in situation.state.heroes:
        if not (hero.acted and hero.standing):
            continue
        for spell in hero.spells:
            if hero.left[spell.stat] > 1:
                for target in useful_targets(situation.book, situation.state, spell):
                    if _spell_gain(situation, spell, target) > 3 * TURN_PRICE:
                        return True
    return False


def _spell_gain(situation: Situation, spell: Spell, target: int) -> float:
    """What a spell is worth if it works, whoever casts or reads it."""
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
            foe = fight.foes[target]
            coins_lost = min(foe.do - 1, spell.size)
            share = 1 if target == fight.best_target else 0.6
            return coins_lost * share * (fight.hits * foe.attacks_to_kill / fight.rounds / 4 + 0.5)
        case "raise" if spell.raises == "might":
            chance_gained = 0.5 ** (state.heroes[target].might_with_spells + 1)
            share_of_fight_left = 1 - 1 / max(fight.rounds, 1)
            return fight.hits * chance_gained * share_of_fight_left
        case "silence":
            return fight.foes[target].hits_per_round * fight.rounds / 2
        case "success":
            # It lets a hero with no Might left land a blow.
            hero = state.heroes[target]
            return 2 if not hero.might_with_spells and not hero.acted else 0
        case "escape":
            return SAFETY_PRIORITY * min(saved_by_fleeing(situation), 1)
    return 0


def _gain_outside_a_fight(situation: Situation, spell: Spell) -> float:
    state, room = situation.state, situation.room
    if spell.kind == "success" and room.role is Role.HAZARD and not any(hero.granted for hero in state.heroes):
        most_coins = max(state.heroes[hero].left[hazard_stat(room)] for hero in state.standing)
        return SCROLL_PRICE + 0.5**most_coins * hazard_failure_price(situation)
    return 2 if spell.kind == "scout" else 0
