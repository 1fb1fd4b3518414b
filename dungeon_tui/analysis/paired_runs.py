"""What a change of rules does to the win rate, measured on the same seeds."""

from collections.abc import Generator, Mapping, Sequence
from functools import partial
from math import sqrt

from attrs import define

from dungeon_tui.analysis.simulation import Z_95, SimulationSpec, in_batches, play_run
from dungeon_tui.analysis.workers import Parcel, in_parallel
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


def _play_both(pair: Parcel[tuple[SimulationSpec, SimulationSpec]], runs: range) -> tuple[RulesetInfo, Difference]:
    before, after = pair.open()
    difference = Difference(runs=len(runs))
    # The rules keep their caches for one book at a time, so each spec plays all its runs together.
    all_before, all_after = ([play_run(spec, run).wins for run in runs] for spec in (before, after))
    for wins_before, wins_after in zip(all_before, all_after, strict=True):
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
    parcels = [Parcel(pair) for pair in pairs]
    return in_parallel(
        partial(_play_both, parcel, batch)
        for batch in in_batches(runs)
        for (_, after), parcel in zip(pairs, parcels, strict=True)
        if batch.start > played.get(after.ruleset_info, 0)
    )
