"""How the bot sizes up a fight. Everything is counted in the party's hit points, lost or spared.

The weights in this package were tuned by simulation, and come from no rule.
"""

from functools import lru_cache

from attrs import define, field

from dungeon_tui.rules.core.dice import Dice, RollReading
from dungeon_tui.rules.core.dungeon import DEPTH, Role, Room
from dungeon_tui.rules.crawler.book import NO_DICE, Book, Knacks, PoolName
from dungeon_tui.rules.crawler.crawl.encounters import blows_coming
from dungeon_tui.rules.crawler.foe_traits import spine_damage
from dungeon_tui.rules.crawler.state import Hero, State
from dungeon_tui.rules.crawler.written.attack import armour_against, hit_shifts
from dungeon_tui.rules.crawler.written.foe_attacks import fog_shift
from dungeon_tui.rules.crawler.written.gear import hit_dc, weapon_in_hand

USUAL_DC = 7  # what a foe needs to hit a typical hero
USUAL_SOAK = Dice(1, 4)
ANY_HP = 99  # more than one hit can take
DAMAGE_A_ROUND = 4.5  # what a typical hero deals
FALL_COST = 7  # what it costs to have a hero down, besides the HP and the mana that they cannot spend
POINT_PRICES = {"mana": 2.2, "adrenaline": 4}  # what a point would be worth if it were kept for a worse moment
LEAST_PRICE_SHARE = 0.35  # the share of that price that is left when no worse moment is likely
SPELL_PROOF_WARDS = 10  # Against a boss with wards like these, mana is not worth keeping.


def mean(dice: Dice) -> float:
    return dice.count * (dice.sides + 1) / 2 + dice.bonus


@lru_cache(maxsize=256)
def _chances_by_total(dice: Dice) -> list[tuple[int, float]]:
    return [(dice.total(faces), ways / dice.sides**dice.count) for faces, ways in RollReading().ways(dice)]


@lru_cache(maxsize=2**14)
def hit_outcome(dice: Dice, shift: int, hp: int, soak: Dice = NO_DICE) -> tuple[float, float]:
    """The HP that a hit takes on average, and the chance that it takes them all."""
    hits = [
        (rolled + shift - soaked, roll_chance * soak_chance)
        for rolled, roll_chance in _chances_by_total(dice)
        for soaked, soak_chance in _chances_by_total(soak)
    ]
    lost = sum(min(max(damage, 0), hp) * chance for damage, chance in hits)
    return lost, sum(chance for damage, chance in hits if damage >= hp)


@lru_cache(maxsize=256)
def chance_to_roll(number: int) -> float:
    """The chance of this or more on 2d6."""
    return sum(chance for total, chance in _chances_by_total(Dice(2, 6)) if total >= number)


@lru_cache(maxsize=1024)
def _menace(damage: Dice, hit: int, traits: Knacks) -> float:
    """What a foe costs the party for each round that it lives."""
    blow, _ = hit_outcome(damage, traits.pack * 2, ANY_HP, NO_DICE if traits.pierces else USUAL_SOAK)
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
    _hit_shifts: dict[tuple[int, str], int] = field(factory=dict)  # These two remember earlier answers.
    _harm_coming: dict[int, float] = field(factory=dict)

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

    def score_damage(self, foe: int, lost: float, kill_chance: float) -> float:
        """Damage shortens the fight, most of all on a foe that hits hard for the HP that it has left."""
        priority = 0.6 + 0.4 * self.urgency[foe] / self.top_urgency
        return lost * self.damage_value * priority + kill_chance * self.menace[foe]

    def score_spell_damage(self, foe: int, dice: Dice) -> float:
        target = self.state.foes[foe]
        return self.score_damage(foe, *hit_outcome(dice, -target.spell_armour, target.hp))

    def hit_chance(self, hero: int, foe: int, weapon: str, bonus: int = 0) -> float:
        if (hero, weapon) not in self._hit_shifts:
            shifts = hit_shifts(self.book, self.state, hero, weapon)
            self._hit_shifts[hero, weapon] = sum([shift for _, shift in shifts])
        return chance_to_roll(self.state.foes[foe].dexterity - self._hit_shifts[hero, weapon] - bonus)

    def score_hit(self, hero: int, foe: int, weapon: str, extra_damage: int = 0) -> float:
        """A sure hit with this weapon, less what the foe's spines take."""
        attacker, target = self.state.heroes[hero], self.state.foes[foe]
        held = self.book.weapons[weapon]
        shift = extra_damage + self.book.basics.modifier(attacker.strength) - armour_against(attacker, held, target)
        spines = spine_damage(target, held)
        score = self.score_damage(foe, *hit_outcome(held.damage, shift, target.hp)) - spines
        return score - FALL_COST if spines >= attacker.hp else score

    def score_attack(self, hero: int, foe: int, weapon: str = "", extra_damage: int = 0) -> float:
        weapon = weapon or weapon_in_hand(self.book, self.state.heroes[hero])
        return self.hit_chance(hero, foe, weapon) * self.score_hit(hero, foe, weapon, extra_damage)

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
            soak = NO_DICE if foe.knacks.pierces else book.armours[hero.armour].soak
            lost, fall_chance = hit_outcome(foe.damage, 0, max(round(hp_left), 1) * divisor, soak)
            hit_chance = chance_to_roll(dc - foe.hit)
            cost += hit_chance * (lost / divisor + fall_cost * fall_chance)
            hp_left -= hit_chance * lost / divisor
        return min(cost, hero.hp + healed + fall_cost)


def estimate_fight(book: Book, state: State, room: Room, way_round: bool) -> FightEstimate:
    menace: dict[int, float] = {}
    urgency: dict[int, float] = {}
    total_menace = total_effort = 0.0
    for index in state.living_foes:
        foe = state.foes[index]
        effort = foe.hp * (1 + foe.armour / 5) + 2
        menace[index] = _menace(foe.damage, foe.hit, foe.knacks)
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
        rooms_left=DEPTH - room.depth,
        menace=menace,
        urgency=urgency,
        top_urgency=max(urgency.values(), default=1),
        rounds=rounds,
        # The foes die as the fight goes on, so on average half of them are there to strike.
        peril=total_menace * rounds / 2 / sum([hero.hp for hero in state.heroes]),
        damage_value=total_menace / party_damage,
    )
