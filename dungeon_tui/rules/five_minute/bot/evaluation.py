"""How the bot sizes up a fight.

Its sums are rough, and are all in lives. A hero on their feet, a potion and a cast of Regenerate are each one life.
"""

from functools import cache, cached_property

from dungeon_tui.rules.core import bot
from dungeon_tui.rules.core.base_book import Phrase
from dungeon_tui.rules.core.effects.moments import Moment
from dungeon_tui.rules.core.effects.vocabulary import Occasion
from dungeon_tui.rules.core.memo import cache_last_call
from dungeon_tui.rules.five_minute.book import Book, Trait
from dungeon_tui.rules.five_minute.crawl.loot import loot_for
from dungeon_tui.rules.five_minute.crawl.plain_moves import is_last_stand
from dungeon_tui.rules.five_minute.moments import HERO_WOULD_FALL, ROUND_STARTS, SPELL_WORKS
from dungeon_tui.rules.five_minute.state import State
from dungeon_tui.rules.five_minute.written.attack import kept_back, melee_numbers
from dungeon_tui.rules.five_minute.written.foresight import at_risk
from dungeon_tui.rules.five_minute.written.spells import MagicMissile, spells_like
from dungeon_tui.rules.five_minute.written.stat_checks import success_chance

Situation = bot.Situation[Book, State]

FIGHT_COSTS = 0.9, 3.1, 4.6  # the lives that a typical fight of danger 1, 2 and 3 takes
RELUCTANCE_TO_FLEE = 0.3  # because the next room may be no better
FEW_LIVES = 3  # With fewer left than this, the party is unlikely to reach a later fight.
MP_PER_WOUNDING_SPELL = 3
MARKED_SHARE = 0.8  # of the rounds of a fight with marks, in which the fighter is 1 worse than the best
RELIC_VALUE = 2.2  # of the best of three at the first door; a later one has less of the crawl to act in

# What one point of each of these outcomes is worth.
_LIVES_PER_POINT = {
    "gain-potions": 1,
    "lose-potions": -1,
    "steal-potions": -1,
    "heal-hero": 1,
    "regain-regenerate": 1,
    "gain-pool": 0.2,
    "lose-reserve": -0.2,
}
STATUS_VALUE = 0.25


@cache
def expected_falls(number: int) -> float:
    """How many heroes fall, on average, before one passes a test at this number."""
    return 1 / success_chance(number) - 1


def relic_value(depth: int) -> float:
    return RELIC_VALUE * max(1 - depth / 12, 0.4)


def _penalty_at_hp(trait: Trait, hp: int, full_hp: int) -> int:
    penalty = trait.unhurt_penalty if hp >= full_hp else 0
    return penalty + trait.last_hp_penalty if hp == 1 else penalty


def _defense_change(trait: Trait, defense: int) -> int:
    if trait.rises_to is not None and defense < trait.rises_to:
        return 1
    return -1 if trait.falls_to is not None and defense > trait.falls_to else 0


def _turners(book: Book, state: State) -> list[int]:
    spells = set(spells_like(book, "turn-undead"))
    return [index for index, hero in enumerate(state.heroes) if spells.intersection(book.classes[hero.calling].spells)]


