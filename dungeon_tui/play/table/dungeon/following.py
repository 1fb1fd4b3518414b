"""Keeping the dungeon in step with what the rules have done: a fight won or fled, a room left, a door found."""

from collections.abc import Sequence

from attrs import evolve, frozen

from dungeon_tui.play.table.dungeon import foes, moving, telling
from dungeon_tui.play.table.dungeon.endings import announcement
from dungeon_tui.play.table.dungeon.position import (
    FIGHTS,
    Position,
    change_here,
    changed_here,
    with_expedition,
    with_progress,
)
from dungeon_tui.play.table.dungeon.views import room_view_without_offers
from dungeon_tui.play.table.dungeon.ways import Way
from dungeon_tui.play.table.foes import staging
from dungeon_tui.play.table.scene_steps import TableEvent
from dungeon_tui.play.table.sheets import joining
from dungeon_tui.play.table.snapshot import TableSnapshot
from dungeon_tui.rules.core import progress
from dungeon_tui.rules.core.events import Event
from dungeon_tui.rules.core.steps import Step, StepContext
from dungeon_tui.rules.core.table_dungeon import RoomFight
from dungeon_tui.rules.core.table_rules import Side
from dungeon_tui.rules.core.tones import Tone
from dungeon_tui.rules.core.travel import Leave
from dungeon_tui.rules.core.views import LogEntry
from dungeon_tui.storage.user.table_scene import Scene


class TableContext(StepContext):
    """It runs a crawl's steps, but for those that go differently at a table."""

    def __init__(self, snapshot: TableSnapshot, *, new_room: bool) -> None:
        super().__init__(snapshot.book, snapshot.state, snapshot.steps)
        self._snapshot = snapshot
        self._stays = bool(snapshot.scene.expeditions) and not new_room and not snapshot.round

    def enqueue(self, *steps: Step) -> None:
        super().enqueue(*map(self._at_a_table, steps))

    def emit(self, event: Event) -> None:
        super().emit(_scouting(self._snapshot, event) if isinstance(event, progress.Scouted) else event)

    def _at_a_table(self, step: Step) -> Step:
        if fight := self._snapshot.table_rules.dungeon.fight_started_by(step):
            return ComeToBlows(self._snapshot, fight)
        if self._stays and isinstance(step, Leave):  # The room is done with, but the party is in it until `go`.
            return change_here(cleared=True, has_spoils=False)
        return step


def _scouting(snapshot: TableSnapshot, event: progress.Scouted) -> TableEvent:
    """A crawl marks the rooms on its map. The players' map has only what they have seen, so they must be told."""
    learned = LogEntry("scouted-ahead", "You learn what lies ahead.", Tone.GOOD, rules=(event.rule,))
    if not snapshot.scene.expeditions:
        return TableEvent((learned,))
    advice = (
        "The players' map does not change. Tell them the kind of each room ahead, such as a hard fight with loot: "
        "map lists them. Names, foes and hidden doors stay secret."
    )
    entries = learned, LogEntry("secret-scouted", advice, Tone.FAINT)
    return TableEvent(entries, lambda scene: with_progress(scene, event.move))


@frozen
class ComeToBlows(Step):
    snapshot: TableSnapshot
    fight: RoomFight

    def run(self, context: StepContext) -> None:
        snapshot = evolve(self.snapshot, state=context.state)
        met = staging.foes_of_kinds(foes.kinds_in(snapshot, self.fight.room), snapshot.names_in_use)
        context.enqueue(
            change_here(*joining.joining_entries(Side.FOE, [foe.name for foe in met]), fought=True),
            snapshot.bring_on(met, self.fight.room.danger),
            *self.fight.then,
        )


