"""The bot's scores for spells and scrolls. They go by a spell's kind, so an added spell needs nothing here."""

from dungeon_tui.rules.core.dungeon import Role
from dungeon_tui.rules.core.effects.vocabulary import Occasion
from dungeon_tui.rules.might_mind_music import moments
from dungeon_tui.rules.might_mind_music.book import Spell
from dungeon_tui.rules.might_mind_music.bot.evaluation import (
    silence_gain,
    success_chance,
    wounds_in_a_round,
)
from dungeon_tui.rules.might_mind_music.bot.outlook import Outlook
from dungeon_tui.rules.might_mind_music.bot.payments import expected_gain, payment_price
from dungeon_tui.rules.might_mind_music.bot.prices import (
    MAGIC_PRIORITY,
    RUNG_PRICES,
    SAFETY_PRIORITY,
    SCROLL_PRICE,
    Scored,
    hazard_failure_price,
    saved_by_fleeing,
    with_priority,
)
from dungeon_tui.rules.might_mind_music.bot.relics import gain_by_regaining, moment_gain
from dungeon_tui.rules.might_mind_music.crawl.attempts import Attempt, cast_attempts
from dungeon_tui.rules.might_mind_music.crawl.loot import ReadScroll
from dungeon_tui.rules.might_mind_music.crawl.relevant_options import useful_targets
from dungeon_tui.rules.might_mind_music.crawl.room_actions import hazard_stat
from dungeon_tui.rules.might_mind_music.written.spells import KINDS_CAST_ON_FOE, Cast, spreads

_MOMENTS_OF_CASTING = {moments.SPELL_CAST.name, moments.POINT_SPENT.name}


def scored_casts(outlook: Outlook, hero: int, spell: Spell) -> list[Scored]:
    """The ways to cast it at its best target. If that one is warded, the others may be better after all."""
    book, state = outlook.book, outlook.state
    gains = _gains_by_target(outlook, hero, spell)
    if not gains:
        return []
    best = max(gains, key=gains.__getitem__)
    is_warded = spell.kind in KINDS_CAST_ON_FOE and "warded" in state.foes[best].abilities
    scored: list[Scored] = []
    if gains[best] <= outlook.turn_price and not outlook.awaited & _MOMENTS_OF_CASTING:
        return scored
    for target in gains if is_warded else (best,):
        for attempt in cast_attempts(book, hero, spell, (target,), state.heroes[hero].resources, state.ground):
            scored.append((_score_casting(outlook, attempt, spell, gains[target]), attempt))
    return scored


def score_cast(outlook: Outlook, attempt: Attempt, cast: Cast) -> float:
    gain = _gains(outlook, cast.hero, cast.spell, (cast.target,))[cast.target]
    return _score_casting(outlook, attempt, cast.spell, gain)


def _score_casting(outlook: Outlook, attempt: Attempt, spell: Spell, gain: float) -> float:
    caster, at = outlook.state.heroes[attempt.check.hero], Occasion(attempt.check.hero)
    is_dear = attempt.payment and payment_price(outlook, attempt) > 0
    if is_dear and caster.left[spell.stat] > 2:
        return 0  # Three coins are good enough without paying.
    gain = gain - outlook.turn_price + moment_gain(outlook, moments.SPELL_CAST, at)
    if gain <= 0 and (is_dear or not attempt.payment):
        return 0
    loss = RUNG_PRICES[caster.rung] + outlook.turn_price - moment_gain(outlook, moments.BACKFIRED, at)
    score = expected_gain(outlook, attempt, gain=gain, loss=loss)
    return with_priority(MAGIC_PRIORITY, score - attempt.wax_cost(outlook.book, outlook.state) / 2)


def scored_scrolls(outlook: Outlook, reader: int) -> list[Scored]:
    """Each scroll, read at its best target."""
    scored: list[Scored] = []
    for scroll in dict.fromkeys(outlook.state.scrolls):
        if gains := _gains_by_target(outlook, reader, outlook.book.spells[scroll]):
            best = max(gains, key=gains.__getitem__)
            if score := _score_reading(outlook, reader, gains[best]):
                scored.append((score, ReadScroll(reader, scroll, best)))
    return scored


def score_scroll(outlook: Outlook, reading: ReadScroll) -> float:
    gains = _gains(outlook, reading.hero, outlook.book.spells[reading.spell], (reading.target,))
    return _score_reading(outlook, reading.hero, gains[reading.target])


