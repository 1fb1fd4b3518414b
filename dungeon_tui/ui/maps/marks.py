"""The marks for rooms and doors, which the floor plan and the graph share."""

from typing import NamedTuple

from dungeon_tui.play.maps.shapes import Point
from dungeon_tui.rules.core.dungeon import DoorKind
from dungeon_tui.rules.core.known_map import MapDoor, MapRoom, RoomStatus
from dungeon_tui.ui.maps.sheet import Mark
from dungeon_tui.ui.theme import FAINT, RELIC
from dungeon_tui.ui.widgets.dungeon_map import EMPTY, FLED, RELIC_MARK, SYMBOLS

YOU = Mark("@", "$primary", "you", filled=True)
RELICS = Mark(RELIC_MARK[0], RELIC, "relic")
UNEXPLORED = Mark("?", "$accent", "unexplored")
STEP = Mark("•", "$primary", plain=",")
LOCKED = Mark("×", "$error", "locked", filled=True)
FOUND = Mark("S", "$secondary", "secret door", filled=True)
ARROWS = {(1, 0): "→", (-1, 0): "←", (0, 1): "↓", (0, -1): "↑"}
ONE_WAY = Mark("→", "$accent", "one way", filled=True)


class DoorLook(NamedTuple):
    """A door fills one cell of a plan, which is one, two or four columns wide."""

    mark: Mark
    small: str
    large: tuple[str, str]


DOORS: dict[DoorKind, DoorLook] = {
    "door": DoorLook(Mark("[]", "$warning", "door"), "□", ("┌──┐", "└──┘")),
    "double": DoorLook(Mark("][", "$warning", "double door"), "□", ("┌┐┌┐", "└┘└┘")),
    "narrow": DoorLook(Mark(")(", FAINT, "narrow way"), "", ("╲  ╱", "╱  ╲")),
    "portcullis": DoorLook(Mark("::", "$foreground", "portcullis"), ":", ("::::", "::::")),
    "barred": DoorLook(Mark("╫╫", "$foreground", "barred door"), "╫", ("╫╫╫╫", "╫╫╫╫")),
    "steps": DoorLook(Mark("≡≡", "$foreground", "steps"), "≡", ("≡≡≡≡", "≡≡≡≡")),
}


def room_sign(room: MapRoom) -> Mark | None:
    """What waits in a room. One that is cleared has no sign."""
    if room.mark is RoomStatus.HERE:
        return YOU
    if room.mark is RoomStatus.CLEARED:
        return None
    if room.fled:
        return Mark(FLED[0], "$warning", "fled")
    if room.role is None:
        return UNEXPLORED
    if room.role in SYMBOLS:
        return Mark(*SYMBOLS[room.role], room.role.value)
    return Mark(*EMPTY, "empty")


def holds_relics(room: MapRoom) -> bool:
    return room.relic and room.mark not in (RoomStatus.HERE, RoomStatus.CLEARED)


def door_warning(door: MapDoor, heading: Point) -> Mark | None:
    """What matters more about a door than its kind. `heading` is from its first room to its second."""
    if door.needs:
        return LOCKED
    if door.one_way:
        return ONE_WAY._replace(text=ARROWS.get(heading, ONE_WAY.text))
    return FOUND if door.was_hidden else None
