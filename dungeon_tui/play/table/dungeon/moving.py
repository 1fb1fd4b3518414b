"""Moving the party: by a door, into a room that is made up on the spot, or into another dungeon."""

from collections.abc import Iterator

from attrs import evolve, frozen

from dungeon_tui.play.table.commands import Command, verbs
from dungeon_tui.play.table.dungeon import foes, telling, ways
from dungeon_tui.play.table.dungeon.position import Position, changed_here, made_up_room, with_expedition, with_visit
from dungeon_tui.play.table.dungeon.room_names import find_room
from dungeon_tui.play.table.dungeon.views import room_view_without_offers
from dungeon_tui.play.table.dungeon.ways import Way
from dungeon_tui.play.table.scene_steps import Emit, TableEvent
from dungeon_tui.play.table.sheets.joining import numbered_names
from dungeon_tui.play.table.snapshot import TableSnapshot
from dungeon_tui.play.table.syntax.words import normalised, quoted, quoted_first
from dungeon_tui.rules.core.adventures.model import OUTSIDE
from dungeon_tui.rules.core.carried import Token
from dungeon_tui.rules.core.dungeon import ENTRANCE, Role, Room
from dungeon_tui.rules.core.errors import IN_A_FIGHT, RefusedError
from dungeon_tui.rules.core.progress import Progress, Stage
from dungeon_tui.rules.core.steps import Step, StepContext
from dungeon_tui.rules.core.table_rules import Side, Who
from dungeon_tui.rules.core.tones import Tone
from dungeon_tui.rules.core.views import LogEntry
from dungeon_tui.rules.core.wording import listed, some_of
from dungeon_tui.storage.user.table_scene import Expedition, MadeUpRoom, Scene

UNNAMED = "Unmapped room"
_HAD_ONCE = Role.CACHE, Role.PEDLAR  # The rules forget what has been taken from these once the party is out.


@frozen
class LeaveHere(Step):
    """The rules may have had the party leave already, as when it has fled. Then only the dead remain."""

    position: Position

    def run(self, context: StepContext) -> None:
        snapshot = self.position.snapshot
        if not snapshot.scene.expeditions or self.position.expedition.inside:
            context.enqueue(snapshot.ruleset.leave())
        else:
            context.state = snapshot.table_rules.with_foes(context.state, ())


@frozen
class Enter(Step):
    """The room is entered as if it were empty, since its foes and its loot are the game master's to bring out."""

    snapshot: TableSnapshot
    room: Room
    is_new: bool

    def run(self, context: StepContext) -> None:
        rules = self.snapshot.table_rules.dungeon
        going_back = None if self.is_new else rules.going_back(context.state, self.room)
        context.state = rules.entering(context.book, context.state, self.room)
        context.enqueue(going_back or self.snapshot.ruleset.enter(evolve(self.room, role=Role.EMPTY)))


@frozen
class SetOut(Step):
    snapshot: TableSnapshot
    tokens: tuple[Token, ...]

    def run(self, context: StepContext) -> None:
        state = self.snapshot.table_rules.dungeon.setting_out(context.book, context.state)
        context.state = state.with_carried(evolve(state.carried, tokens=self.tokens))


def go(position: Position, typed: str) -> Command:
    if not typed:
        near = [way.end.map_id for way in ways.exits(position, position.room)]
        raise RefusedError(f"go where? The exits lead to {some_of(near)}" if near else "go where? No exit leads on")
    room, way = find_room(position, typed)
    if room is position.room:
        raise RefusedError(f"the party is in {room.name} already")
    way = way or ways.way_to(position, room)
    objection = ways.obstacle(position, way) if way else _why_no_way(position, room)
    command = _move(position, way or Way((position.room, room)), is_new=not position.has_seen(room))
    if position.snapshot.round:
        objection = _in_a_fight(position.snapshot)
    return evolve(command, reading=f"go {quoted(room.map_id)}", objection=objection)


