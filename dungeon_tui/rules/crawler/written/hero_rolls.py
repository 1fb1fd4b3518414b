"""The rolls that make a hero. Each is a step of its own, for a hero who is already in the party."""

from typing import Literal

from attrs import frozen

from dungeon_tui.rules.crawler.book import Book
from dungeon_tui.rules.crawler.state import Context, Hero, State
from dungeon_tui.rules.crawler.written.stat_checks import DiceCall, LoggedRoll, Sum

Score = Literal["strength", "dexterity", "proficiency", "intelligence"]
SCORES: tuple[Score, ...] = "strength", "dexterity", "proficiency", "intelligence"


def hit_die_call(book: Book, hero: Hero, what: str, rule: str, *shifts: tuple[str, int]) -> DiceCall:
    """C1: the d6 to which the Intelligence modifier is added."""
    reading = Sum((*shifts, ("Int mod", book.basics.modifier(hero.intelligence))))
    return DiceCall(what, rule, book.basics.hit_die, reading, hero.name)


def _record(context: Context, index: int, **numbers: int) -> None:
    unrolled = tuple(name for name in context.state.heroes[index].unrolled if name not in numbers)
    context.state = context.state.with_hero(index, unrolled=unrolled, **numbers)


@frozen
class RollStat(LoggedRoll):
    """C1: one of the four scores."""

    hero: int
    stat: Score

    def dice_call(self, book: Book, state: State) -> DiceCall:
        return DiceCall(self.stat, "C1", book.basics.stat, Sum(), state.heroes[self.hero].name)

    def apply(self, context: Context, value: int) -> None:
        _record(context, self.hero, **{self.stat: context.book.basics.capped(value)})


@frozen
class RollHp(LoggedRoll):
    """C2: hit points, from the dice of the hero's class."""

    hero: int

    def dice_call(self, book: Book, state: State) -> DiceCall:
        hero = state.heroes[self.hero]
        return DiceCall("hit-points", "C2", book.classes[hero.calling].hp, Sum(), hero.name)

    def apply(self, context: Context, value: int) -> None:
        _record(context, self.hero, hp=value, full_hp=value)


@frozen
class RollPower(LoggedRoll):
    """C12: adrenaline is a hit die. C14: mana is Intelligence and a hit die."""

    hero: int

    def dice_call(self, book: Book, state: State) -> DiceCall:
        hero = state.heroes[self.hero]
        if book.classes[hero.calling].power == "adrenaline":
            return hit_die_call(book, hero, "adrenaline", "C12")
        return hit_die_call(book, hero, "mana", "C14", ("Int", hero.intelligence))

    def apply(self, context: Context, value: int) -> None:
        power = context.book.classes[context.state.heroes[self.hero].calling].power
        _record(context, self.hero, **{power: value, f"full_{power}": value})
