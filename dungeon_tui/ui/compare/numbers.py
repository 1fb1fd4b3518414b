"""View 3: charts that fill in as the bots play."""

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
from dungeon_tui.ui.background import in_background, stop_background
from dungeon_tui.ui.compare.view import CompareView, DrawingPane, Hints, interval_bar, labelled_bar, progress_line
from dungeon_tui.ui.theme import FAINT, FOCUS, styled
from dungeon_tui.ui.widgets.base import BLANK, spread
from dungeon_tui.ui.widgets.gauges import column_chart

RUNS = 1000
LONGEST = 120  # decisions; the length chart's right edge
ROOMY = 30


class NumbersView(CompareView):
    TITLE = "Numbers"
    ABOUT = (
        f"A bot plays the same {RUNS:,} dungeons under each ruleset, in the background. ├─●─┤ is the win rate and its "
        "95% interval, on a scale from 0 to 100%. Length counts every prompt that would wait for a player."
    )
    KEYS = (
        ("← → p", "the sensible bot or the random one; each keeps its figures"),
        ("enter c", "cancel the simulation, or go on from where it stopped"),
    )

    _going = False
    _due = False

    def compose(self) -> ComposeResult:
        yield Horizontal(*(DrawingPane(classes="column") for _ in RULESETS))
        yield DrawingPane(id="progress")

    def reset(self, comparison: Comparison) -> None:
        super().reset(comparison)
        self._policy: Policy = "sensible"
        self._played = {policy: {one: RunCounts() for one in comparison.houses} for policy in ("sensible", "random")}
        self._cancelled, self._error = False, ""

    @property
    def _tallies(self) -> dict[RulesetInfo, RunCounts]:
        return self._played[self._policy]

    @property
    def _unfinished(self) -> bool:
        return any(tally.runs < RUNS for tally in self._tallies.values())

    @property
    def hints(self) -> Hints:
        bots = ("←→", "random play" if self._policy == "sensible" else "sensible play")
        if self._unfinished:
            return ("enter", "cancel" if self._going else "go on"), bots
        return (bots,)

    def open(self) -> None:
        if not (self._going or self._cancelled or self._error):
            self._go_on()
        self._show()

    def leave(self) -> None:
        stop_background(self)
        self._going = False

    async def press(self, key: str) -> None:
        if key in ("p", "left", "right"):
            self._policy = "random" if self._policy == "sensible" else "sensible"
            self._go_on()
        elif key in ("c", "enter") and self._going:
            self.leave()
            self._cancelled = True
        elif key in ("c", "enter"):
            self._go_on()
        self._show()

    def _go_on(self) -> None:
        stop_background(self)
        self._going, self._cancelled, self._error = self._unfinished, False, ""
        if self._going:
            trials = [self.comparison.simulation_spec(ruleset_info, self._policy) for ruleset_info in self._tallies]
            played = {ruleset_info: tally.runs for ruleset_info, tally in self._tallies.items()}
            in_background(self, partial(batches, trials, RUNS, played=played), self._take)

    def _take(self, result: tuple[RulesetInfo, RunCounts] | str) -> None:
        if isinstance(result, str):
            self._error = result
        else:
            self._tallies[result[0]].add(result[1])
        self._going = not self._error and self._unfinished
        if not self._going or sum(tally.runs for tally in self._tallies.values()) < RUNS // 10:
            self._show()
        elif not self._due:
            # A few times a second is as smooth as it needs to be, and leaves the screen free for keys.
            self._due = True
            self.set_timer(0.25, self._show)

    def _show(self) -> None:
        self._due = False
        for pane, (ruleset_info, tally) in zip(
            self.query(".column").results(DrawingPane), self._tallies.items(), strict=True
        ):
            pane.drawing, pane.border_title = partial(_column, tally, self._going), self.heading(ruleset_info)
        line = progress_line(
            sum(tally.runs for tally in self._tallies.values()), RUNS * len(self._tallies), self._going
        )
        line = styled(f" {self._error}", "$error") if self._error else line + styled(f" · {self._policy} play", FAINT)
        self.query_one("#progress", DrawingPane).drawing = lambda width, height: [line]
        self.post_message(self.Changed())


def _column(tally: RunCounts, going: bool, width: int, height: int) -> Iterable[Content]:
    if not tally.runs:
        yield styled("The bots set out." if going else "No crawls yet.", FAINT)
        return
    roomy, (low, high) = height >= ROOMY, tally.interval
    gap = [BLANK] * roomy
    yield spread(
        styled("Won ", FOCUS) + styled(percent(Fraction(tally.wins, tally.runs)), "bold"),
        styled(f"{low:.1%} to {high:.1%}", FAINT),
        width,
    )
    yield from (interval_bar(low, tally.win_rate, high, width), *gap)
    yield spread(
        styled("Length ", FOCUS) + styled(str(tally.length(0.5)), "bold"),
        styled(f"95% ≤ {tally.length(0.95)}", FAINT),
        width,
    )
    yield from _lengths(tally, width, 6 if roomy else 2)
    yield from (spread(styled("0", FAINT), styled(f"{LONGEST}+ decisions", FAINT), width), *gap)
    yield styled("Alive after room", FOCUS)
    for room, share in enumerate(tally.survival(), start=1):
        yield labelled_bar(str(room), share, percent(Fraction(share)), width, "$success", labels=2)
    yield from (*gap, styled("Lost to", FOCUS))
    for cause, runs in most_common(tally.losses):
        share = runs / (tally.runs - tally.wins)
        yield labelled_bar(cause, share, percent(Fraction(share)), width, "$error", labels=min(width // 2 + 1, 17))


def _lengths(tally: RunCounts, width: int, rows: int) -> Iterable[Content]:
    per_column = LONGEST / width
    columns = [0.0] * width
    for decisions, runs in tally.decisions.items():
        # Each length is spread over the columns that it covers, or their uneven widths would show as teeth.
        start = min(decisions, LONGEST - 1) / per_column
        first = min(int(start), width - 1)
        inside = min((first + 1 - start) * per_column, 1)
        columns[first] += runs * inside
        columns[min(first + 1, width - 1)] += runs * (1 - inside)
    return (styled(line, "$secondary") for line in column_chart([runs / max(columns) for runs in columns], rows))
