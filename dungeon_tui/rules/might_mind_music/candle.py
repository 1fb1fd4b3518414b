"""MA2: the candle and the dark. Where there is no candle, as at a table, nothing here does anything."""

from collections.abc import Iterator

from attrs import evolve, frozen

from dungeon_tui.rules.core.events import Event
from dungeon_tui.rules.might_mind_music.book import Book
from dungeon_tui.rules.might_mind_music.harm import Drop
from dungeon_tui.rules.might_mind_music.state import Now, State, Step


@frozen
class CandleLow(Event):
    rule = "MA2"


@frozen
class CandleOut(Event):
    rule = "MA2"


@frozen
class DarkBit(Event):
    rule = "MA2"
    hero: str


@frozen
class WaxFound(Event):
    rule = "MA2"
    wax: int
    candle: int


def must_have_wax(state: State, wax: int) -> Iterator[str]:
    if state.candle < wax:
        yield f"needs {wax} candle, has {state.candle}"


def warning_of(book: Book, state: State, wax: int) -> str:
    """For an option that burns `wax` whether or not there is that much left."""
    bites, _ = _in_the_dark(book, state, wax)
    return f"The dark will take {bites} rung{'s' * (bites > 1)}." if bites else ""


def _in_the_dark(book: Book, state: State, wax: int) -> tuple[int, int]:
    """How often the dark bites while `wax` should burn, and the gloom left over."""
    return divmod(state.gloom + max(wax - state.candle, 0), book.wax.bite)


@frozen
class Burn(Step):
    """Time passes. What the candle cannot pay for is spent in the dark, which is why every crawl ends."""

    wax: int

    def run(self, context: Now) -> None:
        state, rules = context.state, context.book.wax
        if not state.full_candle:
            return
        left = max(state.candle - self.wax, 0)
        bites, gloom = _in_the_dark(context.book, state, self.wax)
        context.state = evolve(state, candle=left, gloom=gloom)
        if state.candle and not left:
            context.emit(CandleOut())
        elif left <= rules.low < state.candle:
            context.emit(CandleLow())
        context.enqueue(*[Bite()] * bites)


@frozen
class Bite(Step):
    """The dark takes a rung from the healthiest hero, so that it wears a party down before it kills anyone."""

    def run(self, context: Now) -> None:
        heroes = context.state.heroes
        if standing := context.state.standing:
            hero = min(standing, key=lambda hero: heroes[hero].rung)
            context.emit(DarkBit(heroes[hero].name))
            context.enqueue(Drop(hero, "the dark"))


@frozen
class FindWax(Step):
    wax: int

    def run(self, context: Now) -> None:
        candle = context.state.candle + self.wax
        context.state = evolve(context.state, candle=candle, full_candle=max(context.state.full_candle, candle))
        context.emit(WaxFound(self.wax, candle))
