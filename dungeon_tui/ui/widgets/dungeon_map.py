"""The pane that shows the map, as far as the party knows it. It draws a generated dungeon itself."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol

from textual.app import App
from textual.content import Content
from textual.reactive import reactive
from textual.strip import Strip

from dungeon_tui.rules.core.dungeon import Role
from dungeon_tui.rules.core.known_map import MapRoom, RoomStatus
from dungeon_tui.ui.terminal.glyphs import draws_ascii
from dungeon_tui.ui.theme import EDGE, FAINT, FOCUS, RELIC, styled
from dungeon_tui.ui.widgets.base import LineWidget
from dungeon_tui.ui.widgets.lines import BLANK, centre

SYMBOLS = {
    Role.FIGHT: ("!", "$error"),
    Role.HAZARD: ("^", "$warning"),
    Role.PARLEY: ("&", "$accent"),
    Role.CAMP: ("=", "$success"),
    Role.PEDLAR: ("$", "$success"),
    Role.SHRINE: ("+", "$secondary"),
    Role.CACHE: ("*", "$warning"),
    Role.STORY: ('"', "$accent"),
    Role.BOSS: ("B", "$error"),
}
RELIC_MARK = "◈", f"bold {RELIC}"
FLED = "<", "bold $warning"
EMPTY = "○", "$foreground"
_WALKED = (RoomStatus.CLEARED, RoomStatus.HERE)

# A passage's style. Where two cross, the one that is later in this list is drawn on top.
_PASSED_BY, _OPEN, _TAKEN = _PASSAGE_STYLES = "$panel", EDGE, "$primary"

Cells = dict[tuple[int, int], tuple[str, str]]  # a glyph and its style, by x and y


class MapLook(NamedTuple):
    theme: str
    ascii: bool


def map_look(app: App[object]) -> MapLook:
    return MapLook(app.theme, draws_ascii(app))


class PaneChart(Protocol):
    """An adventure's map, whose code is loaded only for an adventure. A screen gets one from its host."""

    def pane(self, width: int, height: int, look: MapLook, target: str) -> list[Strip]: ...


