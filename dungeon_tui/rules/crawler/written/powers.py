"""What spells and adrenaline specials have in common: a class, a cost, and a line in the menu."""

from collections.abc import Iterator
from functools import cached_property
from typing import ClassVar, NamedTuple, Self

from attrs import field, frozen

from dungeon_tui.rules.core.effects.moments import Moment
from dungeon_tui.rules.core.effects.vocabulary import Occasion
from dungeon_tui.rules.core.events import kebab_case
from dungeon_tui.rules.core.views import Caption, Stake, foe_card, hero_card
from dungeon_tui.rules.crawler import moments
from dungeon_tui.rules.crawler.book import Book, PoolName, Power
from dungeon_tui.rules.crawler.events import Noted
from dungeon_tui.rules.crawler.state import Action, Context, Hero, State, Step
from dungeon_tui.rules.crawler.written.harm import lose_hp
from dungeon_tui.rules.crawler.written.objections import must_be_alive, must_be_healable, must_have_action
from dungeon_tui.rules.crawler.written.rounds import spend_action
from dungeon_tui.rules.crawler.written.stat_checks import changed


class PowerTarget(NamedTuple):
    """What a power is aimed at: its name for the menu and the log, and its card if it has one."""

    name: str = ""
    card: str = ""

    @classmethod
    def hero(cls, state: State, index: int) -> Self:
        return cls(state.heroes[index].name, hero_card(index))

    @classmethod
    def foe(cls, state: State, index: int) -> Self:
        return cls(state.foes[index].name, foe_card(index))


@frozen
class UsePower(Action):
    """A hero uses a spell or a special. The book and the prose know `FireBall` by its `verb`, which is `fire-ball`."""

    verb: ClassVar[str]
    rule: ClassVar[str]  # the rulebook entries that explain it
    pool: ClassVar[PoolName]
    kind: ClassVar[str]  # the word by which effects know a spell from a special
    moment: ClassVar[Moment[Book, State]]

    hero: int

    def __init_subclass__(cls) -> None:
        # The bot looks up every option in the book by its verb, so this is worked out once for each class.
        cls.verb = vars(cls).get("verb", kebab_case(cls.__name__))

    # Each spell or special writes `take_effect`, and whichever of the three methods after it that it needs.

    def take_effect(self, context: Context) -> None:
        """Do what it does. It has already been paid for and logged."""
        raise NotImplementedError

    def own_objections(self, book: Book, state: State) -> Iterator[str]:
        """What forbids it, besides the hero's class, turn and points."""
        return iter(())

    def aimed_at(self, state: State) -> PowerTarget:
        return PowerTarget()

    def stakes(self, book: Book, state: State) -> tuple[Stake, ...]:
        """The outcomes whose chances the menu shows."""
        return ()

    # `Spell` and `Special` write these three.

    def power(self, book: Book) -> Power:
        """Its entry in the book."""
        raise NotImplementedError

    def turn_objections(self, state: State) -> Iterator[str]:
        raise NotImplementedError

    def pay(self, state: State, points_left: int) -> State:
        """Spend whatever it takes of the hero's turn, and leave them these points in their pool."""
        raise NotImplementedError

    @cached_property
    def occasion(self) -> Occasion:
        return Occasion(self.hero, facts=(self.kind, f"{self.kind} {self.verb}", f"{self.kind} {self.counted_as}"))

    @staticmethod
    def house_cost(state: State) -> int:
        """What a house rule adds to the book's cost."""
        return 0

    def written_cost(self, book: Book, state: State) -> int:
        return self.power(book).cost + self.house_cost(state)

    def cost(self, book: Book, state: State) -> int:
        return max(moments.COST.value(book, state, self.written_cost(book, state), self.occasion), 0)

    def hp_cost(self, book: Book, state: State) -> int:
        """What the hero pays in HP for want of points, if an effect lets them and it would leave them standing."""
        hero = state.heroes[self.hero]
        short: int = self.cost(book, state) - getattr(hero, self.pool)
        return short if 0 < short < hero.hp and moments.PAY_IN_BLOOD.granted_by(book, state, self.occasion) else 0

    def objections(self, book: Book, state: State) -> Iterator[str]:
        hero = state.heroes[self.hero]
        if hero.calling not in self.power(book).classes:
            yield f"a {book.classes[hero.calling].name} has no {self.power(book).name}"
        yield from self.turn_objections(state)
        yield from self.own_objections(book, state)
        cost, points = self.cost(book, state), getattr(hero, self.pool)
        if points < cost and not self.hp_cost(book, state):
            yield f"needs {cost}, has {points}"

    def run(self, context: Context) -> None:
        book, state = context.book, context.state
        hp_cost = self.hp_cost(book, state)
        cost = changed(moments.COST, context, self.written_cost(book, state), self.occasion)
        context.state = self.pay(context.state, max(getattr(state.heroes[self.hero], self.pool) - cost, 0))
        if hp_cost:
            moments.PAY_IN_BLOOD.grant(context, self.occasion)
            lose_hp(context, self.hero, hp_cost)
        context.emit(self.log_event(book, context.state))
        self.moment.happen(context, self.occasion._replace(amount=cost))
        self.take_effect(context)

    def log_event(self, book: Book, state: State) -> Noted:
        who, whom = state.heroes[self.hero].name, self.aimed_at(state).name
        return Noted(f"use-{self.verb}", self.rule, who, "themself" if whom == who else whom, self.power(book).amount)

    def cost_text(self, book: Book, state: State) -> str:
        cost, hp_cost = self.cost(book, state), self.hp_cost(book, state)
        return f"{cost - hp_cost} + {hp_cost} HP" if hp_cost else f"{cost} {self.pool}"

    def caption(self, book: Book, state: State) -> Caption:
        power, target = self.power(book), self.aimed_at(state)
        variant = target.name
        if not state.round:
            # Outside a fight the heroes share one list, so each option must say whose it is.
            who = state.heroes[self.hero].name
            whom = "themself" if target.name == who else target.name
            variant = f"{who} on {whom}" if whom else who
        return Caption(
            label=power.name,
            variant=variant,
            cost=self.cost_text(book, state),
            stakes=self.stakes(book, state),
            detail=power.summary,
            shortcut=power.key if state.round else "",
            page=hero_card(self.hero) if state.round else "",
            actor=hero_card(self.hero),
            target=target.card,
        )


