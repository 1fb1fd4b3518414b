"""A crawl's rooms: walking in and out, and what comes of one unasked, such as its loot."""

from attrs import evolve, frozen

from dungeon_tui.rules.core.dungeon import Role, Room
from dungeon_tui.rules.core.progress import RoomLeft, Scouted
from dungeon_tui.rules.core.views import Caption
from dungeon_tui.rules.crawler.book import Book, Loot
from dungeon_tui.rules.crawler.encounters import StartFight, danger, fight_on
from dungeon_tui.rules.crawler.light import douse
from dungeon_tui.rules.crawler.loot import Gain
from dungeon_tui.rules.crawler.passage import EnterRoom, LeaveRoom
from dungeon_tui.rules.crawler.state import Action, Now, State, Step
from dungeon_tui.rules.crawler.throws import Noted


def favour(book: Book, room: Room) -> Loot:
    """What the strangers at a parley have to give."""
    return room.draw(book.rooms.favours, turn=1)


def blessed(room: Room) -> bool:
    return room.draw((True, False), turn=1)


def follow_up(state: State, room: Room) -> Step | None:
    visit = state.visit
    if state.living_foes:
        return fight_on(state, room)
    if state.foes and room.role is Role.BOSS:
        return Leave()
    if state.foes and not visit.ran and "spoils" not in visit.done:
        return Spoils(room)
    if visit.questioned and not state.knows_weakness:
        return DeadAnswer()
    if visit.detected and "reveal" not in visit.done:
        return Reveal(room)
    return None


@frozen
class Enter(Step):
    room: Room

    def run(self, context: Now) -> None:
        room, again = self.room, self.room.id in context.state.roused
        context.enqueue(EnterRoom(again))
        if ground := context.book.grounds.get(room.feature):
            context.state = context.state.with_visit(ground=room.feature)
            context.emit(Noted("ground-noticed", "CA5", whom=ground.text))
            if ground.douses:
                douse(context, "doused", "CA5")
        # A parley or a camp that came to blows is a fight from then on.
        if again or room.role in (Role.FIGHT, Role.BOSS):
            context.enqueue(StartFight(room, "party" if ground and ground.ambush else ""))
        elif room.role is Role.CACHE:
            context.emit(Noted("cache-hinted", "CA7"))
            context.enqueue(Gain(room.draw(context.book.rooms.caches)))


@frozen
class Leave(Action):
    plain = True

    def run(self, context: Now) -> None:
        context.emit(RoomLeft())
        context.enqueue(LeaveRoom())

    def caption(self, book: Book, state: State) -> Caption:
        return Caption(label="Move on", detail="Lights burn down by one room. A caster not hurt here regains mana.")


@frozen
class Spoils(Step):
    room: Room

    def run(self, context: Now) -> None:
        book, room = context.book, self.room
        context.state = context.state.having_done("spoils")
        context.enqueue(Gain(Loot(name=f"{danger(book, room).purse} gold", gold=danger(book, room).purse)), Prize(room))
        if room.role is Role.PARLEY:
            context.enqueue(Gain(favour(book, room)))


@frozen
class Prize(Step):
    room: Room

    def run(self, context: Now) -> None:
        if self.room.prize and context.state.standing:
            context.enqueue(Gain(self.room.draw(context.book.rooms.prizes, turn=2)))


@frozen
class DeadAnswer(Step):
    """Speak with Dead's job: the rooms ahead, and the boss's weakness."""

    def run(self, context: Now) -> None:
        context.state = evolve(context.state, knows_weakness=True)
        context.emit(Noted("dead-answered", "CA7"))
        context.emit(Scouted())


@frozen
class Reveal(Step):
    """Detect Magic's job: what a cache hides, or whether a shrine is blessed."""

    room: Room

    def run(self, context: Now) -> None:
        context.state = context.state.having_done("reveal")
        if self.room.role is Role.SHRINE:
            context.emit(Noted("shrine-blessed" if blessed(self.room) else "shrine-cursed", "CA7"))
        elif self.room.role is Role.CACHE:
            context.enqueue(Gain(self.room.draw(context.book.rooms.hidden, turn=1), "unearthed"))
