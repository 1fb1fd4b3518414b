"""The map as the party knows it: the rooms behind, and the signs on the doors ahead.

A generated dungeon's shape and its boss are known from the start. An adventure's rooms are not on the map until found.
"""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from dungeon_tui.rules.core.carried import NOTHING_CARRIED, Carried
from dungeon_tui.rules.core.dungeon import Cell, DoorKind, Dungeon, Role, Room
from dungeon_tui.rules.core.exploring import Survey, known_exits, survey, tokens_lacking
from dungeon_tui.rules.core.progress import Progress
from dungeon_tui.rules.core.story_choices import StoryChoice
from dungeon_tui.rules.core.wording import joined, listed

_BY_DANGER = {
    Role.FIGHT: {1: "easy fight", 2: "fight", 3: "hard fight"},
    Role.HAZARD: {1: "hazard", 2: "hazard", 3: "bad hazard"},
}


class RoomStatus(StrEnum):
    HERE = "here"
    CLEARED = "cleared"
    AHEAD = "ahead"
    PASSED_BY = "passed by"


class MapRoom(NamedTuple):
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
    lit: bool = False
    # These are empty until the party has been inside, except that scouting shows a room's shape.
    name: str = ""
    text: str = ""
    rect: tuple[int, ...] = ()
    round: bool = False


class MapDoor(NamedTuple):
    """A door of an adventure that the party has seen."""

    ends: tuple[str, ...]  # a one-way door leads from the first to the second
    name: str
    kind: DoorKind
    at: Cell
    one_way: bool
    was_hidden: bool
    needs: str  # the tokens that it still lacks, if it is locked


def door_signs(room: Room) -> str:
    """What a door gives away: `hard fight, loot`."""
    kind = _BY_DANGER.get(room.role, {}).get(room.danger, room.role.value)
    if room.role is Role.EMPTY and room.lit:
        kind = "empty, lit"
    return joined(", ", kind, "loot" if room.prize else "", "relic" if room.relic else "")


def story_signs(room: Room, carried: Carried) -> str:
    """What a generated story's door gives away, which is the two best things to be had: `story: relic or loot`."""
    outcomes = [choice.success for choice in _open_choices(room, carried)]
    gains = {
        "relic": any(outcome.relic for outcome in outcomes),
        "weaker boss": any(outcome.boss not in (None, "roused") for outcome in outcomes),
        "healing": any(outcome.heal for outcome in outcomes),
        "loot": any(outcome.supplies > 0 for outcome in outcomes),
        "map": any(outcome.scout for outcome in outcomes),
    }
    best = [gain for gain, is_there in gains.items() if is_there][:2]
    return joined(": ", door_signs(room), " or ".join(best))


def story_tests(room: Room, carried: Carried) -> str:
    tests = dict.fromkeys(choice.test for choice in _open_choices(room, carried) if choice.test)
    return f"It may test {' or '.join(tests)}." if tests else ""


def _open_choices(room: Room, carried: Carried) -> list[StoryChoice]:
    return [choice for choice in room.choices if not choice.needs or carried.has_token(choice.needs)]


def known_map(
    dungeon: Dungeon, progress: Progress, carried: Carried = NOTHING_CARRIED, around: Survey | None = None
) -> tuple[MapRoom, ...]:
    """A caller that has made the survey already may pass it as `around`."""
    return tuple(_map_rooms(dungeon, progress, carried, around))


def known_doors(
    dungeon: Dungeon, progress: Progress, carried: Carried, around: Survey | None = None
) -> tuple[MapDoor, ...]:
    doors = {}
    for room in _rooms_seen_into(dungeon, progress, around or survey(dungeon, progress, carried)):
        for _, door in known_exits(dungeon, progress, room):
            if door and door.id not in doors:
                ends = tuple(dungeon.rooms[end].map_id for end in door.ends)
                needs = listed(tokens_lacking(door, progress, carried))
                doors[door.id] = MapDoor(
                    ends, door.name_from(room), door.kind, door.at, door.one_way, door.hidden, needs
                )
    return tuple(doors.values())


