"""Which monster a room holds, and how the fight with it starts."""

from attrs import evolve, frozen

from dungeon_tui.rules.core.dungeon import Role, Room
from dungeon_tui.rules.core.events import Event
from dungeon_tui.rules.core.names import numbered_apart
from dungeon_tui.rules.five_minute.book import LAIR, Book
from dungeon_tui.rules.five_minute.state import Context, Foe, Step
from dungeon_tui.rules.five_minute.written.rounds import Appear


@frozen
class GroundNoticed(Event):
    rule = "FA3"
    text: str


class WatchNoticed(GroundNoticed):
    rule = "FA9"


@frozen
class SecretUsed(Event):
    rule = "FA4"
    foe: str
    defense: int


def foes_for(book: Book, room: Room) -> list[str]:
    """The kinds of foe in this room. Unless an adventure names them, the seed draws just one.

    The room prefers monsters of its own kin, and then those with no lair elsewhere, but it is never left empty.
    """
    if room.foes:
        return list(room.foes)
    if room.role is Role.BOSS:
        kinds = [kind for kind, foe in book.foes.items() if foe.boss]
    else:
        kinds = [kind for kind, foe in book.foes.items() if not foe.boss and foe.room_danger == room.danger]
    kinds = [kind for kind in kinds if book.foes[kind].kin in ("", room.kin)] or kinds
    kinds = [kind for kind in kinds if book.foes[kind].lair in ("", room.name)] or kinds
    return [room.draw(kinds)]


def _line_up(book: Book, room: Room) -> list[Foe]:
    """The first foe in the boss's room is the boss, whatever its kind."""
    foes = [Foe.from_book(book, kind) for kind in foes_for(book, room)]
    if room.role is Role.BOSS and not foes[0].is_boss(book):
        foes[0] = evolve(foes[0], promoted=True)
    return [evolve(foe, name=name) for foe, name in zip(foes, numbered_apart(foe.name for foe in foes), strict=True)]


def feature_of(book: Book, room: Room) -> str:
    return LAIR if room.role is Role.BOSS and room.feature not in book.grounds else room.feature


@frozen
class StartFight(Step):
    room: Room

    def run(self, context: Context) -> None:
        first, *others = _line_up(context.book, self.room)
        context.enqueue(Appear(first, tuple(others)))
        if self.room.role is Role.BOSS and context.state.knows_secret:
            context.enqueue(UseSecret())
        feature = feature_of(context.book, self.room)
        if ground := context.book.ground_of(feature):
            context.state = evolve(context.state, ground=feature)
            context.emit(GroundNoticed(ground.text))
        if context.state.carried.vigil and context.book.vigil and feature != LAIR:
            context.emit(WatchNoticed(context.book.vigil.text))


def with_secret_known(book: Book, boss: Foe) -> Foe:
    """FA4: a boss whose secret is known starts the fight with less Defense."""
    return evolve(boss, defense=max(boss.defense - book.rooms.secret_defense, 0))


class UseSecret(Step):
    def run(self, context: Context) -> None:
        boss = with_secret_known(context.book, context.state.foes[0])
        context.state = context.state.with_foe(0, defense=boss.defense)
        context.emit(SecretUsed(boss.name, boss.defense))
