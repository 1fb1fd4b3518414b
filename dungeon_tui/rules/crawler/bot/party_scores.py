"""What it is worth to the bot to heal, to change rows, and to run."""

from dungeon_tui.rules.core.effects.vocabulary import Occasion
from dungeon_tui.rules.core.memo import cache_last_call
from dungeon_tui.rules.crawler import moments
from dungeon_tui.rules.crawler.bot.evaluation import (
    FightEstimate,
)
from dungeon_tui.rules.crawler.bot.scoring import FREE_ACTION, score_action, score_gain
from dungeon_tui.rules.crawler.crawl.averages import mean
from dungeon_tui.rules.crawler.crawl.encounters import blows_coming
from dungeon_tui.rules.crawler.crawl.relevant_options import make_actions
from dungeon_tui.rules.crawler.crawl.whole_turns import StepUpAndBurn
from dungeon_tui.rules.crawler.state import Hero
from dungeon_tui.rules.crawler.written.fleeing import Flee, escape_is_sure
from dungeon_tui.rules.crawler.written.harm import Potion
from dungeon_tui.rules.crawler.written.rows import Swap
from dungeon_tui.rules.crawler.written.specials import SecondWind
from dungeon_tui.rules.crawler.written.spells import aid
from dungeon_tui.rules.crawler.written.spells.damage import (
    BurningHands,
    FireBall,
)
from dungeon_tui.rules.crawler.written.spells.magic_missile import MagicMissile

HOPELESS_PERIL = 4  # the peril at which fleeing is worth the risk of being caught
HIGH_PERIL = 1.6  # the peril at which it is worth fleeing, if that is sure to work
TURN_VALUE = 9  # what a revived hero is worth in each round
OWN_ROW_VALUE = 2  # what a hero's usual row is worth to them in a turn, for the better weapon
LEAST_TO_GO_FORWARD = 12  # what Burning Hands must bring for a caster to leave the back row
SPARE_POTION_VALUE = 3  # what is lost by having one fewer in the next fight


# Healing.


def score_rescue(fight: FightEstimate, hero: int, amount: float) -> float:
    """What healing brings besides the HP: the turns that it wins back, or the fall that it puts off."""
    set_off = fight.score_moment(moments.HERO_HEALED, Occasion(hero, ally=hero, amount=round(amount)))
    if not fight.state.heroes[hero].standing:
        return set_off + TURN_VALUE * min(fight.rounds, 2.5) * min(amount / 5, 1)
    harm = fight.harm_coming(hero)
    if not harm:
        return set_off
    return set_off + max(harm - fight.harm_from(hero, blows_coming(fight.state)[hero], healed=round(amount)), 0)


@score_gain.register
def _score_potion(potion: Potion, fight: FightEstimate) -> float:
    hero = fight.state.heroes[potion.target]
    amount = mean(fight.book.basics.potion)
    healed = min(amount, hero.full_hp - hero.hp)
    rescue = score_rescue(fight, potion.target, healed)
    wasted = amount - healed
    score = rescue + healed / 2 if fight.at_boss else rescue - (wasted + SPARE_POTION_VALUE)
    is_free = fight.sets_off(moments.POTION_USED, Occasion(potion.hero, ally=potion.target), "regain-action")
    return score + FREE_ACTION if is_free and score > 0 and wasted < 3 else score


@score_gain.register
def _score_healing(spell: aid.Healing, fight: FightEstimate) -> float:
    hero = fight.state.heroes[spell.target]
    amount = min(mean(spell.power(fight.book).dice), hero.full_hp - hero.hp)
    return score_rescue(fight, spell.target, amount) + amount * 0.7


@score_gain.register
def _score_second_wind(special: SecondWind, fight: FightEstimate) -> float:
    amount = mean(special.power(fight.book).dice)
    return score_rescue(fight, special.hero, amount) + amount * 0.7


# Changing rows, and fleeing.


@cache_last_call
def _score_going_forward(fight: FightEstimate, hero: int) -> float:
    """How much better Burning Hands would be for this hero than the spells that they can cast from the back."""
    burning_hands = score_action(fight, *make_actions(BurningHands, hero, None))
    if burning_hands <= LEAST_TO_GO_FORWARD:
        return 0
    targets = [(foe,) for foe in fight.state.living_foes]
    others = make_actions(FireBall, hero, "back") + make_actions(MagicMissile, hero, *targets)
    return max(burning_hands - max([score_action(fight, spell) for spell in others]), 0)


