"""A tip, or a lesson's words."""

from collections.abc import Iterable

from textual.content import Content
from textual.reactive import reactive

from dungeon_tui.ui.theme import ink
from dungeon_tui.ui.widgets.drawn import Drawn, wrap


class Advice(Drawn):
    """Takes no room while it has nothing to say."""

    text = reactive("")

    def _lines(self, width: int) -> list[Content]:
        return wrap(ink(self.text), width - 3)

    def on_resize(self) -> None:
        self.watch_text()

    def watch_text(self) -> None:
        self.styles.height = len(self._lines(self.app.size.width))

    def draw(self, width: int, height: int) -> Iterable[Content]:
        return [ink("   " if at else " • ", "bold $accent") + line for at, line in enumerate(self._lines(width))]
