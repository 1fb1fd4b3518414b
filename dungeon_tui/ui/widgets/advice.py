"""The two bars above the key bar: one for a tip or a lesson's words, and one for a notice."""

from collections.abc import Iterable
from string import Template

from textual.content import Content
from textual.reactive import reactive

from dungeon_tui.ui.theme import FAINT, styled
from dungeon_tui.ui.widgets.base import LineWidget
from dungeon_tui.ui.widgets.lines import wrap


class AdviceBar(LineWidget):
    """It takes no room while it has nothing to say."""

    BULLET = " • "
    BULLET_STYLE = "bold $accent"

    text = reactive("")
    is_new = reactive(True)
    key_names: reactive[dict[str, str]] = reactive(dict)  # In a tip, $undo and the like stand for these.
    _place: object = None

    def show(self, text: str, place: object) -> None:
        """With no new text, the old text fades but stays until `place` changes, so that the screen does not jump."""
        self.is_new = bool(text)
        if text or place != self._place:
            self.text = text
            self._place = place

    def _lines(self, width: int) -> list[Content]:
        text = Template(self.text).safe_substitute(self.key_names) if self.key_names else self.text
        return wrap(styled(text, "" if self.is_new else FAINT), width - len(self.BULLET))

    def on_resize(self) -> None:
        self.watch_text()

    def watch_key_names(self) -> None:
        self.watch_text()

    def watch_text(self) -> None:
        self.styles.height = len(self._lines(self.app.size.width))

    def draw(self, width: int, height: int) -> Iterable[Content]:
        for index, line in enumerate(self._lines(width)):
            yield styled(self.BULLET if index == 0 else "   ", self.BULLET_STYLE) + line


class NoticeBar(AdviceBar):
    """The answer to the last key. It has lines of its own, so it covers nothing."""

    BULLET = " ! "
    BULLET_STYLE = "bold $warning"
