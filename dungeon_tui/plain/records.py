"""The records in words."""

from collections.abc import Iterator
from typing import get_args

from dungeon_tui.play.common.shell_commands import resume_command
from dungeon_tui.play.crawl import daily, past_crawls
from dungeon_tui.play.crawl.clock import minutes
from dungeon_tui.play.crawl.records import RecordSummary, days_running, ranked_runs
from dungeon_tui.rules.core.difficulty import Difficulty
from dungeon_tui.rules.registry import RULESETS
from dungeon_tui.storage.user import records, save_files
from dungeon_tui.storage.user.records import RunRecord

MOST_LISTED = 10


def record_lines() -> Iterator[str]:
    runs = records.read()
    for ruleset_info in RULESETS:
        yield ruleset_info.title
        for difficulty in get_args(Difficulty):
            summary = RecordSummary.of(ranked_runs(runs, ruleset_info.id, difficulty))
            if summary.played or difficulty == "normal":
                yield f"  {difficulty}: {_summary_text(summary)}"
        practice = RecordSummary.of(run for run in runs if run.practice and run.ruleset == ruleset_info.id)
        yield f"  dailies running: {days_running(runs, ruleset_info.id, daily.today())}"
        yield f"  practice: won {practice.won} of {practice.played}"
    yield from _finished_lines(runs)


def _summary_text(summary: RecordSummary) -> str:
    text = f"won {summary.won} of {summary.played}; streak {summary.streak}, best {summary.best_streak}"
    if summary.won:
        text += f"; fastest {minutes(summary.fastest)}; fewest decisions {summary.fewest}"
    return text


def _finished_lines(runs: tuple[RunRecord, ...]) -> Iterator[str]:
    crawls = past_crawls.newest_first(runs)
    if crawls:
        yield "Finished crawls, newest first. The command under each shows its report again."
    for crawl in crawls[:MOST_LISTED]:
        yield f"  {', '.join((*crawl.heading, *crawl.facts))}"
        if crawl.is_missing:
            yield f"    Its file, {crawl.path.name}, has been moved or deleted."
        else:
            yield f"    {resume_command(crawl.path)}"
    if len(crawls) > MOST_LISTED:
        yield f"  Older ones open in the same way, from {save_files.home() / 'finished'}"
