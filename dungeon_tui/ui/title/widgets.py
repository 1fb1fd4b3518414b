"""The widgets that only the title screen has."""

from collections.abc import Iterable, Sequence

from textual.content import Content
from textual.reactive import reactive
from textual.strip import Strip

from dungeon_tui.rules.registry import RULESETS
from dungeon_tui.ui.art import banners
from dungeon_tui.ui.terminal.glyphs import draws_ascii
from dungeon_tui.ui.theme import FAINT, FOCUS, styled
from dungeon_tui.ui.widgets.base import LineWidget
from dungeon_tui.ui.widgets.lines import centre, fit, wrap
from dungeon_tui.ui.widgets.text_banner import text_banner


class TitleBanner(LineWidget):
    _picture_strips: Sequence[Strip] = ()  # A picture this large is slow to paint as lines of text.

    def draw(self, width: int, height: int) -> Iterable[Content]:
        if draws_ascii(self.app):
            self._picture_strips = ()
            return text_banner("DUNGEON-TUI", width, height)
        self._picture_strips = banners.title(width, 2 * height, ["priest", "mage", "barbarian", "thief"]).strips()
        return []

    def render_line(self, y: int) -> Strip:
        return self._picture_strips[y] if y < len(self._picture_strips) else super().render_line(y)


class RulesetList(LineWidget):
    chosen = reactive(0)

    def on_mount(self) -> None:
        self.styles.height = len(RULESETS)

    def draw(self, width: int, height: int) -> Iterable[Content]:
        title_width = max(len(ruleset_info.title) for ruleset_info in RULESETS) + 4
        pitch_width = max(len(ruleset_info.pitch) for ruleset_info in RULESETS)
        for index, ruleset_info in enumerate(RULESETS):
            if index == self.chosen:
                title = styled(f"● {ruleset_info.title}", FOCUS)
                pitch = styled(ruleset_info.pitch)
            else:
                title = styled(f"○ {ruleset_info.title}")
                pitch = styled(ruleset_info.pitch, FAINT)
            yield centre(fit(title, title_width) + fit(pitch, pitch_width), width)


class Description(LineWidget):
    """A sentence or two about the highlighted line."""

    text = reactive(Content())

    def watch_text(self) -> None:
        self.styles.height = max(len(wrap(self.text, self.app.size.width - 4)), 1)

    def draw(self, width: int, height: int) -> Iterable[Content]:
        return (centre(line, width) for line in wrap(self.text, width - 4))
