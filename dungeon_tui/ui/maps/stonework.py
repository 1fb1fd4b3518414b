"""A floor plan's walls, floors and water, in the party's light. It is painted in half blocks, two pixels to a glyph."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import hypot, sqrt
from typing import NamedTuple

from dungeon_tui.play.maps.shapes import Point, Rect, straight_line
from dungeon_tui.ui.art.pixels import blend
from dungeon_tui.ui.maps.sheet import Glyph, theme_inks
from dungeon_tui.ui.theme import TORCHLIGHT
from dungeon_tui.ui.widgets.dungeon_map import MapLook

NOTHING, ROCK, WALL, FLOOR, WATER = range(5)
SCOUTED, REMEMBERED, LAMPLIT, BRIGHTEST = -1, 0, 2, 10  # levels of light
LEAST_REACH, MOST_REACH = 2, 9  # in cells, with no light and with a full one
ROCK_MARGIN = 4  # how many pixels of hatching lie round a room, counting its wall
HATCH = "╱"

# Each thing's colour as it is remembered, in half light, and in full light.
DARK = {
    ROCK: (0x2C2B36, 0x46321F, 0x6A4520),
    WALL: (0x596282, 0xC98F52, 0xFFE6B0),
    FLOOR: (0x1F2333, 0x5C3719, 0xB87428),
    WATER: (0x16365C, 0x1D5F82, 0x3FA0B8),
}
LIGHT = {
    ROCK: (0xC2B59C, 0xB39A70, 0xA07E48),
    WALL: (0x6B6459, 0x45301E, 0x26160A),
    FLOOR: (0xE4E1DA, 0xFBE6B4, 0xFFCB5E),
    WATER: (0xB4CCDC, 0x9CD0E0, 0x7CCAD8),
}


class Floor(NamedTuple):
    rect: Rect
    round: bool = False
    level: int = REMEMBERED  # its light when the party's does not reach it


class Ground(NamedTuple):
    """All that the party has seen of the plan, in cells."""

    rooms: Sequence[Floor]
    ways: Sequence[Point]  # the cells of doors, and of the passages to them
    gaps: Sequence[Point]  # the cell beyond each door that has not been opened
    water: frozenset[Point]
    party: Point
    light: float


def lit_cells(ground: Ground) -> set[Point]:
    """The cells within the light's reach that no wall hides from the party, and the walls beside them."""
    reach = Rect(*ground.party).grown(round(_reach(ground)))
    clear = {*ground.ways}
    for room in ground.rooms:
        if room.rect.meets(reach):
            clear.update((x, y) for y, left, right in _spans(room, 1, reach) for x in range(left, right))
    seen = (cell for cell in filter(reach.holds, clear) if clear.issuperset(straight_line(ground.party, cell)))
    return {(x + across, y + down) for x, y in seen for across in (-1, 0, 1) for down in (-1, 0, 1)}


def _reach(ground: Ground) -> float:
    return LEAST_REACH + (MOST_REACH - LEAST_REACH) * ground.light


