"""CA12: one option for several moves that are one intention. Each keeps its own rules, cost and line in the log."""

from collections.abc import Iterator

from attrs import frozen

from dungeon_tui.rules.crawler.book import Book
from dungeon_tui.rules.crawler.state import Action, Context, State
from dungeon_tui.rules.crawler.written.rounds import settle


@frozen
class Combined(Action):
    """It makes the first of its moves, if that is still wanted, and queues another like itself for the rest."""

    moves: tuple[Action, ...]

    def objections(self, book: Book, state: State) -> Iterator[str]:
        return self.moves[0].objections(book, state)

    def next_move(self, book: Book, state: State) -> Action | None:
        return None if self.moves[0].objection(book, state) else self.moves[0]

    def run(self, context: Context) -> None:
        settle(context)
        if move := self.next_move(context.book, context.state):
            context.enqueue(move)
        if rest := self.moves[1:]:
            context.enqueue(type(self)(rest))
