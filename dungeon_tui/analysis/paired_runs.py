"""What a change of rules does to the win rate, measured on the same seeds."""

from collections.abc import Generator, Mapping, Sequence
from functools import partial
from math import sqrt

from attrs import define

from dungeon_tui.analysis.simulation import Z_95, SimulationSpec, in_batches, play_run
from dungeon_tui.analysis.workers import in_parallel
from dungeon_tui.rules.registry import RulesetInfo


@define
class Difference:
    """The results of playing each seed twice, before and after a change of rules."""

    runs: int = 0
    won_before: int = 0
    gained: int = 0  # seeds that only the changed rules won
    lost: int = 0  # seeds that only the unchanged rules won

    def add(self, other: "Difference") -> None:
        self.runs += other.runs
        self.won_before += other.won_before
        self.gained += other.gained
        self.lost += other.lost

    @property
    def change(self) -> float:
        return (self.gained - self.lost) / self.runs

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% confidence interval of `change`, by Agresti and Min's method for paired results."""
        gained = self.gained + 0.5
        lost = self.lost + 0.5
        runs = self.runs + 2
        centre = (gained - lost) / runs
        spread = Z_95 * sqrt(gained + lost - (gained - lost) ** 2 / runs) / runs
        return max(centre - spread, -1), min(centre + spread, 1)

    @property
    def is_noise(self) -> bool:
        """Whether luck alone could explain the change."""
        low, high = self.interval
        return low <= 0 <= high


def _play_both(before: SimulationSpec, after: SimulationSpec, runs: range) -> tuple[RulesetInfo, Difference]:
    difference = Difference(runs=len(runs))
    for run in runs:
        wins_before = play_run(before, run).wins
        wins_after = play_run(after, run).wins
        difference.won_before += wins_before
        if wins_after > wins_before:
            difference.gained += 1
        elif wins_after < wins_before:
            difference.lost += 1
    return after.ruleset_info, difference


def differences(
    pairs: Sequence[tuple[SimulationSpec, SimulationSpec]], runs: int, played: Mapping[RulesetInfo, int] = {}
) -> Generator[tuple[RulesetInfo, Difference], None, None]:
    """As `simulation.batches`, for pairs of specs from before and after a change."""
    return in_parallel(
        partial(_play_both, before, after, batch)
        for batch in in_batches(runs)
        for before, after in pairs
        if batch.start > played.get(after.ruleset_info, 0)
    )
