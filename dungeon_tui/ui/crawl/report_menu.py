"""The report's menu, whose items stand side by side so that it has room for them all in the smallest window."""

from collections.abc import Iterable

from textual import events
from textual.content import Content

from dungeon_tui.ui.theme import FAINT, FOCUS, styled
from dungeon_tui.ui.widgets.lines import BLANK, centre
from dungeon_tui.ui.widgets.menu import MenuPanel

BORDER = 2


class ReportMenu(MenuPanel):
    def on_resize(self) -> None:
        self.watch_contents()

    def watch_contents(self) -> None:
        self.styles.height = len(self._rows(self.app.size.width - BORDER)) + BORDER

    def draw(self, width: int, height: int) -> Iterable[Content]:
        return [centre(BLANK.join(row.values()), width) for row in self._rows(width)]

    def on_click(self, event: events.Click) -> None:
        event.prevent_default()  # A plain menu would read the click as one on a line of its list.
        offset, rows = event.get_content_offset(self), self._rows(self.size.width)
        if offset is None or offset.y >= len(rows):
            return
        row = rows[offset.y]
        left = max(self.size.width - _width(row), 0) // 2
        for index, cell in row.items():
            if left <= offset.x < left + cell.cell_length:
                self.post_message(self.Clicked(self, index))
            left += cell.cell_length

    def _rows(self, width: int) -> list[dict[int, Content]]:
        """Each row's cells, by their items' places in the menu. They close up if that saves a row."""
        return min(self._packed(width, gap=1), self._packed(width, gap=0), key=len)

    def _packed(self, width: int, *, gap: int) -> list[dict[int, Content]]:
        rows: list[dict[int, Content]] = []
        space = 0
        for index in range(len(self.contents.items)):
            cell = self._cell(index).pad_right(gap)
            if cell.cell_length > space:
                rows.append({})
                space = width
            rows[-1][index] = cell
            space -= cell.cell_length
        return rows

    def _cell(self, index: int) -> Content:
        item, chosen = self.contents.items[index], index == self.contents.cursor
        label_style = FOCUS if chosen else ""
        if item.barred:
            name = styled(f"× {item.label}", FAINT)
        else:
            name = styled(f"{item.key or ' '} ", "$primary") + styled(item.label, label_style)
        cell = styled("▶" if chosen else " ", FOCUS) + name
        return cell.stylize_before("on $panel") if chosen else cell


def _width(row: dict[int, Content]) -> int:
    return sum(cell.cell_length for cell in row.values())
