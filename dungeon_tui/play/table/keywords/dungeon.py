"""Moving from room to room."""

from attrs import evolve

from dungeon_tui.play.table.commands import Command
from dungeon_tui.play.table.keywords.keyword import Arguments
from dungeon_tui.play.table.keywords.party_moves import party_move
from dungeon_tui.play.table.snapshot import TableSnapshot

_ROOM = party_move("room", "leave this room and enter the next")


def _next_room(snapshot: TableSnapshot, given: Arguments) -> Command:
    assert _ROOM.read
    return evolve(_ROOM.read(snapshot, given), new_room=True)


KEYWORDS = (evolve(_ROOM, read=_next_room),)
