"""The report's panel for the coach's review: the chance of winning room by room, and what changed it most."""

from collections.abc import Iterable

from textual.content import Content
from textual.reactive import reactive

from dungeon_tui.play.crawl.review import MOST_CHARTED, CrawlReview
from dungeon_tui.ui.theme import FAINT, styled
from dungeon_tui.ui.widgets.base import LineWidget
from dungeon_tui.ui.widgets.gauges import column_chart
from dungeon_tui.ui.widgets.lines import BLANK, beside, fit, wrap

LABEL_WIDTH = 12
PERCENT_WIDTH = 5


class ReviewPanel(LineWidget):
    review: reactive[CrawlReview | None] = reactive(None, always_update=True)

    def on_resize(self) -> None:
        self.watch_review()

    def watch_review(self) -> None:
        """The findings are never cut, so the panel grows to hold them."""
        findings = _finding_lines(self.review, self.app.size.width) if self.review else []
        self.styles.min_height = 1 + len(findings)

    def draw(self, width: int, height: int) -> Iterable[Content]:
        review = self.review
        if review is None or not (review.doors or review.decisions):
            return [styled(" The coach cannot retrace this crawl's moves.", FAINT)]
        findings = _finding_lines(review, width)
        return [*_chart_lines(review, width, max(height - len(findings), 1)), *findings]


def _finding_lines(review: CrawlReview, width: int) -> list[Content]:
    if review.done:
        findings = {"Worst luck": styled(review.worst_luck()), "Worst move": styled(review.worst_move_text())}
    elif review.trouble:
        findings = {
            "Stopped": styled(f"The coach did not finish: {review.trouble}. Retry starts it again.", "$warning")
        }
    else:
        progress = f"… the coach has weighed {review.weighed} of {review.to_weigh} moves"
        findings = {"Worst luck": styled(progress, FAINT), "Worst move": styled("…", FAINT)}
    lines = []
    for label, text in findings.items():
        lines += beside([styled(f" {label}", FAINT)], LABEL_WIDTH, wrap(text, width - LABEL_WIDTH))
    return lines


def _chart_lines(review: CrawlReview, width: int, height: int) -> Iterable[Content]:
    """A bar for each room. The bottom row also has the rooms' numbers, their percentages and the margin of error."""
    room_width = (width - LABEL_WIDTH - 4) // MOST_CHARTED
    digits = len(str(max(review.room_numbers, default=0)))
    chances = dict(zip(sorted(review.doors), review.chances, strict=False))
    shares = [float(chances[number].chance) if number in chances else 0 for number in review.room_numbers]
    for row, blocks in enumerate(column_chart(shares, height), start=1):
        is_bottom = row == height
        line = fit(styled(" Win chance" if is_bottom else "", FAINT), LABEL_WIDTH)
        for number, block in zip(review.room_numbers, blocks, strict=True):
            if number in chances:
                line += styled(str(number if is_bottom else "").rjust(digits), FAINT)
                line += styled(block * (room_width - PERCENT_WIDTH - digits), "$secondary")
                line += fit(styled(chances[number].rounded if is_bottom else ""), PERCENT_WIDTH)
            else:
                line += fit(BLANK, room_width)
        if is_bottom and chances:
            line += styled(f"±{100 * max(estimate.margin for estimate in review.chances):.0f}", FAINT)
        elif is_bottom and review.doors:
            line += styled("…", FAINT)
        yield line
