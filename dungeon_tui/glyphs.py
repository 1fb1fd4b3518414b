"""The ASCII glyph set. Every stand-in is one cell wide, and players' own letters pass through unchanged."""

_STAND_INS = {
    "+": "╭╮╰╯┌┐└┘┬┴┼±",
    "#": "▒┏┓┗┛┃█▉▊▋▇■▬",
    "-": "─–−▂░",
    "=": "━▃▅▆▌▍",
    "|": "│┊▎▏▐",
    ":": "╎∷",
    ".": "·…╌□◇△♡",
    "*": "•◆●♥◗∴",
    "o": "○",
    "%": "◈",
    "^": "▲↑",
    "v": "↓✓",
    "<": "‹←≤",
    ">": "›→▶≥⇥",
    "[": "├",
    "]": "┤",
    "/": "╱÷",
    "\\": "╲",
    "X": "╳",
    "H": "╫",
    "x": "×",
    "_": "▁",
    "'": "‘’",
    '"': "“”",
    " ": "▄▀",  # a picture keeps its upper pixels, as the cells' backgrounds
}
# Each relic's emblem is followed by its stand-in. No two share one, so a row of emblems can still be read.
_EMBLEMS = (
    "†t ‡F ⊤T ¿j ¶P ∩n ¡i √Y ☼Q ◉e ◎o ¢c £L §S ∞g ≈~ ≡E ⌠? ♪d ♫H ⊙D ∂J ◊V ⌂A "
    "⚄R ¤X ¥y ∆! ∪u ∫f ♛W ∏M ⊕U ☞m ∟b ☻B ⊸I ∇v ⌐k ⊠Z ◐q ◘O ✶x ☾C ✿w ↯/ ➶r ♞K"
)
ASCII = {ord(glyph): plain for plain, glyphs in _STAND_INS.items() for glyph in glyphs}
ASCII |= {ord(pair[0]): pair[1] for pair in _EMBLEMS.split()}


def in_ascii(text: str) -> str:
    # A bare < would misstate the roll, so ≤ takes the space beside it.
    return text.replace("≤ ", "<=").replace("≥ ", ">=").translate(ASCII)