def _in_a_fight(snapshot: TableSnapshot) -> str:
    for who in (Who(Side.HERO, hero) for hero in snapshot.state.standing):
        if "flee" in verbs(snapshot.moves(who)):
            return f"{IN_A_FIGHT}; to run from it, type {quoted_first(snapshot.name(who))} flee"
    return IN_A_FIGHT


def _why_no_way(position: Position, room: Room) -> str:
    door = position.dungeon.passage(position.room.id, room.id)
    if door and door.one_way:
        return f"{door.name or 'the door'} opens only from the other side"
    return f"no exit leads to {room.name}, and no way through rooms that the party has seen and no foes hold"


def make_up(position: Position, name: str) -> Command:
    """With no name, the room is numbered."""
    mapped = (room for room in position.dungeon.rooms if normalised(name) in map(normalised, (room.map_id, room.name)))
    if name and (room := next(mapped, None)):
        raise RefusedError(f"{room.name} is on the map; go {quoted(room.map_id)} leads there")
    reading = f"room {name}".strip()
    if not name or normalised(name) in map(normalised, position.made_up):
        (name,) = numbered_names(position.rooms, f"{name or UNNAMED} ", 1, first=2 if name else 1)
    here = position.room
    made_up = *position.expedition.made_up, MadeUpRoom(name=name, off=here.id, beside=here.map_id)
    position = position.with_scene(with_expedition(position.snapshot.scene, made_up=made_up))
    return evolve(_move(position, Way((here, made_up_room(name, here.id))), is_new=True), reading=reading)


def _move(position: Position, way: Way, *, is_new: bool) -> Command:
    snapshot = position.snapshot
    steps = _arriving(position.with_scene(left_behind(position)), way, is_new=is_new)
    return Command(
        reading="",
        steps=(LeaveHere(position), *steps),
        objection=IN_A_FIGHT if snapshot.round else "",
        new_room=True,
        has_heading=True,
        about=way.end.name,
    )


def left_behind(position: Position) -> Scene:
    """The scene once the party is out of the room."""
    snapshot, visit = position.snapshot, position.visit(position.room)
    waiting = *foes.survivors(snapshot), *snapshot.scene.staged
    cleared = visit.cleared or (visit.begun and not visit.fought and position.room.role in _HAD_ONCE)
    scene = changed_here(snapshot.scene, foes=waiting, cleared=cleared, has_spoils=False)
    return evolve(with_expedition(scene, inside=False), staged=())


def _arriving(position: Position, way: Way, *, is_new: bool) -> list[Step]:
    """D9: a corridor, a lit room and a room that has been seen cost nothing, unless foes wait there."""
    room = way.end
    after = standing_in(position, way, [hero.name for hero in position.snapshot.state.heroes])
    is_free = room.role is Role.CORRIDOR or (room.lit and room.role in (Role.EMPTY, Role.ENTRANCE))
    costs = bool(after.snapshot.scene.staged) or (is_new and not is_free)
    scene = with_expedition(after.snapshot.scene, inside=costs)
    entries = *_on_the_way(position, way), *telling.arrival(room_view_without_offers(after), again=not is_new)
    entering = [Enter(position.snapshot, after.as_it_stands(room), is_new)] if costs else []
    return [_with_scene(scene, *entries), *entering]


def _with_scene(scene: Scene, *entries: LogEntry) -> Step:
    return Emit(TableEvent(entries, lambda now: evolve(now, expeditions=scene.expeditions, staged=scene.staged)))


