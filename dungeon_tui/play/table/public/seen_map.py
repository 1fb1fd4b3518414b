"""The rooms that the party has been in, and their doors. Of what lies past a door, it holds nothing at all."""

from collections.abc import Iterator
from typing import NamedTuple

from attrs import evolve

from dungeon_tui.play.maps.grid import door_routes, free_place_beside
from dungeon_tui.play.maps.shapes import MADE_UP_SIDE, Point, Rect, Shapes, has_plan, places_beside, shapes_of
from dungeon_tui.play.players.view import SeenDoor, SeenMap, SeenRoom
from dungeon_tui.play.table.dungeon.position import Position
from dungeon_tui.rules.core.dungeon import Role, Room
from dungeon_tui.rules.core.exploring import is_locked, known_exits


class _Way(NamedTuple):
    """A door that has no place on the map yet, with the dungeon's ids for its two ends."""

    start: str
    end: str
    door: SeenDoor

    @property
    def place_key(self) -> str:
        """Each unexplored door has a place of its own, so the map does not tell when two lead to one room."""
        return f"{self.start}\n{self.end}" if self.door.to is None else self.end


def seen_map(position: Position) -> SeenMap:
    dungeon, rooms = position.dungeon, _seen_rooms(position)
    numbers = {key: number for number, key in enumerate(rooms)}
    ways = list(_ways(position, rooms, numbers))
    is_plan = has_plan(dungeon)
    rects, doors = _on_the_plan(position, ways) if is_plan else _on_a_grid(list(rooms), ways)
    floors = [rects[key] for key in rooms]
    fled = {dungeon.rooms[room].map_id for room in position.progress.fled}
    return SeenMap(
        name=dungeon.name,
        plan=is_plan,
        here=numbers[position.room.map_id],
        rooms=tuple(
            SeenRoom(
                id=numbers[key],
                name=room.name,
                rect=(rect.x, rect.y, rect.width, rect.height),
                round=room.round,
                corridor=room.role is Role.CORRIDOR,
                lit=room.lit,
                fled=key in fled,
            )
            for (key, room), rect in zip(rooms.items(), floors, strict=True)
        ),
        doors=tuple(doors),
        water=_within(dungeon.water, floors) if is_plan else (),
        columns=_within(dungeon.columns, floors) if is_plan else (),
    )


def _within(cells: tuple[tuple[int, ...], ...], floors: list[Rect]) -> tuple[Point, ...]:
    return tuple((x, y) for x, y in cells if any(floor.holds((x, y)) for floor in floors))


def _seen_rooms(position: Position) -> dict[str, Room]:
    """In the order that they were entered, each followed by the corridors that were walked from it."""
    dungeon, progress = position.dungeon, position.progress
    walked = set(progress.corridors)
    seen: dict[str, Room] = {}
    for first in (*progress.route, progress.room, *progress.corridors):
        queue = [first]
        for room in (dungeon.rooms[index] for index in queue):
            if room.map_id not in seen:
                seen[room.map_id] = room
                queue += (beyond for beyond, _ in known_exits(dungeon, progress, room.id) if beyond in walked)
    return seen | position.made_up


def _ways(position: Position, rooms: dict[str, Room], numbers: dict[str, int]) -> Iterator[_Way]:
    dungeon, progress, carried = position.dungeon, position.progress, position.snapshot.state.carried
    joined = set()
    for key, room in rooms.items():
        for index, passage in () if key in position.made_up else known_exits(dungeon, progress, room.id):
            beyond = dungeon.rooms[index]
            if (beyond.map_id, key) in joined:
                continue
            joined.add((key, beyond.map_id))
            door = SeenDoor(room=numbers[key], to=numbers.get(beyond.map_id), name=beyond.door, at=(0, 0), path=())
            if passage:
                door = evolve(
                    door,
                    name=passage.name_from(room.id) or door.name,
                    kind=passage.kind,
                    locked=is_locked(passage, progress, carried),
                    one_way=passage.one_way and door.to is not None,
                    was_hidden=passage.hidden,
                )
            yield _Way(key, beyond.map_id, door)
    for one in position.expedition.made_up:
        yield _Way(one.beside, one.name, SeenDoor(room=numbers[one.beside], to=numbers[one.name], at=(0, 0), path=()))


def _on_the_plan(position: Position, ways: list[_Way]) -> tuple[dict[str, Rect], list[SeenDoor]]:
    mapped, made_up = shapes_of(position.dungeon), position.expedition.made_up
    rects = {key: mapped.rects[key] for key, room in position.rooms.items() if _is_seen(position, room)}
    for one in made_up:
        free = (rect for rect in places_beside(rects[one.beside], MADE_UP_SIDE) if _is_clear(rect, rects))
        rects[one.name] = next(free)
    added = Shapes(rects, {(one.beside, one.name): () for one in made_up})
    doors = []
    for start, end, door in ways:
        link = (added if end in position.made_up else mapped).link(start, end)
        path = (*link.cells[: link.door + 1], link.beyond) if door.to is None else link.cells
        doors.append(evolve(door, at=link.cells[link.door], path=path))
    return rects, doors


def _is_seen(position: Position, room: Room) -> bool:
    return room.map_id not in position.made_up and (position.has_seen(room) or room.id == position.progress.room)


def _is_clear(rect: Rect, rects: dict[str, Rect]) -> bool:
    return not any(map(rect.grown(1).meets, rects.values()))


def _on_a_grid(rooms: list[str], ways: list[_Way]) -> tuple[dict[str, Rect], list[SeenDoor]]:
    """Places are given out in the order that doors were seen, so a room stands where its unexplored door led."""
    onward: dict[str, list[str]] = {room: [] for room in rooms}
    for way in ways:
        onward[way.start].append(way.place_key)
    places: dict[str, Point] = {}
    taken: set[Point] = set()
    last = -2, 0
    for room in rooms:
        for key in (room, *onward[room]):
            if key not in places:
                places[key] = free_place_beside(places.get(room, last), taken)
                taken.add(places[key])
        last = places[room]
    routes = door_routes(places, ((way.start, way.place_key) for way in ways))
    paths = (routes[way.start, way.place_key] for way in ways)
    doors = [evolve(way.door, at=path[1], path=tuple(path)) for way, path in zip(ways, paths, strict=True)]
    return {room: Rect(*places[room]) for room in rooms}, doors
