"""The base of every widget here: it draws its own lines, which is far cheaper than a tree of small widgets."""

from collections.abc import Iterable
from itertools import zip_longest

from textual.content import Content
from textual.reactive import reactive
from textual.timer import Timer
from textual.widget import Widget

BLANK = Content()
FRAME_SECONDS = 0.07


class Drawn(Widget):
    ALLOW_SELECT = False

    def draw(self, width: int, height: int) -> Iterable[Content]:
        raise NotImplementedError

    def render(self) -> Content:
        width, height = self.size
        return Content("\n").join(self.draw(width, height)) if width and height else BLANK


class Moving(Drawn):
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


def window(count: int, room: int, focus: int) -> range:
    """The `room` of `count` lines to show, keeping `focus` near the middle."""
    first = max(min(focus - room // 2, count - room), 0)
    return range(first, min(first + room, count))
