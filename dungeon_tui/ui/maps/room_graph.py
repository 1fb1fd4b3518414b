"""The map of an adventure whose rooms have no shapes: a symbol or a box for each room, and a line for each door."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator
from functools import cached_property
from itertools import pairwise

from attrs import frozen
from rich.cells import cell_len, set_cell_size

from dungeon_tui.play.maps.grid import Ends, door_routes, room_places
from dungeon_tui.play.maps.shapes import Point, Rect, straight_line
from dungeon_tui.rules.core.known_map import MapRoom, RoomStatus
from dungeon_tui.ui.maps import marks
from dungeon_tui.ui.maps.chart import Chart, heading_of
from dungeon_tui.ui.maps.sheet import Mark, Sheet
from dungeon_tui.ui.theme import EDGE, FAINT
from dungeon_tui.ui.widgets.dungeon_map import MapLook

SYMBOLS, NAMES, BOXES, WIDE_BOXES = range(4)
# By scale: the columns and rows from one point of the grid to the next, and the columns that a room may take.
SPACING = (3, 1, 5), (8, 1, 13), (10, 2, 17), (14, 3, 23)
CLEARED = Mark("■", "$primary", "cleared")
ARMS = {(1, 0): "e", (-1, 0): "w", (0, 1): "s", (0, -1): "n"}
LINES = dict(zip(("ew", "ns", "es", "sw", "en", "nw", "ens", "nsw", "esw", "enw", "ensw"), "─│╭╮╰╯├┤┬┴┼", strict=True))
HEAVY = str.maketrans("─│╭╮╰╯", "━┃┏┓┗┛")


@frozen
class RoomGraph(Chart):
    SCALES = SYMBOLS, NAMES, BOXES, WIDE_BOXES

    def pane_scale(self, width: int, height: int, look: MapLook) -> int:
        """It depends on the pane alone, so that the rooms stay where they are as more are found."""
        return BOXES if width >= 56 and height >= 11 else NAMES if width >= 44 else SYMBOLS

    def shows_names(self, scale: int) -> bool:
        return scale > SYMBOLS

    def extent(self, scale: int) -> Rect:
        rooms, routes = self._corners
        corners = [corner for point in rooms for corner in _room_rect(point, scale).corners]
        return Rect.covering([*corners, *(_at(point, scale) for point in routes)])

    def place(self, room: str, scale: int) -> Rect:
        return _room_rect(self._places[room], scale)

    def surroundings(self, scale: int) -> Rect:
        return self.place(self.explored.here, scale)

    def sheet(self, window: Rect, scale: int, look: MapLook, target: str, *, numbered: bool = False) -> Sheet:
        sheet = Sheet(window, look)
        way = self.explored.way_to(target)
        steps = {*pairwise(way), *pairwise(reversed(way))}
        routes = {ends: route for ends, route in self._routes.items() if _spread(route, scale).meets(window)}
        lines = _lines(list(routes.values()), scale)
        for at, line in lines.items():
            sheet.write(at, Mark(line, FAINT, plain="+" if line in "├┤" else ""), bold=False)
        for at, line in _lines([route for ends, route in routes.items() if ends in steps], scale).items():
            sheet.write(at, Mark(line.translate(HEAVY), "$primary"))
        for at, mark in self._door_marks:
            sheet.write(_at(at, scale), mark)
        for room in self.explored.rooms.values():
            place, is_target = self.place(room.id, scale), bool(way) and room.id == target
            if place.meets(window):
                if scale >= BOXES:
                    ink = "$primary" if is_target or room.mark is RoomStatus.HERE else FAINT if room.name else EDGE
                    _draw_box(sheet, place, ink, lines, heavy=is_target)
                self._draw_room(sheet, room, scale, is_target=is_target, numbered=numbered)
        return sheet

    def marks(self, scale: int) -> Iterator[Mark]:
        yield from (marks.ONE_WAY if mark.meaning == marks.ONE_WAY.meaning else mark for _, mark in self._door_marks)

    def _draw_room(self, sheet: Sheet, room: MapRoom, scale: int, *, is_target: bool, numbered: bool) -> None:
        parts = self._signs(room, numbered=numbered)
        sign = parts[0]
        is_lit = is_target or room.mark is RoomStatus.HERE
        if scale > SYMBOLS:
            room_for_name = SPACING[scale][2] - sum(len(part.text) for part in parts) - 3
            name = _shortened(self._name(room), room_for_name)
            parts.append(Mark(f" {name}", "$primary" if is_lit else "$foreground" if room.name else FAINT))
        if scale < BOXES and (is_target or scale > SYMBOLS):
            left, right = "[]" if is_target else "  "
            parts = [Mark(left, "$primary"), *parts, Mark(right, "$primary")]
        x, y = _at(self._places[room.id], scale)
        x -= sum(cell_len(part.text) for part in parts) // 2 if scale > SYMBOLS else is_target
        for part in parts:
            sheet.write((x, y), part, bold=is_lit or part is sign)
            x += cell_len(part.text)

    def _signs(self, room: MapRoom, *, numbered: bool) -> list[Mark]:
        sign = marks.room_sign(room) or CLEARED
        if sign is CLEARED and numbered and self.explored.numbers.get(room.id):
            sign = Mark(str(self.explored.numbers[room.id]), "$foreground")
        return [sign, marks.RELICS] if marks.holds_relics(room) else [sign]

    def _name(self, room: MapRoom) -> str:
        """Until the party has been inside, a room goes by its door's name in the menu."""
        if not room.name and room.id in self.explored.unexplored:
            return self.explored.unexplored[room.id][1].label
        return room.name or room.signs.partition(",")[0]

    @cached_property
    def _places(self) -> dict[str, Point]:
        places = room_places(self.explored.dungeon, self.explored.progress.found)
        return {room: places[room] for room in self.explored.rooms}

    @cached_property
    def _routes(self) -> dict[Ends, list[Point]]:
        return door_routes(self._places, ((door.ends[0], door.ends[1]) for door in self.explored.doors))

    @cached_property
    def _corners(self) -> tuple[tuple[Point, Point], tuple[Point, Point]]:
        """Of the part of the grid that the rooms cover, and of that which they and their doors do."""
        rooms = Rect.covering(self._places.values()).corners
        return rooms, Rect.covering([*rooms, *(point for route in self._routes.values() for point in route)]).corners

    @cached_property
    def _door_marks(self) -> list[tuple[Point, Mark]]:
        """Each goes where the fewest other doors' lines run."""
        uses = Counter(point for route in self._routes.values() for point in route)
        placed = []
        for door in self.explored.doors:
            route = self._routes[door.ends[0], door.ends[1]]
            at, onward = min(pairwise(route[1:]), key=lambda step: uses[step[0]], default=(route[0], route[0]))
            if mark := marks.door_warning(door, heading_of(at, onward)):
                placed.append((at, mark))
        return placed


