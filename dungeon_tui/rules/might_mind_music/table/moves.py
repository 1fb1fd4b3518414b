"""The words that name each action at a table, and the few actions that only a table has."""

from collections.abc import Iterator

from attrs import evolve, frozen

from dungeon_tui.rules.core.effects.vocabulary import Occasion
from dungeon_tui.rules.core.events import Event
from dungeon_tui.rules.core.table_rules import (
    MoveArguments,
    SheetValues,
    Side,
    TableMove,
    between_fights,
    within_a_fight,
)
from dungeon_tui.rules.core.views import Caption
from dungeon_tui.rules.might_mind_music import moments
from dungeon_tui.rules.might_mind_music.book import STATS, Book, Point, Spell, Stat
from dungeon_tui.rules.might_mind_music.crawl.attempts import with_advantage
from dungeon_tui.rules.might_mind_music.crawl.avoiding_fights import TakeTime, peace_wax
from dungeon_tui.rules.might_mind_music.crawl.darkness import PassRound, darkness_warning
from dungeon_tui.rules.might_mind_music.crawl.loot import ReadScroll
from dungeon_tui.rules.might_mind_music.crawl.room_actions import RestByCandle
from dungeon_tui.rules.might_mind_music.state import Action, Context, Foe, State, Step
from dungeon_tui.rules.might_mind_music.written.attack import Attack, NpcTurn, Strike
from dungeon_tui.rules.might_mind_music.written.defence import SacrificeToDefend
from dungeon_tui.rules.might_mind_music.written.fleeing import Flee, LeaveRoom, Sneak
from dungeon_tui.rules.might_mind_music.written.npcs import Appear
from dungeon_tui.rules.might_mind_music.written.points import Rest, Sacrifice
from dungeon_tui.rules.might_mind_music.written.rounds import (
    Wait,
    must_stand,
    next_to_strike,
)
from dungeon_tui.rules.might_mind_music.written.spells import KINDS_CAST_ON_FOE, KINDS_CAST_ON_HERO, NO_TARGET, Cast
from dungeon_tui.rules.might_mind_music.written.stat_checks import StatCheck, Throw
from dungeon_tui.rules.might_mind_music.written.talk import Talk


@frozen
class ItemUsed(Event):
    rule = "M19"
    hero: str
    item: str


@frozen
class UseItem(Action):
    """M19: what an item is worth is the game master's call, so this only puts it on record."""

    hero: int
    item: str

    def objections(self, book: Book, state: State) -> Iterator[str]:
        return must_stand(state.heroes[self.hero])

    def run(self, context: Context) -> None:
        context.emit(ItemUsed(context.state.heroes[self.hero].name, self.item))


class CastMadeUp(Cast):
    """A spell that the game master invented, which is on nobody's sheet."""

    def is_known(self, state: State) -> bool:
        return True


class TalkByCandle(Talk):
    """D12: in a dungeon, peace takes as long as it does in a crawl."""

    def success(self, book: Book, state: State) -> tuple[Step, ...]:
        return *super().success(book, state), TakeTime()

    def caption(self, book: Book, state: State) -> Caption:
        wax = peace_wax(book, state)
        return evolve(super().caption(book, state), cost=f"{wax} candle", warning=darkness_warning(book, state, wax))


@frozen
class BringOn(Step):
    """The first NPC to appear starts a fight."""

    foes: tuple[Foe, ...]
    danger: int = 0  # the room's

    def run(self, context: Context) -> None:
        context.enqueue(*map(Appear, self.foes))
        if not context.state.round:
            at = Occasion(amount=self.danger, facts=("last-room",) if any(foe.boss for foe in self.foes) else ())
            context.enqueue(moments.FIGHT_STARTS.step(at), moments.ROUND_STARTS.step())


class AllNpcTurns(Step):
    """M6: the NPCs strike one after another, and then the next round begins."""

    def run(self, context: Context) -> None:
        if context.state.standing and next_to_strike(context.book, context.state) is not None:
            context.enqueue(NpcTurn(), self)
        else:
            context.enqueue(PassRound())


