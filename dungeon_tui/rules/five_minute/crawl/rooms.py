"""Entering and leaving a room."""

from attrs import frozen

from dungeon_tui.rules.core.dungeon import Role, Room
from dungeon_tui.rules.core.events import Event
from dungeon_tui.rules.core.travel import Leave
from dungeon_tui.rules.five_minute.book import Book
from dungeon_tui.rules.five_minute.crawl.encounters import StartFight
from dungeon_tui.rules.five_minute.crawl.loot import FindLoot, potions_in_loot
from dungeon_tui.rules.five_minute.crawl.plain_moves import free_spell
from dungeon_tui.rules.five_minute.moments import ROOM_ENTERED
from dungeon_tui.rules.five_minute.state import Action, Context, FledRoom, State, Step
from dungeon_tui.rules.five_minute.written.pools import RollPool, mages
from dungeon_tui.rules.five_minute.written.rounds import MoveOn


class PoolsKept(Event):
    rule = "D2"


@frozen
class EnterRoom(Step):
    room: Room

    def run(self, context: Context) -> None:
        context.state = context.state.with_fields(room=self.room.id)
        earlier_visit = next((fled for fled in context.state.fled if fled.room == self.room.id), None)
        if earlier_visit:
            _restore_pools(context, earlier_visit)
        else:
            context.enqueue(*[RollPool(mage) for mage in mages(context.book, context.state)])
        context.enqueue(ROOM_ENTERED.step())
        # Any room that the party ran from holds a fight, even if it began as a parley.
        if earlier_visit or self.room.role in (Role.FIGHT, Role.BOSS):
            context.enqueue(StartFight(self.room))


@frozen
class ReturnToRoom(Step):
    """At a table, the pools are kept as in a crawl, but the game master starts the fight."""

    earlier_visit: FledRoom

    def run(self, context: Context) -> None:
        context.state = context.state.with_fields(room=self.earlier_visit.room)
        _restore_pools(context, self.earlier_visit)
        context.enqueue(ROOM_ENTERED.step())


def _restore_pools(context: Context, earlier_visit: FledRoom) -> None:
    for hero, (rolled, pool) in enumerate(earlier_visit.pools):
        context.state = context.state.with_hero(hero, rolled=rolled, pool=pool)
    if mages(context.book, context.state):
        context.emit(PoolsKept())


class ForgetFledRooms(Step):
    """A party that moves on can never go back to the rooms that it ran from."""

    def run(self, context: Context) -> None:
        if context.state.fled:
            context.state = context.state.with_fields(fled=())


LEAVE: Action = Leave(then=(MoveOn(), ForgetFledRooms()))


def follow_up(book: Book, state: State, room: Room) -> Step | None:
    """A free spell is cast unasked, and so is a won fight's loot taken. Leaving the boss's room wins the crawl."""
    if state.living_foes:
        return free_spell(book, state)
    if not state.foes:
        return None
    if room.role is Role.BOSS:
        return LEAVE
    return None if state.looted else loot_in(book, room)


def loot_in(book: Book, room: Room) -> Step | None:
    return FindLoot(potions_in_loot(book, room.role, room.danger)) if room.prize else None
