"""MA2: the candle, whose length is counted in wax.

It is one of our additions. `crawl/darkness.py` has the time that burns it.
"""

from collections.abc import Iterator

from attrs import frozen

from dungeon_tui.rules.core.events import Event
from dungeon_tui.rules.might_mind_music.state import Context, State, Step


class CandleLow(Event):
    rule = "MA2"


class CandleOut(Event):
    rule = "MA2"


@frozen
class WaxFound(Event):
    rule = "MA2"
    wax: int
    candle: int


def must_have_wax(state: State, wax: int) -> Iterator[str]:
    if state.candle < wax:
        yield f"needs {wax} candle, has {state.candle}"


def shorten_candle(context: Context, wax: int) -> None:
    before = context.state.candle
    after = max(before - wax, 0)
    context.state = context.state.changed(candle=after)
    if before and not after:
        context.emit(CandleOut())
    elif after <= context.book.wax.low < before:
        context.emit(CandleLow())


@frozen
class WaxLost(Event):
    rule = "MA2"
    wax: int


@frozen
class WaxStep(Step):
    wax: int


class LoseWax(WaxStep):
    """No time passes, so the dark does not bite for what the candle lacks."""

    def run(self, context: Context) -> None:
        if wax := min(self.wax, context.state.candle):
            context.emit(WaxLost(wax))
            shorten_candle(context, wax)


class FindWax(WaxStep):
    def run(self, context: Context) -> None:
        candle = context.state.candle + self.wax
        context.state = context.state.changed(candle=candle, full_candle=max(context.state.full_candle, candle))
        context.emit(WaxFound(self.wax, candle))