def _score_reading(outlook: Outlook, reader: int, gain: float) -> float:
    book, state, at = outlook.book, outlook.state, Occasion(reader)
    gain += moment_gain(outlook, moments.SCROLL_READ, at)
    if gain <= outlook.turn_price:
        return 0
    # There is no reason to keep a scroll in the last room, or where it could be stolen.
    if not (outlook.at_boss or state.foes_with("thief") or moments.SCROLL_CRUMBLES.granted_by(book, state, at)):
        gain -= SCROLL_PRICE
    return with_priority(MAGIC_PRIORITY, gain - outlook.turn_price)


def wants_to_cast_next_round(outlook: Outlook) -> bool:
    """Whether a hero who has acted has a good spell for the next round. Fight on would have them attack instead."""
    for index in outlook.state.standing:
        hero = outlook.state.heroes[index]
        for spell in hero.spells if hero.acted else ():
            gains = _gains_by_target(outlook, index, spell) if hero.left[spell.stat] > 1 else {}
            if gains and max(gains.values()) > 1.5 * outlook.turn_price:
                return True
    return False


def _gains_by_target(outlook: Outlook, caster: int, spell: Spell) -> dict[int, float]:
    targets = useful_targets(outlook.book, outlook.state, spell)
    return _gains(outlook, caster, spell, targets) if targets else {}


def _gains(outlook: Outlook, caster: int, spell: Spell, targets: tuple[int, ...]) -> dict[int, float]:
    """What a spell is worth at each of these targets if it works, whether it is cast or read."""
    book, state = outlook.book, outlook.state
    may_spread = moments.SPELL_SPREADS.name in outlook.awaited
    reached = useful_targets(book, state, spell) if may_spread and spreads(book, state, caster, spell) else ()
    gains = {}
    for target in reached or targets:
        gains[target] = _gain_on(outlook, spell, target)
        if spell.kind in KINDS_CAST_ON_FOE:
            gains[target] += moment_gain(outlook, moments.SPELL_LANDS, Occasion(caster, target))
    return dict.fromkeys(targets, sum(gains.values())) if reached else gains


def _gain_on(outlook: Outlook, spell: Spell, target: int) -> float:
    state = outlook.state
    if spell.kind == "mend":
        hero = state.heroes[target]
        for_might = 1.5 if hero.left.might < hero.full.might else 0
        return min(hero.points_spent, spell.size) * 0.8 + for_might + gain_by_regaining(outlook, target)
    if not state.round:
        return _gain_outside_a_fight(outlook, spell)
    fight = outlook.fight
    match spell.kind:
        case "lower":
            return hex_gain(outlook, target, spell.size)
        case "raise" if spell.raises == "might":
            chance_gained = 0.5 ** (state.heroes[target].might_with_spells + 1)
            return fight.hits * chance_gained
        case "silence":
            return silence_gain(outlook.book, state, fight, target)
        case "success":
            # It lets a hero with no Might left land a blow.
            hero = state.heroes[target]
            return 0.5 if not hero.might_with_spells and not hero.acted else 0
        case "escape":
            return SAFETY_PRIORITY * min(saved_by_fleeing(outlook), 1)
    return 0


def hex_gain(outlook: Outlook, target: int, size: int) -> float:
    """It shortens the fight, and the NPC misses more often until it dies."""
    fight = outlook.fight
    foe = fight.foes[target]
    lost = min(foe.numbers.do - 1, size)
    if lost < 1:
        return 0
    before = wounds_in_a_round(fight.pace, fight.mights, foe.guard, 0, 2)
    after = wounds_in_a_round(fight.pace, fight.mights, foe.guard - lost, 0, 2)
    wounds_saved = foe.numbers.wounds_to_kill * (1 - before / after) if after else 0
    rounds_alive = sum([fight.foes[other].rounds_to_kill for other in fight.order[: fight.order.index(target) + 1]])
    missed = 1 - success_chance(foe.numbers.do - lost) / success_chance(foe.numbers.do)
    return wounds_saved * fight.wound_worth(target) + missed * foe.hits_per_round * max(rounds_alive - 0.5, 0.5)


def _gain_outside_a_fight(outlook: Outlook, spell: Spell) -> float:
    state, room = outlook.state, outlook.room
    if spell.kind == "success" and room.role is Role.HAZARD and not any(hero.granted for hero in state.heroes):
        most_coins = max(state.heroes[hero].left[hazard_stat(room)] for hero in state.standing)
        return SCROLL_PRICE + 0.5**most_coins * hazard_failure_price(outlook)
    return 2 if spell.kind == "scout" else 0
