"""The base class of the exploration and combat screens, which both show the map and a picture of the room."""

from textual.app import ComposeResult
from textual.containers import Horizontal

from dungeon_tui.play.crawl.menu import Menu
from dungeon_tui.play.crawl.session import Session
from dungeon_tui.rules.core.progress import Stage
from dungeon_tui.ui.crawl.dice_tray import DiceTray
from dungeon_tui.ui.crawl.last_words import how_it_ended
from dungeon_tui.ui.crawl.screen import CrawlScreen
from dungeon_tui.ui.widgets.board import HeroCards
from dungeon_tui.ui.widgets.dungeon_map import DungeonMap
from dungeon_tui.ui.widgets.log import LogTail
from dungeon_tui.ui.widgets.magic_pool import MagicPool
from dungeon_tui.ui.widgets.menu import MenuPanel
from dungeon_tui.ui.widgets.scene import RoomScene, SceneContents

DOORS_LEAD = {1: "One door leads", 2: "Two doors lead", 3: "Three doors lead"}


class DungeonScreen(CrawlScreen):
    CSS_PATH = None
    CARDS_WIDGET: type[HeroCards]

    def compose_panels(self) -> ComposeResult:
        yield Horizontal(DungeonMap(), RoomScene(), id="place")
        yield self.CARDS_WIDGET()
        yield MagicPool()
        yield Horizontal(MenuPanel(id="menu"), LogTail(), DiceTray(), id="controls")

    def show(self, session: Session, previous_menu: Menu | None) -> None:
        self.query_one(DungeonMap).show(session.crawl.dungeon.name, session.map_rooms)
        self.query_one(MagicPool).pools = session.board.pools
        self.query_one(DiceTray).show(session)
        super().show(session, previous_menu)

    def show_cursor(self) -> None:
        super().show_cursor()
        session, room = self.session, self.session.room
        doors = [session.crawl.dungeon.rooms[door].map_id for door in room.exits] if session.stage is Stage.FORK else []
        target = self.menu.line.selected.caption.target if self.menu.line else ""
        self.query_one(DungeonMap).target = target if target in doors else ""
        text = room.text
        if doors and room.depth:
            text = how_it_ended(session.journal) or f"That is behind you now. {DOORS_LEAD[len(doors)]} on."
        self.query_one(RoomScene).contents = SceneContents.of_room(
            session.crawl.dungeon.theme,
            room,
            [session.board],
            text=text,
            light=session.board.light,
            doors=[session.crawl.dungeon.rooms[door] for door in room.exits] if doors else [],
            chosen_door=doors.index(target) if target in doors else -1,
        )
