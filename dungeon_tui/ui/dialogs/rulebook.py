"""The rulebook, with a box to search it."""

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Input

from dungeon_tui.play.common import rulebook
from dungeon_tui.rules.core.protocols import BookLike
from dungeon_tui.rules.registry import RulesetInfo
from dungeon_tui.storage.shipped import content
from dungeon_tui.ui.dialogs.text import ScrollingDialog
from dungeon_tui.ui.theme import FAINT, styled
from dungeon_tui.ui.widgets.lines import BLANK, wrap
from dungeon_tui.ui.widgets.rule_text import rule_lines


class RulebookDialog(ScrollingDialog):
    def __init__(self, ruleset_info: RulesetInfo, book: BookLike | None = None) -> None:
        """`book` is the one in play, whose foes and relics may differ from the usual ones."""
        super().__init__(f"Rulebook: {ruleset_info.title}", self._result_lines)
        self._ruleset_info = ruleset_info
        self._book = book
        self._search = Input(placeholder="Type to search", compact=True)

    def compose_header(self) -> ComposeResult:
        yield self._search

    def on_mount(self) -> None:
        self.set_focus(self._search)

    def on_input_changed(self) -> None:
        self.redraw()
        self.scroller.scroll_home(animate=False)

    def _result_lines(self, width: int) -> list[Content]:
        query = self._search.value
        result = rulebook.look_up(self._ruleset_info, query, self._book)
        lines = rule_lines(result.rules, width) or wrap(styled(result.remark, FAINT), width)
        if query:
            return lines
        intro = content.rulebook(self._ruleset_info.id).intro
        return [*wrap(styled(intro, "italic"), width), BLANK, *lines]
