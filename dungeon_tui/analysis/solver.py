"""The exact chance of winning a fight with perfect play, for a ruleset whose fights are small enough.

Running the rules is the slow part. So they are run once for each position, with one consumable such as a potion in
hand, and the moves that this finds are used for any number of consumables. The ruleset's `FightModel` says which short
cuts are safe in the fight at hand.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from dungeon_tui.rules.core.crawl import Crawl, CrawlState
from dungeon_tui.rules.core.dungeon import Room
from dungeon_tui.rules.core.fight_model import FightModel
from dungeon_tui.rules.core.fight_on import FightOn
from dungeon_tui.rules.core.progress import Progress, RoomFled, Stage
from dungeon_tui.rules.core.protocols import StateLike
from dungeon_tui.rules.core.steps import Action, Answer, Roll, Step, StepContext

MOST_POSITIONS = 8_000  # that it will work out for one decision, which is a few seconds' worth
MOST_KEPT = 60_000
# A chance is held as a whole number of parts of this. That is exact for up to 150 d6, and quicker than fractions.
CERTAIN: int = 6**150
_ROUNDING = 1e-9  # A ceiling is a float, so a move is passed over only if it is beaten by more than this.


class TooLargeError(Exception):
    """The fight has too many positions, or can go round in a circle, so it cannot be solved in a reasonable time."""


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


class _Move:
    __slots__ = ("action", "ceiling", "needs_consumable", "outcomes")

    def __init__(self, action: Action, ceiling: float) -> None:
        self.action = action
        self.ceiling = ceiling
        self.outcomes: list[_Outcome] | None = None  # None until the rules have been run
        self.needs_consumable = False


class Solver:
    """Solves the fight in one room, and remembers its work. Running away counts as a loss."""

    def __init__(self, crawl: Crawl, room: Room) -> None:
        self._crawl = crawl
        self._ruleset = crawl.ruleset
        self._book = crawl.book
        self._room = room
        self._model: FightModel = FightModel()
        self._nodes: dict[StateLike, _Node] = {}
        self._asked: StateLike | None = None
        self._positions_left = 0

    def is_for(self, crawl: Crawl, room: Room) -> bool:
        return self._book == crawl.book and self._room == room

    def after(self, state: StateLike, action: Action) -> Fraction:
        """The chance of winning if this action is taken, and every later choice is the best."""
        self._begin(state)
        if isinstance(action, FightOn):
            return self._after_fighting_on(state, action)
        return self._solve(self._run(self._model.with_consumables(state, 1), _Move(action, 1)), state)

    def best(self, state: StateLike) -> Fraction:
        """The chance of winning if every choice is the best."""
        self._begin(state)
        return self._best(state)

    def _best(self, state: StateLike) -> Fraction:
        return self._solve([_Outcome(ways=1, throws=1, node=self._node(state), consumed=0)], state)

    def _begin(self, state: StateLike) -> None:
        """Each new decision has its own allowance of work, so a fight that was too large may be solved later on."""
        if state == self._asked:
            return
        self._asked, self._positions_left = state, MOST_POSITIONS
        model = self._ruleset.fight_model(self._book, state)
        # Positions that were found under other short cuts would mean something else under these.
        if model != self._model or len(self._nodes) > MOST_KEPT:
            self._model, self._nodes = model, {}

    def _after_fighting_on(self, state: StateLike, action: Action) -> Fraction:
        """It is the crawl that repeats the attacks, so its rolls are followed until it asks the player again."""
        crawl = self._crawl

        @cache
        def chance(game: CrawlState) -> Fraction:
            if game.steps:
                roll = crawl.pending(game)
                assert isinstance(roll, Roll)
                total = sum(
                    ways * chance(crawl.advance(game, faces)[0]) for faces, ways in roll.reading.ways(roll.dice)
                )
                return Fraction(total, roll.dice.sides**roll.dice.count)
            if self._ruleset.defeat_cause(game.state):
                return Fraction(0)
            return self._best(game.state) if game.state.round else Fraction(1)

        return chance(crawl.advance(CrawlState(state, Progress(Stage.ROOM, room=self._room.id)), action)[0])

    def _solve(self, outcomes: list[_Outcome], state: StateLike) -> Fraction:
        try:
            return Fraction(self._mean_chance(outcomes, self._model.consumables(state)), CERTAIN)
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
        if consumables in node.chances:
            return node.chances[consumables]
        if not node.moves:
            if self._positions_left <= 0:
                raise TooLargeError
            self._positions_left -= 1
            node.moves = self._moves(node.position)
        best = 0
        for move in node.moves:
            if not move.ceiling or best / CERTAIN > move.ceiling + _ROUNDING:
                continue
            outcomes = self._run(node.position, move) if move.outcomes is None else move.outcomes
            if consumables or not move.needs_consumable:
                best = max(best, self._mean_chance(outcomes, consumables))
        node.chances[consumables] = best
        return best

    def _node(self, state: StateLike) -> _Node:
        if self._model.consumables(state) != 1:
            state = self._model.with_consumables(state, 1)
        position = self._model.position(self._book, state)
        node = self._nodes.get(position)
        if node is None:
            node = self._nodes[position] = _Node(position)
        return node

    def _moves(self, position: StateLike) -> list[_Move]:
        """Fight on is left out, as it only repeats moves that can be made one by one."""
        legal = self._ruleset.room_choice(self._book, position, self._room).legal
        actions = [action for action in legal if not isinstance(action, FightOn)]
        return [_Move(action, self._model.ceiling(self._book, position, action)) for action in actions]

    def _run(self, state: StateLike, move: _Move) -> list[_Outcome]:
        """Work out a move's outcomes from a state with one consumable in hand."""
        outcomes = []
        for context, ways, throws in self._run_every_way(state, (), move.action):
            consumed = 1 - self._model.consumables(context.state)
            if consumed:
                move.needs_consumable = bool(move.action.objection(self._book, self._model.with_consumables(state, 0)))
            if self._ruleset.defeat_cause(context.state):
                continue
            if context.state.round > 0:
                outcomes.append(_Outcome(ways, throws, self._node(context.state), consumed))
            elif RoomFled() not in context.events:
                outcomes.append(_Outcome(ways, throws, None, consumed))
        move.outcomes = outcomes
        return outcomes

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
