"""Records and streaks, worked out from the finished crawls. Practice and adventures are kept apart."""

import os
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, timedelta
from pathlib import Path
from typing import get_args

from attrs import frozen

from dungeon_tui.play.crawl import daily, trials
from dungeon_tui.play.crawl.clock import minutes
from dungeon_tui.play.crawl.met import met_in
from dungeon_tui.play.crawl.session import Session
from dungeon_tui.rules.core.difficulty import Difficulty
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.names import printable
from dungeon_tui.rules.core.steps import Ending
from dungeon_tui.rules.core.wording import joined
from dungeon_tui.rules.registry import RULESETS
from dungeon_tui.storage.user import records, save_files
from dungeon_tui.storage.user.records import RunRecord

LEVELS = (*get_args(Difficulty), "trials")  # Each has records of its own.


@frozen
class RecordSummary:
    """The totals of some runs. `fastest` (seconds) and `fewest` (decisions) are of wins, and 0 if there are none."""

    played: int
    won: int
    streak: int
    best_streak: int
    fastest: int
    fewest: int

    @classmethod
    def of(cls, runs: Iterable[RunRecord]) -> "RecordSummary":
        """The runs must be oldest first."""
        runs = list(runs)
        wins = [run for run in runs if run.won]
        streak = best_streak = 0
        for run in runs:
            streak = streak + 1 if run.won else 0
            best_streak = max(best_streak, streak)
        return cls(
            played=len(runs),
            won=len(wins),
            streak=streak,
            best_streak=best_streak,
            fastest=min((run.seconds for run in wins), default=0),
            fewest=min((run.decisions for run in wins), default=0),
        )


def level_of(run: RunRecord) -> str:
    return "trials" if run.trial else run.difficulty


def ranked_runs(runs: Iterable[RunRecord], ruleset: str, level: str) -> list[RunRecord]:
    generated = (run for run in runs if run.ruleset == ruleset and not run.adventure)
    return [run for run in generated if level_of(run) == level and not run.practice]


def practice_runs(runs: Iterable[RunRecord], ruleset: str) -> list[RunRecord]:
    return [run for run in runs if run.ruleset == ruleset and run.practice and not run.adventure]


def adventure_results(runs: Iterable[RunRecord]) -> dict[str, list[str]]:
    """By title, a line for each ruleset and level that an adventure has been finished under."""
    titles = {ruleset_info.id: ruleset_info.title for ruleset_info in RULESETS}
    grouped: dict[str, dict[str, list[RunRecord]]] = {}
    for run in runs:
        if run.adventure:
            level = "practice" if run.practice else level_of(run)
            under = joined(", ", titles.get(run.ruleset, run.ruleset), "" if level == "normal" else level)
            grouped.setdefault(printable(run.adventure), {}).setdefault(printable(under), []).append(run)
    return {
        title: [f"{under}: {_results_text(RecordSummary.of(own))}" for under, own in sorted(grouped[title].items())]
        for title in sorted(grouped, key=str.casefold)
    }


def _results_text(summary: RecordSummary) -> str:
    bests = f"; fastest {minutes(summary.fastest)}; fewest decisions {summary.fewest}" if summary.won else ""
    return f"won {summary.won} of {summary.played}{bests}"


def best_trial_won(runs: Iterable[RunRecord], ruleset: str) -> int:
    return max(trials.highest_earned(runs, ruleset) - 1, 0)


def days_running(runs: Iterable[RunRecord], ruleset: str, today: str) -> int:
    """On how many days in a row the daily dungeon was played. Today's may still be to come."""
    played = {run.daily for run in runs if run.ruleset == ruleset and not run.practice}
    last_day = date.fromisoformat(today)
    if today not in played:
        last_day -= timedelta(days=1)
    days = 0
    while (last_day - timedelta(days=days)).isoformat() in played:
        days += 1
    return days


@frozen
class RecordNote:
    """How a crawl stands in the records, or else why it could not be put there."""

    remarks: str = ""
    error: str = ""
    next_trial: int = 0  # the trial that its win has earned, if there is one

    @property
    def text(self) -> str:
        return f"Not recorded: {self.error}" if self.error else self.remarks


