"""The bot's choices: cast what saves most lives, revive whoever is needed next, and flee a fight that costs too much.

The numbers here are tuned weights, and no part of the rules.
"""

from collections.abc import Iterator, Sequence
from math import copysign, sqrt
from operator import itemgetter

from dungeon_tui.rules.core.bot import Bot
from dungeon_tui.rules.core.dungeon import Role
from dungeon_tui.rules.core.effects.moments import Moment
from dungeon_tui.rules.core.effects.sources import party_listeners
from dungeon_tui.rules.core.effects.vocabulary import NOBODY
from dungeon_tui.rules.core.known_map import MapRoom
from dungeon_tui.rules.core.relics import UseRelic
from dungeon_tui.rules.core.steps import StepContext
from dungeon_tui.rules.core.story_choices import StoryOutcome
from dungeon_tui.rules.five_minute.book import Book
from dungeon_tui.rules.five_minute.bot.evaluation import (
    FIGHT_COSTS,
    RELUCTANCE_TO_FLEE,
    Situation,
    estimate_fight,
    expected_falls,
    relic_value,
)
from dungeon_tui.rules.five_minute.bot.melee import best_blow, can_cast_fallen, cost_of_fall, melee_worth, relic_worth
from dungeon_tui.rules.five_minute.crawl.loot import loot_for
from dungeon_tui.rules.five_minute.crawl.room_actions import BuyPotion, Parley, Pray, SaveAction, Scout, Spy, Trap
from dungeon_tui.rules.five_minute.crawl.story_terms import lives_in
from dungeon_tui.rules.five_minute.moments import (
    CAST_ANYWAY,
    FIGHT,
    HERO_FALLS,
    HERO_HITS,
    HERO_REVIVED,
    HERO_WOULD_FALL,
    SAVE_PASSED,
    SPELL_COST,
    SPELL_REBOUNDS,
    SPELL_RESISTED,
    SPELL_WORKS,
)
from dungeon_tui.rules.five_minute.state import Action, Hero, State
from dungeon_tui.rules.five_minute.written.attack import Melee, kept_back
from dungeon_tui.rules.five_minute.written.casting import Cast, CastAtFoe
from dungeon_tui.rules.five_minute.written.fleeing import Flee
from dungeon_tui.rules.five_minute.written.potions import Potion
from dungeon_tui.rules.five_minute.written.saves import HeroSave
from dungeon_tui.rules.five_minute.written.spells import CloudOfSmoke, Regenerate, Weakness
from dungeon_tui.rules.five_minute.written.stat_checks import success_chance

# An action that is worth taking scores about the priority of its sort, so the sorts are tried in this order.
SMOKE_PRIORITY = 600
REGENERATE_PRIORITY = 500
POTION_PRIORITY = 400
SPELL_PRIORITY = 300
FLEE_PRIORITY = 200
RELIC_PRIORITY = 150
PLAIN_PRIORITY = 100

# What these are worth, in lives.
RESERVE_POINT_VALUE = 0.2
SECRET_VALUE = 1.3
TOKEN_VALUE = 0.3
WORTH_A_USE = 0.1
WORTH_A_POTION_NOW = 0.6
POINTS_PER_LIFE = 7  # of win rate


class FiveMinuteBot(Bot[Book, State]):
    def shortlist(self, situation: Situation, actions: Sequence[Action]) -> Sequence[Action]:
        """In a fight the sorts of action are weighed in order of priority, and only until one is wanted."""
        book, state = situation.book, situation.state
        if not state.living_foes:
            return actions
        for sort in _sorts_worth_weighing(situation):
            wanted = [
                (score, one) for one in actions if isinstance(one, sort) and (score := self.score(situation, one))
            ]
            for _, action in sorted(wanted, key=itemgetter(0), reverse=True):
                if not action.objection(book, state):
                    return [action]
        return [action for action in actions if isinstance(action, Melee)]

    def score(self, situation: Situation, action: Action) -> float:
        match action:
            case Melee():
                return _score_melee(situation, action)
            case Flee():
                return _score_flee(situation, action)
            case CastAtFoe():
                return _score_spell(situation, action)
            case Potion():
                return _score_potion(situation, action)
            case Regenerate():
                return _score_regenerate(situation, action)
            case CloudOfSmoke():
                return _score_smoke(situation, action)
            case UseRelic():
                return _score_relic_use(situation, action)
            case SaveAction():
                return _score_save_action(situation, action)
            case Scout() | BuyPotion():
                return 1
        return 0

    def score_room(self, book: Book, state: State, room: MapRoom) -> float:
        """The lives that the party can expect to gain there."""
        match room.role:
            case Role.FIGHT:
                gain = -FIGHT_COSTS[room.danger - 1]
            case Role.HAZARD:
                gain = (-1.1 if room.danger == 3 else -0.6) + _help_with_traps(book, state)
            case Role.CACHE:
                gain = 0.4 + _help_with_traps(book, state)
            case Role.STORY:
                gain = 0.4
            case Role.PEDLAR if any(hero.reserve >= book.rooms.potion_price for hero in state.heroes):
                gain = 0.5
            case Role.SHRINE if state.fallen:
                gain = 0.6
            case Role.CAMP:
                gain = 0.3
            case _:
                gain = 0
        if room.prize:
            gain += loot_for(book, state, room.role, room.danger)
        if room.relic:
            gain += relic_value(room.depth)
        return gain

    def score_outcome(self, situation: Situation, outcome: StoryOutcome, hero: int) -> float:
        state = situation.state
        lives: float = lives_in(state, "heal", outcome.heal)
        if outcome.supplies:
            lives += copysign(lives_in(state, "supplies", outcome.supplies), outcome.supplies)
        if outcome.harm:
            victim = state.heroes[hero]
            lives -= lives_in(state, "harm", outcome.harm) + (victim.fight + 3 * victim.regenerate) / 50
            if HERO_WOULD_FALL.granted_by(situation.book, state, HeroSave(hero, "stories").at):
                lives += 1
            elif len(state.standing) == 1 and not lives_in(state, "heal", outcome.heal):
                lives -= 10
        if outcome.fight:
            lives -= FIGHT_COSTS[outcome.fight - 1]
        if outcome.relic:
            lives += relic_value(situation.room.depth)
        if outcome.boss:
            lives += -SECRET_VALUE if outcome.boss == "roused" else SECRET_VALUE
        elif outcome.gives or outcome.scout:
            lives += TOKEN_VALUE
        return POINTS_PER_LIFE * lives


