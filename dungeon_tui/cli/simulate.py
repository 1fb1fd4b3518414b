"""The `simulate` command."""

import argparse
import json
from collections.abc import Iterator, Sequence
from contextlib import closing
from fractions import Fraction

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Table

from dungeon_tui.analysis.odds import percent
from dungeon_tui.analysis.simulation import RunCounts, SimulationSpec, batches, most_common
from dungeon_tui.analysis.workers import WorkerError, stop_workers, until_ctrl_c
from dungeon_tui.cli.streams import complain
from dungeon_tui.play.common.wording import counted
from dungeon_tui.play.compare.comparison import read_comparison
from dungeon_tui.rules.registry import RULESETS, RulesetInfo, find_ruleset

CAUSES_SHOWN = 3


def simulate(options: argparse.Namespace) -> None:
    ruleset_infos = RULESETS if options.rules is None else [find_ruleset(options.rules)]
    comparison = read_comparison(options.seed, options.house, options.pack, ruleset_infos, options.difficulty)
    try:
        tallies = _play([comparison.simulation_spec(one, options.policy) for one in ruleset_infos], options.runs)
    except WorkerError as error:
        stop_workers()
        complain(str(error))
        raise SystemExit(1) from None
    crawls = counted(options.runs, "crawl")
    difficulty = comparison.content_set.difficulty
    heading = f"{crawls} each, {options.policy} play, {difficulty} difficulty, seed {comparison.seed}"
    console = Console(markup=False, emoji=False, highlight=False)  # The seed and a pack's names are the player's text.
    if options.json:
        print(json.dumps({one.id: _figures(tally) for one, tally in tallies.items()}))
    elif console.is_interactive:
        console.print(_table(tallies, heading))
    else:
        print(heading, *_sentences(tallies), sep="\n")


def _play(trials: Sequence[SimulationSpec], runs: int) -> dict[RulesetInfo, RunCounts]:
    tallies = {trial.ruleset_info: RunCounts() for trial in trials}
    errors = Console(stderr=True)
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    with (
        until_ctrl_c(),
        Progress(*columns, console=errors, transient=True, disable=not errors.is_interactive) as progress,
        closing(batches(trials, runs)) as played,
    ):
        bars = {one: progress.add_task(one.title, total=runs) for one in tallies}
        for one, batch in played:
            tallies[one].add(batch)
            progress.advance(bars[one], batch.runs)
    return tallies


def _figures(tally: RunCounts) -> dict[str, object]:
    return {
        "runs": tally.runs,
        "win_rate": tally.win_rate,
        "win_rate_ci": tally.interval,
        "decisions_median": tally.length(0.5),
        "decisions_p95": tally.length(0.95),
        "losses": dict(most_common(tally.losses)),
        "used": {option: runs / tally.runs for option, runs in most_common(tally.used)},
    }


def _won(tally: RunCounts) -> str:
    return percent(Fraction(tally.wins, tally.runs), 1)


def _interval(tally: RunCounts) -> str:
    return "{:.1%} to {:.1%}".format(*tally.interval)


def _alive(tally: RunCounts) -> list[str]:
    return [percent(Fraction(share)) for share in tally.survival()]


def _causes(tally: RunCounts) -> list[str]:
    return [f"{cause} {runs:,}" for cause, runs in most_common(tally.losses)[:CAUSES_SHOWN]]


def _table(tallies: dict[RulesetInfo, RunCounts], title: str) -> Table:
    table = Table("", *(one.title for one in tallies), title=title, show_lines=True)
    each = tallies.values()
    table.add_row("Won", *map(_won, each), style="bold")
    table.add_row("95% interval", *map(_interval, each))
    table.add_row("Decisions", *(f"median {tally.length(0.5)}\n95% within {tally.length(0.95)}" for tally in each))
    table.add_row("% alive after each room", *(" ".join(_alive(tally)).replace("%", "") for tally in each))
    table.add_row("Most lost to", *("\n".join(_causes(tally)) for tally in each))
    return table


def _sentences(tallies: dict[RulesetInfo, RunCounts]) -> Iterator[str]:
    """The table's figures for a pipe or a screen reader, which would read its ruled lines aloud."""
    for one, tally in tallies.items():
        yield f"{one.title}: won {_won(tally)}, with a 95% interval of {_interval(tally)}."
        yield f"  Decisions: median {tally.length(0.5)}, and 95% within {tally.length(0.95)}."
        yield f"  Alive after each room: {', '.join(_alive(tally))}."
        yield f"  Most lost to: {', '.join(_causes(tally)) or 'nothing'}."
