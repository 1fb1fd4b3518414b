"""What a line has changed on the table's cards. A screen reader speaks all of it, so the rest is not said again."""

from collections.abc import Iterator

from attrs import evolve

from dungeon_tui.plain import text
from dungeon_tui.play.players.wording import turn_text
from dungeon_tui.play.table.public.making import whose_turn
from dungeon_tui.play.table.public.sheets import stores
from dungeon_tui.play.table.snapshot import TableSnapshot
from dungeon_tui.rules.core.tones import Tag
from dungeon_tui.rules.core.views import Card
from dungeon_tui.rules.core.wording import joined


class CardNews:
    def __init__(self) -> None:
        self._parts: dict[str, list[str]] = {}
        self._tags_before_fight: dict[str, list[str]] = {}
        self._others: list[str] = []

    def lines(self, snapshot: TableSnapshot) -> list[str]:
        """A card is given whole when it is new, and after that only the parts of it that have changed."""
        news, parts, tags, has_foes = [], {}, {}, bool(snapshot.state.foes)
        for label, card, row in _cards(snapshot):
            name = joined(" ", label, card.name)
            gauges = [gauge for line in (*card.lines, card.tags) for gauge in line]
            parts[name] = [row, *map(text.gauge_text, gauges)]
            tags[name] = [gauge.text for gauge in gauges if isinstance(gauge, Tag)]
            # A card may leave out its gear while foes are on the table, which is no news when it comes back.
            known = *self._parts.get(name, ()), *(() if has_foes else self._tags_before_fight.get(name, ()))
            if name not in self._parts:
                news.append(joined(" ", label, text.card_text(evolve(card, acted=False), row)))
            elif changed := joined(", ", *(part for part in parts[name] if part not in known)):
                news.append(f"{name}: {changed}")
        others = text.party_lines(snapshot.board) if snapshot.everyone else []
        others += (f"{store.name}: {store.text}" for store in stores(snapshot))
        if turn := whose_turn(snapshot):
            others.append(turn_text(turn))
        news += (line for line in others if line not in self._others)
        self._parts, self._others = parts, others
        if not has_foes:
            self._tags_before_fight = tags
        return news


def _cards(snapshot: TableSnapshot) -> Iterator[tuple[str, Card, str]]:
    """Each with the label that goes before its name, and its row."""
    for label, rows in ("", snapshot.board.party), ("Foe:", snapshot.board.foes):
        yield from ((label, card, row.name) for row in reversed(rows) for card in row.cards)
    yield from (("Staged:", card, "") for card in snapshot.staged_cards)
