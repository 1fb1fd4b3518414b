"""Whom to revive, and when."""

from dungeon_tui.rules.core.dungeon import Role
from dungeon_tui.rules.core.effects.sources import party_listeners
from dungeon_tui.rules.core.steps import StepContext
from dungeon_tui.rules.five_minute.bot.evaluation import (
    RELUCTANCE_TO_FLEE,
    Situation,
    estimate_fight,
    expected_falls,
)
from dungeon_tui.rules.five_minute.bot.melee import best_blow, can_cast_fallen, melee_worth
from dungeon_tui.rules.five_minute.bot.saves import cost_of_failing
from dungeon_tui.rules.five_minute.bot.weights import (
    DECISIVE_WOUNDS,
    POTION_PRIORITY,
    REGENERATE_PRIORITY,
    WORTH_A_POTION_NOW,
)
from dungeon_tui.rules.five_minute.moments import (
    HERO_REVIVED,
)
from dungeon_tui.rules.five_minute.state import Hero, State
from dungeon_tui.rules.five_minute.written.attack import kept_back
from dungeon_tui.rules.five_minute.written.potions import Potion
from dungeon_tui.rules.five_minute.written.saves import HeroSave
from dungeon_tui.rules.five_minute.written.spells import Regenerate
from dungeon_tui.rules.five_minute.written.stat_checks import success_chance


def score_potion(situation: Situation, potion: Potion) -> float:
    """A potion waits until a hero is needed, since it can then go to whichever hero that is."""
    if not situation.state.potions or not situation.state.fallen:
        return 0
    if _potion_goes_further_later(situation):
        return 0
    need = _need_for(situation, potion.patient)
    return POTION_PRIORITY + need if need else 0


def _potion_goes_further_later(situation: Situation) -> bool:
    """One that revives all the fallen is kept until three are down, if that is safe."""
    book, state = situation.book, situation.state
    waiting = party_listeners(book, state.carried).get(HERO_REVIVED.name, ())
    if len(state.fallen) > 2 or not any(listener.effect.each == "fallen-hero" for listener in waiting):
        return False
    return not (estimate_fight(situation).is_last_stand if state.living_foes else len(state.standing) == 1)


def score_regenerate(situation: Situation, cast: Regenerate) -> float:
    """Regenerate is cast at the first chance, since the priest may be the next to fall."""
    state = situation.state
    if not state.heroes[cast.hero].regenerate or not state.fallen:
        return 0
    if need := _need_for(situation, cast.patient):
        return REGENERATE_PRIORITY + need
    return REGENERATE_PRIORITY + state.heroes[cast.patient].fight / 10


def _need_for(situation: Situation, patient: int) -> float:
    """How badly a fallen hero is needed on their feet now, or 0 if they can wait. It only ranks the fallen."""
    state = situation.state
    if state.living_foes:
        return _need_in_fight(situation, patient)
    if state.room:
        return _need_in_quiet_room(situation, state.heroes[patient])
    return 0


def _need_in_fight(situation: Situation, patient: int) -> float:
    book, state = situation.book, situation.state
    hero = state.heroes[patient]
    casts_fallen = can_cast_fallen(book, state, patient)
    if hero.regenerate and not casts_fallen:
        return 9  # They can revive another in turn.
    fight = estimate_fight(situation)
    if fight.gain_by_fleeing > RELUCTANCE_TO_FLEE and hero.mp >= book.spells["cloud-of-smoke"].cost > 0:
        return 8  # They can get the party out.
    # A potion cannot be put off if the next miss would lose the crawl, or lose the potion.
    cannot_wait = fight.is_last_stand or fight.trait.steals
    spell_wounds = 0 if casts_fallen else fight.spell_wounds[patient]
    if HERO_REVIVED.is_awaited(book, state) and state.carried.statuses:
        revived = fight.of_one_blow(situation, _with_potion_given(situation, patient))
        if (gain := best_blow(revived) - best_blow(fight)) > WORTH_A_POTION_NOW:
            return 6 + gain / 10  # What comes of reviving them is worth it by itself.
    if spell_wounds >= DECISIVE_WOUNDS and fight.missiles_differ:
        return 7  # Their missiles would do more than any blow.
    melee_edge = success_chance(fight.melee_numbers[patient]) - success_chance(fight.best_number)
    if melee_edge <= 0 and not spell_wounds and not cannot_wait:
        return 0
    if patient in kept_back(book, state.with_hero(patient, hp=1), fight.target):
        melee_edge = 0
    if melee_edge > 0 and (cannot_wait or _would_be_sent_in(situation, patient)):
        return 5 + melee_edge  # They fight better than anyone who stands.
    if spell_wounds * expected_falls(fight.best_number) > 0.4 and not fight.trait.picks_on_weakest:
        return 4  # Their spells would save enough falls.
    return 2 + melee_edge + spell_wounds / 2 if cannot_wait else 0


def _would_be_sent_in(situation: Situation, patient: int) -> bool:
    """The best fighter may be no use this round, as when another is marked."""
    fight = estimate_fight(situation)
    if not situation.state.carried.statuses:
        return True
    revived = fight.of_one_blow(situation, _with_potion_given(situation, patient))
    return melee_worth(revived, patient) > best_blow(fight)


def _with_potion_given(situation: Situation, patient: int) -> State:
    """With whatever effects come of it, unless they would end the fight."""
    context = StepContext(situation.book, situation.state)
    context.run_steps(Potion(situation.state.standing[0], patient))
    if context.state.living_foes == situation.state.living_foes and patient in context.state.standing:
        return context.state
    return situation.state.with_hero(patient, hp=1)


def _need_in_quiet_room(situation: Situation, hero: Hero) -> float:
    state, role = situation.state, situation.room.role
    if role is Role.PEDLAR and hero.reserve >= situation.book.rooms.potion_price:
        return 1
    if role in (Role.HAZARD, Role.CACHE):
        if cost_of_failing(situation.book, state, HeroSave(state.standing[0], "traps")) > 1:
            return hero.save  # A fall would break the potion.
        has_best_save = all(hero.save > state.heroes[other].save for other in state.standing)
        if has_best_save or len(state.standing) == 1:
            return hero.save + hero.fight / 10
    return 0
