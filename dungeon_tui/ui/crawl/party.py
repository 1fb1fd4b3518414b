"""The screen for building a party."""

from dungeon_tui.ui.crawl.setup_screen import SetupScreen
from dungeon_tui.ui.widgets.board import PortraitCards


class PartyScreen(SetupScreen):
    CARDS_WIDGET = PortraitCards
    ABOUT = (
        "A party stands ready: Enter on the first line takes it as it is. To make it your own, go down the list and "
        "use ← and → on any line with ‹ ›; the panel beside it shows what each value would do. Tab turns to the next "
        "hero."
    )

    def location(self) -> str:
        return "the party"

    def shows_log(self) -> bool:
        return bool(self.session.journal)
