"""The table's cards: on two sides for a fight, or in strips above a dungeon's room."""

from collections.abc import Iterable
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from attrs import evolve
from textual.content import Content

from dungeon_tui.rules.core.tones import Tag, Tone
from dungeon_tui.rules.core.views import Board, Card, Row
from dungeon_tui.ui.table.secrets import UNSEEN
from dungeon_tui.ui.theme import FAINT, FOCUS, styled
from dungeon_tui.ui.widgets.board import COLUMNS, ROOMY_SCREEN, HeroCards
from dungeon_tui.ui.widgets.card import FRAMED_ROWS, count_left_out
from dungeon_tui.ui.widgets.gauges import gauge_line
from dungeon_tui.ui.widgets.lines import BLANK, centre, fit

WELCOME = (
    ("ready", "seats a ready-made party; build makes your own"),
    ("foe Grok", "starts a fight; Tab completes names, kinds and fields"),
    ("Tab", "on an empty line picks cards and moves, with no syntax"),
    ("help", "starts with the ten lines that an evening needs"),
    ("watch", "tells how dungeon-tui watch shows the players the table"),
)
DUNGEON_WELCOME = WELCOME[0], WELCOME[-1]
STRIP_CARD_WIDTH = 20  # at least
_MORE = Tag("...", Tone.FIRE)  # The ASCII glyph set would turn an ellipsis into a single dot.


class CardLayout(NamedTuple):
    columns: int
    rows: int  # for each card

    def height(self, card_count: int) -> int:
        return ceil(card_count / self.columns) * self.rows


@lru_cache(256)
def _with_tags_that_fit(card: Card, width: int, rows: int) -> Card:
    """A card that has no room for all its traits and conditions gets a mark in place of the rest."""
    if UNSEEN in card.tags and rows < FRAMED_ROWS and count_left_out(card, width, rows):
        card = evolve(card, tags=card.tags[1:])  # The mark beside its name says as much.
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


def _welcome_lines(advice: Iterable[tuple[str, str]], width: int) -> list[Content]:
    return [centre(fit(styled(line, FOCUS), 10) + fit(styled(does, FAINT), 56), width) for line, does in advice]


class TableCards(HeroCards):
    """Heroes on the left and foes on the right. Cards shrink as the table fills, so that all stay in view."""

    beside_a_map = False

    def _layout_for(self, board: Board, cards: tuple[Card, ...]) -> CardLayout:
        """The best layout for one side's cards that leaves room for the log."""
        width, height = self.app.size
        max_height = height // 2 if self.beside_a_map else max(height // 2, height * 2 // 3 - 4)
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
        return [BLANK, *_welcome_lines(WELCOME, width)]


class HeroStrip(HeroCards):
    """Cards side by side, as low as they can be, above a dungeon's map and room."""

    def _own_cards(self, board: Board) -> tuple[Card, ...]:
        return board.party[0].cards

    def _layout(self, board: Board) -> CardLayout:
        cards, (width, height) = self._own_cards(board), self.app.size
        columns = min(max(len(cards), 2), max(width // STRIP_CARD_WIDTH, 1))
        rows_free = self._rows_free(cards, height)
        return CardLayout(columns, max(rows_free // max(ceil(len(cards) / columns), 1), 1))

    def _rows_free(self, cards: tuple[Card, ...], height: int) -> int:
        if height >= ROOMY_SCREEN:
            return max((len(card.lines) for card in cards), default=0) + 2 + 2 * (len(cards) > COLUMNS)
        if len(cards) > COLUMNS:
            return 4
        return 3 if any(card.tags or len(card.lines) > 2 for card in cards) else 2

    def columns(self, board: Board) -> list[tuple[Row, int]]:
        count, rows = self._layout(board)
        fitted = [_with_tags_that_fit(card, self.app.size.width // count, rows) for card in self._own_cards(board)]
        return [(Row("", tuple(fitted[index::count])), 1) for index in range(count)]

    def rows_needed(self, board: Board) -> int:
        return self._layout(board).height(len(self._own_cards(board))) or len(DUNGEON_WELCOME)

    def rows_per_card(self, board: Board, column: Row, height: int) -> int:
        return self._layout(board).rows

    def draw(self, width: int, height: int) -> Iterable[Content]:
        return [] if self.board and self._own_cards(self.board) else _welcome_lines(DUNGEON_WELCOME, width)


class FoeStrip(HeroStrip):
    """The staged foes, and those who fell in this room."""

    def _own_cards(self, board: Board) -> tuple[Card, ...]:
        return board.foes[0].cards

    def _rows_free(self, cards: tuple[Card, ...], height: int) -> int:
        if all(card.down for card in cards):
            return 1
        return FRAMED_ROWS if height >= ROOMY_SCREEN else 2
