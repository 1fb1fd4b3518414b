"""The mage's pool and spells, and the priest's prayers."""

from collections.abc import Iterator
from typing import ClassVar

from attrs import evolve, frozen

from dungeon_tui.rules.core.dice import Faces
from dungeon_tui.rules.core.events import Deed, Event, Rolled
from dungeon_tui.rules.core.steps import Roll
from dungeon_tui.rules.core.views import Caption, Stake, foe_card, hero_card
from dungeon_tui.rules.five_minute.book import Book, Spell
from dungeon_tui.rules.five_minute.fight import ESCAPE, Escape, must_be_fighting
from dungeon_tui.rules.five_minute.harm import Revived, Rise, Wound, must_have_fallen, must_live, must_stand, wounds
from dungeon_tui.rules.five_minute.state import Action, Hero, Now, RollStep, State, Step
from dungeon_tui.rules.five_minute.testing import Number, StatTest


@frozen
class PoolRolled(Rolled):
    rule = "F7"
    hero: str
    pool: int
    reserve: int

    @property
    def working(self) -> str:
        return f"+ reserve {self.reserve} = {self.pool + self.reserve} MP"


@frozen
class SpellCast(Event):
    hero: str
    spell: str
    under: str
    from_pool: int
    from_reserve: int

    @property
    def cue(self) -> str:
        return "cast-from-reserve" if self.from_reserve else "cast-from-pool" if self.from_pool else "cast-free"

    @property
    def rules(self) -> tuple[str, ...]:
        return self.under, "F8"

    @property
    def deed(self) -> Deed:
        return Deed(self.hero, "spells")


@frozen
class Resisted(Event):
    rule = "F8"
    foe: str


@frozen
class Weakened(Event):
    rule = "F10"
    foe: str
    defense: int
    lowered: bool

    @property
    def cue(self) -> str:
        return "weakened" if self.lowered else "already-weak"


@frozen
class RollPool(RollStep):
    """F7: a mage rolls a pool on entering a room, fallen or not."""

    hero: int

    def roll(self, book: Book, state: State) -> Roll:
        hero = state.heroes[self.hero]
        dice = book.classes[hero.calling].pool
        assert dice
        return Roll(dice, f"{hero.name}'s pool")

    def land(self, now: Now, faces: Faces, value: int) -> None:
        now.state = now.state.with_hero(self.hero, rolled=value, pool=value)
        hero = now.state.heroes[self.hero]
        now.tell(PoolRolled(hero.name, hero.pool, hero.reserve, faces=faces))


def in_effect(book: Book, state: State, hero: Hero) -> Hero:
    """For the solver: a caster with nothing left to cast in this fight is the same hero however they came to it."""
    spells = book.classes[hero.calling].spells
    prices = (book.spells[spell].cost for spell in spells if book.spells[spell].cost)
    can_pay = any(price <= hero.pool + hero.reserve for price in prices)
    can_turn = "turn-undead" in spells and any(foe.undead for foe in state.foes)
    if not spells or can_pay or can_turn or hero.regenerate:
        return hero
    return evolve(hero, pool=0, reserve=0, has_cast=False)


def mages(book: Book, state: State) -> list[int]:
    return [index for index, hero in enumerate(state.heroes) if book.classes[hero.calling].pool]


@frozen
class Cast(Action):
    """F8: one spell a caster a round, paid for whether or not it works. Each spell is a subclass named after it."""

    rule: ClassVar[str]

    hero: int

    def effect(self, now: Now) -> None:
        raise NotImplementedError

    def spell(self, book: Book) -> Spell:
        return book.spells[self.verb]

    def known(self, book: Book, state: State) -> bool:
        return self.verb in book.classes[state.heroes[self.hero].calling].spells

    def payment(self, book: Book, state: State) -> tuple[int, int]:
        """F7: the pool is spent first, and then the reserve."""
        hero, cost = state.heroes[self.hero], self.spell(book).cost
        from_pool = min(cost, hero.pool)
        return from_pool, min(cost - from_pool, hero.reserve)

    def objections(self, book: Book, state: State) -> Iterator[str]:
        hero, spell = state.heroes[self.hero], self.spell(book)
        if not self.known(book, state):
            yield f"{hero.name} does not know {spell.name}"
        yield from must_stand(hero)
        if hero.has_cast and state.house.spells_per_round == "one":
            yield "one spell a round"
        if hero.pool + hero.reserve < spell.cost:
            yield f"needs {spell.cost} MP, has {hero.pool + hero.reserve}"

    def run(self, now: Now) -> None:
        hero = now.state.heroes[self.hero]
        from_pool, from_reserve = self.payment(now.book, now.state)
        now.state = now.state.with_hero(
            self.hero, pool=hero.pool - from_pool, reserve=hero.reserve - from_reserve, has_cast=now.state.round > 0
        )
        now.tell(SpellCast(hero.name, self.spell(now.book).name, self.rule, from_pool, from_reserve))
        self.effect(now)

    def _caption(self, book: Book, state: State, stake: Stake, detail: str, at: str = "", card: str = "") -> Caption:
        spell, (_, from_reserve) = self.spell(book), self.payment(book, state)
        casters = sum(self.verb in book.classes[hero.calling].spells for hero in state.heroes)
        caster = state.heroes[self.hero].name if casters > 1 else ""
        return Caption(
            label=spell.name,
            variant=" at ".join(filter(None, (caster, at))),
            cost=f"{spell.cost} MP" if spell.cost else "free",
            stakes=(stake,),
            detail=detail,
            warning=f"Takes {from_reserve} of the reserve, for good." if from_reserve else "",
            actor=hero_card(self.hero),
            target=card,
        )


