"""One dungeon under every ruleset at once. The doors are chosen for all, and a bot plays each room."""

from dungeon_tui.play.compare.comparison import Comparison
from dungeon_tui.play.compare.decisions import bots_move, relic_options
from dungeon_tui.play.crawl import start
from dungeon_tui.play.crawl.session import Session
from dungeon_tui.rules.core.dungeon import ENTRANCE, Room
from dungeon_tui.rules.core.progress import Stage
from dungeon_tui.rules.core.steps import Action, Choice, Ending
from dungeon_tui.rules.core.travel import Door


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
        self.player_columns: set[Session] = set()

    @property
    def alive(self) -> list[Session]:
        return [column for column in self.columns if not column.over]

    @property
    def leader(self) -> Session:
        """The party that has come furthest, whose map is the one to show."""
        return max(self.columns, key=lambda column: (len(column.game.progress.route), column.room.depth))

    @property
    def doors(self) -> list[Room]:
        """The doors to choose from. There are none until every living party is ready for the next room."""
        if not self.alive or any(self._next_move(column) for column in self.alive):
            return []
        return [self.dungeon.rooms[door] for door in self.room.exits]

    @property
    def picking(self) -> list[Session]:
        """The parties that have a relic to pick. There are none until every living party is done with the room."""
        waiting = [column for column in self.alive if relic_options(column)]
        return waiting if all(column in waiting or self._is_past_the_room(column) for column in self.alive) else []

    def _is_past_the_room(self, column: Session) -> bool:
        return column.at_fork and self.room.id in column.game.progress.route

    @property
    def waiting_for_player(self) -> Session | None:
        return next((column for column in self.alive if self._is_players_turn(column)), None)

    def _is_players_turn(self, column: Session) -> bool:
        return column in self.player_columns and column.stage in (Stage.ROOM, Stage.RELIC)

    def take_door(self, room: Room) -> None:
        self.room = room
        self.step()

    def likeliest_door(self) -> Room:
        """The one that most of the bots would take."""
        wanted = [door.room for column in self.alive if isinstance(door := bots_move(column), Door)]
        return max(wanted, key=wanted.count)

    def step(self) -> None:
        """One move in every column that has one to make, unless it is being played by hand.

        A party that comes to its relics waits for the others, and then one step makes the bots' picks.
        """
        for column in self.picking or [column for column in self.alive if not relic_options(column)]:
            if not self._is_players_turn(column) and (move := self._next_move(column)):
                column.choose(move)

    def _next_move(self, column: Session) -> Action | None:
        assert isinstance(column.pending, Choice)
        # A party that was walked back out of the room by hand goes in again.
        for action in column.pending.actions:
            if isinstance(action, Door) and action.room.id == self.room.id:
                return action
        move = bots_move(column)
        return None if isinstance(move, Door) else move


def status_text(column: Session) -> str:
    """How a column is doing, in a few words."""
    if isinstance(ending := column.pending, Ending):
        return f"Victory in {column.decisions} moves" if ending.won else f"Defeat in room {column.room.depth}"
    if relic_options(column):
        return "at the relics"
    if column.board.round:
        return f"round {column.board.round}"
    return "in the room" if column.stage is Stage.ROOM else "at the doors"
