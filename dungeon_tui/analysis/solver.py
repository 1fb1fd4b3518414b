"""The exact chance of winning a fight with perfect play, for a ruleset whose fights are small enough.

Running the rules is the slow part. So they are run once for each position, with one consumable such as a potion in
hand, and the moves that this finds are used for any number of consumables.
"""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from dungeon_tui.rules.core.crawl import Crawl
from dungeon_tui.rules.core.dungeon import Room
from dungeon_tui.rules.core.progress import RoomFled
from dungeon_tui.rules.core.protocols import StateLike
from dungeon_tui.rules.core.steps import Action, Answer, Roll, Step, StepContext

MOST_POSITIONS = 40_000
# A chance is held as a whole number of parts of this. That is exact for up to 150 d6, and quicker than fractions.
CERTAIN: int = 6**150


class TooLargeError(Exception):
    """The fight has too many positions, or goes on too long, to be solved in a reasonable time."""


class _Node:
    """A position, and what has been worked out about it."""

    __slots__ = ("chances", "moves", "position")

    def __init__(self, position: StateLike) -> None:
        self.position = position
        self.moves: list[_Move] = []  # empty until they are first needed
        self.chances: dict[int, int] = {}  # the chance of winning, by the number of consumables in hand


class _Outcome(NamedTuple):
    """A way for a move to go that does not lose. It comes up in `ways` of all the `throws` of its dice."""

    ways: int
    throws: int
    node: _Node | None  # None if the fight is won
    consumed: int


class _Move(NamedTuple):
    outcomes: list[_Outcome]
    needs_consumable: bool


class Solver:
    """Solves the fight in one room, and remembers its work. Running away counts as a loss."""

    def __init__(self, crawl: Crawl, room: Room) -> None:
        self._ruleset = crawl.ruleset
        self._book = crawl.book
        self._room = room
        self._nodes: dict[StateLike, _Node] = {}

    def is_for(self, crawl: Crawl, room: Room) -> bool:
        return self._book == crawl.book and self._room == room

    def after(self, state: StateLike, action: Action) -> Fraction:
        """The chance of winning if this action is taken, and every later choice is the best."""
        move = self._move(self._ruleset.with_consumables(state, 1), action)
        return self._solve(move.outcomes, state)

    def best(self, state: StateLike) -> Fraction:
        """The chance of winning if every choice is the best."""
        return self._solve([_Outcome(ways=1, throws=1, node=self._node(state), consumed=0)], state)

    def _solve(self, outcomes: list[_Outcome], state: StateLike) -> Fraction:
        try:
            return Fraction(self._mean_chance(outcomes, self._ruleset.consumables(state)), CERTAIN)
        except RecursionError:  # The fight can go round in a circle, or on for hundreds of moves.
            raise TooLargeError from None

    def _mean_chance(self, outcomes: list[_Outcome], consumables: int) -> int:
        mean = 0
        for ways, throws, node, consumed in outcomes:
            # With no consumables there is none to lose, as to a foe that steals.
            left = consumables - consumed if consumables else 0
            chance = self._best_chance(node, left) if node else CERTAIN
            chance_per_throw, remainder = divmod(chance, throws)
            if remainder:  # The result would no longer be exact.
                raise TooLargeError
            mean += ways * chance_per_throw
        return mean

    def _best_chance(self, node: _Node, consumables: int) -> int:
        if consumables not in node.chances:
            if not node.moves:
                node.moves = self._moves(node.position)
            moves = [move for move in node.moves if consumables or not move.needs_consumable]
            node.chances[consumables] = max([self._mean_chance(move.outcomes, consumables) for move in moves])
        return node.chances[consumables]

    def _node(self, state: StateLike) -> _Node:
        if self._ruleset.consumables(state) != 1:
            state = self._ruleset.with_consumables(state, 1)
        position = self._ruleset.position(self._book, state)
        node = self._nodes.get(position)
        if node is None:
            if len(self._nodes) >= MOST_POSITIONS:
                raise TooLargeError
            node = self._nodes[position] = _Node(position)
        return node

    def _moves(self, position: StateLike) -> list[_Move]:
        legal = self._ruleset.room_choice(self._book, position, self._room).legal
        return [self._move(position, action) for action in self._ruleset.candidate_actions(self._book, position, legal)]

    def _move(self, state: StateLike, action: Action) -> _Move:
        """Work out an action's outcomes from a state with one consumable in hand."""
        outcomes = []
        can_consume = False
        for context, ways, throws in self._run_every_way(state, (), action):
            consumed = 1 - self._ruleset.consumables(context.state)
            if consumed > 0:
                can_consume = True
            if self._ruleset.defeat_cause(context.state):
                continue
            if context.state.round > 0:
                outcomes.append(_Outcome(ways, throws, self._node(context.state), consumed))
            elif RoomFled() not in context.events:
                outcomes.append(_Outcome(ways, throws, None, consumed))
        return _Move(outcomes, needs_consumable=can_consume and self._is_barred_without_consumables(state, action))

    def _is_barred_without_consumables(self, state: StateLike, action: Action) -> bool:
        return bool(action.objection(self._book, self._ruleset.with_consumables(state, 0)))

    def _run_every_way(
        self, state: StateLike, steps: tuple[Step, ...], answer: Answer, ways: int = 1, throws: int = 1
    ) -> Iterator[tuple[StepContext, int, int]]:
        """Give the answer and then every reading of every roll. Yield each ending with its `ways` and `throws`."""
        context = StepContext(self._book, state, steps)
        context.answer(answer)
        roll = context.asking()
        if roll is None:
            self._ruleset.settle(context)
            yield context, ways, throws
            return
        assert isinstance(roll, Roll)  # A solvable ruleset has no offers.
        roll_throws = roll.dice.sides**roll.dice.count
        for faces, roll_ways in roll.reading.ways(roll.dice):
            yield from self._run_every_way(context.state, context.steps, faces, ways * roll_ways, throws * roll_throws)
