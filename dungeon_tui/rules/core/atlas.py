"""The written themes and layouts, and how a seed makes a dungeon of them."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from attrs import asdict, evolve, frozen

from dungeon_tui.rules.core.dungeon import DEPTH, ENTRANCE, LANES, Dungeon, Place, Role, Room

T = TypeVar("T")
Below = Callable[[int], int]

MIDDLE = LANES // 2
LOTS = 2**48


@frozen
class Slot:
    role: Role
    danger: int = 1
    prize: bool = False


@frozen
class Theme:
    name: str
    places: tuple[Place, ...]


@frozen
class Atlas:
    themes: dict[str, Theme]
    bags: dict[str, tuple[Slot, ...]]
    layouts: tuple[tuple[str, ...], ...]  # for each depth before the boss, the bag that its rooms come from


def make_dungeon(atlas: Atlas, below: Below) -> Dungeon:
    """`below(n)` must give a number from 0 to n - 1. The same numbers give the same dungeon."""
    theme = sorted(atlas.themes)[below(len(atlas.themes))]
    unused = _shuffled(atlas.themes[theme].places, below)
    rooms: list[Room] = []

    def add(slot: Slot, depth: int, lane: int) -> None:
        place = next(place for place in unused if place.role is slot.role)
        # A theme that runs out of places for a role starts on them again.
        unused.remove(place)
        unused.append(place)
        rooms.append(
            Room(
                **asdict(place, recurse=False) | asdict(slot, recurse=False),
                id=len(rooms),
                depth=depth,
                lane=lane,
                lot=below(LOTS),
            )
        )

    add(Slot(Role.ENTRANCE), 0, MIDDLE)
    for depth, bag in enumerate(atlas.layouts[below(len(atlas.layouts))], start=1):
        for lane, slot in enumerate(_shuffled(atlas.bags[bag], below)[:LANES]):
            add(slot, depth, lane)
    add(Slot(Role.BOSS, danger=3), DEPTH, MIDDLE)
    joined = (evolve(room, exits=_exits(room, rooms, below)) for room in rooms)
    return Dungeon(theme, atlas.themes[theme].name, tuple(joined))


def _exits(room: Room, rooms: list[Room], below: Below) -> tuple[int, ...]:
    """Straight on and a lane aside, so every room is reachable and every fork before the last is a real one."""
    doors = [ahead for ahead in rooms if ahead.depth == room.depth + 1 and abs(ahead.lane - room.lane) <= 1]
    if len(doors) == LANES and room.id != ENTRANCE:
        walled_up = (0, LANES - 1, None)[below(3)]
        doors = [door for door in doors if door.lane != walled_up]
    return tuple(door.id for door in doors)


def _shuffled(things: Iterable[T], below: Below) -> list[T]:
    left = list(things)
    return [left.pop(below(size)) for size in range(len(left), 0, -1)]
