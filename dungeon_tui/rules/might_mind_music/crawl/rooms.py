"""MA3: entering a room, and leaving it by its far side."""

from attrs import frozen

from dungeon_tui.rules.core.dungeon import Role, Room
from dungeon_tui.rules.core.events import Event
from dungeon_tui.rules.core.travel import Leave
from dungeon_tui.rules.might_mind_music import moments
from dungeon_tui.rules.might_mind_music.crawl.darkness import BurnCandle
from dungeon_tui.rules.might_mind_music.crawl.encounters import LoseFirstBlow, StartFight
from dungeon_tui.rules.might_mind_music.state import Action, Context, Step
from dungeon_tui.rules.might_mind_music.written.fleeing import LeaveRoom


@frozen
class GroundNoticed(Event):
    rule = "MA3"
    text: str


@frozen
class EnterRoom(Step):
    room: Room

    def run(self, context: Context) -> None:
        room = self.room
        returning = room.id in context.state.entered
        context.state = context.state.changed(entered=tuple(sorted({*context.state.entered, room.id})))
        context.enqueue(BurnCandle(context.book.wax.door), moments.ROOM_ENTERED.step())
        # The party only returns to a room that it fled, so a parley that came to blows is a fight from then on.
        if returning or room.role in (Role.FIGHT, Role.BOSS):
            ground = context.book.grounds.get(room.feature)
            if ground:
                context.state = context.state.changed(ground=room.feature)
                context.emit(GroundNoticed(ground.text))
            context.enqueue(StartFight(room))
            if returning:
                context.enqueue(LoseFirstBlow())


class ForgetRoomsTried(Step):
    """The party is at a new fork, and has tried none of its doors."""

    def run(self, context: Context) -> None:
        context.state = context.state.changed(entered=())


LEAVE: Action = Leave(then=(moments.ROOM_LEFT.step(), ForgetRoomsTried(), LeaveRoom()))
