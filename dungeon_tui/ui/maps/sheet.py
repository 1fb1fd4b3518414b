"""The part of a map that is in view, as a grid of coloured glyphs."""

from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.strip import Strip

from dungeon_tui.play.maps.shapes import Point, Rect
from dungeon_tui.ui.art.pixels import pack_rgb, rich_style
from dungeon_tui.ui.theme import THEMES
from dungeon_tui.ui.widgets.dungeon_map import MapLook

Glyph = tuple[str, int, int, bool]  # its text, its colour, its background, and whether it is bold


class Mark(NamedTuple):
    """Something that a map shows, and that its legend explains."""

    text: str
    ink: str  # a theme's variable, such as $error
    meaning: str = ""
    filled: bool = False  # whether the ink goes behind the text
    plain: str = ""  # its text in ASCII, where the usual stand-in would look like another mark

    def drawn(self, look: MapLook) -> str:
        return self.plain if look.ascii and self.plain else self.text


@lru_cache(4)
def theme_inks(theme_name: str) -> dict[str, int]:
    theme = next(theme for theme in THEMES.values() if theme.name == theme_name)
    names = "background", "foreground", "panel", "primary", "secondary", "accent", "success", "warning", "error"
    colours = {name: getattr(theme, name) for name in names} | theme.variables
    return {f"${name}": pack_rgb(*Color.parse(colour).rgb) for name, colour in colours.items()}


class Sheet:
    """Places are given in the whole map's columns and rows, and whatever falls outside the `window` is left out."""

    def __init__(self, window: Rect, look: MapLook, rows: list[list[Glyph]] | None = None) -> None:
        self.window = window
        self.look = look
        self.inks = theme_inks(look.theme)
        blank = " ", self.inks["$foreground"], self.inks["$background"], False
        self.rows = [list(row) for row in rows or [[blank] * window.width] * window.height]

    def write(self, at: Point, mark: Mark, *, bold: bool = True) -> None:
        x, y = at[0] - self.window.x, at[1] - self.window.y
        if not 0 <= y < self.window.height:
            return
        row, ink = self.rows[y], self.inks[mark.ink]
        for letter in mark.drawn(self.look):
            cells = cell_len(letter)
            if 0 <= x <= len(row) - cells:
                for column, text in zip(range(x, x + cells), (letter, ""), strict=False):
                    colours = (self.inks["$background"], ink) if mark.filled else (ink, row[column][2])
                    row[column] = text, *colours, bold
            x += cells

    def strips(self) -> list[Strip]:
        return [_strip(tuple(row)) for row in self.rows]


@lru_cache(256)
def _strip(row: tuple[Glyph, ...]) -> Strip:
    runs = groupby(row, key=itemgetter(1, 2, 3))
    return Strip([Segment("".join(glyph[0] for glyph in run), _style(*look)) for look, run in runs], len(row))


@lru_cache(1024)
def _style(colour: int, background: int, bold: bool) -> Style:
    return rich_style(colour, background) + Style(bold=bold)
