"""The table's two menus and their cursors: the one for leaving the table, and a selected card's."""

from collections.abc import Sequence

from attrs import evolve

from dungeon_tui.play.table.menus.card_menu import QUIT, menu_items
from dungeon_tui.play.table.menus.menu_items import CardMenuItem
from dungeon_tui.play.table.snapshot import card_id
from dungeon_tui.play.table.table import Table
from dungeon_tui.rules.core.steps import Choice
from dungeon_tui.rules.core.table_rules import Who
from dungeon_tui.ui.widgets.menu import MenuContents, MenuItem

TO_TITLE = CardMenuItem("b", "Back to the title", leaves=True)
_REPEATED_KEYS = ("-", "+")  # The cursor stays on these items, which are often taken several times running.


class TableMenu:
    """A list of items with a cursor. An item may open a submenu."""

    def __init__(self, title: str, items: Sequence[CardMenuItem]) -> None:
        self._start(title, items)

    def _start(self, title: str, items: Sequence[CardMenuItem]) -> None:
        self.title = title
        self.items = items
        self._cursor = 0
        self._parents: list[tuple[str, Sequence[CardMenuItem], int]] = []

    @property
    def item(self) -> CardMenuItem:
        return self.items[self._cursor]

    @property
    def in_submenu(self) -> bool:
        return bool(self._parents)

    def open_submenu(self, title: str, items: Sequence[CardMenuItem]) -> None:
        self._parents.append((self.title, self.items, self._cursor))
        self.title = title
        self.items = items
        self._cursor = 0

    def close_submenu(self) -> None:
        self.title, self.items, self._cursor = self._parents.pop()

    def move(self, step: int) -> None:
        self._cursor = (self._cursor + step) % len(self.items)

    def move_to_index(self, index: int) -> bool:
        """Returns whether there is such an item."""
        if index >= len(self.items):
            return False
        self._cursor = index
        return True

    def move_to_key(self, key: str) -> bool:
        """Returns whether there is such an item."""
        keys = [item.key for item in self.items]
        if not key or key not in keys:
            return False
        self._cursor = keys.index(key)
        return True

    def contents(self) -> MenuContents:
        return MenuContents(
            tuple(MenuItem(item.key, item.label, barred=item.barred) for item in self.items), self._cursor
        )


class LeaveMenu(TableMenu):
    """Its entries have no keys, so a spare Escape does not turn typing into choices."""

    def __init__(self) -> None:
        super().__init__("Leave the table", [evolve(TO_TITLE, key=""), evolve(QUIT, key="")])


class CardMenu(TableMenu):
    """Card mode: a selected card, and its menu."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._name = self._next_hero()
        self._acted = self._names_that_acted()
        self._round = table.snapshot.round
        self._rebuild()

    @property
    def _seats(self) -> dict[str, Who]:
        """Everyone who has a card, as staged foes do."""
        return self._table.snapshot.with_staged.everyone

    @property
    def who(self) -> Who | None:
        return self._seats.get(self._name)

    @property
    def selected_card_id(self) -> str:
        return card_id(self.who) if self.who else ""

    def follow_table(self) -> None:
        """After a hero acts, select one who has not. After an undo, select whoever made the undone move."""
        name, key = self._name, self.item.key
        if not self._table.asking:
            acted = self._names_that_acted()
            this_round = self._table.snapshot.round
            undone = self._acted - acted
            if len(undone) == 1 and this_round == self._round:
                self._name = undone.pop()
            elif name in acted - self._acted and any(hero.name == name for hero in self._table.snapshot.board.heroes):
                self._name = self._next_hero() or name
            self._acted = acted
            self._round = this_round
        self._rebuild()
        if key in _REPEATED_KEYS and self._name == name:
            self.move_to_key(key)

    def select(self, wanted_id: str) -> None:
        self._name = next((name for name, who in self._seats.items() if card_id(who) == wanted_id), "")
        self._rebuild()

    def select_neighbour(self, step: int) -> None:
        names = list(self._seats)
        if names and not self._table.asking:
            self._name = names[(names.index(self._name) + step) % len(names)]
            self._rebuild()

    def _names_that_acted(self) -> set[str]:
        return {card.name for card in self._table.snapshot.board.cards if card.acted}

    def _next_hero(self) -> str:
        return next((hero.name for hero in self._table.snapshot.board.heroes if not (hero.acted or hero.down)), "")

    def _rebuild(self) -> None:
        if self.who is None:
            self._name = next(iter(self._seats), "")
        question = self._table.asking
        items = menu_items(self._table, self.who)
        if isinstance(question, Choice):
            self._start(question.prompt, items)
        elif question:
            self._start("The throw", items)
        else:
            items.insert(items.index(QUIT), TO_TITLE)
            self._start(self._name or "The table", items)
