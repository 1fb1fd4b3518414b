"""Which room a game master means: by its id or name, its door's name, or its number among the exits."""

from collections.abc import Callable, Iterable

from dungeon_tui.play.table.dungeon.position import Position
from dungeon_tui.play.table.dungeon.ways import Way, exits
from dungeon_tui.play.table.syntax.words import normalised, or_list
from dungeon_tui.rules.core.dungeon import Room
from dungeon_tui.rules.core.errors import RefusedError, unknown_name

BACK = "back"


def exits_have_numbers(position: Position) -> bool:
    """An author who numbers the rooms would have two meanings for `go 2`."""
    return not any(map(str.isdecimal, position.rooms))


def find_room(position: Position, typed: str) -> tuple[Room, Way | None]:
    """The room, and the exit that leads to it if it was named by that. A whole name beats the start of one."""
    rooms, ways, wanted = position.rooms, exits(position, position.room), normalised(typed)
    if room := next((room for key, room in rooms.items() if normalised(key) == wanted), None):
        return room, None
    if typed.isdecimal() and exits_have_numbers(position):
        if not 0 < int(typed) <= len(ways):
            raise RefusedError(f"there is no exit {typed[:20]}; look lists the exits")
        return ways[int(typed) - 1].end, ways[int(typed) - 1]
    if wanted == BACK:
        if not position.expedition.came_from:
            raise RefusedError("the party has come from nowhere that it could go back to")
        return rooms[position.expedition.came_from], None
    for fits in (_is_whole, _is_start, _is_start_of_a_word):
        found: list[tuple[Room, Way | None]] = [(way.end, None) for way in ways if _is_named(way.end, wanted, fits)]
        found = found or [(way.end, way) for way in ways if _any_fits(way.door_names, wanted, fits)]
        found = found or [(room, None) for room in rooms.values() if _is_named(room, wanted, fits)]
        if len(found) > 1:
            raise RefusedError(f"{typed[:60]!r} could be {or_list([room.map_id for room, _ in found])}")
        if found:
            return found[0]
    near = [name for way in ways for name in (way.end.map_id, *way.door_names)]
    raise unknown_name("room or door", typed, near, lead="no")


def _is_named(room: Room, wanted: str, fits: Callable[[str, str], bool]) -> bool:
    return _any_fits((room.map_id, room.name), wanted, fits)


def _any_fits(names: Iterable[str], wanted: str, fits: Callable[[str, str], bool]) -> bool:
    return bool(wanted.strip("-")) and any(fits(normalised(name), wanted) for name in names)


def _is_whole(name: str, wanted: str) -> bool:
    return name in (wanted, f"the-{wanted}")


def _is_start(name: str, wanted: str) -> bool:
    return name.startswith((wanted, f"the-{wanted}"))


def _is_start_of_a_word(name: str, wanted: str) -> bool:
    return f"-{wanted}" in name
