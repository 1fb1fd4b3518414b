"""The two screens that ready a party: building it, and its formation."""

from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal

from dungeon_tui.rules.core.views import Tag
from dungeon_tui.ui.crawl import menu_items
from dungeon_tui.ui.crawl.rules_summary import RulesSummary
from dungeon_tui.ui.crawl.screen import CrawlScreen
from dungeon_tui.ui.theme import styled
from dungeon_tui.ui.widgets.board import HeroCards
from dungeon_tui.ui.widgets.gallery import FormationCards, PortraitCards
from dungeon_tui.ui.widgets.log import LogTail
from dungeon_tui.ui.widgets.menu import MenuContents, MenuPanel

AT_A_TABLE = (
    "These heroes join the table when you seat them. The table keeps its own supplies, and the top line shows any "
    "that it will then have. Until then the party is saved after every change, and waits here if you leave."
)


class SetupScreen(CrawlScreen):
    """Beside the menu are a setting's values or the dice so far, and the game in brief if there is room."""

    CARDS: type[HeroCards]
    ENTER = "take"

    def panels(self) -> ComposeResult:
        yield self.CARDS()
        yield Horizontal(MenuPanel(id="menu"), MenuPanel(id="values"), LogTail(), RulesSummary(), id="controls")

    def point(self) -> None:
        super().point()
        line, values = self.menu.line, self.query_one("#values", MenuPanel)
        values.display = bool(line and line.is_setting)
        if line and values.display:
            values.listed, values.border_title = menu_items.values(line), styled(line.label)
        log, primer = self.query_one(LogTail), self.query_one(RulesSummary)
        log.display = not values.display and self.shows_dice()
        self.set_class(self.session.for_table, "-for-table")  # The primer describes a crawl, so it is hidden.
        if self.session.for_table and not (values.display or log.display):
            values.display = True
            values.listed, values.border_title = MenuContents(detail=(Tag(AT_A_TABLE),)), styled("For the table")
        primer.set_class(values.display or log.display, "-spare")
        primer.ruleset_info = self.session.ruleset_info

    def shows_dice(self) -> bool:
        return False

    def on_menu_panel_clicked(self, message: MenuPanel.Clicked) -> None:
        if message.panel.id == "values":
            self.game.in_turn(self, partial(self._click_value, message.item))

    async def _click_value(self, at: int) -> None:
        if (line := self.menu.line) and at < len(line.picks):
            await self.choose(line.picks[at])


class PartyScreen(SetupScreen):
    CARDS = PortraitCards
    ABOUT = (
        "A party stands ready: Enter on the first line takes it as it is. To make it your own, go down the list and "
        "use ← and → on any line with ‹ ›; the panel beside it shows what each value would do. Tab turns to the next "
        "hero."
    )

    def whereabouts(self) -> str:
        return "the party"

    def shows_dice(self) -> bool:
        return bool(self.session.journal)


class FormationScreen(SetupScreen):
    CARDS = FormationCards
    ABOUT = (
        "The party faces right. Choose a hero and move them with ← and →; the line under the list says what each "
        "place is for. You can come back here from any fork, and it costs nothing."
    )

    def about(self) -> str:
        if not self.session.for_table:
            return self.ABOUT
        moving = (
            " Choose a hero and move them with ← and →." if any(line.is_setting for line in self.menu.lines) else ""
        )
        return f"The party faces right.{moving} {AT_A_TABLE}"

    def whereabouts(self) -> str:
        return "formation"