def _help_with_traps(book: Book, state: State) -> float:
    """What effects add to the worth of a trap, for the hero who is best at them."""
    if not state.carried.relics:
        return 0
    hero = max(state.standing, key=lambda one: state.heroes[one].save)
    save = HeroSave(hero, "traps")
    cost = expected_falls(save.number(book, state).value) * _cost_of_failing(book, state, save)
    return expected_falls(state.heroes[hero].save) - cost + _potions(book, state, SAVE_PASSED, save, "gain-potions")


def _cost_of_failing(book: Book, state: State, save: HeroSave) -> float:
    if HERO_WOULD_FALL.granted_by(book, state, save.at):
        return 0.1
    return 1 + min(_potions(book, state, HERO_FALLS, save, "lose-potions"), state.potions)


def _potions(book: Book, state: State, moment: Moment[Book, State], save: HeroSave, word: str) -> int:
    outcomes = [one for listener, _ in moment.ready(book, state, save.at) for one in listener.effect.outcomes]
    return sum([one.argument for one in outcomes if one.word == word and isinstance(one.argument, int)])


# Fighting.


def _sorts_worth_weighing(situation: Situation) -> Iterator[type[Action]]:
    state = situation.state
    may_run = situation.way_round and estimate_fight(situation).gain_by_fleeing > 0
    if may_run:
        yield CloudOfSmoke
    if state.fallen:
        yield Regenerate
        if state.potions:
            yield Potion
    yield CastAtFoe
    if may_run:
        yield Flee
    if state.carried.relics:
        yield UseRelic


def _score_melee(situation: Situation, attack: Melee) -> float:
    fight = estimate_fight(situation)
    if attack.foe != fight.target or attack.hero not in fight.fighters:
        return 0
    return PLAIN_PRIORITY + melee_worth(fight, attack.hero)


def _score_relic_use(situation: Situation, use: UseRelic[Book, State]) -> float:
    if not situation.state.living_foes or use.objection(situation.book, situation.state):
        return 0
    if use.occasion.foe not in (NOBODY, situation.state.living_foes[0]):
        return 0
    worth = relic_worth(situation, use)
    return RELIC_PRIORITY + worth if worth > WORTH_A_USE else 0


