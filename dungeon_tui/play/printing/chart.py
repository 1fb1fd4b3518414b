"""The geometry of the printed map, in cells: a floor plan, or boxes and lines where the rooms have no shapes."""

import textwrap
from collections import Counter
from collections.abc import Iterator
from itertools import product
from math import atan2, ceil, degrees, sqrt
from typing import NamedTuple

from dungeon_tui.play.maps import grid
from dungeon_tui.play.maps.shapes import Link, Point, Rect, has_plan, shapes_of
from dungeon_tui.rules.core.dungeon import Dungeon, Passage, Role, Room

Spot = tuple[float, float]

PAPER = 180, 175  # the millimetres that a map has on the first page
SMALLEST_CELL, LARGEST_CELL, LARGEST_IN_GRAPH = 2.1, 7.0, 3.2  # millimetres
SHEET = 80, 105  # the most cells that can be read on one page
MARGIN = 2  # cells; neighbouring sheets overlap by this much on each side
PITCH = 10, 7  # the cells from one box of a graph to the next, which divide a sheet evenly
BOX, CORRIDOR_BOX = (7.4, 4.2), (1.6, 1.6)
CORNER = 0.75
NAME_WIDTH, NAME_LINES = 13, 2


class Floor(NamedTuple):
    room: Room
    middle: Spot
    size: Spot
    ruling: str = ""  # the lines between its cells, as an SVG path
    name_lines: tuple[str, ...] = ()


class Way(NamedTuple):
    door: Passage
    line: list[Spot]
    door_at: Spot
    heading: int  # in degrees clockwise from east, going from the door's first end to its second


class Sheet(NamedTuple):
    view: Rect
    cell_size: float  # millimetres
    shown: "Chart"
    row: int = 1
    column: int = 1


class Chart(NamedTuple):
    is_plan: bool
    floors: list[Floor]
    ways: list[Way]
    water: list[Point]
    columns: list[Point]

    def sheets(self) -> list[Sheet]:
        """One, unless the map is too large to be read on a page. Parts with nothing in them are left out."""
        parts = [_cells_under(floor.middle, floor.size) for floor in self.floors]
        parts += [_cells_under(spot, (1, 1)) for way in self.ways for spot in way.line]
        whole = Rect.around(parts)
        if whole.width <= SHEET[0] and whole.height <= SHEET[1]:
            view = whole.grown(MARGIN)
            fit = min(PAPER[0] / view.width, PAPER[1] / view.height)
            fit = min(fit, LARGEST_CELL if self.is_plan else LARGEST_IN_GRAPH)
            return [Sheet(view, max(fit, SMALLEST_CELL), self)]
        # A graph is cut between its boxes.
        left, top = (whole.x, whole.y) if self.is_plan else (whole.x - whole.x % PITCH[0], whole.y - whole.y % PITCH[1])
        sheets = []
        for y, x in product(range(top, whole.bottom, SHEET[1]), range(left, whole.right, SHEET[0])):
            page = Rect(x, y, *SHEET)
            if shown := [part for part in parts if part.meets(page)]:
                view = _cropped(Rect.around(shown), page).grown(MARGIN)
                row, column = (y - top) // SHEET[1] + 1, (x - left) // SHEET[0] + 1
                sheets.append(Sheet(view, SMALLEST_CELL, self._within(view), row, column))
        return sheets

    def _within(self, view: Rect) -> "Chart":
        return self._replace(
            floors=[floor for floor in self.floors if view.meets(_cells_under(floor.middle, floor.size))],
            ways=[way for way in self.ways if any(view.holds(_cell_of(spot)) for spot in way.line)],
            water=list(filter(view.holds, self.water)),
            columns=list(filter(view.holds, self.columns)),
        )


def chart_of(dungeon: Dungeon) -> Chart:
    return _plan(dungeon) if has_plan(dungeon) else _graph(dungeon)


def parts_by_room(sheets: list[Sheet]) -> dict[int, int]:
    """Which part of the map has each room's number on it, counting from 1."""
    return {
        floor.room.id: part
        for part, sheet in enumerate(sheets, start=1)
        for floor in sheet.shown.floors
        if sheet.view.grown(-MARGIN).holds(_cell_of(floor.middle))
    }


