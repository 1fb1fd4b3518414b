"""M7, M9: a hero who has been struck throws Might, and may sacrifice a point instead."""

from collections.abc import Iterator
from functools import lru_cache

from attrs import evolve, field, frozen

from dungeon_tui.rules.core.effects.moments import Moment
from dungeon_tui.rules.core.effects.vocabulary import Occasion
from dungeon_tui.rules.core.steps import NOT_IN_KEY, Choice
from dungeon_tui.rules.core.views import Caption, Stake, foe_card, hero_card
from dungeon_tui.rules.core.wording import joined
from dungeon_tui.rules.might_mind_music import foe_traits, moments
from dungeon_tui.rules.might_mind_music.book import POINTS, Book, Point
from dungeon_tui.rules.might_mind_music.state import LAST_RUNG, RUNGS, Action, Context, Offer, State, Step
from dungeon_tui.rules.might_mind_music.written.coins import CoinPool, Toss, hero_pool, toss_unless_sure
from dungeon_tui.rules.might_mind_music.written.foregone_sacrifices import foregone_sacrifice, point_to_order
from dungeon_tui.rules.might_mind_music.written.harm import Drop, Dropped, would_kill
from dungeon_tui.rules.might_mind_music.written.points import last_might_warning, must_have_point, spend_point, spending

_USES = {"might": "to hit and block", "mind": "to sneak or flee", "music": "to talk"}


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

    hero: int
    foe: int
    plain: bool = field(default=True, metadata=NOT_IN_KEY)  # type: ignore[misc]

    def rungs(self, book: Book, state: State) -> int:
        """What the blow costs if nothing stops it."""
        return max(moments.BLOW_RUNGS.value(book, state, _usual_rungs(book, state), Occasion(self.hero, self.foe)), 0)

    def risks_death(self, book: Book, state: State) -> bool:
        return would_kill(book, state, self.hero, self.rungs(book, state))


def _usual_rungs(book: Book, state: State) -> int:
    """A blow costs one rung, and more as tempers rise (MA11)."""
    return 1 + state.temper * book.rooms.temper_rungs


def _sets_off(moment: Moment[Book, State], book: Book, state: State, at: Occasion) -> str:
    """A sentence that names the relics which this would set off, if there are any."""
    sources = [listener.source for listener, _ in moment.ready(book, state, at)]
    names = dict.fromkeys(source.name for source in sources if source.id in state.carried.relics)
    return f"Sets off the {' and the '.join(names)}." if names else ""


def _defence_pool(book: Book, state: State, hero: int) -> CoinPool:
    coins = hero_pool(state.heroes[hero], "might")
    return coins.modified("braced", book.coins.brace) if state.braced else coins


class ThrowDefence(DeclineSacrifice):
    def coins(self, book: Book, state: State) -> CoinPool:
        coins = _defence_pool(book, state, self.hero)
        return coins.changed_by(moments.DEFENCE_COINS.changes(book, state, coins.count, Occasion(self.hero, self.foe)))

    def run(self, context: Context) -> None:
        state = context.state
        hero, foe = state.heroes[self.hero], state.foes[self.foe]
        coins = _defence_pool(context.book, state, self.hero)
        if not hero.is_sure_of("might"):
            coins = coins.changed_by(moments.DEFENCE_COINS.apply(context, coins.count, Occasion(self.hero, self.foe)))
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
    success = moments.HERO_BLOCKS.step(Occasion(hero, foe))
    return Toss(
        occasion="defence", rule="M7", who=who, against=against, coins=coins, success=(success,), failure=(failure,)
    )


