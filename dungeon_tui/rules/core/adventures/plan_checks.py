"""The problems of an adventure's floor plan."""

from collections.abc import Iterator, Mapping

from dungeon_tui.rules.core.adventures.model import Adventure
from dungeon_tui.rules.core.dungeon import Cell
from dungeon_tui.rules.core.pack_checks import Problem

Rect = tuple[int, ...]
_A_CELL = "a cell is two numbers, x and y"


def plan_problems(adventure: Adventure) -> Iterator[Problem]:
    for name, cells in (("water", adventure.water), ("columns", adventure.columns)):
        if odd := [number for number, cell in enumerate(cells, start=1) if len(cell) != 2]:
            yield Problem(("adventure", name, odd[0]), _A_CELL)
    rects = {key: room.rect for key, room in adventure.rooms.items() if len(room.rect) == 4 and min(room.rect[2:]) > 0}
    for key, room in adventure.rooms.items():
        if room.rect and key not in rects:
            yield Problem(("rooms", key, "rect"), "is four numbers: x, y, and a width and a height of at least 1")
        for number, one in enumerate(room.exits, start=1):
            path = "rooms", key, "exits", number, "at"
            if one.at and len(one.at) != 2:
                yield Problem(path, _A_CELL)
            elif one.at and all(end in rects and not _touches(rects[end], one.at) for end in (key, one.to)):
                yield Problem(path, f"the cell {list(one.at)} touches neither {key} nor {one.to}")
    yield from _overlaps(rects)


def _touches(rect: Rect, cell: Cell) -> bool:
    x, y, width, height = rect
    across, down = max(x - cell[0], cell[0] - (x + width - 1), 0), max(y - cell[1], cell[1] - (y + height - 1), 0)
    return across + down <= 1


def _overlaps(rects: Mapping[str, Rect]) -> Iterator[Problem]:
    """It sweeps from left to right, so that a room is compared only with those above and below it."""
    open_rooms: dict[str, Rect] = {}
    for key in sorted(rects, key=lambda key: rects[key][0]):
        x, y, _, height = rects[key]
        open_rooms = {other: rect for other, rect in open_rooms.items() if rect[0] + rect[2] > x}
        if under := [other for other, rect in open_rooms.items() if rect[1] < y + height and y < rect[1] + rect[3]]:
            yield Problem(("rooms", key, "rect"), f"overlaps {under[0]}, which is {list(rects[under[0]])}")
        open_rooms[key] = rects[key]
