"""How the sensible bot sizes up a fight. Everything is counted in the party's hit points, lost or spared."""

from functools import lru_cache

from attrs import evolve

from dungeon_tui.rules.core.dice import Dice, RollReading
from dungeon_tui.rules.core.dungeon import DEPTH, Role, Room
from dungeon_tui.rules.crawler.attack import aim_shifts
from dungeon_tui.rules.crawler.book import NO_DICE, Book, Knacks
from dungeon_tui.rules.crawler.foes import blows_coming
from dungeon_tui.rules.crawler.gear import hit_dc, in_hand
from dungeon_tui.rules.crawler.state import Hero, State

USUAL_DC = 7
USUAL_SOAK = Dice(1, 4)
PACE = 4.5  # the damage that a hero deals in a round
FALL = 7  # what it costs to have a hero down, besides the HP and the mana that they cannot spend
PRICES = {"mana": 2.2, "adrenaline": 4}  # of a point that could be kept for a worse moment
LEAST_THRIFT = 0.35  # the share of the price that is left when no worse moment is likely
SPELL_PROOF = 10  # against a last foe with wards like these, mana is not worth keeping


def mean(dice: Dice) -> float:
    return dice.count * (dice.sides + 1) / 2 + dice.bonus


@lru_cache(maxsize=256)
def _totals(dice: Dice) -> list[tuple[int, float]]:
    return [(dice.total(faces), ways / dice.sides**dice.count) for faces, ways in RollReading().ways(dice)]


@lru_cache(maxsize=2**14)
def outcome(dice: Dice, shift: int, hp: int, soak: Dice = NO_DICE) -> tuple[float, float]:
    """The HP that a hit takes on average, and the chance that it takes them all."""
    hits = [(hit + shift - less, one * other) for hit, one in _totals(dice) for less, other in _totals(soak)]
    return sum(min(max(hit, 0), hp) * odds for hit, odds in hits), sum(odds for hit, odds in hits if hit >= hp)


@lru_cache(maxsize=256)
def reaches(number: int) -> float:
    """The chance of this or more on 2d6."""
    return sum(odds for total, odds in _totals(Dice(2, 6)) if total >= number)


@lru_cache(maxsize=1024)
def _menace(damage: Dice, hit: int, knacks: Knacks) -> float:
    """What a foe costs the party for each round that it lives."""
    blow = outcome(damage, knacks.pack * 2, 99, NO_DICE if knacks.pierces else USUAL_SOAK)[0] * (1 + knacks.sweeps / 2)
    stings = 3 * knacks.stuns + 3 * knacks.snuffs + 2 * knacks.saps + blow / 3 * knacks.drains
    return reaches(USUAL_DC - hit) * (blow + stings) + knacks.mends + knacks.raises + 2 * knacks.leads + 0.1


class Reckoning:
    """One moment of a fight, from what its cards show."""

    def __init__(self, book: Book, state: State, room: Room, way_round: bool) -> None:
        self.book, self.state, self.way_round = book, state, way_round
        self.at_boss, self._rooms_left = room.role is Role.BOSS, DEPTH - room.depth
        self.menace: dict[int, float] = {}
        self._urgency: dict[int, float] = {}
        threat = toughness = 0.0
        for index in state.living_foes:
            foe = state.foes[index]
            menace = self.menace[index] = _menace(foe.damage, foe.hit, foe.knacks)
            effort = foe.hp * (1 + foe.armour / 5) + 2
            self._urgency[index] = menace / effort
            threat += menace
            toughness += effort
        health, pace = sum([hero.hp for hero in state.heroes]), PACE * len(state.standing)
        self.rounds = toughness / pace
        self.peril = threat * self.rounds / 2 / health  # the share of the party's HP that the fight will take
        self._worth = threat / pace
        self._most_urgent = max(self._urgency.values(), default=1)
        self._thrift = LEAST_THRIFT if self.at_boss else min(max(1.5 - self.peril, LEAST_THRIFT), 1)
        self._spell_proof = self.at_boss and all(
            state.foes[index].knacks.wards >= SPELL_PROOF for index in state.living_foes
        )
        self._fog = book.spell(state.visit.fog_spell).amount if state.visit.fog else 0
        self._aims: dict[tuple[int, str], int] = {}
        self._coming: dict[int, float] = {}

    def price(self, hero: Hero, pool: str, points: int) -> float:
        """Mana that the rooms ahead would give back anyway is cheap."""
        if pool == "mana" and self._spell_proof:
            return 0
        spare = pool == "mana" and hero.full_mana - hero.mana + points < self._rooms_left * 0.6
        return points * PRICES[pool] * (LEAST_THRIFT if spare else self._thrift)

    def dealt(self, foe: int, lost: float, slain: float) -> float:
        """Damage shortens the fight, most of all on a foe that hits hard for the HP that it has left."""
        first = 0.6 + 0.4 * self._urgency[foe] / self._most_urgent
        return lost * self._worth * first + slain * self.menace[foe]

    def blasted(self, foe: int, dice: Dice) -> float:
        target = self.state.foes[foe]
        return self.dealt(foe, *outcome(dice, -target.against_spells, target.hp))

    def chance(self, hero: int, foe: int, weapon: str, more: int = 0) -> float:
        if (hero, weapon) not in self._aims:
            self._aims[hero, weapon] = sum([shift for _, shift in aim_shifts(self.book, self.state, hero, weapon)])
        return reaches(self.state.foes[foe].dexterity - self._aims[hero, weapon] - more)

    def landed(self, index: int, foe: int, weapon: str, more: int = 0) -> float:
        """A hit with this weapon, less what the foe's spines take."""
        hero, target, held = self.state.heroes[index], self.state.foes[foe], self.book.weapons[weapon]
        more += self.book.basics.modifier(hero.strength)
        if not held.ignores_armour and target.name not in hero.weak_spots:
            more -= target.armour
        spines = target.knacks.spines if held.row == "front" else 0
        return self.dealt(foe, *outcome(held.damage, more, target.hp)) - spines - FALL * (spines >= hero.hp)

    def swing(self, index: int, foe: int, weapon: str = "", more: int = 0) -> float:
        weapon = weapon or in_hand(self.book, self.state.heroes[index])
        return self.chance(index, foe, weapon) * self.landed(index, foe, weapon, more)

    def coming(self, hero: int) -> float:
        if hero not in self._coming:
            self._coming[hero] = self.harm(hero)
        return self._coming[hero]

    def harm(self, index: int, foes: list[int] | None = None, *, healed: int = 0) -> float:
        """What these foes' blows would cost the hero; with none named, the blows that are coming."""
        state, hero = self.state, self.state.heroes[index]
        foes = blows_coming(state).get(index) if foes is None else foes
        if not foes or hero.persevering:
            return 0
        # Those who are only thinking of going forward are weighed with the weapon that they would hold there.
        placed = evolve(hero, row="front") if hero.row == "back" and state.foes[foes[0]].row == "front" else hero
        dc, soak = hit_dc(self.book, state, placed) - self._fog, self.book.armours[hero.armour].soak
        share = 2 if hero.resisting else 1
        cost, left, fall = 0.0, float(hero.hp + healed), FALL + hero.mana
        for foe in foes:
            blow = state.foes[foe]
            lost, falls = outcome(blow.damage, 0, max(round(left), 1) * share, NO_DICE if blow.knacks.pierces else soak)
            hits = reaches(dc - blow.hit)
            cost += hits * (lost / share + fall * falls)
            left -= hits * lost / share
        return min(cost, hero.hp + healed + fall)
