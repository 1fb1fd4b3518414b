"""What spells and adrenaline specials have in common: a class, a cost, and a line in the menu."""

from collections.abc import Iterator
from typing import ClassVar

from attrs import frozen

from dungeon_tui.rules.core.events import kebab
from dungeon_tui.rules.core.views import Caption, Stake, foe_card, hero_card
from dungeon_tui.rules.crawler.book import Book, Power
from dungeon_tui.rules.crawler.state import Action, Now, State, Step
from dungeon_tui.rules.crawler.throws import Noted
from dungeon_tui.rules.crawler.turns import must_have_action, must_stand, spend_action


@frozen
class Target:
    name: str = ""
    card: str = ""

    @classmethod
    def hero(cls, state: State, index: int) -> "Target":
        return cls(state.heroes[index].name, hero_card(index))

    @classmethod
    def foe(cls, state: State, index: int) -> "Target":
        return cls(state.foes[index].name, foe_card(index))


@frozen
class Feat(Action):
    """The book and the prose know each one by its `verb`."""

    rule: ClassVar[str]
    pool: ClassVar[str]

    hero: int

    def __init_subclass__(cls) -> None:
        # Spelt out once, as every option is looked up in the book by it.
        cls.verb = kebab(cls.__name__)  # type: ignore[assignment, method-assign]

    def written(self, book: Book) -> Power:
        raise NotImplementedError

    def take_effect(self, now: Now) -> None:
        raise NotImplementedError

    def hindrances(self, book: Book, state: State) -> Iterator[str]:
        """Its own objections, besides class, turn and cost."""
        return iter(())

    def aimed_at(self, state: State) -> Target:
        return Target()

    def stakes(self, book: Book, state: State) -> tuple[Stake, ...]:
        return ()

    def cost(self, book: Book, state: State) -> int:
        return self.written(book).cost

    def known(self, book: Book, state: State) -> bool:
        return state.heroes[self.hero].calling in self.written(book).classes

    def objections(self, book: Book, state: State) -> Iterator[str]:
        hero, cost = state.heroes[self.hero], self.cost(book, state)
        if not self.known(book, state):
            yield f"a {book.classes[hero.calling].name} has no {self.written(book).name}"
        yield from self.out_of_turn(state)
        yield from self.hindrances(book, state)
        if getattr(hero, self.pool) < cost:
            yield f"needs {cost}, has {getattr(hero, self.pool)}"

    def out_of_turn(self, state: State) -> Iterator[str]:
        return must_have_action(state.heroes[self.hero])

    def use_turn(self, state: State) -> State:
        return spend_action(state, self.hero)

    def run(self, now: Now) -> None:
        hero = now.state.heroes[self.hero]
        left = max(getattr(hero, self.pool) - self.cost(now.book, now.state), 0)
        now.state = self.use_turn(now.state).with_hero(self.hero, **{self.pool: left})
        whom, amount = self.aimed_at(now.state).name, self.written(now.book).amount
        now.tell(Noted(f"use-{self.verb}", self.rule, hero.name, whom, amount))
        self.take_effect(now)

    def caption(self, book: Book, state: State) -> Caption:
        """In a fight each hero has a page. Outside one there is a single list, so the variant says who."""
        written, target, cost = self.written(book), self.aimed_at(state), self.cost(book, state)
        who = "" if state.round else state.heroes[self.hero].name
        return Caption(
            label=written.name,
            variant=" on ".join(filter(None, (who, target.name))),
            cost=f"{cost} {self.pool}",
            stakes=self.stakes(book, state),
            detail=written.summary,
            shortcut=written.key if state.round else "",
            page=hero_card(self.hero) if state.round else "",
            actor=hero_card(self.hero),
            target=target.card,
        )


@frozen
class Spell(Feat):
    """C8, C14: a spell costs mana, and is the caster's action."""

    pool = "mana"

    def written(self, book: Book) -> Power:
        return book.spells[self.verb]


@frozen
class Special(Feat):
    """C12: a special costs adrenaline but no action, and a hero has one a turn."""

    rule = "C13 C12"
    pool = "adrenaline"
    before_action: ClassVar[bool] = True

    def written(self, book: Book) -> Power:
        return book.specials[self.verb]

    def out_of_turn(self, state: State) -> Iterator[str]:
        hero = state.heroes[self.hero]
        yield from must_have_action(hero) if self.before_action else must_stand(hero)
        if hero.used_special:
            yield "one special a turn"

    def use_turn(self, state: State) -> State:
        return state.with_hero(self.hero, used_special=bool(state.round))


@frozen
class Decline(Action):
    """Turn an offer down, and go on with the action."""

    plain = True

    hero: int
    label: str
    rest: tuple[Step, ...] = ()
    stakes: tuple[Stake, ...] = ()

    def run(self, now: Now) -> None:
        now.then(*self.rest)

    def caption(self, book: Book, state: State) -> Caption:
        return Caption(label=self.label, stakes=self.stakes, detail="Spend nothing.", page=hero_card(self.hero))
