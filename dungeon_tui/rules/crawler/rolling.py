"""The rolls that make a hero. Each is a step of its own, for a hero who is already in the party."""

from typing import Literal

from attrs import frozen

from dungeon_tui.rules.crawler.book import Book
from dungeon_tui.rules.crawler.state import Hero, Now, State
from dungeon_tui.rules.crawler.throws import Call, Sum, Throw

Score = Literal["strength", "dexterity", "proficiency", "intelligence"]
SCORES: tuple[Score, ...] = "strength", "dexterity", "proficiency", "intelligence"


def hit_die(book: Book, hero: Hero, what: str, rule: str, *more: tuple[str, int]) -> Call:
    """C1: the d6 to which the Intelligence modifier is added."""
    reading = Sum((*more, ("Int mod", book.basics.modifier(hero.intelligence))))
    return Call(what, rule, book.basics.hit_die, reading, hero.name)


def _write(context: Now, index: int, **numbers: int) -> None:
    unrolled = tuple(name for name in context.state.heroes[index].unrolled if name not in numbers)
    context.state = context.state.with_hero(index, unrolled=unrolled, **numbers)


@frozen
class RollStat(Throw):
    """C1."""

    hero: int
    stat: Score

    def call(self, book: Book, state: State) -> Call:
        return Call(self.stat, "C1", book.basics.stat, Sum(), state.heroes[self.hero].name)

    def follow(self, context: Now, value: int) -> None:
        _write(context, self.hero, **{self.stat: context.book.basics.capped(value)})


@frozen
class RollHp(Throw):
    """C2."""

    hero: int

    def call(self, book: Book, state: State) -> Call:
        hero = state.heroes[self.hero]
        return Call("hit-points", "C2", book.classes[hero.calling].hp, Sum(), hero.name)

    def follow(self, context: Now, value: int) -> None:
        _write(context, self.hero, hp=value, full_hp=value)


@frozen
class RollPower(Throw):
    """C12: adrenaline is a hit die. C14: mana is Intelligence and a hit die."""

    hero: int

    def call(self, book: Book, state: State) -> Call:
        hero = state.heroes[self.hero]
        if book.classes[hero.calling].power == "adrenaline":
            return hit_die(book, hero, "adrenaline", "C12")
        return hit_die(book, hero, "mana", "C14", ("Int", hero.intelligence))

    def follow(self, context: Now, value: int) -> None:
        power = context.book.classes[context.state.heroes[self.hero].calling].power
        _write(context, self.hero, **{power: value, f"full_{power}": value})
