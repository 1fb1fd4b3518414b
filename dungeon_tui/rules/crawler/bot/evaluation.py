"""How the bot sizes up a fight. Everything is counted in the party's hit points, lost or spared.

The weights in this package were tuned by simulation, and come from no rule.
"""

from collections.abc import Collection
from functools import lru_cache
from typing import Self

from attrs import define, evolve, field

from dungeon_tui.rules.core.base_book import Argument
from dungeon_tui.rules.core.carried import Carried
from dungeon_tui.rules.core.dice import Dice
from dungeon_tui.rules.core.dungeon import Role, Room
from dungeon_tui.rules.core.effects.moments import Moment
from dungeon_tui.rules.core.effects.sources import Listener, waiting_list
from dungeon_tui.rules.core.effects.vocabulary import AMOUNT, NOBODY, Occasion
from dungeon_tui.rules.core.memo import cache_last_call
from dungeon_tui.rules.crawler import moments
from dungeon_tui.rules.crawler.book import NO_DICE, Book, Knacks, PoolName
from dungeon_tui.rules.crawler.crawl.averages import chance_to_roll, hit_outcome, mean
from dungeon_tui.rules.crawler.crawl.encounters import blows_coming
from dungeon_tui.rules.crawler.state import Hero, State
from dungeon_tui.rules.crawler.vocabulary.outcomes import free_attack, weakest_in_front
from dungeon_tui.rules.crawler.written.attack import armour_against, hit_shifts, weapon_facts
from dungeon_tui.rules.crawler.written.foe_attacks import fog_shift
from dungeon_tui.rules.crawler.written.gear import hit_dc, weapon_in_hand

USUAL_DC = 7  # what a foe needs to hit a typical hero
USUAL_SOAK = Dice(1, 4)
ANY_HP = 99  # more than one hit can take
DAMAGE_A_ROUND = 4.5  # what a typical hero deals
FALL_COST = 7  # what it costs to have a hero down, besides the HP and the mana that they cannot spend
POINT_PRICES = {"mana": 2.2, "adrenaline": 4}  # what a point would be worth if it were kept for a worse moment
LEAST_PRICE_SHARE = 0.35  # the share of that price that is left when no worse moment is likely
TORCH_VALUE = 4
USUAL_OVERKILL = 4
GOLD_VALUE = 0.8
STATUS_VALUE = 3  # a guess, as a status may do anything
SPELL_PROOF_WARDS = 10  # Against a boss with wards like these, mana is not worth keeping.


@lru_cache(maxsize=1024)
def _menace(damage: Dice, more_damage: int, hit: int, traits: Knacks) -> float:
    """What a foe costs the party for each round that it lives."""
    blow, _ = hit_outcome(damage, traits.pack * 2 + more_damage, ANY_HP, NO_DICE if traits.pierces else USUAL_SOAK)
    if traits.sweeps:
        blow *= 1.5
    side_effects: float = 2 * traits.saps
    if traits.stuns:
        side_effects += 3
    if traits.snuffs:
        side_effects += 3
    if traits.drains:
        side_effects += blow / 3
    hit_chance = chance_to_roll(USUAL_DC - hit)
    return hit_chance * (blow + side_effects) + traits.mends + traits.raises + 2 * traits.leads + 0.1


