"""The bottom line of a screen."""

from collections.abc import Iterable

from textual.content import Content
from textual.reactive import reactive

from dungeon_tui.ui.keys import KeyHint
from dungeon_tui.ui.theme import FAINT, FOCUS, styled
from dungeon_tui.ui.widgets.base import LineWidget


class KeyBar(LineWidget):
    """The keys that work now. When the line is full, hints are dropped from just before the last two."""

    keys: reactive[tuple[KeyHint, ...]] = reactive(())

    def draw(self, width: int, height: int) -> Iterable[Content]:
        hints = [styled(f" {key}", FOCUS) + styled(f" {label} ", FAINT) for key, label in self.keys]
        while len(hints) > 2 and sum(hint.cell_length for hint in hints) > width:
            del hints[-3]
        return [Content().join(hints)]
