"""The mage's spells, and the priest's prayers."""

from collections.abc import Callable, Iterator
from typing import ClassVar

from attrs import astuple, evolve, field, frozen

from dungeon_tui.rules.core.events import Deed, Event
from dungeon_tui.rules.core.memo import cache_per_book
from dungeon_tui.rules.core.views import Caption, Stake, foe_card, hero_card
from dungeon_tui.rules.five_minute.book import Book, Spell
from dungeon_tui.rules.five_minute.fight import ESCAPE, Escape, must_be_fighting
from dungeon_tui.rules.five_minute.harm import (
    FALLS,
    Fall,
    Revived,
    Rise,
    Wound,
    must_have_fallen,
    must_live,
    must_stand,
    wounds,
)
from dungeon_tui.rules.five_minute.state import Action, Now, State, Step
from dungeon_tui.rules.five_minute.testing import Number, StatTest
from dungeon_tui.rules.five_minute.traits import save_shift, trait_of


@frozen
class SpellCast(Event):
    hero: str
    spell: str
    under: str
    from_pool: int
    from_reserve: int

    @property
    def cue(self) -> str:
        if self.from_reserve:
            return "cast-from-both" if self.from_pool else "cast-from-reserve"
        return "cast-from-pool" if self.from_pool else "cast-free"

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
class Rebounded(Event):
    rule = "FA5"
    hero: str


@frozen
class Cast(Action):
    """F8: one spell a caster a round, paid for whether or not it works. Each spell is a subclass named after it."""

    rule: ClassVar[str]

    hero: int
    own_id: str = field(default="", kw_only=True)  # for a book's spell that `works_as` this one

    @property
    def verb(self) -> str:
        return self.own_id or super().verb

    @property
    def key(self) -> str:
        return " ".join([self.verb, *(str(part) for part in astuple(self, recurse=False) if isinstance(part, int))])

    def effect(self, context: Now) -> None:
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

    def run(self, context: Now) -> None:
        hero = context.state.heroes[self.hero]
        from_pool, from_reserve = self.payment(context.book, context.state)
        context.state = context.state.with_hero(
            self.hero, pool=hero.pool - from_pool, reserve=hero.reserve - from_reserve, has_cast=context.state.round > 0
        )
        context.emit(SpellCast(hero.name, self.spell(context.book).name, self.rule, from_pool, from_reserve))
        self.effect(context)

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
    caster: int

    def run(self, context: Now) -> None:
        foe = context.state.foes[self.foe]
        if trait_of(context.book, foe).rebounds:
            context.emit(Rebounded(context.state.heroes[self.caster].name))
            context.enqueue(Fall(self.caster, foe.name))
        else:
            context.emit(Resisted(foe.name))


@frozen
class CastAtFoe(Cast):
    """A spell that its target may save against."""

    foe: int
    modifier: int = 0

    def number(self, book: Book, state: State) -> Number:
        foe = state.foes[self.foe]
        trait = trait_of(book, foe)
        return Number("Save", foe.save, ((trait.name, save_shift(trait, foe)),)).modified(self.modifier)

    def objections(self, book: Book, state: State) -> Iterator[str]:
        yield from must_live(state, self.foe)
        yield from super().objections(book, state)

    def saves_or(self, context: Now, suffers: Step) -> None:
        test = StatTest(
            occasion="foe-save",
            rule=self.rule,
            who=context.state.foes[self.foe].name,
            number=self.number(context.book, context.state),
            success=(Resist(self.foe, self.hero),),
            failure=(suffers,),
        )
        context.enqueue(test)

    def _caption_at_foe(self, book: Book, state: State, stake: Stake, loss: str) -> Caption:
        foe = state.foes[self.foe]
        detail = f"It loses {self.spell(book).amount} {loss} unless it rolls {self.number(book, state)}."
        at = foe.name if len(state.living_foes) > 1 else ""
        caption = self._caption(book, state, stake, detail, at, foe_card(self.foe))
        return evolve(caption, stakes=(stake, FALLS)) if trait_of(book, foe).rebounds else caption


@frozen
class Wounding(CastAtFoe):
    def effect(self, context: Now) -> None:
        self.saves_or(context, Wound(self.foe, self.hero, self.spell(context.book).amount))

    def caption(self, book: Book, state: State) -> Caption:
        return self._caption_at_foe(book, state, wounds(state, self.foe, self.spell(book).amount), "HP")


@frozen
class MagicMissile(Wounding):
    """F9: the target saves or loses 1 HP."""

    rule = "F9"


@frozen
class Weaken(Step):
    foe: int
    amount: int

    def run(self, context: Now) -> None:
        foe = context.state.foes[self.foe]
        defense = max(foe.defense - self.amount, 0)
        context.state = context.state.with_foe(self.foe, defense=defense)
        context.emit(Weakened(foe.name, defense, lowered=defense < foe.defense))


@frozen
class Weakness(CastAtFoe):
    """F10: the target saves or loses 1 Defense. It stacks, down to 0."""

    rule = "F10"

    def effect(self, context: Now) -> None:
        self.saves_or(context, Weaken(self.foe, self.spell(context.book).amount))

    def caption(self, book: Book, state: State) -> Caption:
        caption = self._caption_at_foe(book, state, Stake("weaken", Weakened, {"lowered": True}), "Defense")
        return caption if state.foes[self.foe].defense else evolve(caption, warning="It has no Defense to lose.")


@frozen
class CloudOfSmoke(Cast):
    """F11: the party flees with no save."""

    rule = "F11"

    def objections(self, book: Book, state: State) -> Iterator[str]:
        yield from must_be_fighting(state)
        yield from super().objections(book, state)

    def effect(self, context: Now) -> None:
        context.enqueue(Escape())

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

    def effect(self, context: Now) -> None:
        context.state = context.state.with_hero(
            self.hero, regenerate=max(context.state.heroes[self.hero].regenerate - 1, 0)
        )
        context.enqueue(Rise(self.patient, self.hero, "regenerate", self.rule))

    def caption(self, book: Book, state: State) -> Caption:
        patient = state.heroes[self.patient]
        at = ("", "") if patient.standing else (patient.name, hero_card(self.patient))
        caption = self._caption(book, state, Stake("revive", Revived), "Revives a fallen hero, once a crawl.", *at)
        return evolve(caption, cost="once", shortcut="r")


@frozen
class TurnUndead(Wounding):
    """F13: an undead target saves or loses 1 HP. Being free, it keeps its own limit even when spells have none."""

    rule = "F13"

    def objections(self, book: Book, state: State) -> Iterator[str]:
        if not state.foes[self.foe].undead:
            yield "not undead"
        yield from super().objections(book, state)
        if state.heroes[self.hero].has_turned:
            yield "once a round" if state.house.turn_undead == "each-round" else "once a room"

    def effect(self, context: Now) -> None:
        context.state = context.state.with_hero(self.hero, has_turned=True)
        super().effect(context)


SPELLS: dict[str, Callable[..., Cast]] = {
    "magic-missile": MagicMissile,
    "weakness": Weakness,
    "cloud-of-smoke": CloudOfSmoke,
    "turn-undead": TurnUndead,
    "regenerate": Regenerate,
}


@cache_per_book
def spells_like(book: Book) -> dict[str, list[str]]:
    """For each written spell, itself and any of the book's own that work as it does."""
    return {kind: [name for name, spell in book.spells.items() if (spell.works_as or name) == kind] for kind in SPELLS}


def casting(kind: str, spell: str, hero: int, target: int | None = None) -> Cast:
    return SPELLS[kind](hero, *([] if target is None else [target]), own_id="" if spell == kind else spell)
