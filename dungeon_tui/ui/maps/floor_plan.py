"""The map of an adventure whose rooms have shapes. Its scale is the number of columns to a cell."""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise

from attrs import frozen

from dungeon_tui.play.maps.shapes import Link, Point, Rect, Shapes, shapes_of, straight_line
from dungeon_tui.rules.core.dungeon import Role
from dungeon_tui.rules.core.known_map import MapDoor, MapRoom
from dungeon_tui.ui.maps import marks
from dungeon_tui.ui.maps.chart import Chart, heading_of
from dungeon_tui.ui.maps.sheet import Glyph, Mark, Sheet
from dungeon_tui.ui.maps.stonework import LAMPLIT, REMEMBERED, SCOUTED, Floor, Ground, lit_cells, painted
from dungeon_tui.ui.theme import FAINT
from dungeon_tui.ui.widgets.dungeon_map import MapLook

COLUMN = Mark("●", FAINT, "column", plain="O")
WATER = Mark("~", "$accent", "water")
SMALL, USUAL, LARGE = 1, 2, 4
ROWS_NEEDED = {USUAL: 6, LARGE: 24}  # in the pane, to show a room of ordinary size


@frozen
class FloorPlan(Chart):
    SCALES = SMALL, USUAL, LARGE

    def scales(self, look: MapLook) -> tuple[int, ...]:
        return self.SCALES[1:] if look.ascii else self.SCALES  # The smallest needs half blocks.

    def pane_scale(self, width: int, height: int, look: MapLook) -> int:
        return max((scale for scale, rows in ROWS_NEEDED.items() if height >= rows), default=self.scales(look)[0])

    def extent(self, scale: int) -> Rect:
        return _scaled(self._extent, scale).grown(1)

    def place(self, room: str, scale: int) -> Rect:
        return _scaled(Rect(*self._shapes.rects[room].middle), scale)

    def surroundings(self, scale: int) -> Rect:
        return _scaled(self._shapes.rects[self.explored.here], scale)

    def goal(self, target: str, scale: int) -> Rect:
        x, y = glyph_of(self._shapes.link(*self.explored.way_to(target)[-2:]).beyond, scale)
        return Rect(x - 2, y, 5, 1)

    def sheet(self, window: Rect, scale: int, look: MapLook, target: str, *, numbered: bool = False) -> Sheet:
        if (window, scale, look) not in self._last_painted:
            self._last_painted.clear()
            self._last_painted[window, scale, look] = painted(self._ground, self._lit, window, scale, look)
        sheet = Sheet(window, look, self._last_painted[window, scale, look])
        if scale > SMALL:
            for at in self._columns(window, scale):
                sheet.write(at, COLUMN, bold=False)
        way = self.explored.way_to(target)
        for cell in self._trail(way):
            sheet.write(glyph_of(cell, scale), marks.STEP)
        for door, link in self._links:
            _draw_door(sheet, door, link, scale)
        for room, number in self.explored.numbers.items() if numbered else ():
            if number and room != self.explored.here:
                x, y = glyph_of(self._shapes.rects[room].middle, scale)
                sheet.write((x - (number > 9 and scale == SMALL), y), Mark(str(number), "$foreground"), bold=False)
        for cell, room in self._signs.items():
            self._draw_sign(sheet, glyph_of(cell, scale), room, scale, is_target=False)
        if way:
            self._draw_sign(sheet, glyph_of(self._sign_cell(*way[-2:]), scale), target, scale, is_target=True)
        sheet.write(glyph_of(self._ground.party, scale), marks.YOU)
        return sheet

    def marks(self, scale: int) -> Iterator[Mark]:
        yield from filter(None, (_door_mark(door, (1, 0), scale) for door, _ in self._links))
        if any(self._is_on_a_floor(cell) for cell in self._ground.water):
            yield WATER
        if scale > SMALL and any(self._columns(self.extent(scale), scale)):
            yield COLUMN

    def _draw_sign(self, sheet: Sheet, at: Point, room_id: str, scale: int, *, is_target: bool) -> None:
        room = self.explored.rooms[room_id]
        if sign := marks.room_sign(room):
            sheet.write(at, sign._replace(filled=True) if is_target else sign)
        if scale > SMALL and marks.holds_relics(room):
            sheet.write((at[0] + 1, at[1]), marks.RELICS._replace(filled=is_target))

    def _trail(self, way: list[str]) -> Iterator[Point]:
        last = self._ground.party
        for here, beyond in pairwise(way):
            link = self._shapes.link(here, beyond)
            yield from straight_line(last, link.cells[0])
            yield from link.cells if beyond in self.explored.seen else link.cells[: link.door + 1]
            last = link.cells[-1]

    def _sign_cell(self, here: str, beyond: str) -> Point:
        """A room's sign is in its middle once its shape is known, and until then just beyond its door."""
        if beyond in self.explored.seen:
            return self._shapes.rects[beyond].middle
        return self._shapes.link(here, beyond).beyond

    def _columns(self, window: Rect, scale: int) -> Iterator[Point]:
        """A column stands on the corner of four glyphs. It takes the one furthest from the middle of its room."""
        rooms = [room.rect for room in self._ground.rooms if _scaled(room.rect, scale).meets(window)]
        for x, y in self.explored.dungeon.columns:
            at = x * scale, y * scale // 2
            if window.grown(1).holds(at) and (room := next((one for one in rooms if one.holds((x, y))), None)):
                is_left = room.x < x and 2 * (x - room.x) < room.width
                is_above = room.y < y and 2 * (y - room.y) < room.height
                yield at[0] - is_left, at[1] - is_above

    def _is_on_a_floor(self, cell: Point) -> bool:
        return any(room.rect.holds(cell) for room in self._ground.rooms)

    @cached_property
    def _shapes(self) -> Shapes:
        return shapes_of(self.explored.dungeon)

    @cached_property
    def _links(self) -> list[tuple[MapDoor, Link]]:
        return [(door, self._shapes.link(*door.ends)) for door in self.explored.doors]

    @cached_property
    def _signs(self) -> dict[Point, str]:
        rooms, seen = self.explored.rooms, self.explored.seen
        signs = {self._shapes.rects[room].middle: room for room in rooms if room in seen}
        for first, second in (door.ends for door in self.explored.doors):
            here, beyond = (first, second) if first in seen else (second, first)
            if beyond not in seen:
                signs[self._sign_cell(here, beyond)] = beyond
        return signs

    @cached_property
    def _ground(self) -> Ground:
        explored, rects, seen = self.explored, self._shapes.rects, self.explored.seen
        rooms = [Floor(rects[key], room.round, _own_light(room)) for key, room in explored.rooms.items() if key in seen]
        ways: list[Point] = []
        for door, link in self._links:
            first, last = (end in seen for end in door.ends)
            ways += link.cells[0 if first else link.door : None if last else link.door + 1]
        gaps = [cell for cell, room in self._signs.items() if room not in seen]
        water = frozenset((x, y) for x, y in explored.dungeon.water)
        return Ground(rooms, ways, gaps, water, rects[explored.here].middle, explored.light)

    @cached_property
    def _lit(self) -> set[Point]:
        return lit_cells(self._ground)

    @cached_property
    def _extent(self) -> Rect:
        corners = (corner for room in self._ground.rooms for corner in room.rect.corners)
        return Rect.covering([*corners, *self._ground.ways, *self._ground.gaps])

    @cached_property
    def _last_painted(self) -> dict[tuple[Rect, int, MapLook], list[list[Glyph]]]:
        """Moving the highlight mostly changes only the marks."""
        return {}


