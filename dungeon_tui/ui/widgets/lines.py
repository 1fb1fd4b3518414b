"""Fitting and arranging lines of styled text."""

from itertools import zip_longest

from textual.content import Content

from dungeon_tui.ui.theme import styled

BLANK = Content()


def fit(line: Content, width: int) -> Content:
    """Exactly `width` cells: padded, or cut with an ellipsis."""
    return line.truncate(width, ellipsis=True, pad=True) if width > 0 else BLANK


def spread(left: Content, right: Content, width: int) -> Content:
    """One at each end of a line. The left one is cut if they meet."""
    if not right:
        return fit(left, width)
    return fit(left, width - right.cell_length - 1) + " " + right


def centre(line: Content, width: int) -> Content:
    return fit(line.pad_left(max(width - line.cell_length, 0) // 2), width)


def wrap(text: Content, width: int) -> list[Content]:
    return [line.rstrip() for line in text.wrap(max(width, 2))] if text else []


def beside(left: list[Content], left_width: int, right: list[Content]) -> list[Content]:
    """Join two columns of lines."""
    return [fit(start, left_width) + end for start, end in zip_longest(left, right, fillvalue=BLANK)]


def hanging(label: Content, text: str, indent: int, width: int) -> list[Content]:
    """A paragraph with its label in the margin. Markdown's backticks are dropped."""
    return beside([label], indent, wrap(styled(text.replace("`", "")), width - indent))


def pad_to_height(lines: list[Content], height: int) -> list[Content]:
    return [*lines, *[BLANK] * (height - len(lines))]


def centre_vertically(lines: list[Content], height: int) -> list[Content]:
    """Only the blank lines above are added."""
    return [*[BLANK] * ((height - len(lines)) // 2), *lines]
