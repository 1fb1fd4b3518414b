"""The `simulate` command."""

import argparse
import json
from contextlib import closing

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Table

from dungeon_tui.analysis.simulation import Tally, batches, commonest
from dungeon_tui.play.compare.terms import read_terms
from dungeon_tui.rules.registry import RULESETS, Listing, listing

CAUSES_SHOWN = 3


def simulate(options: argparse.Namespace) -> None:
    listings = RULESETS if options.rules is None else [listing(options.rules)]
    terms = read_terms(options.seed, options.house, options.pack, listings, options.difficulty)
    seed, tallies, errors = terms.seed, {one: Tally() for one in listings}, Console(stderr=True)
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    with (
        Progress(*columns, console=errors, transient=True, disable=not errors.is_terminal) as progress,
        closing(batches([terms.trial(one, options.policy) for one in listings], options.runs)) as played,
    ):
        bars = {one: progress.add_task(one.title, total=options.runs) for one in listings}
        for one, batch in played:
            tallies[one].add(batch)
            progress.advance(bars[one], batch.runs)
    if options.json:
        print(json.dumps({one.id: _figures(tally) for one, tally in tallies.items()}))
    else:
        Console(markup=False).print(
            _table(tallies, f"{options.runs:,} crawls each, {options.policy} play, seed {seed}")
        )


def _figures(tally: Tally) -> dict[str, object]:
    return {
        "runs": tally.runs,
        "win_rate": tally.win_rate,
        "win_rate_ci": tally.interval,
        "decisions_median": tally.length(0.5),
        "decisions_p95": tally.length(0.95),
        "losses": dict(commonest(tally.losses)),
        "used": {option: runs / tally.runs for option, runs in commonest(tally.used)},
    }


def _table(tallies: dict[Listing, Tally], title: str) -> Table:
    table = Table("", *(one.title for one in tallies), title=title, show_lines=True)
    each = tallies.values()
    table.add_row("Won", *(f"{tally.win_rate:.1%}" for tally in each), style="bold")
    table.add_row("95% interval", *("{:.1%} to {:.1%}".format(*tally.interval) for tally in each))
    table.add_row("Decisions", *(f"median {tally.length(0.5)}\n95% within {tally.length(0.95)}" for tally in each))
    table.add_row(
        "% alive after each room", *(" ".join(f"{100 * share:.0f}" for share in tally.survival()) for tally in each)
    )
    causes = (
        "\n".join(f"{cause} {runs:,}" for cause, runs in commonest(tally.losses)[:CAUSES_SHOWN]) for tally in each
    )
    table.add_row("Most lost to", *causes)
    return table
