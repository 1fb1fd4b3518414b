"""Many crawls played by a bot, and what came of them."""

from collections import Counter
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from functools import partial
from math import ceil, sqrt
from typing import Any, Literal

from attrs import define, field, frozen

from dungeon_tui.analysis.workers import in_parallel
from dungeon_tui.random_stream import RandomStream, dungeon_for_seed
from dungeon_tui.rules.core.atlas import Atlas
from dungeon_tui.rules.core.crawl import Crawl, CrawlState
from dungeon_tui.rules.core.dungeon import DEPTH
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.protocols import BookLike
from dungeon_tui.rules.core.steps import Action, Choice, Ending
from dungeon_tui.rules.registry import RulesetInfo

Policy = Literal["sensible", "random"]
Chooser = Callable[[Crawl, CrawlState, Choice], Action]

BATCH = 10
LONGEST_CRAWL = 20_000  # decisions
Z_95 = 1.959964


def wilson_interval(wins: int, runs: int) -> tuple[float, float]:
    """A rate's 95% interval, by the method that stays honest near 0 and 1."""
    rate, pull = wins / runs, Z_95**2 / runs
    reach = Z_95 * sqrt((rate * (1 - rate) + pull / 4) / runs)
    low, high = ((rate + pull / 2 + sign * reach) / (1 + pull) for sign in (-1, 1))
    return low if wins else 0.0, high if wins < runs else 1.0


@frozen(kw_only=True)
class SimulationSpec:
    """All that a worker needs. Run `n` is the crawl that `play --quick` gives for the seed `SEED-n`."""

    ruleset_info: RulesetInfo
    book: BookLike
    atlas: Atlas
    house: Any
    policy: Policy
    seed: str


@define
class RunCounts:
    """Counts only, so it does not grow with the runs, and batches add up alike in any order."""

    runs: int = 0
    wins: int = 0
    decisions: Counter[int] = field(factory=Counter)
    losses: Counter[str] = field(factory=Counter)
    lost_in_room: Counter[int] = field(factory=Counter)
    used: Counter[str] = field(factory=Counter)

    def add(self, other: "RunCounts") -> None:
        self.runs += other.runs
        self.wins += other.wins
        self.decisions += other.decisions
        self.losses += other.losses
        self.lost_in_room += other.lost_in_room
        self.used += other.used

    @property
    def win_rate(self) -> float:
        return self.wins / self.runs

    @property
    def interval(self) -> tuple[float, float]:
        return wilson_interval(self.wins, self.runs)

    def length(self, share: float) -> int:
        """The fewest decisions within which that share of the runs ended."""
        left = ceil(share * self.runs)
        for decisions, runs in sorted(self.decisions.items()):
            if (left := left - runs) <= 0:
                return decisions
        raise ValueError("there are no runs")

    def survival(self) -> list[float]:
        """The share still alive after each room."""
        lost = (sum(runs for room, runs in self.lost_in_room.items() if room <= depth) for depth in range(1, DEPTH + 1))
        return [1 - runs / self.runs for runs in lost]


def _at_random(whims: RandomStream) -> Chooser:
    return lambda crawl, game, choice: (legal := choice.legal)[whims.below(len(legal))]


def play_run(trial: SimulationSpec, run: int) -> RunCounts:
    try:
        return play_out(trial, run)
    except (LookupError, ValueError, ArithmeticError) as error:
        cause = f"there is no {error}" if isinstance(error, KeyError) else error
        raise RefusedError(f"{trial.ruleset_info.id} cannot be played with this content: {cause}") from error


def play_out(trial: SimulationSpec, run: int, choose: Chooser | None = None) -> RunCounts:
    seed = f"{trial.seed}-{run}"
    crawl = Crawl(trial.ruleset_info.ruleset(), trial.book, dungeon_for_seed(trial.atlas, seed))
    choose = choose or (
        trial.ruleset_info.bot().choose if trial.policy == "sensible" else _at_random(RandomStream(seed, "whims"))
    )
    game, dice, decisions, used = crawl.start(trial.house, quick=True), RandomStream(seed, "dice"), 0, set()
    while isinstance(asked := crawl.pending(game), Choice):
        action = choose(crawl, game, asked)
        decisions += 1
        if decisions > LONGEST_CRAWL:
            raise ValueError(f"the crawl {seed} does not end")
        used.add(action.counted_as)
        game, _ = crawl.advance(game, action, dice.roll)
    assert isinstance(asked, Ending)  # never a roll, as `advance` throws them all
    tally = RunCounts(runs=1, wins=asked.won, decisions=Counter([decisions]), used=Counter(used))
    if not asked.won:
        tally.losses[asked.cause] += 1
        tally.lost_in_room[crawl.room(game).depth] += 1
    return tally


def _play_batch(trial: SimulationSpec, runs: range) -> tuple[RulesetInfo, RunCounts]:
    tally = RunCounts()
    for run in runs:
        tally.add(play_run(trial, run))
    return trial.ruleset_info, tally


def in_batches(runs: int) -> Iterator[range]:
    return (range(first, min(first + BATCH, runs + 1)) for first in range(1, runs + 1, BATCH))


def batches(
    trials: Sequence[SimulationSpec], runs: int, workers: int | None = None, played: Mapping[RulesetInfo, int] = {}
) -> Generator[tuple[RulesetInfo, RunCounts], None, None]:
    """The runs of every trial, a few of each in turn, going on after those already `played`."""
    jobs = (
        partial(_play_batch, trial, batch)
        for batch in in_batches(runs)
        for trial in trials
        if batch.start > played.get(trial.ruleset_info, 0)
    )
    return in_parallel(jobs, workers)


def most_common(counts: Counter[str]) -> list[tuple[str, int]]:
    return sorted(counts.items(), key=lambda item: (-item[1], item[0]))
