"""Sensible play. Each ruleset's bot says what an action is worth; the choosing, and the route, are the same for all."""

from abc import ABC, abstractmethod
from typing import Any, Generic

from attrs import frozen

from dungeon_tui.rules.core.chart import Spot, chart, room_id
from dungeon_tui.rules.core.crawl import Crawl, Game
from dungeon_tui.rules.core.doors import Door
from dungeon_tui.rules.core.dungeon import Role, Room
from dungeon_tui.rules.core.steps import Action, B, Choice, S

FLED_ALREADY = -100
FORESIGHT = 0.8  # a room further on counts for less, as the party's needs will have changed


@frozen
class Outlook(Generic[B, S]):
    """What a bot goes by. Of `room` it may use only what the screen shows."""

    book: B
    state: S
    room: Room
    way_round: bool  # whether running away would lead to another door

    @property
    def at_boss(self) -> bool:
        return self.room.role is Role.BOSS


class Bot(ABC, Generic[B, S]):
    @abstractmethod
    def worth(self, outlook: Outlook[B, S], action: Action[B, S]) -> float:
        """Above 0 if it beats the plain move, or leaving by a door. It is asked of barred actions too."""

    @abstractmethod
    def prospect(self, book: B, state: S, spot: Spot) -> float:
        """How much the party would like a room with these signs. One that it knows nothing of counts as 0."""

    def choose(self, crawl: Crawl[B, S], game: Game[S], choice: Choice, *, may_flee: bool = True) -> Action[Any, Any]:
        progress = game.progress
        others = set(crawl.dungeon.rooms[progress.route[-1]].exits) - {progress.room, *progress.fled}
        outlook = Outlook(crawl.book, game.state, crawl.room(game), way_round=may_flee and bool(others))
        wanted = [(worth, action) for action in choice.actions if (worth := self.worth(outlook, action)) > 0]
        for _, action in sorted(wanted, key=lambda pair: -pair[0]):
            if not action.objection(crawl.book, game.state):
                return action
        doors = [action for action in choice.actions if isinstance(action, Door)]
        if not doors:
            return choice.default
        best: dict[str, float] = {}
        for spot in reversed(chart(crawl.dungeon, progress)):
            here = self.prospect(crawl.book, game.state, spot) if spot.role else 0
            best[spot.id] = (
                here + FLED_ALREADY * spot.fled + FORESIGHT * max(map(best.__getitem__, spot.exits), default=0)
            )
        return max(doors, key=lambda door: best[room_id(door.room.id)])
