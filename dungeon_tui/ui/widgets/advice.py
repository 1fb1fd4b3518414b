"""Lines above the key bar: a tip or a lesson's words, and a notice."""

from collections.abc import Iterable
from string import Template

from textual.content import Content
from textual.reactive import reactive

from dungeon_tui.ui.theme import FAINT, styled
from dungeon_tui.ui.widgets.base import LineWidget, wrap


class AdviceBar(LineWidget):
    """Takes no room while it has nothing to say."""

    text = reactive("")
    fresh = reactive(True)
    keys: reactive[dict[str, str]] = reactive(dict)  # In a tip, $undo and the like stand for these.
    _place: object = None

    def say(self, text: str, place: object) -> None:
        """Old words fade, and go only when the place changes, so that the screen does not jump with every key."""
        self.fresh = bool(text)
        if text or place != self._place:
            self.text, self._place = text, place

    def _lines(self, width: int) -> list[Content]:
        words = Template(self.text).safe_substitute(self.keys) if self.keys else self.text
        return wrap(styled(words, "" if self.fresh else FAINT), width - 3)

    def on_resize(self) -> None:
        self.watch_text()

    def watch_keys(self) -> None:
        self.watch_text()

    def watch_text(self) -> None:
        self.styles.height = len(self._lines(self.app.size.width))

    def draw(self, width: int, height: int) -> Iterable[Content]:
        return [styled("   " if at else " • ", "bold $accent") + line for at, line in enumerate(self._lines(width))]


class NoticeBar(AdviceBar):
    """The answer to the last key. It has lines of its own, so it covers nothing."""

    def draw(self, width: int, height: int) -> Iterable[Content]:
        return [styled("   " if at else " ! ", "bold $warning") + line for at, line in enumerate(self._lines(width))]
