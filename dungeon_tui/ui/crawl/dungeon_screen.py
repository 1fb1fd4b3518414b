"""The two screens down in the dungeon: exploration and combat."""

from textual.app import ComposeResult
from textual.containers import Horizontal

from dungeon_tui.play.crawl.menu import Menu
from dungeon_tui.play.crawl.session import Session
from dungeon_tui.rules.core.known_map import room_id
from dungeon_tui.rules.core.progress import Stage
from dungeon_tui.ui.crawl.dice_tray import DiceTray
from dungeon_tui.ui.crawl.screen import CrawlScreen
from dungeon_tui.ui.theme import styled
from dungeon_tui.ui.widgets.board import BattleCards, HeroCards
from dungeon_tui.ui.widgets.dungeon_map import DungeonMap
from dungeon_tui.ui.widgets.log import LogTail
from dungeon_tui.ui.widgets.magic_pool import MagicPool
from dungeon_tui.ui.widgets.menu import MenuPanel
from dungeon_tui.ui.widgets.scene import RoomScene, SceneContents


class DungeonScreen(CrawlScreen):
    CSS_PATH = None
    CARDS: type[HeroCards]

    def panels(self) -> ComposeResult:
        yield Horizontal(DungeonMap(), RoomScene(), id="place")
        yield self.CARDS()
        yield MagicPool()
        yield Horizontal(MenuPanel(id="menu"), LogTail(), DiceTray(), id="controls")

    def show(self, session: Session, menu: Menu) -> None:
        chart = self.query_one(DungeonMap)
        chart.spots, chart.border_title = session.chart, styled(session.crawl.dungeon.name)
        self.query_one(MagicPool).pools = session.board.pools
        self.query_one(DiceTray).show(session)
        super().show(session, menu)

    def point(self) -> None:
        super().point()
        session, room = self.session, self.session.room
        doors = [room_id(door) for door in room.exits] if session.stage is Stage.FORK else []
        target = self.menu.line.pick.caption.target if self.menu.line else ""
        self.query_one(DungeonMap).target = target if target in doors else ""
        self.query_one(RoomScene).sight = SceneContents.of(
            session.crawl.dungeon.theme,
            room,
            [session.board],
            text=self._description(len(doors)),
            light=session.board.light,
            doors=len(doors),
            chosen=doors.index(target) if target in doors else -1,
        )

    def _description(self, doors: int) -> str:
        if doors and self.session.room.depth:
            return f"That is behind you now. {('One door leads', 'Two doors lead', 'Three doors lead')[doors - 1]} on."
        return self.session.room.text


class ExplorationScreen(DungeonScreen):
    CARDS = HeroCards
    ENTER = "go"
    ABOUT = (
        "Seven rooms lie along any route, and the last holds the boss, B on the map. You are @. Each door says what "
        "kind of room is behind it; the greater dangers guard the loot. Inside a room, each option shows what it "
        "costs and its exact chance."
    )


class CombatScreen(DungeonScreen):
    CARDS = BattleCards
    ENTER = "act"
    ABOUT = (
        "Your party is on the left and its foes on the right. A heavy frame marks who will act, and ▶ the target. "
        "Each option shows its cost and its exact chances, with the sum behind them below the list. A ! warns of a "
        "price worth reading, and × gives the reason that an option is barred. The highlight starts on the plain "
        "move, which is not always the best one."
    )

    def whereabouts(self) -> str:
        return f"{self.session.room.name}, {self.session.whereabouts.removeprefix('room ')}"