def painted(ground: Ground, lit: set[Point], window: Rect, scale: int, look: MapLook) -> list[list[Glyph]]:
    """`scale` is the pixels along a cell's side."""
    pixels = _pixels(ground, window, scale)
    own_light = {
        (x, y): room.level
        for room in ground.rooms
        if room.level and room.rect.meets(_in_cells(window, scale))
        for y, left, right in _spans(Floor(room.rect), 1, _in_cells(window, scale))
        for x in range(left, right)
    }
    party_x, party_y = (scale * (middle + 0.5) for middle in ground.party)
    reach, strength = scale * (_reach(ground) + 1), BRIGHTEST * (0.5 + 0.5 * ground.light)
    blank = _glyph(NOTHING, NOTHING, 0, " ", False, look)
    rows = []
    for y, upper, lower in zip(range(window.y, window.bottom), pixels[::2], pixels[1::2], strict=True):
        row = []
        for x, top, bottom in zip(range(window.x, window.right), upper, lower, strict=True):
            if not top and not bottom:
                row.append(blank)
                continue
            cell = x // scale, (2 * y + (bottom > top)) // scale  # At the smallest scale, a floor wins over a wall.
            level = own_light.get(cell, REMEMBERED)
            if cell in lit and level != SCOUTED:
                nearness = 1 - hypot(x + 0.5 - party_x, 2 * y + 1 - party_y) / reach
                level = max(level, round(strength * nearness))
            if top == FLOOR and cell in ground.water:
                top = WATER
            if bottom == FLOOR and (cell[0], (2 * y + 1) // scale) in ground.water:
                bottom = WATER
            is_darker = scale > 1 and sum(cell) % 2 == 1
            row.append(_glyph(top, bottom, level, _texture(top, x, y, scale, look), is_darker, look))
        rows.append(row)
    return rows


def _texture(material: int, x: int, y: int, scale: int, look: MapLook) -> str:
    if material == ROCK:
        return " " if look.ascii else HATCH
    if material == WATER:
        return " " if (x + y) % 2 else "~"
    return "·" if material == FLOOR and scale > 1 and x % scale == 0 and 2 * y % scale == 0 else " "


@lru_cache(2048)
def _glyph(top: int, bottom: int, level: int, texture: str, is_darker: bool, look: MapLook) -> Glyph:
    """A wall is always the glyph and never its background, so that it shows without colour."""
    paper = theme_inks(look.theme)["$background"]
    colours = DARK if look.theme == TORCHLIGHT.name else LIGHT

    def in_light(material: int) -> int:
        dim, half, full = colours[material]
        share = 2 * max(level, 0) / BRIGHTEST
        return blend(dim, half, share) if share < 1 else blend(half, full, share - 1)

    def colour(material: int) -> int:
        if material in (NOTHING, ROCK) or (material == FLOOR and level == SCOUTED):
            return paper
        return blend(in_light(material), paper, 0.12) if is_darker and material == FLOOR else in_light(material)

    if WALL in (top, bottom):
        if look.ascii:
            return "#", colour(WALL), blend(colour(WALL), paper, 0.7), False
        if top == bottom:
            return "█", colour(WALL), colour(WALL), False
        return ("▀", colour(WALL), colour(bottom), False) if top == WALL else ("▄", colour(WALL), colour(top), False)
    if top == ROCK:
        return texture, in_light(ROCK), paper, False
    material = max(top, bottom)
    if material == FLOOR and level == SCOUTED:
        texture = " "
    return texture, blend(colour(material), colour(WALL), 0.4), colour(material), False


def _in_cells(window: Rect, scale: int) -> Rect:
    """With a margin, since a room's walls and hatching lie outside it."""
    cells = Rect(window.x // scale, 2 * window.y // scale, window.width // scale, 2 * window.height // scale)
    return cells.grown(ROCK_MARGIN)


def _pixels(ground: Ground, in_glyphs: Rect, scale: int) -> list[list[int]]:
    window, in_cells = in_glyphs._replace(y=2 * in_glyphs.y, height=2 * in_glyphs.height), _in_cells(in_glyphs, scale)
    pixels = [[NOTHING] * window.width for _ in range(window.height)]

    def fill(floor: Floor, margin: int, material: int, over: int = WATER) -> None:
        for y, left, right in _spans(floor, scale, window, margin):
            row, part = pixels[y - window.y], slice(left - window.x, right - window.x)
            row[part] = [material if old <= over else old for old in row[part]]

    rooms = [room for room in ground.rooms if room.rect.meets(in_cells)]
    ways = [Floor(Rect(*cell)) for cell in ground.ways if in_cells.holds(cell)]
    if scale > 1:
        for room in rooms:
            fill(room, ROCK_MARGIN, ROCK)
    for room in rooms:  # Where two rooms touch, the later one's wall stands on the other's floor.
        fill(room, 1, WALL)
        fill(room, 0, FLOOR)
    for way in ways:
        fill(way, 1, WALL, over=ROCK)
        fill(way, 0, FLOOR)
    for gap in filter(in_cells.holds, ground.gaps):
        fill(Floor(Rect(*gap)), 0, NOTHING, over=WALL)
    return pixels


def _spans(floor: Floor, scale: int, window: Rect, margin: int = 0) -> Iterator[tuple[int, int, int]]:
    """Each row of a floor's pixels that lies in the window, with where it starts and where it stops."""
    rect = Rect(*(scale * size for size in floor.rect))
    outer = rect.grown(margin)
    for y in range(max(outer.y, window.y), min(outer.bottom, window.bottom)):
        inset = 0
        if floor.round:
            from_middle = max(abs(y + 0.5 - rect.y - rect.height / 2) - margin, 0) / (rect.height / 2)
            inset = round(rect.width / 2 * (1 - sqrt(1 - from_middle**2)))
        left, right = max(outer.x + inset, window.x), min(outer.right - inset, window.right)
        if left < right:
            yield y, left, right
