"""The map."""

from collections.abc import Iterable

from textual.content import Content
from textual.reactive import reactive

from dungeon_tui.rules.core.dungeon import DEPTH, LANES, Role
from dungeon_tui.rules.core.known_map import MapRoom, RoomStatus
from dungeon_tui.ui.theme import EDGE, FAINT, FOCUS, styled
from dungeon_tui.ui.widgets.base import BLANK, LineWidget, centre

SYMBOLS = {
    Role.FIGHT: ("!", "$error"),
    Role.HAZARD: ("^", "$warning"),
    Role.PARLEY: ("&", "$accent"),
    Role.CAMP: ("=", "$success"),
    Role.PEDLAR: ("$", "$success"),
    Role.SHRINE: ("+", "$secondary"),
    Role.CACHE: ("*", "$warning"),
    Role.BOSS: ("B", "$error"),
}
FLED = "<", "bold $warning"
_WALKED = (RoomStatus.CLEARED, RoomStatus.HERE)

Cells = dict[tuple[int, int], tuple[str, str]]


class DungeonMap(LineWidget):
    spots: reactive[tuple[MapRoom, ...]] = reactive(())
    target = reactive("")

    def draw(self, width: int, height: int) -> Iterable[Content]:
        across = min((width - 1) // DEPTH // 2 * 2, 8)
        down = 4 if height >= 11 else 2
        place = {spot.id: (spot.depth * across + 1, spot.lane * down) for spot in self.spots}
        cells: Cells = {}
        by_id = {spot.id: spot for spot in self.spots}
        passages = [(spot, by_id[door]) for spot in self.spots for door in spot.exits]
        for start, end in sorted(passages, key=lambda ends: self._passage(*ends)[0]):
            _join(cells, place[start.id], place[end.id], self._passage(start, end)[1])
        for spot in self.spots:
            x, y = place[spot.id]
            cells[x, y] = _symbol(spot)
            if spot.id == self.target:
                cells[x - 1, y], cells[x + 1, y] = ("[", FOCUS), ("]", FOCUS)
        rows = [
            Content.assemble(*(cells.get((x, y), " ") for x in range(DEPTH * across + 3)))
            for y in range((LANES - 1) * down + 1)
        ]
        legend = self._legend(width)[: height - len(rows)]
        spare = height - len(rows) - len(legend)
        lines = [*[BLANK] * (spare // 3), *rows, *[BLANK] * min(spare - spare // 3, spare // 3 + 1), *legend]
        return [centre(line, width) for line in lines]

    def _passage(self, start: MapRoom, end: MapRoom) -> tuple[int, str]:
        """How much a passage matters, and its colour."""
        if start.mark in _WALKED and (end.mark in _WALKED or end.fled or end.id == self.target):
            return 2, "$primary"
        return (0, "$panel") if RoomStatus.PASSED_BY in (start.mark, end.mark) else (1, EDGE)

    def _legend(self, width: int) -> list[Content]:
        """The symbols in view ahead, nearest first."""
        roles = dict.fromkeys(
            spot.role for spot in self.spots if spot.mark is RoomStatus.AHEAD and spot.role and not spot.fled
        )
        keys = [styled(*SYMBOLS[role]) + styled(f" {role}", FAINT) for role in roles]
        if any(map(was_abandoned, self.spots)):
            keys.insert(0, styled(*FLED) + styled(" fled", FAINT))
        lines = [styled("@", FOCUS) + styled(" you", FAINT)]
        for key in keys:
            if lines[-1].cell_length + 2 + key.cell_length <= width:
                lines[-1] += key.pad_left(2)
            else:
                lines.append(key)
        return lines


def was_abandoned(spot: MapRoom) -> bool:
    """Whether the party fled this room and has not been back."""
    return spot.fled and spot.mark not in _WALKED


def _symbol(spot: MapRoom) -> tuple[str, str]:
    if spot.mark is RoomStatus.HERE:
        return "@", FOCUS
    if spot.mark is RoomStatus.CLEARED:
        return "■", "$primary"
    if spot.fled:
        return FLED
    if spot.mark is RoomStatus.PASSED_BY:
        return "·", EDGE
    if spot.role is None:
        return "?", FAINT
    glyph, style = SYMBOLS[spot.role]
    return glyph, f"bold {style}"


def _join(cells: Cells, start: tuple[int, int], end: tuple[int, int], style: str) -> None:
    """A passage runs level, and changes lane by a diagonal halfway along."""
    (left, top), (right, bottom) = start, end
    drop, way = abs(bottom - top), 1 if bottom > top else -1
    turn = (left + right - drop) // 2
    for x in range(left + 1, right):
        if not turn < x < turn + drop:
            cells[x, top if x <= turn else bottom] = "─", style
            continue
        y, slope = top + way * (x - turn), "╲" if way > 0 else "╱"
        crossed = cells.get((x, y), (slope, ""))[0] != slope
        cells[x, y] = "╳" if crossed and style != "$primary" else slope, style
