"""Seeded randomness that gives the same numbers on every machine and every Python."""

from hashlib import shake_128
from struct import unpack

from attrs import define

from dungeon_tui.rules.core.atlas import Atlas, make_dungeon
from dungeon_tui.rules.core.dice import Dice, Faces
from dungeon_tui.rules.core.dungeon import Dungeon


@define
class RandomStream:
    """A seed's numbers for one purpose. Its whole state is a position, so it can be saved and rewound."""

    seed: str
    purpose: str
    position: int = 0

    def roll(self, dice: Dice) -> Faces:
        sides = dice.sides
        if dice.count == 1:
            return (self.below(sides) + 1,)
        return tuple([number % sides + 1 for number in unpack(f">{dice.count}Q", self._draw(dice.count))])

    def below(self, limit: int) -> int:
        return int.from_bytes(self._draw(1), "big") % limit

    def _draw(self, count: int) -> bytes:
        # `random` may change its algorithms between Python versions; a hash may not.
        digest = shake_128(f"{self.purpose}/{self.position}/{self.seed}".encode()).digest(8 * count)
        self.position += 1
        return digest


def dungeon_for_seed(atlas: Atlas, seed: str, *, relics: bool = True) -> Dungeon:
    return make_dungeon(atlas, RandomStream(seed, "map").below, relics=relics)
