"""F7: the pool of magic points that a mage rolls in each room."""

from attrs import frozen

from dungeon_tui.rules.core.dice import Faces
from dungeon_tui.rules.core.effects.vocabulary import Occasion
from dungeon_tui.rules.core.events import Event, Rolled
from dungeon_tui.rules.core.steps import Roll
from dungeon_tui.rules.five_minute.book import Book
from dungeon_tui.rules.five_minute.moments import POOL
from dungeon_tui.rules.five_minute.state import Context, RollStep, State
from dungeon_tui.rules.five_minute.written.stat_checks import Modifiers, by_name, terms


@frozen
class PoolRolled(Rolled):
    rule = "F7"
    hero: str
    pool: int
    reserve: int
    modifiers: Modifiers = ()

    @property
    def cue(self) -> str:
        return "pool-changed" if self.modifiers else "pool-rolled"

    @property
    def working(self) -> str:
        return " ".join([*terms(self.modifiers), f"+ reserve {self.reserve} = {self.pool + self.reserve} MP"])


@frozen
class MagicChanged(Event):
    rule = "D7"
    hero: str
    what: str  # the pool, the reserve or Regenerate
    left: int


def mages(book: Book, state: State) -> list[int]:
    """The heroes, standing or not, whose class rolls a pool."""
    return [index for index, hero in enumerate(state.heroes) if book.classes[hero.calling].pool]


@frozen
class RollPool(RollStep):
    """Every mage rolls on entering a room, even a fallen one."""

    hero: int

    def roll(self, book: Book, state: State) -> Roll:
        hero = state.heroes[self.hero]
        dice = book.classes[hero.calling].pool
        assert dice
        return Roll(dice, f"{hero.name}'s pool")

    def resolve(self, context: Context, faces: Faces, value: int) -> None:
        hero = context.state.heroes[self.hero]
        modifiers = by_name(POOL.apply(context, value, Occasion(self.hero)))
        if hero.pool:
            modifiers += (("kept", hero.pool),)
        pool = max(value + sum(amount for _, amount in modifiers), 0)
        context.state = context.state.with_hero(self.hero, rolled=pool, pool=pool)
        context.emit(PoolRolled(hero.name, pool, hero.reserve, modifiers, faces=faces))
