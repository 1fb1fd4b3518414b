"""CA8: a table leaves knacks to the game master, unless it is asked to apply them."""

from collections.abc import Iterator
from typing import Any

from attrs import evolve

from dungeon_tui.rules.core.table_traits import TableTraits
from dungeon_tui.rules.crawler.book import Book
from dungeon_tui.rules.crawler.state import State
from dungeon_tui.rules.crawler.table.joining import game_master_notes, with_traits


class CrawlerTraits(TableTraits[Book, State]):
    rules = "CA2", "CA3", "CA8"
    usually_run_by = "gm"

    def switched(self, book: Book, state: State, run_by: Any) -> State:
        foes = tuple(with_traits(book, foe, applies=run_by == "table") for foe in state.foes)
        return evolve(super().switched(book, state, run_by), foes=foes)

    def left_to_game_master(self, book: Book, state: State, kind: str) -> Iterator[str]:
        return game_master_notes(book, book.foes[kind], applies=self.run_by(state) == "table")

    def kin(self, book: Book, kind: str) -> list[str]:
        return sorted({band.kin for band in book.bands.values() if kind in band.foes + band.reinforcements})