@frozen
class Spell(UsePower):
    """C8, C14: a spell costs mana, and is the caster's action."""

    pool = "mana"
    kind = "spell"
    moment = moments.SPELL_CAST

    alias: str | None = field(default=None, kw_only=True)  # the id of a pack's spell that works as this one

    @property
    def counted_as(self) -> str:
        return self.alias or self.verb

    def power(self, book: Book) -> Power:
        return book.spell(self.alias) if self.alias else book.spells[self.verb]

    def turn_objections(self, state: State) -> Iterator[str]:
        return must_have_action(state.heroes[self.hero])

    def pay(self, state: State, points_left: int) -> State:
        return spend_action(state, self.hero, mana=points_left)

    def log_event(self, book: Book, state: State) -> Noted:
        if self.alias:
            return Noted("use-made-up-spell", self.rule, state.heroes[self.hero].name, self.power(book).name)
        return super().log_event(book, state)


@frozen
class SpellOnHero(Spell):
    """A spell that is cast on one hero, who may be down but not dead."""

    target: int

    def aimed_at(self, state: State) -> PowerTarget:
        return PowerTarget.hero(state, self.target)

    def own_objections(self, book: Book, state: State) -> Iterator[str]:
        return must_be_healable(state, self.target)


@frozen
class SpellOnFoe(Spell):
    """A spell that is cast on one living foe."""

    foe: int

    def aimed_at(self, state: State) -> PowerTarget:
        return PowerTarget.foe(state, self.foe)

    def own_objections(self, book: Book, state: State) -> Iterator[str]:
        return must_be_alive(state, self.foe)


class Special(UsePower):
    """C12: a special costs adrenaline but no action. A hero has one a turn, and uses it before their action."""

    rule = "C13 C12"
    pool = "adrenaline"
    kind = "special"
    moment = moments.SPECIAL_USED

    def power(self, book: Book) -> Power:
        return book.specials[self.verb]

    def timing_objections(self, hero: Hero) -> Iterator[str]:
        return must_have_action(hero)

    def turn_objections(self, state: State) -> Iterator[str]:
        hero = state.heroes[self.hero]
        yield from self.timing_objections(hero)
        if hero.used_special:
            yield "one special a turn"

    def pay(self, state: State, points_left: int) -> State:
        return state.with_hero(self.hero, used_special=state.round > 0, adrenaline=points_left)


@frozen
class Decline(Action):
    """Turn an offer down, and go on with the `rest` of the action."""

    plain = True

    hero: int
    label: str
    rest: tuple[Step, ...] = ()
    stakes: tuple[Stake, ...] = ()

    def run(self, context: Context) -> None:
        context.enqueue(*self.rest)

    def caption(self, book: Book, state: State) -> Caption:
        return Caption(label=self.label, stakes=self.stakes, detail="Spend nothing.", page=hero_card(self.hero))
