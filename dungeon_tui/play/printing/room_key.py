"""The key to the map: what each room is called there, and where its doors lead."""

import re
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from dungeon_tui.rules.core.adventures.model import Adventure, WrittenRoom
from dungeon_tui.rules.core.dungeon import Dungeon, Passage, Role, Room
from dungeon_tui.rules.core.wording import listed

_KIND_WORDS = {"door": "", "opening": "", "double": "double doors", "narrow": "narrow way"}


class WayOut(NamedTuple):
    door: str
    kind: str
    to: list[Room]
    by_corridor: bool
    notes: list[str]


def as_written(adventure: Adventure, room: Room) -> WrittenRoom:
    """The game may have added a way in, which nobody wrote."""
    return adventure.rooms.get(room.key, WrittenRoom())


def room_numbers(adventure: Adventure, dungeon: Dungeon) -> dict[int, str]:
    """By room id, in the order of the numbers. The author's are kept, and a corridor with nothing to tell has none."""
    written = {room.id: as_written(adventure, room).number for room in dungeon.rooms}
    taken = set(written.values())
    free = (number for number in map(str, count(1)) if number not in taken)
    notable = {end for door in dungeon.passages if _has_catch(door) for end in door.ends}
    numbers = {
        room.id: written[room.id] or next(free)
        for room in dungeon.rooms
        if room.role is not Role.CORRIDOR
        or room.id in notable
        or any((room.text, written[room.id], as_written(adventure, room).secret))
    }
    return dict(sorted(numbers.items(), key=lambda pair: re.sub(r"\d+", lambda digits: digits[0].zfill(8), pair[1])))


def _has_catch(door: Passage) -> bool:
    return bool(door.needs or door.hidden or door.one_way)


def ways_out(dungeon: Dungeon, numbers: dict[int, str], room: Room) -> Iterator[WayOut]:
    for beyond in room.exits:
        door = dungeon.passage(room.id, beyond)
        assert door
        notes = [
            "hidden" if door.hidden else "",
            "one way" if door.one_way else "",
            f"needs {listed(door.needs)}" if door.needs else "",
        ]
        name = door.name_from(room.id) or dungeon.rooms[beyond].door
        reached = _rooms_beyond(dungeon, numbers, room.id, beyond)
        yield WayOut(
            name, _KIND_WORDS.get(door.kind, door.kind), reached, beyond not in numbers, list(filter(None, notes))
        )


def _rooms_beyond(dungeon: Dungeon, numbers: dict[int, str], here: int, beyond: int) -> list[Room]:
    """The numbered rooms that a door leads to, through any corridors."""
    seen, queue = {here, beyond}, [beyond]
    for room in queue:
        if room not in numbers:
            new = [one for one in dungeon.rooms[room].exits if one not in seen]
            seen.update(new)
            queue += new
    return [dungeon.rooms[room] for room in queue if room in numbers]
