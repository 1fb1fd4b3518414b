"""What the party knows of an adventure at one moment."""

from functools import cached_property
from math import ceil

from attrs import frozen

from dungeon_tui.play.crawl.session import Session
from dungeon_tui.rules.core.carried import Carried
from dungeon_tui.rules.core.dungeon import Dungeon
from dungeon_tui.rules.core.exploring import Survey, Way, survey
from dungeon_tui.rules.core.known_map import MapDoor, MapRoom, known_doors, known_map
from dungeon_tui.rules.core.progress import Progress
from dungeon_tui.rules.core.travel import Approach, approaches

LIGHT_STEPS = 8  # A candle burns down smoothly, but the map is drawn afresh only this many times.


@frozen
class Explored:
    """Nothing is worked out until it is asked for, since a small window shows no map during a fight."""

    dungeon: Dungeon
    progress: Progress
    carried: Carried
    light: float

    @classmethod
    def of(cls, session: Session) -> "Explored":
        tokens = Carried(tokens=session.game.state.carried.tokens)
        light = ceil(min(max(session.board.light, 0), 1) * LIGHT_STEPS) / LIGHT_STEPS
        return cls(session.crawl.dungeon, session.game.progress, tokens, light)

    @property
    def here(self) -> str:
        return self.dungeon.rooms[self.progress.room].map_id

    @cached_property
    def rooms(self) -> dict[str, MapRoom]:
        return {room.id: room for room in known_map(self.dungeon, self.progress, self.carried, self.around)}

    @cached_property
    def seen(self) -> set[str]:
        """The rooms that the party has been in or scouted. Of any other, it knows only the signs on the door."""
        return {room.id for room in self.rooms.values() if room.name or room.exits or room.rect}

    @cached_property
    def doors(self) -> tuple[MapDoor, ...]:
        return known_doors(self.dungeon, self.progress, self.carried, self.around)

    @cached_property
    def numbers(self) -> dict[str, int]:
        """Rooms are numbered in the order that the party cleared them, so a number gives nothing away."""
        rooms = (*self.progress.route, self.progress.room)
        return {self.dungeon.rooms[room].map_id: self.progress.number_of(room) for room in rooms}

    @cached_property
    def around(self) -> Survey:
        return survey(self.dungeon, self.progress, self.carried)

    @cached_property
    def unexplored(self) -> dict[str, tuple[Way, Approach]]:
        """The doors on offer, by the room beyond each."""
        ways = self.around.ways_on
        pairs = zip(ways, approaches(self.dungeon, self.progress, self.carried, ways), strict=True)
        return {self.dungeon.rooms[way.room].map_id: (way, approach) for way, approach in pairs}

    def way_to(self, target: str) -> list[str]:
        """The rooms from the party's own to one beyond a door on offer. For any other room, it is empty."""
        if target not in self.unexplored:
            return []
        way, _ = self.unexplored[target]
        path = [way.room]
        while way.before != way.room:
            way = self.around.walkable[way.before]
            path.append(way.room)
        return [self.dungeon.rooms[room].map_id for room in reversed(path)]
