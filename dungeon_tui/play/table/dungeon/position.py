"""Where the party stands in the table's dungeon, and what has become of each room."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from attrs import evolve, frozen

from dungeon_tui.play.table.scene_steps import Emit, TableEvent
from dungeon_tui.play.table.snapshot import TableSnapshot
from dungeon_tui.rules.core.dungeon import Dungeon, Role, Room, as_fight
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.progress import Conclusion, Progress
from dungeon_tui.rules.core.steps import Step
from dungeon_tui.rules.core.views import LogEntry
from dungeon_tui.storage.user.table_dungeons import HeldDungeon
from dungeon_tui.storage.user.table_scene import Expedition, Scene, Visit

FIGHTS = Role.FIGHT, Role.BOSS
BARE = Role.ENTRANCE, Role.EMPTY, Role.CORRIDOR
_FRIENDLY = Role.PARLEY, Role.CAMP, Role.PEDLAR, Role.SHRINE, Role.CACHE


@frozen
class Position:
    """A made-up room is a `Room` too. Its `id` is that of the mapped room that it lies off, and its `key` its name."""

    snapshot: TableSnapshot

    @property
    def expedition(self) -> Expedition:
        return self.snapshot.scene.expeditions[-1]

    @property
    def held(self) -> HeldDungeon:
        return self.snapshot.dungeons[self.expedition.dungeon]

    @property
    def dungeon(self) -> Dungeon:
        return self.held.dungeon

    @property
    def progress(self) -> Progress:
        return self.expedition.progress

    @cached_property
    def made_up(self) -> dict[str, Room]:
        return {one.name: made_up_room(one.name, one.off) for one in self.expedition.made_up}

    @cached_property
    def rooms(self) -> dict[str, Room]:
        return {room.map_id: room for room in self.dungeon.rooms} | self.made_up

    @property
    def room(self) -> Room:
        return self.made_up.get(self.expedition.room) or self.dungeon.rooms[self.progress.room]

    @cached_property
    def _seen(self) -> set[int]:
        return {*self.progress.route, *self.progress.corridors}

    def has_seen(self, room: Room) -> bool:
        return room.id in self._seen

    @cached_property
    def _visits(self) -> dict[str, Visit]:
        return {visit.room: visit for visit in self.expedition.visits}

    def visit(self, room: Room) -> Visit:
        """A room that has not been seen is as its author left it."""
        if room.map_id in self._visits:
            return self._visits[room.map_id]
        if self.has_seen(room):
            return _spent(room.map_id)
        ending = Conclusion(won=True, text="") if room.role is Role.BOSS else None
        return Visit(room=room.map_id, cleared=room.role in BARE, tokens=room.gives, relic=room.relic, ending=ending)

    def has_earned(self, room: Room) -> bool:
        """Whether its tokens and relics are on offer. D1: a friendly room asks nothing for them."""
        visit = self.visit(room)
        return visit.cleared or (room.role in _FRIENDLY and not visit.fought)

    def as_it_stands(self, room: Room) -> Room:
        """A story that has come to blows is a fight from then on."""
        danger = self.visit(room).danger
        return as_fight(room, danger) if danger else room

    def with_scene(self, scene: Scene) -> "Position":
        return Position(evolve(self.snapshot, scene=scene))


def made_up_room(name: str, off: int) -> Room:
    return Room(role=Role.EMPTY, name=name, key=name, text="", id=off, depth=0, lane=0)


def position_of(snapshot: TableSnapshot) -> Position:
    if not snapshot.scene.expeditions:
        raise RefusedError("this table holds no dungeon; open it again with --adventure or --seed")
    return Position(snapshot)


def _spent(room: str) -> Visit:
    return Visit(room=room, cleared=True)


def with_expedition(scene: Scene, **changes: Any) -> Scene:
    *earlier, present = scene.expeditions
    return evolve(scene, expeditions=(*earlier, evolve(present, **changes)))


def with_progress(scene: Scene, change: Callable[[Progress], Progress]) -> Scene:
    return with_expedition(scene, progress=change(scene.expeditions[-1].progress))


def with_visit(scene: Scene, visit: Visit) -> Scene:
    """A room with nothing left in it needs no record, which keeps each checkpoint small."""
    others = tuple(one for one in scene.expeditions[-1].visits if one.room != visit.room)
    is_spent = visit.cleared and not visit.foes and not visit.has_rewards
    return with_expedition(scene, visits=others if is_spent else (*others, visit))


def changed_here(scene: Scene, **changes: Any) -> Scene:
    """The scene with these changes to the visit of the room that the party is in."""
    expedition = scene.expeditions[-1]
    visit = next((one for one in expedition.visits if one.room == expedition.room), _spent(expedition.room))
    return with_visit(scene, evolve(visit, **changes))


def change_here(*entries: LogEntry, **changes: Any) -> Step:
    return Emit(TableEvent(entries, lambda scene: changed_here(scene, **changes)))
