"""One dungeon under every ruleset at once. The doors are chosen for all, and a bot plays each room."""

from typing import NamedTuple

from dungeon_tui.play.compare.comparison import Comparison
from dungeon_tui.play.compare.decisions import bots_move, relic_options
from dungeon_tui.play.crawl import start
from dungeon_tui.play.crawl.session import Session
from dungeon_tui.rules.core.dungeon import ENTRANCE, Room
from dungeon_tui.rules.core.known_map import door_signs
from dungeon_tui.rules.core.progress import Stage
from dungeon_tui.rules.core.searching import Search, SearchBehind
from dungeon_tui.rules.core.steps import Action, Choice, Ending
from dungeon_tui.rules.core.travel import Door

SEARCH_HERE, SEARCH_BEHIND = "Search here", "Search room by room"


class Way(NamedTuple):
    """A door, or a search, with the move that each party would make for it. One that has no such move waits."""

    room: Room | None  # A search has none.
    label: str
    moves: dict[Session, Action]

    @property
    def signs(self) -> str:
        return door_signs(self.room) if self.room else ""


class Race:
    """Each ruleset's crawl is one of the `columns`. Those in `player_columns` have their rooms played by the player."""

    def __init__(self, comparison: Comparison, seed: str) -> None:
        self.seed = seed
        self.columns = [
            start.unsaved_crawl(ruleset_info, seed, comparison.content_set, house, quick=True)
            for ruleset_info, house in comparison.houses.items()
        ]
        for column in self.columns:
            column.doors_are_final = True
        # A ruleset without relics has the same map, with plain rooms in place of the stories.
        self.dungeon = max((column.crawl.dungeon for column in self.columns), key=lambda dungeon: dungeon.has_relics)
        self.room: Room = self.dungeon.rooms[ENTRANCE]
        self.doors_taken = 0
        self.player_columns: set[Session] = set()

    @property
    def alive(self) -> list[Session]:
        return [column for column in self.columns if not column.over]

    @property
    def leader(self) -> Session:
        """The party that has come furthest, whose map is the one to show."""
        return max(self.columns, key=lambda column: (len(column.game.progress.route), column.stage is Stage.ROOM))

    @property
    def ways(self) -> list[Way]:
        """All that is open to any party, doors first. There are none until every living party is ready to go on."""
        if not self.alive or any(self._next_move(column) for column in self.alive):
            return []
        ways: dict[int | str, Way] = {}
        for column in self.alive:
            for action in _ways_on(column):
                room = self.dungeon.rooms[action.room.id] if isinstance(action, Door) else None
                label = column.caption(action).label if room else str(_aim(action))
                ways.setdefault(_aim(action), Way(room, label, {})).moves.setdefault(column, action)
        return sorted(ways.values(), key=lambda way: way.room is None)

    @property
    def picking(self) -> list[Session]:
        """The parties that have a relic to pick. There are none until every living party is done with the room."""
        waiting = [column for column in self.alive if relic_options(column)]
        return waiting if all(column in waiting or self._is_past_the_room(column) for column in self.alive) else []

    def _is_past_the_room(self, column: Session) -> bool:
        return column.at_fork and not self._door_in(column)

    @property
    def waiting_for_player(self) -> Session | None:
        return next((column for column in self.alive if self._is_players_turn(column)), None)

    def _is_players_turn(self, column: Session) -> bool:
        return column in self.player_columns and column.stage in (Stage.ROOM, Stage.RELIC)

    def take(self, way: Way) -> None:
        if way.room:
            self.room = way.room
            self.doors_taken += 1
        for column, move in way.moves.items():
            column.choose(move)

    def likeliest_way(self) -> Way:
        """The one that most of the bots would take."""
        wanted = [_aim(move) for column in self.alive if isinstance(move := bots_move(column), Door | Search)]
        aim = max(wanted, key=wanted.count)
        return next(way for way in self.ways if (way.room.id if way.room else way.label) == aim)

    def step(self) -> None:
        """One move in every column that has one to make, unless it is being played by hand.

        A party that comes to its relics waits for the others, and then one step makes the bots' picks.
        """
        for column in self.picking or [column for column in self.alive if not relic_options(column)]:
            if not self._is_players_turn(column) and (move := self._next_move(column)):
                column.choose(move)

    def _door_in(self, column: Session) -> Action | None:
        return next((action for action in _ways_on(column) if _aim(action) == self.room.id), None)

    def _next_move(self, column: Session) -> Action | None:
        # A party that was walked back out of the room by hand goes in again.
        move = self._door_in(column) or bots_move(column)
        return None if isinstance(move, Door | Search) and _aim(move) != self.room.id else move


def _ways_on(column: Session) -> list[Door | Search]:
    assert isinstance(column.pending, Choice)
    actions = (action for action in column.pending.actions if isinstance(action, Door | Search))
    return [action for action in actions if not column.objection(action)]


def _aim(action: Door | Search) -> int | str:
    """What is the same about a door or a search under every ruleset."""
    if isinstance(action, Door):
        return action.room.id
    return SEARCH_BEHIND if isinstance(action, SearchBehind) else SEARCH_HERE


def status_text(column: Session) -> str:
    """How a column is doing, in a few words."""
    if isinstance(ending := column.pending, Ending):
        return f"Victory in {column.decisions} moves" if ending.won else f"Defeat in room {column.room_number}"
    if relic_options(column):
        return "at the relics"
    if column.board.round:
        return f"round {column.board.round}"
    return "in the room" if column.stage is Stage.ROOM else "at the doors"
