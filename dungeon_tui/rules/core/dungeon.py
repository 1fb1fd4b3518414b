"""A dungeon: seven rooms along any route, the last a boss. It knows no ruleset."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Protocol, TypeVar

from attrs import frozen

T = TypeVar("T")

DEPTH = 7
LANES = 3
ENTRANCE = 0


class _Band(Protocol):
    @property
    def kin(self) -> str: ...
    @property
    def lairs(self) -> tuple[str, ...]: ...


Band = TypeVar("Band", bound=_Band)


class Role(StrEnum):
    ENTRANCE = "entrance"
    FIGHT = "fight"
    HAZARD = "hazard"
    PARLEY = "parley"
    CAMP = "camp"
    PEDLAR = "pedlar"
    SHRINE = "shrine"
    CACHE = "cache"
    BOSS = "boss"


@frozen(kw_only=True)
class Place:
    """A room as it is written, before a seed puts it on a map."""

    role: Role
    name: str
    text: str
    door: str = ""
    hint: str = ""
    kin: str = ""  # what sort of creature lives here; each ruleset has its own of each sort
    feature: str = ""  # narrow, water and so on; each ruleset makes of it what it likes


@frozen(kw_only=True)
class Room(Place):
    id: int
    depth: int
    lane: int
    danger: int = 1
    prize: bool = False
    exits: tuple[int, ...] = ()
    lot: int = 0  # a large number, fixed by the seed, by which a ruleset picks what is in the room

    def draw(self, among: Sequence[T], turn: int = 0) -> T:
        """Pick by the room's lot, so that a seed fills it alike whatever the dice do. Each `turn` is a new pick."""
        lot: int = self.lot // 97**turn
        return among[lot % len(among)]

    def draw_band(self, bands: Sequence[Band]) -> Band:
        """Pick a band of foes of the room's kin that may live here, or else any of that kin, or else any at all."""
        kindred = [band for band in bands if band.kin == self.kin]
        at_home = [band for band in kindred if not band.lairs or self.name in band.lairs]
        return self.draw(at_home or kindred or bands)


@frozen
class Dungeon:
    theme: str
    name: str
    rooms: tuple[Room, ...]
