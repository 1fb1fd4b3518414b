"""The chance of winning the fight in hand after each option: solved where that is possible, and else sampled.

It never peeks. It throws dice of its own, and draws the room's hidden lot afresh for every sample.
"""

from collections.abc import Generator, Sequence
from concurrent.futures import wait
from contextlib import closing
from fractions import Fraction
from functools import partial
from itertools import pairwise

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
FIRST_SAMPLES = 5  # few, so that on a slow machine every option has a figure before any is sharpened
SAMPLES_AT_A_TIME = 20
DOUBT = Fraction(1, 1000)
PATIENCE = 0.5  # seconds to wait for the solver before sampling in the meantime

_last_solver: list[Solver] = []


@frozen
class Estimate:
    """With no `samples`, it is exact."""

    chance: Fraction
    samples: int = 0

    @property
    def margin(self) -> float:
        """How far the truth may lie from it, at 95%."""
        if not self.samples:
            return 0
        low, high = wilson_interval(int(self.chance * self.samples), self.samples)
        return max(high - float(self.chance), float(self.chance) - low)

    @property
    def rounded(self) -> str:
        """No number of samples makes a thing certain."""
        return percent(min(max(self.chance, DOUBT), 1 - DOUBT) if self.samples else self.chance)

    def __add__(self, other: "Estimate") -> "Estimate":
        samples = self.samples + other.samples
        return Estimate((self.chance * self.samples + other.chance * other.samples) / samples, samples)

    def __str__(self) -> str:
        return f"{self.rounded} ±{100 * self.margin:.0f}" if self.samples else self.rounded


@frozen
class Position:
    """A decision, with all that a worker needs to weigh it."""

    ruleset_info: RulesetInfo
    crawl: Crawl
    game: CrawlState

    def solver(self) -> Solver:
        """The last one is kept: once a fight is solved, all its later decisions are too."""
        room = self.crawl.room(self.game)
        if not (_last_solver and _last_solver[0].is_for(self.crawl, room)):
            _last_solver[:] = [Solver(self.crawl, room)]
        return _last_solver[0]

    def sampled(self, action: Action, samples: range, *, whole_crawl: bool = False) -> Estimate:
        """Sample `n` has the same dice whatever the action, so that luck does not rank the options."""
        wins = sum(self._wins(action, sample, whole_crawl) for sample in samples)
        return Estimate(Fraction(wins, len(samples)), len(samples))

    def _wins(self, action: Action, sample: int, whole_crawl: bool) -> bool:
        dice, game, dungeon, bot = (
            RandomStream(str(sample), "coach"),
            self.game,
            self.crawl.dungeon,
            self.ruleset_info.bot(),
        )
        lot = dice.below(LOTS)
        rooms = tuple(evolve(room, lot=lot) if room.id == game.progress.room else room for room in dungeon.rooms)
        crawl = evolve(self.crawl, dungeon=evolve(dungeon, rooms=rooms))
        while True:
            game, events = crawl.advance(game, action, dice.roll)
            asked = crawl.pending(game)
            if isinstance(asked, Ending):
                return asked.won
            if not whole_crawl and game.state.round == 0:
                return RoomFled() not in events
            assert isinstance(asked, Choice)  # never a roll, as `advance` throws them all
            action = bot.choose(crawl, game, asked, may_flee=whole_crawl)


def _solved(position: Position, actions: Sequence[Action]) -> dict[str, Estimate]:
    try:
        solver = position.solver()
        return {action.key: Estimate(solver.after(position.game.state, action)) for action in actions}
    except TooLargeError:
        return {}


def _sampled(position: Position, action: Action, samples: range) -> tuple[str, Estimate]:
    return action.key, position.sampled(action, samples)


def hints(position: Position, actions: Sequence[Action]) -> Generator[dict[str, Estimate], None, None]:
    """Estimates by the actions' keys, sharper each time."""
    exact = on_one_worker(partial(_solved, position, actions)) if position.crawl.ruleset.solvable else None

    def solved(patience: float) -> dict[str, Estimate]:
        return exact.result() if exact and wait([exact], patience).done else {}

    found: dict[str, Estimate] = {}
    stops = 0, FIRST_SAMPLES, *range(SAMPLES_AT_A_TIME, SAMPLES + 1, SAMPLES_AT_A_TIME)
    rounds = (range(first, stop) for first, stop in pairwise(stops))
    jobs = (partial(_sampled, position, action, samples) for samples in rounds for action in actions)
    if not solved(PATIENCE):
        with closing(in_parallel(jobs)) as coming:
            for key, estimate in coming:
                found = found | {key: found[key] + estimate if key in found else estimate}
                yield found
                if solved(0):
                    break
    while exact and not wait([exact], PATIENCE).done:
        yield found
    yield solved(0) or found
