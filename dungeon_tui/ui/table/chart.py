"""The game master's map: every room and door, in the form that a crawl's maps draw from."""

from collections import Counter
from functools import cached_property
from itertools import pairwise

from attrs import evolve, frozen

from dungeon_tui.play.maps.explored import Explored
from dungeon_tui.play.maps.grid import room_places
from dungeon_tui.play.maps.shapes import Link, Point, Rect, has_plan
from dungeon_tui.play.table.dungeon.position import Position
from dungeon_tui.play.table.dungeon.ways import exits
from dungeon_tui.rules.core.carried import Carried
from dungeon_tui.rules.core.dungeon import Dungeon, Passage, Role, Room
from dungeon_tui.rules.core.exploring import Way, tokens_lacking
from dungeon_tui.rules.core.known_map import MapDoor, MapRoom, RoomStatus
from dungeon_tui.rules.core.progress import Progress
from dungeon_tui.rules.core.travel import Approach
from dungeon_tui.rules.core.wording import listed
from dungeon_tui.ui.maps.chart import Chart
from dungeon_tui.ui.maps.floor_plan import FloorPlan, glyph_of
from dungeon_tui.ui.maps.marks import YOU
from dungeon_tui.ui.maps.room_graph import RoomGraph
from dungeon_tui.ui.maps.sheet import Mark, Sheet
from dungeon_tui.ui.widgets.dungeon_map import DungeonMap, MapLook

NARROW_PANE = 40


@frozen
class Everything(Explored):
    """A room that the party has not seen is drawn as a scouted one is: unlit, and with the sign of what it holds."""

    is_plan: bool
    exits: tuple[tuple[str, ...], ...]  # the rooms along each way out, in the order that `go N` counts them
    made_up: int  # how many of the last rooms, and of the last doors, the game master has made up

    @cached_property
    def numbers(self) -> dict[str, int]:
        """A number on this map is always one that `go` takes. The party's own room is listed, but as `@`."""
        return {self.here: -1} | {way[-1]: number for number, way in enumerate(self.exits, start=1)}

    @cached_property
    def rooms(self) -> dict[str, MapRoom]:
        entered = {*self.progress.route, *self.progress.corridors, self.progress.room}
        return {room.map_id: self._room(room, room.id in entered) for room in self.dungeon.rooms}

    def _room(self, room: Room, is_seen: bool) -> MapRoom:
        was_fled = room.id in self.progress.fled
        has_no_sign = (is_seen and not was_fled) or (self.is_plan and room.role is Role.CORRIDOR)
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
    explored: Everything

    def sheet(self, window: Rect, scale: int, look: MapLook, target: str, *, numbered: bool = False) -> Sheet:
        """An exit's number stands just past the first door that it shares with no other exit."""
        sheet = super().sheet(window, scale, look, target)
        uses = Counter(door for way in self.explored.exits for door in pairwise(way))
        for number, way in enumerate(self.explored.exits, start=1):
            door = next((door for door in pairwise(way) if uses[door] == 1), way[-2:])
            sheet.write(_past_the_door(self._shapes.link(*door), scale), _number(number))
        sheet.write(glyph_of(self._ground.party, scale), YOU)
        return sheet

    def pane_scale(self, width: int, height: int, look: MapLook) -> int:
        """A narrow pane would otherwise hold little more than the party's own room."""
        return self.scales(look)[0] if width < NARROW_PANE else super().pane_scale(width, height, look)


@frozen
class _WholeGraph(RoomGraph):
    explored: Everything

    def _signs(self, room: MapRoom, *, numbered: bool) -> list[Mark]:
        number = self.explored.numbers.get(room.id, 0)
        return [*super()._signs(room, numbered=False), *([_number(number)] if number > 0 else [])]

    @cached_property
    def _places(self) -> dict[str, Point]:
        """Made-up rooms are placed last, as if found behind hidden doors, so that they move no other room."""
        dungeon = self.explored.dungeon
        made_up = range(len(dungeon.passages) - self.explored.made_up, len(dungeon.passages))
        doors = tuple(evolve(door, hidden=door.id in made_up) for door in dungeon.passages)
        return room_places(evolve(dungeon, passages=doors), made_up)


def _past_the_door(link: Link, scale: int) -> Point:
    """At the smallest scale two cells share a row, and the number must not cover the door's own mark."""
    door, (x, y) = link.cells[link.door], link.beyond
    return glyph_of((x, 2 * y - door[1]) if glyph_of(door, scale) == glyph_of((x, y), scale) else (x, y), scale)


def _number(number: int) -> Mark:
    return Mark(str(number), "$primary")


def whole_chart(position: Position) -> Chart:
    """Charts are equal until the party moves or its tokens change, so most lines redraw no map."""
    dungeon, progress = position.dungeon, position.progress
    is_plan = bool(dungeon.plot) and has_plan(dungeon)
    if dungeon.plot:  # A generated dungeon's map is drawn in columns by depth, and has no place for another room.
        dungeon, progress = _with_made_up_rooms(position)
    everything = Everything(
        dungeon,
        progress,
        Carried(tokens=position.snapshot.state.carried.tokens),
        light=1,
        is_plan=is_plan,
        exits=tuple(tuple(room.map_id for room in way.rooms) for way in exits(position, position.room)),
        made_up=len(dungeon.rooms) - len(position.dungeon.rooms),
    )
    return _WholePlan(everything) if is_plan else _WholeGraph(everything)


def mark_exits(pane: DungeonMap, position: Position) -> None:
    """On a generated dungeon's map. A made-up room is named under it, if the party is in it or next to it."""
    ends = [] if position.dungeon.plot else [way.end.map_id for way in exits(position, position.room)]
    numbered = [(room, number) for number, room in enumerate(ends, start=1)]
    here = [("@", f"in {position.room.name}")] if ends and position.room.map_id in position.made_up else []
    pane.numbers = tuple((room, number) for room, number in numbered if room not in position.made_up and number < 10)
    pane.undrawn = (*here, *((str(number), room) for room, number in numbered if room in position.made_up))


def _with_made_up_rooms(position: Position) -> tuple[Dungeon, Progress]:
    """The dungeon as if its author had written them too, each with one door and no shape."""
    dungeon, progress = position.dungeon, position.progress
    if not position.made_up:
        return dungeon, progress
    ids = {key: index for index, key in enumerate(position.rooms)}
    rooms = [evolve(room, id=ids[key]) for key, room in position.made_up.items()]
    doors = (
        Passage(id=index, ends=(ids[one.beside], ids[one.name]))
        for index, one in enumerate(position.expedition.made_up, start=len(dungeon.passages))
    )
    return (
        evolve(dungeon, rooms=(*dungeon.rooms, *rooms), passages=(*dungeon.passages, *doors)),
        evolve(progress, room=ids[position.room.map_id], route=(*progress.route, *(room.id for room in rooms))),
    )
