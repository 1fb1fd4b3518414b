"""Pictures made of half-block characters, two pixels to a cell. Colours are 0xRRGGBB, since `Color` is slow in bulk."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import groupby

from rich.color import Color as RichColor
from rich.segment import Segment
from rich.style import Style as RichStyle
from textual.color import Color
from textual.content import Content, Span
from textual.strip import Strip
from textual.style import Style

from dungeon_tui.storage.shipped import art

Pixel = int | None
Pixels = Sequence[Sequence[Pixel]]
PixelRow = tuple[Pixel, ...]

SPRITE_SIZE = 12  # pixels each way
PALEST_EDGE = 180  # A sprite with a brighter edge than this would melt into a light theme's background.
SIDES = ((0, -1), (-1, 0), (1, 0), (0, 1))


class Picture:
    """`None` lets the widget's background through."""

    def __init__(self, pixels: Pixels) -> None:
        self.pixels = [list(row) for row in pixels]
        self.width, self.height = len(pixels[0]), len(pixels)

    def put(self, x: int, y: int, colour: Pixel) -> None:
        if colour is not None and 0 <= x < self.width and 0 <= y < self.height:
            self.pixels[y][x] = colour

    def stamp(self, shape: Pixels, left: int, top: int, scale: int = 1) -> None:
        for y, row in enumerate(enlarged(shape, scale), top):
            for x, colour in enumerate(row, left):
                self.put(x, y, colour)

    def lines(self) -> list[Content]:
        return [_line(*pair) for pair in self._row_pairs()]

    def strips(self) -> list[Strip]:
        """The same as `lines`, ready for the screen: a big picture gets there several times sooner."""
        return [_strip(*pair) for pair in self._row_pairs()]

    def _row_pairs(self) -> Iterator[tuple[PixelRow, PixelRow]]:
        rows = [*map(tuple, self.pixels), (None,) * self.width]
        return zip(rows[::2], rows[1::2], strict=False)


def _runs(upper: PixelRow, lower: PixelRow) -> Iterator[tuple[str, Pixel, Pixel]]:
    """Each run of equal cells, with its foreground and background."""
    for (top, bottom), run in groupby(zip(upper, lower, strict=True)):
        cells = len(list(run))
        if top == bottom:
            yield " " * cells, None, top
        elif bottom is None:
            yield "▀" * cells, top, None
        else:
            yield "▄" * cells, bottom, top


@lru_cache(512)
def _line(upper: PixelRow, lower: PixelRow) -> Content:
    text, spans = "", []
    for cells, foreground, background in _runs(upper, lower):
        spans.append(Span(len(text), len(text) + len(cells), _style(foreground, background)))
        text += cells
    return Content(text, spans)


@lru_cache(256)
def _strip(upper: PixelRow, lower: PixelRow) -> Strip:
    return Strip([Segment(cells, rich_style(fore, back)) for cells, fore, back in _runs(upper, lower)], len(upper))


@lru_cache(4096)
def _style(foreground: Pixel, background: Pixel) -> Style:
    fore, back = (None if colour is None else Color(*unpack_rgb(colour)) for colour in (foreground, background))
    return Style(background=back, foreground=fore)


@lru_cache(8192)
def rich_style(foreground: Pixel, background: Pixel) -> RichStyle:
    return RichStyle.from_color(_rich_colour(foreground), _rich_colour(background))


@lru_cache(4096)
def _rich_colour(colour: Pixel) -> RichColor | None:
    return None if colour is None else RichColor.from_rgb(*unpack_rgb(colour))


def unpack_rgb(colour: int) -> tuple[int, int, int]:
    return colour >> 16, colour >> 8 & 255, colour & 255


def pack_rgb(red: float, green: float, blue: float) -> int:
    return min(int(red), 255) << 16 | min(int(green), 255) << 8 | min(int(blue), 255)


def brightness(colour: int) -> float:
    red, green, blue = unpack_rgb(colour)
    return 0.299 * red + 0.587 * green + 0.114 * blue


def shade(colour: int, light: float) -> int:
    red, green, blue = unpack_rgb(colour)
    return pack_rgb(red * light, green * light, blue * light)


@lru_cache(4096)
def blend(first: int, second: int, share: float) -> int:
    """`share` of the way from the first colour to the second."""
    return pack_rgb(
        *(start + (end - start) * share for start, end in zip(unpack_rgb(first), unpack_rgb(second), strict=True))
    )


def enlarged(shape: Pixels, scale: int) -> Pixels:
    if scale == 1:
        return shape
    wide_rows = [[pixel for pixel in row for _ in range(scale)] for row in shape]
    return [row for row in wide_rows for _ in range(scale)]


def _neighbours(shape: Pixels, x: int, y: int) -> list[Pixel]:
    """What lies above, to the left, to the right and below."""
    width, height = len(shape[0]), len(shape)
    return [shape[y + dy][x + dx] if 0 <= x + dx < width and 0 <= y + dy < height else None for dx, dy in SIDES]


def doubled(shape: Pixels, *, smooth_inside: bool = False) -> Pixels:
    """Twice the size, with its edge smoothed. `smooth_inside` smooths the rest too, which would smear a small face."""
    rows: list[list[Pixel]] = [[] for _ in range(2 * len(shape))]
    for y, row in enumerate(shape):
        for x, pixel in enumerate(row):
            above, left, right, below = _neighbours(shape, x, y)
            corner = above != below and left != right
            for half, end in enumerate((above, below)):
                for side in (left, right):
                    rounded = corner and side == end and (smooth_inside or None in (side, pixel))
                    rows[2 * y + half].append(side if rounded else pixel)
    return rows


def outline(shape: Pixels, colour: int) -> Pixels:
    """The shape with a line round it, and so a pixel larger on every side."""
    line = Picture([[None] * (len(shape[0]) + 2)] * (len(shape) + 2))
    for y, row in enumerate(shape, 1):
        for x, pixel in enumerate(row, 1):
            if pixel is not None:
                line.pixels[y][x - 1 : x + 2] = colour, colour, colour
                line.pixels[y - 1][x] = line.pixels[y + 1][x] = colour
    line.stamp(shape, 1, 1)
    return line.pixels


@cache
def sprite(name: str, light: float = 1.0, grey: bool = False) -> Pixels:
    """A picture from the content, or a clear one if it has none by that name."""
    inks = art.inks()
    drawn = [[inks.get(letter) for letter in row] for row in art.sprite(name) or ["." * SPRITE_SIZE] * SPRITE_SIZE]

    def tinted(colour: int, x: int, y: int) -> int:
        level = brightness(colour)
        edge = PALEST_EDGE / level if level > PALEST_EDGE and None in _neighbours(drawn, x, y) else 1.0
        return shade(pack_rgb(level, level, level) if grey else colour, light * edge)

    return [[None if ink is None else tinted(ink, x, y) for x, ink in enumerate(row)] for y, row in enumerate(drawn)]


def lettering(word: str, top: Color, bottom: Color) -> Pixels:
    rows = [".".join(strokes) for strokes in zip(*map(art.letter, word), strict=True)]
    colours = (pack_rgb(*top.blend(bottom, y / (len(rows) - 1)).rgb) for y in range(len(rows)))
    return [[colour if dot == "#" else None for dot in row] for row, colour in zip(rows, colours, strict=True)]
