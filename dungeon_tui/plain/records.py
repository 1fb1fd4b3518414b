"""The records in words."""

from collections.abc import Iterator
from typing import get_args

from dungeon_tui.play import daily, past_crawls, resume
from dungeon_tui.play.clock import minutes
from dungeon_tui.play.records import Standing, counted, days_running
from dungeon_tui.rules.registry import RULESETS
from dungeon_tui.storage import records, shelf
from dungeon_tui.storage.content import Difficulty
from dungeon_tui.storage.records import Run

MOST_LISTED = 10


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
    yield from _finished(runs)


def _finished(runs: tuple[Run, ...]) -> Iterator[str]:
    crawls = past_crawls.newest_first(runs)
    if crawls:
        yield "Finished crawls, newest first. The command under each shows its report again."
    for crawl in crawls[:MOST_LISTED]:
        yield f"  {', '.join((*crawl.heading, *crawl.facts))}"
        if crawl.is_missing:
            yield f"    Its file, {crawl.path.name}, has been moved or deleted."
        else:
            yield f"    {resume.command(crawl.path)}"
    if len(crawls) > MOST_LISTED:
        yield f"  Older ones open in the same way, from {shelf.home() / 'finished'}"
