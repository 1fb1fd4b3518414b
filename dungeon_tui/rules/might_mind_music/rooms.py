"""MA10: what there is to do in a room that holds no fight."""

from collections.abc import Iterator

from attrs import evolve, frozen

from dungeon_tui.rules.core.dungeon import Room
from dungeon_tui.rules.core.events import Deed, Event
from dungeon_tui.rules.core.progress import RoomLeft
from dungeon_tui.rules.core.views import Caption, Stake, hero_card
from dungeon_tui.rules.might_mind_music.book import STATS, Book, Stat
from dungeon_tui.rules.might_mind_music.candle import Burn, FindWax, must_have_wax
from dungeon_tui.rules.might_mind_music.coins import Feat
from dungeon_tui.rules.might_mind_music.encounters import FirstBlowLost, LoseFirstBlow, Meet
from dungeon_tui.rules.might_mind_music.exits import Talk
from dungeon_tui.rules.might_mind_music.finds import FindScroll, LearnSecret, Leave, Part, item_in, scroll_in
from dungeon_tui.rules.might_mind_music.harm import Climb, Drop
from dungeon_tui.rules.might_mind_music.magic import LearnMap, effect_of
from dungeon_tui.rules.might_mind_music.points import Rest
from dungeon_tui.rules.might_mind_music.state import RUNGS, Action, Now, State, Step


@frozen
class Overcame(Event):
    rule = "MA10"
    hero: str

    @property
    def deed(self) -> Deed:
        return Deed(self.hero, "hazards passed")


def hazard_stat(room: Room) -> Stat:
    return room.draw(STATS, turn=1)


def hazard_price(book: Book, room: Room) -> str:
    hazard = book.rooms.hazards[room.danger - 1]
    return f"{'everyone ' * hazard.everyone}a rung{f' and {hazard.wax} candle' * bool(hazard.wax)}"


def holds_scroll(room: Room) -> bool:
    """Whether a cache holds a scroll, and not an item."""
    return room.draw((True, False), turn=1)


def _scroll_words(book: Book, room: Room) -> str:
    spell = book.spells[scroll_in(book, room)]
    return f"a scroll of {spell.name} ({effect_of(spell)})"


@frozen
class Overcome(Step):
    hero: int

    def run(self, context: Now) -> None:
        context.state = evolve(context.state, looted=True)
        context.emit(Overcame(context.state.heroes[self.hero].name))


@frozen
class Brave(Feat):
    """A hazard: one throw of its stat. The party gets past either way, but a failure costs a rung and the loot."""

    rule = "MA10"
    occasion = "hazard"

    room: Room

    def stat(self, state: State) -> Stat:
        return hazard_stat(self.room)

    def success(self, book: Book, state: State) -> tuple[Step, ...]:
        loot = (FindScroll(scroll_in(book, self.room)),) if self.room.prize else ()
        return Overcome(self.hero), *loot, Leave()

    def failure(self, book: Book, state: State) -> tuple[Step, ...]:
        hazard = book.rooms.hazards[self.room.danger - 1]
        hurt = state.standing if hazard.everyone else [self.hero]
        return *(Drop(hero, "a hazard") for hero in hurt), Burn(hazard.wax), Leave()

    def risk(self, book: Book) -> str:
        return f"A failure costs {hazard_price(book, self.room)}."

    def caption(self, book: Book, state: State) -> Caption:
        return self._caption(book.rooms.trials[self.stat(state)], "", Stake("pass", Overcame))


@frozen
class OpenCache(Feat):
    """One throw of Mind. A failure springs the trap, and spoils what was inside."""

    rule = "MA10"
    occasion = "cache"

    room: Room

    def stat(self, state: State) -> Stat:
        return "mind"

    def success(self, book: Book, state: State) -> tuple[Step, ...]:
        scroll = (FindScroll(scroll_in(book, self.room)), Leave()) if holds_scroll(self.room) else ()
        return Overcome(self.hero), *scroll

    def failure(self, book: Book, state: State) -> tuple[Step, ...]:
        return Drop(self.hero, "a trapped cache"), Leave()

    def risk(self, book: Book) -> str:
        return "Failure costs a rung."

    def caption(self, book: Book, state: State) -> Caption:
        room = self.room
        inside = _scroll_words(book, room) if holds_scroll(room) else book.items[item_in(book, room)].name
        return self._caption("Open it", f"Inside: {inside}.", Stake("open", Overcame))