def standing_in(position: Position, way: Way, in_use: list[str]) -> Position:
    """The party at the end of this way, with the foes who wait there staged too, under names not `in_use`."""
    room, scene = way.end, position.snapshot.scene
    staged = *scene.staged, *foes.waiting_in(position, room, [*in_use, *position.snapshot.staged_names])
    for passed in way.rooms[1:-1]:
        scene = with_visit(scene, position.visit(passed))
    scene = with_visit(scene, evolve(position.visit(room), foes=()))
    behind = (one for one in reversed(way.rooms[:-1]) if one.role is not Role.CORRIDOR and one is not room)
    came_from = next(behind, way.rooms[0]).map_id if len(way.rooms) > 1 else ""
    scene = with_expedition(scene, room=room.map_id, came_from=came_from, progress=_walked(position.progress, way))
    return position.with_scene(evolve(scene, staged=staged))


def _walked(progress: Progress, way: Way) -> Progress:
    """A door that the party has been through is known and open, even if the game master let it through."""
    doors = [door for door, _ in way.doors]
    return evolve(
        progress,
        room=way.end.id,
        route=tuple(dict.fromkeys((*progress.route, way.end.id))),
        corridors=tuple(sorted({*progress.corridors, *(room.id for room in way.rooms if room.role is Role.CORRIDOR)})),
        opened=tuple(sorted({*progress.opened, *(door.id for door in doors if door.needs)})),
        found=tuple(sorted({*progress.found, *(door.id for door in doors if door.hidden)})),
        fled=tuple(room for room in progress.fled if room != way.end.id),
    )


def _on_the_way(position: Position, way: Way) -> Iterator[LogEntry]:
    passed = way.rooms[1:-1]
    if rooms := [room.name for room in passed if room.role is not Role.CORRIDOR]:
        yield LogEntry("walked-back", f"You go by way of {some_of(rooms)}.", Tone.FAINT)
    for door, _ in way.doors:
        is_shut = door.needs and door.id not in position.progress.opened
        if is_shut and all(map(position.snapshot.state.carried.has_token, door.needs)):
            yield LogEntry("unlocked", f"The way opens: you have {listed(door.needs)}.", Tone.GOOD)
    for corridor in (room for room in passed if not position.has_seen(room)):
        if corridor.text:
            yield LogEntry("room-text", corridor.text)
        if secret := position.held.secrets.get(corridor.map_id):
            yield telling.secret_entry(secret)


def set_out(snapshot: TableSnapshot, index: int) -> Command:
    """Go to one of the table's dungeons: its first room, or where the party left off. Tokens stay with their own."""
    scene, dungeon = snapshot.scene, snapshot.dungeons[index].dungeon
    entries = [LogEntry("dungeon", dungeon.byline, Tone.HEADING)]
    if scene.expeditions:
        scene = with_expedition(left_behind(Position(snapshot)), tokens=snapshot.state.carried.tokens)
    earlier = next((one for one in scene.expeditions if one.dungeon == index), None)
    if not earlier and dungeon.plot and dungeon.plot.intro:
        entries.append(LogEntry("intro", dungeon.plot.intro))
    others = (one for one in scene.expeditions if one is not earlier)
    expedition = earlier or Expedition(dungeon=index, room="", progress=Progress(Stage.FORK, route=()))
    state = snapshot.state.with_carried(evolve(snapshot.state.carried, tokens=expedition.tokens))
    scene = evolve(scene, expeditions=(*others, evolve(expedition, tokens=())))
    position = Position(evolve(snapshot, scene=scene, state=state))
    way = Way((position.room,))
    if not earlier and dungeon.rooms[ENTRANCE].key == OUTSIDE:  # A crawl's way in is only somewhere to run to.
        position = standing_in(position, way, [])
        way = Way((position.room, dungeon.rooms[position.room.exits[0]]))
    arriving = _arriving(position, way, is_new=not earlier)
    return Command(
        reading=f"dungeon {quoted(dungeon.name)}",
        steps=(LeaveHere(Position(snapshot)), *arriving, SetOut(snapshot, expedition.tokens)),
        objection=IN_A_FIGHT if snapshot.round else "",
        entries=tuple(entries),
        new_room=True,
        has_heading=True,
        about=dungeon.name,
    )
