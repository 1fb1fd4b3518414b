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
    """The walk to a room. The rest of its path can be traced back through `Survey.walkable`."""

    room: int
    before: int  # the room or corridor that its last door leads from
    fork: int  # the last room before it that is no corridor
    rooms_back: int = 0  # how many rooms the party must walk to stand in that one
    corridors: tuple[int, ...] = ()  # those on the way that the party has yet to walk
    locks: tuple[Passage, ...] = ()  # those on the way that the party has yet to open
    passage: Passage | None = None  # its last door, if that has anything to tell
    locked: bool = False


class Survey(NamedTuple):
    walkable: dict[int, Way]  # the cleared rooms and the corridors within reach, nearest first
    ways_on: list[Way]  # to each room beyond those, open ones first and then nearest first


def survey(dungeon: Dungeon, progress: Progress, carried: Carried) -> Survey:
    """From inside a room, it is as seen from the fork that the party came from."""
    start = progress.room if progress.room in progress.route else progress.last_fork
    cleared, walked = set(progress.route), set(progress.corridors)
    walkable = {start: Way(start, start, start)}
    ways_on: dict[int, Way] = {}
    queue = deque([start])
    while queue:
        here = queue.popleft()
        _, _, fork, rooms_back, corridors, locks, _, _ = walkable[here]
        if dungeon.rooms[here].role is Role.CORRIDOR:
            corridors += () if here in walked else (here,)
        elif here != start:
            fork, rooms_back = here, rooms_back + 1
        for beyond, passage in known_exits(dungeon, progress, here):
            if beyond in walkable:
                continue
            way = Way(beyond, here, fork, rooms_back, corridors, locks, passage)
            if passage and passage.needs and passage.id not in progress.opened:
                way = way._replace(locks=(*locks, passage), locked=is_locked(passage, progress, carried))
            if is_shut(dungeon.rooms[beyond], progress, carried):
                way = way._replace(locked=True)
            if not way.locked and (beyond in cleared or dungeon.rooms[beyond].role is Role.CORRIDOR):
                walkable[beyond] = way
                queue.append(beyond)
            elif beyond not in ways_on or (ways_on[beyond].locked and not way.locked):
                ways_on[beyond] = way
    new = [way for way in ways_on.values() if way.room not in walkable and way.room not in cleared]
    if dungeon.passages:
        new.sort(key=lambda way: (way.locked, way.rooms_back))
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


def tokens_to_enter(room: Room) -> list[str]:
    """A story whose every choice needs a token stays shut until the party has one of them. Other rooms need none."""
    tokens = [choice.needs for choice in room.choices]
    return list(dict.fromkeys(tokens)) if all(tokens) else []


def is_shut(room: Room, progress: Progress, carried: Carried) -> bool:
    """A party that has been inside has made its choice, and may have given up the token for it."""
    if not room.choices or room.id in progress.route or room.id in progress.fled:
        return False
    tokens = tokens_to_enter(room)
    return bool(tokens) and not any(map(carried.has_token, tokens))


def search_area(dungeon: Dungeon, walkable: Collection[int], room: int, covered: set[int]) -> list[int]:
    """A search covers a room and the corridors that lead from it, which are added to those `covered` before."""
    area = [room]
    for here in area:
        for beyond in dungeon.rooms[here].exits:
            if beyond in walkable and beyond not in covered and dungeon.rooms[beyond].role is Role.CORRIDOR:
                covered.add(beyond)
                area.append(beyond)
    return area


class Prospects(NamedTuple):
    """The most that a party could come to, if every choice and throw went its way."""

    rooms: set[int]
    tokens: set[str]  # in lower case
    can_end: bool


def prospects(dungeon: Dungeon, progress: Progress, carried: Carried) -> Prospects:
    """It takes every hidden door to be found, and no token to be lost, so it never gives up too soon."""
    cleared, opened = set(progress.route), set(progress.opened)
    tokens = {token.name.casefold() for token in carried.tokens}
    waiting: dict[str, list[int]] = {}  # by token, the rooms to look at again once it is had
    reached, queue, can_end = {progress.room}, [progress.room], False
    while queue:
        room = dungeon.rooms[queue.pop()]
        gained: list[str] = []
        if room.id not in cleared:
            to_enter = [] if room.id in progress.fled else [token.casefold() for token in tokens_to_enter(room)]
            if to_enter and tokens.isdisjoint(to_enter):
                for token in to_enter:
                    waiting.setdefault(token, []).append(room.id)
                continue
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
            needs = door.needs if door and door.id not in opened else ()
            if needs and (lacking := [token for token in map(str.casefold, needs) if token not in tokens]):
                waiting.setdefault(lacking[0], []).append(room.id)
            elif beyond not in reached:
                reached.add(beyond)
                queue.append(beyond)
    return Prospects(reached, tokens, can_end)
