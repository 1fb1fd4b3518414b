"""The base of our widgets. Each draws its own lines, which is far cheaper than a tree of small widgets."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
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

from dungeon_tui.ui.widgets.lines import BLANK

FRAME_SECONDS = 0.07


class LineWidget(Widget):
    """Its lines go straight to strips, without Textual's second round of wrapping and aligning."""

    ALLOW_SELECT = False

    _drawn_lines: list[Content] | None = None
    _drawn_size = Size()

    def draw(self, width: int, height: int) -> Iterable[Content]:
        raise NotImplementedError

    def refresh(self, *regions: Region, repaint: bool = True, layout: bool = False, recompose: bool = False) -> Self:
        self._drawn_lines = None
        return super().refresh(*regions, repaint=repaint, layout=layout, recompose=recompose)

    def get_line_filters(self) -> Sequence[LineFilter]:
        # Our themes have no ANSI colours, so that filter would only cost time.
        return [
            line_filter for line_filter in super().get_line_filters() if not isinstance(line_filter, ANSIToTruecolor)
        ]

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._drawn_lines is None or self.outer_size != self._drawn_size:
            self._drawn_size = self.outer_size
            self._drawn_width, height = self.size
            self._drawn_lines = list(self.draw(self._drawn_width, height)) if self._drawn_width and height else []
            self._make_strip = _strip_maker(self.visual_style, self.app.theme, self.app.stylesheet)
        if self._drawn_width != self._drawn_size.width or self.styles.gutter.height or self.get_line_filters():
            return super().render_lines(crop)
        return [self.render_line(y).crop(crop.x, crop.right) for y in crop.line_range]  # There is no border to add.

    def render_line(self, y: int) -> Strip:
        line = self._drawn_lines[y] if self._drawn_lines and y < len(self._drawn_lines) else BLANK
        return self._make_strip(line.plain, tuple(line.spans), self._drawn_width)


@lru_cache(16)
def _strip_maker(
    base_style: Style, theme: str, stylesheet: Stylesheet
) -> Callable[[str, tuple[Span, ...], int], Strip]:
    """The strips are cached, since most lines outlast a key. `theme` only gives each theme a cache of its own."""

    @lru_cache(1024)
    def make_strip(text: str, spans: tuple[Span, ...], width: int) -> Strip:
        runs = Content(text, list(spans)).render(base_style, end="", parse_style=stylesheet.parse_style)
        segments = [Segment(run, style.rich_style) for run, style in runs if run]
        return Strip(segments).adjust_cell_length(width, base_style.rich_style)

    return make_strip


class AnimatedWidget(LineWidget):
    """Counts `frame` down to 0 when something happens. Keys are answered between frames, so none waits."""

    FRAMES = 3

    frame = reactive(0)
    _frame_timer: Timer | None = None

    def start_animation(self) -> None:
        if self.app.animation_level != "none" and self.is_mounted:
            if self._frame_timer:
                self._frame_timer.stop()
            self.frame = self.FRAMES
            self._frame_timer = self.set_interval(FRAME_SECONDS, self._next_frame)

    def _next_frame(self) -> None:
        self.frame = max(self.frame - 1, 0)
        if self._frame_timer and not self.frame:
            self._frame_timer.stop()
