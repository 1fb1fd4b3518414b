"""The report's chart of the chance of winning room by room, and what moved it most."""

from collections.abc import Iterable

from textual.content import Content
from textual.reactive import reactive

from dungeon_tui.play.crawl.review import CrawlReview
from dungeon_tui.rules.core.dungeon import DEPTH
from dungeon_tui.ui.theme import FAINT, styled
from dungeon_tui.ui.widgets.base import BLANK, LineWidget, beside, fit, wrap
from dungeon_tui.ui.widgets.gauges import column_chart

LABELS = 12
FIGURE = 5


class ReviewPanel(LineWidget):
    hindsight: reactive[CrawlReview | None] = reactive(None, always_update=True)

    def on_resize(self) -> None:
        self.watch_hindsight()

    def watch_hindsight(self) -> None:
        """The findings are never cut, so the panel grows to hold them."""
        self.styles.min_height = 1 + len(self._findings(self.app.size.width))

    def _findings(self, width: int) -> list[Content]:
        seen = self.hindsight
        if seen is None:
            return []
        if seen.done:
            findings = {"Worst luck": styled(seen.worst_luck()), "Worst move": styled(seen.worst_move_text())}
        elif seen.trouble:
            findings = {
                "Stopped": styled(f"The coach did not finish: {seen.trouble}. Retry starts it again.", "$warning")
            }
        else:
            findings = {"Worst luck": styled("…", FAINT), "Worst move": styled("…", FAINT)}
        return [
            line
            for name, text in findings.items()
            for line in beside([styled(f" {name}", FAINT)], LABELS, wrap(text, width - LABELS))
        ]

    def draw(self, width: int, height: int) -> Iterable[Content]:
        seen = self.hindsight
        if seen is None or not (seen.doors or seen.decisions):
            yield styled(" The coach cannot retrace this crawl's moves.", FAINT)
            return
        column = (width - LABELS - 4) // DEPTH
        chances = dict(zip(sorted(seen.doors), seen.chances, strict=False))
        margin = f"±{100 * max(one.margin for one in seen.chances):.0f}" if chances else "…" * bool(seen.doors)
        shares = [float(chances[depth].chance) if depth in chances else 0 for depth in range(1, DEPTH + 1)]
        findings = self._findings(width)
        for row, line in enumerate(column_chart(shares, max(height - len(findings), 1)), start=len(findings) + 1):
            foot = row == height
            rooms = (
                styled(str(depth) if foot else " ", FAINT)
                + styled(bar * (column - FIGURE - 1), "$secondary")
                + fit(styled(chances[depth].rounded * foot), FIGURE)
                if depth in chances
                else fit(BLANK, column)
                for depth, bar in enumerate(line, start=1)
            )
            yield fit(styled(" Win chance" * foot, FAINT), LABELS) + BLANK.join(rooms) + styled(margin * foot, FAINT)
        yield from findings
