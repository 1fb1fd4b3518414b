"""The exact chance of winning a fight with perfect play, for a ruleset whose fights are small enough.

Running the rules is the slow part, so they are run once for each position, however many potions the party has there.
"""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from dungeon_tui.rules.core.crawl import Crawl
from dungeon_tui.rules.core.dungeon import Room
from dungeon_tui.rules.core.progress import RoomFled
from dungeon_tui.rules.core.protocols import StateLike
from dungeon_tui.rules.core.steps import Action, Answer, Roll, Step, StepContext

MOST_POSITIONS = 40_000
CERTAIN: int = 6**150  # chances are whole parts of this, which is exact for that many d6 and quicker than fractions


class TooLargeError(Exception):
    """A party of mages has more ways to spend its magic than are worth the wait."""


class _Node:
    """A position with one in stock, its moves once they are needed, and its chance with each size of stock."""

    __slots__ = ("chances", "moves", "position")

    def __init__(self, position: Any) -> None:
        self.position = position
        self.moves: list[_Move] = []
        self.chances: dict[int, int] = {}


class _End(NamedTuple):
    """One way for a move to go that does not lose. With no `node`, it wins."""

    ways: int
    throws: int
    node: _Node | None
    used: int


class _Move(NamedTuple):
    ends: list[_End]
    needs_stock: bool


class Solver:
    """Running away is not winning, so it counts as 0."""

    def __init__(self, crawl: Crawl, room: Room) -> None:
        self._rules, self._book, self._room = crawl.ruleset, crawl.book, room
        self._known: dict[Any, _Node] = {}

    def is_for(self, crawl: Crawl, room: Room) -> bool:
        return (self._book, self._room) == (crawl.book, room)

    def after(self, state: StateLike, action: Action) -> Fraction:
        return self._solve(self._move(self._rules.with_consumables(state, 1), action).ends, state)

    def best(self, state: StateLike) -> Fraction:
        return self._solve([_End(1, 1, self._node(state), 0)], state)

    def _solve(self, ends: list[_End], state: StateLike) -> Fraction:
        try:
            return Fraction(self._mean(ends, self._rules.consumables(state)), CERTAIN)
        except RecursionError:  # a fight that can go round in a circle, or on for hundreds of moves
            raise TooLargeError from None

    def _mean(self, ends: list[_End], consumables: int) -> int:
        mean = 0
        for ways, throws, node, used in ends:
            share, lost = divmod(self._best(node, consumables and consumables - used) if node else CERTAIN, throws)
            if lost:
                raise TooLargeError
            mean += ways * share
        return mean

    def _best(self, node: _Node, consumables: int) -> int:
        best = node.chances.get(consumables)
        if best is None:
            position = node.position
            if not node.moves:
                legal = self._rules.room_choice(self._book, position, self._room).legal
                node.moves = [
                    self._move(position, one) for one in self._rules.candidate_actions(self._book, position, legal)
                ]
            best = max(
                [self._mean(ends, consumables) for ends, needs_stock in node.moves if consumables or not needs_stock]
            )
            node.chances[consumables] = best
        return best

    def _node(self, state: StateLike) -> _Node:
        if self._rules.consumables(state) != 1:
            state = self._rules.with_consumables(state, 1)
        position = self._rules.position(self._book, state)
        node = self._known.get(position)
        if node is None:
            if len(self._known) >= MOST_POSITIONS:
                raise TooLargeError
            node = self._known[position] = _Node(position)
        return node

    def _move(self, state: StateLike, action: Action) -> _Move:
        ends, uses_stock = [], False
        for context, ways, throws in self._outcomes(state, (), action):
            used = 1 - self._rules.consumables(context.state)
            uses_stock |= used > 0
            if self._rules.defeat_cause(context.state):
                continue
            if context.state.round > 0:
                ends.append(_End(ways, throws, self._node(context.state), used))
            elif RoomFled() not in context.events:
                ends.append(_End(ways, throws, None, used))
        return _Move(ends, uses_stock and bool(action.objection(self._book, self._rules.with_consumables(state, 0))))

    def _outcomes(
        self, state: StateLike, steps: tuple[Step, ...], answer: Answer, ways: int = 1, throws: int = 1
    ) -> Iterator[tuple[StepContext, int, int]]:
        context = StepContext(self._book, state, steps)
        context.answer(answer)
        if not (roll := context.asking()):
            self._rules.settle(context)
            yield context, ways, throws
            return
        assert isinstance(roll, Roll)
        for faces, more in roll.reading.ways(roll.dice):
            yield from self._outcomes(
                context.state, context.steps, faces, ways * more, throws * roll.dice.sides**roll.dice.count
            )
