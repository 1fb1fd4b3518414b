"""A word in large letters, for when pictures are too coarse to read: in ASCII they lose every other row."""

from textual.content import Content

from dungeon_tui.storage.shipped import art
from dungeon_tui.ui.theme import FOCUS, styled
from dungeon_tui.ui.widgets.base import BLANK, centre


def text_banner(word: str, width: int, height: int) -> list[Content]:
    rows = [" ".join(strokes).replace(".", " ") for strokes in zip(*map(art.letter, word), strict=True)]
    lines = [centre(styled(row, FOCUS), width) for row in (rows if len(rows) <= height else [" ".join(word)])]
    above = (height - len(lines)) // 2
    return [*[BLANK] * above, *lines, *[BLANK] * (height - len(lines) - above)]