class FightEstimate:
    """How the fight stands. The foes are taken one at a time, and most rooms hold just one.

    It foresees what the short keys of a trait will do. Other effects it counts only as they are about to act.
    """

    def __init__(self, situation: Situation) -> None:
        self.book, self.state = book, state = situation.book, situation.state
        self.target = state.living_foes[0]
        self.foe = state.foes[self.target]
        self.trait = book.trait_of(self.foe.kind)

        self.melee_numbers = melee_numbers(book, state, self.target)
        kept = kept_back(book, state, self.target)
        self.fighters = [hero for hero in state.standing if hero not in kept]
        numbers = [self.melee_numbers[hero] for hero in self.fighters]
        self.best_number = max(numbers)
        # Marks make poorer fighters take their turns.
        self.marks = len(numbers) > 1 and ROUND_STARTS.is_awaited(book, state, condition="next-in-line")
        self._costs: dict[tuple[int, int], float] = {}
        self.cost = self.cost_after()
        # By hero, what `melee.py` has worked out so far. Several options of one decision need the same figures.
        self.blows: dict[int, float] = {}
        self.neglects: dict[int, tuple[float, float]] = {}

        self.revivals = state.potions + sum([hero.regenerate for hero in state.heroes])
        # When there is no later fight to save the reserve for, it is spent as freely as the pool.
        self.all_in = situation.at_boss or len(state.standing) + self.revivals < FEW_LIVES

        self._spell_chance = 1 - success_chance(self.foe.save)
        self._turners = _turners(book, state) if self.foe.undead else []
        self.missiles_differ = self._missile_sets_anything_off()
        self.spell_wounds = [self._spell_wounds(hero) for hero in range(len(state.heroes))]
        self.gain_by_fleeing = self._gain_by_fleeing(situation) if situation.way_round else -1

    def of_one_blow(self, situation: Situation, state: State) -> "FightEstimate":
        """For a state in which the next blow differs. The foe's HP keep their price, as the change may not last."""
        other = FightEstimate(Situation(situation.book, state, situation.room, way_round=False))
        other.best_number, other.cost, other._costs = self.best_number, self.cost, self._costs
        return other

    @cached_property
    def is_last_stand(self) -> bool:
        return is_last_stand(self.book, self.state)

    @property
    def gets_easier(self) -> bool:
        """Whether later rounds suit a good fighter better than this one does."""
        if _defense_change(self.trait, self.foe.defense) < 0:
            return True
        # A foe that feeds gains nothing by a miss while it is unhurt, so poor fighters had better try now.
        unhurt = self.foe.hp >= self.foe.full_hp > 1
        return unhurt and (self.trait.unhurt_penalty > 0 or self.trait.feeds)

    def cost_after(self, *, wounds: int = 0, defense_lost: int = 0) -> float:
        """The lives that melee alone would take to finish the foe, after a spell had done this much."""
        if (wounds, defense_lost) not in self._costs:
            self._costs[wounds, defense_lost] = self._cost_after(wounds, defense_lost)
        return self._costs[wounds, defense_lost]

    def _cost_after(self, wounds: int, defense_lost: int) -> float:
        foe, trait = self.foe, self.trait
        # Defense and the penalty for the foe's HP change as the fight goes on, so they are taken out of the number.
        best_fight = self.best_number + foe.defense + _penalty_at_hp(trait, foe.hp, foe.full_hp)
        defense = max(foe.defense - defense_lost, 0)
        cost = 0.0
        for hp in range(foe.hp - wounds, 0, -1):
            number = best_fight - defense - _penalty_at_hp(trait, hp, foe.full_hp)
            misses = expected_falls(number)
            if self.marks:
                misses += MARKED_SHARE * (expected_falls(number - 1) - misses)
            cost_of_a_miss: float = 2 if trait.steals else 1
            if trait.feeds and hp < foe.full_hp:
                cost_of_a_miss += 2 * misses  # The HP that it regains must be won again.
            cost += misses * cost_of_a_miss
            defense += _defense_change(trait, defense)
        return cost

    def worth_of(self, moment: Moment[Book, State], at: Occasion, *, wounds: int = 0) -> float:
        """What the effects that wait for this moment would gain, once the foe had taken so many `wounds`."""
        worth = 0.0
        for listener, seen in moment.ready(self.book, self.state, at):
            for phrase in listener.effect.outcomes:
                worth += self.worth_of_outcome(phrase, seen, wounds=wounds)
        return worth

    def worth_of_outcome(self, phrase: Phrase, at: Occasion, *, wounds: int = 0) -> float:
        if phrase.word.startswith("make-"):
            return STATUS_VALUE if self.book.statuses[str(phrase.argument)].good else -STATUS_VALUE
        size = phrase.argument if isinstance(phrase.argument, int) else at.amount or 1
        match phrase.word:
            case "wound-foe":
                return self.cost_after(wounds=wounds) - self.cost_after(wounds=wounds + size)
            case "lower-defense":
                return self.cost_after(wounds=wounds) - self.cost_after(wounds=wounds, defense_lost=size)
            case "heal-foe" | "toughen-foe" | "raise-defense":
                return -size * self.cost / self.foe.hp
            case "harm-hero" | "threaten-hero":
                is_safe = at.hero not in self.state.standing or HERO_WOULD_FALL.granted_by(self.book, self.state, at)
                return 0 if is_safe else -1 if phrase.word == "harm-hero" else -0.5
            case "steal-potions" | "lose-potions":
                size = min(size, self.state.potions)
        return size * _LIVES_PER_POINT.get(phrase.word, 0)

    def _missile_sets_anything_off(self) -> bool:
        if not SPELL_WORKS.is_awaited(self.book, self.state):
            return False
        caster = max(range(len(self.state.heroes)), key=lambda hero: self.state.heroes[hero].mp)
        return bool(SPELL_WORKS.ready(self.book, self.state, MagicMissile(caster, self.target).at(self.target)))

    def _spell_wounds(self, index: int) -> float:
        """The wounds that this hero's spells would deal in the rounds to come."""
        hero = self.state.heroes[index]
        if index in self._turners:
            return self._spell_chance * 0.7 * min(self.foe.hp, 3)
        if hero.mp and self.missiles_differ:
            return self._changed_missile_wounds(index)
        return self._spell_chance * ((hero.mp if self.all_in else hero.pool) // MP_PER_WOUNDING_SPELL)

    def _changed_missile_wounds(self, hero: int) -> float:
        """A relic may change what a missile costs and does, and may fell the caster after one."""
        book, state, missile = self.book, self.state, MagicMissile(hero, self.target)
        at = missile.at(self.target)
        outcomes = [one for listener, _ in SPELL_WORKS.ready(book, state, at) for one in listener.effect.outcomes]
        extra = [one.argument for one in outcomes if one.word == "wound-foe" and isinstance(one.argument, int)]
        casts = state.heroes[hero].mp // max(missile.cost(book, state), 1)
        if missile.may_fell_caster(book, state) and not HERO_WOULD_FALL.granted_by(book, state, at):
            casts = min(casts, 1)
        chance = 1 - success_chance(missile.number(book, state).value)
        return chance * min(casts * (1 + sum(extra)), self.foe.hp)

    def _gain_by_fleeing(self, situation: Situation) -> float:
        """The lives that this fight would take, less its loot and the cost of a typical fight in another room."""
        book, state, room = situation.book, situation.state, situation.room
        standing = [state.heroes[hero] for hero in state.standing]
        missiles = sum([hero.pool + hero.reserve / 2 for hero in standing]) / MP_PER_WOUNDING_SPELL
        turners = len([hero for hero in self._turners if hero in state.standing])
        wounds = self._spell_chance * missiles
        if self.missiles_differ:
            wounds = sum([self.spell_wounds[hero] for hero in state.standing if state.heroes[hero].mp])
        share_left_by_missiles = max(1 - wounds / self.foe.hp, 0.3)
        share_left_to_melee = share_left_by_missiles / (1 + 2 * turners * self._spell_chance)
        loot: float = loot_for(book, state, room.role, room.danger) if room.prize else 0
        if room.relic and situation.room.depth > 2:  # The first fights all hold one.
            loot += relic_value(room.depth)
        cost_elsewhere = FIGHT_COSTS[max(min(room.danger, 2), situation.detour) - 1] + RELUCTANCE_TO_FLEE
        marked_falls = max(len(at_risk(book, state, self.fighters[0])) - 1, 0) / 2 if state.round > 1 else 0
        others = [state.foes[foe] for foe in state.living_foes[1:]]
        later = sum([foe.hp * expected_falls(self.best_number + self.foe.defense - foe.defense) for foe in others])
        return 0.9 * self.cost * share_left_to_melee + later + marked_falls - loot - cost_elsewhere


@cache_last_call
def estimate_fight(situation: Situation) -> FightEstimate:
    """One estimate serves all the options of a decision."""
    return FightEstimate(situation)
