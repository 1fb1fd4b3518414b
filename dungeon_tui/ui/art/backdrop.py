"""A wall and a floor in a theme's look. It is drawn in inks, the art files' letters, which light turns into colours."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from random import Random
from typing import NamedTuple

from dungeon_tui.storage.shipped import art
from dungeon_tui.storage.shipped.art import Drawing
from dungeon_tui.ui.art.pixels import Picture, Pixels, blend, pack_rgb, unpack_rgb

CLEAR = "."
LEVELS = 8  # With so few levels of light, neighbouring pixels often match, which is cheaper to paint.
FULL = LEVELS - 2  # At this level, an ink has nearly its own colour.
RIPPLES = (0, 1, -1, 0, 1)
EYES = (0xFF4A38, 0xFFD24A, 0xB4F06A)


class Glow(NamedTuple):
    """A pool of light. At `reach` pixels from its middle, half of its strength is left."""

    x: int
    y: int
    reach: float
    strength: float = 1.0


class Palette(dict[str, int]):
    """A look's inks at one level of light, each mixed when first used: cold in the gloom, and warm by a flame."""

    def __init__(self, theme: str, level: int) -> None:
        self.look = art.look(theme)
        self.light = level / FULL
        super().__init__(self.look.glows)

    def __missing__(self, ink: str) -> int:
        light = 0.1 + 0.9 * self.light
        dark = max(1 - self.light, 0)
        warmth = (0.72 + 0.4 * self.light, 0.92 + 0.06 * self.light, 1.2 - 0.4 * min(self.light, 1.1))
        mix = zip(unpack_rgb(self.look.inks[ink]), warmth, unpack_rgb(self.look.gloom), strict=True)
        self[ink] = colour = pack_rgb(*(part * light * tint + gloom * dark for part, tint, gloom in mix))
        return colour


palette = lru_cache(64)(Palette)


def coloured(drawing: Drawing, theme: str, level: int = FULL) -> Pixels:
    inks = palette(theme, level)
    return [[None if ink == CLEAR else inks[ink] for ink in row] for row in drawing]


class Backdrop:
    def __init__(self, theme: str, width: int, height: int, *, large: bool, lot: int = 0, floor: int = 0) -> None:
        """`lot` seeds its random details. `floor` is the floor's height in pixels, if not the usual one."""
        self.theme = theme
        self.look = art.look(theme)
        self.width, self.height = width, height
        self.pieces = self.look.large if large else self.look.small
        usual_floor = max(height // 6, 4) if large else 3
        floor_height = floor or usual_floor
        self.ground = max(height - floor_height, 0)  # the floor's first row
        self.random = Random(lot)
        self._shift = self.random.randrange(1000)
        wall, floor_rows = self.look.wall, self.look.floor
        rows = [wall[(y - self.ground) % len(wall)] for y in range(self.ground)]
        rows += [floor_rows[min(y, len(floor_rows) - 1)] for y in range(height - self.ground)]
        self.inks = [list(self._tiled(row)) for row in rows]

    def _tiled(self, row: str) -> str:
        start = self._shift % len(row)
        return (row * (self.width // len(row) + 2))[start : start + self.width]

    def draw(self, drawing: Sequence[str], left: int, top: int) -> None:
        for y, row in enumerate(drawing, top):
            if 0 <= y < self.height:
                line = self.inks[y]
                for x, ink in enumerate(row, left):
                    if ink != CLEAR and 0 <= x < self.width:
                        line[x] = ink

    def stand(self, drawing: Sequence[str], middle: int, foot: int | None = None) -> None:
        """Draw it centred on `middle`, with its lowest row just above `foot`, or else on the ground."""
        self.draw(drawing, middle - len(drawing[0]) // 2, (self.ground if foot is None else foot) - len(drawing))

    def pillar(self, middle: int, top: int = 0) -> None:
        *head, shaft, ankle, foot = self.pieces.pillar
        pillar_height = self.ground - top
        above_ankle = [*head, *[shaft] * pillar_height][: pillar_height - 2]
        self.stand([*above_ankle, ankle, foot], middle)

    def roof(self, top: int = 0) -> None:
        """The rows above `top` are solid stone."""
        self.draw(["1" * self.width] * top + [self._tiled(row) for row in self.look.roof], 0, 0)

    def lamp(self, x: int, y: int, light: float, *, slim: bool = False) -> None:
        """Its flame sits on row `y`, and is smaller in poor light."""
        holder, flames = self.look.lamp, self.pieces.flames
        flame = flames[int((1 - light) * len(flames))] if light else (CLEAR,)
        for part, foot in ((holder, y + len(holder)), (flame, y)):
            self.stand([row[len(row) // 2] for row in part] if slim else part, x, foot)

    def lit(self, glows: Iterable[Glow], ambient: float) -> Picture:
        light = [[ambient * FULL] * self.width for _ in range(self.height)]
        for glow in glows:
            across = [((x - glow.x) / glow.reach) ** 2 for x in range(self.width)]
            strength = glow.strength * FULL
            for y, row in enumerate(light):
                down = 1 + ((y - glow.y) / glow.reach) ** 2
                light[y] = [
                    level + strength / (down + far + far * far / 4) for level, far in zip(row, across, strict=True)
                ]
        palettes = [palette(self.theme, level) for level in range(LEVELS)]
        return Picture(
            [
                [palettes[int(level) if level < LEVELS else -1][ink] for ink, level in zip(inks, levels, strict=True)]
                for inks, levels in zip(self.inks, light, strict=True)
            ]
        )

    def flood(self, picture: Picture, surface: int, light: float = 1.0) -> None:
        """From row `surface` down, water that mirrors what stands above it."""
        water = blend(self.look.gloom, self.look.water, 0.25 + 0.75 * light)
        glint = blend(water, 0xD8F4F0, 0.08 + 0.2 * light)
        step = max(surface * 2 // 3 // max(self.height - surface, 1), 1)
        for depth, y in enumerate(range(surface, self.height)):
            above = picture.pixels[max(surface - 1 - depth * step, 0)]
            ripple = RIPPLES[depth % len(RIPPLES)]
            picture.pixels[y] = [blend(colour or 0, water, 0.55) for colour in above[ripple:] + above[:ripple]]
            for x in range(self.random.randrange(9) - 4, self.width, 7 + 9 * depth):
                picture.stamp([[glint] * self.random.randint(2, 4)], x, y)

    def eyes(self, picture: Picture, places: Iterable[int], lowest: int) -> None:
        dark = self.look.glows["0"]
        for x in places:
            eye = self.random.choice(EYES)
            y = self.random.randint(1, max(lowest, 1))
            picture.stamp([[dark, eye, dark, eye, dark]], x - 2, y)
