"""The game master's map: every room and door, in the form that a crawl's maps draw from."""

from functools import cached_property

from attrs import evolve, frozen

from dungeon_tui.play.maps.explored import Explored
from dungeon_tui.play.maps.grid import room_places
from dungeon_tui.play.maps.shapes import Point, has_plan
from dungeon_tui.play.table.dungeon.position import Position
from dungeon_tui.rules.core.carried import Carried
from dungeon_tui.rules.core.dungeon import Role, Room
from dungeon_tui.rules.core.exploring import Way, tokens_lacking
from dungeon_tui.rules.core.known_map import MapDoor, MapRoom, RoomStatus
from dungeon_tui.rules.core.travel import Approach
from dungeon_tui.rules.core.wording import listed
from dungeon_tui.ui.maps.chart import Chart
from dungeon_tui.ui.maps.floor_plan import FloorPlan
from dungeon_tui.ui.maps.room_graph import RoomGraph
from dungeon_tui.ui.widgets.dungeon_map import MapLook

NARROW_PANE = 40


@frozen
class Everything(Explored):
    """A room that the party has not seen is drawn as a scouted one is: unlit, and with the sign of what it holds."""

    @cached_property
    def rooms(self) -> dict[str, MapRoom]:
        entered = {*self.progress.route, *self.progress.corridors, self.progress.room}
        is_plan = bool(self.dungeon.plot) and has_plan(self.dungeon)
        return {room.map_id: self._room(room, room.id in entered, is_plan) for room in self.dungeon.rooms}

    def _room(self, room: Room, is_seen: bool, is_plan: bool) -> MapRoom:
        was_fled = room.id in self.progress.fled
        has_no_sign = (is_seen and not was_fled) or (is_plan and room.role is Role.CORRIDOR)
        status = RoomStatus.CLEARED if has_no_sign else RoomStatus.AHEAD
        return MapRoom(
            id=room.map_id,
            depth=room.depth,
            lane=room.lane,
            exits=tuple(self.dungeon.rooms[beyond].map_id for beyond in room.exits),
            mark=RoomStatus.HERE if room.id == self.progress.room else status,
            role=room.role,
            signs=room.name,
            fled=was_fled,
            relic=bool(room.relic),
            lit=room.lit,
            name=room.name if is_seen else "",
            rect=room.rect,
            round=room.round,
        )

    @cached_property
    def seen(self) -> set[str]:
        return set(self.rooms)

    @cached_property
    def doors(self) -> tuple[MapDoor, ...]:
        return tuple(
            MapDoor(
                tuple(self.dungeon.rooms[end].map_id for end in door.ends),
                "",
                door.kind,
                door.at,
                door.one_way,
                door.hidden,
                listed(tokens_lacking(door, self.progress, self.carried)),
            )
            for door in self.dungeon.passages
        )

    @cached_property
    def unexplored(self) -> dict[str, tuple[Way, Approach]]:
        """No door is highlighted at a table."""
        return {}


@frozen
class _WholePlan(FloorPlan):
    def pane_scale(self, width: int, height: int, look: MapLook) -> int:
        """A narrow pane would otherwise hold little more than the party's own room."""
        return self.scales(look)[0] if width < NARROW_PANE else super().pane_scale(width, height, look)


@frozen
class _WholeGraph(RoomGraph):
    @cached_property
    def _places(self) -> dict[str, Point]:
        dungeon = self.explored.dungeon
        in_plain_sight = tuple(evolve(door, hidden=False) for door in dungeon.passages)
        return room_places(evolve(dungeon, passages=in_plain_sight), ())


def whole_chart(position: Position) -> Chart:
    """Charts are equal until the party moves or its tokens change, so most lines redraw no map."""
    dungeon = position.dungeon
    everything = Everything(dungeon, position.progress, Carried(tokens=position.snapshot.state.carried.tokens), 1)
    return _WholePlan(everything) if dungeon.plot and has_plan(dungeon) else _WholeGraph(everything)
