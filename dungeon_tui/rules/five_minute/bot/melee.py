"""Who should fight, and whether to use a relic first."""

from dungeon_tui.rules.core.effects.vocabulary import Occasion
from dungeon_tui.rules.core.relics import UseRelic
from dungeon_tui.rules.core.steps import StepContext
from dungeon_tui.rules.five_minute.book import Book
from dungeon_tui.rules.five_minute.bot.evaluation import FightEstimate, Situation, estimate_fight
from dungeon_tui.rules.five_minute.moments import (
    CAST_ANYWAY,
    FOE_SLAIN,
    HERO_FALLS,
    HERO_HITS,
    HERO_MISSES,
    HERO_WOULD_FALL,
    SAVE_PASSED,
)
from dungeon_tui.rules.five_minute.state import State
from dungeon_tui.rules.five_minute.written.foresight import at_risk
from dungeon_tui.rules.five_minute.written.saves import HeroSave
from dungeon_tui.rules.five_minute.written.stat_checks import success_chance

LOST_CRAWL = 3  # the lives that it is worth to keep the last hero standing
NEXT_MARK_WEIGHT = 0.7


def melee_worth(fight: FightEstimate, hero: int) -> float:
    """The lives that this hero's blow can be expected to gain or lose."""
    if hero not in fight.blows:
        fight.blows[hero] = _melee_worth(fight, hero)
    return fight.blows[hero]


def _melee_worth(fight: FightEstimate, hero: int) -> float:
    book, state = fight.book, fight.state
    at = Occasion(hero, fight.target)
    chance = success_chance(fight.melee_numbers[hero])
    others = at_risk(book, state, hero)
    others_lost, all_fall = 0.0, 1.0
    for other, has_save in others.items():
        falls, cost = _neglect(fight, other, has_save=has_save)
        others_lost += cost
        all_fall *= falls
    hit = fight.cost - fight.cost_after(wounds=1)
    if fight.foe.hp == 1:
        hit += fight.worth_of(FOE_SLAIN, at)
    else:
        hit += fight.worth_of(HERO_HITS, at, wounds=1) - others_lost
    miss = fight.worth_of(HERO_MISSES, at) - others_lost - cost_of_fall(fight, hero, ("missed",))
    if others and len(others) + 1 >= len(state.standing):
        miss -= LOST_CRAWL * all_fall
    if fight.gets_easier and not fight.revivals:
        miss -= fight.cost * chance  # A good fighter who could not be revived is kept for the easier rounds.
    goes_on = 1 - chance if fight.foe.hp == 1 else 1
    return chance * hit + (1 - chance) * miss - goes_on * _cost_of_next_mark(fight, hero)


def _neglect(fight: FightEstimate, marked: int, *, has_save: bool) -> tuple[float, float]:
    """The chance that this hero falls if another fights in their place, and the lives that this costs on average."""
    if marked not in fight.neglects:
        save = HeroSave(marked, "threats")
        falls = 1 - success_chance(save.number(fight.book, fight.state).value) if has_save else 1
        gain = (1 - falls) * fight.worth_of(SAVE_PASSED, save.at)
        fight.neglects[marked] = falls, falls * cost_of_fall(fight, marked) - gain
    return fight.neglects[marked]


def _cost_of_next_mark(fight: FightEstimate, hero: int) -> float:
    """Who fights now decides who is marked next. A poor fighter must then take a dear turn, or risk a Save."""
    if not fight.marks:
        return 0
    marked = fight.fighters[(fight.fighters.index(hero) + 1) % len(fight.fighters)]
    shortfall = success_chance(fight.best_number) - success_chance(fight.melee_numbers[marked])
    risk = 1 - success_chance(fight.state.heroes[marked].save)
    return NEXT_MARK_WEIGHT * min(shortfall * (1 + fight.cost / fight.foe.hp), risk)


def cost_of_fall(fight: FightEstimate, hero: int, facts: tuple[str, ...] = ()) -> float:
    """One life, with the spells that go down with the hero, less whatever comes of the fall."""
    at = Occasion(hero, facts=facts)
    if HERO_WOULD_FALL.granted_by(fight.book, fight.state, at):
        return 0
    faller = fight.state.heroes[hero]
    spells = fight.spell_wounds[hero] + faller.regenerate
    if spells and can_cast_fallen(fight.book, fight.state, hero):
        spells = 0
    cost = 1 + faller.fight / 50 + spells * (0.2 if fight.state.potions else 0.8)
    return cost - fight.worth_of(HERO_FALLS, at)


def can_cast_fallen(book: Book, state: State, hero: int) -> bool:
    return bool(CAST_ANYWAY.granted_by(book, state, Occasion(hero, facts=("despite a-fallen-caster",))))


def relic_worth(situation: Situation, use: UseRelic[Book, State]) -> float:
    """What its outcomes gain at once, and what its statuses add to the best blow of this round."""
    fight = estimate_fight(situation)
    outcomes = use.listener.effect.outcomes
    at_once = [phrase for phrase in outcomes if not phrase.word.startswith(("make-", "clear-"))]
    worth = sum([fight.worth_of_outcome(phrase, use.occasion) for phrase in at_once])
    if len(at_once) < len(outcomes):
        context = StepContext(situation.book, situation.state)
        context.run_steps(use)
        if context.state.standing and context.state.living_foes:
            worth += best_blow(fight.of_one_blow(situation, context.state)) - best_blow(fight)
    return worth


def best_blow(fight: FightEstimate) -> float:
    return max([melee_worth(fight, hero) for hero in fight.fighters])
