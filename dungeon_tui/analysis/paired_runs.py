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
    runs: int = 0
    won_before: int = 0
    gained: int = 0  # seeds that only the changed rules won
    lost: int = 0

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
        """Agresti and Min's, at 95%, for paired runs. Only the seeds whose result changed add any doubt."""
        gained, lost, runs = self.gained + 0.5, self.lost + 0.5, self.runs + 2
        middle, reach = (gained - lost) / runs, Z_95 * sqrt(gained + lost - (gained - lost) ** 2 / runs) / runs
        return max(middle - reach, -1), min(middle + reach, 1)

    @property
    def is_noise(self) -> bool:
        low, high = self.interval
        return low <= 0 <= high


def _play_both(before: SimulationSpec, after: SimulationSpec, runs: range) -> tuple[RulesetInfo, Difference]:
    results = [(play_run(before, run).wins, play_run(after, run).wins) for run in runs]
    won_before = sum(won for won, _ in results)
    return after.ruleset_info, Difference(len(results), won_before, results.count((0, 1)), results.count((1, 0)))


def differences(
    pairs: Sequence[tuple[SimulationSpec, SimulationSpec]], runs: int, played: Mapping[RulesetInfo, int] = {}
) -> Generator[tuple[RulesetInfo, Difference], None, None]:
    """The runs of every pair, a few of each in turn, going on after those already `played`."""
    return in_parallel(
        partial(_play_both, before, after, batch)
        for batch in in_batches(runs)
        for before, after in pairs
        if batch.start > played.get(after.ruleset_info, 0)
    )
