"""The spells that do damage. Strength adds nothing to them (C10), and armour counts (C3)."""

from collections.abc import Iterator

from attrs import evolve, frozen

from dungeon_tui.rules.core.steps import Choice
from dungeon_tui.rules.core.views import Caption, Stake, foe_card, hero_card
from dungeon_tui.rules.crawler.attack import HITS, Attack, to_hit
from dungeon_tui.rules.crawler.book import Book, Rank
from dungeon_tui.rules.crawler.harm import Harm, falls, kills, kills_each, wound
from dungeon_tui.rules.crawler.powers import Decline, Spell, Target
from dungeon_tui.rules.crawler.state import Action, Now, Offer, State, Step
from dungeon_tui.rules.crawler.throws import Call, Noted, Sum, Throw
from dungeon_tui.rules.crawler.turns import FightWon, must_be_fighting, must_live

CLEARS = Stake("all", FightWon)


def _named_first(named: tuple[int, ...], foes: list[int]) -> list[int]:
    return [foe for foe in dict.fromkeys((*named, *foes)) if foe in foes]


@frozen
class SpellDamage(Throw):
    """A spell's dice, rolled for one foe."""

    hero: int
    foe: int
    spell: str
    rule: str

    def call(self, book: Book, state: State) -> Call:
        foe = state.foes[self.foe]
        reading = Sum((("armour", -foe.armour),), foe.hp)
        return Call(
            self.spell, self.rule, book.spells[self.spell].dice, reading, state.heroes[self.hero].name, foe.name
        )

    def follow(self, now: Now, value: int) -> None:
        wound(now, self.foe, value, self.hero)


@frozen
class DivineSmite(Spell):
    """C15: an attack with extra damage, paid for even if it misses."""

    rule = "C15"

    foe: int
    weapon: str = ""
    modifier: int = 0

    @property
    def attack(self) -> Attack:
        return Attack(self.hero, self.foe, self.weapon, self.modifier)

    def aimed_at(self, state: State) -> Target:
        return Target.foe(state, self.foe)

    def stakes(self, book: Book, state: State) -> tuple[Stake, ...]:
        return HITS, kills(state, self.foe)

    def hindrances(self, book: Book, state: State) -> Iterator[str]:
        return self.attack.hindrances(book, state)

    def take_effect(self, now: Now) -> None:
        self.attack.swing(now, self.written(now.book).dice)


@frozen
class MagicMissile(Spell):
    """C16: roll how many, buy more, then fly them one at a time: at each foe named until it dies, then at the rest."""

    rule = "C16"

    targets: tuple[int, ...] = ()
    modifier: int = 0

    @property
    def key(self) -> str:
        return " ".join(map(str, (self.verb, self.hero, *self.targets)))

    def order(self, state: State) -> list[int]:
        return _named_first(self.targets, state.living_foes)

    def aimed_at(self, state: State) -> Target:
        return next((Target.foe(state, foe) for foe in self.order(state)), Target())

    def stakes(self, book: Book, state: State) -> tuple[Stake, ...]:
        return tuple(kills(state, foe) for foe in self.order(state)[:1])

    def hindrances(self, book: Book, state: State) -> Iterator[str]:
        yield from must_be_fighting(state)
        for foe in self.targets:
            yield from must_live(state, foe)

    def take_effect(self, now: Now) -> None:
        now.then(CountMissiles(self))


@frozen
class CountMissiles(Throw):
    spell: MagicMissile

    def call(self, book: Book, state: State) -> Call:
        return Call("missile-count", "C16", self.spell.written(book).count, Sum(), state.heroes[self.spell.hero].name)

    def follow(self, now: Now, value: int) -> None:
        now.then(MoreMissiles(Volley(self.spell, value)))


