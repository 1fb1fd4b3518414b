"""Dice, and the ways that rules read them."""

import re
from collections import Counter
from functools import cache

from attrs import frozen

Faces = tuple[int, ...]
WeightedThrows = tuple[tuple[Faces, int], ...]


@frozen(cache_hash=True)
class Dice:
    """`Dice(2, 4, 2)` is 2d4+2."""

    count: int
    sides: int
    bonus: int = 0

    @classmethod
    def parse(cls, text: str) -> "Dice":
        found = re.fullmatch(r"([0-9]{0,3})d([1-9][0-9]{0,2})([+-][0-9]{1,3})?", text)
        if not found:
            raise ValueError(f"{text!r} is not dice such as d6 or 2d4+2")
        return cls(int(found[1] or 1), int(found[2]), int(found[3] or 0))

    def __str__(self) -> str:
        count = "" if self.count == 1 else self.count
        bonus = f"{self.bonus:+}" if self.bonus else ""
        return f"{count}d{self.sides}{bonus}"

    def can_show(self, faces: Faces) -> bool:
        return len(faces) == self.count and all(1 <= face <= self.sides for face in faces)

    def total(self, faces: Faces) -> int:
        return sum(faces) + self.bonus

    def making(self, pips: int) -> Faces:
        """One throw whose faces add up to `pips`."""
        return tuple((pips + die) // self.count for die in range(self.count))


D6 = Dice(1, 6)


@frozen
class RollReading:
    """What a rule takes from the faces: here, their total. A rule that needs less should read less, as the odds
    branch once for each different reading."""

    def read(self, dice: Dice, faces: Faces) -> int:
        return dice.total(faces)

    def ways(self, dice: Dice) -> WeightedThrows:
        """One example throw for each reading, with the number of throws that read the same.

        Throws of equal total are taken to read alike. A reading that looks at single faces overrides this.
        """
        return _weighted_by_total(self, dice)


@cache
def _weighted_by_total(reading: RollReading, dice: Dice) -> WeightedThrows:
    totals = Counter({0: 1})
    for _ in range(dice.count):
        so_far, totals = totals, Counter()
        for total, throws in so_far.items():
            totals.update(dict.fromkeys(range(total + 1, total + dice.sides + 1), throws))
    ways: dict[int, tuple[Faces, int]] = {}
    for total, throws in totals.items():
        faces = dice.making(total)
        value = reading.read(dice, faces)
        example, earlier = ways.get(value, (faces, 0))
        ways[value] = example, earlier + throws
    return tuple(ways.values())
