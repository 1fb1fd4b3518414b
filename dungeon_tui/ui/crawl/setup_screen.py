"""The base class of the party and formation screens."""

from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal

from dungeon_tui.rules.core.tones import Tag
from dungeon_tui.ui.crawl import menu_contents
from dungeon_tui.ui.crawl.rules_summary import RulesSummary
from dungeon_tui.ui.crawl.screen import CrawlScreen
from dungeon_tui.ui.theme import styled
from dungeon_tui.ui.widgets.board import HeroCards
from dungeon_tui.ui.widgets.log import LogTail
from dungeon_tui.ui.widgets.menu import MenuContents, MenuPanel

AT_A_TABLE = (
    "These heroes join the table when you seat them. The table keeps its own supplies, and the top line shows any "
    "that it will then have. Until then the party is saved after every change, and waits here if you leave."
)


class SetupScreen(CrawlScreen):
    """Beside the menu are the highlighted setting's values or the log, and a summary of the rules if there is room."""

    CARDS_WIDGET: type[HeroCards]
    ENTER_LABEL = "take"

    def compose_panels(self) -> ComposeResult:
        yield self.CARDS_WIDGET()
        yield Horizontal(MenuPanel(id="menu"), MenuPanel(id="values"), LogTail(), RulesSummary(), id="controls")

    def shows_log(self) -> bool:
        return False

    def show_cursor(self) -> None:
        super().show_cursor()
        line = self.menu.line
        values = self.query_one("#values", MenuPanel)
        if line and line.is_setting:
            values.border_title = styled(line.label)
            values.contents = menu_contents.for_setting(line)
            values.display = True
        elif self.session.for_table and not self.shows_log():
            values.border_title = styled("For the table")
            values.contents = MenuContents(detail=(Tag(AT_A_TABLE),))
            values.display = True
        else:
            values.display = False
        log = self.query_one(LogTail)
        log.display = not values.display and self.shows_log()
        self.set_class(self.session.for_table, "-for-table")  # This hides the summary, which describes a crawl.
        summary = self.query_one(RulesSummary)
        summary.set_class(values.display or log.display, "-spare")
        summary.ruleset_info = self.session.ruleset_info

    def on_menu_panel_clicked(self, message: MenuPanel.Clicked) -> None:
        if message.panel.id == "values":
            self.host.run_in_key_order(self, partial(self._take_clicked_value, message.index))

    async def _take_clicked_value(self, index: int) -> None:
        if (line := self.menu.line) and index < len(line.variants):
            await self.choose(line.variants[index])
