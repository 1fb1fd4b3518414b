"""MA6: a table applies the abilities that it can, unless it is asked not to."""

from collections.abc import Iterator

from dungeon_tui.rules.core.table_traits import TableTraits
from dungeon_tui.rules.might_mind_music.book import Book
from dungeon_tui.rules.might_mind_music.state import State


class MightMindMusicTraits(TableTraits[Book, State]):
    rules = ("MA6",)

    def left_to_game_master(self, book: Book, state: State, kind: str) -> Iterator[str]:
        """Only a table with a dungeon has a candle and scrolls. A foe's target is always the game master's choice."""
        for ability in book.foes[kind].abilities:
            words = [outcome.word for effect in book.traits[ability].effects for outcome in effect.outcomes]
            takes_nothing = not state.has_candle and any(word.endswith(("-candle", "-scroll")) for word in words)
            if ability == "bully" or takes_nothing or (words and self.run_by(state) == "gm"):
                yield book.abilities[ability].name

    def kin(self, book: Book, kind: str) -> list[str]:
        return sorted({band.kin for band in book.bands if kind in band.foes})
