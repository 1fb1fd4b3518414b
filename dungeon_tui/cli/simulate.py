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
from dungeon_tui.analysis.pack_content import pack_entries
from dungeon_tui.analysis.simulation import RunCounts, SimulationSpec, batches, most_common
from dungeon_tui.analysis.workers import WorkerError, stop_workers, until_ctrl_c
from dungeon_tui.cli import simulated_rooms
from dungeon_tui.cli.streams import complain
from dungeon_tui.play.common.log_lines import count_words
from dungeon_tui.play.compare.comparison import Comparison, read_comparison
from dungeon_tui.play.compare.parties import rulesets_of_party, with_party
from dungeon_tui.play.crawl.crawl_setup import read_setup, rulesets_having
from dungeon_tui.rules.core.house_rules import relics_are_on
from dungeon_tui.rules.core.names import printable
from dungeon_tui.rules.registry import RULESETS, RulesetInfo, find_ruleset
from dungeon_tui.storage.packs.content_set import ContentSet
from dungeon_tui.storage.packs.loading import add_packs

CAUSES_SHOWN = 3
RELICS_SHOWN = 3


def simulate(options: argparse.Namespace) -> None:
    ruleset_infos: Sequence[RulesetInfo] = RULESETS if options.rules is None else [find_ruleset(options.rules)]
    comparison = read_comparison(
        options.seed, options.house, options.pack, ruleset_infos, options.difficulty, options.adventure
    )
    if options.party:
        ruleset_infos = rulesets_of_party(options.party, ruleset_infos)
    if options.rules is None:
        ruleset_infos = rulesets_having(
            ruleset_infos, comparison.content_set, company=options.company, relics=options.relic
        )
    specs = {ruleset_info: _spec(comparison, ruleset_info, options) for ruleset_info in ruleset_infos}
    try:
        results = _play(list(specs.values()), options.runs)
    except WorkerError as error:
        stop_workers()
        complain(str(error))
        raise SystemExit(1) from None
    crawls = "1 crawl" if options.runs == 1 else f"{options.runs:,} crawls"
    difficulty = comparison.content_set.difficulty
    heading = f"{crawls} each, {options.policy} play, {difficulty} difficulty, seed {comparison.seed}"
    first = specs[ruleset_infos[0]]
    heading = ", ".join([heading, *_set_out_with(first, options.party)])
    if first.adventure:
        heading = f"{first.crawl(first.seed).dungeon.name}: {heading}"
    has_packs = bool(options.pack)
    console = Console(markup=False, emoji=False, highlight=False)  # The seed and a pack's names are the player's text.
    if options.json:
        print(
            json.dumps(
                {info.id: _figures(specs[info], counts, has_packs=has_packs) for info, counts in results.items()}
            )
        )
    elif console.is_interactive:
        console.print(_table(specs, results, heading))
        if first.adventure:
            console.print(*simulated_rooms.adventure_tables(specs, results))
        if has_packs:
            for info, counts in results.items():
                console.print(f"{info.title}:", *simulated_rooms.pack_sentences(specs[info], counts))
    else:
        print(heading, *_sentences(specs, results, has_packs=has_packs), sep="\n")


def _spec(comparison: Comparison, ruleset_info: RulesetInfo, options: argparse.Namespace) -> SimulationSpec:
    spec = comparison.simulation_spec(ruleset_info, options.policy)
    setup = read_setup(
        ruleset_info, spec.book, spec.house, company=options.company, trial=options.trial, relics=options.relic
    )
    spec = evolve(spec, count_words=count_words, company=setup.company, trial=setup.trial, relics=setup.relics)
    if options.pack:
        # The packs are read without the adventure, whose own foes and relics are not theirs.
        shipped = ContentSet(options.difficulty)
        packs = add_packs(shipped, options.pack) if spec.adventure else comparison.content_set
        entries = pack_entries(packs.atlas, packs.book(ruleset_info), shipped.atlas, shipped.book(ruleset_info))
        spec = evolve(spec, watched=tuple(entries))
    return with_party(spec, options.party) if options.party else spec


def _set_out_with(spec: SimulationSpec, party: str) -> Iterator[str]:
    if party:
        yield printable(party)
    elif spec.company:
        yield spec.book.companies[spec.company].name
    if spec.trial:
        yield f"trial {spec.trial}"
    if spec.relics:
        yield f"starting with {' and '.join(spec.book.relics[relic].name for relic in spec.relics)}"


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


