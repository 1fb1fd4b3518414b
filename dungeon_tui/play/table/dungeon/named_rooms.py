"""Rooms that the game master names at a table with no dungeon."""

from attrs import evolve

from dungeon_tui.play.table.commands import Command
from dungeon_tui.play.table.dungeon.telling import heading
from dungeon_tui.play.table.scene_steps import Emit, TableEvent
from dungeon_tui.play.table.snapshot import TableSnapshot
from dungeon_tui.play.table.syntax.words import match, normalised, quoted
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.storage.user.table_scene import Scene

REMEMBERED = 50  # Every checkpoint holds the names, so the oldest are forgotten.


def named(snapshot: TableSnapshot, next_room: Command, name: str) -> Command:
    """The ruleset's move to the next room, which has this name or none."""
    names = [known for known in snapshot.scene.named_rooms if normalised(known) != normalised(name)]
    names = [*names, name][-REMEMBERED:] if name else names

    def change(scene: Scene) -> Scene:
        return evolve(scene, named_rooms=tuple(names), room_name=name)

    command = evolve(next_room, steps=(*next_room.steps, Emit(TableEvent((), change))), new_room=True)
    return evolve(command, reading=f"room {name}", entries=(heading(name),), has_heading=True) if name else command


def go_back(snapshot: TableSnapshot, next_room: Command, typed: str) -> Command:
    scene = snapshot.scene
    others = [name for name in scene.named_rooms if name != scene.room_name]
    if not others:
        raise RefusedError("this table has no dungeon and no other named room; room NAME makes one up")
    name = others[-1] if normalised(typed) == "back" else match("room", typed, others)
    return evolve(named(snapshot, next_room, name), reading=f"go {quoted(name)}")