@frozen
class Volley(Step):
    spell: MagicMissile
    missiles: int

    @property
    def work(self) -> int:
        return 3 * self.missiles

    def stakes(self, book: Book, state: State) -> tuple[Stake, ...]:
        return *self.spell.stakes(book, state), *([CLEARS] if len(state.living_foes) > 1 else [])

    def run(self, now: Now) -> None:
        if self.missiles and (foes := self.spell.order(now.state)):
            damage = SpellDamage(self.spell.hero, foes[0], self.spell.verb, "C16")
            sure = now.state.house.missiles == "sure"
            now.then(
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

    def run(self, now: Now) -> None:
        index = self.volley.spell.hero
        hero = now.state.heroes[index]
        now.state = now.state.with_hero(index, mana=max(hero.mana - self.cost(now.book), 0))
        now.tell(Noted("extra-missiles", "C16", hero.name, amount=self.missiles))
        now.then(evolve(self.volley, missiles=self.volley.missiles + self.missiles))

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
        hero, foe = self.damage.hero, self.damage.foe
        check = to_hit(book, state, hero, foe, modifier=self.modifier)
        return Call("missile", "C16 C10", book.basics.roll, check, state.heroes[hero].name, state.foes[foe].name)

    def follow(self, now: Now, value: int) -> None:
        if value:
            now.then(self.damage)


@frozen
class Blast(Spell):
    """C17: fire that fills a row. One roll serves every target."""

    rule = "C17"

    def foes(self, state: State) -> list[int]:
        raise NotImplementedError

    def allies(self, state: State) -> list[int]:
        return []

    def stakes(self, book: Book, state: State) -> tuple[Stake, ...]:
        burnt = (evolve(falls(state, ally), label=f"{state.heroes[ally].name} falls") for ally in self.allies(state))
        return *kills_each(state, self.foes(state)), *burnt

    def hindrances(self, book: Book, state: State) -> Iterator[str]:
        if not self.foes(state):
            yield "no foe is there"

    def take_effect(self, now: Now) -> None:
        now.then(Burn(self))

    def caption(self, book: Book, state: State) -> Caption:
        allies = " and ".join(state.heroes[ally].name for ally in self.allies(state))
        return evolve(super().caption(book, state), warning=allies and f"Burns {allies} too!")


@frozen
class Burn(Throw):
    blast: Blast

    def call(self, book: Book, state: State) -> Call:
        return Call("fire", "C17", self.blast.written(book).dice, Sum(), state.heroes[self.blast.hero].name)

    def follow(self, now: Now, value: int) -> None:
        blast = self.blast
        for foe in blast.foes(now.state):
            wound(now, foe, value - now.state.foes[foe].armour, blast.hero)
        now.then(*(Harm(ally, value, f"their own {blast.written(now.book).name}") for ally in blast.allies(now.state)))


@frozen
class BurningHands(Blast):
    """Every foe in melee, and cast from the front only."""

    def foes(self, state: State) -> list[int]:
        return state.foes_in("front")

    def hindrances(self, book: Book, state: State) -> Iterator[str]:
        if state.heroes[self.hero].row != "front":
            yield "front row only"
        yield from super().hindrances(book, state)


@frozen
class FireBall(Blast):
    """All in melee, the party's front row among them, or else all the foes at range."""

    row: Rank

    def aimed_at(self, state: State) -> Target:
        return Target(self.row)

    def foes(self, state: State) -> list[int]:
        return state.foes_in(self.row)

    def allies(self, state: State) -> list[int]:
        return state.heroes_in("front") if self.row == "front" and state.house.fire_ball == "everyone" else []


@frozen
class TrollTheDead(Spell):
    """C19: a separate roll against each monster that is already damaged. `targets` only sets their order."""

    rule = "C19"

    targets: tuple[int, ...] = ()

    def foes(self, state: State) -> list[int]:
        damaged = [foe for foe in state.living_foes if state.foes[foe].hp < state.foes[foe].full_hp]
        return _named_first(self.targets, damaged)

    def stakes(self, book: Book, state: State) -> tuple[Stake, ...]:
        return kills_each(state, self.foes(state))

    def hindrances(self, book: Book, state: State) -> Iterator[str]:
        if not self.foes(state):
            yield "no foe is damaged"

    def take_effect(self, now: Now) -> None:
        now.then(*(Troll(self.hero, foe, self.verb, self.rule) for foe in self.foes(now.state)))


@frozen
class Troll(SpellDamage):
    """Unlike a missile, this roll has no bearing on any other foe."""

    @property
    def touches_only(self) -> str:
        return foe_card(self.foe)
