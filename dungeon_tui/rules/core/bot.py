"""Sensible play. Each ruleset's bot says what an action is worth; the choosing, and the route, are the same for all."""

from collections.abc import Sequence
from operator import itemgetter
from typing import Any, Generic

from attrs import frozen

from dungeon_tui.rules.core.crawl import Crawl, CrawlState
from dungeon_tui.rules.core.dungeon import Dungeon, Role, Room
from dungeon_tui.rules.core.known_map import MapRoom, room_id, rooms_ahead
from dungeon_tui.rules.core.memo import cache_last_call
from dungeon_tui.rules.core.progress import Progress
from dungeon_tui.rules.core.protocols import B, S
from dungeon_tui.rules.core.steps import Action, Choice
from dungeon_tui.rules.core.travel import Door

FLED_ALREADY = -100
FORESIGHT = 0.8  # a room further on counts for less, as the party's needs will have changed
_BOSS = Role.BOSS  # looking up a member of an enum is slow


@frozen
class Situation(Generic[B, S]):
    """What a bot goes by. Of `room` it may use only what the screen shows."""

    book: B
    state: S
    room: Room
    way_round: bool  # whether running away would lead to another door
    detour: int = 0  # the danger of the mildest fight behind such a door, or 0 if one of them hides no fight

    @property
    def at_boss(self) -> bool:
        return self.room.role is _BOSS


class Bot(Generic[B, S]):
    """As it stands, it takes the plain move and the first door. A ruleset's own bot overrides the scores."""

    def score(self, situation: Situation[B, S], action: Action[B, S]) -> float:
        """Above 0 if the action beats the plain move, or leaving by a door. It is asked of barred actions too."""
        return 0

    def score_room(self, book: B, state: S, room: MapRoom) -> float:
        """How much the party would like a room with these signs. One that it knows nothing of counts as 0."""
        return 0

    def shortlist(self, outlook: Situation[B, S], actions: Sequence[Action[B, S]]) -> Sequence[Action[B, S]]:
        """A bot with long menus may leave out, at a glance, actions that it would find worthless."""
        return actions

    def choose(
        self, crawl: Crawl[B, S], game: CrawlState[S], choice: Choice, *, may_flee: bool = True
    ) -> Action[Any, Any]:
        book, state, progress, weigh = crawl.book, game.state, game.progress, self.score
        outlook = Situation(book, state, crawl.room(game), *_way_round(crawl.dungeon, progress, may_flee))
        actions = self.shortlist(outlook, choice.actions)
        wanted = [(worth, action) for action in actions if (worth := weigh(outlook, action)) > 0]
        for _, action in sorted(wanted, key=itemgetter(0), reverse=True):
            if not action.objection(book, state):
                return action
        doors = [action for action in choice.actions if isinstance(action, Door)]
        if not doors:
            return choice.default
        if len(doors) == 1:
            return doors[0]
        best: dict[str, float] = {}
        for spot in reversed(rooms_ahead(crawl.dungeon, progress)):
            here = self.score_room(book, state, spot) + FLED_ALREADY * spot.fled
            best[spot.id] = here + FORESIGHT * max([best.get(door, 0) for door in spot.exits], default=0)
        return max(doors, key=lambda door: best[room_id(door.room.id)])


BOT = Bot()  # for a ruleset that has none of its own


def untried_rooms(dungeon: Dungeon, progress: Progress) -> list[Room]:
    """The other rooms that running back to the fork would lead to."""
    doors = dungeon.rooms[progress.route[-1]].exits
    return [dungeon.rooms[door] for door in doors if door != progress.room and door not in progress.fled]


@cache_last_call
def _way_round(dungeon: Dungeon, progress: Progress, may_flee: bool) -> tuple[bool, int]:
    dangers = [room.danger * (room.role is Role.FIGHT) for room in untried_rooms(dungeon, progress)]
    return may_flee and bool(dangers), min(dangers, default=0)