@frozen
class Resist(Step):
    foe: int

    def run(self, now: Now) -> None:
        now.tell(Resisted(now.state.foes[self.foe].name))


@frozen
class CastAtFoe(Cast):
    """A spell that its target may save against."""

    foe: int
    modifier: int = 0

    def number(self, state: State) -> Number:
        return Number("Save", state.foes[self.foe].save).modified(self.modifier)

    def objections(self, book: Book, state: State) -> Iterator[str]:
        yield from must_live(state, self.foe)
        yield from super().objections(book, state)

    def saves_or(self, now: Now, suffers: Step) -> None:
        who, number = now.state.foes[self.foe].name, self.number(now.state)
        test = StatTest(
            occasion="foe-save", rule=self.rule, who=who, number=number, success=(Resist(self.foe),), failure=(suffers,)
        )
        now.then(test)

    def _caption_at_foe(self, book: Book, state: State, stake: Stake, loss: str) -> Caption:
        name = state.foes[self.foe].name
        detail = f"It loses {loss} unless it rolls {self.number(state)}."
        return self._caption(book, state, stake, detail, name if len(state.living_foes) > 1 else "", foe_card(self.foe))


@frozen
class MagicMissile(CastAtFoe):
    """F9: the target saves or loses 1 HP."""

    rule = "F9"

    def effect(self, now: Now) -> None:
        self.saves_or(now, Wound(self.foe, by=self.hero))

    def caption(self, book: Book, state: State) -> Caption:
        return self._caption_at_foe(book, state, wounds(state, self.foe), "1 HP")


@frozen
class Weaken(Step):
    foe: int

    def run(self, now: Now) -> None:
        foe = now.state.foes[self.foe]
        defense = max(foe.defense - 1, 0)
        now.state = now.state.with_foe(self.foe, defense=defense)
        now.tell(Weakened(foe.name, defense, lowered=defense < foe.defense))


@frozen
class Weakness(CastAtFoe):
    """F10: the target saves or loses 1 Defense. It stacks, down to 0."""

    rule = "F10"

    def effect(self, now: Now) -> None:
        self.saves_or(now, Weaken(self.foe))

    def caption(self, book: Book, state: State) -> Caption:
        caption = self._caption_at_foe(book, state, Stake("weaken", Weakened, {"lowered": True}), "1 Defense")
        return caption if state.foes[self.foe].defense else evolve(caption, warning="It has no Defense to lose.")


@frozen
class CloudOfSmoke(Cast):
    """F11: the party flees with no save."""

    rule = "F11"

    def objections(self, book: Book, state: State) -> Iterator[str]:
        yield from must_be_fighting(state)
        yield from super().objections(book, state)

    def effect(self, now: Now) -> None:
        now.then(Escape())

    def caption(self, book: Book, state: State) -> Caption:
        return self._caption(book, state, ESCAPE, "Back to the last fork, with no roll; the foes recover.")


@frozen
class Regenerate(Cast):
    """F12: once an adventure, the priest revives a hero."""

    rule = "F12"

    patient: int

    def objections(self, book: Book, state: State) -> Iterator[str]:
        if self.known(book, state) and not state.heroes[self.hero].regenerate:
            yield "already used"
        yield from super().objections(book, state)
        yield from must_have_fallen(state, self.patient)

    def effect(self, now: Now) -> None:
        now.state = now.state.with_hero(self.hero, regenerate=max(now.state.heroes[self.hero].regenerate - 1, 0))
        now.then(Rise(self.patient, self.hero, "regenerate", self.rule))

    def caption(self, book: Book, state: State) -> Caption:
        patient = state.heroes[self.patient]
        at = ("", "") if patient.standing else (patient.name, hero_card(self.patient))
        caption = self._caption(book, state, Stake("revive", Revived), "Revives a fallen hero, once a crawl.", *at)
        return evolve(caption, cost="once", shortcut="r")


@frozen
class TurnUndead(CastAtFoe):
    """F13: an undead target saves or loses 1 HP. Being free, it keeps its own limit even when spells have none."""

    rule = "F13"

    def objections(self, book: Book, state: State) -> Iterator[str]:
        if not state.foes[self.foe].undead:
            yield "not undead"
        yield from super().objections(book, state)
        if state.heroes[self.hero].has_turned:
            yield "once a round" if state.house.turn_undead == "each-round" else "once a room"

    def effect(self, now: Now) -> None:
        now.state = now.state.with_hero(self.hero, has_turned=True)
        self.saves_or(now, Wound(self.foe, by=self.hero))

    def caption(self, book: Book, state: State) -> Caption:
        return self._caption_at_foe(book, state, wounds(state, self.foe), "1 HP")
