"""CA8: a table leaves knacks to the game master, unless it is asked to apply them."""

from collections.abc import Iterator
from typing import Any

from attrs import evolve

from dungeon_tui.rules.core.table_traits import TableTraits
from dungeon_tui.rules.crawler.book import Book
from dungeon_tui.rules.crawler.state import State
from dungeon_tui.rules.crawler.table.blows import table_runs_traits, with_blows_chosen, with_company_counted
from dungeon_tui.rules.crawler.table.joining import game_master_notes, with_traits


class CrawlerTraits(TableTraits[Book, State]):
    rules = "CA2", "CA3", "CA8"
    usually_run_by = "gm"

    def switched(self, book: Book, state: State, run_by: Any) -> State:
        foes = tuple(with_traits(book, foe, applies=run_by == "table") for foe in state.foes)
        state = evolve(super().switched(book, state, run_by), foes=foes)
        if run_by != "table" or not foes:
            return state
        return with_company_counted(with_blows_chosen(book, state, range(len(foes))))

    def left_to_game_master(self, book: Book, state: State, kind: str) -> Iterator[str]:
        return iter(()) if table_runs_traits(state) else game_master_notes(book, book.foes[kind])

    def kin(self, book: Book, kind: str) -> list[str]:
        return sorted({band.kin for band in book.bands.values() if kind in band.foes + band.reinforcements})