def _figures(spec: SimulationSpec, counts: RunCounts, *, has_packs: bool) -> dict[str, object]:
    stories = spec.atlas.stories if relics_are_on(spec.house) and not spec.adventure else ()
    return {
        "runs": counts.runs,
        "win_rate": counts.win_rate,
        "win_rate_ci": counts.interval,
        "decisions_median": counts.length(0.5),
        "decisions_p95": counts.length(0.95),
        "words_median": counts.words_median,
        "losses": dict(most_common(counts.losses)),
        "used": {option: runs / counts.runs for option, runs in most_common(counts.used)},
        "relics": {
            relic: {"offered": counts.offered[relic] / counts.runs, "taken": counts.taken[relic] / counts.runs}
            for relic in spec.book.relics
        },
        "relics_median": counts.relics_median,
        "stories": {story: counts.stories[story] / counts.runs for story in stories},
        **simulated_rooms.figures(spec, counts, has_packs=has_packs),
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


def _relics_held(counts: RunCounts) -> str:
    return "none was won" if counts.relics_median is None else f"median {counts.relics_median}"


def _favourites(spec: SimulationSpec, counts: RunCounts) -> list[str]:
    return [
        f"{spec.book.relics[relic].name} {percent(Fraction(runs, counts.runs))}"
        for relic, runs in most_common(counts.taken)[:RELICS_SHOWN]
    ]


def _stories(counts: RunCounts) -> str:
    return f"{counts.stories.total() / counts.runs:.1f} a crawl"


def _table(specs: dict[RulesetInfo, SimulationSpec], results: dict[RulesetInfo, RunCounts], title: str) -> Table:
    table = Table("", *(ruleset_info.title for ruleset_info in results), title=title)
    all_counts = results.values()
    table.add_row("Won", *map(_win_rate, all_counts), style="bold")
    table.add_row("95% interval", *map(_interval, all_counts))
    table.add_row(
        "Decisions", *(f"median {counts.length(0.5)}\n95% within {counts.length(0.95)}" for counts in all_counts)
    )
    table.add_row("Words in a won crawl's log", *map(_words, all_counts))
    is_generated = not any(spec.adventure for spec in specs.values())
    if is_generated:
        table.add_row(
            "% alive after each room", *(" ".join(_survival(counts)).replace("%", "") for counts in all_counts)
        )
    table.add_row("Most lost to", *("\n".join(_causes(counts)) for counts in all_counts))
    if any(relics_are_on(spec.house) for spec in specs.values()):
        table.add_row("Relics at victory", *map(_relics_held, all_counts))
        # One relic, and no lines between the rows, keep the table within 24 lines.
        table.add_row(
            "Most taken", *("".join(_favourites(specs[info], counts)[:1]) for info, counts in results.items())
        )
        if is_generated:
            table.add_row("Story rooms", *map(_stories, all_counts))
    return table


def _sentences(
    specs: dict[RulesetInfo, SimulationSpec], results: dict[RulesetInfo, RunCounts], *, has_packs: bool
) -> Iterator[str]:
    """The table's figures for a pipe or a screen reader, which would read its ruled lines aloud."""
    for ruleset_info, counts in results.items():
        spec = specs[ruleset_info]
        yield f"{ruleset_info.title}: won {_win_rate(counts)}, with a 95% interval of {_interval(counts)}."
        yield f"  Decisions: median {counts.length(0.5)}, and 95% within {counts.length(0.95)}."
        yield f"  Words in a won crawl's log: {_words(counts)}."
        if not spec.adventure:
            yield f"  Alive after each room: {', '.join(_survival(counts))}."
        yield f"  Most lost to: {', '.join(_causes(counts)) or 'nothing'}."
        if relics_are_on(spec.house):
            yield f"  Relics held at a victory: {_relics_held(counts)}."
            yield f"  Most taken: {', '.join(_favourites(spec, counts)) or 'none'}."
            if not spec.adventure:
                yield f"  Story rooms: {_stories(counts)}."
        if spec.adventure:
            yield from (f"  {line}" for line in simulated_rooms.adventure_sentences(spec, counts))
        if has_packs:
            yield from (f"  {line}" for line in simulated_rooms.pack_sentences(spec, counts))
