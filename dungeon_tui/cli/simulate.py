"""The `simulate` command."""

import argparse
import json
from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from typing import Any

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Table

from dungeon_tui.analysis.simulation import Tally, Trial, batches
from dungeon_tui.play.start import read_seed
from dungeon_tui.rules.core.house import read_house, switches
from dungeon_tui.rules.core.refusal import unknown
from dungeon_tui.rules.registry import RULESETS, Listing, listing
from dungeon_tui.storage import content

CAUSES_SHOWN = 3


def _houses(listings: Sequence[Listing], settings: Sequence[str]) -> dict[Listing, Any]:
    """Each setting goes to the ruleset that has its switch."""
    owners = {switch: one for one in listings for switch in switches(one.ruleset().house_type)}
    theirs: dict[Listing, list[str]] = {one: [] for one in listings}
    for setting in settings:
        switch = setting.partition("=")[0].strip().lower()
        if switch not in owners:
            raise unknown("house switch", switch, owners)
        theirs[owners[switch]].append(setting)
    return {one: read_house(one.ruleset().house_type, theirs[one]) for one in listings}


def simulate(options: argparse.Namespace) -> None:
    houses = _houses(RULESETS if options.rules is None else [listing(options.rules)], options.house)
    seed, tallies = read_seed(options.seed), {one: Tally() for one in houses}
    errors = Console(stderr=True)
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    # With no thread of its own: the workers may be forked.
    with Progress(*columns, console=errors, transient=True, auto_refresh=False, disable=not errors.is_terminal) as bars:
        for one, house in houses.items():
            trial = Trial(
                listing=one,
                book=content.book(one),
                atlas=content.atlas(),
                house=house,
                policy=options.policy,
                seed=seed,
            )
            bar = bars.add_task(one.title, total=options.runs)
            with closing(batches(trial, options.runs)) as played:
                for batch in played:
                    tallies[one].add(batch)
                    bars.update(bar, advance=batch.runs, refresh=True)
    if options.json:
        print(json.dumps({one.id: _figures(tally) for one, tally in tallies.items()}))
    else:
        Console(markup=False).print(
            _table(tallies, f"{options.runs:,} crawls each, {options.policy} play, seed {seed}")
        )


def _commonest(counts: Counter[str]) -> list[tuple[str, int]]:
    return sorted(counts.items(), key=lambda item: (-item[1], item[0]))


def _figures(tally: Tally) -> dict[str, object]:
    return {
        "runs": tally.runs,
        "win_rate": tally.win_rate,
        "win_rate_ci": tally.interval,
        "decisions_median": tally.length(0.5),
        "decisions_p95": tally.length(0.95),
        "losses": dict(_commonest(tally.losses)),
        "used": {option: runs / tally.runs for option, runs in _commonest(tally.used)},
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
        "\n".join(f"{cause} {runs:,}" for cause, runs in _commonest(tally.losses)[:CAUSES_SHOWN]) for tally in each
    )
    table.add_row("Most lost to", *causes)
    return table
