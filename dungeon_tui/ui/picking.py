"""The cursor of the table's no-syntax mode: a selected card, and a place in its menu."""

from dungeon_tui.play.table.picker import Way, ways
from dungeon_tui.play.table.seating import card_id
from dungeon_tui.play.table.table import Table
from dungeon_tui.rules.core.tabletop import Who
from dungeon_tui.ui.widgets.menu import Item, Listed


class Picking:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._name = ""
        self.opened: Way | None = None
        self.reset()

    @property
    def who(self) -> Who | None:
        return self._table.seating.everyone.get(self._name)

    @property
    def card(self) -> str:
        return card_id(self.who) if self.who else ""

    @property
    def title(self) -> str:
        return self.opened.label if self.opened else "Answer" if self._table.asking else self._name or "The table"

    @property
    def way(self) -> Way:
        return self.ways[self._cursor]

    def reset(self, *, move_on: bool = False) -> None:
        """Start again at the top of the menu. With `move_on`, a hero who has acted gives way to one who has not."""
        heroes = self._table.seating.board.heroes
        if move_on and not self._table.asking and any(hero.acted and hero.name == self._name for hero in heroes):
            self._name = next((hero.name for hero in heroes if not (hero.acted or hero.down)), self._name)
        if self.who is None:
            self._name = next(iter(self._table.seating.everyone), "")
        self.open(None)

    def open(self, way: Way | None) -> None:
        self.opened = way
        self.ways = list(way.more) if way else ways(self._table, self.who)
        self._cursor = 0

    def move(self, step: int) -> None:
        self._cursor = (self._cursor + step) % len(self.ways)

    def select(self, card: str) -> None:
        self._name = next((name for name, who in self._table.seating.everyone.items() if card_id(who) == card), "")
        self.reset()

    def turn(self, step: int) -> None:
        names = list(self._table.seating.everyone)
        if names:
            self._name = names[(names.index(self._name) + step) % len(names)]
            self.reset()

    def point_at(self, key: str | int) -> bool:
        """Move to the way with this key, or at this place. A letter that an open list lacks closes the list."""
        if self.opened and str(key).isalpha() and all(way.key != key for way in self.ways):
            self.open(None)
        places = [at for at, way in enumerate(self.ways) if key in (at, way.key) and key != ""]
        self._cursor = places[0] if places else self._cursor
        return bool(places)

    def listed(self) -> Listed:
        return Listed(tuple(Item(way.key, way.label, barred=way.barred) for way in self.ways), self._cursor)
