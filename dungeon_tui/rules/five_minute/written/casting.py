"""F8: what all spells share: who may cast one, how it is paid for, and how a monster resists it."""

from collections.abc import Iterator
from typing import ClassVar

from attrs import evolve, field, frozen

from dungeon_tui.rules.core.events import Deed, Event
from dungeon_tui.rules.core.steps import NOT_IN_KEY
from dungeon_tui.rules.core.views import Caption, Stake, foe_card, hero_card
from dungeon_tui.rules.five_minute.book import Book, Spell
from dungeon_tui.rules.five_minute.foe_traits import Rebounded, save_modifier, trait_of
from dungeon_tui.rules.five_minute.state import Action, Context, State, Step
from dungeon_tui.rules.five_minute.written.harm import FALL_STAKE, Fall, must_be_alive, must_stand
from dungeon_tui.rules.five_minute.written.stat_checks import StatCheck, TargetNumber


@frozen
class SpellCast(Event):
    hero: str
    spell: str
    under: str  # the spell's own rule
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
class Cast(Action):
    """Each caster has one spell a round, and pays for it whether or not it works.

    Each spell is a subclass that is named after its id in the book: `MagicMissile` casts `magic-missile`.
    """

    rule: ClassVar[str]

    hero: int
    # A pack can add a spell that `works_as` a written one. It is cast by that one's class, with its own id here.
    added_spell: str = field(default="", kw_only=True, metadata=NOT_IN_KEY)

    @property
    def verb(self) -> str:
        """The spell's id in the book."""
        return self.added_spell or super().verb

    def take_effect(self, context: Context) -> None:
        """Do what the spell does, once it has been paid for."""
        raise NotImplementedError

    def spell(self, book: Book) -> Spell:
        return book.spells[self.verb]

    def is_known(self, book: Book, state: State) -> bool:
        return self.verb in book.classes[state.heroes[self.hero].calling].spells

    def payment(self, book: Book, state: State) -> tuple[int, int]:
        """F7: the MP that come from the pool, which is spent first, and those that come from the reserve."""
        hero = state.heroes[self.hero]
        cost = self.spell(book).cost
        from_pool = min(cost, hero.pool)
        return from_pool, min(cost - from_pool, hero.reserve)

    def objections(self, book: Book, state: State) -> Iterator[str]:
        hero = state.heroes[self.hero]
        spell = self.spell(book)
        if not self.is_known(book, state):
            yield f"{hero.name} does not know {spell.name}"
        yield from must_stand(hero)
        if hero.has_cast and state.house.spells_per_round == "one":
            yield "one spell a round"
        if hero.mp < spell.cost:
            yield f"needs {spell.cost} MP, has {hero.mp}"

    def run(self, context: Context) -> None:
        hero = context.state.heroes[self.hero]
        from_pool, from_reserve = self.payment(context.book, context.state)
        in_a_fight = context.state.round > 0  # Outside a fight there are no rounds, and so there is no limit.
        context.state = context.state.with_hero(
            self.hero, pool=hero.pool - from_pool, reserve=hero.reserve - from_reserve, has_cast=in_a_fight
        )
        context.emit(SpellCast(hero.name, self.spell(context.book).name, self.rule, from_pool, from_reserve))
        self.take_effect(context)

    def spell_caption(
        self, book: Book, state: State, stake: Stake, detail: str, target_name: str = "", target_card: str = ""
    ) -> Caption:
        """The caption that every spell starts from. It names the caster only if several heroes know the spell."""
        spell = self.spell(book)
        _, from_reserve = self.payment(book, state)
        casters = [hero for hero in state.heroes if self.verb in book.classes[hero.calling].spells]
        names = []
        if len(casters) > 1:
            names.append(state.heroes[self.hero].name)
        if target_name:
            names.append(target_name)
        return Caption(
            label=spell.name,
            variant=" at ".join(names),
            cost=f"{spell.cost} MP" if spell.cost else "free",
            stakes=(stake,),
            detail=detail,
            warning=f"Takes {from_reserve} of the reserve, for good." if from_reserve else "",
            actor=hero_card(self.hero),
            target=target_card,
        )


@frozen
class Resist(Step):
    """The spell does nothing, unless the monster's trait turns it back on the caster (FA5)."""

    foe: int
    caster: int

    def run(self, context: Context) -> None:
        foe = context.state.foes[self.foe]
        if trait_of(context.book, foe).rebounds:
            context.emit(Rebounded(context.state.heroes[self.caster].name))
            context.enqueue(Fall(self.caster, cause=foe.name))
        else:
            context.emit(Resisted(foe.name))


@frozen
class CastAtFoe(Cast):
    """A spell that its target resists by passing a Save."""

    foe: int
    modifier: int = 0  # a game master's, at a table

    def effect_on_foe(self, book: Book) -> Step:
        """What happens to a target that fails its Save."""
        raise NotImplementedError

    def number(self, book: Book, state: State) -> TargetNumber:
        """What the monster must roll to resist."""
        foe = state.foes[self.foe]
        trait = trait_of(book, foe)
        return TargetNumber("Save", foe.save, ((trait.name, save_modifier(trait, foe)),)).modified(self.modifier)

    def objections(self, book: Book, state: State) -> Iterator[str]:
        yield from must_be_alive(state, self.foe)
        yield from super().objections(book, state)

    def take_effect(self, context: Context) -> None:
        check = StatCheck(
            occasion="foe-save",
            rule=self.rule,
            who=context.state.foes[self.foe].name,
            number=self.number(context.book, context.state),
            success=(Resist(self.foe, caster=self.hero),),
            failure=(self.effect_on_foe(context.book),),
        )
        context.enqueue(check)

    def caption_at_foe(self, book: Book, state: State, stake: Stake, stat_lost: str) -> Caption:
        foe = state.foes[self.foe]
        caption = self.spell_caption(
            book,
            state,
            stake,
            detail=f"It loses {self.spell(book).amount} {stat_lost} unless it rolls {self.number(book, state)}.",
            target_name=foe.name if len(state.living_foes) > 1 else "",
            target_card=foe_card(self.foe),
        )
        if trait_of(book, foe).rebounds:
            return evolve(caption, stakes=(stake, FALL_STAKE))
        return caption
