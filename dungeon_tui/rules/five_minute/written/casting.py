"""F8: what all spells share: who may cast one, how it is paid for, and how a monster resists it."""

from collections.abc import Iterator
from typing import ClassVar

from attrs import evolve, field, frozen

from dungeon_tui.rules.core.effects.sources import listeners
from dungeon_tui.rules.core.effects.vocabulary import NOBODY, Occasion
from dungeon_tui.rules.core.events import Deed, Event
from dungeon_tui.rules.core.steps import NOT_IN_KEY
from dungeon_tui.rules.core.views import Caption, Stake, foe_card, hero_card
from dungeon_tui.rules.five_minute.book import Book, Spell
from dungeon_tui.rules.five_minute.moments import (
    CAST_ANYWAY,
    FOE_SAVE,
    SPELL_CAST,
    SPELL_COST,
    SPELL_REBOUNDS,
    SPELL_RESISTED,
    SPELL_WORKS,
    VOCABULARY,
)
from dungeon_tui.rules.five_minute.state import Action, Context, State, Step
from dungeon_tui.rules.five_minute.written.attack import melee_numbers
from dungeon_tui.rules.five_minute.written.foresight import harms, with_any_melee
from dungeon_tui.rules.five_minute.written.harm import FALL_STAKE, Fall, must_be_alive, must_stand
from dungeon_tui.rules.five_minute.written.stat_checks import StatCheck, TargetNumber, by_name

BARS = "a-fallen-caster", "a-second-spell", "a-living-target"  # the rules of casting that an effect can lift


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
class Rebounded(Event):
    rule = "FA5"
    hero: str


@frozen
class Cast(Action):
    """Each caster has one spell a round, and pays for it whether or not it works.

    Each spell is a subclass that is named after its id in the book: `MagicMissile` casts `magic-missile`.
    """

    rule: ClassVar[str]

    hero: int
    # A pack can add a spell that `works_as` a written one. It is cast by that one's class, with its own id here.
    added_spell: str = field(default="", kw_only=True, metadata=NOT_IN_KEY)
    then: tuple[Step, ...] = field(default=(), kw_only=True, metadata=NOT_IN_KEY)  # what a crawl adds to it

    @property
    def verb(self) -> str:
        """The spell's id in the book."""
        return self.added_spell or super().verb

    def at(self, foe: int = NOBODY, amount: int = 0) -> Occasion:
        """The cast, as effects see it."""
        return Occasion(self.hero, foe, amount=amount, facts=(f"spell {super().verb}",))

    def caption(self, book: Book, state: State) -> Caption:
        alone = self.own_caption(book, state)
        caption = with_any_melee(alone, book, state, self) if self.then else alone
        _, from_reserve = self.payment(book, state)
        if from_reserve and not caption.warning:  # The line must still say so.
            return evolve(caption, cost=f"{from_reserve} reserve")
        return caption

    def own_caption(self, book: Book, state: State) -> Caption:
        """The caption of the spell alone."""
        raise NotImplementedError

    def take_effect(self, context: Context, paid: int) -> None:
        """Do what the spell does, once it has been paid for."""
        raise NotImplementedError

    def spell(self, book: Book) -> Spell:
        return book.spells[self.verb]

    def is_known(self, book: Book, state: State) -> bool:
        return self.verb in book.classes[state.heroes[self.hero].calling].spells

    def cost(self, book: Book, state: State) -> int:
        return max(SPELL_COST.value(book, state, self.spell(book).cost, self.at()), 0)

    def bars(self, state: State) -> Iterator[tuple[str, str]]:
        """Each of `BARS` that stands in the way, with the words for it."""
        hero = state.heroes[self.hero]
        for objection in must_stand(hero):
            yield "a-fallen-caster", objection
        if hero.has_cast and state.house.spells_per_round == "one":
            yield "a-second-spell", "one spell a round"

    def despite(self, bar: str) -> Occasion:
        at = self.at()
        return at._replace(facts=(*at.facts, f"despite {bar}"))

    def payment(self, book: Book, state: State) -> tuple[int, int]:
        """F7: the MP that come from the pool, which is spent first, and those that come from the reserve."""
        hero = state.heroes[self.hero]
        cost = self.cost(book, state)
        from_pool = min(cost, hero.pool)
        return from_pool, min(cost - from_pool, hero.reserve)

    def objections(self, book: Book, state: State) -> Iterator[str]:
        hero = state.heroes[self.hero]
        if not self.is_known(book, state):
            yield f"{hero.name} does not know {self.spell(book).name}"
        for bar, objection in self.bars(state):
            if not CAST_ANYWAY.granted_by(book, state, self.despite(bar)):
                yield self._spent_allowance(book, state, bar) or objection
        if hero.mp < (cost := self.cost(book, state)):
            yield f"needs {cost} MP, has {hero.mp}"

    def _spent_allowance(self, book: Book, state: State, bar: str) -> str:
        """Such as `Passing Bell is spent`, if that would have lifted the bar."""
        for listener, _ in listeners(VOCABULARY, CAST_ANYWAY.name, book, state, self.at()):
            if listener.is_spent(state.carried) and f"despite {bar}" in listener.effect.if_:
                return f"{listener.source.name} is spent"
        return ""

    def run(self, context: Context) -> None:
        hero = context.state.heroes[self.hero]
        from_pool, from_reserve = self.payment(context.book, context.state)
        bars = list(self.bars(context.state))
        SPELL_COST.apply(context, self.spell(context.book).cost, self.at())
        in_a_fight = context.state.round > 0  # Outside a fight there are no rounds, and so there is no limit.
        context.state = context.state.with_hero(
            self.hero, pool=hero.pool - from_pool, reserve=hero.reserve - from_reserve, has_cast=in_a_fight
        )
        context.emit(SpellCast(hero.name, self.spell(context.book).name, self.rule, from_pool, from_reserve))
        for bar, _ in bars:
            CAST_ANYWAY.grant(context, self.despite(bar))
        SPELL_CAST.happen(context, self.at(amount=from_pool + from_reserve))
        self.take_effect(context, paid=from_pool + from_reserve)
        context.enqueue(*self.then)

    def spell_caption(
        self, book: Book, state: State, stake: Stake, detail: str, target_name: str = "", target_card: str = ""
    ) -> Caption:
        """The caption that every spell starts from. It names the caster only if several heroes know the spell."""
        cost = self.cost(book, state)
        _, from_reserve = self.payment(book, state)
        casters = [hero for hero in state.heroes if self.verb in book.classes[hero.calling].spells]
        names = []
        if len(casters) > 1:
            names.append(state.heroes[self.hero].name)
        if target_name:
            names.append(target_name)
        return Caption(
            label=self.spell(book).name,
            variant=" at ".join(names),
            cost=f"{cost} MP" if cost else "free",
            stakes=(stake,),
            detail=detail,
            warning=f"Takes {from_reserve} of the reserve, for good." if from_reserve else "",
            actor=hero_card(self.hero),
            target=target_card,
        )