@score_gain.register
def _score_step_up_and_burn(turn: StepUpAndBurn, fight: FightEstimate) -> float:
    """A brisk crawl offers the spell with both its swaps, so there the bot does not go forward by itself."""
    score = score_action(fight, turn.power)
    return score if score > LEAST_TO_GO_FORWARD else 0


def _score_fire_ball(fight: FightEstimate, hero: int) -> float:
    return score_action(fight, *make_actions(FireBall, hero, "front"))


def _score_taking_the_blast(fight: FightEstimate, front: int, caster: int) -> float:
    """What a Fire Ball would bring if its caster first took the place of a fighter, who has more to lose by it."""
    fighter, mage = fight.state.heroes[front], fight.state.heroes[caster]
    if fighter.full_mana or fighter.hp <= mage.hp or mage.mana < fight.book.spells["fire-ball"].cost:
        return 0
    return _score_fire_ball(fight.in_state(Swap(front, caster).swapped(fight.state)), caster)


def _score_other_row(hero: Hero) -> float:
    """What changing rows is worth to a hero whose best weapon is for their usual one."""
    value = (1.5 if hero.has_turn else 0.5) * OWN_ROW_VALUE
    in_usual_row = hero.post in (None, hero.row)
    return -value if in_usual_row else value


@score_gain.register
def _score_swap(swap: Swap, fight: FightEstimate) -> float:
    """Swapping back would score the opposite, so the bot never swaps to and fro."""
    state = fight.state
    front, back = swap.front_and_back(state)
    front_hero, back_hero = state.heroes[front], state.heroes[back]
    casters = fight.book.spells["burning-hands"].classes
    if not front_hero.acted:
        if front_hero.calling in casters and (_score_going_forward(fight, front) or _score_fire_ball(fight, front)):
            return 0
        if back_hero.calling in casters and not back_hero.acted:
            # The front hero has yet to act, so they can take their place back before any blow falls on the caster.
            if not state.visit.brisk and (gain := _score_going_forward(fight, back)):
                return FREE_ACTION + gain
            if state.visit.brisk and (gain := _score_taking_the_blast(fight, front, back)):
                return gain
    gain = _score_other_row(front_hero) + _score_other_row(back_hero)
    set_off = _score_what_a_swap_sets_off(fight, front, back)
    if gain <= 0 and back_hero.hp <= front_hero.hp and not set_off:
        return 0
    attackers = [foe for foe in state.foes_in("front") if state.foes[foe].mark == front and not state.foes[foe].turned]
    if attackers:
        gain += fight.harm_from(front, attackers) - fight.harm_from(back, attackers)
    return FREE_ACTION + gain + set_off if gain + set_off > 0.5 else 0


def _score_what_a_swap_sets_off(fight: FightEstimate, front: int, back: int) -> float:
    """Only an effect with few uses counts, or the bot would swap for ever."""
    if moments.ROWS_SWAPPED.name not in fight.heeded:
        return 0
    ready = moments.ROWS_SWAPPED.ready(fight.book, fight.state, Occasion(back, ally=front))
    limited = [(listener, at) for listener, at in ready if listener.effect.uses]
    if not limited:
        return 0
    after = fight.in_state(Swap(front, back).swapped(fight.state))
    return sum([after.score_effect(listener, at) for listener, at in limited])


@score_gain.register
def _score_flee(flee: Flee, fight: FightEstimate) -> float:
    if not fight.way_round or fight.peril <= HIGH_PERIL:
        return 0
    return 3 * FREE_ACTION if fight.peril > HOPELESS_PERIL or escape_is_sure(fight.state) else 0


@score_gain.register
def _score_hold_portal(spell: aid.HoldPortal, fight: FightEstimate) -> float:
    state = fight.state
    if spell.door == "behind":
        will_flee = fight.way_round and fight.peril > HOPELESS_PERIL
        # This beats fleeing, so that the door is sealed first.
        return 4 * FREE_ACTION if will_flee and not escape_is_sure(state) else 0
    rounds_until_arrival = fight.book.fights.reinforcements_round - state.round
    if rounds_until_arrival > 1 or fight.rounds < rounds_until_arrival:
        return 0
    return sum([foe.hp + mean(foe.damage) for foe in state.visit.coming])
