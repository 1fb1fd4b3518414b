"""M7, M9: a hero who has been struck throws Might, and may sacrifice a point instead."""

from collections.abc import Iterator

from attrs import frozen

from dungeon_tui.rules.core.steps import Choice
from dungeon_tui.rules.core.views import Caption, Stake, foe_card, hero_card
from dungeon_tui.rules.might_mind_music.abilities import Drain, defence_against, must_be_stopped_by, rungs_taken
from dungeon_tui.rules.might_mind_music.book import POINTS, Book, Point
from dungeon_tui.rules.might_mind_music.coins import Handful, HeroThrow, Toss, handful
from dungeon_tui.rules.might_mind_music.harm import Drop, Dropped
from dungeon_tui.rules.might_mind_music.points import must_have, spend
from dungeon_tui.rules.might_mind_music.state import RUNGS, Action, Now, Offer, State, Step


@frozen
class Defend(Step):
    hero: int
    foe: int

    def run(self, now: Now) -> None:
        sure = now.state.heroes[self.hero].is_sure_of("might")
        if now.state.house.defence_sacrifice == "before" and not sure:
            now.then(DefenceOffer(ThrowDefence(self.hero, self.foe)))
        else:
            now.then(ThrowDefence(self.hero, self.foe))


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

    def run(self, now: Now) -> None:
        hero, blow = now.state.heroes[self.hero], TakeBlow(self.hero, self.foe)
        toss = Toss(
            occasion="defence",
            rule="M7",
            who=hero.name,
            against=now.state.foes[self.foe].name,
            coins=self.coins(now.book, now.state),
            failure=(DefenceOffer(blow) if now.state.house.defence_sacrifice == "after" else blow,),
        )
        now.then(HeroThrow(self.hero, "might", toss))

    def caption(self, book: Book, state: State) -> Caption:
        return Caption(
            label="Throw to defend",
            stakes=(Stake("hurt", Dropped, bad=True),),
            detail=f"{self.coins(book, state)}. After the throw it is too late to sacrifice.",
            actor=foe_card(self.foe),
            target=hero_card(self.hero),
        )


@frozen
class TakeBlow(Decline):
    def run(self, now: Now) -> None:
        foe = now.state.foes[self.foe]
        cause = now.book.foes[foe.kind].name if foe.kind else foe.name
        now.then(*[Drop(self.hero, cause)] * rungs_taken(now.book, foe), Drain(self.foe, self.hero))

    def caption(self, book: Book, state: State) -> Caption:
        hero = state.heroes[self.hero]
        below = RUNGS[min(hero.rung + rungs_taken(book, state.foes[self.foe]), len(RUNGS) - 1)]
        return Caption(
            label="Take the blow",
            note=f"{hero.health} to {below}",
            detail="Keeps every point. But rest brings points back, and not rungs.",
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

    def run(self, now: Now) -> None:
        spend(now, self.hero, self.point, "defence", "M9")

    def caption(self, book: Book, state: State) -> Caption:
        left = state.heroes[self.hero].left[self.point]
        price = "Armour has no other use." if self.point == "armour" else "A coin fewer, until rest."
        return Caption(
            label=f"Sacrifice {self.point.title()}",
            note=f"{left} to {max(left - 1, 0)}",
            detail=f"The blow does no harm. {price}",
            warning="No Might: no attack or defence." if (self.point, left) == ("might", 1) else "",
            actor=foe_card(self.foe),
            target=hero_card(self.hero),
        )


@frozen
class DefenceOffer(Offer):
    decline: Decline

    def choice(self, book: Book, state: State) -> Choice:
        index, foe = self.decline.hero, self.decline.foe
        hero = state.heroes[index]
        points = reversed(POINTS)  # Might comes last, as the dearest to lose
        sacrifices = (SacrificeToDefend(index, foe, point) for point in points if hero.full[point] or hero.left[point])
        return Choice.among(f"{state.foes[foe].name} hits {hero.name}", [self.decline, *sacrifices], book, state)
