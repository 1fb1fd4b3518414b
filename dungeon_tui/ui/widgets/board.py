"""The cards of a Board, laid out in columns."""

from collections.abc import Iterable, Mapping

from textual.content import Content
from textual.geometry import Region
from textual.reactive import reactive

from dungeon_tui.rules.core.views import Board, Ladder, Row
from dungeon_tui.ui.art.pixels import SPRITE_SIZE
from dungeon_tui.ui.theme import FAINT, styled
from dungeon_tui.ui.widgets.base import LineWidget
from dungeon_tui.ui.widgets.card import BUST_ROWS, FRAMED_ROWS, GAUGE_WIDTH, PORTRAIT_ROWS, CardWidget
from dungeon_tui.ui.widgets.lines import BLANK, centre

COLUMNS = 4
PORTRAIT_CARD_WIDTH = SPRITE_SIZE + GAUGE_WIDTH + 3
MOST_IN_COLUMN = 3
BRIEF_ROWS = 2
ROOMY_SCREEN = 30  # rows
TALL_SCREEN = 38  # rows


class HeroCards(LineWidget):
    """The heroes side by side. Subclasses arrange the cards otherwise."""

    board: reactive[Board | None] = reactive(None, repaint=False)
    actor = reactive("", repaint=False)
    target = reactive("", repaint=False)

    def __init__(self) -> None:
        super().__init__()
        self._cards: dict[str, CardWidget] = {}
        self._regions: dict[str, Region] = {}
        self._gaps: list[tuple[str, int, int]] = []
        self._changes: Mapping[str, int] = {}

    def columns(self, board: Board) -> list[tuple[Row, int]]:
        """Each column's cards, and its share of the width."""
        columns = [(Row("", (hero,)), 1) for hero in board.heroes]
        if len(columns) == 1:  # A lone hero takes half of the width.
            columns.append((Row("", ()), 1))
        return columns

    def rows_needed(self, board: Board) -> int:
        return self._card_rows(board)

    def rows_per_card(self, board: Board, column: Row, height: int) -> int:
        return height // max(len(column.cards), 1)

    def _card_rows(self, board: Board) -> int:
        width, height = self.app.size
        if height >= TALL_SCREEN and width >= COLUMNS * PORTRAIT_CARD_WIDTH:
            return PORTRAIT_ROWS + 2
        return max(len(hero.lines) for hero in board.heroes) + 2

    def show(self, board: Board, changes: Mapping[str, int]) -> None:
        self.board = board
        for card_id, widget in self._cards.items():
            widget.change = changes.get(card_id, 0)
            if widget.change and changes is not self._changes:
                widget.start_animation()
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
        total = sum(share for _, share in columns)
        spans = []
        used = 0
        for row, share in columns:
            left = width * used // total
            used += share
            spans.append((row, left, width * used // total - left))
        return spans

    def arrange_cards(self) -> None:
        if self.board is None:
            return
        spans = self._spans(self.board, self.app.size.width)
        height = self.rows_needed(self.board)
        self.styles.height = height
        # This widget shows only in the gaps between its cards, so it is repainted only when the gaps change.
        if (gaps := [(row.name, len(row.cards), left) for row, left, _ in spans]) != self._gaps:
            self._gaps = gaps
            self.refresh()
        top = _heading_rows(row for row, _, _ in spans)
        foe_ids = {card.id for row in self.board.foes for card in row.cards}
        shown_ids = set()
        for row, left, width in spans:
            rows = self.rows_per_card(self.board, row, height - top)
            for index, card in enumerate(row.cards):
                shown_ids.add(card.id)
                widget = self._place_card(card.id, Region(left, top + index * rows, width, rows))
                widget.card = card
                widget.is_foe = card.id in foe_ids
        for card_id, widget in self._cards.items():
            widget.display = card_id in shown_ids
            if card_id not in shown_ids:
                widget.card = None
        self._highlight()

    def _place_card(self, card_id: str, region: Region) -> CardWidget:
        if card_id not in self._cards:
            self._cards[card_id] = CardWidget(id=card_id)
            self.mount(self._cards[card_id])
        widget = self._cards[card_id]
        if self._regions.get(card_id) != region:
            self._regions[card_id] = region
            widget.styles.offset = region.offset
            widget.styles.width, widget.styles.height = region.size
        return widget

    def _highlight(self) -> None:
        for card_id, widget in self._cards.items():
            widget.acting = card_id == self.actor
            widget.targeted = card_id == self.target

    def draw(self, width: int, height: int) -> Iterable[Content]:
        spans = self._spans(self.board, width) if self.board else []
        return [BLANK.join(centre(styled(row.name.upper(), FAINT), span) for row, _, span in spans)]


class BattleCards(HeroCards):
    """The party on the left and its foes on the right, with the front rows facing."""

    def columns(self, board: Board) -> list[tuple[Row, int]]:
        return [*self._side_columns(board.party), *self._side_columns(board.foes[::-1])]

    def _side_columns(self, rows: tuple[Row, ...]) -> list[tuple[Row, int]]:
        rows = tuple(row for row in rows if row.cards) or rows
        # A ladder wants a wide card, to name its rungs.
        has_ladder = any(isinstance(gauge, Ladder) for card in rows[0].cards for line in card.lines for gauge in line)
        if len(rows) == 1 and len(rows[0].cards) > (MOST_IN_COLUMN if has_ladder else 2):
            return [(Row(rows[0].name, rows[0].cards[column::2]), 1) for column in range(2)]
        return [(row, 2 // len(rows)) for row in rows]

    def rows_needed(self, board: Board) -> int:
        # A side with no rows is drawn wide, so its framed cards can stand three deep with their gauges packed.
        most_in_wide_column = max((len(row.cards) for row, share in self.columns(board) if share > 1), default=0)
        card_rows = self._card_rows(board)
        min_card_rows = BUST_ROWS + 2 if card_rows > PORTRAIT_ROWS + 1 else FRAMED_ROWS
        return _heading_rows(board.party) + max(2 * card_rows, most_in_wide_column * min_card_rows)


class BriefCards(HeroCards):
    """The heroes side by side, on a screen that needs the room for something else. A low window cuts them short."""

    def rows_needed(self, board: Board) -> int:
        return super().rows_needed(board) if self.app.size.height >= ROOMY_SCREEN else BRIEF_ROWS


class PortraitCards(HeroCards):
    """The heroes side by side, with their portraits."""

    def rows_needed(self, board: Board) -> int:
        width, height = self.app.size
        portrait_rows = PORTRAIT_ROWS
        if height >= TALL_SCREEN and width >= COLUMNS * (2 * SPRITE_SIZE + 2):
            portrait_rows = 2 * PORTRAIT_ROWS + 2
        return portrait_rows + max(len(hero.lines) for hero in board.heroes) + 2


class FormationCards(PortraitCards):
    """The party's rows, from the back on the left to the front on the right."""

    def columns(self, board: Board) -> list[tuple[Row, int]]:
        return [(row, 1) for row in board.party]

    def rows_needed(self, board: Board) -> int:
        most_in_row = max(len(row.cards) for row in board.party)
        if most_in_row == 1:
            return 1 + super().rows_needed(board)
        return 1 + max(2 * self._card_rows(board), min(most_in_row, MOST_IN_COLUMN) * FRAMED_ROWS)


def _heading_rows(rows: Iterable[Row]) -> int:
    return 1 if any(row.name for row in rows) else 0
