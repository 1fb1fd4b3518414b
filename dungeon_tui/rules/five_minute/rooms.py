"""Walking into and out of a room, and who is found there."""

from attrs import evolve, frozen

from dungeon_tui.rules.core.dungeon import Role, Room
from dungeon_tui.rules.core.events import Event
from dungeon_tui.rules.core.progress import RoomLeft
from dungeon_tui.rules.core.views import Caption
from dungeon_tui.rules.five_minute.book import Book
from dungeon_tui.rules.five_minute.fight import Appear, out_of_room
from dungeon_tui.rules.five_minute.pool import RollPool, mages
from dungeon_tui.rules.five_minute.state import Action, Foe, Now, State, Step


@frozen
class GroundNoticed(Event):
    rule = "FA3"
    text: str


@frozen
class PoolsKept(Event):
    rule = "D2"


@frozen
class PotionFound(Event):
    rule = "FA4"
    potions: int
    found: int = 1

    @property
    def cue(self) -> str:
        return "potion-found" if self.found == 1 else "potions-found"


@frozen
class SecretUsed(Event):
    rule = "FA4"
    foe: str
    defense: int


def denizen(book: Book, room: Room) -> Foe:
    """The monster that a seed puts in this room."""
    boss = room.role is Role.BOSS
    foes = {kind: foe for kind, foe in book.foes.items() if foe.boss == boss and (boss or foe.rank == room.danger)}
    kin = [kind for kind, foe in foes.items() if foe.kin in (room.kin, "")] or list(foes)
    at_home = [kind for kind in kin if foes[kind].lair in ("", room.name)]
    return Foe.of(book, room.draw(at_home or kin))


def loot(book: Book, role: Role | None, danger: int) -> int:
    """How many potions lie behind a door that promises loot."""
    return book.rooms.hoard if role is Role.FIGHT and danger == 3 else 1


@frozen
class Enter(Step):
    room: Room

    def run(self, context: Now) -> None:
        room = self.room
        context.state = evolve(context.state, room=room.id)
        fled = next((fled for fled in context.state.fled if fled.room == room.id), None)
        if fled is None:
            context.enqueue(*map(RollPool, mages(context.book, context.state)))
        else:
            for hero, (rolled, pool) in enumerate(fled.pools):
                context.state = context.state.with_hero(hero, rolled=rolled, pool=pool)
            if mages(context.book, context.state):
                context.emit(PoolsKept())
        # A parley that came to blows is a fight from then on.
        if fled or room.role in (Role.FIGHT, Role.BOSS):
            context.enqueue(StartFight(room))


@frozen
class StartFight(Step):
    room: Room

    def run(self, context: Now) -> None:
        context.enqueue(Appear(denizen(context.book, self.room)))
        if self.room.role is Role.BOSS and context.state.knows_secret:
            context.enqueue(UseSecret())
        if ground := context.book.grounds.get(self.room.feature):
            context.state = evolve(context.state, ground=self.room.feature)
            context.emit(GroundNoticed(ground.text))


@frozen
class UseSecret(Step):
    def run(self, context: Now) -> None:
        (boss,) = context.state.foes
        defense = max(boss.defense - context.book.rooms.secret_defense, 0)
        context.state = context.state.with_foe(0, defense=defense)
        context.emit(SecretUsed(boss.name, defense))


@frozen
class FindPotion(Step):
    potions: int = 1

    def run(self, context: Now) -> None:
        context.state = evolve(context.state, potions=context.state.potions + self.potions, looted=True)
        context.emit(PotionFound(context.state.potions, self.potions))


@frozen
class Leave(Action):
    plain = True

    def run(self, context: Now) -> None:
        context.state = evolve(out_of_room(context.state), fled=())
        context.emit(RoomLeft())

    def caption(self, book: Book, state: State) -> Caption:
        return Caption(label="Move on", detail="On to the next doors.")
