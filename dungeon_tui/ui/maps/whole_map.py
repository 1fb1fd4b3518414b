"""The map on the whole screen, with its legend."""

from collections.abc import Iterable

from textual.app import ComposeResult
from textual.content import Content
from textual.reactive import reactive
from textual.strip import Strip

from dungeon_tui.play.crawl.session import Session
from dungeon_tui.play.maps.shapes import Rect
from dungeon_tui.rules.core.wording import joined
from dungeon_tui.ui.base_screens import Dialog
from dungeon_tui.ui.dialogs.text import ReadingDialog
from dungeon_tui.ui.keys import bind_command
from dungeon_tui.ui.maps import marks
from dungeon_tui.ui.maps.chart import Chart, moved_within
from dungeon_tui.ui.maps.charts import adventure_chart
from dungeon_tui.ui.maps.sheet import Mark
from dungeon_tui.ui.theme import FAINT, FOCUS, styled
from dungeon_tui.ui.widgets.base import LineWidget
from dungeon_tui.ui.widgets.dungeon_map import DungeonMap, MapLook, legend_lines, map_look
from dungeon_tui.ui.widgets.lines import BLANK, centre, centre_vertically, fit, pad_to_height

KEY_WIDTH, KEY_GAP = 28, 6  # of the list of rooms beside the map, and of the space before it
COLUMNS_A_STEP, ROWS_A_STEP = 8, 4


class WholeChart(LineWidget):
    """It draws the legend and the list of rooms, and lays the map over the space that is left."""

    scale: reactive[int | None] = reactive(None)  # Until the player zooms, it is the largest that fits.
    shift = reactive((0, 0))  # how far the player has scrolled

    def __init__(self, chart: Chart, target: str) -> None:
        super().__init__()
        self._chart = chart
        self._target = target
        self._strips: list[Strip] = []

    def _view(self) -> tuple[int, Rect, Rect]:
        """The scale, and the window before and after scrolling."""
        chart, look = self._chart, map_look(self.app)
        width, height = self.size
        height -= max(len(self._legend(scale, width)) for scale in chart.scales(look))
        scale = chart.fitting_scale(width, height, look) if self.scale is None else self.scale
        if chart.extent(scale).width + KEY_WIDTH <= width and self._room_list(height) and not chart.shows_names(scale):
            width -= KEY_WIDTH
        start = chart.window(width, height, scale, self._target)
        moved = start._replace(x=start.x + self.shift[0], y=start.y + self.shift[1])
        return scale, start, moved_within(moved, chart.extent(scale))

    def scroll_map(self, across: int, down: int) -> None:
        _, start, window = self._view()
        self.shift = window.x - start.x + across * COLUMNS_A_STEP, window.y - start.y + down * ROWS_A_STEP
        self._show_keys()

    def zoom(self) -> None:
        scales = self._chart.scales(map_look(self.app))
        self.scale = scales[(scales.index(self._view()[0]) + 1) % len(scales)]
        self.shift = 0, 0
        self._show_keys()

    def draw(self, width: int, height: int) -> Iterable[Content]:
        scale, _, window = self._view()
        extent = self._chart.extent(scale)
        if window.width < width:  # The list of rooms stands close beside the map.
            window = window._replace(width=min(window.width, extent.right + KEY_GAP - window.x))
        self._strips = self._chart.sheet(window, scale, map_look(self.app), self._target, numbered=True).strips()
        rooms = centre_vertically([line.pad_left(window.width) for line in self._room_list(window.height)], height)
        legend = [centre(line, width) for line in self._legend(scale, width)]
        return [*pad_to_height(rooms, height)[: height - len(legend)], *legend]

    def render_line(self, y: int) -> Strip:
        line = super().render_line(y)
        if y >= len(self._strips):
            return line
        return Strip.join([self._strips[y], line.crop(self._strips[y].cell_length)])

    def on_resize(self) -> None:
        self._show_keys()

    def _show_keys(self) -> None:
        scale, _, window = self._view()
        extent = self._chart.extent(scale)
        beyond = extent.x < window.x, extent.y < window.y, extent.bottom > window.bottom, extent.right > window.right
        arrows = "".join(arrow for arrow, has_more in zip("←↑↓→", beyond, strict=True) if has_more)
        self.border_subtitle = styled(joined("  ", f"{arrows} more" if arrows else "", "tab zoom", "esc close"))

    def _legend(self, scale: int, width: int) -> list[Content]:
        rooms = self._chart.explored.rooms.values()
        shown = [marks.YOU, *filter(None, map(marks.room_sign, rooms)), *self._chart.marks(scale)]
        if any(map(marks.holds_relics, rooms)):
            shown.insert(1, marks.RELICS)
        return legend_lines([_legend_entry(mark, map_look(self.app)) for mark in dict.fromkeys(shown)], width - 2)

    def _room_list(self, height: int) -> list[Content]:
        """The latest, if they do not all fit."""
        explored = self._chart.explored
        lines = []
        for room, number in explored.numbers.items():
            label = styled(" @", FOCUS) if room == explored.here else styled(f"{number:>2}", FAINT)
            if number:
                name = explored.rooms[room].name or explored.rooms[room].signs
                lines.append(fit(label + " " + styled(name), KEY_WIDTH - 1))
        return [BLANK, *lines[-max(height - 3, 1) :]] if lines else []


def _legend_entry(mark: Mark, look: MapLook) -> Content:
    style = f"bold $background on {mark.ink}" if mark.filled else f"bold {mark.ink}"
    return styled(mark.drawn(look), style) + styled(f" {mark.meaning}", FAINT)


class MapDialog(ReadingDialog):
    """A generated dungeon's map always fits."""

    def __init__(self, session: Session, target: str) -> None:
        super().__init__()
        self._session = session
        self._target = target

    def compose(self) -> ComposeResult:
        dungeon_map = DungeonMap()
        dungeon_map.show(self._session.crawl.dungeon.name, self._session.map_rooms)
        dungeon_map.target = self._target
        dungeon_map.border_subtitle = styled("esc close")
        yield dungeon_map


class AdventureMapDialog(MapDialog):
    BINDINGS = [
        bind_command("left", "scroll(-1, 0)"),
        bind_command("right", "scroll(1, 0)"),
        bind_command("up", "scroll(0, -1)"),
        bind_command("down", "scroll(0, 1)"),
        bind_command("hero", "zoom"),
    ]

    def compose(self) -> ComposeResult:
        self._whole = WholeChart(adventure_chart(self._session), self._target)
        self._whole.border_title = styled(self._session.crawl.dungeon.byline)
        yield self._whole

    def action_scroll(self, across: int, down: int) -> None:
        self._whole.scroll_map(across, down)

    def action_zoom(self) -> None:
        self._whole.zoom()


def map_dialog(session: Session, target: str) -> Dialog:
    return AdventureMapDialog(session, target) if session.crawl.dungeon.plot else MapDialog(session, target)
