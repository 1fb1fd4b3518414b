"""The records in words."""

from collections.abc import Iterator
from typing import get_args

from dungeon_tui.play import daily
from dungeon_tui.play.clock import minutes
from dungeon_tui.play.records import Standing, counted, days_running
from dungeon_tui.rules.registry import RULESETS
from dungeon_tui.storage import records
from dungeon_tui.storage.content import Difficulty


def tell() -> Iterator[str]:
    runs = records.read()
    for listing in RULESETS:
        yield listing.title
        for difficulty in get_args(Difficulty):
            seen = Standing.of(counted(runs, listing.id, difficulty))
            if seen.played or difficulty == "normal":
                best = f"; fastest {minutes(seen.fastest)}; fewest decisions {seen.fewest}" * bool(seen.won)
                streak = f"streak {seen.streak}, best {seen.best_streak}"
                yield f"  {difficulty}: won {seen.won} of {seen.played}; {streak}{best}"
        practice = Standing.of(run for run in runs if run.practice and run.ruleset == listing.id)
        yield f"  dailies running: {days_running(runs, listing.id, daily.today())}"
        yield f"  practice: won {practice.won} of {practice.played}"
