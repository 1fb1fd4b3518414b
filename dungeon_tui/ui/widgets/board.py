"""The cards of a Board, laid out in columns."""

from collections.abc import Iterable, Mapping

from textual.content import Content
from textual.geometry import Region
from textual.reactive import reactive

from dungeon_tui.rules.core.views import Board, Ladder, Row
from dungeon_tui.ui.art.pixels import SPRITE_SIZE
from dungeon_tui.ui.theme import FAINT, styled
from dungeon_tui.ui.widgets.base import BLANK, LineWidget, centre
from dungeon_tui.ui.widgets.card import BUST_ROWS, FRAMED_ROWS, GAUGE_WIDTH, PORTRAIT_ROWS, CardWidget

COLUMNS = 4  # columns on a screen
PORTRAIT_COLUMN = SPRITE_SIZE + GAUGE_WIDTH + 3
MOST_IN_COLUMN = 3  # cards in the one column of a side that has no rows
TALL_SCREEN = 38


class HeroCards(LineWidget):
    """The heroes side by side. Subclasses arrange the cards otherwise."""

    board: reactive[Board | None] = reactive(None, repaint=False)
    actor = reactive("", repaint=False)
    target = reactive("", repaint=False)

    def __init__(self) -> None:
        super().__init__()
        self._cards: dict[str, CardWidget] = {}
        self._places: dict[str, Region] = {}
        self._outline: list[tuple[str, int, int]] = []
        self._changes: Mapping[str, int] = {}

    def columns(self, board: Board) -> list[tuple[Row, int]]:
        """Each column's cards, and its share of the width."""
        heroes = [(Row("", (hero,)), 1) for hero in board.heroes]
        return heroes + [(Row("", ()), 1)] * (len(heroes) == 1)

    def rows_needed(self, board: Board) -> int:
        return self._card_rows(board)

    def rows_each(self, board: Board, column: Row, height: int) -> int:
        return height // max(len(column.cards), 1)

    def _card_rows(self, board: Board) -> int:
        width, height = self.app.size
        if height >= TALL_SCREEN and width >= COLUMNS * PORTRAIT_COLUMN:
            return PORTRAIT_ROWS + 2
        return max(len(hero.lines) for hero in board.heroes) + 2

    def show(self, board: Board, changes: Mapping[str, int]) -> None:
        self.board = board
        for card_id, widget in self._cards.items():
            widget.change = changes.get(card_id, 0)
            if widget.change and changes is not self._changes:
                widget.move()
        self._changes = changes

    def watch_board(self) -> None:
        self.arrange_cards()

    def watch_actor(self) -> None:
        self._highlight()

    def watch_target(self) -> None:
        self._highlight()

    def _spans(self, board: Board, width: int) -> list[tuple[Row, int, int]]:
        """Each column with its left edge and width."""
        columns = self.columns(board)
        shares, spans, used = sum(share for _, share in columns), [], 0
        for row, share in columns:
            left, used = width * used // shares, used + share
            spans.append((row, left, width * used // shares - left))
        return spans

    def arrange_cards(self) -> None:
        if self.board is None:
            return
        spans, height = self._spans(self.board, self.app.size.width), self.rows_needed(self.board)
        self.styles.height = height
        # It shows only through the gaps between its cards, so it is repainted only when they change.
        if (outline := [(row.name, len(row.cards), left) for row, left, _ in spans]) != self._outline:
            self._outline = outline
            self.refresh()
        top = int(any(row.name for row, _, _ in spans))
        shown = set()
        for row, left, width in spans:
            rows = self.rows_each(self.board, row, height - top)
            for place, card in enumerate(row.cards):
                shown.add(card.id)
                self._place(card.id, Region(left, top + place * rows, width, rows)).card = card
        for card_id, widget in self._cards.items():
            widget.display = card_id in shown
            if card_id not in shown:
                widget.card = None
        self._highlight()

    def _place(self, card_id: str, region: Region) -> CardWidget:
        if card_id not in self._cards:
            self._cards[card_id] = CardWidget(id=card_id)
            self.mount(self._cards[card_id])
        widget = self._cards[card_id]
        if self._places.get(card_id) != region:
            self._places[card_id] = region
            widget.styles.offset, widget.styles.width, widget.styles.height = region.offset, *region.size
        return widget

    def _highlight(self) -> None:
        for card_id, widget in self._cards.items():
            widget.acting, widget.targeted = card_id == self.actor, card_id == self.target

    def draw(self, width: int, height: int) -> Iterable[Content]:
        spans = self._spans(self.board, width) if self.board else []
        return [BLANK.join(centre(styled(row.name.upper(), FAINT), span) for row, _, span in spans)]


class BattleCards(HeroCards):
    """The party on the left and its foes on the right, with the front rows facing."""

    def columns(self, board: Board) -> list[tuple[Row, int]]:
        return [*self._side(board.party), *self._side(board.foes[::-1])]

    def _side(self, rows: tuple[Row, ...]) -> list[tuple[Row, int]]:
        rows = tuple(row for row in rows if row.cards) or rows
        # A ladder wants a wide card, to name its rungs.
        wide = any(isinstance(gauge, Ladder) for card in rows[0].cards for line in card.lines for gauge in line)
        if len(rows) == 1 and len(rows[0].cards) > (MOST_IN_COLUMN if wide else 2):
            return [(Row(rows[0].name, rows[0].cards[column::2]), 1) for column in range(2)]
        return [(row, 2 // len(rows)) for row in rows]

    def rows_needed(self, board: Board) -> int:
        # A side with no rows is drawn wide, so it can run three deep in frames with its lines packed.
        deep = max((len(row.cards) for row, share in self.columns(board) if share > 1), default=0)
        rows = self._card_rows(board)
        least = BUST_ROWS + 2 if rows > PORTRAIT_ROWS + 1 else FRAMED_ROWS
        return any(row.name for row in board.party) + max(2 * rows, deep * least)
