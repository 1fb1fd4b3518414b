"""A crawl's rooms: walking in and out, and what comes of one unasked, such as its loot."""

from dungeon_tui.rules.core.dungeon import Role, Room
from dungeon_tui.rules.core.frozen import frozen
from dungeon_tui.rules.core.progress import RoomLeft, Scouted
from dungeon_tui.rules.core.thrift import evolve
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

    def run(self, now: Now) -> None:
        room, again = self.room, self.room.id in now.state.roused
        now.then(EnterRoom(again))
        if ground := now.book.grounds.get(room.feature):
            now.state = now.state.with_visit(ground=room.feature)
            now.tell(Noted("ground-noticed", "CA5", whom=ground.text))
            if ground.douses:
                douse(now, "doused", "CA5")
        # A parley or a camp that came to blows is a fight from then on.
        if again or room.role in (Role.FIGHT, Role.BOSS):
            now.then(StartFight(room, "party" if ground and ground.ambush else ""))
        elif room.role is Role.CACHE:
            now.tell(Noted("cache-hinted", "CA7"))
            now.then(Gain(room.draw(now.book.rooms.caches)))


@frozen
class Leave(Action):
    plain = True

    def run(self, now: Now) -> None:
        now.tell(RoomLeft())
        now.then(LeaveRoom())

    def caption(self, book: Book, state: State) -> Caption:
        return Caption(label="Move on", detail="Lights burn down by one room. A caster not hurt here regains mana.")


@frozen
class Spoils(Step):
    room: Room

    def run(self, now: Now) -> None:
        book, room = now.book, self.room
        now.state = now.state.having_done("spoils")
        now.then(Gain(Loot(name=f"{danger(book, room).purse} gold", gold=danger(book, room).purse)), Prize(room))
        if room.role is Role.PARLEY:
            now.then(Gain(favour(book, room)))


@frozen
class Prize(Step):
    room: Room

    def run(self, now: Now) -> None:
        if self.room.prize and now.state.standing:
            now.then(Gain(self.room.draw(now.book.rooms.prizes, turn=2)))


@frozen
class DeadAnswer(Step):
    """Speak with Dead's job: the rooms ahead, and the boss's weakness."""

    def run(self, now: Now) -> None:
        now.state = evolve(now.state, knows_weakness=True)
        now.tell(Noted("dead-answered", "CA7"))
        now.tell(Scouted())


@frozen
class Reveal(Step):
    """Detect Magic's job: what a cache hides, or whether a shrine is blessed."""

    room: Room

    def run(self, now: Now) -> None:
        now.state = now.state.having_done("reveal")
        if self.room.role is Role.SHRINE:
            now.tell(Noted("shrine-blessed" if blessed(self.room) else "shrine-cursed", "CA7"))
        elif self.room.role is Role.CACHE:
            now.then(Gain(self.room.draw(now.book.rooms.hidden, turn=1), "unearthed"))
