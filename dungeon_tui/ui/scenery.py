"""Rooms painted to fit any size: a torchlit wall, its doors, and whatever stands before it."""

from functools import lru_cache
from math import hypot

from textual.color import Color

from dungeon_tui.storage import content
from dungeon_tui.ui.pixels import SPRITE, Picture, Pixel, Pixels, lettering, shade, sprite

FLAME = Color(255, 176, 84)
CORE = Color(255, 236, 170)
EMBER = Color(214, 84, 44)
BRACKET = Color(46, 38, 32)
WOOD = Color(150, 100, 54)
BRICK_WIDTH, BRICK_HEIGHT = 8, 4
SHADES = 14  # few enough that neighbouring pixels often match, which is cheaper to paint


def _floor(height: int) -> int:
    return height - max(height // 8, 2)


@lru_cache(8)
def _wall(theme: str, width: int, height: int, light: float, torches: tuple[int, ...]) -> Pixels:
    looks = content.art().looks
    look = looks.get(theme) or next(iter(looks.values()))
    wall, floor, ground = Color.parse(look.wall), Color.parse(look.floor), _floor(height)
    reach = min(max(height * 0.9, width / 4.5), width / 3.5) * (0.45 + 0.55 * light)

    @lru_cache(None)
    def lit(stone: Color, grain: float, steps: int) -> Color:
        glow = steps / SHADES
        return shade(stone.blend(FLAME, 0.45 * glow * light), grain * (0.16 + 0.72 * glow * (0.4 + 0.6 * light)))

    def pixel(x: int, y: int) -> Color:
        nearest = min(hypot(x - torch, y - height * 0.3) for torch in torches)
        steps = round(SHADES / (1 + (1.7 * nearest / reach) ** 2))
        if y >= ground:
            return lit(floor, 0.7 if y == ground else 1.25, steps)
        course, bed = divmod(ground - 1 - y, BRICK_HEIGHT)
        brick, joint = divmod(x + course % 2 * BRICK_WIDTH // 2, BRICK_WIDTH)
        mortar = joint == 0 or bed == BRICK_HEIGHT - 1
        return lit(wall, 0.66 if mortar else (0.88, 1.0, 0.94)[(brick * 7 + course * course) % 3], steps)

    picture = Picture([[pixel(x, y) for x in range(width)] for y in range(height)])
    flame = [[EMBER], [FLAME], [CORE]] if light > 0.5 else [[None], [EMBER], [FLAME]] if light else [[None]] * 3
    for torch in torches:
        picture.stamp([*flame, [BRACKET], [BRACKET]], torch, int(height * 0.3) - 2)
    return picture.pixels


def _door(width: int, height: int, light: float, chosen: bool) -> Pixels:
    radius = width / 2

    def pixel(x: int, y: int) -> Pixel:
        depth = radius - hypot(x + 0.5 - radius, max(radius - y - 0.5, 0))
        if depth < 0:
            return None
        if depth < 1:
            return FLAME if chosen else BRACKET
        band = y in (height // 3, height - 3)
        return shade(WOOD, (0.55 if band else 1.0 - 0.16 * (x % 2)) * (1.0 if chosen else 0.6) * (0.5 + light / 2))

    return [[pixel(x, y) for x in range(width)] for y in range(height)]


def door_centres(width: int, doors: int) -> list[int]:
    return [width * (2 * door + 1) // (2 * doors) for door in range(doors)]


def fork(theme: str, width: int, height: int, light: float, doors: int, chosen: int) -> Picture:
    torches = tuple(width * gap // doors for gap in range(1, doors)) or (width // 5, width * 4 // 5)
    picture = Picture(_wall(theme, width, height, light, torches))
    tall = _floor(height) * 4 // 5
    wide = min(width // doors - 3, tall * 3 // 4) | 1
    for door, centre in enumerate(door_centres(width, doors)):
        picture.stamp(_door(wide, tall, light, door == chosen), centre - wide // 2, _floor(height) - tall)
    return picture


def room(theme: str, width: int, height: int, light: float, subject: str) -> Picture:
    picture = Picture(_wall(theme, width, height, light, (width // 8, width - 1 - width // 8)))
    scale = max((height - 2) // SPRITE, 1)
    size = SPRITE * scale
    top = min(_floor(height) + 2, height) - size
    picture.stamp(sprite(subject, 0.55 + 0.45 * light), (width - size) // 2, top, scale)
    return picture


def title(width: int, height: int, heroes: list[str]) -> Picture:
    name = lettering("DUNGEON-TUI", CORE, EMBER)
    scale = 2 if width >= 2 * len(name[0]) + 8 and height >= 44 else 1
    left, size = (width - len(name[0]) * scale) // 2, SPRITE * scale
    top = max((height - size - len(name) * scale) // 2, 1)
    picture = Picture(_wall("crypt", width, height, 1.0, (left // 2, width - 1 - left // 2)))
    picture.stamp([[dot and Color(12, 10, 8) for dot in row] for row in name], left + 1, top + 1, scale)
    picture.stamp(name, left, top, scale)
    for place, hero in enumerate(heroes):
        picture.stamp(sprite(hero), width // 2 + (2 * place - len(heroes)) * (size + 2) // 2 + 1, height - size, scale)
    return picture
