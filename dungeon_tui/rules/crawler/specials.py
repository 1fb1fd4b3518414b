"""C13: the adrenaline specials that come before the action. Smite and Aim are part of an attack."""

from collections.abc import Iterator

from dungeon_tui.rules.core.frozen import frozen
from dungeon_tui.rules.crawler.book import Book
from dungeon_tui.rules.crawler.harm import Heal
from dungeon_tui.rules.crawler.powers import Special, Target
from dungeon_tui.rules.crawler.state import Now, State
from dungeon_tui.rules.crawler.turns import must_be_fighting, must_live


@frozen
class SecondWind(Special):
    def take_effect(self, now: Now) -> None:
        now.then(Heal(self.hero, self.hero, self.written(now.book).dice, "C13"))


@frozen
class ActionSurge(Special):
    """Two attacks this turn, chosen one by one."""

    def hindrances(self, book: Book, state: State) -> Iterator[str]:
        return must_be_fighting(state)

    def take_effect(self, now: Now) -> None:
        now.state = now.state.with_hero(self.hero, surge=self.written(now.book).amount)


@frozen
class Persevere(Special):
    """No harm until the next round."""

    def take_effect(self, now: Now) -> None:
        now.state = now.state.with_hero(self.hero, persevering=True)


@frozen
class WeakSpot(Special):
    """This ranger ignores one foe's armour until it dies."""

    foe: int

    def aimed_at(self, state: State) -> Target:
        return Target.foe(state, self.foe)

    def hindrances(self, book: Book, state: State) -> Iterator[str]:
        return must_live(state, self.foe)

    def take_effect(self, now: Now) -> None:
        found = *now.state.heroes[self.hero].weak_spots, now.state.foes[self.foe].name
        now.state = now.state.with_hero(self.hero, weak_spots=found)