def _cell_of(spot: Spot) -> Point:
    return int(spot[0] // 1), int(spot[1] // 1)


def _cells_under(middle: Spot, size: Spot) -> Rect:
    x, y = _cell_of((middle[0] - size[0] / 2, middle[1] - size[1] / 2))
    return Rect(x, y, ceil(middle[0] + size[0] / 2) - x, ceil(middle[1] + size[1] / 2) - y)


def _cropped(rect: Rect, to: Rect) -> Rect:
    x, y = max(rect.x, to.x), max(rect.y, to.y)
    return Rect(x, y, min(rect.right, to.right) - x, min(rect.bottom, to.bottom) - y)


def _heading(start: Spot, end: Spot) -> int:
    return round(degrees(atan2(end[1] - start[1], end[0] - start[0])))


def _halfway(start: Spot, end: Spot) -> Spot:
    return (start[0] + end[0]) / 2, (start[1] + end[1]) / 2


def _plan(dungeon: Dungeon) -> Chart:
    shapes = shapes_of(dungeon)
    rects = [shapes.rects[room.map_id] for room in dungeon.rooms]
    floors = [
        Floor(room, _halfway(rect[:2], (rect.right, rect.bottom)), rect[2:], " ".join(_ruling(rect, room.round)))
        for room, rect in zip(dungeon.rooms, rects, strict=True)
    ]
    ways = []
    for door in dungeon.passages:
        first, second = (floors[end] for end in door.ends)
        link = shapes.link(first.room.map_id, second.room.map_id)
        ways.append(_way_on_plan(door, link, first, second))
    # Water that is under no floor would be drawn in the rock.
    pools: dict[int, list[Point]] = {}
    for x, y in dungeon.water:
        pools.setdefault(y, []).append((x, y))
    water = {_cell_of(spot) for way in ways for spot in way.line[1:-1]} & {(x, y) for x, y in dungeon.water}
    for rect, floor in zip(rects, floors, strict=True):
        water.update(cell for y in range(rect.y, rect.bottom) for cell in pools.get(y, ()) if _is_inside(floor, cell))
    return Chart(True, floors, ways, sorted(water), [(x, y) for x, y in dungeon.columns])


def _is_inside(floor: Floor, cell: Point) -> bool:
    across, down = (2 * (cell[axis] + 0.5 - floor.middle[axis]) / floor.size[axis] for axis in (0, 1))
    return across**2 + down**2 <= 1 if floor.room.round else max(abs(across), abs(down)) < 1


def _ruling(rect: Rect, is_round: bool) -> Iterator[str]:
    def chord(place: int, among: int, length: int) -> float:
        return length * sqrt(1 - (2 * place / among - 1) ** 2) if is_round else length

    for across in range(1, rect.width):
        length = chord(across, rect.width, rect.height)
        yield f"M{rect.x + across} {rect.y + (rect.height - length) / 2:g}v{length:g}"
    for down in range(1, rect.height):
        length = chord(down, rect.height, rect.width)
        yield f"M{rect.x + (rect.width - length) / 2:g} {rect.y + down}h{length:g}"


def _way_on_plan(door: Passage, link: Link, first: Floor, second: Floor) -> Way:
    line = [(x + 0.5, y + 0.5) for x, y in link.cells]
    before, after = line[max(link.door - 1, 0)], line[min(link.door + 1, len(line) - 1)]
    at = line[link.door]
    if link.door in (0, len(line) - 1):  # The rooms share a wall, and the door is in that.
        at = _halfway(before, after)
    heading = _heading(at, after) if at != after else _heading(before, at)
    return Way(door, [*_into(first, line[:2]), *line, *_into(second, line[::-1][:2])], at, heading)


def _into(floor: Floor, end: list[Spot]) -> list[Spot]:
    """A way that meets a round room off its middle must go on a little to reach the wall."""
    if not floor.room.round or _is_inside(floor, _cell_of(end[0])):
        return []
    (x, y), (outer_x, _) = end[0], end[-1]
    return [(x, floor.middle[1]) if x == outer_x else (floor.middle[0], y)]


def _graph(dungeon: Dungeon) -> Chart:
    places = grid.room_places(dungeon, [door.id for door in dungeon.passages if door.hidden])
    ends = [(dungeon.rooms[door.ends[0]].map_id, dungeon.rooms[door.ends[1]].map_id) for door in dungeon.passages]
    routes = grid.door_routes(places, ends)
    users = Counter(point for route in routes.values() for point in route[1:-1])
    floors = [_box(room, _on_paper(places[room.map_id])) for room in dungeon.rooms]
    ways = [_way_on_graph(door, routes[pair], users) for door, pair in zip(dungeon.passages, ends, strict=True)]
    return Chart(False, floors, ways, [], [])


def _on_paper(point: Point) -> Spot:
    return (point[0] + 1) * PITCH[0] / 2, (point[1] + 1) * PITCH[1] / 2


def _box(room: Room, middle: Spot) -> Floor:
    if room.role is Role.CORRIDOR:
        return Floor(room, middle, CORRIDOR_BOX)
    lines = textwrap.wrap(room.name.removeprefix("The "), NAME_WIDTH)
    if len(lines) > NAME_LINES:  # Names that start alike are told apart by their ends.
        lines = [lines[0], f"…{lines[-1]}"]
    return Floor(room, middle, BOX, name_lines=tuple(lines))


def _way_on_graph(door: Passage, route: list[Point], users: Counter[Point]) -> Way:
    """The door is drawn where its line runs straight and alone, if it does anywhere."""
    line = list(map(_on_paper, route))

    def confusion(at: int) -> tuple[int, bool]:
        return users[route[at]], not _is_straight(line, at)

    at = min(range(1, len(route) - 1), key=confusion)
    before, after = _cut_corner(line, at)
    bends = [end for bend in range(1, len(line) - 1) for end in _cut_corner(line, bend)]
    return Way(door, [line[0], *bends, line[-1]], _halfway(before, after), _heading(before, after))


def _is_straight(line: list[Spot], at: int) -> bool:
    return _heading(line[at - 1], line[at]) == _heading(line[at], line[at + 1])


def _cut_corner(line: list[Spot], at: int) -> list[Spot]:
    """Corners are cut, so that lines which join can be told from lines which cross."""
    x, y = line[at]
    return [(x + CORNER * _sign(near[0] - x), y + CORNER * _sign(near[1] - y)) for near in (line[at - 1], line[at + 1])]


def _sign(number: float) -> int:
    return (number > 0) - (number < 0)
