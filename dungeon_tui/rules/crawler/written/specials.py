"""C13: the adrenaline specials that come before the action. Smite and Aim are part of an attack."""

from collections.abc import Iterator

from attrs import evolve, frozen

from dungeon_tui.rules.core.views import Caption
from dungeon_tui.rules.crawler.book import Book
from dungeon_tui.rules.crawler.state import Context, State
from dungeon_tui.rules.crawler.written.gear import usable_weapons
from dungeon_tui.rules.crawler.written.harm import Heal
from dungeon_tui.rules.crawler.written.objections import must_be_alive, must_be_fighting
from dungeon_tui.rules.crawler.written.powers import PowerTarget, Special


class SecondWind(Special):
    """The hero heals a little."""

    def take_effect(self, context: Context) -> None:
        context.enqueue(Heal(self.hero, self.hero, self.power(context.book).dice, "C13"))


class ActionSurge(Special):
    """Two attacks this turn, chosen one by one."""

    def own_objections(self, book: Book, state: State) -> Iterator[str]:
        yield from must_be_fighting(state)
        if state.heroes[self.hero].surge:
            yield "already surging"

    def take_effect(self, context: Context) -> None:
        context.state = context.state.with_hero(self.hero, surge=self.power(context.book).amount)

    def caption(self, book: Book, state: State) -> Caption:
        caption = super().caption(book, state)
        hero = state.heroes[self.hero]
        weapons = [book.weapons[weapon] for weapon in usable_weapons(book, hero)]
        if not weapons or not all(weapon.loads for weapon in weapons):
            has_rivals = state.visit.brisk and not self.objection(book, state)  # CA12: the surges at one foe
            return evolve(caption, variant="one by one") if has_rivals else caption
        lost = "No attack" if hero.unloaded else "No second attack"
        return evolve(caption, warning=f"{lost}: the {weapons[0].name.lower()} takes a turn to reload.")


class Persevere(Special):
    """No harm until the next round."""

    def take_effect(self, context: Context) -> None:
        context.state = context.state.with_hero(self.hero, persevering=True)


@frozen
class WeakSpot(Special):
    """This ranger ignores one foe's armour until it dies."""

    foe: int

    def aimed_at(self, state: State) -> PowerTarget:
        return PowerTarget.foe(state, self.foe)

    def own_objections(self, book: Book, state: State) -> Iterator[str]:
        return must_be_alive(state, self.foe)

    def take_effect(self, context: Context) -> None:
        found = *context.state.heroes[self.hero].weak_spots, context.state.foes[self.foe].name
        context.state = context.state.with_hero(self.hero, weak_spots=found)
