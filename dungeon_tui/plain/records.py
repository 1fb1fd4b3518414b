"""The records in words."""

from collections.abc import Iterator

from dungeon_tui.play.common.shell_commands import command_line, resume_command
from dungeon_tui.play.crawl import codex, daily, past_crawls
from dungeon_tui.play.crawl.clock import minutes
from dungeon_tui.play.crawl.records import (
    LEVELS,
    RecordSummary,
    adventure_results,
    best_trial_won,
    days_running,
    practice_runs,
    ranked_runs,
)
from dungeon_tui.rules.core.wording import joined
from dungeon_tui.rules.registry import RULESETS
from dungeon_tui.storage.user import records, save_files
from dungeon_tui.storage.user.records import RunRecord

MOST_LISTED = 10


def record_lines() -> Iterator[str]:
    runs = records.read()
    for ruleset_info in RULESETS:
        yield ruleset_info.title
        for level in LEVELS:
            summary = RecordSummary.of(ranked_runs(runs, ruleset_info.id, level))
            if summary.played or level == "normal":
                yield f"  {level}: {_summary_text(summary)}"
        if best := best_trial_won(runs, ruleset_info.id):
            yield f"  best trial won: {best}"
        practice = RecordSummary.of(practice_runs(runs, ruleset_info.id))
        yield f"  dailies running: {days_running(runs, ruleset_info.id, daily.today())}"
        yield f"  practice: won {practice.won} of {practice.played}"
        counts = (f"{page.heading.lower()} {page.count_text}" for page in codex.pages(ruleset_info, runs))
        yield f"  codex: {', '.join(counts)}"
    for title, results in adventure_results(runs).items():
        yield f"Adventure: {title}"
        yield from (f"  {line}" for line in results)
    yield f"To read the codex: {command_line('records', '--codex')}"
    yield from _finished_lines(runs)


def codex_lines() -> Iterator[str]:
    runs = records.read()
    pages = {}
    for ruleset_info in RULESETS:
        for page in codex.pages(ruleset_info, runs):
            pages[page.heading if page.is_shared else f"{page.heading} of {ruleset_info.title}"] = page
    for heading, page in sorted(pages.items(), key=lambda titled: titled[1].is_shared):
        yield f"{heading}: {page.count_text}"
        for entry in page.met:
            yield f"  {joined(' ', entry.emblem, entry.name)}: {joined(' ', *entry.paragraphs, entry.tally)}"
        if unmet := len(page.entries) - len(page.met):
            yield f"  {unmet} not met yet."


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
