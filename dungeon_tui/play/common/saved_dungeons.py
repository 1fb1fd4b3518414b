"""Whether a saved dungeon holds together. Rooms and doors are known by number, so one edit can break a far room."""

from collections.abc import Iterable

from dungeon_tui.rules.core.dungeon import Dungeon
from dungeon_tui.rules.core.progress import Progress


def check_dungeon(dungeon: Dungeon) -> None:
    numbers = {"room": [room.id for room in dungeon.rooms], "door": [door.id for door in dungeon.passages]}
    for what, ids in numbers.items():
        if ids != list(range(len(ids))):
            raise ValueError(f"its dungeon's {what}s are not numbered in order")
    if any(len(passage.ends) != 2 for passage in dungeon.passages):
        raise ValueError("a door of its dungeon does not have two ends")
    check_rooms(dungeon, (beyond for room in dungeon.rooms for beyond in room.exits))
    check_rooms(dungeon, (end for passage in dungeon.passages for end in passage.ends))


def check_progress(dungeon: Dungeon, progress: Progress) -> None:
    check_rooms(dungeon, (progress.room, *progress.route, *progress.fled, *progress.corridors, progress.fork or 0))


def check_rooms(dungeon: Dungeon, numbers: Iterable[int]) -> None:
    for number in numbers:
        if not 0 <= number < len(dungeon.rooms):
            raise ValueError(f"its dungeon has no room {number}")
