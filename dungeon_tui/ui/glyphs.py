"""The ASCII glyph set. Every stand-in is one cell wide, and players' own letters pass through unchanged."""

import os

from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

_STAND_INS = {
    "+": "╭╮╰╯┌┐└┘┬┴┼±",
    "#": "┏┓┗┛┃█▉▊▋▇■▬",
    "-": "─–−▂░",
    "=": "━▃▅▆▌▍",
    "|": "│┊▎▏▐",
    ":": "╎∷",
    ".": "·…╌□◇△♡",
    "*": "•◆●♥◗∴",
    "o": "○",
    "^": "▲↑",
    "v": "↓✓",
    "<": "‹←≤",
    ">": "›→▶≥⇥",
    "[": "├",
    "]": "┤",
    "/": "╱÷",
    "\\": "╲",
    "X": "╳",
    "x": "×",
    "_": "▁",
    "'": "‘’",
    '"': "“”",
    " ": "▄▀",  # a picture keeps its upper pixels, as the cells' backgrounds
}
ASCII = {ord(glyph): plain for plain, glyphs in _STAND_INS.items() for glyph in glyphs}


def terminal_draws_unicode() -> bool:
    return os.environ.get("TERM") != "linux"


def in_ascii(text: str) -> str:
    # A bare < would misstate the roll, so ≤ takes the space beside it.
    return text.replace("≤ ", "<=").replace("≥ ", ">=").translate(ASCII)


class AsciiGlyphs(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(in_ascii(text), style, control) for text, style, control in segments]
