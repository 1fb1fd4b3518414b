"""The ways from one room to another, and what stands in them."""

from collections.abc import Callable, Iterator
from itertools import pairwise

from attrs import frozen

from dungeon_tui.play.table.dungeon.position import Position
from dungeon_tui.rules.core.dungeon import Passage, Role, Room
from dungeon_tui.rules.core.exploring import is_locked, tokens_lacking
from dungeon_tui.rules.core.wording import listed


@frozen
class Way:
    rooms: tuple[Room, ...]  # from where it starts to where it ends
    doors: tuple[tuple[Passage, str], ...] = ()  # each with its name from this side

    @property
    def end(self) -> Room:
        return self.rooms[-1]

    @property
    def door_names(self) -> list[str]:
        return [name for _, name in self.doors if name] or ([self.end.door] if self.end.door else [])


def is_hidden(position: Position, door: Passage) -> bool:
    return door.hidden and door.id not in position.progress.found


def lacking(position: Position, way: Way) -> list[str]:
    """The tokens that its locks still call for."""
    carried = position.snapshot.state.carried
    needs = (token for door, _ in way.doors for token in tokens_lacking(door, position.progress, carried))
    return list(dict.fromkeys(needs))


def obstacle(position: Position, way: Way) -> str:
    """Why the party cannot go that way, or an empty string."""
    for door, name in way.doors:
        if is_hidden(position, door):
            return f"{name or 'the door'} is hidden, and the party has not found it"
        if tokens := tokens_lacking(door, position.progress, position.snapshot.state.carried):
            return f"{name or 'the door'} is locked, and needs {listed(tokens)}{_where_left(position, tokens[0])}"
    return ""


def _where_left(position: Position, token: str) -> str:
    for visit in position.expedition.visits:
        if token.casefold() in map(str.casefold, visit.tokens):
            return f"; {token} was left in {position.rooms[visit.room].name}"
    return ""


def exits(position: Position, room: Room) -> list[Way]:
    """Every way out, through any corridors. A corridor is listed too only if it has something in it."""
    made_up = position.expedition.made_up
    if room.map_id in position.made_up:
        ways = [Way((room, position.rooms[one.beside])) for one in made_up if one.name == room.map_id]
    else:
        found = _best_ways(position, room, lambda through: through.role is Role.CORRIDOR)
        ways = [way for way in found.values() if is_a_stop(position, way.end)]
    return [*ways, *(Way((room, position.made_up[one.name])) for one in made_up if one.beside == room.map_id)]


def is_a_stop(position: Position, room: Room) -> bool:
    has_something = room.text or room.gives or room.relic or room.map_id in position.held.secrets
    return room.role is not Role.CORRIDOR or bool(has_something)


def way_to(position: Position, goal: Room) -> Way | None:
    """D9: the party can walk through corridors, and through the rooms that it has seen unless foes wait there."""

    def can_be_crossed(room: Room) -> bool:
        return room.role is Role.CORRIDOR or (position.has_seen(room) and not position.visit(room).foes)

    start = position.dungeon.rooms[position.room.id]
    way = Way((start,)) if goal.id == start.id else _best_ways(position, start, can_be_crossed).get(goal.id)
    return way if way is None or way.end is goal else Way((*way.rooms, goal), way.doors)


def _best_ways(position: Position, start: Room, can_be_crossed: Callable[[Room], bool]) -> dict[int, Way]:
    """The shortest open way to each room, or else the shortest that is locked or hidden."""
    carried = position.snapshot.state.carried

    def is_open(door: Passage) -> bool:
        return not is_hidden(position, door) and not is_locked(door, position.progress, carried)

    paths = _paths(position, start, can_be_crossed, lambda door: True)
    paths |= _paths(position, start, can_be_crossed, is_open)
    return {end: _way(position, path) for end, path in paths.items() if end != start.id}


def _paths(
    position: Position, start: Room, can_be_crossed: Callable[[Room], bool], can_pass: Callable[[Passage], bool]
) -> dict[int, tuple[Room, ...]]:
    paths: dict[int, tuple[Room, ...]] = {start.id: (start,)}
    queue = [start]
    for here in queue:
        for beyond in _neighbours(position, here):
            door = position.dungeon.passage(here.id, beyond.id)
            if beyond.id not in paths and (door is None or can_pass(door)):
                paths[beyond.id] = *paths[here.id], beyond
                if can_be_crossed(beyond):
                    queue.append(beyond)
    return paths


def _neighbours(position: Position, room: Room) -> Iterator[Room]:
    """A generated dungeon's doors lead only onward in a crawl, but a party at a table can turn back."""
    rooms = position.dungeon.rooms
    yield from (rooms[beyond] for beyond in room.exits)
    if not position.dungeon.plot:
        yield from (rooms[seen] for seen in position.progress.route if room.id in rooms[seen].exits)


def _way(position: Position, rooms: tuple[Room, ...]) -> Way:
    doors = ((position.dungeon.passage(here.id, beyond.id), here.id) for here, beyond in pairwise(rooms))
    return Way(rooms, tuple((door, door.name_from(side)) for door, side in doors if door))
