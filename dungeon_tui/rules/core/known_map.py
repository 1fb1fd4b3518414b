"""The map as the party knows it: the rooms behind, the signs on the doors ahead, and where the boss waits."""

from collections.abc import Iterator
from enum import StrEnum
from functools import cache

from attrs import frozen

from dungeon_tui.rules.core.dungeon import Dungeon, Role, Room
from dungeon_tui.rules.core.progress import Progress
from dungeon_tui.rules.core.wording import joined

_BY_DANGER = {
    Role.FIGHT: {1: "easy fight", 2: "fight", 3: "hard fight"},
    Role.HAZARD: {1: "hazard", 2: "hazard", 3: "bad hazard"},
}


class RoomStatus(StrEnum):
    HERE = "here"
    CLEARED = "cleared"
    AHEAD = "ahead"
    PASSED_BY = "passed by"


@frozen
class MapRoom:
    id: str
    depth: int
    lane: int
    exits: tuple[str, ...]
    mark: RoomStatus
    role: Role | None  # None while the party cannot know
    danger: int = 0
    prize: bool = False
    signs: str = ""
    fled: bool = False
    relic: bool = False


@cache
def room_id(room: int) -> str:
    return f"room-{room:02}"


def door_signs(room: Room) -> str:
    """What a door gives away: `hard fight, loot`."""
    kind = _BY_DANGER.get(room.role, {}).get(room.danger, room.role.value)
    return joined(", ", kind, "loot" if room.prize else "", "relic" if room.relic else "")


def known_map(dungeon: Dungeon, progress: Progress) -> tuple[MapRoom, ...]:
    return tuple(_map_rooms(dungeon, progress))


def rooms_ahead(dungeon: Dungeon, progress: Progress) -> list[MapRoom]:
    """The rooms still to come whose signs the party knows, which is all that it can choose a door by."""
    if progress.scouted:
        reachable = _reachable(dungeon, progress) - {progress.room, *progress.route}
        return [_known(room, RoomStatus.AHEAD, progress) for room in dungeon.rooms if room.id in reachable]
    return [_known(dungeon.rooms[door], RoomStatus.AHEAD, progress) for door in dungeon.rooms[progress.room].exits]


def _unknown(room: Room, status: RoomStatus) -> MapRoom:
    return MapRoom(room_id(room.id), room.depth, room.lane, tuple(map(room_id, room.exits)), status, role=None)


def _known(room: Room, status: RoomStatus, progress: Progress) -> MapRoom:
    return MapRoom(
        id=room_id(room.id),
        depth=room.depth,
        lane=room.lane,
        exits=tuple(map(room_id, room.exits)),
        mark=status,
        role=room.role,
        danger=room.danger,
        prize=room.prize,
        signs=door_signs(room),
        fled=room.id in progress.fled,
        relic=room.relic,
    )


def _reachable(dungeon: Dungeon, progress: Progress) -> set[int]:
    reachable = {progress.room}
    for room in dungeon.rooms:
        if room.id in reachable:
            reachable.update(room.exits)
    return reachable


def _map_rooms(dungeon: Dungeon, progress: Progress) -> Iterator[MapRoom]:
    seen = {door for cleared in progress.route for door in dungeon.rooms[cleared].exits} | set(progress.route)
    reachable = _reachable(dungeon, progress)
    for room in dungeon.rooms:
        if room.id == progress.room:
            mark = RoomStatus.HERE
        elif room.id in progress.route:
            mark = RoomStatus.CLEARED
        else:
            mark = RoomStatus.AHEAD if room.id in reachable else RoomStatus.PASSED_BY
        if room.id in seen or room.role is Role.BOSS or (progress.scouted and mark is RoomStatus.AHEAD):
            yield _known(room, mark, progress)
        else:
            yield _unknown(room, mark)
