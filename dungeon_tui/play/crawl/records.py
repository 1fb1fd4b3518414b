"""Records and streaks, worked out from the finished crawls. Practice is kept apart."""

import os
from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from itertools import groupby
from pathlib import Path

from attrs import frozen

from dungeon_tui.play.crawl import daily
from dungeon_tui.play.crawl.clock import minutes
from dungeon_tui.play.crawl.session import Session
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.names import printable
from dungeon_tui.rules.core.steps import Ending
from dungeon_tui.storage.user import records, save_files
from dungeon_tui.storage.user.records import RunRecord

NOT_RECORDED = "Not recorded"


@frozen
class RecordSummary:
    """Of some runs, oldest first. The fastest and the fewest are of wins, and 0 if there are none."""

    played: int
    won: int
    streak: int
    best_streak: int
    fastest: int
    fewest: int

    @classmethod
    def of(cls, runs: Iterable[RunRecord]) -> "RecordSummary":
        runs = list(runs)
        wins = [run for run in runs if run.won]
        streaks = [len(list(row)) * won for won, row in groupby(run.won for run in runs)] or [0]
        fastest, fewest = (min((getattr(run, what) for run in wins), default=0) for what in ("seconds", "decisions"))
        return cls(len(runs), len(wins), streaks[-1], max(streaks), fastest, fewest)


def ranked_runs(runs: Iterable[RunRecord], ruleset: str, difficulty: str) -> list[RunRecord]:
    return [run for run in runs if (run.ruleset, run.difficulty, run.practice) == (ruleset, difficulty, False)]


def days_running(runs: Iterable[RunRecord], ruleset: str, today: str) -> int:
    """Daily dungeons played on days in a row. Today's may still be to come."""
    played = {run.daily for run in runs if run.ruleset == ruleset and not run.practice}
    day, days = date.fromisoformat(today) - timedelta(today not in played), 0
    while (day - timedelta(days)).isoformat() in played:
        days += 1
    return days


def record_crawl(session: Session) -> str:
    """Put a finished crawl on record, once, and say how it stands there."""
    if session.file is None:
        return ""
    name, file = session.file.path.stem, _kept_elsewhere(session.file.path)

    def is_it(run: RunRecord) -> bool:
        """Saves that a player keeps elsewhere may share a name, or be renamed copies of a crawl that is on record."""
        is_copy = bool(file) and (run.seconds, run.decisions) == (session.seconds, session.decisions)
        return (run.ruleset, run.seed) == (session.ruleset_info.id, session.seed) and (run.save == name or is_copy)

    def with_it(runs: tuple[RunRecord, ...]) -> tuple[RunRecord, ...]:
        return runs if any(map(is_it, runs)) else (*runs, _run(session, name, file, runs))

    try:
        runs = records.read()
        if not any(map(is_it, runs)):
            runs = records.update(with_it)
    except RefusedError as refusal:
        return f"{NOT_RECORDED}: {refusal}"
    return _remark(runs[: [*map(is_it, runs)].index(True) + 1])


def _kept_elsewhere(path: Path) -> str:
    """The path of a save that is outside the game's own folders, and nothing for one inside."""
    own = [Path(os.path.realpath(save_files.home() / folder)) for folder in ("saves", "finished")]
    return "" if Path(os.path.realpath(path.parent)) in own else printable(str(path))


def _run(session: Session, name: str, file: str, earlier: Sequence[RunRecord]) -> RunRecord:
    assert isinstance(session.pending, Ending)
    return RunRecord(
        save=name,
        file=file,
        date=daily.today(),
        ruleset=session.ruleset_info.id,
        seed=session.seed,
        difficulty=session.difficulty,
        daily=session.daily,
        practice=session.is_practice_after(earlier),
        won=session.pending.won,
        room=session.room.depth,
        seconds=session.seconds,
        decisions=session.decisions,
    )


def _remark(runs: Sequence[RunRecord]) -> str:
    """On the last of these runs."""
    run = runs[-1]
    if run.practice:
        return "Practice, so kept apart from your records."
    before, now = (RecordSummary.of(ranked_runs(some, run.ruleset, run.difficulty)) for some in (runs[:-1], runs))
    remarks = {
        f"Your first win{f' on {run.difficulty}' * (run.difficulty != 'normal')}.": run.won and not before.won,
        f"Your fastest, beating {minutes(before.fastest)}.": now.fastest < before.fastest,
        f"{now.streak} wins in a row{', a record' * (now.streak > before.best_streak)}.": now.streak > 1,
        f"That ends a streak of {before.streak}.": before.streak > 1 and not run.won,
        f"Won {now.won} of {now.played}.": now.played > 1,
    }
    if run.daily and (days := days_running(runs, run.ruleset, run.date)) > 1:
        remarks[f"{days} dailies running."] = True
    return " ".join(remark for remark, holds in remarks.items() if holds)
