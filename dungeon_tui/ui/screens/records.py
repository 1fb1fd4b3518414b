"""Records and streaks."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import get_args

from textual.content import Content

from dungeon_tui.play import daily
from dungeon_tui.play.clock import minutes
from dungeon_tui.play.records import Standing, counted, days_running
from dungeon_tui.rules.registry import RULESETS, Listing
from dungeon_tui.storage import records
from dungeon_tui.storage.content import Difficulty
from dungeon_tui.storage.records import Run
from dungeon_tui.ui.screens.sheets import Sheet
from dungeon_tui.ui.theme import FAINT, FOCUS, ink
from dungeon_tui.ui.widgets.drawn import BLANK, fit, spread, wrap

COLUMNS = {"": 10, "Won": 11, "Streak": 8, "Best": 6, "Fastest": 9, "Fewest": 8, "Lately": 0}
KEY = (
    "■ is a win and × a loss. Fewest counts a win's decisions. Practice is any crawl with hints, undo, a retry, "
    "a pack, a house rule or a seed that you had played."
)


def sheet() -> Sheet:
    return Sheet("Records", partial(_write, records.read()))


def _write(runs: Sequence[Run], width: int) -> Iterable[Content]:
    yield _row(ink(heading, FAINT) for heading in COLUMNS)
    for listing in RULESETS:
        days = days_running(runs, listing.id, daily.today())
        dailies = ink(f"daily dungeon, {days} day{'s' * (days != 1)} running" * bool(days), "$accent")
        yield spread(ink(listing.title, FOCUS), dailies, width)
        yield from (*_rows(runs, listing, width - sum(COLUMNS.values())), BLANK)
    yield from wrap(ink(KEY, FAINT), width)


def _rows(runs: Sequence[Run], listing: Listing, lately: int) -> Iterable[Content]:
    kinds: dict[str, list[Run]] = {level: counted(runs, listing.id, level) for level in get_args(Difficulty)}
    kinds["practice"] = [run for run in runs if run.practice and run.ruleset == listing.id]
    if not any(kinds.values()):
        yield ink(" No crawl finished yet.", FAINT)
    for kind, some in kinds.items():
        if not some:
            continue
        seen = Standing.of(some)
        bests = [seen.streak, seen.best_streak, *((minutes(seen.fastest), seen.fewest) if seen.won else "--")]
        figures = [f"{seen.won} of {seen.played}", *(("",) * len(bests) if kind == "practice" else bests)]
        results = BLANK.join(ink("■", "$success") if run.won else ink("×", "$error") for run in some[-lately:])
        yield _row([ink(f" {kind}"), *(ink(str(figure), "bold") for figure in figures), results])


def _row(cells: Iterable[Content]) -> Content:
    return BLANK.join(fit(cell, width) if width else cell for cell, width in zip(cells, COLUMNS.values(), strict=True))
