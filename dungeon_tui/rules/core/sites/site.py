"""A site's areas and doors, and the ways through them."""

from collections.abc import Collection
from functools import cached_property
from typing import NamedTuple

from attrs import frozen

from dungeon_tui.rules.core.dungeon import Cell, DoorKind
from dungeon_tui.rules.core.sites.words import SiteWords

WAY_IN = 0
COMPASS: dict[Cell, str] = {(0, -1): "north", (1, 0): "east", (0, 1): "south", (-1, 0): "west"}


class Area(NamedTuple):
    """A room or a corridor, or the cell outside a way in or out."""

    x: int
    y: int
    width: int
    height: int
    round: bool = False
    outside: bool = False
    note: str = ""
    number: str = ""  # the note's

    @property
    def size(self) -> int:
        return self.width * self.height

    @property
    def cells(self) -> list[Cell]:
        return [(self.x + across, self.y + down) for across in range(self.width) for down in range(self.height)]

    @property
    def is_room(self) -> bool:
        return min(self.width, self.height) > 1 or bool(self.note)


class Doorway(NamedTuple):
    ends: tuple[int, int]  # areas
    at: Cell
    heading: Cell  # from the first end to the second
    kind: DoorKind
    hidden: bool = False

    def beyond(self, area: int) -> int:
        return self.ends[1] if area == self.ends[0] else self.ends[0]

    def bearing(self, area: int) -> str:
        """Which way it leads from one of its ends."""
        x, y = self.heading
        return COMPASS[(x, y) if area == self.ends[0] else (-x, -y)]


@frozen(kw_only=True)
class Site:
    title: str
    story: str
    areas: tuple[Area, ...]  # The first is the way in.
    ending: int
    doors: tuple[Doorway, ...]
    water: tuple[Cell, ...]
    columns: tuple[Cell, ...]
    words: SiteWords

    @cached_property
    def doors_of(self) -> list[list[Doorway]]:
        doors: list[list[Doorway]] = [[] for _ in self.areas]
        for door in self.doors:
            for end in door.ends:
                doors[end].append(door)
        return doors

    @cached_property
    def hidden_doors(self) -> frozenset[Doorway]:
        return frozenset(door for door in self.doors if door.hidden)

    @cached_property
    def needless_hidden_doors(self) -> frozenset[Doorway]:
        """All of them, unless the ending cannot be reached without a search."""
        return self.hidden_doors if self.ending in self.reach(self.hidden_doors) else frozenset()

    @cached_property
    def flooded(self) -> frozenset[int]:
        """The areas that are at least a third under water."""
        water = set(self.water)
        wet = [len(water.intersection(area.cells)) for area in self.areas]
        return frozenset(index for index, area in enumerate(self.areas) if 3 * wet[index] >= area.size)

    def reach(self, shut: Collection[Doorway] = (), *, past_the_ending: bool = False) -> dict[int, int]:
        """The areas that can be walked to, nearest first, each with the one before it."""
        before = {WAY_IN: WAY_IN}
        queue = [WAY_IN]
        for here in queue:
            if here == self.ending and not past_the_ending:
                continue
            for door in self.doors_of[here]:
                if (beyond := door.beyond(here)) not in before and door not in shut:
                    before[beyond] = here
                    queue.append(beyond)
        return before


def path_to(area: int, before: dict[int, int]) -> list[int]:
    """The areas from the way in to this one, by what `Site.reach` gave."""
    path = [area]
    while path[-1] != WAY_IN:
        path.append(before[path[-1]])
    return path[::-1]
