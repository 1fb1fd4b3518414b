"""A menu that spells out its main options all at once, as a story's choices are."""

from collections.abc import Iterable

from textual import events
from textual.content import Content
from textual.reactive import reactive

from dungeon_tui.ui.theme import FAINT, TONES, styled
from dungeon_tui.ui.widgets.lines import wrap
from dungeon_tui.ui.widgets.menu import MenuPanel

INDENT = 4
BORDER = 2
WIDEST_ITEM = 90  # Any wider, and a chance would be too far from its label.
LEAD_INS = {"If it works:": "$success", "If not:": "$error"}


class ChoiceList(MenuPanel):
    """Each of the first items has one of `details` under it. Any other has its detail only while it is highlighted."""

    details: reactive[tuple[str, ...]] = reactive(())
    _item_of_row: tuple[int, ...] = ()

    def rows_needed(self, outer_width: int) -> int:
        items = range(len(self.contents.items))
        return BORDER + sum(1 + len(self._detail_lines(index, outer_width - BORDER)) for index in items)

    def draw(self, width: int, height: int) -> Iterable[Content]:
        details = [self._detail_lines(index, width) for index in range(len(self.contents.items))]
        item_of_row = [index for index, lines in enumerate(details) for _ in range(1 + len(lines))]
        if not item_of_row:
            return []
        cursor = max(self.contents.cursor, 0)
        first = max(item_of_row.index(cursor) + 1 + len(details[cursor]) - height, 0)
        self._item_of_row = tuple(item_of_row[first : first + height])
        self._in_view = range(self._item_of_row[0], self._item_of_row[-1] + 1)
        rows = [
            row
            for index, lines in enumerate(details)
            for row in (self._item_line(index, min(width, WIDEST_ITEM)), *lines)
        ]
        return rows[first : first + height]

    def on_click(self, event: events.Click) -> None:
        event.prevent_default()  # A plain menu would take each row for an item.
        offset = event.get_content_offset(self)
        if offset is not None and offset.y < len(self._item_of_row):
            self.post_message(self.Clicked(self, self._item_of_row[offset.y]))

    def _detail_lines(self, index: int, width: int) -> list[Content]:
        if index < len(self.details):
            text = styled(self.details[index], "" if index == self.contents.cursor else FAINT)
            for words, style in LEAD_INS.items():
                text = text.highlight_regex(words, style=style)
        elif index == self.contents.cursor:
            text = Content(" ").join(styled(tag.text, TONES[tag.tone]) for tag in self.contents.detail)
        else:
            return []
        return [line.pad_left(INDENT) for line in wrap(text, width - INDENT)]
