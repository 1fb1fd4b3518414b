"""C13: the adrenaline specials that come before the action. Smite and Aim are part of an attack."""

from collections.abc import Iterator

from attrs import frozen

from dungeon_tui.rules.crawler.book import Book
from dungeon_tui.rules.crawler.harm import Heal
from dungeon_tui.rules.crawler.powers import Special, Target
from dungeon_tui.rules.crawler.state import Now, State
from dungeon_tui.rules.crawler.turns import must_be_fighting, must_live


@frozen
class SecondWind(Special):
    def take_effect(self, context: Now) -> None:
        context.enqueue(Heal(self.hero, self.hero, self.written(context.book).dice, "C13"))


@frozen
class ActionSurge(Special):
    """Two attacks this turn, chosen one by one."""

    def hindrances(self, book: Book, state: State) -> Iterator[str]:
        return must_be_fighting(state)

    def take_effect(self, context: Now) -> None:
        context.state = context.state.with_hero(self.hero, surge=self.written(context.book).amount)


@frozen
class Persevere(Special):
    """No harm until the next round."""

    def take_effect(self, context: Now) -> None:
        context.state = context.state.with_hero(self.hero, persevering=True)


@frozen
class WeakSpot(Special):
    """This ranger ignores one foe's armour until it dies."""

    foe: int

    def aimed_at(self, state: State) -> Target:
        return Target.foe(state, self.foe)

    def hindrances(self, book: Book, state: State) -> Iterator[str]:
        return must_live(state, self.foe)

    def take_effect(self, context: Now) -> None:
        found = *context.state.heroes[self.hero].weak_spots, context.state.foes[self.foe].name
        context.state = context.state.with_hero(self.hero, weak_spots=found)