def record_crawl(session: Session) -> RecordNote:
    """Put a finished crawl on record, once, and say how it stands there."""
    if session.file is None:
        return RecordNote()
    name = session.file.path.stem
    file = _kept_elsewhere(session.file.path)

    def is_this_crawl(run: RunRecord) -> bool:
        """Saves that a player keeps elsewhere may share a name, or be renamed copies of a crawl that is on record."""
        is_copy = bool(file) and (run.seconds, run.decisions) == (session.seconds, session.decisions)
        return (run.ruleset, run.seed) == (session.ruleset_info.id, session.seed) and (run.save == name or is_copy)

    def with_this_crawl(runs: tuple[RunRecord, ...]) -> tuple[RunRecord, ...]:
        return runs if any(map(is_this_crawl, runs)) else (*runs, _run_record(session, name, file, runs))

    try:
        runs = records.read()
        if not any(map(is_this_crawl, runs)):
            runs = records.update(with_this_crawl)
    except RefusedError as refusal:
        return RecordNote(error=str(refusal))
    index = next(index for index, run in enumerate(runs) if is_this_crawl(run))
    run, trial_count = runs[index], len(session.crawl.book.trials)
    next_trial = run.trial + 1 if trials.earns_next(run) and run.trial < trial_count else 0
    return RecordNote(" ".join(_remarks(runs[: index + 1], trial_count)), next_trial=next_trial)


def _kept_elsewhere(path: Path) -> str:
    """The path of a save that is outside the game's own folders, and nothing for one inside."""
    own = [Path(os.path.realpath(save_files.home() / folder)) for folder in ("saves", "finished")]
    return "" if Path(os.path.realpath(path.parent)) in own else printable(str(path))


def _run_record(session: Session, name: str, file: str, earlier: Sequence[RunRecord]) -> RunRecord:
    assert isinstance(session.pending, Ending)
    met_before = {met for run in earlier if run.ruleset == session.ruleset_info.id for met in run.first_met or ()}
    return RunRecord(
        save=name,
        file=file,
        date=daily.today(),
        ruleset=session.ruleset_info.id,
        seed=session.seed,
        difficulty=session.difficulty,
        daily=session.daily,
        adventure=session.adventure_title,
        company=session.company_name,
        trial=session.trial,
        practice=session.is_practice_after(earlier),
        won=session.pending.won,
        room=session.room_number,
        seconds=session.seconds,
        decisions=session.decisions,
        relics=tuple(relic for relic in session.game.state.carried.relics if relic not in session.setup.relics),
        first_met=tuple(sorted(met_in(session) - met_before)),
    )


def _remarks(runs: Sequence[RunRecord], trial_count: int) -> Iterator[str]:
    """What is worth saying about the last of these runs."""
    run = runs[-1]
    if run.practice:
        yield "Practice, so kept apart from your records."
        return
    if run.adventure:
        yield from _adventure_remarks(runs)
        return
    before = RecordSummary.of(ranked_runs(runs[:-1], run.ruleset, level_of(run)))
    after = RecordSummary.of(ranked_runs(runs, run.ruleset, level_of(run)))
    if run.won and not before.won and not run.trial:
        yield "Your first win." if run.difficulty == "normal" else f"Your first win on {run.difficulty}."
    if trial_count and trials.earns_next(run) and run.trial >= trials.highest_earned(runs[:-1], run.ruleset):
        yield f"Trial {run.trial + 1} is earned." if run.trial < trial_count else "That was the last trial."
    if after.fastest < before.fastest:
        yield f"Your fastest, beating {minutes(before.fastest)}."
    if after.streak > 1:
        record = ", a record" if after.streak > before.best_streak else ""
        yield f"{after.streak} wins in a row{record}."
    if before.streak > 1 and not run.won:
        yield f"That ends a streak of {before.streak}."
    if after.played > 1:
        yield f"Won {after.won} of {after.played}."
    if run.daily and (days := days_running(runs, run.ruleset, run.date)) > 1:
        yield f"{days} dailies running."


def _adventure_remarks(runs: Sequence[RunRecord]) -> Iterator[str]:
    run = runs[-1]
    kind = run.adventure, run.ruleset, level_of(run)
    alike = [one for one in runs if (one.adventure, one.ruleset, level_of(one)) == kind and not one.practice]
    before, after = RecordSummary.of(alike[:-1]), RecordSummary.of(alike)
    if run.won and not before.won:
        yield "Your first win here."
    if after.fastest < before.fastest:
        yield f"Your fastest here, beating {minutes(before.fastest)}."
    if after.played > 1:
        yield f"Won {after.won} of {after.played} here."