@define(eq=False)
class FightEstimate:
    """One moment of a fight, judged from what its cards show."""

    book: Book
    state: State
    way_round: bool  # whether fleeing would lead to another door that is worth trying
    at_boss: bool
    rooms_left: int
    menace: dict[int, float]  # for each living foe, what it costs the party in a round
    urgency: dict[int, float]  # for each living foe, its menace divided by the effort of killing it
    top_urgency: float
    rounds: float  # how much longer the fight will last
    peril: float  # the share of the party's HP that it will take
    damage_value: float  # what the party is spared by dealing one point of damage
    heeded: Collection[str]  # the moments that anything but a knack or the ground waits for
    # For each living foe, what effects add to its rolls to hit and for damage.
    foe_shifts: dict[int, list[int]]
    losable_hp: dict[int, int]  # for each foe that cannot be slain just now, the most that it can lose
    # These remember earlier answers.
    _hit_shifts: dict[tuple[int, str], int] = field(factory=dict)
    _harm_coming: dict[int, float] = field(factory=dict)
    _attack_scores: dict[tuple[int, int, str, int], float] = field(factory=dict)
    _armours: dict[Occasion, int] = field(factory=dict)
    _in_effect: bool = False  # whether an effect is being scored, in which case those that it sets off are not

    def in_state(self, state: State) -> Self:
        """The same judgement of the foes, with the heroes as they are in this state."""
        return evolve(self, state=state, hit_shifts={}, harm_coming={}, attack_scores={}, armours={})

    def price(self, hero: Hero, pool: PoolName, points: int) -> float:
        """What it costs to spend these points now. They are cheaper in a bad fight, which is what they are for."""
        if pool == "mana" and self.at_boss and self._all_foes_are_spell_proof():
            return 0
        will_come_back = pool == "mana" and hero.full_mana - hero.mana + points < self.rooms_left * 0.6
        if self.at_boss or will_come_back:
            return points * POINT_PRICES[pool] * LEAST_PRICE_SHARE
        return points * POINT_PRICES[pool] * min(max(1.5 - self.peril, LEAST_PRICE_SHARE), 1)

    def _all_foes_are_spell_proof(self) -> bool:
        return all(self.state.foes[foe].knacks.wards >= SPELL_PROOF_WARDS for foe in self.state.living_foes)

    def armour(self, at: Occasion, armour: int) -> int:
        if moments.FOE_ARMOUR.name in self.heeded:
            if at not in self._armours:
                self._armours[at] = moments.FOE_ARMOUR.value(self.book, self.state, armour, at)
            return self._armours[at]
        return armour + self.state.foes[at.foe].knacks.wards if "spell" in at.facts else armour

    def score_damage(self, at: Occasion, lost: float, kill_chance: float) -> float:
        """Damage shortens the fight, most of all on a foe that hits hard for the HP that it has left."""
        if at.foe in self.losable_hp:
            lost, kill_chance = min(lost, self.losable_hp[at.foe]), 0
        priority = 0.6 + 0.4 * self.urgency[at.foe] / self.top_urgency
        score = lost * self.damage_value * priority + kill_chance * self.menace[at.foe]
        if lost and moments.FOE_WOUNDED.name in self.heeded:
            score += (1 - kill_chance) * self.score_moment(moments.FOE_WOUNDED, at._replace(amount=round(lost)))
        if kill_chance and moments.FOE_SLAIN.name in self.heeded:
            score += kill_chance * self.score_moment(moments.FOE_SLAIN, at._replace(amount=USUAL_OVERKILL))
        return score

    def score_spell_damage(self, at: Occasion, dice: Dice) -> float:
        foe = self.state.foes[at.foe]
        return self.score_damage(at, *hit_outcome(dice, -self.armour(at, foe.armour), foe.hp))

    def hit_chance(self, hero: int, foe: int, weapon: str, bonus: int = 0) -> float:
        if moments.HERO_WOULD_MISS.name in self.heeded and moments.HERO_WOULD_MISS.granted_by(
            self.book, self.state, Occasion(hero, foe)
        ):
            return 1
        if (hero, weapon) not in self._hit_shifts:
            shift = sum([shift for _, shift in hit_shifts(self.book, self.state, hero, weapon)])
            if self.state.visit.ground or moments.TO_HIT.name in self.heeded:
                at = Occasion(hero, foe, NOBODY, 0, weapon_facts(weapon, self.book.weapons[weapon].row))
                shift = moments.TO_HIT.value(self.book, self.state, shift, at)
            self._hit_shifts[hero, weapon] = shift
        return chance_to_roll(self.state.foes[foe].dexterity - self._hit_shifts[hero, weapon] - bonus)

    def score_hit(self, hero: int, foe: int, weapon: str, extra_damage: int = 0) -> float:
        """A sure hit with this weapon and all that it sets off, less what the foe's spines take."""
        attacker, target = self.state.heroes[hero], self.state.foes[foe]
        held = self.book.weapons[weapon]
        at = Occasion(hero, foe, NOBODY, 0, weapon_facts(weapon, held.row))
        shift = extra_damage + self.book.basics.modifier(attacker.strength)
        shift -= self.armour(at, armour_against(attacker, held, target))
        if moments.DAMAGE_DEALT.name in self.heeded and not target.knacks.braced:
            usual = max(round(mean(held.damage)) + shift, 0)
            shift += moments.DAMAGE_DEALT.value(self.book, self.state, usual, at) - usual
        lost, kill_chance = hit_outcome(held.damage, shift, target.hp)
        score = self.score_damage(at, lost, kill_chance)
        if moments.HERO_HITS.name in self.heeded:
            return score + (1 - kill_chance) * self.score_moment(moments.HERO_HITS, at._replace(amount=round(lost)))
        return score - self.hp_price(hero, target.knacks.spines) if held.row == "front" else score

    def hp_price(self, hero: int, hp: float) -> float:
        return hp + FALL_COST if hp >= self.state.heroes[hero].hp else hp

    def sets_off(self, moment: Moment[Book, State], at: Occasion, word: str) -> bool:
        """Whether this outcome would follow from the moment."""
        return moment.name in self.heeded and bool(moments.arguments_of(moment.ready(self.book, self.state, at), word))

    def score_moment(self, moment: Moment[Book, State], at: Occasion) -> float:
        """What the effects that wait for it would bring."""
        if moment.name not in self.heeded or self._in_effect:
            return 0
        self._in_effect = True
        score = sum([self.score_effect(*ready) for ready in moment.ready(self.book, self.state, at)])
        self._in_effect = False
        return score

    def score_effect(self, listener: Listener, at: Occasion) -> float:
        return sum([self._score_outcome(one.word, _size(one.argument, at), at) for one in listener.effect.outcomes])

    def _score_outcome(self, word: str, dice: Dice, at: Occasion) -> float:
        state = self.state
        match word:
            case "wound-foe" | "burn-foe" | "wound-weakest":
                foe = weakest_in_front(state) if word == "wound-weakest" else at.foe
                wounding = Occasion(at.hero, foe, facts=("fire",) if word == "burn-foe" else ())
                regrowth = self.regrowth(foe) if word == "burn-foe" else 0
                return self.score_damage(wounding, *hit_outcome(dice, 0, state.foes[foe].hp)) + regrowth
            case "rout-foe":
                return self.score_damage(Occasion(foe=at.foe), state.foes[at.foe].hp, 1)
            case "stun-foe":
                return 0 if state.foes[at.foe].acted else self.menace[at.foe]
            case "stun-foes":
                return sum([self.harm_coming(hero) for hero in state.standing])
            case "make-foe":
                return STATUS_VALUE * self.damage_value
            case "strike":
                attack = free_attack(self.book, state, at)
                return self.score_attack(attack.hero, attack.foe) if attack else 0
            case "shield-hero":
                return 0 if state.heroes[at.hero].resisting else self.harm_coming(at.hero) / 2
            case "regain-action":
                return DAMAGE_A_ROUND * self.damage_value
            case "harm-hero":
                return -self.hp_price(at.hero, mean(dice))
            case "heal-hero":
                hero = state.heroes[at.hero]
                return min(mean(dice), hero.full_hp - hero.hp)
            case "gain-points":
                return mean(dice) * POINT_PRICES["mana"]
            case "gain-gold":
                return 0 if self.at_boss else mean(dice) * GOLD_VALUE
            case "light-torch" | "douse-torch":
                value = TORCH_VALUE if len(state.lights) > 2 else 2 * TORCH_VALUE
                if sees_in_the_dark(self.book, state):
                    value = -TORCH_VALUE
                return value if word == "light-torch" else -value
        return 0

    def regrowth(self, index: int) -> float:
        """The HP that a foe would grow back, unless it is burnt."""
        foe = self.state.foes[index]
        return 0 if foe.scorched else foe.knacks.regrows * (self.rounds - 1)

    def score_attack(self, hero: int, foe: int, weapon: str = "", extra_damage: int = 0) -> float:
        weapon = weapon or weapon_in_hand(self.book, self.state.heroes[hero])
        key = hero, foe, weapon, extra_damage
        if key not in self._attack_scores:
            self._attack_scores[key] = self.hit_chance(hero, foe, weapon) * self.score_hit(*key)
        return self._attack_scores[key]

    def harm_coming(self, hero: int) -> float:
        """What the blows that have been announced at this hero will cost."""
        if hero not in self._harm_coming:
            self._harm_coming[hero] = self.harm_from(hero, blows_coming(self.state).get(hero, []))
        return self._harm_coming[hero]

    def harm_from(self, index: int, foes: list[int], *, healed: int = 0) -> float:
        """What these foes' blows would cost the hero, if they were first `healed` by so much."""
        book, state = self.book, self.state
        hero = state.heroes[index]
        if not foes or hero.persevering:
            return 0
        # A hero who is only thinking of going forward is judged with the weapon that they would hold there.
        row = "front" if state.foes[foes[0]].row == "front" else hero.row
        dc = hit_dc(book, state, hero, row) - fog_shift(book, state)
        divisor = 2 if hero.resisting else 1
        fall_cost = FALL_COST + hero.mana
        hp_left: float = hero.hp + healed
        cost = 0.0
        for attacker in foes:
            foe = state.foes[attacker]
            more_to_hit, more_damage = self.foe_shifts[attacker]
            soak = NO_DICE if foe.knacks.pierces else book.armours[hero.armour].soak
            lost, fall_chance = hit_outcome(foe.damage, more_damage, max(round(hp_left), 1) * divisor, soak)
            hit_chance = chance_to_roll(dc - foe.hit - more_to_hit)
            cost += hit_chance * (lost / divisor + fall_cost * fall_chance)
            hp_left -= hit_chance * lost / divisor
        return min(cost, hero.hp + healed + fall_cost)


