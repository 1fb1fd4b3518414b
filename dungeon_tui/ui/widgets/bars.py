"""The top and bottom lines of a screen."""

from collections.abc import Iterable

from textual.content import Content
from textual.reactive import reactive

from dungeon_tui.play.crawl.clock import minutes
from dungeon_tui.rules.core.views import Gauge
from dungeon_tui.ui.theme import FAINT, FOCUS, styled
from dungeon_tui.ui.widgets.base import LineWidget, spread
from dungeon_tui.ui.widgets.gauges import gauge_line


class TopBar(LineWidget):
    """Where the party is, what it carries, and the clock."""

    trail: reactive[tuple[str, ...]] = reactive(())
    supplies: reactive[tuple[Gauge, ...]] = reactive(())
    standing = reactive("")  # such as "practice", which never gives way to anything else
    seconds: reactive[int | None] = reactive(None)

    def draw(self, width: int, height: int) -> Iterable[Content]:
        if not self.trail:
            return []
        clock = " " if self.seconds is None else f"  {minutes(self.seconds)} "
        standing = styled(f"  {self.standing}" if self.standing else "", "bold $warning")
        right = gauge_line(self.supplies, width * 2 // 3) + standing + styled(clock, FAINT)
        parts = [styled(part, "" if at else FOCUS) for at, part in enumerate(self.trail)]
        # Short of room, the middle of the trail goes first, and then its head, and then the room's name.
        for kept in (parts, parts[:1] + parts[2:], parts[-1:], [styled(self.trail[-1].rpartition(", ")[2])]):
            left = styled(" · ", FAINT).join(kept).pad_left(1)
            if left.cell_length + right.cell_length < width:
                break
        return [spread(left, right, width)]


class KeyBar(LineWidget):
    """The keys that work now. The last two always stay; others drop off the end when the line is full."""

    keys: reactive[tuple[tuple[str, str], ...]] = reactive(())

    def draw(self, width: int, height: int) -> Iterable[Content]:
        hints = [styled(f" {key}", FOCUS) + styled(f" {does} ", FAINT) for key, does in self.keys]
        while len(hints) > 2 and sum(hint.cell_length for hint in hints) > width:
            del hints[-3]
        return [Content().join(hints)]
