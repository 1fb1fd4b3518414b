"""The heroes and the foes, each side as rows of cards."""

from collections.abc import Sequence
from math import ceil

from dungeon_tui.play.players.view import Foe, FoeHealth, Hero
from dungeon_tui.rules.core.tones import Tag, Tone
from dungeon_tui.rules.core.views import Board, Card, Health, Hearts, Ladder, Row, foe_card, hero_card
from dungeon_tui.ui.widgets.board import HeroCards
from dungeon_tui.ui.widgets.card import GAUGE_WIDTH

NARROWEST = GAUGE_WIDTH + 2
FEWEST_COLUMNS = 3
_HEALTH_TONES = {
    FoeHealth.UNHURT: Tone.PLAIN,
    FoeHealth.HURT: Tone.FIRE,
    FoeHealth.BADLY_HURT: Tone.BAD,
    FoeHealth.NEAR_DEATH: Tone.BAD,
}


def hero_cards(heroes: Sequence[Hero]) -> tuple[Card, ...]:
    return tuple(
        Card(
            hero_card(index),
            hero.name,
            hero.title,
            hero.gauges,
            _life(hero),
            hero.down,
            hero.art,
            tags=(*hero.tags, *_row_tags(hero)),
            acted=hero.acted,
        )
        for index, hero in enumerate(heroes)
    )


def _life(hero: Hero) -> int:
    for gauge in (gauge for line in hero.gauges for gauge in line):
        if isinstance(gauge, Health | Hearts | Ladder):
            return -gauge.at if isinstance(gauge, Ladder) else gauge.value
    return 0


def _row_tags(fighter: Hero | Foe) -> tuple[Tag, ...]:
    return (Tag(fighter.row, Tone.FAINT),) if fighter.row and not fighter.down else ()


def foe_cards(foes: Sequence[Foe]) -> tuple[Card, ...]:
    cards = []
    for index, foe in enumerate(foes):
        health = Tag(foe.health, _HEALTH_TONES.get(foe.health, Tone.FAINT))
        tags = *foe.tags, *_row_tags(foe)
        cards.append(
            Card(foe_card(index), foe.name, "", ((health,),), 0, foe.down, foe.art, tags=tags, acted=foe.acted)
        )
    return tuple(cards)


def rows_of(cards: int, width: int) -> int:
    return ceil(cards / max(width // NARROWEST, 1))


class CardRows(HeroCards):
    """They read from left to right, and run on to further rows."""

    _card_height = 1

    def place(self, cards: tuple[Card, ...], card_height: int) -> None:
        board, self._card_height, self.display = Board((Row("", cards),)), card_height, bool(cards)
        if board != self.board:
            self.show(board, board.since(self.board) if self.board else {})
        self.arrange_cards()

    def columns(self, board: Board) -> list[tuple[Row, int]]:
        cards = board.party[0].cards
        count = max(ceil(len(cards) / max(self._rows(board), 1)), FEWEST_COLUMNS)
        return [(Row("", cards[column::count]), 1) for column in range(count)]

    def _rows(self, board: Board) -> int:
        return rows_of(len(board.party[0].cards), self.app.size.width)

    def rows_needed(self, board: Board) -> int:
        return self._rows(board) * self._card_height

    def rows_per_card(self, board: Board, column: Row, height: int) -> int:
        return self._card_height
