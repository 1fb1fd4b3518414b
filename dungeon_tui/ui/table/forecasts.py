"""Working on a forecast between keys, and showing its figures as they sharpen."""

import asyncio
from collections.abc import Callable
from time import monotonic

from dungeon_tui.play.table.table import Forecast

SLICE_SECONDS = 0.004  # the longest that a key waits, besides the move in hand
PAUSE_SECONDS = 0.001  # for the screen, which needs several turns of the event loop to answer a key
FIRST_SECONDS = 0.1
REDRAW_SECONDS = 0.3
MOST_SECONDS = 20


async def sharpen(forecast: Forecast, show: Callable[[tuple[str, ...]], None]) -> None:
    started = monotonic()
    due = started + FIRST_SECONDS
    while monotonic() < started + MOST_SECONDS:
        await asyncio.sleep(PAUSE_SECONDS)
        if not forecast.work_for(SLICE_SECONDS):
            break
        if monotonic() >= due:
            show(forecast.lines(working=True))
            due = monotonic() + REDRAW_SECONDS
    show(forecast.lines())
