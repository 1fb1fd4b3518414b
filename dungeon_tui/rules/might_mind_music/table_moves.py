"""The fight's actions under the words that name them at a table."""

from collections.abc import Iterator

from attrs import frozen

from dungeon_tui.rules.core.events import Event
from dungeon_tui.rules.core.table_rules import MoveArguments, Side, TableMove, between_fights, within_a_fight
from dungeon_tui.rules.might_mind_music.book import STATS, Book, Spell, Stat
from dungeon_tui.rules.might_mind_music.coins import Throw, must_have_turn, must_stand, take_turn
from dungeon_tui.rules.might_mind_music.exits import Flee, LeaveRoom, Sneak, Talk
from dungeon_tui.rules.might_mind_music.fight import Attack, NextRound, NpcTurn, Strike, waiting_foes
from dungeon_tui.rules.might_mind_music.magic import ON_A_FOE, ON_A_HERO, Cast
from dungeon_tui.rules.might_mind_music.points import Rest, Sacrifice
from dungeon_tui.rules.might_mind_music.state import Action, Now, State, Step


@frozen
class Waited(Event):
    rule = "M6"
    hero: str


@frozen
class ItemUsed(Event):
    rule = "M19"
    hero: str
    item: str


@frozen
class Wait(Action):
    hero: int

    def objections(self, book: Book, state: State) -> Iterator[str]:
        return must_have_turn(state, self.hero)

    def run(self, context: Now) -> None:
        take_turn(context, self.hero)
        context.emit(Waited(context.state.heroes[self.hero].name))


@frozen
class UseItem(Action):
    """M19: what an item is worth is the game master's call, so this only puts it on record."""

    hero: int
    item: str

    def objections(self, book: Book, state: State) -> Iterator[str]:
        return must_stand(state.heroes[self.hero])

    def run(self, context: Now) -> None:
        context.emit(ItemUsed(context.state.heroes[self.hero].name, self.item))


@frozen
class CastMadeUp(Cast):
    def known(self, state: State) -> bool:
        return True


@frozen
class AllNpcs(Step):
    """M6: the NPCs go together."""

    def run(self, context: Now) -> None:
        more = context.state.standing and waiting_foes(context.book, context.state)
        context.enqueue(*((NpcTurn(), self) if more else (NextRound(),)))


def of_the_party(state: State) -> Iterator[TableMove]:
    yield within_a_fight("foes", AllNpcs(), fighting=state.round > 0)
    yield within_a_fight("round", NextRound(), fighting=state.round > 0)
    yield between_fights("room", LeaveRoom(), fighting=state.round > 0)
    yield TableMove("rest", lambda aim: Rest())


def of_a_foe(foe: int) -> Iterator[TableMove]:
    yield TableMove(
        "attack", lambda aim: Strike(foe, aim.target, modifier=aim.modifier), Side.HERO, rolls=True, key="a"
    )


def of_a_hero(book: Book, state: State, hero: int) -> Iterator[TableMove]:
    one = state.heroes[hero]
    yield TableMove(
        "attack",
        lambda aim: Attack(hero, aim.target, modifier=aim.modifier),
        Side.FOE,
        weapons=one.items,
        rolls=True,
        key="a",
    )
    for name, spell in book.spells.items():
        yield casting(Cast, hero, name, spell, known=spell in one.spells)
    yield TableMove("talk", lambda aim: Talk(hero, modifier=aim.modifier), rolls=True, key="t")
    yield from (_throwing(hero, stat) for stat in STATS)
    yield from (_sacrificing(hero, stat) for stat in STATS)
    yield TableMove("sneak", lambda aim: Sneak(hero, modifier=aim.modifier), rolls=True, key="s")
    yield TableMove("flee", lambda aim: Flee(hero, modifier=aim.modifier), rolls=True, key="f")
    yield TableMove("wait", lambda aim: Wait(hero), key="z")
    yield from (_using(hero, item) for item in one.items)


def casting(kind: type[Cast], hero: int, name: str, spell: Spell, *, known: bool = True) -> TableMove:
    def cast(aim: MoveArguments) -> Cast:
        return kind(hero, spell, aim.target if aim.targets else 0, modifier=aim.modifier)

    at = Side.HERO if spell.kind in ON_A_HERO else Side.FOE if spell.kind in ON_A_FOE else None
    return TableMove(f"cast {name}", cast, at, rolls=True, known=known)


def _throwing(hero: int, stat: Stat) -> TableMove:
    return TableMove(f"throw {stat}", lambda aim: Throw(hero, stat, modifier=aim.modifier), rolls=True)


def _sacrificing(hero: int, stat: Stat) -> TableMove:
    return TableMove(f"sacrifice {stat}", lambda aim: Sacrifice(hero, stat))


def _using(hero: int, item: str) -> TableMove:
    return TableMove(f"use {item}", lambda aim: UseItem(hero, item))
