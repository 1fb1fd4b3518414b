"""Many crawls played by a bot, and what came of them."""

import os
import signal
from collections import Counter, deque
from collections.abc import Callable, Generator
from concurrent.futures import Future, ProcessPoolExecutor
from math import ceil, sqrt
from typing import Any, Literal

from attrs import define, field, frozen

from dungeon_tui.chance import Stream
from dungeon_tui.rules.core.atlas import Atlas, make_dungeon
from dungeon_tui.rules.core.crawl import Crawl, Game
from dungeon_tui.rules.core.dungeon import DEPTH
from dungeon_tui.rules.core.steps import Action, Choice, Ending, Roll
from dungeon_tui.rules.registry import Listing

Policy = Literal["sensible", "random"]
Chooser = Callable[[Crawl[Any, Any], Game[Any], Choice], Action[Any, Any]]

BATCH = 10
Z_95 = 1.959964


@frozen(kw_only=True)
class Trial:
    """All that a worker needs. Run `n` is the crawl that `play --quick` gives for the seed `SEED-n`."""

    listing: Listing
    book: Any
    atlas: Atlas
    house: Any
    policy: Policy
    seed: str


@define
class Tally:
    """Counts only, so it does not grow with the runs, and batches add up alike in any order."""

    runs: int = 0
    wins: int = 0
    decisions: Counter[int] = field(factory=Counter)
    losses: Counter[str] = field(factory=Counter)
    lost_in_room: Counter[int] = field(factory=Counter)
    used: Counter[str] = field(factory=Counter)

    def add(self, other: "Tally") -> None:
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
        """Wilson's, at 95%, which stays honest near 0 and 1."""
        pull = Z_95**2 / self.runs
        middle = self.win_rate + pull / 2
        reach = Z_95 * sqrt((self.win_rate * (1 - self.win_rate) + pull / 4) / self.runs)
        low, high = ((middle + sign * reach) / (1 + pull) for sign in (-1, 1))
        return 0.0 if not self.wins else low, 1.0 if self.wins == self.runs else high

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


def _at_random(whims: Stream) -> Chooser:
    return lambda crawl, game, choice: (legal := choice.legal)[whims.below(len(legal))]


def play_run(trial: Trial, run: int) -> Tally:
    seed = f"{trial.seed}-{run}"
    crawl = Crawl(trial.listing.ruleset(), trial.book, make_dungeon(trial.atlas, Stream(seed, "map").below))
    choose = trial.listing.bot().choose if trial.policy == "sensible" else _at_random(Stream(seed, "whims"))
    game, dice, decisions, used = crawl.start(trial.house, quick=True), Stream(seed, "dice"), 0, set()
    while not isinstance(asked := crawl.pending(game), Ending):
        if isinstance(asked, Roll):
            game, _ = crawl.advance(game, dice.roll(asked.dice))
        else:
            action = choose(crawl, game, asked)
            decisions += 1
            used.add(action.counted_as)
            game, _ = crawl.advance(game, action)
    tally = Tally(runs=1, wins=asked.won, decisions=Counter([decisions]), used=Counter(used))
    if not asked.won:
        tally.losses[asked.cause] += 1
        tally.lost_in_room[crawl.room(game).depth] += 1
    return tally


def _play_batch(trial: Trial, runs: range) -> Tally:
    tally = Tally()
    for run in runs:
        tally.add(play_run(trial, run))
    return tally


def _leave_interrupts_to_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def batches(trial: Trial, runs: int, workers: int | None = None) -> Generator[Tally, None, None]:
    """The runs, a few at a time, on all cores. Only a few batches are ever in flight, so stopping is prompt."""
    workers = min(workers or os.cpu_count() or 1, ceil(runs / BATCH), 61)  # 61 is the most that Windows allows
    in_flight: deque[Future[Tally]] = deque()
    pool = ProcessPoolExecutor(workers, initializer=_leave_interrupts_to_the_parent)
    try:
        for first in range(1, runs + 1, BATCH):
            in_flight.append(pool.submit(_play_batch, trial, range(first, min(first + BATCH, runs + 1))))
            if len(in_flight) > 2 * workers:
                yield in_flight.popleft().result()
        while in_flight:
            yield in_flight.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
