"""The exact chance of winning a fight with perfect play, for a ruleset whose fights are small enough."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from dungeon_tui.rules.core.crawl import Crawl
from dungeon_tui.rules.core.dungeon import Room
from dungeon_tui.rules.core.progress import RoomFled
from dungeon_tui.rules.core.steps import Action, Answer, Now, Roll, Step

MOST_POSITIONS = 80_000
LOST, WON = Fraction(0), Fraction(1)


class TooLargeError(Exception):
    """A party of mages has more ways to spend its magic than are worth the wait."""


class Solver:
    """Running away is not winning, so it counts as 0."""

    def __init__(self, crawl: Crawl[Any, Any], room: Room) -> None:
        self._rules, self._book, self._room = crawl.ruleset, crawl.book, room
        self._known: dict[Any, Fraction] = {}

    def is_for(self, crawl: Crawl[Any, Any], room: Room) -> bool:
        return (self._book, self._room) == (crawl.book, room)

    def after(self, state: Any, action: Action[Any, Any]) -> Fraction:
        return sum((chance * self._outcome(now) for now, chance in self._ends(state, (), action)), LOST)

    def best(self, state: Any) -> Fraction:
        position = self._rules.position(self._book, state)
        if (known := self._known.get(position)) is not None:
            return known
        if len(self._known) > MOST_POSITIONS:
            raise TooLargeError
        actions = self._rules.contenders(
            self._book, position, self._rules.in_room(self._book, position, self._room).legal
        )
        best = self._known[position] = max(self.after(position, action) for action in actions)
        return best

    def _outcome(self, now: Now[Any, Any]) -> Fraction:
        if self._rules.doom(now.state) or RoomFled() in now.events:
            return LOST
        return self.best(now.state) if self._rules.fighting(now.state) else WON

    def _ends(
        self, state: Any, steps: tuple[Step[Any, Any], ...], answer: Answer
    ) -> Iterator[tuple[Now[Any, Any], Fraction]]:
        now = Now(self._book, state, steps)
        now.answer(answer)
        if not (roll := now.asking()):
            self._rules.settle(now)
            yield now, WON
            return
        assert isinstance(roll, Roll)
        for faces, ways in roll.reading.ways(roll.dice):
            chance = Fraction(ways, roll.dice.sides**roll.dice.count)
            yield from ((end, chance * further) for end, further in self._ends(now.state, now.steps, faces))
