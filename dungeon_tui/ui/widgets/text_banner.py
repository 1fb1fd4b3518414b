"""A word in large letters, for when pictures are too coarse to read: in ASCII they lose every other row."""

from textual.content import Content

from dungeon_tui.storage.shipped import art
from dungeon_tui.ui.theme import FOCUS, styled
from dungeon_tui.ui.widgets.lines import centre, centre_vertically, pad_to_height


def text_banner(word: str, width: int, height: int) -> list[Content]:
    rows = [" ".join(strokes).replace(".", " ") for strokes in zip(*map(art.letter, word), strict=True)]
    if len(rows) > height:
        rows = [" ".join(word)]
    lines = [centre(styled(row, FOCUS), width) for row in rows]
    return pad_to_height(centre_vertically(lines, height), height)
