"""M7, M9: a hero who has been struck throws Might, and may sacrifice a point instead."""

from collections.abc import Iterator
from functools import lru_cache

from attrs import frozen

from dungeon_tui.rules.core.steps import Choice
from dungeon_tui.rules.core.views import Caption, Stake, foe_card, hero_card
from dungeon_tui.rules.might_mind_music import foe_traits
from dungeon_tui.rules.might_mind_music.book import POINTS, Book, Point
from dungeon_tui.rules.might_mind_music.state import LAST_RUNG, RUNGS, Action, Context, Offer, State, Step
from dungeon_tui.rules.might_mind_music.written.coins import CoinPool, Toss, hero_pool, toss_unless_sure
from dungeon_tui.rules.might_mind_music.written.harm import Drop, Dropped
from dungeon_tui.rules.might_mind_music.written.points import last_might_warning, must_have_point, spend_point


@frozen
class Defend(Step):
    """A house rule says whether the sacrifice is offered before the throw, or after it has failed."""

    hero: int
    foe: int

    def run(self, context: Context) -> None:
        state = context.state
        throw = ThrowDefence(self.hero, self.foe)
        if state.house.defence_sacrifice == "before" and not state.heroes[self.hero].is_sure_of("might"):
            context.enqueue(DefenceOffer(throw))
        else:
            throw.run(context)


@frozen
class DeclineSacrifice(Action):
    """An answer to a `DefenceOffer` that sacrifices nothing."""

    plain = True

    hero: int
    foe: int


class ThrowDefence(DeclineSacrifice):
    def coins(self, book: Book, state: State) -> CoinPool:
        modifier = foe_traits.hero_defence_modifier(book, state.foes[self.foe])
        return hero_pool(state.heroes[self.hero], "might").modified(*modifier)

    def run(self, context: Context) -> None:
        state = context.state
        hero, foe = state.heroes[self.hero], state.foes[self.foe]
        coins = self.coins(context.book, state)
        may_sacrifice = state.house.defence_sacrifice == "after"
        toss = _defence_toss(self.hero, self.foe, hero.name, foe.name, coins, may_sacrifice)
        toss_unless_sure(context, self.hero, "might", toss)

    def caption(self, book: Book, state: State) -> Caption:
        return Caption(
            label="Throw to defend",
            stakes=(Stake("hurt", Dropped, bad=True),),
            detail=f"{self.coins(book, state)}. After the throw it is too late to sacrifice.",
            actor=foe_card(self.foe),
            target=hero_card(self.hero),
        )


@lru_cache(maxsize=1024)
def _defence_toss(hero: int, foe: int, who: str, against: str, coins: CoinPool, may_sacrifice: bool) -> Toss:
    blow = TakeBlow(hero, foe)
    failure = DefenceOffer(blow) if may_sacrifice else blow
    return Toss(occasion="defence", rule="M7", who=who, against=against, coins=coins, failure=(failure,))


class TakeBlow(DeclineSacrifice):
    def run(self, context: Context) -> None:
        foe = context.state.foes[self.foe]
        rungs = foe_traits.rungs_per_blow(context.book, context.state, foe)
        context.enqueue(Drop(self.hero, foe.unnumbered_name(context.book), rungs))
        context.enqueue(*foe_traits.steps_on_blow_taken(foe.abilities, self.foe, self.hero))

    def caption(self, book: Book, state: State) -> Caption:
        hero, foe = state.heroes[self.hero], state.foes[self.foe]
        rung = hero.rung_after_drop(foe_traits.rungs_per_blow(book, state, foe))
        fatal = rung == LAST_RUNG
        if fatal:
            detail = "A sacrifice would stop it."
        else:
            points = "It drains a point of the best stat too." if "drain" in foe.abilities else "Keeps every point."
            detail = f"{points} Rest brings back points, but not rungs."
        return Caption(
            label="Take the blow",
            note=f"{hero.health} to {RUNGS[rung]}",
            detail=detail,
            warning=f"{hero.name} will die." if fatal else "",
            actor=foe_card(self.foe),
            target=hero_card(self.hero),
        )


@frozen
class SacrificeToDefend(Action):
    hero: int
    foe: int
    point: Point

    def objections(self, book: Book, state: State) -> Iterator[str]:
        yield from must_have_point(state.heroes[self.hero], self.point)
        yield from foe_traits.must_be_stopped_by(state.foes[self.foe], self.point)

    def run(self, context: Context) -> None:
        spend_point(context, self.hero, self.point, purpose="defence", rule="M9")

    def caption(self, book: Book, state: State) -> Caption:
        left = state.heroes[self.hero].left[self.point]
        price = "No throw is the worse for it." if self.point == "armour" else "A coin fewer, until rest."
        return Caption(
            label=f"Sacrifice {self.point.title()}",
            note=f"{left} to {max(left - 1, 0)}",
            detail=f"The blow does no harm. {price}",
            warning=last_might_warning(state.heroes[self.hero], self.point),
            actor=foe_card(self.foe),
            target=hero_card(self.hero),
        )


@frozen
class DefenceOffer(Offer):
    decline: DeclineSacrifice

    def choice(self, book: Book, state: State) -> Choice:
        hero, foe = state.heroes[self.decline.hero], state.foes[self.decline.foe]
        # At a table, a hero can be given points that they do not have when rested.
        points = hero.full.above_zero + hero.left.above_zero
        sacrifices = _sacrifices(self.decline.hero, self.decline.foe, points)
        return Choice.among(f"{foe.name} hits {hero.name}", (self.decline, *sacrifices), book, state)


@lru_cache(maxsize=1024)
def _sacrifices(hero: int, foe: int, points: tuple[Point, ...]) -> list[SacrificeToDefend]:
    """Might comes last, as it is the worst to lose."""
    return [SacrificeToDefend(hero, foe, point) for point in reversed(POINTS) if point in points]
