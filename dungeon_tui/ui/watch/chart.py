"""The players' map, in the form that a crawl's floor plan and graph draw from."""

from functools import cached_property

from attrs import frozen

from dungeon_tui.play.maps.explored import Explored
from dungeon_tui.play.maps.shapes import Point, Rect, Shapes
from dungeon_tui.play.players.view import SeenDoor, SeenMap
from dungeon_tui.rules.core.carried import NOTHING_CARRIED
from dungeon_tui.rules.core.dungeon import Dungeon, Role
from dungeon_tui.rules.core.exploring import Way
from dungeon_tui.rules.core.known_map import MapDoor, MapRoom, RoomStatus
from dungeon_tui.rules.core.progress import Progress
from dungeon_tui.rules.core.travel import Approach
from dungeon_tui.ui.maps.chart import Chart
from dungeon_tui.ui.maps.floor_plan import USUAL, FloorPlan
from dungeon_tui.ui.maps.room_graph import RoomGraph
from dungeon_tui.ui.widgets.dungeon_map import MapLook


@frozen
class Seen(Explored):
    """Its dungeon has no rooms. Past each unexplored door stands a blank one, which the map draws as a `?`."""

    known: SeenMap

    @cached_property
    def ends(self) -> dict[tuple[str, str], SeenDoor]:
        doors = enumerate(self.known.doors)
        return {(str(door.room), f"past {number}" if door.to is None else str(door.to)): door for number, door in doors}

    @cached_property
    def rects(self) -> dict[str, Rect]:
        blanks = {end: Rect(*door.path[-1]) for (_, end), door in self.ends.items() if door.to is None}
        return {str(room.id): Rect(*room.rect) for room in self.known.rooms} | blanks

    @property
    def here(self) -> str:
        return str(self.known.here)

    @cached_property
    def rooms(self) -> dict[str, MapRoom]:
        rooms = [
            MapRoom(end, 0, 0, (), RoomStatus.AHEAD, None, signs=door.name)
            for (_, end), door in self.ends.items()
            if door.to is None
        ]
        for room in self.known.rooms:
            mark = RoomStatus.AHEAD if room.fled else RoomStatus.CLEARED
            mark = RoomStatus.HERE if room.id == self.known.here else mark
            seen = MapRoom(str(room.id), 0, 0, (), mark, Role.EMPTY, fled=room.fled, lit=room.lit)
            rooms.append(seen._replace(name=room.name or " ", rect=room.rect, round=room.round))
        return {room.id: room for room in rooms}

    @cached_property
    def doors(self) -> tuple[MapDoor, ...]:
        return tuple(
            MapDoor(ends, door.name, door.kind, door.at, door.one_way, door.was_hidden, "a key" if door.locked else "")
            for ends, door in self.ends.items()
        )

    @cached_property
    def unexplored(self) -> dict[str, tuple[Way, Approach]]:
        """The players are offered no doors."""
        return {}


@frozen
class _SeenPlan(FloorPlan):
    explored: Seen

    def pane_scale(self, width: int, height: int, look: MapLook) -> int:
        return max(self.fitting_scale(width, height, look), min(super().pane_scale(width, height, look), USUAL))

    @cached_property
    def _shapes(self) -> Shapes:
        return Shapes(self.explored.rects, {ends: door.at for ends, door in self.explored.ends.items()})


@frozen
class _SeenGraph(RoomGraph):
    explored: Seen

    def pane_scale(self, width: int, height: int, look: MapLook) -> int:
        """Nobody pans this map, so it shows as much as it can."""
        return self.fitting_scale(width, height, look)

    @cached_property
    def _places(self) -> dict[str, Point]:
        return {room: (rect.x, rect.y) for room, rect in self.explored.rects.items()}


def chart_of(known: SeenMap, light: float) -> Chart:
    dungeon = Dungeon("", known.name, (), water=known.water, columns=known.columns)
    seen = Seen(dungeon, Progress(), NOTHING_CARRIED, min(max(light, 0), 1), known)
    return _SeenPlan(seen) if known.plan else _SeenGraph(seen)
