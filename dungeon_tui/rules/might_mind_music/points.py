"""Points: sacrificed for a success, and regained by rest or magic."""

from collections.abc import Iterator

from attrs import frozen

from dungeon_tui.rules.core.events import Deed, Event
from dungeon_tui.rules.core.views import Caption
from dungeon_tui.rules.might_mind_music.book import POINTS, Book, Point, Stat
from dungeon_tui.rules.might_mind_music.coins import must_stand
from dungeon_tui.rules.might_mind_music.harm import Climb
from dungeon_tui.rules.might_mind_music.state import Action, Hero, Now, Points, State, Step


@frozen
class Spent(Event):
    """`purpose` is `success`, `defence` or `coin`."""

    hero: str
    point: str
    left: int
    purpose: str
    under: str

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


@frozen
class Rested(Event):
    rule = "M10"


def must_have(hero: Hero, point: Point) -> Iterator[str]:
    if hero.left[point] < 1:
        yield f"no {point.title()} left"


def warning_of_last(hero: Hero, point: Point) -> str:
    return "No Might: no attack or defence." if point == "might" and hero.left.might == 1 else ""


def lose_point(context: Now, hero: int, point: Point) -> int:
    """Lower a stat or armour by one, stopping at 0, and give what is left."""
    left = context.state.heroes[hero].left
    context.state = context.state.with_hero(hero, left=left.at(point, left[point] - 1))
    return context.state.heroes[hero].left[point]


def spend(context: Now, hero: int, point: Point, purpose: str, rule: str) -> None:
    context.emit(Spent(context.state.heroes[hero].name, point.title(), lose_point(context, hero, point), purpose, rule))


@frozen
class Sacrifice(Action):
    """M5: a point buys the hero's next throw of that stat. It takes no action."""

    hero: int
    stat: Stat

    def objections(self, book: Book, state: State) -> Iterator[str]:
        yield from must_stand(state.heroes[self.hero])
        yield from must_have(state.heroes[self.hero], self.stat)

    def run(self, context: Now) -> None:
        spend(context, self.hero, self.stat, "success", "M5")
        context.state = context.state.with_hero(self.hero, bought=(*context.state.heroes[self.hero].bought, self.stat))

    def caption(self, book: Book, state: State) -> Caption:
        stat = self.stat.title()
        return Caption(label="Sacrifice", cost=f"1 {stat}", detail=f"No coins: a point of {stat} buys the success.")


@frozen
class Regain(Step):
    """M10: points come back by magic, stats before armour."""

    hero: int
    points: int

    def run(self, context: Now) -> None:
        hero = context.state.heroes[self.hero]
        missing = [point for point in POINTS for _ in range(hero.full[point] - hero.left[point])][: self.points]
        left = hero.left
        for point in missing:
            left = left.at(point, left[point] + 1)
        context.state = context.state.with_hero(self.hero, left=left)
        context.emit(Regained(hero.name, " and ".join(point.title() for point in missing) or "nothing"))


@frozen
class Rest(Action):
    """M10: stats and armour return, and health does not."""

    def objections(self, book: Book, state: State) -> Iterator[str]:
        if state.living_foes:
            yield "there are foes in the room"

    def run(self, context: Now) -> None:
        context.emit(Rested())
        for index in context.state.standing:
            hero = context.state.heroes[index]
            restored = Points(*(max(hero.left[point], hero.full[point]) for point in POINTS))
            context.state = context.state.with_hero(index, left=restored, bought=())
            if context.state.house.rest_heals == "one-rung":
                context.enqueue(Climb(index))

    def caption(self, book: Book, state: State) -> Caption:
        health = "Everyone climbs a rung." if state.house.rest_heals == "one-rung" else "Health does not."
        return Caption(label="Rest", note=f"regain {state.spent}", detail=f"Stats and armour come back. {health}")
