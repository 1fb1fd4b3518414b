"""The base of every widget here: it draws its own lines, which is far cheaper than a tree of small widgets."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import Self

from rich.segment import Segment
from textual.content import Content, Span
from textual.css.stylesheet import Stylesheet
from textual.filter import ANSIToTruecolor, LineFilter
from textual.geometry import Region, Size
from textual.reactive import reactive
from textual.strip import Strip
from textual.style import Style
from textual.timer import Timer
from textual.widget import Widget

BLANK = Content()
FRAME_SECONDS = 0.07


class LineWidget(Widget):
    """Its lines go straight to strips, without Textual's second round of wrapping and aligning."""

    ALLOW_SELECT = False

    _drawing: list[Content] | None = None
    _drawn_at = Size()

    def draw(self, width: int, height: int) -> Iterable[Content]:
        raise NotImplementedError

    def refresh(self, *regions: Region, repaint: bool = True, layout: bool = False, recompose: bool = False) -> Self:
        self._drawing = None
        return super().refresh(*regions, repaint=repaint, layout=layout, recompose=recompose)

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [one for one in super().get_line_filters() if not isinstance(one, ANSIToTruecolor)]  # we use no ANSI

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._drawing is None or self.outer_size != self._drawn_at:
            self._drawn_at, (self._width, height) = self.outer_size, self.size
            self._drawing = list(self.draw(self._width, height)) if self._width and height else []
            self._paper = _paper(self.visual_style, self.app.theme, self.app.stylesheet)
        if self._width != self._drawn_at.width or self.styles.gutter.height or self.get_line_filters():
            return super().render_lines(crop)
        return [self.render_line(y).crop(crop.x, crop.right) for y in crop.line_range]  # there is no frame to add

    def render_line(self, y: int) -> Strip:
        line = self._drawing[y] if self._drawing and y < len(self._drawing) else BLANK
        return self._paper(line.plain, tuple(line.spans), self._width)


@lru_cache(16)
def _paper(ground: Style, theme: str, sheet: Stylesheet) -> Callable[[str, tuple[Span, ...], int], Strip]:
    """Remembers its lines, as most of those on a screen outlast a key. `theme` is here to tell papers apart."""

    @lru_cache(1024)
    def strip(text: str, spans: tuple[Span, ...], width: int) -> Strip:
        runs = Content(text, list(spans)).render(ground, end="", parse_style=sheet.parse_style)
        segments = [Segment(run, style.rich_style) for run, style in runs if run]
        return Strip(segments).adjust_cell_length(width, ground.rich_style)

    return strip


class AnimatedWidget(LineWidget):
    """Counts `frame` down to 0 when something happens. Keys are answered between frames, so none waits."""

    FRAMES = 3

    frame = reactive(0)
    _timer: Timer | None = None

    def move(self) -> None:
        if self.app.animation_level != "none" and self.is_mounted:
            if self._timer:
                self._timer.stop()
            self.frame, self._timer = self.FRAMES, self.set_interval(FRAME_SECONDS, self._next_frame)

    def _next_frame(self) -> None:
        self.frame = max(self.frame - 1, 0)
        if self._timer and not self.frame:
            self._timer.stop()


def fit(line: Content, width: int) -> Content:
    """Exactly `width` cells: padded, or cut with an ellipsis."""
    return line.truncate(width, ellipsis=True, pad=True) if width > 0 else BLANK


def spread(left: Content, right: Content, width: int) -> Content:
    """One at each end of a line. The left gives way if they meet."""
    return fit(left, width - right.cell_length - 1) + " " + right if right else fit(left, width)


def centre(line: Content, width: int) -> Content:
    return fit(line.pad_left(max(width - line.cell_length, 0) // 2), width)


def wrap(text: Content, width: int) -> list[Content]:
    return [line.rstrip() for line in text.wrap(max(width, 2))] if text else []


def beside(left: list[Content], left_width: int, right: list[Content]) -> list[Content]:
    return [fit(one, left_width) + other for one, other in zip_longest(left, right, fillvalue=BLANK)]


def visible_range(count: int, room: int, focus: int) -> range:
    """The `room` of `count` lines to show, keeping `focus` near the middle."""
    first = max(min(focus - room // 2, count - room), 0)
    return range(first, min(first + room, count))
