"""The `simulate` command."""

import argparse
import json
from collections.abc import Iterator, Sequence
from contextlib import closing
from fractions import Fraction

from attrs import evolve
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Table

from dungeon_tui.analysis.odds import percent
from dungeon_tui.analysis.simulation import RunCounts, SimulationSpec, batches, most_common
from dungeon_tui.analysis.workers import WorkerError, stop_workers, until_ctrl_c
from dungeon_tui.cli.streams import complain
from dungeon_tui.play.common.log_lines import count_words
from dungeon_tui.play.compare.comparison import read_comparison
from dungeon_tui.rules.registry import RULESETS, RulesetInfo, find_ruleset

CAUSES_SHOWN = 3


def simulate(options: argparse.Namespace) -> None:
    ruleset_infos = RULESETS if options.rules is None else [find_ruleset(options.rules)]
    comparison = read_comparison(options.seed, options.house, options.pack, ruleset_infos, options.difficulty)
    specs = [comparison.simulation_spec(ruleset_info, options.policy) for ruleset_info in ruleset_infos]
    try:
        results = _play([evolve(spec, count_words=count_words) for spec in specs], options.runs)
    except WorkerError as error:
        stop_workers()
        complain(str(error))
        raise SystemExit(1) from None
    crawls = "1 crawl" if options.runs == 1 else f"{options.runs:,} crawls"
    difficulty = comparison.content_set.difficulty
    heading = f"{crawls} each, {options.policy} play, {difficulty} difficulty, seed {comparison.seed}"
    console = Console(markup=False, emoji=False, highlight=False)  # The seed and a pack's names are the player's text.
    if options.json:
        print(json.dumps({ruleset_info.id: _figures(counts) for ruleset_info, counts in results.items()}))
    elif console.is_interactive:
        console.print(_table(results, heading))
    else:
        print(heading, *_sentences(results), sep="\n")


def _play(specs: Sequence[SimulationSpec], runs: int) -> dict[RulesetInfo, RunCounts]:
    results = {spec.ruleset_info: RunCounts() for spec in specs}
    error_console = Console(stderr=True)
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    with (
        until_ctrl_c(),
        Progress(*columns, console=error_console, transient=True, disable=not error_console.is_interactive) as progress,
        closing(batches(specs, runs)) as played,
    ):
        bars = {ruleset_info: progress.add_task(ruleset_info.title, total=runs) for ruleset_info in results}
        for ruleset_info, batch in played:
            results[ruleset_info].add(batch)
            progress.advance(bars[ruleset_info], batch.runs)
    return results


def _figures(counts: RunCounts) -> dict[str, object]:
    return {
        "runs": counts.runs,
        "win_rate": counts.win_rate,
        "win_rate_ci": counts.interval,
        "decisions_median": counts.length(0.5),
        "decisions_p95": counts.length(0.95),
        "words_median": counts.words_median,
        "losses": dict(most_common(counts.losses)),
        "used": {option: runs / counts.runs for option, runs in most_common(counts.used)},
    }


def _win_rate(counts: RunCounts) -> str:
    return percent(Fraction(counts.wins, counts.runs), 1)


def _interval(counts: RunCounts) -> str:
    return "{:.1%} to {:.1%}".format(*counts.interval)


def _words(counts: RunCounts) -> str:
    return "none was won" if counts.words_median is None else f"median {counts.words_median:,}"


def _survival(counts: RunCounts) -> list[str]:
    return [percent(Fraction(share)) for share in counts.survival()]


def _causes(counts: RunCounts) -> list[str]:
    return [f"{cause} {runs:,}" for cause, runs in most_common(counts.losses)[:CAUSES_SHOWN]]


def _table(results: dict[RulesetInfo, RunCounts], title: str) -> Table:
    table = Table("", *(ruleset_info.title for ruleset_info in results), title=title, show_lines=True)
    all_counts = results.values()
    table.add_row("Won", *map(_win_rate, all_counts), style="bold")
    table.add_row("95% interval", *map(_interval, all_counts))
    table.add_row(
        "Decisions", *(f"median {counts.length(0.5)}\n95% within {counts.length(0.95)}" for counts in all_counts)
    )
    table.add_row("Words in a won crawl's log", *map(_words, all_counts))
    table.add_row("% alive after each room", *(" ".join(_survival(counts)).replace("%", "") for counts in all_counts))
    table.add_row("Most lost to", *("\n".join(_causes(counts)) for counts in all_counts))
    return table


def _sentences(results: dict[RulesetInfo, RunCounts]) -> Iterator[str]:
    """The table's figures for a pipe or a screen reader, which would read its ruled lines aloud."""
    for ruleset_info, counts in results.items():
        yield f"{ruleset_info.title}: won {_win_rate(counts)}, with a 95% interval of {_interval(counts)}."
        yield f"  Decisions: median {counts.length(0.5)}, and 95% within {counts.length(0.95)}."
        yield f"  Words in a won crawl's log: {_words(counts)}."
        yield f"  Alive after each room: {', '.join(_survival(counts))}."
        yield f"  Most lost to: {', '.join(_causes(counts)) or 'nothing'}."
