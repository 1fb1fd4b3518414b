"""The widgets that only the table has: everyone's cards, lasting effects, the status line, and long replies."""

from collections.abc import Iterable
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from attrs import evolve
from textual.content import Content
from textual.reactive import reactive

from dungeon_tui.rules.core.table_rules import LastingEffect
from dungeon_tui.rules.core.tones import Tag, Tone
from dungeon_tui.rules.core.views import Board, Card, Row
from dungeon_tui.ui.theme import FAINT, FOCUS, TONES, styled
from dungeon_tui.ui.widgets.base import LineWidget
from dungeon_tui.ui.widgets.board import COLUMNS, HeroCards
from dungeon_tui.ui.widgets.card import FRAMED_ROWS, count_left_out
from dungeon_tui.ui.widgets.gauges import gauge_line
from dungeon_tui.ui.widgets.lines import BLANK, centre, fit, wrap

WELCOME = (
    ("ready", "seats a ready-made party; build makes your own"),
    ("foe Grok", "starts a fight; Tab completes names, kinds and fields"),
    ("Tab", "on an empty line picks cards and moves, with no syntax"),
    ("help", "lists every line"),
)
_MORE = Tag("...", Tone.FIRE)  # The ASCII glyph set would turn an ellipsis into a single dot.


class CardLayout(NamedTuple):
    columns: int
    rows: int  # for each card

    def height(self, card_count: int) -> int:
        return ceil(card_count / self.columns) * self.rows


@lru_cache(256)
def _with_tags_that_fit(card: Card, width: int, rows: int) -> Card:
    """A card that has no room for all its traits and conditions gets a mark in place of the rest."""
    rows_inside_frame = rows - 2 if rows >= FRAMED_ROWS else 0
    settled, crowded = card.lines[:rows_inside_frame], card.lines[rows_inside_frame:]
    # A trait on a line with no row of its own joins the card's tags.
    tags = (*(gauge for line in crowded for gauge in line if isinstance(gauge, Tag)), *card.tags)
    untagged = (tuple(gauge for gauge in line if not isinstance(gauge, Tag)) for line in crowded)
    bare = evolve(card, lines=(*settled, *untagged), tags=())
    stats_left_out = count_left_out(bare, width, rows)

    def fits(*some: Tag) -> bool:
        return count_left_out(evolve(bare, tags=some), width, rows) == stats_left_out

    if not rows_inside_frame and count_left_out(card, width, rows) <= stats_left_out:
        return card
    if fits(*tags):
        return evolve(bare, tags=tags)
    if not fits(_MORE):  # Only the first line is sure of its place on the smallest cards.
        first, *below = bare.lines
        return evolve(bare, lines=((*first, _MORE), *below))
    kept: list[Tag] = []
    for tag in tags:
        if fits(*kept, tag, _MORE):
            kept.append(tag)
    return evolve(bare, tags=(*kept, _MORE))


class TableCards(HeroCards):
    """Heroes on the left and foes on the right. Cards shrink as the table fills, so that all stay in view."""

    def _layout_for(self, board: Board, cards: tuple[Card, ...]) -> CardLayout:
        """The best layout for one side's cards that leaves room for the log."""
        width, height = self.app.size
        max_height = max(height // 2, height * 2 // 3 - 4)
        full = self._card_rows(board) if board.heroes else FRAMED_ROWS + 1
        best_first = (1, full), (2, full), (1, FRAMED_ROWS), (1, 3), (1, 2), (2, 3), (2, 2), (1, 1), (2, 1)
        layouts = [CardLayout(columns, rows) for columns, rows in best_first]
        usable = [layout for layout in layouts if layout.height(len(cards)) <= max_height]
        narrow = width // COLUMNS - 2
        if any(gauge_line(line, narrow).cell_length > narrow for card in cards for line in card.lines):
            usable = [layout for layout in usable if layout.columns == 1 or layout.rows < FRAMED_ROWS]
        if not usable:
            return layouts[-1]
        if cards == board.party[0].cards:
            return usable[0]

        def traits_left_out(layout: CardLayout) -> int:
            return sum(count_left_out(card, width // 2 // layout.columns, layout.rows) for card in cards)

        # The game master runs the foes' traits, so a frame is given up before one of those is.
        return min(usable, key=traits_left_out)

    def _sides(self, board: Board) -> list[tuple[tuple[Card, ...], CardLayout]]:
        return [(row.cards, self._layout_for(board, row.cards)) for row in (*board.party, *board.foes)]

    def columns(self, board: Board) -> list[tuple[Row, int]]:
        columns = []
        for cards, layout in self._sides(board):
            width = self.app.size.width // 2 // layout.columns
            fitted = tuple(_with_tags_that_fit(card, width, layout.rows) for card in cards)
            for index in range(layout.columns):
                columns.append((Row("", fitted[index :: layout.columns]), 2 // layout.columns))
        return columns

    def rows_needed(self, board: Board) -> int:
        return max(layout.height(len(cards)) for cards, layout in self._sides(board)) or len(WELCOME) + 2

    def rows_per_card(self, board: Board, column: Row, height: int) -> int:
        ids = {card.id for card in column.cards}
        return next((layout.rows for cards, layout in self._sides(board) if any(card.id in ids for card in cards)), 0)

    def draw(self, width: int, height: int) -> Iterable[Content]:
        if self.board and self.board.cards:
            return []
        return [
            BLANK,
            *(
                centre(fit(styled(line, FOCUS), 10) + fit(styled(description, FAINT), 56), width)
                for line, description in WELCOME
            ),
        ]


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
