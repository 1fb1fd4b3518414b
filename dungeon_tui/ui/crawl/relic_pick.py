"""The screen for picking a relic."""

from textual.app import ComposeResult

from dungeon_tui.ui.crawl.screen import CrawlScreen
from dungeon_tui.ui.keys import KeyHint
from dungeon_tui.ui.widgets.board import BriefCards
from dungeon_tui.ui.widgets.recap import Recap
from dungeon_tui.ui.widgets.relic_offer import OfferedRelic, RelicOffer


class RelicScreen(CrawlScreen):
    """The party comes here unasked, so the log is on top, to say how the room was won."""

    CSS_PATH = None
    ENTER_LABEL = "take"
    ABOUT = (
        "Take one relic, or none. The party carries it for the rest of the crawl, and it bends the rules as its card "
        "says. Some have a price, and none can be put down. A ! says that one is of no use to this party as it "
        "stands. ← and → move between them. Relics are an addition to the written rules."
    )

    def compose_panels(self) -> ComposeResult:
        yield BriefCards()
        yield Recap()
        yield RelicOffer(id="menu")

    def location(self) -> str:
        return f"{self.menu.prompt}, {self.session.location_text}"

    def show_menu(self) -> None:
        crawl = self.session.crawl
        captions = [line.selected.caption for line in self.menu.lines]
        offer = self.query_one(RelicOffer)
        offer.theme = crawl.dungeon.theme
        offer.offered = tuple(OfferedRelic(crawl.book.relics[one.relic], one.warning) for one in captions if one.relic)
        super().show_menu()

    def key_hints(self) -> list[KeyHint]:
        return [("←→" if key == "↑↓" else key, label) for key, label in super().key_hints()]

    async def action_cycle(self, step: int) -> None:
        self.action_move(step)
