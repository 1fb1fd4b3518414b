"""The table's lines of text: what is carried, lasting effects, the status line, and long replies."""

from collections.abc import Iterable

from textual.content import Content
from textual.reactive import reactive

from dungeon_tui.play.table.snapshot import TableSnapshot
from dungeon_tui.play.table.syntax import belonging_words
from dungeon_tui.rules.core.table_rules import PARTY, LastingEffect
from dungeon_tui.rules.core.tones import Tag
from dungeon_tui.ui.theme import FAINT, TONES, styled
from dungeon_tui.ui.widgets.base import LineWidget
from dungeon_tui.ui.widgets.lines import BLANK, fit, wrap


class CarriedBar(LineWidget):
    """The party's tokens and belongings. A hero's own are on their card."""

    held: reactive[tuple[tuple[str, str], ...]] = reactive(())

    def show(self, snapshot: TableSnapshot) -> None:
        tokens = ", ".join(token.name for token in snapshot.state.carried.tokens)
        things = ", ".join(map(belonging_words.label, snapshot.belongings_of(PARTY)))
        self.held = tuple((label, text) for label, text in (("Tokens", tokens), ("Carried", things)) if text)
        self.display = bool(self.held)

    def draw(self, width: int, height: int) -> Iterable[Content]:
        line = Content(" ").join(styled(f" {label} ", FAINT) + styled(text, "$accent") for label, text in self.held)
        return [line if line.cell_length <= width else fit(line, width - 13) + styled(" more in show", FAINT)]


class EffectsPanel(LineWidget):
    """What lasts, and what ends it."""

    effects: reactive[tuple[LastingEffect, ...]] = reactive(())

    def _lines(self, width: int) -> list[Content]:
        effects = (
            styled(effect.what, "$secondary") + styled(f" until {effect.until}", FAINT) for effect in self.effects
        )
        return [line.pad_left(1) for line in wrap(styled(" · ", FAINT).join(effects), width - 2)]

    def on_resize(self) -> None:
        self.watch_effects()

    def rows_needed(self) -> int:
        return min(len(self._lines(self.app.size.width)), self.app.size.height // 12)

    def watch_effects(self) -> None:
        self.styles.height = self.rows_needed()

    def draw(self, width: int, height: int) -> Iterable[Content]:
        lines = self._lines(width)
        if len(lines) > height:
            lines[height - 1] = fit(lines[height - 1], width - 13) + styled(" more in show", FAINT)
        return lines


class StatusLine(LineWidget):
    """One line of tags, or up to three when they need it."""

    tags: reactive[tuple[Tag, ...]] = reactive(())

    def _lines(self, width: int) -> list[Content]:
        text = Content("  ").join(styled(tag.text, TONES[tag.tone]) for tag in self.tags if tag.text)
        return [line.pad_left(1) for line in wrap(text, width - 2)]

    def on_resize(self) -> None:
        self.watch_tags()

    def watch_tags(self) -> None:
        self.styles.height = min(max(len(self._lines(self.app.size.width)), 1), 3)

    def draw(self, width: int, height: int) -> Iterable[Content]:
        return self._lines(width)


class ReplyPanel(LineWidget):
    """The reply to `why`, `help` and the like, in the log's place until the next key."""

    text: reactive[tuple[str, ...]] = reactive(())
    first_line = reactive(0)

    def lines(self, width: int) -> list[Content]:
        lines = []
        for line in self.text:
            indent = len(line) - len(line.lstrip())
            first, *rest = wrap(styled(line.lstrip()), width - indent - 2) or [BLANK]
            lines += [first.pad_left(indent), *(part.pad_left(indent + 2) for part in rest)]
        return [line.highlight_regex("█+", style="$primary") for line in lines]

    def scroll_by(self, rows: int) -> None:
        self.first_line = max(min(self.first_line + rows, len(self.lines(self.size.width)) - self.size.height), 0)

    def draw(self, width: int, height: int) -> Iterable[Content]:
        return self.lines(width)[self.first_line : self.first_line + height]
