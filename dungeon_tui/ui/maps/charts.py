"""Which kind of map a crawl gets."""

from dungeon_tui.play.crawl.session import Session
from dungeon_tui.play.maps.explored import Explored
from dungeon_tui.play.maps.shapes import has_plan
from dungeon_tui.ui.maps.chart import Chart
from dungeon_tui.ui.maps.floor_plan import FloorPlan
from dungeon_tui.ui.maps.room_graph import RoomGraph


def adventure_chart(session: Session) -> Chart:
    explored = Explored.of(session)
    return FloorPlan(explored) if has_plan(explored.dungeon) else RoomGraph(explored)
