"""M5, M10: points are sacrificed for a success, and regained by rest or magic."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal

from attrs import frozen

from dungeon_tui.rules.core.effects.vocabulary import Occasion
from dungeon_tui.rules.core.events import Deed, Event
from dungeon_tui.rules.core.views import Caption
from dungeon_tui.rules.core.wording import listed
from dungeon_tui.rules.might_mind_music import moments
from dungeon_tui.rules.might_mind_music.book import POINTS, Book, Point, Stat
from dungeon_tui.rules.might_mind_music.state import Action, Context, Hero, Points, State, Step
from dungeon_tui.rules.might_mind_music.written.harm import Climb
from dungeon_tui.rules.might_mind_music.written.rounds import must_stand

Purpose = Literal["success", "defence", "coin", "effect"]  # what a point can buy


@frozen
class Spent(Event):
    hero: str
    point: str
    left: int
    purpose: Purpose
    under: str  # the rulebook entry that allows it

    @property
    def cue(self) -> str:
        return f"spent-on-{self.purpose}"

    @property
    def rules(self) -> tuple[str, ...]:
        return (self.under,)

    @property
    def deed(self) -> Deed:
        return Deed(self.hero, "sacrifices")


@frozen
class Regained(Event):
    rule = "M10"
    hero: str
    points: str


class Rested(Event):
    rule = "M10"


def must_have_point(hero: Hero, point: Point) -> Iterator[str]:
    if hero.left[point] < 1:
        yield f"no {point.title()} left"


def last_might_warning(state: State, hero: int, point: Point) -> str:
    if point != "might" or state.heroes[hero].left.might != 1:
        return ""
    return "No Might: no defence; attacks need an opening." if state.in_a_crawl else "No Might: no attack or defence."


def spending(hero: int, point: Point, purpose: Purpose) -> Occasion:
    return Occasion(hero, facts=(point, "defence") if purpose == "defence" else (point,))


def spend_point(context: Context, index: int, point: Point, *, purpose: Purpose, rule: str) -> None:
    context.state = context.state.with_point_lost(index, point)
    hero = context.state.heroes[index]
    context.emit(Spent(hero.name, point.title(), hero.left[point], purpose, rule))
    moments.POINT_SPENT.happen(context, spending(index, point, purpose))


@frozen
class Sacrifice(Action):
    """M5: a point buys the hero's next throw of that stat. It takes no action."""

    hero: int
    stat: Stat

    def objections(self, book: Book, state: State) -> Iterator[str]:
        yield from must_stand(state.heroes[self.hero])
        yield from must_have_point(state.heroes[self.hero], self.stat)

    def run(self, context: Context) -> None:
        spend_point(context, self.hero, self.stat, purpose="success", rule="M5")
        context.state = context.state.with_hero(self.hero, bought=(*context.state.heroes[self.hero].bought, self.stat))

    def caption(self, book: Book, state: State) -> Caption:
        stat = self.stat.title()
        return Caption(label="Sacrifice", cost=f"1 {stat}", detail=f"No coins: a point of {stat} buys the success.")


@frozen
class Regain(Step):
    """M10: points come back by magic, stats before armour."""

    hero: int
    points: int

    def run(self, context: Context) -> None:
        hero = context.state.heroes[self.hero]
        left = hero.left
        regained: list[str] = []
        for point in POINTS:
            while left[point] < hero.full[point] and len(regained) < self.points:
                left = left.with_score(point, left[point] + 1)
                regained.append(point.title())
        context.state = context.state.with_hero(self.hero, left=left)
        words = " and ".join(regained)  # Programs read a table's events, so those keep one name for each point.
        if context.state.in_a_crawl:
            words = listed([f"{count} {name}" if count > 1 else name for name, count in Counter(regained).items()])
        context.emit(Regained(hero.name, words or "nothing"))
        if regained:
            moments.REGAINED.happen(context, Occasion(self.hero))


def rest_heals(book: Book, state: State) -> bool:
    """Whether a house rule or an effect makes rest good for health too."""
    effects = [listener.effect for listener, _ in moments.RESTED.ready(book, state, Occasion())]
    by_effect = any(phrase.word == "heal-hero" for effect in effects for phrase in effect.outcomes)
    return by_effect or state.house.rest_heals == "one-rung"


def rungs_healed_by_regaining(book: Book, state: State, hero: int) -> int:
    """What effects would heal, if this hero got a point back."""
    effects = [listener.effect for listener, _ in moments.REGAINED.ready(book, state, Occasion(hero))]
    sizes = [phrase.argument for effect in effects for phrase in effect.outcomes if phrase.word == "heal-hero"]
    return min(sum(size for size in sizes if isinstance(size, int)), state.heroes[hero].rung)


class Rest(Action):
    """M10: stats and armour return, and health does not."""

    def objections(self, book: Book, state: State) -> Iterator[str]:
        if state.living_foes:
            yield "there are foes in the room"

    def run(self, context: Context) -> None:
        context.emit(Rested())
        for index in context.state.standing:
            hero = context.state.heroes[index]
            restored = Points(*(max(hero.left[point], hero.full[point]) for point in POINTS))
            context.state = context.state.with_hero(index, left=restored, bought=())
            if context.state.house.rest_heals == "one-rung":
                context.enqueue(Climb(index))
            if hero.points_spent:
                context.enqueue(moments.REGAINED.step(Occasion(index)))
        context.enqueue(moments.RESTED.step())

    def caption(self, book: Book, state: State) -> Caption:
        tired = [hero for hero in state.standing if state.heroes[hero].points_spent]
        heals = rest_heals(book, state) or any(rungs_healed_by_regaining(book, state, hero) for hero in tired)
        health = "So does some health." if heals else "Health does not."
        return Caption(
            label="Rest", note=f"regain {state.points_spent}", detail=f"Stats and armour come back. {health}"
        )
