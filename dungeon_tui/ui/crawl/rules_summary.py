"""A panel that sums up how a ruleset plays."""

from collections.abc import Iterable

from textual.content import Content
from textual.reactive import reactive

from dungeon_tui.rules.registry import RulesetInfo
from dungeon_tui.storage.shipped import content
from dungeon_tui.ui.theme import styled
from dungeon_tui.ui.widgets.base import LineWidget
from dungeon_tui.ui.widgets.lines import BLANK, beside, wrap


class RulesSummary(LineWidget):
    ruleset_info: reactive[RulesetInfo | None] = reactive(None)

    def on_mount(self) -> None:
        self.border_title = styled("How it plays")

    def draw(self, width: int, height: int) -> Iterable[Content]:
        points = content.rulebook(self.ruleset_info.id).primer if self.ruleset_info else ()
        paragraphs = [wrap(styled(point), width - 2) for point in points]
        while sum(map(len, paragraphs)) > height:  # A point is left out rather than cut off.
            paragraphs.pop()
        has_room_for_gaps = sum(map(len, paragraphs)) + len(paragraphs) - 1 <= height
        for paragraph in paragraphs:
            yield from beside([styled("•", "$primary")], 2, paragraph)
            if has_room_for_gaps:
                yield BLANK
