"""Pictures made of half-block characters, two pixels to a cell."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import groupby

from textual.color import Color
from textual.content import Content, Span
from textual.style import Style

from dungeon_tui.storage import content

Pixel = Color | None
Pixels = Sequence[Sequence[Pixel]]

SPRITE = 12  # pixels each way


class Picture:
    """`None` lets the widget's background through."""

    def __init__(self, pixels: Pixels) -> None:
        self.pixels = [list(row) for row in pixels]
        self.width, self.height = len(pixels[0]), len(pixels)

    def put(self, x: int, y: int, colour: Pixel) -> None:
        if colour and 0 <= x < self.width and 0 <= y < self.height:
            self.pixels[y][x] = colour

    def stamp(self, shape: Pixels, left: int, top: int, scale: int = 1) -> None:
        for y in range(len(shape) * scale):
            for x in range(len(shape[0]) * scale):
                self.put(left + x, top + y, shape[y // scale][x // scale])

    def lines(self) -> list[Content]:
        rows: Pixels = [*self.pixels, [None] * self.width]
        return [_line(tuple(upper), tuple(lower)) for upper, lower in zip(rows[::2], rows[1::2], strict=False)]


@lru_cache(512)
def _line(upper: tuple[Pixel, ...], lower: tuple[Pixel, ...]) -> Content:
    text, spans = "", []
    for (top, bottom), run in groupby(zip(upper, lower, strict=True)):
        glyph, style = _cell(top, bottom)
        start, text = len(text), text + glyph * len(list(run))
        spans.append(Span(start, len(text), style))
    return Content(text, spans)


@lru_cache(4096)
def _cell(top: Pixel, bottom: Pixel) -> tuple[str, Style]:
    if top == bottom:
        return " ", Style(background=top)
    return ("▄", Style(background=top, foreground=bottom)) if bottom else ("▀", Style(foreground=top))


def shade(colour: Color, light: float) -> Color:
    red, green, blue = (min(int(part * light), 255) for part in colour.rgb)
    return Color(red, green, blue)


@cache
def sprite(name: str, light: float = 1.0, grey: bool = False) -> Pixels:
    """A picture from the content, or a clear one if it has none by that name."""
    art = content.art()
    inks = {letter: Color.parse(colour) for letter, colour in art.inks.items()}
    inks = {letter: shade(colour.monochrome if grey else colour, light) for letter, colour in inks.items()}
    return [[inks.get(letter) for letter in row] for row in art.sprites.get(name, ["." * SPRITE] * SPRITE)]


def lettering(word: str, top: Color, bottom: Color) -> Pixels:
    rows = [".".join(strokes) for strokes in zip(*(content.art().letters[letter] for letter in word), strict=True)]
    colours = (top.blend(bottom, y / (len(rows) - 1)) for y in range(len(rows)))
    return [[colour if dot == "#" else None for dot in row] for row, colour in zip(rows, colours, strict=True)]