def follow(
    before: TableSnapshot, after: TableSnapshot, events: Sequence[Event], *, is_a_move: bool
) -> tuple[TableSnapshot, list[Event]]:
    """The table after a line that did not itself move the party, and any news of the dungeon."""
    if not after.scene.expeditions:
        return after, []
    after = _with_weapon_put_by(after)
    scene = with_expedition(after.scene, inside=True) if after.round else after.scene
    news: list[Event] = []
    for event in events:
        scene = _after_event(scene, event)
        if isinstance(event, progress.Concluded):
            news.append(ending := announcement(Position(after), event.conclusion))
            assert ending.change
            scene = ending.change(scene)
    position = Position(evolve(after, scene=scene))
    if any(isinstance(event, progress.RoomFled) for event in events):
        position, entries = _fled(_with_survivors_staged(before, position))
        return position.snapshot, [*news, TableEvent(entries)]
    if is_a_move and _has_slipped_past(before, after):  # Foes that an edit removes are gone for good.
        position = _with_survivors_staged(before, position)
        waiting = staging.secret(f"Staged again: {', '.join(position.snapshot.staged_names)}.")
        return position.snapshot, [*news, TableEvent((waiting,))]
    if _is_won(position):
        scene = changed_here(scene, cleared=True, has_spoils=True, has_loot=_yields_loot(position))
        return evolve(after, scene=scene), news
    return position.snapshot, news


def _with_weapon_put_by(snapshot: TableSnapshot) -> TableSnapshot:
    """A weapon that has just been found goes into the room's record, where it outlasts the party's visit."""
    dungeon_rules, position = snapshot.table_rules.dungeon, Position(snapshot)
    if not (weapon := dungeon_rules.found_weapon(snapshot.state)):
        return snapshot
    scene = changed_here(snapshot.scene, weapons=(*position.visit(position.room).weapons, weapon))
    return evolve(snapshot, state=dungeon_rules.with_found_weapon(snapshot.state, ""), scene=scene)


def _after_event(scene: Scene, event: Event) -> Scene:
    match event:
        case progress.RoomLeft():
            return with_expedition(changed_here(scene, cleared=True, has_spoils=False), inside=False)
        case progress.Searched():
            return with_progress(scene, event.move)
        case progress.RelicFound():
            return changed_here(scene, relic=event.relic)
        case progress.RelicForgone() | progress.RelicChosen():
            return changed_here(scene, relic=False)
        case progress.CameToBlows():
            return changed_here(scene, danger=event.danger, ending=event.conclusion)
        case progress.Concluded():
            return changed_here(scene, cleared=True)
    return scene


def _has_slipped_past(before: TableSnapshot, after: TableSnapshot) -> bool:
    """The fight is over, and its living foes are no longer on the table."""
    living = {before.state.foes[foe].name for foe in before.state.living_foes}
    return bool(before.round and not after.round and living) and living.isdisjoint(after.everyone)


def _with_survivors_staged(before: TableSnapshot, position: Position) -> Position:
    scene = position.snapshot.scene
    return position.with_scene(evolve(scene, staged=(*foes.survivors(before), *scene.staged)))


def _fled(position: Position) -> tuple[Position, tuple[LogEntry, ...]]:
    """D2: the party is back where it came from. In its first room it has nowhere to go, and only breaks off."""
    here, came_from = position.room, position.expedition.came_from
    if not came_from:
        waiting = staging.secret(f"Staged again: {', '.join(position.snapshot.staged_names) or 'nobody'}.")
        return position.with_scene(with_expedition(position.snapshot.scene, inside=False)), (waiting,)
    scene = moving.left_behind(position)
    if here.map_id not in position.made_up:
        scene = with_progress(scene, lambda known: evolve(known, fled=(*known.fled, here.id)))
    way = Way((here, position.rooms[came_from]))
    position = moving.standing_in(position.with_scene(scene), way, list(position.snapshot.everyone))
    position = position.with_scene(with_expedition(position.snapshot.scene, came_from=""))
    return position, tuple(telling.arrival(room_view_without_offers(position), again=True))


def _yields_loot(position: Position) -> bool:
    snapshot, room = position.snapshot, position.as_it_stands(position.room)
    loot = snapshot.table_rules.dungeon.loot(snapshot.book, room)
    return loot is not None and loot == snapshot.ruleset.follow_up(snapshot.book, snapshot.state, room)


def _is_won(position: Position) -> bool:
    snapshot, visit = position.snapshot, position.visit(position.room)
    state = snapshot.state
    is_over = state.foes and state.standing and not (state.living_foes or snapshot.scene.staged or snapshot.steps)
    is_its_fight = position.expedition.inside and (visit.fought or position.room.role in FIGHTS)
    return bool(is_over and is_its_fight and not visit.cleared)