@frozen
class Resist(Step):
    """The spell does nothing, unless an effect turns it back on the caster."""

    at: Occasion

    def run(self, context: Context) -> None:
        caster, foe = context.state.heroes[self.at.hero], context.state.foes[self.at.foe]
        if caster.standing and SPELL_REBOUNDS.grant(context, self.at):
            context.emit(Rebounded(caster.name))
            context.enqueue(Fall(self.at.hero, cause=foe.name))
        else:
            context.emit(Resisted(foe.name))
        context.enqueue(SPELL_RESISTED.step(self.at))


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
        save = state.foes[self.foe].save
        modifiers = by_name(FOE_SAVE.changes(book, state, save, self.at(self.foe)))
        return TargetNumber("Save", save, modifiers).modified(self.modifier)

    def objections(self, book: Book, state: State) -> Iterator[str]:
        yield from must_be_alive(state, self.foe)
        yield from super().objections(book, state)

    def take_effect(self, context: Context, paid: int) -> None:
        at = self.at(self.foe, paid)
        check = StatCheck(
            occasion="foe-save",
            rule=self.rule,
            who=context.state.foes[self.foe].name,
            number=self.number(context.book, context.state),
            success=(Resist(at),),
            failure=(self.effect_on_foe(context.book), SPELL_WORKS.step(at)),
        )
        FOE_SAVE.apply(context, check.number.score, at)
        context.enqueue(check)

    def may_fell_caster(self, book: Book, state: State) -> bool:
        at = self.at(self.foe, self.cost(book, state))
        ready = [one for moment in (SPELL_CAST, SPELL_WORKS, SPELL_RESISTED) for one in moment.ready(book, state, at)]
        return any(harms(listener) for listener, _ in ready) or bool(SPELL_REBOUNDS.granted_by(book, state, at))

    def fight_gained(self, book: Book, state: State) -> int:
        """What effects add to the round's best blow once this is cast, whether or not it works."""
        before, after = (
            max([melee_numbers(book, one, self.foe)[hero] for hero in state.standing], default=0)
            for one in (state, state.with_hero(self.hero, has_cast=True))
        )
        return after - before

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
        if (gain := self.fight_gained(book, state)) > 0:
            caption = evolve(caption, note=f"{gain:+} Fight", detail=f"{gain:+} Fight this round. {caption.detail}")
        if self.may_fell_caster(book, state):
            return evolve(caption, stakes=(stake, FALL_STAKE))
        return caption
