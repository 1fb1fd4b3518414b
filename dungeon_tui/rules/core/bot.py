"""Sensible play. Each ruleset's bot says what an action is worth; the choosing, and the route, are the same for all."""

from abc import ABC, abstractmethod
from operator import itemgetter
from typing import Any, Generic

from attrs import frozen

from dungeon_tui.rules.core.chart import Spot, ahead, room_id
from dungeon_tui.rules.core.crawl import Crawl, Game
from dungeon_tui.rules.core.doors import Door
from dungeon_tui.rules.core.dungeon import Dungeon, Role, Room
from dungeon_tui.rules.core.progress import Progress
from dungeon_tui.rules.core.steps import Action, B, Choice, S
from dungeon_tui.rules.core.thrift import keep_last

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
        book, state, progress, weigh = crawl.book, game.state, game.progress, self.worth
        way_round = may_flee and _has_another_door(crawl.dungeon, progress)
        outlook = Outlook(book, state, crawl.room(game), way_round)
        wanted = [(worth, action) for action in choice.actions if (worth := weigh(outlook, action)) > 0]
        for _, action in sorted(wanted, key=itemgetter(0), reverse=True):
            if not action.objection(book, state):
                return action
        doors = [action for action in choice.actions if isinstance(action, Door)]
        if not doors:
            return choice.default
        if len(doors) == 1:
            return doors[0]
        best: dict[str, float] = {}
        for spot in reversed(ahead(crawl.dungeon, progress)):
            here = self.prospect(book, state, spot) + FLED_ALREADY * spot.fled
            best[spot.id] = here + FORESIGHT * max([best.get(door, 0) for door in spot.exits], default=0)
        return max(doors, key=lambda door: best[room_id(door.room.id)])


@keep_last
def _has_another_door(dungeon: Dungeon, progress: Progress) -> bool:
    return bool(set(dungeon.rooms[progress.route[-1]].exits) - {progress.room, *progress.fled})
