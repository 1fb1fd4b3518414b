"""What dice do on average, for choices made on the player's behalf. No odds that are shown come from here."""

from functools import lru_cache
from itertools import product

from dungeon_tui.rules.core.dice import Dice, RollReading
from dungeon_tui.rules.crawler.book import NO_DICE


def mean(dice: Dice) -> float:
    return dice.count * (dice.sides + 1) / 2 + dice.bonus


@lru_cache(maxsize=256)
def _chances_by_total(dice: Dice) -> list[tuple[int, float]]:
    return [(dice.total(faces), ways / dice.sides**dice.count) for faces, ways in RollReading().ways(dice)]


@lru_cache(maxsize=2**14)
def hit_outcome(dice: Dice, shift: int, hp: int, soak: Dice = NO_DICE) -> tuple[float, float]:
    """The HP that a hit takes on average, and the chance that it takes them all."""
    lost = takes_all = 0.0
    for (rolled, roll_chance), (soaked, soak_chance) in product(_chances_by_total(dice), _chances_by_total(soak)):
        damage, chance = rolled + shift - soaked, roll_chance * soak_chance
        if damage >= hp:
            lost += hp * chance
            takes_all += chance
        elif damage > 0:
            lost += damage * chance
    return lost, takes_all


@lru_cache(maxsize=256)
def chance_to_roll(number: int) -> float:
    """The chance of this or more on 2d6."""
    return sum(chance for total, chance in _chances_by_total(Dice(2, 6)) if total >= number)
