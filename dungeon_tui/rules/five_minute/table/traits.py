"""FA5: a table applies every trait, unless it is asked not to."""

from collections.abc import Iterator

from dungeon_tui.rules.core.table_traits import TableTraits
from dungeon_tui.rules.five_minute.book import Book
from dungeon_tui.rules.five_minute.state import State


class FiveMinuteTraits(TableTraits[Book, State]):
    rules = ("FA5",)

    def left_to_game_master(self, book: Book, state: State, kind: str) -> Iterator[str]:
        trait = book.trait_of(kind)
        if self.run_by(state) == "gm" and trait.in_full.effects:
            yield trait.name

    def kin(self, book: Book, kind: str) -> list[str]:
        return [book.foes[kind].kin] if book.foes[kind].kin else []
