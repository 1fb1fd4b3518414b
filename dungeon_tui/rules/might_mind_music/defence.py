"""M7, M9: a hero who has been struck throws Might, and may sacrifice a point instead."""

from collections.abc import Iterator
from functools import lru_cache

from attrs import frozen

from dungeon_tui.rules.core.steps import Choice
from dungeon_tui.rules.core.views import Caption, Stake, foe_card, hero_card
from dungeon_tui.rules.might_mind_music.abilities import defence_against, must_be_stopped_by, rungs_taken
from dungeon_tui.rules.might_mind_music.book import POINTS, Book, Point
from dungeon_tui.rules.might_mind_music.coins import Handful, Toss, handful, throw
from dungeon_tui.rules.might_mind_music.harm import Drop, Dropped
from dungeon_tui.rules.might_mind_music.points import must_have, spend, warning_of_last
from dungeon_tui.rules.might_mind_music.state import RUNGS, Action, Now, Offer, State, Step
from dungeon_tui.rules.might_mind_music.tricks import Drain


@frozen
class Defend(Step):
    hero: int
    foe: int

    def run(self, context: Now) -> None:
        state, defence = context.state, ThrowDefence(self.hero, self.foe)
        if state.house.defence_sacrifice == "before" and not state.heroes[self.hero].is_sure_of("might"):
            context.enqueue(DefenceOffer(defence))
        else:
            defence.run(context)


@frozen
class Decline(Action):
    """The answer to a defence offer that sacrifices nothing."""

    plain = True

    hero: int
    foe: int


@frozen
class ThrowDefence(Decline):
    def coins(self, book: Book, state: State) -> Handful:
        return defence_against(book, state.foes[self.foe], handful(state.heroes[self.hero], "might"))

    def run(self, context: Now) -> None:
        state, coins = context.state, self.coins(context.book, context.state)
        names = state.heroes[self.hero].name, state.foes[self.foe].name
        throw(context, self.hero, "might", _defence(self.hero, self.foe, *names, coins, state.house.defence_sacrifice))

    def caption(self, book: Book, state: State) -> Caption:
        return Caption(
            label="Throw to defend",
            stakes=(Stake("hurt", Dropped, bad=True),),
            detail=f"{self.coins(book, state)}. After the throw it is too late to sacrifice.",
            actor=foe_card(self.foe),
            target=hero_card(self.hero),
        )


@lru_cache(maxsize=1024)
def _defence(hero: int, foe: int, who: str, against: str, coins: Handful, sacrifice: str) -> Toss:
    blow = TakeBlow(hero, foe)
    failure = DefenceOffer(blow) if sacrifice == "after" else blow
    return Toss(occasion="defence", rule="M7", who=who, against=against, coins=coins, failure=(failure,))


@frozen
class TakeBlow(Decline):
    def run(self, context: Now) -> None:
        foe = context.state.foes[self.foe]
        context.enqueue(Drop(self.hero, foe.known_as(context.book), rungs_taken(context.book, context.state, foe)))
        if "drain" in foe.abilities:
            context.enqueue(Drain(self.foe, self.hero))

    def caption(self, book: Book, state: State) -> Caption:
        hero, foe = state.heroes[self.hero], state.foes[self.foe]
        below = RUNGS[hero.below(rungs_taken(book, state, foe))]
        price = "It drains a point of the best stat too." if "drain" in foe.abilities else "Keeps every point."
        return Caption(
            label="Take the blow",
            note=f"{hero.health} to {below}",
            detail="A sacrifice would stop it."
            if below == RUNGS[-1]
            else f"{price} Rest brings back points, but not rungs.",
            warning=f"{hero.name} will die." if below == RUNGS[-1] else "",
            actor=foe_card(self.foe),
            target=hero_card(self.hero),
        )


@frozen
class SacrificeToDefend(Action):
    hero: int
    foe: int
    point: Point

    def objections(self, book: Book, state: State) -> Iterator[str]:
        yield from must_have(state.heroes[self.hero], self.point)
        yield from must_be_stopped_by(state.foes[self.foe], self.point)

    def run(self, context: Now) -> None:
        spend(context, self.hero, self.point, "defence", "M9")

    def caption(self, book: Book, state: State) -> Caption:
        left = state.heroes[self.hero].left[self.point]
        price = "No throw is the worse for it." if self.point == "armour" else "A coin fewer, until rest."
        return Caption(
            label=f"Sacrifice {self.point.title()}",
            note=f"{left} to {max(left - 1, 0)}",
            detail=f"The blow does no harm. {price}",
            warning=warning_of_last(state.heroes[self.hero], self.point),
            actor=foe_card(self.foe),
            target=hero_card(self.hero),
        )


@frozen
class DefenceOffer(Offer):
    decline: Decline

    def choice(self, book: Book, state: State) -> Choice:
        hero, foe = state.heroes[self.decline.hero], state.foes[self.decline.foe]
        sacrifices = _sacrifices(self.decline.hero, self.decline.foe, hero.full.held + hero.left.held)
        return Choice.among(f"{foe.name} hits {hero.name}", (self.decline, *sacrifices), book, state)


@lru_cache(maxsize=1024)
def _sacrifices(hero: int, foe: int, held: tuple[Point, ...]) -> list[SacrificeToDefend]:
    """Might comes last, as the dearest to lose."""
    return [SacrificeToDefend(hero, foe, point) for point in reversed(POINTS) if point in held]
