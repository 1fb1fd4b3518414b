"""Entering and leaving a crawl's rooms, and what happens in one without the player asking, such as its loot."""

from dungeon_tui.rules.core.dungeon import Role, Room
from dungeon_tui.rules.core.progress import RelicFound, Scouted
from dungeon_tui.rules.core.travel import Leave
from dungeon_tui.rules.crawler.book import Book, Loot
from dungeon_tui.rules.crawler.crawl.encounters import RoomStep, StartFight, danger_of, fight_follow_up
from dungeon_tui.rules.crawler.crawl.loot import GainLoot
from dungeon_tui.rules.crawler.crawl.relevant_options import castings_of
from dungeon_tui.rules.crawler.events import Noted
from dungeon_tui.rules.crawler.state import Context, State, Step
from dungeon_tui.rules.crawler.written.spells.aid import DetectMagic
from dungeon_tui.rules.crawler.written.visits import BeginVisit, LeaveRoom

LEAVE = Leave[Book, State](
    then=(LeaveRoom(),), detail="Lights burn down by one room. A caster not hurt here regains mana."
)


def favour_for(book: Book, room: Room) -> Loot:
    """What the strangers at a parley have to give."""
    return room.draw(book.rooms.favours, turn=1)


def cache_in(book: Book, room: Room) -> Loot:
    return room.draw(book.rooms.caches)


def is_blessed(room: Room) -> bool:
    """Whether the seed makes this shrine blessed, and not cursed."""
    return room.draw((True, False), turn=1)


def hides_relics(book: Book, room: Room) -> bool:
    """CA7: whether Detect Magic would find relics here, in a dungeon that has them."""
    return room.role is Role.CACHE and not room.relic and danger_of(book, room).hides_relics


def can_detect_magic(book: Book, state: State) -> bool:
    return bool(castings_of(book, state, DetectMagic))


def follow_up(book: Book, state: State, room: Room) -> Step | None:
    visit = state.visit
    if state.living_foes:
        return fight_follow_up(book, state, room)
    if state.foes and room.role is Role.BOSS:
        return LEAVE
    if state.foes and not visit.ran and "spoils" not in visit.done:
        return TakeSpoils(room)
    if visit.questioned and not state.knows_weakness:
        return DeadAnswer()
    if visit.detected and "reveal" not in visit.done:
        return RevealMagic(room)
    return None


class EnterRoom(RoomStep):
    def run(self, context: Context) -> None:
        room = self.room
        fought_here = room.id in context.state.roused
        # A parley or a camp that came to blows is a fight from then on.
        is_fight = fought_here or room.role in (Role.FIGHT, Role.BOSS)
        context.enqueue(BeginVisit(again=fought_here))
        if ground := context.book.grounds.get(room.feature):
            context.state = context.state.with_visit(ground=room.feature)
            if is_fight or not ground.ambush:  # At a table, an ambush stays hidden until it is sprung.
                context.emit(Noted("ground-noticed", "CA5", whom=ground.text))
        if is_fight:
            context.enqueue(StartFight(room, surprised="party" if ground and ground.ambush else ""))
        elif room.role is Role.CACHE:
            if context.state.carried.vigil and hides_relics(context.book, room):
                context.state = context.state.with_visit(hides_relics=True)
            if can_detect_magic(context.book, context.state):
                context.emit(Noted("relics-hinted" if context.state.visit.hides_relics else "cache-hinted", "CA7"))
            context.enqueue(GainLoot(cache_in(context.book, room)))


class TakeSpoils(RoomStep):
    def run(self, context: Context) -> None:
        purse = danger_of(context.book, self.room).purse
        context.state = context.state.with_done("spoils")
        context.enqueue(GainLoot(Loot(name=f"{purse} gold", gold=purse)), FindPrize(self.room))
        if self.room.role is Role.PARLEY:
            context.enqueue(GainLoot(favour_for(context.book, self.room)))


class FindPrize(RoomStep):
    def run(self, context: Context) -> None:
        if self.room.prize and context.state.standing:
            context.enqueue(GainLoot(self.room.draw(context.book.rooms.prizes, turn=2)))


class DeadAnswer(Step):
    """Speak with Dead tells the party of the rooms ahead, and of the boss's weakness."""

    def run(self, context: Context) -> None:
        context.state = context.state.with_changes(knows_weakness=True)
        context.emit(Noted("dead-answered", "CA7"))
        context.emit(Scouted())


class RevealMagic(RoomStep):
    """Detect Magic finds what a cache hides, or tells whether a shrine is blessed."""

    def run(self, context: Context) -> None:
        context.state = context.state.with_done("reveal")
        if self.room.role is Role.SHRINE:
            context.emit(Noted("shrine-blessed" if is_blessed(self.room) else "shrine-cursed", "CA7"))
        elif context.state.visit.hides_relics:
            context.emit(Noted("relics-detected", "C20 CA7"))
            context.emit(RelicFound())
        elif self.room.role is Role.CACHE:
            context.enqueue(GainLoot(self.room.draw(context.book.rooms.hidden, turn=1), "unearthed"))
