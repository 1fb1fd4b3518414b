"""F7: the pool of magic points that a mage rolls in each room."""

from attrs import frozen

from dungeon_tui.rules.core.dice import Faces
from dungeon_tui.rules.core.events import Rolled
from dungeon_tui.rules.core.steps import Roll
from dungeon_tui.rules.five_minute.book import Book
from dungeon_tui.rules.five_minute.state import Context, RollStep, State


@frozen
class PoolRolled(Rolled):
    rule = "F7"
    hero: str
    pool: int
    reserve: int

    @property
    def working(self) -> str:
        return f"+ reserve {self.reserve} = {self.pool + self.reserve} MP"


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
        context.state = context.state.with_hero(self.hero, rolled=value, pool=value)
        hero = context.state.heroes[self.hero]
        context.emit(PoolRolled(hero.name, hero.pool, hero.reserve, faces=faces))