def _size(argument: Argument, at: Occasion) -> Dice:
    """An outcome's number or dice, as dice."""
    if isinstance(argument, str):
        return Dice(0, 1, at.amount) if argument == AMOUNT else NO_DICE
    return Dice(0, 1, argument) if isinstance(argument, int) else argument


def sees_in_the_dark(book: Book, state: State) -> bool:
    return moments.LIGHTS.value(book, state, 0) > 1


@cache_last_call
def _heeded(book: Book, carried: Carried) -> set[str]:
    waiting = waiting_list(moments.VOCABULARY).of(book, carried)
    return {moment for moment, who in waiting.items() if who.party or who.statuses}


def _foe_shifts(book: Book, state: State, heeded: Collection[str]) -> dict[int, list[int]]:
    """Knacks are left to `_menace`, which allows for how they will change as the fight goes on."""
    shifts = {foe: [0, 0] for foe in state.living_foes}
    waiting = waiting_list(moments.VOCABULARY).of(book, state.carried)
    for place, moment in enumerate((moments.FOE_TO_HIT, moments.FOE_DAMAGE)):
        if moment.name not in heeded:
            continue
        bearers = [held.bearer for held, _ in waiting[moment.name].statuses if held.side == "foe"]
        is_for_all = waiting[moment.name].party or len(bearers) < len(waiting[moment.name].statuses)
        for foe in shifts:
            if is_for_all or state.foes[foe].name in bearers:
                changes = moment.changes(book, state, 0, Occasion(state.standing[0], foe))
                shifts[foe][place] = sum([amount for name, amount in changes if name not in ("pack", "rages")])
    return shifts


