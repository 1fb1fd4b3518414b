"""What the party carries, added to the board that a ruleset draws."""

from collections import Counter

from attrs import evolve

from dungeon_tui.rules.core.carried import Carried, Side
from dungeon_tui.rules.core.effects.sources import party_listeners
from dungeon_tui.rules.core.protocols import BookLike
from dungeon_tui.rules.core.tones import Tag, Tone
from dungeon_tui.rules.core.views import Board, RelicView, Row


def with_carried(board: Board, book: BookLike, carried: Carried) -> Board:
    """The board with the relics held, and with each status as a tag on its bearer."""
    if carried.relics:
        board = evolve(board, relics=tuple(_relic_view(book, carried, relic) for relic in carried.relics))
    if not carried.statuses:
        return board
    return evolve(
        board,
        party=tuple(_tagged(row, book, carried, "hero") for row in board.party),
        foes=tuple(_tagged(row, book, carried, "foe") for row in board.foes),
        supplies=(*board.supplies, *_status_tags(book, carried, "party", "")),
    )


def _relic_view(book: BookLike, carried: Carried, relic_id: str) -> RelicView:
    relic = book.relics[relic_id]
    every_listener = (one for waiting in party_listeners(book, carried).values() for one in waiting)
    limited = [one for one in every_listener if one.source.id == relic_id and one.effect.uses]
    limited = [one for one in limited if one.effect.per != "round"]  # Those come back too soon to be worth a mark.
    spent = bool(limited) and all(one.is_spent(carried) for one in limited)
    return RelicView(relic_id, relic.name, relic.emblem, relic.text, relic.price, spent)


def _tagged(row: Row, book: BookLike, carried: Carried, side: Side) -> Row:
    cards = []
    for card in row.cards:
        statuses = _status_tags(book, carried, side, card.name)
        cards.append(evolve(card, tags=(*statuses, *card.tags), statuses=len(statuses)))
    return Row(row.name, tuple(cards))


def _status_tags(book: BookLike, carried: Carried, side: Side, bearer: str) -> list[Tag]:
    counts = Counter(held.status for held in carried.statuses if held.side == side and held.bearer == bearer)
    tags = []
    for status_id, count in counts.items():
        status = book.statuses[status_id]
        tags.append(
            Tag(status.name if count == 1 else f"{status.name} {count}", Tone.GOOD if status.good else Tone.BAD)
        )
    return tags
