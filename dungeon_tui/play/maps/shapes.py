"""The geometry of a floor plan. It makes up what an author left out: a room's shape, or where a door lies."""

from collections import deque
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from dungeon_tui.rules.core.dungeon import ENTRANCE, Dungeon

Point = tuple[int, int]

MADE_UP_SIDE = 3
COMPASS = (1, 0), (0, 1), (0, -1), (-1, 0)


class Rect(NamedTuple):
    x: int
    y: int
    width: int = 1
    height: int = 1

    @classmethod
    def around(cls, rects: Iterable["Rect"]) -> "Rect":
        return cls.covering(corner for rect in rects for corner in rect.corners)

    @classmethod
    def covering(cls, points: Iterable[Point]) -> "Rect":
        xs, ys = zip(*points, strict=True)
        return cls(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)

    @property
    def corners(self) -> tuple[Point, Point]:
        return (self.x, self.y), (self.x + self.width - 1, self.y + self.height - 1)

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    @property
    def middle(self) -> Point:
        return self.x + self.width // 2, self.y + self.height // 2

    def holds(self, point: Point) -> bool:
        return 0 <= point[0] - self.x < self.width and 0 <= point[1] - self.y < self.height

    def meets(self, other: "Rect") -> bool:
        return -self.width < self.x - other.x < other.width and -self.height < self.y - other.y < other.height

    def grown(self, by: int) -> "Rect":
        return Rect(self.x - by, self.y - by, self.width + 2 * by, self.height + 2 * by)

    def nearest(self, point: Point) -> Point:
        return min(max(point[0], self.x), self.right - 1), min(max(point[1], self.y), self.bottom - 1)


class Link(NamedTuple):
    """The way between two rooms, cell by cell. Its first and last cells lie inside them."""

    cells: tuple[Point, ...]
    door: int  # which of the cells holds the door

    @property
    def beyond(self) -> Point:
        """The cell just past the door."""
        return self.cells[min(self.door + 1, len(self.cells) - 1)]

    def turned_round(self) -> "Link":
        return Link(self.cells[::-1], len(self.cells) - 1 - self.door)


class Shapes:
    """Every room's place on the plan, and the links between them, by the rooms' ids on the map."""

    def __init__(self, rects: dict[str, Rect], doors: dict[tuple[str, str], tuple[int, ...]]) -> None:
        self.rects = rects
        self._doors = doors
        self._links: dict[tuple[str, str], Link] = {}

    def link(self, here: str, beyond: str) -> Link:
        if (here, beyond) not in self._doors:
            return self.link(beyond, here).turned_round()
        if (here, beyond) not in self._links:
            self._links[here, beyond] = _link(self.rects[here], self.rects[beyond], self._doors[here, beyond])
        return self._links[here, beyond]


def has_plan(dungeon: Dungeon) -> bool:
    """A plan that was mostly made up would say less than a graph does."""
    inside = dungeon.rooms[ENTRANCE + 1 :] or dungeon.rooms
    return 2 * sum(bool(room.rect) for room in inside) >= len(inside)


def shapes_of(dungeon: Dungeon) -> Shapes:
    rooms = dungeon.rooms
    doors = tuple((rooms[door.ends[0]].map_id, rooms[door.ends[1]].map_id, door.at) for door in dungeon.passages)
    return _shapes(tuple((room.map_id, room.rect) for room in rooms), doors)


@lru_cache(4)
def _shapes(
    rooms: tuple[tuple[str, tuple[int, ...]], ...], doors: tuple[tuple[str, str, tuple[int, ...]], ...]
) -> Shapes:
    rects = {room: Rect(*rect) for room, rect in rooms if rect}
    neighbours: dict[str, list[str]] = {room: [] for room, _ in rooms}
    for here, beyond, _ in doors:
        neighbours[here].append(beyond)
        neighbours[beyond].append(here)
    entrance = rooms[ENTRANCE][0]
    queue = deque(rects)
    while queue or entrance not in rects:
        here = queue.popleft() if queue else entrance
        rects.setdefault(here, Rect(0, 0))  # This is the entrance, if no door joins it to a room with a shape.
        for beyond in neighbours[here]:
            if beyond not in rects:
                places = places_beside(rects[here], 1 if beyond == entrance else MADE_UP_SIDE)
                rects[beyond] = next(one for one in places if not any(map(one.grown(1).meets, rects.values())))
                queue.append(beyond)
    return Shapes(rects, {(here, beyond): at for here, beyond, at in doors})


def places_beside(rect: Rect, side: int) -> Iterator[Rect]:
    x, y = (middle - side // 2 for middle in rect.middle)
    for gap in count(1, side + 1):
        yield Rect(rect.x - gap - side, y, side, side)
        yield Rect(x, rect.bottom + gap, side, side)
        yield Rect(x, rect.y - gap - side, side, side)
        yield Rect(rect.right + gap, y, side, side)


def _link(first: Rect, second: Rect, at: tuple[int, ...]) -> Link:
    if at:
        door = at[0], at[1]
        before = dog_leg(door, first.nearest(door))[::-1]
        return Link((*before, *dog_leg(door, second.nearest(door))[1:]), len(before) - 1)
    x = _shared_middle(first.x, first.right, second.x, second.right)
    y = _shared_middle(first.y, first.bottom, second.y, second.bottom)
    start, end = ((one.middle[0] if x is None else x, one.middle[1] if y is None else y) for one in (first, second))
    cells = dog_leg(start, end)
    leaves = max(index for index, cell in enumerate(cells) if first.holds(cell))
    arrives = next(index for index in range(leaves, len(cells)) if second.holds(cells[index]))
    return Link(tuple(cells[leaves : arrives + 1]), (arrives - leaves) // 2)


def _shared_middle(start: int, end: int, other_start: int, other_end: int) -> int | None:
    low, high = max(start, other_start), min(end, other_end)
    return (low + high) // 2 if low < high else None


def dog_leg(start: Point, end: Point) -> list[Point]:
    """Across, and then up or down."""
    (x, y), (last_x, last_y) = start, end
    across = [(step, y) for step in range(x, last_x, 1 if last_x > x else -1)]
    return [*across, *((last_x, step) for step in range(y, last_y, 1 if last_y > y else -1)), end]


def straight_line(start: Point, end: Point) -> list[Point]:
    across, down = end[0] - start[0], end[1] - start[1]
    steps = max(abs(across), abs(down), 1)
    return [(start[0] + round(across * n / steps), start[1] + round(down * n / steps)) for n in range(steps + 1)]
