"""D9: where the party can go. It walks for nothing through corridors and cleared rooms, as far as any new door.

A generated dungeon's doors lead only onward, so there these are just the doors of the room that it stands in.
"""

from collections import deque
from collections.abc import Collection, Iterator
from typing import NamedTuple

from dungeon_tui.rules.core.carried import Carried
from dungeon_tui.rules.core.dungeon import Dungeon, Passage, Role, Room
from dungeon_tui.rules.core.progress import Progress


class Way(NamedTuple):
    """The walk to a room."""

    room: int
    through: tuple[int, ...]  # the rooms and corridors before it, from where the party stands
    passage: Passage | None = None  # its last door, if that has anything to tell
    locked: bool = False


class Survey(NamedTuple):
    walkable: dict[int, Way]  # the cleared rooms and the corridors within reach, nearest first
    ways_on: list[Way]  # to each room beyond those, open ones first and then nearest first


def survey(dungeon: Dungeon, progress: Progress, carried: Carried) -> Survey:
    """From inside a room, it is as seen from the fork that the party came from."""
    start = progress.room if progress.room in progress.route else progress.last_fork
    cleared = set(progress.route)
    walkable = {start: Way(start, ())}
    ways_on: dict[int, Way] = {}
    queue = deque([start])
    while queue:
        here = queue.popleft()
        through = (*walkable[here].through, here)
        for beyond, passage in known_exits(dungeon, progress, here):
            way = Way(beyond, through, passage, passage is not None and is_locked(passage, progress, carried))
            if beyond in walkable:
                continue
            if not way.locked and (beyond in cleared or dungeon.rooms[beyond].role is Role.CORRIDOR):
                walkable[beyond] = way
                queue.append(beyond)
            elif beyond not in ways_on or (ways_on[beyond].locked and not way.locked):
                ways_on[beyond] = way
    new = [way for way in ways_on.values() if way.room not in walkable and way.room not in cleared]
    if dungeon.passages:
        new.sort(key=lambda way: (way.locked, len(rooms_passed(dungeon, way))))
    return Survey(walkable, new)


def known_exits(dungeon: Dungeon, progress: Progress, room: int) -> Iterator[tuple[int, Passage | None]]:
    for beyond in dungeon.rooms[room].exits:
        passage = dungeon.passage(room, beyond)
        if passage is None or not passage.hidden or passage.id in progress.found:
            yield beyond, passage


def is_locked(passage: Passage, progress: Progress, carried: Carried) -> bool:
    return bool(passage.needs and tokens_lacking(passage, progress, carried))


def tokens_lacking(passage: Passage, progress: Progress, carried: Carried) -> list[str]:
    """A door that the party has been through stays open, whatever becomes of its tokens."""
    if passage.id in progress.opened:
        return []
    return [token for token in passage.needs if not carried.has_token(token)]


def rooms_passed(dungeon: Dungeon, way: Way) -> list[Room]:
    """The rooms on the way, from the one where the party stands, without the corridors."""
    return [dungeon.rooms[room] for room in way.through if dungeon.rooms[room].role is not Role.CORRIDOR]


def search_area(dungeon: Dungeon, walkable: Collection[int], room: int) -> tuple[int, ...]:
    """A search covers a room and the corridors that lead from it."""
    area = [room]
    for here in area:
        for beyond in dungeon.rooms[here].exits:
            if beyond in walkable and beyond not in area and dungeon.rooms[beyond].role is Role.CORRIDOR:
                area.append(beyond)
    return tuple(area)


class Prospects(NamedTuple):
    """The most that a party could come to, if every choice and throw went its way."""

    rooms: set[int]
    tokens: set[str]  # in lower case
    can_end: bool


def prospects(dungeon: Dungeon, progress: Progress, carried: Carried) -> Prospects:
    """It takes every hidden door to be found, and no token to be lost, so it never gives up too soon."""
    cleared = set(progress.route)
    tokens = {token.name.casefold() for token in carried.tokens}
    waiting: dict[str, list[int]] = {}  # by token, the rooms to look at again once it is had
    reached, queue, can_end = {progress.room}, [progress.room], False
    while queue:
        room = dungeon.rooms[queue.pop()]
        gained: list[str] = []
        if room.id not in cleared:
            gained += room.gives
            can_end = can_end or room.role is Role.BOSS or progress.ends_with_fight_in(room.id)
            for choice in room.choices:
                if choice.needs and choice.needs.casefold() not in tokens:
                    waiting.setdefault(choice.needs.casefold(), []).append(room.id)
                    continue
                gained += [token for outcome in choice.outcomes for token in outcome.gives]
                can_end = can_end or any(outcome.ending for outcome in choice.outcomes)
        for token in map(str.casefold, gained):
            tokens.add(token)
            queue += waiting.pop(token, ())
        if room.role is Role.BOSS:  # Clearing it ends the crawl, so nothing lies beyond it.
            continue
        for beyond in room.exits:
            door = dungeon.passage(room.id, beyond)
            needs = door.needs if door and door.id not in progress.opened else ()
            if lacking := [token for token in map(str.casefold, needs) if token not in tokens]:
                waiting.setdefault(lacking[0], []).append(room.id)
            elif beyond not in reached:
                reached.add(beyond)
                queue.append(beyond)
    return Prospects(reached, tokens, can_end)
