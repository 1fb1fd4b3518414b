"""The map in words."""

from collections.abc import Iterator, Sequence
from string import ascii_lowercase

from dungeon_tui.play.crawl.session import Session
from dungeon_tui.play.maps.explored import Explored
from dungeon_tui.rules.core.dungeon import Role
from dungeon_tui.rules.core.known_map import MapDoor, MapRoom, RoomStatus
from dungeon_tui.rules.core.wording import counted, joined, listed, some_of

ROOMS_LISTED = 6
SCOUTED_LISTED = 5


def map_lines(session: Session, *, every_room: bool = False) -> Iterator[str]:
    if session.crawl.dungeon.plot:
        return _adventure_lines(Explored.of(session), every_room)
    return _depth_lines(session.map_rooms)


def _depth_lines(map_rooms: Sequence[MapRoom]) -> Iterator[str]:
    """Rooms that lie side by side are lettered, as in `3a`, so that each can say which it leads to."""
    depths: dict[int, list[MapRoom]] = {}
    for room in sorted(map_rooms, key=lambda room: (room.depth, room.lane)):
        if room.depth:
            depths.setdefault(room.depth, []).append(room)
    names = {
        room.id: f"{depth}{letter if len(rooms) > 1 else ''}"
        for depth, rooms in depths.items()
        for letter, room in zip(ascii_lowercase, rooms, strict=False)
    }
    for rooms in depths.values():
        for room in rooms:
            if room.fled or room.mark is not RoomStatus.PASSED_BY:
                is_behind = room.mark in (RoomStatus.CLEARED, RoomStatus.PASSED_BY)
                beyond = [] if is_behind else sorted(names[one] for one in room.exits)
                leads = f"leads to {listed(beyond)}" if beyond else ""
                yield joined("; ", f"Room {names[room.id]}: {room.signs or 'unknown'}{_visit_note(room)}", leads)


def _visit_note(room: MapRoom) -> str:
    if room.mark in (RoomStatus.HERE, RoomStatus.CLEARED):
        return f" ({room.mark}, fled earlier)" if room.fled else f" ({room.mark})"
    return " (fled)" if room.fled else ""


def _adventure_lines(explored: Explored, every_room: bool) -> Iterator[str]:
    """Every unexplored door is listed. Of the rooms behind, only the nearest are, unless all are asked for."""
    rooms = explored.dungeon.rooms
    yield f"You are in {_named(explored, explored.here)}."
    unexplored = list(_unexplored_lines(explored))
    yield "Unexplored, nearest first:" if unexplored else "No door that you know of is unexplored."
    yield from unexplored
    nearest_first = dict.fromkeys([explored.here, *(rooms[room].map_id for room in explored.around.walkable)])
    known = [room for room in nearest_first | dict.fromkeys(explored.numbers) if room in explored.numbers]
    shown = known if every_room else known[:ROOMS_LISTED]
    doors = {ends: door for door in explored.doors for ends in (door.ends, door.ends[::-1])}
    yield "Rooms that you know, nearest first:"
    for room in shown:
        ways = "; ".join(_ways_from(explored, doors, room))
        yield f"  {_named(explored, room)} " + (f"leads to {ways}." if ways else "has no way on that you know of.")
    if len(known) > len(shown):
        yield f"Type map all for the other {counted(len(known) - len(shown), 'room')}."


def _unexplored_lines(explored: Explored) -> Iterator[str]:
    for room_id, (way, approach) in explored.unexplored.items():
        room = explored.rooms[room_id]
        if room.id == explored.here:
            continue
        fork = explored.dungeon.rooms[way.fork].map_id
        where = "here" if fork == explored.here else f"in {_named(explored, fork)}"
        beyond = some_of([one.signs.partition(",")[0] for one in _scouted_beyond(explored, room)], SCOUTED_LISTED)
        yield joined(
            " ",
            f"  {approach.label}, {where}: {room.signs}{_visit_note(room)}.",
            f"Locked: needs {approach.needs}." if approach.needs else "",
            "One way." if way.passage and way.passage.one_way else "",
            f"Beyond it: {beyond}." if beyond else "",
        )


def _scouted_beyond(explored: Explored, first: MapRoom) -> list[MapRoom]:
    """Nearest first."""
    queue, reached = [first], {first.id, *explored.numbers}
    for room in queue:
        new = [one for one in room.exits if one not in reached and explored.rooms[one].mark is not RoomStatus.CLEARED]
        reached.update(new)
        queue += [explored.rooms[one] for one in new]
    return [room for room in queue[1:] if room.role is not Role.CORRIDOR]


def _ways_from(explored: Explored, doors: dict[tuple[str, ...], MapDoor], start: str) -> Iterator[str]:
    """Corridors are followed to the rooms at their ends."""
    queue: list[tuple[str, tuple[str, ...]]] = [(start, ())]
    reached = {start}
    for here, notes_so_far in queue:
        for beyond in explored.rooms[here].exits:
            if beyond in reached:
                continue
            reached.add(beyond)
            door = doors[here, beyond]
            notes = (*notes_so_far, *_door_notes(door))
            if explored.rooms[beyond].role is Role.CORRIDOR and not door.needs:
                queue.append((beyond, notes))
            else:
                yield joined(", ", _named(explored, beyond), *dict.fromkeys(notes))


def _door_notes(door: MapDoor) -> Iterator[str]:
    if door.needs:
        yield "locked"
    if door.was_hidden:
        yield "by a secret door"
    if door.one_way:
        yield "one way"


def _named(explored: Explored, room_id: str) -> str:
    room, number = explored.rooms[room_id], explored.numbers.get(room_id)
    if not room.name:
        return f"an unexplored room ({room.signs})"
    return f"{room.name} (room {number})" if number else room.name
