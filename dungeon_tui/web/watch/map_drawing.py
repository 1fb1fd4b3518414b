"""The geometry of the known map on a phone, in pixels. Rooms bear numbers, as their names would not fit."""

from typing import NamedTuple

from dungeon_tui.play.maps.shapes import Point, Rect
from dungeon_tui.play.players.view import SeenDoor, SeenMap, SeenRoom

Spot = tuple[float, float]

WIDTH = 330  # A map that would be too small at this width scrolls instead.
PLAN_CELLS, GRID_CELLS = (11, 22), (20, 28)  # the smallest and the largest
GRID_ROOM, GRID_CORRIDOR = 28, 10


class Floor(NamedTuple):
    room: SeenRoom
    number: int  # 0 for a corridor
    middle: Spot
    size: Spot


class Way(NamedTuple):
    door: SeenDoor
    line: list[Spot]
    door_at: Spot


class DrawnMap(NamedTuple):
    seen: SeenMap
    cell: int
    size: Spot
    floors: list[Floor]
    ways: list[Way]
    water: list[Spot]
    columns: list[Spot]


def drawn_map(seen: SeenMap) -> DrawnMap:
    paths = (Rect(*point, 1, 1) for door in seen.doors for point in door.path)
    whole = Rect.around([*(Rect(*room.rect) for room in seen.rooms), *paths]).grown(1)
    smallest, largest = PLAN_CELLS if seen.plan else GRID_CELLS
    cell = min(max(WIDTH // whole.width, smallest), largest)

    def place(x: float, y: float) -> Spot:
        return (x - whole.x) * cell, (y - whole.y) * cell

    def middle(point: Point) -> Spot:
        return place(point[0] + 0.5, point[1] + 0.5)

    numbers = {room.id: number for number, room in enumerate((one for one in seen.rooms if not one.corridor), start=1)}
    floors = []
    for room in seen.rooms:
        x, y, width, height = room.rect
        side = GRID_CORRIDOR if room.corridor else GRID_ROOM
        size = (width * cell, height * cell) if seen.plan else (side, side)
        floors.append(Floor(room, numbers.get(room.id, 0), place(x + width / 2, y + height / 2), size))
    return DrawnMap(
        seen,
        cell,
        (whole.width * cell, whole.height * cell),
        floors,
        [Way(door, list(map(middle, door.path)), middle(door.at)) for door in seen.doors],
        list(map(middle, seen.water)),
        [place(*corner) for corner in seen.columns],
    )