def party_moves(book: Book, state: State) -> Iterator[TableMove]:
    fighting = state.round > 0
    yield within_a_fight("foes", AllNpcTurns(), fighting=fighting)
    yield within_a_fight("round", PassRound(), fighting=fighting)
    yield between_fights("room", moments.ROOM_LEFT.step(), LeaveRoom(), moments.ROOM_ENTERED.step(), fighting=fighting)
    yield TableMove("rest", lambda arguments: RestByCandle(book.wax.rest) if state.has_candle else Rest())


def foe_moves(foe: int) -> Iterator[TableMove]:
    yield TableMove(
        "attack",
        lambda arguments: Strike(foe, arguments.target, modifier=arguments.modifier),
        Side.HERO,
        rolls=True,
        key="a",
    )


def hero_moves(book: Book, state: State, hero: int) -> Iterator[TableMove]:
    def on_this_ground(check: StatCheck) -> StatCheck:
        """MA5: advantages do not add up, so the game master's own number stands in place of the ground's."""
        return check if check.modifier else with_advantage(book, check, "", (), state.ground)

    def check_move(word: str, check: type[StatCheck]) -> TableMove:
        return TableMove(
            word, lambda arguments: on_this_ground(check(hero, modifier=arguments.modifier)), rolls=True, key=word[0]
        )

    sheet = state.heroes[hero]
    yield TableMove(
        "attack",
        lambda arguments: on_this_ground(Attack(hero, arguments.target, modifier=arguments.modifier)),
        Side.FOE,
        weapons=sheet.items,
        rolls=True,
        key="a",
    )
    for name, spell in book.spells.items():
        yield cast_move(Cast, hero, name, spell, known=spell in sheet.spells)
    yield check_move("talk", TalkByCandle if state.has_candle else Talk)
    yield from (_throw_move(hero, stat) for stat in STATS)
    yield from (_sacrifice_move(hero, stat) for stat in STATS)
    yield check_move("sneak", Sneak)
    yield check_move("flee", Flee)
    yield TableMove("wait", lambda arguments: Wait(hero), key="z")
    yield from (_use_move(hero, item) for item in sheet.items)
    yield from (_read_move(book, hero, scroll) for scroll in dict.fromkeys(state.scrolls))


def invented_spell(name: str, settings: SheetValues) -> Spell:
    return evolve(Spell(name=name, stat="mind", kind="story", made=True), **settings)


def cast_move(action_type: type[Cast], hero: int, name: str, spell: Spell, *, known: bool = True) -> TableMove:
    def cast(arguments: MoveArguments) -> Cast:
        target = arguments.target if arguments.targets else NO_TARGET
        return action_type(hero, spell, target, modifier=arguments.modifier)

    return TableMove(f"cast {name}", cast, _target_side(spell), rolls=True, known=known)


def _read_move(book: Book, hero: int, scroll: str) -> TableMove:
    def read(arguments: MoveArguments) -> ReadScroll:
        return ReadScroll(hero, scroll, arguments.target if arguments.targets else NO_TARGET)

    return TableMove(f"read {scroll}", read, _target_side(book.spells[scroll]))


def _target_side(spell: Spell) -> Side | None:
    if spell.kind in KINDS_CAST_ON_HERO:
        return Side.HERO
    if spell.kind in KINDS_CAST_ON_FOE:
        return Side.FOE
    return None


def defence_move(hero: int, foe: int, point: Point) -> TableMove:
    return TableMove(f"sacrifice {point}", lambda arguments: SacrificeToDefend(hero, foe, point))


def _throw_move(hero: int, stat: Stat) -> TableMove:
    return TableMove(f"throw {stat}", lambda arguments: Throw(hero, stat, modifier=arguments.modifier), rolls=True)


def _sacrifice_move(hero: int, stat: Stat) -> TableMove:
    return TableMove(f"sacrifice {stat}", lambda arguments: Sacrifice(hero, stat))


def _use_move(hero: int, item: str) -> TableMove:
    return TableMove(f"use {item}", lambda arguments: UseItem(hero, item))
