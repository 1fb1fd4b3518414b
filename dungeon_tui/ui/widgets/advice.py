"""A tip, or a lesson's words."""

from collections.abc import Iterable

from textual.content import Content
from textual.reactive import reactive

from dungeon_tui.ui.theme import FAINT, ink
from dungeon_tui.ui.widgets.drawn import Drawn, wrap


class Advice(Drawn):
    """Takes no room while it has nothing to say."""

    text = reactive("")
    fresh = reactive(True)
    _place: object = None

    def say(self, text: str, place: object) -> None:
        """Old words fade, and go only when the place changes, so that the screen does not jump with every key."""
        self.fresh = bool(text)
        if text or place != self._place:
            self.text, self._place = text, place

    def _lines(self, width: int) -> list[Content]:
        return wrap(ink(self.text, "" if self.fresh else FAINT), width - 3)

    def on_resize(self) -> None:
        self.watch_text()

    def watch_text(self) -> None:
        self.styles.height = len(self._lines(self.app.size.width))

    def draw(self, width: int, height: int) -> Iterable[Content]:
        return [ink("   " if at else " • ", "bold $accent") + line for at, line in enumerate(self._lines(width))]