@frozen
class Parley(Talk):
    """Music wins the favour on offer, or starts a fight."""

    room: Room

    def favour(self, book: Book, state: State) -> tuple[Step, str]:
        favours: dict[str, tuple[Step, str]] = {
            "wax": (FindWax(book.wax.gift), f"{book.wax.gift} candle"),
            "map": (LearnMap(), "the lie of the rooms ahead"),
            "secret": (LearnSecret(), f"the boss's weak spot (Do -{book.rooms.secret})"),
            "scroll": (FindScroll(scroll_in(book, self.room)), _scroll_words(book, self.room)),
        }
        drawn = self.room.draw(book.rooms.favours, turn=1)
        known = {"map": state.knows_map, "secret": state.knows_secret}
        return favours["wax" if known.get(drawn) else drawn]

    def success(self, book: Book, state: State) -> tuple[Step, ...]:
        return self.favour(book, state)[0], Leave()

    def failure(self, book: Book, state: State) -> tuple[Step, ...]:
        return Meet(self.room), LoseFirstBlow()

    def caption(self, book: Book, state: State) -> Caption:
        stakes = Stake("favour", RoomLeft), Stake("fight", FirstBlowLost, bad=True)
        return evolve(self._caption("Talk", f"They offer {self.favour(book, state)[1]}.", *stakes), shortcut="t")


@frozen
class RestByCandle(Rest):
    """MA2: rest burns the candle, and less of it at a camp."""

    wax: int

    def objections(self, book: Book, state: State) -> Iterator[str]:
        yield from super().objections(book, state)
        if not needs_rest(state):
            yield "nothing to regain"
        yield from must_have_wax(state, self.wax)

    def run(self, context: Now) -> None:
        super().run(context)
        context.enqueue(Burn(self.wax))

    def caption(self, book: Book, state: State) -> Caption:
        return evolve(super().caption(book, state), cost=f"{self.wax} candle", shortcut="r")


@frozen
class Camp(RestByCandle):
    def run(self, context: Now) -> None:
        super().run(context)
        context.enqueue(Leave())


def needs_rest(state: State) -> bool:
    heals = state.house.rest_heals == "one-rung"
    return any(hero.spent or (heals and hero.rung) for hero in state.heroes if hero.standing)


@frozen
class BuyScroll(Action):
    """The pedlar makes one swap."""

    hero: int
    item: str
    room: Room

    def run(self, context: Now) -> None:
        context.enqueue(Part(self.hero, self.item), FindScroll(scroll_in(context.book, self.room)), Leave())

    def caption(self, book: Book, state: State) -> Caption:
        return Caption(
            label=f"{book.spells[scroll_in(book, self.room)].name} scroll",
            variant=f"for {book.items[self.item].name}",
            detail=f"One swap only: {_scroll_words(book, self.room)}.",
            page=hero_card(self.hero),
            actor=hero_card(self.hero),
        )


@frozen
class Pray(Action):
    """A shrine heals one hero, once, for some of the candle."""

    hero: int

    def objections(self, book: Book, state: State) -> Iterator[str]:
        if not state.heroes[self.hero].rung:
            yield "unhurt"
        yield from must_have_wax(state, book.wax.shrine)

    def run(self, context: Now) -> None:
        context.enqueue(*[Climb(self.hero)] * context.book.rooms.healed, Burn(context.book.wax.shrine), Leave())

    def caption(self, book: Book, state: State) -> Caption:
        hero = state.heroes[self.hero]
        return Caption(
            label="Pray",
            variant=hero.name,
            cost=f"{book.wax.shrine} candle",
            detail=f"{hero.name} climbs to {RUNGS[max(hero.rung - book.rooms.healed, 0)]}. The shrine listens once.",
            target=hero_card(self.hero),
        )
