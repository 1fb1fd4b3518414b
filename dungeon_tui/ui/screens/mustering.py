"""The two screens that ready a party: building it, and its formation."""

from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal

from dungeon_tui.ui import listing
from dungeon_tui.ui.screens.crawl import CrawlScreen
from dungeon_tui.ui.theme import ink
from dungeon_tui.ui.widgets.board import Lineup
from dungeon_tui.ui.widgets.gallery import Gallery, Ranks
from dungeon_tui.ui.widgets.log import LogTail
from dungeon_tui.ui.widgets.menu import MenuPanel
from dungeon_tui.ui.widgets.primer import Primer


class MusteringScreen(CrawlScreen):
    """Beside the menu are a setting's values or the dice so far, and the game in brief if there is room."""

    CARDS: type[Lineup]
    ENTER = "take"

    def panels(self) -> ComposeResult:
        yield self.CARDS()
        yield Horizontal(MenuPanel(id="menu"), MenuPanel(id="values"), LogTail(), Primer(), id="controls")

    def point(self) -> None:
        super().point()
        line, values = self.menu.line, self.query_one("#values", MenuPanel)
        values.display = bool(line and line.is_setting)
        if line and values.display:
            values.listed, values.border_title = listing.values(line), ink(line.label)
        log, primer = self.query_one(LogTail), self.query_one(Primer)
        log.display = not values.display and self.shows_dice()
        primer.set_class(values.display or log.display, "-spare")
        primer.listing = self.session.listing

    def shows_dice(self) -> bool:
        return False

    def on_menu_panel_clicked(self, message: MenuPanel.Clicked) -> None:
        if message.panel.id == "values":
            self.game.in_turn(self, partial(self._click_value, message.item))

    async def _click_value(self, at: int) -> None:
        if (line := self.menu.line) and at < len(line.picks):
            await self.choose(line.picks[at])


class PartyScreen(MusteringScreen):
    CARDS = Gallery
    ABOUT = (
        "A party stands ready: Enter on the first line takes it as it is. To make it your own, go down the list and "
        "use ← and → on any line with ‹ ›; the panel beside it shows what each value would do. Tab turns to the next "
        "hero."
    )

    def whereabouts(self) -> str:
        return "the party"

    def shows_dice(self) -> bool:
        return bool(self.session.journal)


class FormationScreen(MusteringScreen):
    CARDS = Ranks
    ABOUT = (
        "The party faces right. Choose a hero and move them with ← and →; the line under the list says what each "
        "place is for. You can come back here from any fork, and it costs nothing."
    )

    def whereabouts(self) -> str:
        return "formation"
