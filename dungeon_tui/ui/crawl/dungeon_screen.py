"""The base class of the exploration and combat screens, which both show the map and a picture of the room."""

from textual.app import ComposeResult
from textual.containers import Horizontal

from dungeon_tui.play.crawl.menu import Menu
from dungeon_tui.play.crawl.session import Session
from dungeon_tui.ui.crawl.dice_tray import DiceTray
from dungeon_tui.ui.crawl.scene_contents import scene_contents
from dungeon_tui.ui.crawl.screen import CrawlScreen
from dungeon_tui.ui.widgets.board import HeroCards
from dungeon_tui.ui.widgets.dungeon_map import DungeonMap
from dungeon_tui.ui.widgets.log import LogTail
from dungeon_tui.ui.widgets.magic_pool import MagicPool
from dungeon_tui.ui.widgets.menu import MenuPanel
from dungeon_tui.ui.widgets.scene import RoomScene


class DungeonScreen(CrawlScreen):
    CSS_PATH = None
    CARDS_WIDGET: type[HeroCards]

    def compose_panels(self) -> ComposeResult:
        yield Horizontal(DungeonMap(), RoomScene(), id="place")
        yield self.CARDS_WIDGET()
        yield MagicPool()
        yield Horizontal(MenuPanel(id="menu"), LogTail(), DiceTray(), id="controls")

    def show(self, session: Session, previous_menu: Menu | None) -> None:
        dungeon_map = self.query_one(DungeonMap)
        dungeon_map.show(session.crawl.dungeon.name, self.host.map_of(session))
        dungeon_map.set_class(bool(session.crawl.dungeon.plot), "-adventure")
        self.query_one(MagicPool).pools = session.board.pools
        self.query_one(DiceTray).show(session)
        super().show(session, previous_menu)

    def on_screen_resume(self) -> None:
        dungeon_map = self.query_one(DungeonMap)
        if dungeon_map.has_class("-adventure"):  # The settings may have changed the glyphs that a plan is drawn in.
            dungeon_map.refresh()

    def show_cursor(self) -> None:
        super().show_cursor()
        self.query_one(DungeonMap).target = self.menu.door_in_view
        self.query_one(RoomScene).contents = scene_contents(self.session, self.menu, self.host.keys["log"])
