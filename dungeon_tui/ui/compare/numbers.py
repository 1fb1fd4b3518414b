"""The Numbers view: charts that fill in as the bots play."""

from collections.abc import Iterable
from fractions import Fraction
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content

from dungeon_tui.analysis.odds import percent
from dungeon_tui.analysis.simulation import Policy, RunCounts, batches, most_common
from dungeon_tui.play.compare.comparison import Comparison
from dungeon_tui.rules.registry import RULESETS, RulesetInfo
from dungeon_tui.ui.background import run_in_background
from dungeon_tui.ui.compare.view import DrawingPane, KeyHints, SimulationView, interval_bar, labelled_bar, progress_line
from dungeon_tui.ui.theme import FAINT, FOCUS, styled
from dungeon_tui.ui.widgets.gauges import column_chart
from dungeon_tui.ui.widgets.lines import BLANK, spread

RUNS = 1000
LONGEST = 120  # The chart of lengths ends at this many decisions.
ROOMY_HEIGHT = 30
ROOMS_SHOWN = 6


class NumbersView(SimulationView):
    TITLE = "Numbers"
    ABOUT = (
        f"A bot plays the same {RUNS:,} seeds under each ruleset, in the background. ├─●─┤ is the win rate and its "
        "95% interval, on a scale from 0 to 100%. Length counts every prompt that would wait for a player."
    )
    KEY_HELP = (
        ("← → p", "the sensible bot or the random one; each keeps its figures"),
        ("enter c", "cancel the simulation, or go on from where it stopped"),
    )

    _redraw_is_due = False

    def compose(self) -> ComposeResult:
        yield Horizontal(*(DrawingPane(classes="column") for _ in RULESETS))
        yield DrawingPane(id="progress")

    def reset(self, comparison: Comparison) -> None:
        super().reset(comparison)
        self._policy: Policy = "sensible"
        self._counts_by_policy = {
            policy: {ruleset_info: RunCounts() for ruleset_info in comparison.houses}
            for policy in ("sensible", "random")
        }

    @property
    def counts_by_ruleset(self) -> dict[RulesetInfo, RunCounts]:
        return self._counts_by_policy[self._policy]

    @property
    def unfinished(self) -> bool:
        return any(counts.runs < RUNS for counts in self.counts_by_ruleset.values())

    @property
    def hints(self) -> KeyHints:
        bots = ("←→", "random play" if self._policy == "sensible" else "sensible play")
        if self.unfinished:
            return ("enter", "cancel" if self.simulating else "go on"), bots
        return (bots,)

    async def press(self, key: str) -> None:
        if key in ("p", "left", "right"):
            self._policy = "random" if self._policy == "sensible" else "sensible"
            self.resume_simulation()
        elif key in ("c", "enter"):
            self.toggle_simulation()
        self.redraw()

    def start_workers(self) -> None:
        specs = [self.comparison.simulation_spec(ruleset_info, self._policy) for ruleset_info in self.counts_by_ruleset]
        played = {ruleset_info: counts.runs for ruleset_info, counts in self.counts_by_ruleset.items()}
        run_in_background(self, partial(batches, specs, RUNS, played=played), self._add_batch, self.show_error)

    @property
    def _total_runs(self) -> int:
        return sum(counts.runs for counts in self.counts_by_ruleset.values())

    def _add_batch(self, batch: tuple[RulesetInfo, RunCounts]) -> None:
        ruleset_info, counts = batch
        self.counts_by_ruleset[ruleset_info].add(counts)
        self.simulating = self.unfinished
        if not self.simulating or self._total_runs < RUNS // 10:
            self.redraw()
        elif not self._redraw_is_due:
            # A few times a second is as smooth as it needs to be, and leaves the screen free for keys.
            self._redraw_is_due = True
            self.set_timer(0.25, self.redraw)

    def redraw(self) -> None:
        self._redraw_is_due = False
        panes = self.query(".column").results(DrawingPane)
        for pane, (ruleset_info, counts) in zip(panes, self.counts_by_ruleset.items(), strict=True):
            pane.border_title = self.column_title(ruleset_info)
            pane.drawing = partial(_column_lines, counts, self.simulating, bool(self.comparison.content_set.adventure))
        line = progress_line(self._total_runs, RUNS * len(self.counts_by_ruleset), self.simulating)
        self.show_progress(line + styled(f" · {self._policy} play", FAINT))


def _column_lines(
    counts: RunCounts, simulating: bool, is_adventure: bool, width: int, height: int
) -> Iterable[Content]:
    if not counts.runs:
        yield styled("The bots set out." if simulating else "No crawls yet.", FAINT)
        return
    roomy = height >= ROOMY_HEIGHT
    low, high = counts.interval
    gap = [BLANK] if roomy else []
    won = styled("Won ", FOCUS) + styled(percent(Fraction(counts.wins, counts.runs)), "bold")
    interval = f"{low:.1%} to {high:.1%}"
    if won.cell_length + 1 + len(interval) > width:
        interval = f"{100 * low:.0f}-{high:.0%}"
    yield spread(won, styled(interval, FAINT), width)
    yield from (interval_bar(low, counts.win_rate, high, width), *gap)
    yield spread(
        styled("Length ", FOCUS) + styled(str(counts.length(0.5)), "bold"),
        styled(f"95% ≤ {counts.length(0.95)}", FAINT),
        width,
    )
    yield from _length_chart(counts, width, 6 if roomy else 2)
    yield from (spread(styled("0", FAINT), styled(f"{LONGEST}+ decisions", FAINT), width), *gap)
    yield from _deadliest_rooms(counts, width) if is_adventure else _survival(counts, width)
    yield from (*gap, styled("Lost to", FOCUS))
    for cause, runs in most_common(counts.losses):
        share = runs / (counts.runs - counts.wins)
        yield labelled_bar(cause, share, percent(Fraction(share)), width, "$error", label_width=min(width // 2 + 1, 17))


def _survival(counts: RunCounts, width: int) -> Iterable[Content]:
    yield styled("Alive after room", FOCUS)
    for room, share in enumerate(counts.survival(), start=1):
        yield labelled_bar(str(room), share, percent(Fraction(share)), width, "$success", label_width=2)


def _deadliest_rooms(counts: RunCounts, width: int) -> Iterable[Content]:
    """An adventure's rooms come in no fixed order. Each bar is a share of all the runs."""
    yield styled("Parties lost in", FOCUS)
    for room, runs in most_common(counts.defeats)[:ROOMS_SHOWN]:
        share = Fraction(runs, counts.runs)
        yield labelled_bar(room, float(share), percent(share), width, "$error", label_width=min(width // 2 + 1, 17))


def _length_chart(counts: RunCounts, width: int, rows: int) -> Iterable[Content]:
    per_column = LONGEST / width
    columns = [0.0] * width
    for decisions, runs in counts.decisions.items():
        # Each length is spread over the columns that it covers, or their uneven widths would show as teeth.
        start = min(decisions, LONGEST - 1) / per_column
        first = min(int(start), width - 1)
        inside = min((first + 1 - start) * per_column, 1)
        columns[first] += runs * inside
        columns[min(first + 1, width - 1)] += runs * (1 - inside)
    return (styled(line, "$secondary") for line in column_chart([runs / max(columns) for runs in columns], rows))
