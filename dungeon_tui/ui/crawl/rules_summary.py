"""A ruleset in brief."""

from collections.abc import Iterable

from textual.content import Content
from textual.reactive import reactive

from dungeon_tui.rules.registry import RulesetInfo
from dungeon_tui.storage.shipped import content
from dungeon_tui.ui.theme import styled
from dungeon_tui.ui.widgets.base import BLANK, LineWidget, wrap


class RulesSummary(LineWidget):
    ruleset_info: reactive[RulesetInfo | None] = reactive(None)

    def on_mount(self) -> None:
        self.border_title = styled("How it plays")

    def draw(self, width: int, height: int) -> Iterable[Content]:
        points = content.rulebook(self.ruleset_info.id).primer if self.ruleset_info else ()
        wrapped = [wrap(styled(point), width - 2) for point in points]
        gap = [BLANK] if sum(map(len, wrapped)) + len(wrapped) - 1 <= height else []
        for lines in wrapped:
            yield from (styled("  " if at else "• ", "$primary") + line for at, line in enumerate(lines))
            yield from gap
