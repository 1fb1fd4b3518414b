"""The cursors of the table's menus: the one that leaves the table, and card mode's."""

from collections.abc import Sequence

from attrs import evolve

from dungeon_tui.play.table.card_menu import QUIT, CardMenuItem, menu_items
from dungeon_tui.play.table.snapshot import card_id
from dungeon_tui.play.table.table import Table
from dungeon_tui.rules.core.steps import Choice
from dungeon_tui.rules.core.table_rules import Who
from dungeon_tui.ui.widgets.menu import MenuContents, MenuItem

TO_TITLE = CardMenuItem("b", "Back to the title", leaves=True)
_REPEATED = ("-", "+")  # keys of the entries that are often taken several times running


class TableMenu:
    """A place in a list of ways, or in a list that one of them has opened."""

    def __init__(self, title: str, found: Sequence[CardMenuItem]) -> None:
        self._start(title, found)

    def _start(self, title: str, found: Sequence[CardMenuItem]) -> None:
        self.title, self.ways, self._cursor = title, found, 0
        self._outer: list[tuple[str, Sequence[CardMenuItem], int]] = []

    @property
    def way(self) -> CardMenuItem:
        return self.ways[self._cursor]

    @property
    def opened(self) -> bool:
        return bool(self._outer)

    def open(self, title: str, found: Sequence[CardMenuItem]) -> None:
        self._outer.append((self.title, self.ways, self._cursor))
        self.title, self.ways, self._cursor = title, found, 0

    def close(self) -> None:
        self.title, self.ways, self._cursor = self._outer.pop()

    def move(self, step: int) -> None:
        self._cursor = (self._cursor + step) % len(self.ways)

    def point_at(self, key: str | int) -> bool:
        """Move to the way with this key, or at this place, if there is one."""
        places = [at for at, way in enumerate(self.ways) if key in (at, way.key) and key != ""]
        if places:
            self._cursor = places[0]
        return bool(places)

    def listed(self) -> MenuContents:
        return MenuContents(tuple(MenuItem(way.key, way.label, barred=way.barred) for way in self.ways), self._cursor)


class LeaveMenu(TableMenu):
    """Its entries have no keys, so a spare Escape does not turn typing into choices."""

    def __init__(self) -> None:
        super().__init__("Leave the table", [evolve(TO_TITLE, key=""), evolve(QUIT, key="")])


class CardMenu(TableMenu):
    """Card mode: a selected card, and its menu."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._name = self._next_hero()
        self._acted, self._round = self._have_acted(), table.snapshot.round
        self._rebuild()

    @property
    def who(self) -> Who | None:
        return self._table.snapshot.everyone.get(self._name)

    @property
    def card(self) -> str:
        return card_id(self.who) if self.who else ""

    def follow_table(self) -> None:
        """A hero who has just acted gives way to one who has not, and an undone move selects its maker again."""
        name, key = self._name, self.way.key
        if not self._table.asking:
            acted, this_round = self._have_acted(), self._table.snapshot.round
            freed = self._acted - acted
            if len(freed) == 1 and this_round == self._round:
                self._name = freed.pop()
            elif name in acted - self._acted and any(hero.name == name for hero in self._table.snapshot.board.heroes):
                self._name = self._next_hero() or name
            self._acted, self._round = acted, this_round
        self._rebuild()
        if key in _REPEATED and self._name == name:
            self.point_at(key)

    def select(self, card: str) -> None:
        self._name = next((name for name, who in self._table.snapshot.everyone.items() if card_id(who) == card), "")
        self._rebuild()

    def turn(self, step: int) -> None:
        names = list(self._table.snapshot.everyone)
        if names and not self._table.asking:
            self._name = names[(names.index(self._name) + step) % len(names)]
            self._rebuild()

    def _have_acted(self) -> set[str]:
        return {card.name for card in self._table.snapshot.board.cards if card.acted}

    def _next_hero(self) -> str:
        return next((hero.name for hero in self._table.snapshot.board.heroes if not (hero.acted or hero.down)), "")

    def _rebuild(self) -> None:
        if self.who is None:
            self._name = next(iter(self._table.snapshot.everyone), "")
        asked, found = self._table.asking, menu_items(self._table, self.who)
        if isinstance(asked, Choice):
            self._start(asked.prompt, found)
        elif asked:
            self._start("The throw", found)
        else:
            found.insert(found.index(QUIT), TO_TITLE)
            self._start(self._name or "The table", found)
