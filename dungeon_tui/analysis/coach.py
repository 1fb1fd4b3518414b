"""The chance of winning the present fight after each option: solved where that is possible, and otherwise sampled.

The coach knows no more than the player. It throws dice of its own, and redraws the room's hidden `lot` for each sample.
"""

from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import wait
from contextlib import closing
from fractions import Fraction
from functools import partial
from itertools import islice, pairwise
from threading import current_thread, main_thread

from attrs import evolve, frozen

from dungeon_tui.analysis.odds import percent
from dungeon_tui.analysis.simulation import wilson_interval
from dungeon_tui.analysis.solver import Solver, TooLargeError
from dungeon_tui.analysis.workers import in_parallel, on_one_worker
from dungeon_tui.random_stream import RandomStream
from dungeon_tui.rules.core.atlas import LOTS
from dungeon_tui.rules.core.crawl import Crawl, CrawlState
from dungeon_tui.rules.core.progress import RoomFled
from dungeon_tui.rules.core.steps import Action, Choice, Ending
from dungeon_tui.rules.registry import RulesetInfo

SAMPLES = 200
FIRST_SAMPLES = 5  # These are few, so that on a slow machine every option soon has a rough figure.
SAMPLES_AT_A_TIME = 20
FIRST_OPTIONS = 6  # how many get their first samples without waiting for a worker, where that can be done
LEAST_DOUBT = Fraction(1, 1000)  # how close a sampled chance may be shown to 0 or 1
# Seconds to wait for the solver before sampling in the meantime. It is enough for a fight that it has solved already.
SOLVER_WAIT = 0.05
LONGEST_SILENCE = 0.5  # seconds between two yields, while only the solver is at work

_last_solver: Solver | None = None


@frozen
class Estimate:
    """A chance, and the number of samples behind it. With no samples, it is exact."""

    chance: Fraction
    samples: int = 0

    @property
    def margin(self) -> float:
        """How far the true chance may lie from this one, with 95% confidence."""
        if not self.samples:
            return 0
        low, high = wilson_interval(int(self.chance * self.samples), self.samples)
        return max(high - float(self.chance), float(self.chance) - low)

    @property
    def rounded(self) -> str:
        """The chance as a percentage. A sampled one is never 0% or 100%, as no number of samples proves that."""
        if not self.samples:
            return percent(self.chance)
        return percent(min(max(self.chance, LEAST_DOUBT), 1 - LEAST_DOUBT))

    def __add__(self, other: "Estimate") -> "Estimate":
        samples = self.samples + other.samples
        return Estimate((self.chance * self.samples + other.chance * other.samples) / samples, samples)

    def __str__(self) -> str:
        return f"{self.rounded} ±{100 * self.margin:.0f}" if self.samples else self.rounded


@frozen
class Position:
    """A point of decision in a crawl, with all that a worker process needs to rate its options."""

    ruleset_info: RulesetInfo
    crawl: Crawl
    game: CrawlState

    def solver(self) -> Solver:
        """A solver for this fight. The last one is reused, as solving a decision solves all that can follow it."""
        global _last_solver
        room = self.crawl.room(self.game)
        if _last_solver is None or not _last_solver.is_for(self.crawl, room):
            _last_solver = Solver(self.crawl, room)
        return _last_solver

    def sampled(self, action: Action, samples: range, *, whole_crawl: bool = False) -> Estimate:
        """How often the bot goes on to win the fight, or the whole crawl, after this action.

        Sample `n` has the same dice whatever the action, so that luck does not rank the options.
        """
        wins = [sample for sample in samples if self._is_won(action, sample, whole_crawl=whole_crawl)]
        return Estimate(Fraction(len(wins), len(samples)), len(samples))

    def _is_won(self, action: Action, sample: int, *, whole_crawl: bool) -> bool:
        dice = RandomStream(str(sample), "coach")
        crawl = self._crawl_with_lot(dice.below(LOTS))
        bot = self.ruleset_info.bot()
        game = self.game
        while True:
            game, events = crawl.advance(game, action, dice.roll)
            asked = crawl.pending(game)
            if isinstance(asked, Ending):
                # An adventure may end badly after a fight that was won, and the figures must not give that away.
                return (
                    asked.won
                    if whole_crawl
                    else not crawl.ruleset.defeat_cause(game.state) and RoomFled() not in events
                )
            if not whole_crawl and game.state.round == 0:
                return RoomFled() not in events
            assert isinstance(asked, Choice)  # It is never a roll, as `advance` throws them all.
            action = bot.choose(crawl, game, asked, may_flee=whole_crawl)

    def _crawl_with_lot(self, lot: int) -> Crawl:
        """The crawl with another draw of whatever the present room hides."""
        dungeon = self.crawl.dungeon
        rooms = tuple(evolve(room, lot=lot) if room.id == self.game.progress.room else room for room in dungeon.rooms)
        return evolve(self.crawl, dungeon=evolve(dungeon, rooms=rooms))


def hints(position: Position, actions: Sequence[Action]) -> Generator[dict[str, Estimate], None, None]:
    """Yield the estimates so far, by the actions' keys, again and again. The last is the best."""
    solving = None
    if position.crawl.ruleset.solvable:
        solving = on_one_worker(partial(_solve, position, actions))

    def solution(timeout: float) -> dict[str, Estimate]:
        """The exact figures. They are empty if there is no solver, or it is still at work, or it gave up."""
        if solving and wait([solving], timeout).done:
            return solving.result()
        return {}

    estimates: dict[str, Estimate] = {}
    if not solution(SOLVER_WAIT):
        jobs = (partial(_sample, position, action, samples) for samples in _sample_batches() for action in actions)
        with closing(_sample_results(jobs)) as results:
            for key, estimate in results:
                total = estimates[key] + estimate if key in estimates else estimate
                estimates = {**estimates, key: total}  # The caller may still hold the last dictionary.
                yield estimates
                if solution(0):
                    break
    # Yielding while the solver works lets the caller stop waiting for it.
    while solving and not wait([solving], LONGEST_SILENCE).done:
        yield estimates
    yield solution(0) or estimates


def _sample_results(jobs: Iterator[Callable[[], tuple[str, Estimate]]]) -> Generator[tuple[str, Estimate], None, None]:
    """Starting a worker is slow. In the main thread there is no screen to keep moving, so it does the first itself."""
    if current_thread() is main_thread():
        yield from (job() for job in islice(jobs, FIRST_OPTIONS))
    yield from in_parallel(jobs)


def _solve(position: Position, actions: Sequence[Action]) -> dict[str, Estimate]:
    try:
        solver = position.solver()
        return {action.key: Estimate(solver.after(position.game.state, action)) for action in actions}
    except TooLargeError:
        return {}


def _sample(position: Position, action: Action, samples: range) -> tuple[str, Estimate]:
    return action.key, position.sampled(action, samples)


def _sample_batches() -> list[range]:
    bounds = 0, FIRST_SAMPLES, *range(SAMPLES_AT_A_TIME, SAMPLES + 1, SAMPLES_AT_A_TIME)
    return [range(start, stop) for start, stop in pairwise(bounds)]