def _score_spell(situation: Situation, cast: CastAtFoe) -> float:
    book, state = situation.book, situation.state
    caster = state.heroes[cast.hero]
    # Most barred spells are barred for a plain reason, which is quicker to see than to be told.
    if caster.mp < cast.spell(book).cost and not SPELL_COST.is_awaited(book, state):
        return 0
    if any(cast.bars(state)) and not CAST_ANYWAY.is_awaited(book, state):
        return 0
    spell, cost = cast.spell(book), cast.cost(book, state)
    if caster.mp < cost or cast.objection(book, state):
        return 0
    if cost and _is_too_soon(situation, caster, cost):
        return 0
    fight = estimate_fight(situation)
    if cast.foe != fight.target:
        return 0 if cost or SPELL_REBOUNDS.granted_by(book, state, cast.at(cast.foe)) else SPELL_PRIORITY
    at = cast.at(cast.foe, cost)
    chance = 1 - success_chance(cast.number(book, state).value)
    if isinstance(cast, Weakness):
        if_it_works = fight.cost - fight.cost_after(defense_lost=spell.amount) + fight.worth_of(SPELL_WORKS, at)
        if_it_works += _gain_from_no_defense(situation, cast)
    else:
        if_it_works = fight.cost - fight.cost_after(wounds=spell.amount)
        if_it_works += fight.worth_of(SPELL_WORKS, at, wounds=spell.amount)
    if_resisted = fight.worth_of(SPELL_RESISTED, at)
    if caster.standing and SPELL_REBOUNDS.granted_by(book, state, at):
        if_resisted -= cost_of_fall(fight, cast.hero) if len(state.standing) > 1 else fight.cost
    if (
        state.standing == [cast.hero]
        and not SPELL_REBOUNDS.granted_by(book, state, at)
        and cast.may_fell_caster(book, state)
    ):
        return 0
    gain = chance * if_it_works + (1 - chance) * if_resisted - _reserve_cost(situation, cast)
    gain += _gain_from_having_cast(situation, cast)
    if gain <= 0:
        return 0
    # A caster who is short of MP favours the cheaper spell. One with plenty is short only of rounds.
    if cost and caster.mp < 2 * fight.foe.hp:
        gain /= sqrt(cost)
    return SPELL_PRIORITY + gain


def _gain_from_having_cast(situation: Situation, cast: Cast) -> float:
    """An effect may strengthen the round's blow once a spell has been cast, whether or not it works."""
    book, state = situation.book, situation.state
    if not any(FIGHT.is_awaited(book, state, condition=word) for word in ("has-cast", "anyone-has-cast")):
        return 0
    fight = estimate_fight(situation)
    return best_blow(fight.of_one_blow(situation, state.with_hero(cast.hero, has_cast=True))) - best_blow(fight)


def _gain_from_no_defense(situation: Situation, cast: Weakness) -> float:
    """An effect may do more against a foe with less Defense, in every round that is left."""
    book, state = situation.book, situation.state
    fight = estimate_fight(situation)
    if not fight.foe.defense or not HERO_HITS.is_awaited(book, state, condition="defense-at-least"):
        return 0
    bare = fight.of_one_blow(situation, state.with_foe(cast.foe, defense=0))
    return (best_blow(bare) - best_blow(fight)) / fight.foe.defense


def _is_too_soon(situation: Situation, caster: Hero, cost: int) -> bool:
    """Whether the MP had better be kept for a later round."""
    fight = estimate_fight(situation)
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


def _reserve_cost(situation: Situation, cast: Cast) -> float:
    """The worth, in lives, of the reserve that a spell would take. The pool is free, as it is lost on leaving."""
    if estimate_fight(situation).all_in:
        return 0
    _, from_reserve = cast.payment(situation.book, situation.state)
    return RESERVE_POINT_VALUE * from_reserve


# Running away.


def _score_flee(situation: Situation, flee: Flee) -> float:
    if not situation.way_round:
        return 0
    gain = estimate_fight(situation).gain_by_fleeing
    if gain <= 0:
        return 0
    number = flee.number(situation.book, situation.state).value
    return FLEE_PRIORITY + number if gain > expected_falls(number) else 0


def _score_smoke(situation: Situation, smoke: CloudOfSmoke) -> float:
    gain = estimate_fight(situation).gain_by_fleeing
    return SMOKE_PRIORITY if gain > 0 and gain > _reserve_cost(situation, smoke) else 0


# Reviving.


def _score_potion(situation: Situation, potion: Potion) -> float:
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


def _score_regenerate(situation: Situation, cast: Regenerate) -> float:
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
        if _cost_of_failing(situation.book, state, HeroSave(state.standing[0], "traps")) > 1:
            return hero.save  # A fall would break the potion.
        has_best_save = all(hero.save > state.heroes[other].save for other in state.standing)
        if has_best_save or len(state.standing) == 1:
            return hero.save + hero.fight / 10
    return 0


# Rooms with no fight.


def _score_save_action(situation: Situation, action: SaveAction) -> float:
    state = situation.state
    hero = state.heroes[action.hero]
    chance = success_chance(action.number(situation.book, state).value)
    prize = 1.0
    match action:
        case Trap():
            # Someone must go. Of two with the same Save, it is the one who would be missed less.
            return PLAIN_PRIORITY + chance - (hero.fight + hero.reserve + 3 * hero.regenerate) / 100
        case Parley():
            return chance - (1 - chance) * FIGHT_COSTS[situation.room.danger - 1]
        case Spy():
            prize = SECRET_VALUE
        case Pray(patient=patient):
            prize += (state.heroes[patient].fight - hero.fight) / 10
    save = action.save(situation.book, state)
    prize += _potions(situation.book, state, SAVE_PASSED, save, "gain-potions")
    cost = _cost_of_failing(situation.book, state, save)
    # The rest gamble a life for the prize, which the last hero standing never does.
    return chance * prize - (1 - chance) * cost if len(state.standing) > 1 or cost < 1 else 0
