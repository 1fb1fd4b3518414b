"""A door's drawing, put together from the words in its name."""

from dungeon_tui.storage.shipped import art
from dungeon_tui.storage.shipped.art import DoorParts, Drawing, Pieces
from dungeon_tui.ui.art.backdrop import CLEAR

OPENING = "0"  # In a doorway, this ink is where the leaf hangs.
WOOD, GATE_WOOD = "abc", "Rro"  # A paint replaces these inks, darkest first.


def door_drawing(name: str, pieces: Pieces, *, large: bool, to_boss: bool) -> Drawing:
    parts = art.door_parts(name, large=large)
    if parts.shape:
        door = _painted(parts.shape, WOOD, parts.paint)
    elif to_boss:
        door = _painted(pieces.gate, GATE_WOOD, parts.paint)
    elif leaf := parts.leaf or _plain_leaf(name, parts, large):
        door = _hung(_painted(leaf, WOOD, parts.paint), pieces.doorway)
    else:
        door = pieces.door
    return _marked(door, parts, to_boss) if parts.mark else door


def _plain_leaf(name: str, parts: DoorParts, large: bool) -> Drawing:
    """One name always gets the same leaf. With none, it gets the theme's own door, which takes no paint or mark."""
    leaves = art.plain_leaves(large=large)
    if not (parts.paint or parts.mark):
        leaves.append(())
    return leaves[sum(map(ord, name)) % len(leaves)]


def _painted(drawing: Drawing, inks: str, paint: str) -> Drawing:
    swaps = str.maketrans(inks, paint or inks)
    return tuple(row.translate(swaps) for row in drawing)


def _hung(leaf: Drawing, doorway: Drawing) -> Drawing:
    return _overlaid(doorway, leaf, len(doorway) - len(leaf), only_over=OPENING)


def _marked(door: Drawing, parts: DoorParts, to_boss: bool) -> Drawing:
    spare_rows = len(door) - len(parts.mark)
    # The middle of a door is a little below half its height, and lower still under the skull on a boss's gate.
    middle = spare_rows * 3 // 4 if to_boss else (spare_rows + 1) // 2
    return _overlaid(door, parts.mark, {"top": 0, "middle": middle, "foot": spare_rows}[parts.mark_at])


def _overlaid(under: Drawing, over: Drawing, top: int, only_over: str = "") -> Drawing:
    """`over` is centred from side to side, and cut to the size of `under`."""
    rows = [list(row) for row in under]
    left = (len(under[0]) - len(over[0])) // 2
    for y, row in enumerate(over, top):
        for x, ink in enumerate(row, left):
            is_inside = 0 <= y < len(rows) and 0 <= x < len(rows[y])
            if is_inside and ink != CLEAR and only_over in ("", rows[y][x]):
                rows[y][x] = ink
    return tuple(map("".join, rows))