def estimate_fight(book: Book, state: State, room: Room, way_round: bool) -> FightEstimate:
    menace: dict[int, float] = {}
    urgency: dict[int, float] = {}
    total_menace = total_effort = 0.0
    losable_hp: dict[int, int] = {}
    heeded = _heeded(book, state.carried)
    shifts = _foe_shifts(book, state, heeded)
    for index in state.living_foes:
        foe = state.foes[index]
        if (
            foe.knacks.braced
            and (losable := moments.DAMAGE_DEALT.value(book, state, foe.hp, Occasion(foe=index))) < foe.hp
        ):
            losable_hp[index] = losable
        effort = foe.hp * (1 + foe.armour / 5) + 2
        more_to_hit, more_damage = shifts[index]
        menace[index] = _menace(foe.damage, more_damage, foe.hit + more_to_hit, foe.knacks)
        urgency[index] = menace[index] / effort
        total_menace += menace[index]
        total_effort += effort
    party_damage = DAMAGE_A_ROUND * len(state.standing)
    rounds = total_effort / party_damage
    return FightEstimate(
        book=book,
        state=state,
        way_round=way_round,
        at_boss=room.role is Role.BOSS,
        rooms_left=room.rooms_left,
        menace=menace,
        urgency=urgency,
        top_urgency=max(urgency.values(), default=1),
        rounds=rounds,
        # The foes die as the fight goes on, so on average half of them are there to strike.
        peril=total_menace * rounds / 2 / sum([hero.hp for hero in state.heroes]),
        damage_value=total_menace / party_damage,
        heeded=heeded,
        foe_shifts=shifts,
        losable_hp=losable_hp,
    )