class DungeonMap(LineWidget):
    chart: reactive[PaneChart | None] = reactive(None)
    rooms: reactive[tuple[MapRoom, ...]] = reactive(())
    target = reactive("")
    # Only a table sets these: its exits' numbers by room, and a mark and a name for each room that is not drawn.
    numbers: reactive[tuple[tuple[str, int], ...]] = reactive(())
    undrawn: reactive[tuple[tuple[str, str], ...]] = reactive(())
    _chart_strips: Sequence[Strip] = ()

    def show(self, dungeon_name: str, known: tuple[MapRoom, ...] | PaneChart) -> None:
        """`known` is a generated dungeon's rooms, or an adventure's chart."""
        self.border_title = styled(dungeon_name)
        self.rooms, self.chart = (known, None) if isinstance(known, tuple) else ((), known)

    def render_line(self, y: int) -> Strip:
        return self._chart_strips[y] if y < len(self._chart_strips) else super().render_line(y)

    def draw(self, width: int, height: int) -> Iterable[Content]:
        self._chart_strips = self.chart.pane(width, height, map_look(self.app), self.target) if self.chart else ()
        if not self.rooms:
            return []
        depth = max(room.depth for room in self.rooms)
        x_step = min((width - 1) // max(depth, 1) // 2 * 2, 8)
        y_step = 4 if height >= 11 else 2
        positions = {room.id: (room.depth * x_step + 1, room.lane * y_step) for room in self.rooms}
        cells: Cells = {}
        by_id = {room.id: room for room in self.rooms}
        passages = [(room, by_id[door]) for room in self.rooms for door in room.exits]
        for start, end in sorted(passages, key=lambda ends: _PASSAGE_STYLES.index(self._passage_style(*ends))):
            _draw_passage(cells, positions[start.id], positions[end.id], self._passage_style(start, end))
        for room in self.rooms:
            x, y = positions[room.id]
            cells[x, y] = _symbol(room)
            if _holds_relics(room):
                cells[x + 1, y] = RELIC_MARK
            if room.id == self.target:
                cells[x - 1, y] = "[", FOCUS
                cells[x + (2 if _holds_relics(room) else 1), y] = "]", FOCUS
        for room_id, number in self.numbers:
            x, y = positions[room_id]
            cells[x - 1, y] = str(number), FOCUS
        rows = [
            Content.assemble(*(cells.get((x, y), " ") for x in range(depth * x_step + 3)))
            for y in range(max(room.lane for room in self.rooms) * y_step + 1)
        ]
        legend = self._legend(width, height - len(rows))
        spare = height - len(rows) - len(legend)
        lines = [*[BLANK] * (spare // 3), *rows, *[BLANK] * min(spare - spare // 3, spare // 3 + 1), *legend]
        return [centre(line, width) for line in lines]

    def _passage_style(self, start: MapRoom, end: MapRoom) -> str:
        if start.mark in _WALKED and (end.mark in _WALKED or end.fled or end.id == self.target):
            return _TAKEN
        return _PASSED_BY if RoomStatus.PASSED_BY in (start.mark, end.mark) else _OPEN

    def _legend(self, width: int, height: int) -> list[Content]:
        """The symbols in view ahead, nearest first. If they do not all fit, `@ you` is the first to go."""
        roles = dict.fromkeys(
            room.role for room in self.rooms if room.mark is RoomStatus.AHEAD and room.role and not room.fled
        )
        symbols = {} if "@" in dict(self.undrawn) else {"you": ("@", FOCUS)}
        if any(map(was_abandoned, self.rooms)):
            symbols["fled"] = FLED
        if any(map(_holds_relics, self.rooms)):
            symbols["relic"] = RELIC_MARK
        symbols |= {role: SYMBOLS[role] for role in roles}
        entries = [styled(*symbol) + styled(f" {meaning}", FAINT) for meaning, symbol in symbols.items()]
        first = int("you" in symbols)
        entries[first:first] = (styled(mark, FOCUS) + styled(f" {name}", FAINT) for mark, name in self.undrawn)
        lines = legend_lines(entries, width)
        return lines if len(lines) <= height else legend_lines(entries[1:], width)[:height]


def legend_lines(entries: list[Content], width: int) -> list[Content]:
    """No line ends between a symbol and its meaning."""
    lines = entries[:1]
    for entry in entries[1:]:
        if lines[-1].cell_length + 2 + entry.cell_length <= width:
            lines[-1] += entry.pad_left(2)
        else:
            lines.append(entry)
    return lines


def _holds_relics(room: MapRoom) -> bool:
    return room.relic and room.mark is RoomStatus.AHEAD


def was_abandoned(room: MapRoom) -> bool:
    """Whether the party fled this room and has not been back."""
    return room.fled and room.mark not in _WALKED


def _symbol(room: MapRoom) -> tuple[str, str]:
    if room.mark is RoomStatus.HERE:
        return "@", FOCUS
    if room.mark is RoomStatus.CLEARED:
        return "■", "$primary"
    if room.fled:
        return FLED
    if room.mark is RoomStatus.PASSED_BY:
        return "·", EDGE
    if room.role is None:
        return "?", FAINT
    glyph, style = SYMBOLS[room.role]
    return glyph, f"bold {style}"


def _draw_passage(cells: Cells, start: tuple[int, int], end: tuple[int, int], style: str) -> None:
    """A passage runs level, and changes lane by a diagonal halfway along."""
    (left, top), (right, bottom) = start, end
    drop = abs(bottom - top)
    direction, slope = (1, "╲") if bottom > top else (-1, "╱")
    turn = (left + right - drop) // 2
    for x in range(left + 1, right):
        if not turn < x < turn + drop:
            cells[x, top if x <= turn else bottom] = "─", style
            continue
        y = top + direction * (x - turn)
        crossed = cells.get((x, y), (slope, ""))[0] != slope
        cells[x, y] = "╳" if crossed and style != _TAKEN else slope, style