def rooms_ahead(dungeon: Dungeon, progress: Progress, doors: list[Room]) -> list[MapRoom]:
    """The rooms that a party can choose a door by. In a scouted generated dungeon, each comes before those beyond."""
    if progress.scouted and not dungeon.plot:
        ahead = [dungeon.rooms[room] for room in sorted(_within_reach(dungeon, progress, {progress.room}))[1:]]
        exits = (tuple(dungeon.rooms[beyond].map_id for beyond in room.exits) for room in ahead)
        return [_with_signs(room, RoomStatus.AHEAD, progress, ids) for room, ids in zip(ahead, exits, strict=True)]
    return [_with_signs(room, RoomStatus.AHEAD, progress, ()) for room in doors]


def _with_signs(room: Room, status: RoomStatus, progress: Progress, exits: tuple[str, ...]) -> MapRoom:
    return MapRoom(
        id=room.map_id,
        depth=room.depth,
        lane=room.lane,
        exits=exits,
        mark=status,
        role=room.role,
        danger=room.danger,
        prize=room.prize,
        signs=door_signs(room),
        fled=room.id in progress.fled,
        relic=bool(room.relic),
        lit=room.lit,
    )


def _rooms_seen_into(dungeon: Dungeon, progress: Progress, around: Survey) -> set[int]:
    """The rooms and corridors whose doors the party knows."""
    seen = {*progress.route, *progress.corridors, *around.walkable}
    return seen | _within_reach(dungeon, progress, seen) if progress.scouted else seen


def _within_reach(dungeon: Dungeon, progress: Progress, starts: set[int]) -> set[int]:
    """Every room that known doors lead to, locked or not."""
    reached, queue = set(starts), list(starts)
    for here in queue:
        new = [beyond for beyond, _ in known_exits(dungeon, progress, here) if beyond not in reached]
        reached.update(new)
        queue += new
    return reached


def _map_rooms(dungeon: Dungeon, progress: Progress, carried: Carried, around: Survey | None) -> Iterator[MapRoom]:
    # Whether an adventure's room can still be reached may depend on doors that the party has not seen.
    ahead = set(range(len(dungeon.rooms))) if dungeon.plot else _within_reach(dungeon, progress, {progress.room})
    cleared = set(progress.route)
    entered = {*cleared, *progress.fled, progress.room}
    if dungeon.plot:
        seen_into = _rooms_seen_into(dungeon, progress, around or survey(dungeon, progress, carried))
    else:
        seen_into = {*progress.route, *(ahead if progress.scouted else ())}
    signed = seen_into | {beyond for room in seen_into for beyond, _ in known_exits(dungeon, progress, room)}
    for room in dungeon.rooms:
        if dungeon.plot and room.id not in signed and room.id not in entered:
            continue
        exits: tuple[str, ...] = ()
        if room.id in seen_into or not dungeon.plot:
            exits = tuple(dungeon.rooms[beyond].map_id for beyond, _ in known_exits(dungeon, progress, room.id))
        if room.id == progress.room:
            mark = RoomStatus.HERE
        elif room.id in cleared or (room.role is Role.CORRIDOR and room.id in seen_into):
            mark = RoomStatus.CLEARED
        else:
            mark = RoomStatus.AHEAD if room.id in ahead else RoomStatus.PASSED_BY
        if room.id not in signed and room.id not in entered and room.role is not Role.BOSS:
            yield MapRoom(room.map_id, room.depth, room.lane, exits, mark, role=None)
            continue
        known = _with_signs(room, mark, progress, exits)
        if room.id in entered or mark is RoomStatus.CLEARED:
            known = known._replace(name=room.name, text=room.text)
        if room.id in entered or room.id in seen_into:
            known = known._replace(rect=room.rect, round=room.round)
        yield known