def _at(point: Point, scale: int) -> Point:
    return point[0] * SPACING[scale][0], point[1] * SPACING[scale][1]


def _room_rect(point: Point, scale: int) -> Rect:
    (x, y), width = _at(point, scale), SPACING[scale][2]
    return Rect(x - width // 2, y - 1, width, 3) if scale >= BOXES else Rect(x - width // 2, y, width, 1)


def _spread(route: list[Point], scale: int) -> Rect:
    return Rect.covering(_at(point, scale) for point in route)


def _lines(routes: list[list[Point]], scale: int) -> dict[Point, str]:
    arms: dict[Point, set[str]] = defaultdict(set)
    for route in routes:
        for start, end in pairwise(route):
            for first, second in pairwise(straight_line(_at(start, scale), _at(end, scale))):
                arms[first].add(ARMS[heading_of(first, second)])
                arms[second].add(ARMS[heading_of(second, first)])
    return {at: LINES.get("".join(sorted(ways)), " ") for at, ways in arms.items()}


def _draw_box(sheet: Sheet, box: Rect, ink: str, lines: Container[Point], *, heavy: bool) -> None:
    inside = box.width - 2
    for y, row in enumerate((f"╭{'─' * inside}╮", f"│{' ' * inside}│", f"╰{'─' * inside}╯"), box.y):
        sheet.write((box.x, y), Mark(row.translate(HEAVY) if heavy else row, ink), bold=False)
    x, y = box.middle
    joints = {(x, box.y): "┴", (x, box.bottom - 1): "┬", (box.x, y): "┤", (box.right - 1, y): "├"}
    for at, joint in joints.items():
        if at in lines and not heavy:
            sheet.write(at, Mark(joint, ink, plain="+"), bold=False)


def _shortened(name: str, width: int) -> str:
    if cell_len(name) > width:
        name = name.removeprefix("The ")
    return name if cell_len(name) <= width else set_cell_size(name, width - 1).rstrip() + "…"
