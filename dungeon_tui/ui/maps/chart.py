"""What the floor plan and the graph have in common: scales, and a window that follows the party."""

from collections.abc import Iterable
from typing import ClassVar

from attrs import frozen
from textual.strip import Strip

from dungeon_tui.play.maps.explored import Explored
from dungeon_tui.play.maps.shapes import Point, Rect
from dungeon_tui.ui.maps.marks import ARROWS
from dungeon_tui.ui.maps.sheet import Mark, Sheet
from dungeon_tui.ui.widgets.dungeon_map import MapLook


@frozen
class Chart:
    """A drawing of what is explored. Places on it are in columns and rows, which depend on the scale."""

    SCALES: ClassVar[tuple[int, ...]]  # smallest first

    explored: Explored

    def scales(self, look: MapLook) -> tuple[int, ...]:
        return self.SCALES

    def shows_names(self, scale: int) -> bool:
        return False

    def pane_scale(self, width: int, height: int, look: MapLook) -> int:
        raise NotImplementedError

    def extent(self, scale: int) -> Rect:
        raise NotImplementedError

    def place(self, room: str, scale: int) -> Rect:
        """Where the party or a room's sign is drawn."""
        raise NotImplementedError

    def surroundings(self, scale: int) -> Rect:
        """The party's room."""
        raise NotImplementedError

    def sheet(self, window: Rect, scale: int, look: MapLook, target: str, *, numbered: bool = False) -> Sheet:
        raise NotImplementedError

    def marks(self, scale: int) -> Iterable[Mark]:
        """Those that the legend should explain."""
        raise NotImplementedError

    def goal(self, target: str, scale: int) -> Rect:
        """What should be in view while the door to this room is highlighted."""
        return self.place(target, scale)

    def window(self, width: int, height: int, scale: int, target: str = "") -> Rect:
        """It is centred on the party's room, and moves only as far as it must to show the target and the party."""
        x, y = self.surroundings(scale).middle
        window = moved_within(Rect(x - width // 2, y - height // 2, width, height), self.extent(scale))
        if self.explored.way_to(target):
            window = _moved_to_show(window, self.goal(target, scale))
        return _moved_to_show(window, self.place(self.explored.here, scale).grown(1))

    def pane(self, width: int, height: int, look: MapLook, target: str) -> list[Strip]:
        scale = self.pane_scale(width, height, look)
        window = self.window(width, height, scale, target)
        sheet = self.sheet(window, scale, look, target)
        if self.explored.way_to(target) and not window.holds(goal := self.goal(target, scale).middle):
            edge = window.nearest(goal)
            heading = (0, 1 if goal[1] > edge[1] else -1) if goal[1] != edge[1] else (1 if goal[0] > edge[0] else -1, 0)
            sheet.write(edge, Mark(ARROWS[heading], "$primary", filled=True))
        return sheet.strips()

    def fitting_scale(self, width: int, height: int, look: MapLook) -> int:
        """The largest at which the whole map fits, or else the smallest."""
        scales = self.scales(look)
        return max((one for one in scales if _fits(self.extent(one), Rect(0, 0, width, height))), default=scales[0])


def heading_of(start: Point, end: Point) -> Point:
    return end[0] - start[0], end[1] - start[1]


def _fits(inner: Rect, outer: Rect) -> bool:
    return inner.width <= outer.width and inner.height <= outer.height


def _moved_to_show(window: Rect, part: Rect) -> Rect:
    """A part that is too large for the window is centred in it."""

    def start(now: int, size: int, low: int, length: int) -> int:
        return low + (length - size) // 2 if length > size else min(max(now, low + length - size), low)

    x = start(window.x, window.width, part.x, part.width)
    return window._replace(x=x, y=start(window.y, window.height, part.y, part.height))


def moved_within(window: Rect, extent: Rect) -> Rect:
    """It shows no more blank than it must. A map that is smaller than the window is centred in it."""

    def start(now: int, size: int, low: int, length: int) -> int:
        return low - (size - length) // 2 if length <= size else min(max(now, low), low + length - size)

    x = start(window.x, window.width, extent.x, extent.width)
    return window._replace(x=x, y=start(window.y, window.height, extent.y, extent.height))
