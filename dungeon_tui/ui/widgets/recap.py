"""What has just happened, for a screen that has only a few wide rows for the log."""

from collections.abc import Iterable

from textual.content import Content

from dungeon_tui.play.common.log_lines import fold
from dungeon_tui.ui.widgets.lines import wrap
from dungeon_tui.ui.widgets.log import LogTail, log_rows

UNWRAPPED = 10_000  # a width that no line reaches


class Recap(LogTail):
    """If the new lines do not fit a row each, they run on as one paragraph, which loses its oldest if it must."""

    def draw(self, width: int, height: int) -> Iterable[Content]:
        lines = fold(self.entries[len(self.entries) - self.fresh :])
        if sum(len(log_rows(line, width)) for line in lines) <= height:
            return super().draw(width, height)
        sentences = [row for line in lines for row in log_rows(line, UNWRAPPED)]
        rows = wrap(sentences.pop(), width)
        kept = Content(" ").join(rows)
        for sentence in reversed(sentences):
            kept = sentence + " " + kept
            if len(longer := wrap(kept, width)) > height:
                break
            rows = longer
        return rows
