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
LEVELS = 8  # of light
LEAST_REACH, MOST_REACH = 1.5, 9  # in cells, with no light and with a full one
LAMPLIGHT = 3  # the level in a room that has lights of its own
HATCHING = "╱╱╲╱╲╲╱"

# Each thing's colour as it is remembered, and in full light.
DARK = {
    ROCK: (0x2E2925, 0x5A4128),
    WALL: (0x5C6178, 0xFFD9A0),
    FLOOR: (0x20222E, 0x96602A),
    WATER: (0x17304F, 0x2F86A8),
}
LIGHT = {
    ROCK: (0xCDBFA4, 0xB09C78),
    WALL: (0x756B5E, 0x2B1C10),
    FLOOR: (0xE6E0D4, 0xFFDF8E),
    WATER: (0xBCD0D8, 0x8FD0E0),
}


class Floor(NamedTuple):
    rect: Rect
    round: bool = False
    lit: bool = False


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
    pixels = _pixels(ground, Rect(window.x, 2 * window.y, window.width, 2 * window.height), scale)
    lamplit = [room.rect.grown(1) for room in ground.rooms if room.lit and room.rect.width * room.rect.height > 1]
    party_x, party_y = (scale * (middle + 0.5) for middle in ground.party)
    reach, strength = scale * (_reach(ground) + 1), LEVELS * (0.45 + 0.55 * ground.light)
    blank = _glyph(NOTHING, NOTHING, 0, " ", False, look)
    rows = []
    for y, upper, lower in zip(range(window.y, window.bottom), pixels[::2], pixels[1::2], strict=True):
        row = []
        cell_y = 2 * y // scale
        lamps = [room for room in lamplit if room.y <= cell_y < room.bottom]
        for x, top, bottom in zip(range(window.x, window.right), upper, lower, strict=True):
            if not top and not bottom:
                row.append(blank)
                continue
            cell = x // scale, cell_y
            level = LAMPLIGHT if lamps and any(room.holds(cell) for room in lamps) else 0
            if cell in lit:
                nearness = 1 - hypot(x + 0.5 - party_x, 2 * y + 1 - party_y) / reach
                level = max(level, round(strength * nearness))
            if top == FLOOR and cell in ground.water:
                top = WATER
            if bottom == FLOOR and (cell[0], (2 * y + 1) // scale) in ground.water:
                bottom = WATER
            is_darker = scale > 1 and (cell[0] + cell_y) % 2 == 1
            row.append(_glyph(top, bottom, level, _texture(top, x, y, scale, look), is_darker, look))
        rows.append(row)
    return rows


def _texture(material: int, x: int, y: int, scale: int, look: MapLook) -> str:
    if material == ROCK:
        return " " if look.ascii else HATCHING[(x // 2 * 3 + y * 5 + x * y // 7) % len(HATCHING)]
    if material == WATER:
        return " " if (x + y) % 2 else "~"
    return "·" if material == FLOOR and scale > 1 and x % scale == 0 and 2 * y % scale == 0 else " "


@lru_cache(2048)
def _glyph(top: int, bottom: int, level: int, texture: str, is_darker: bool, look: MapLook) -> Glyph:
    """A wall is always the glyph and never its background, so that it shows without colour."""
    paper = theme_inks(look.theme)["$background"]
    colours = DARK if look.theme == TORCHLIGHT.name else LIGHT

    def colour(material: int) -> int:
        if material in (NOTHING, ROCK):
            return paper
        lit = blend(*colours[material], level / LEVELS)
        return blend(lit, paper, 0.14) if is_darker and material == FLOOR else lit

    if WALL in (top, bottom):
        if look.ascii:
            return "#", colour(WALL), blend(colour(WALL), paper, 0.7), False
        if top == bottom:
            return "█", colour(WALL), colour(WALL), False
        return ("▀", colour(WALL), colour(bottom), False) if top == WALL else ("▄", colour(WALL), colour(top), False)
    if top == ROCK:
        return texture, blend(*colours[ROCK], level / LEVELS), paper, False
    material = max(top, bottom)
    return texture, blend(colour(material), colour(WALL), 0.4), colour(material), False


def _pixels(ground: Ground, window: Rect, scale: int) -> list[list[int]]:
    pixels = [[NOTHING] * window.width for _ in range(window.height)]
    in_cells = Rect(window.x // scale, window.y // scale, window.width // scale, window.height // scale).grown(5)

    def fill(floor: Floor, margin: int, material: int, over: int = WATER) -> None:
        for y, left, right in _spans(floor, scale, window, margin):
            row, part = pixels[y - window.y], slice(left - window.x, right - window.x)
            row[part] = [material if old <= over else old for old in row[part]]

    rooms = [room for room in ground.rooms if room.rect.meets(in_cells)]
    ways = [Floor(Rect(*cell)) for cell in ground.ways if in_cells.holds(cell)]
    if scale > 1:
        for room in rooms:
            fill(room, 3, ROCK)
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