def _own_light(room: MapRoom) -> int:
    if not room.name:
        return SCOUTED
    return LAMPLIT if room.lit and room.role is Role.EMPTY else REMEMBERED


def _scaled(cells: Rect, scale: int) -> Rect:
    top, bottom = cells.y * scale // 2, (cells.bottom * scale + 1) // 2
    return Rect(cells.x * scale, top, cells.width * scale, bottom - top)


def glyph_of(cell: Point, scale: int) -> Point:
    """Where a mark for this cell begins."""
    return cell[0] * scale + scale // 4, cell[1] * scale // 2


def _door_mark(door: MapDoor, heading: Point, scale: int) -> Mark | None:
    if warning := marks.door_warning(door, heading):
        return warning
    if door.kind not in marks.DOORS:
        return None
    mark, small, large = marks.DOORS[door.kind]
    if scale == SMALL:
        return mark._replace(text=small, meaning=mark.meaning.removeprefix("double ")) if small else None
    return mark if scale == USUAL else mark._replace(text=large[0])


def _draw_door(sheet: Sheet, door: MapDoor, link: Link, scale: int) -> None:
    mark = _door_mark(door, heading_of(link.cells[link.door], link.beyond), scale)
    if mark is None:
        return
    area = _scaled(Rect(*link.cells[link.door]), scale)
    if mark.filled:
        rows = [mark.text.center(scale) if mark is marks.FOUND else mark.text * scale] * area.height
    else:
        rows = list(marks.DOORS[door.kind].large) if scale == LARGE else [mark.text]
    for y, row in enumerate(rows, area.y):
        sheet.write((area.x, y), mark._replace(text=row))