class TakeBlow(DeclineSacrifice):
    def run(self, context: Context) -> None:
        book, state, at = context.book, context.state, Occasion(self.hero, self.foe)
        rungs = self.rungs(book, state)
        moments.BLOW_RUNGS.apply(context, _usual_rungs(book, state), at)
        context.enqueue(Drop(self.hero, state.foes[self.foe].unnumbered_name(book), rungs), moments.BLOW_TAKEN.step(at))

    def caption(self, book: Book, state: State) -> Caption:
        hero, foe = state.heroes[self.hero], state.foes[self.foe]
        rung = hero.rung_after_drop(self.rungs(book, state))
        fatal = self.risks_death(book, state)
        at = Occasion(self.hero, self.foe)
        if fatal:
            detail = "A sacrifice would stop it."
        elif rung == LAST_RUNG:
            rung -= 1
            detail = f"It would be death, but for the {moments.HERO_WOULD_FALL.granted_by(book, state, at)}."
        else:
            points = "Keeps every point."
            if "drain" in foe.abilities:
                points = "It drains a point of the best stat too."
            elif state.in_a_crawl and book.rooms.temper_rungs:
                points = "Keeps every point for worse blows."
            after = _sets_off(moments.BLOW_TAKEN, book, state, at) or "Rest brings back points, but not rungs."
            detail = f"{points} {after}"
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
    plain: bool = field(default=False, metadata=NOT_IN_KEY)  # type: ignore[misc]

    @property
    def at(self) -> Occasion:
        return Occasion(self.hero, self.foe, facts=(self.point,))

    def objections(self, book: Book, state: State) -> Iterator[str]:
        yield from must_have_point(state.heroes[self.hero], self.point)
        yield from foe_traits.must_be_stopped_by(state.foes[self.foe], self.point)

    def run(self, context: Context) -> None:
        spend_point(context, self.hero, self.point, purpose="defence", rule="M9")
        context.enqueue(moments.SACRIFICED.step(self.at))

    def caption(self, book: Book, state: State) -> Caption:
        left = state.heroes[self.hero].left[self.point]
        price = _price_text(book, state, self.hero, self.point)
        spent = _sets_off(moments.POINT_SPENT, book, state, spending(self.hero, self.point, "defence"))
        relics = joined(" ", spent, _sets_off(moments.SACRIFICED, book, state, self.at))
        return Caption(
            label=f"Sacrifice {self.point.title()}",
            note=f"{left} to {max(left - 1, 0)}",
            detail=f"The blow does no harm. {relics or price}",
            warning=last_might_warning(state, self.hero, self.point),
            actor=foe_card(self.foe),
            target=hero_card(self.hero),
        )


class SacrificeFromNowOn(SacrificeToDefend):
    """MA16: the sacrifice, and a standing order to make the same one for the rest of the fight."""

    verb = "sacrifice-to-defend"

    @property
    def key(self) -> str:
        return f"{super().key} always"

    def run(self, context: Context) -> None:
        context.state = context.state.changed(standing_order=(*context.state.standing_order, self.point))
        super().run(context)

    def caption(self, book: Book, state: State) -> Caption:
        point, left = self.point.title(), sum(state.heroes[hero].left[self.point] for hero in state.standing)
        return evolve(
            super().caption(book, state),
            label=f"Always {point}",
            note=f"the party has {left}",
            detail=f"For the rest of this fight, anyone with {point} stops a blow with it, unasked.",
        )


def _price_text(book: Book, state: State, hero: int, point: Point) -> str:
    """What the hero would have used the point for."""
    if point == "armour":
        return "No throw is the worse for it."
    spells = [spell.name for spell in state.heroes[hero].spells if spell.stat == point]
    uses = f"for {spells[0]}" if spells else _USES[point]
    feints = ", and a feint fewer" if state.in_a_crawl and book.coins.fitting.get("attack") == point else ""
    return f"A coin fewer {uses}{feints}."


@frozen
class DefenceOffer(Offer):
    decline: DeclineSacrifice

    def choice(self, book: Book, state: State) -> Choice:
        hero, foe = state.heroes[self.decline.hero], state.foes[self.decline.foe]
        # At a table, a hero can be given points that they do not have when rested.
        points = hero.full.above_zero + hero.left.above_zero
        sacrifices = _sacrifices(self.decline.hero, self.decline.foe, points, plain=False)
        decline, prompt = self.decline, f"{foe.name} hits {hero.name}"
        legal = {one.point: one for one in sacrifices if not one.objection(book, state)}
        orders = []
        if legal and book.rooms.brisk and state.in_a_crawl and isinstance(decline, TakeBlow):
            at = Occasion(decline.hero, decline.foe)
            if point := foregone_sacrifice(book, state, at, decline.rungs(book, state), list(legal)):
                return Choice.among(prompt, [legal[point]], book, state)
            if point := point_to_order(state, list(legal)):
                orders.append(SacrificeFromNowOn(decline.hero, decline.foe, point))
        if legal and decline.risks_death(book, state):
            # Enter must not choose a death that a point would prevent.
            decline = evolve(decline, plain=False)
            sacrifices = _sacrifices(decline.hero, decline.foe, points, plain=True)
        return Choice.among(prompt, (decline, *sacrifices, *orders), book, state)

    def declined(self, book: Book, state: State) -> Action:
        return self.decline


@lru_cache(maxsize=1024)
def _sacrifices(hero: int, foe: int, points: tuple[Point, ...], *, plain: bool) -> list[SacrificeToDefend]:
    """Might comes last, as it is the worst to lose."""
    return [SacrificeToDefend(hero, foe, point, plain) for point in reversed(POINTS) if point in points]
