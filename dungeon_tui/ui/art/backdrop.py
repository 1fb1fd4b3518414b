"""A wall and a floor in a theme's look. It is drawn in inks, which become colours only when the light falls on them."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from random import Random
from typing import NamedTuple

from dungeon_tui.storage.shipped import art
from dungeon_tui.storage.shipped.art import Drawing
from dungeon_tui.ui.art.pixels import Picture, Pixels, blend, pack_rgb, unpack_rgb

CLEAR = "."
LEVELS = 8  # few enough that neighbouring pixels often match, which is cheaper to paint
FULL = LEVELS - 2  # the level at which an ink is nearly itself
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
        self.look, self.light = art.look(theme), level / FULL
        super().__init__(self.look.glows)

    def __missing__(self, ink: str) -> int:
        light, dark = 0.1 + 0.9 * self.light, max(1 - self.light, 0)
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
        self.theme, self.look, self.width, self.height = theme, art.look(theme), width, height
        self.pieces = self.look.large if large else self.look.small
        self.ground = max(height - (floor or (max(height // 6, 4) if large else 3)), 0)
        self.chance = Random(lot)
        self._shift = self.chance.randrange(1000)
        wall, floor_rows = self.look.wall, self.look.floor
        rows = [wall[(y - self.ground) % len(wall)] for y in range(self.ground)]
        rows += [floor_rows[min(y, len(floor_rows) - 1)] for y in range(height - self.ground)]
        self.inks = [list(self._repeated(row)) for row in rows]

    def _repeated(self, row: str) -> str:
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
        """With its lowest row just above `foot`, which is the ground unless given."""
        self.draw(drawing, middle - len(drawing[0]) // 2, (self.ground if foot is None else foot) - len(drawing))

    def pillar(self, middle: int, top: int = 0) -> None:
        *head, shaft, ankle, foot = self.pieces.pillar
        tall = self.ground - top
        self.stand([*[*head, *[shaft] * tall][: tall - 2], ankle, foot], middle)

    def roof(self, top: int = 0) -> None:
        """Above it is solid stone."""
        self.draw(["1" * self.width] * top + [self._repeated(row) for row in self.look.roof], 0, 0)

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
                light[y] = [had + strength / (down + far + far * far / 4) for had, far in zip(row, across, strict=True)]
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
            above, ripple = picture.pixels[max(surface - 1 - depth * step, 0)], RIPPLES[depth % len(RIPPLES)]
            picture.pixels[y] = [blend(colour or 0, water, 0.55) for colour in above[ripple:] + above[:ripple]]
            for x in range(self.chance.randrange(9) - 4, self.width, 7 + 9 * depth):
                picture.stamp([[glint] * self.chance.randint(2, 4)], x, y)

    def eyes(self, picture: Picture, places: Iterable[int], lowest: int) -> None:
        dark = self.look.glows["0"]
        for x in places:
            eye, y = self.chance.choice(EYES), self.chance.randint(1, max(lowest, 1))
            picture.stamp([[dark, eye, dark, eye, dark]], x - 2, y)
