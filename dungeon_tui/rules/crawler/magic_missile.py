"""C16: Magic Missile, from the count to the last one in flight."""

from collections.abc import Iterator

from attrs import evolve, frozen

from dungeon_tui.rules.core.steps import Choice
from dungeon_tui.rules.core.views import Caption, Stake, hero_card
from dungeon_tui.rules.crawler.attack import to_hit
from dungeon_tui.rules.crawler.battle_spells import SpellDamage, named_first
from dungeon_tui.rules.crawler.book import Book
from dungeon_tui.rules.crawler.harm import kills
from dungeon_tui.rules.crawler.powers import Decline, Spell, Target
from dungeon_tui.rules.crawler.state import Action, Now, Offer, State, Step
from dungeon_tui.rules.crawler.throws import Call, Noted, Sum, Throw
from dungeon_tui.rules.crawler.turns import FightWon, must_be_fighting, must_live

CLEARS = Stake("kill all", FightWon)


@frozen
class MagicMissile(Spell):
    """C16: roll how many, buy more, then fly them one at a time: at each foe named until it dies, then at the rest."""

    rule = "C16"

    targets: tuple[int, ...] = ()
    modifier: int = 0

    @property
    def key(self) -> str:
        return " ".join(map(str, (self.counted_as, self.hero, *self.targets)))

    def order(self, state: State) -> list[int]:
        return named_first(self.targets, state.living_foes)

    def aimed_at(self, state: State) -> Target:
        return next((Target.foe(state, foe) for foe in self.order(state)), Target())

    def stakes(self, book: Book, state: State) -> tuple[Stake, ...]:
        return tuple(kills(state, foe) for foe in self.order(state)[:1])

    def hindrances(self, book: Book, state: State) -> Iterator[str]:
        yield from must_be_fighting(state)
        for foe in self.targets:
            yield from must_live(state, foe)

    def take_effect(self, context: Now) -> None:
        context.enqueue(CountMissiles(self))


@frozen
class CountMissiles(Throw):
    spell: MagicMissile

    def call(self, book: Book, state: State) -> Call:
        return Call("missile-count", "C16", self.spell.written(book).count, Sum(), state.heroes[self.spell.hero].name)

    def follow(self, context: Now, value: int) -> None:
        context.enqueue(MoreMissiles(Volley(self.spell, value)))


@frozen
class Volley(Step):
    spell: MagicMissile
    missiles: int

    @property
    def work(self) -> int:
        return 3 * self.missiles

    def stakes(self, book: Book, state: State) -> tuple[Stake, ...]:
        return *self.spell.stakes(book, state), *([CLEARS] if len(state.living_foes) > 1 else [])

    def run(self, context: Now) -> None:
        if self.missiles and (foes := self.spell.order(context.state)):
            damage = SpellDamage(self.spell, foes[0])
            sure = context.state.house.missiles == "sure"
            context.enqueue(
                damage if sure else MissileToHit(damage, self.spell.modifier), Volley(self.spell, self.missiles - 1)
            )


@frozen
class MoreMissiles(Offer):
    volley: Volley

    @property
    def work(self) -> int:
        return self.volley.work + 1

    def choice(self, book: Book, state: State) -> Choice:
        volley, hero = self.volley, self.volley.spell.hero
        decline = Decline(hero, f"Loose {volley.missiles}", (volley,), volley.stakes(book, state))
        extras = (Extra(count, volley) for count in range(1, state.heroes[hero].mana + 1))
        return Choice.among(f"{volley.missiles} missiles. Buy more?", [decline, *extras], book, state)


@frozen
class Extra(Action):
    """One more missile for each extra mana."""

    missiles: int
    volley: Volley

    def cost(self, book: Book) -> int:
        return self.missiles * self.volley.spell.written(book).amount

    def objections(self, book: Book, state: State) -> Iterator[str]:
        if (mana := state.heroes[self.volley.spell.hero].mana) < self.cost(book):
            yield f"needs {self.cost(book)}, has {mana}"

    def run(self, context: Now) -> None:
        index = self.volley.spell.hero
        hero = context.state.heroes[index]
        context.state = context.state.with_hero(index, mana=max(hero.mana - self.cost(context.book), 0))
        context.emit(Noted("extra-missiles", "C16", hero.name, amount=self.missiles))
        context.enqueue(evolve(self.volley, missiles=self.volley.missiles + self.missiles))

    def caption(self, book: Book, state: State) -> Caption:
        return Caption(
            label="Add",
            variant=str(self.missiles),
            cost=f"{self.cost(book)} mana",
            stakes=self.volley.stakes(book, state),
            detail=f"{self.volley.missiles + self.missiles} in all. Any left over fly on at the next foe.",
            page=hero_card(self.volley.spell.hero),
            target=self.volley.spell.aimed_at(state).card,
        )


@frozen
class MissileToHit(Throw):
    """Under `missiles=rolled`, each is an attack from the caster's row."""

    damage: SpellDamage
    modifier: int

    @property
    def work(self) -> int:
        return 2

    def call(self, book: Book, state: State) -> Call:
        hero, foe = self.damage.spell.hero, self.damage.foe
        check = to_hit(book, state, hero, foe, modifier=self.modifier)
        return Call("missile", "C16 C10", book.basics.roll, check, state.heroes[hero].name, state.foes[foe].name)

    def follow(self, context: Now, value: int) -> None:
        if value:
            context.enqueue(self.damage)
