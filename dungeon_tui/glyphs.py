"""The ASCII glyph set. Every stand-in is one cell wide, and players' own letters pass through unchanged."""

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


def in_ascii(text: str) -> str:
    # A bare < would misstate the roll, so ≤ takes the space beside it.
    return text.replace("≤ ", "<=").replace("≥ ", ">=").translate(ASCII)
