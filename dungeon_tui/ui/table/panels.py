"""What only the table draws: all the sheets at once, lasting effects, the preview, and long answers."""

from collections.abc import Iterable

from textual.content import Content
from textual.reactive import reactive

from dungeon_tui.rules.core.table_rules import LastingEffect
from dungeon_tui.rules.core.views import Board, Card, Row, Tag
from dungeon_tui.ui.theme import FAINT, FOCUS, TONES, styled
from dungeon_tui.ui.widgets.base import BLANK, LineWidget, centre, fit, wrap
from dungeon_tui.ui.widgets.board import COLUMNS, HeroCards
from dungeon_tui.ui.widgets.card import FRAMED_ROWS, count_left_out
from dungeon_tui.ui.widgets.gauges import gauge_line

WELCOME = (
    ("ready", "seats a ready-made party; build makes your own"),
    ("foe Grok", "starts a fight; Tab completes names, kinds and fields"),
    ("Tab", "on an empty line picks cards and moves, with no syntax"),
    ("help", "lists every line"),
)


class TableCards(HeroCards):
    """Heroes on the left and foes on the right. Cards shrink as the table fills, so that all stay in view."""

    def _budget(self) -> int:
        height = self.app.size.height
        return max(height // 2, height * 2 // 3 - 4)

    def _plan(self, board: Board, cards: tuple[Card, ...]) -> tuple[int, int]:
        """Columns for one side, and rows for each card."""
        framed = self._card_rows(board) if board.heroes else FRAMED_ROWS + 1
        forms = (1, framed), (2, framed), (1, FRAMED_ROWS), (1, 3), (1, 2), (2, 3), (2, 2), (1, 1), (2, 1)
        narrow = self.app.size.width // COLUMNS - 2
        halves = all(gauge_line(line, narrow).cell_length <= narrow for card in cards for line in card.lines)
        fitting = [form for form in forms if -(-len(cards) // form[0]) * form[1] <= self._budget()]
        usable = [form for form in fitting if halves or form[0] == 1 or form[1] < FRAMED_ROWS] or [forms[-1]]
        if cards == board.party[0].cards:
            return usable[0]
        # The game master runs the foes' traits, so a frame is given up before one of those is.
        half = self.app.size.width // 2
        return min(usable, key=lambda form: sum(count_left_out(card, half // form[0], form[1]) for card in cards))

    def _sides(self, board: Board) -> list[tuple[Row, int, int]]:
        return [(row, *self._plan(board, row.cards)) for row in (*board.party, *board.foes)]

    def columns(self, board: Board) -> list[tuple[Row, int]]:
        sides = self._sides(board)
        return [(Row("", row.cards[at::across]), 2 // across) for row, across, _ in sides for at in range(across)]

    def rows_needed(self, board: Board) -> int:
        needed = max(-(-len(row.cards) // across) * rows for row, across, rows in self._sides(board))
        return needed or len(WELCOME) + 2

    def rows_each(self, board: Board, column: Row, height: int) -> int:
        return next((rows for row, _, rows in self._sides(board) if set(column.cards) & set(row.cards)), 0)

    def draw(self, width: int, height: int) -> Iterable[Content]:
        if self.board and self.board.cards:
            return []
        return [
            BLANK,
            *(centre(fit(styled(line, FOCUS), 10) + fit(styled(does, FAINT), 56), width) for line, does in WELCOME),
        ]


class EffectsPanel(LineWidget):
    """What lasts, and what ends it."""

    effects: reactive[tuple[LastingEffect, ...]] = reactive(())

    def _lines(self, width: int) -> list[Content]:
        shown = (styled(effect.what, "$secondary") + styled(f" until {effect.until}", FAINT) for effect in self.effects)
        return [line.pad_left(1) for line in wrap(styled(" · ", FAINT).join(shown), width - 2)]

    def on_resize(self) -> None:
        self.watch_effects()

    def watch_effects(self) -> None:
        self.styles.height = min(len(self._lines(self.app.size.width)), self.app.size.height // 12)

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
    top = reactive(0)

    def lines(self, width: int) -> list[Content]:
        lines = []
        for line in self.text:
            indent = len(line) - len(line.lstrip())
            wrapped = wrap(styled(line.lstrip()), width - indent - 2) or [BLANK]
            lines += [part.pad_left(indent + 2 * bool(at)) for at, part in enumerate(wrapped)]
        return [line.highlight_regex("█+", style="$primary") for line in lines]

    def scroll_by(self, rows: int) -> None:
        self.top = max(min(self.top + rows, len(self.lines(self.size.width)) - self.size.height), 0)

    def draw(self, width: int, height: int) -> Iterable[Content]:
        return self.lines(width)[self.top : self.top + height]
