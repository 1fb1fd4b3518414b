"""The top line of a screen."""

from collections.abc import Iterable

from textual.content import Content
from textual.reactive import reactive

from dungeon_tui.play.crawl.clock import minutes
from dungeon_tui.rules.core.views import Gauge
from dungeon_tui.ui.theme import FAINT, FOCUS, styled
from dungeon_tui.ui.widgets.base import LineWidget
from dungeon_tui.ui.widgets.gauges import gauge_line
from dungeon_tui.ui.widgets.lines import spread


class TopBar(LineWidget):
    """Where the party is, what it carries, and the clock."""

    breadcrumbs: reactive[tuple[str, ...]] = reactive(())
    challenge: reactive[tuple[str, ...]] = reactive(())  # the company and the trial
    supplies: reactive[tuple[Gauge, ...]] = reactive(())
    badge = reactive("")  # A word such as "practice". It is shown however narrow the window is.
    seconds: reactive[int | None] = reactive(None)

    def draw(self, width: int, height: int) -> Iterable[Content]:
        if not self.breadcrumbs:
            return []
        clock = " " if self.seconds is None else f"  {minutes(self.seconds)} "
        badge = styled(f"  {self.badge}" if self.badge else "", "bold $warning")
        right = gauge_line(self.supplies, width * 2 // 3) + badge + styled(clock, FAINT)
        head, *tail = self.breadcrumbs
        parts = [styled(head, FOCUS), *map(styled, tail)]
        challenge = [styled(part, "$accent") for part in self.challenge]
        after_last_comma = styled(self.breadcrumbs[-1].rpartition(", ")[2].removeprefix("room "))
        # When short of room, drop the dungeon's name, then the ruleset's, then the room's, and then the company's.
        for kept in (
            [parts[0], *challenge, *parts[1:]],
            [parts[0], *challenge, *parts[2:]],
            [*challenge, parts[-1]],
            [*challenge, after_last_comma],
            [*challenge[-1:], after_last_comma],
        ):
            left = styled(" · ", FAINT).join(kept).pad_left(1)
            if left.cell_length + right.cell_length < width:
                break
        return [spread(left, right, width)]
