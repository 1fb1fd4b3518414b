"""What spells and adrenaline specials have in common: a class, a cost, and a line in the menu."""

from collections.abc import Iterator
from typing import ClassVar

from attrs import field, frozen

from dungeon_tui.rules.core.events import kebab_case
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
        cls.verb = kebab_case(cls.__name__)  # type: ignore[assignment, method-assign]

    def written(self, book: Book) -> Power:
        raise NotImplementedError

    def take_effect(self, context: Now) -> None:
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

    def pay(self, state: State, left: int) -> State:
        """Spend whatever it takes of the turn, and the pool down to what is `left`."""
        raise NotImplementedError

    def run(self, context: Now) -> None:
        hero = context.state.heroes[self.hero]
        left = max(getattr(hero, self.pool) - self.cost(context.book, context.state), 0)
        context.state = self.pay(context.state, left)
        context.emit(self.telling(context.book, context.state))
        self.take_effect(context)

    def telling(self, book: Book, state: State) -> Noted:
        who, whom = state.heroes[self.hero].name, self.aimed_at(state).name
        return Noted(f"use-{self.verb}", self.rule, who, "themself" if whom == who else whom, self.written(book).amount)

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

    alias: str | None = field(default=None, kw_only=True)  # the id of a pack's spell that works as this one

    @property
    def counted_as(self) -> str:
        return self.alias or self.verb

    def written(self, book: Book) -> Power:
        return book.spell(self.alias) if self.alias else book.spells[self.verb]

    def pay(self, state: State, left: int) -> State:
        return spend_action(state, self.hero, mana=left)

    def telling(self, book: Book, state: State) -> Noted:
        if self.alias:
            return Noted("use-made-up-spell", self.rule, state.heroes[self.hero].name, self.written(book).name)
        return super().telling(book, state)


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

    def pay(self, state: State, left: int) -> State:
        return state.with_hero(self.hero, used_special=bool(state.round), adrenaline=left)


@frozen
class Decline(Action):
    """Turn an offer down, and go on with the action."""

    plain = True

    hero: int
    label: str
    rest: tuple[Step, ...] = ()
    stakes: tuple[Stake, ...] = ()

    def run(self, context: Now) -> None:
        context.enqueue(*self.rest)

    def caption(self, book: Book, state: State) -> Caption:
        return Caption(label=self.label, stakes=self.stakes, detail="Spend nothing.", page=hero_card(self.hero))
