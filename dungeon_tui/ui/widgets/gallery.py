"""The party with its portraits, for building it and for its formation."""

from dungeon_tui.rules.core.views import Board, Row
from dungeon_tui.ui.art.pixels import SPRITE_SIZE
from dungeon_tui.ui.widgets.board import COLUMNS, MOST_IN_COLUMN, TALL_SCREEN, HeroCards
from dungeon_tui.ui.widgets.card import FRAMED_ROWS, PORTRAIT_ROWS


class PortraitCards(HeroCards):
    """The heroes side by side, with their portraits."""

    def rows_needed(self, board: Board) -> int:
        width, height = self.app.size
        grand = height >= TALL_SCREEN and width >= COLUMNS * (2 * SPRITE_SIZE + 2)
        return (2 * PORTRAIT_ROWS + 2 if grand else PORTRAIT_ROWS) + max(len(hero.lines) for hero in board.heroes) + 2


class FormationCards(PortraitCards):
    """The party's rows, from the back on the left to the front on the right."""

    def columns(self, board: Board) -> list[tuple[Row, int]]:
        return [(row, 1) for row in board.party]

    def rows_needed(self, board: Board) -> int:
        rows = super().rows_needed(board)
        deep = max(len(row.cards) for row in board.party)
        return 1 + (rows if deep == 1 else max(2 * self._card_rows(board), min(deep, MOST_IN_COLUMN) * FRAMED_ROWS))
