"""A finished crawl, decision by decision: how it stood, how much was luck, and how much was choice."""

from collections.abc import Callable, Generator, Sequence
from fractions import Fraction
from functools import partial
from itertools import groupby

from attrs import frozen

from dungeon_tui.analysis.coach import Estimate, Position
from dungeon_tui.analysis.solver import TooLargeError
from dungeon_tui.analysis.workers import in_parallel
from dungeon_tui.rules.core.steps import Action, Choice

SAMPLES = range(60)
DOOR_SAMPLES = range(80)


@frozen
class PlayedMove:
    position: Position
    action: Action


@frozen
class RatedMove:
    """`best` is the solver's choice, or else the better of the player's and the bot's."""

    chosen: Estimate
    best: Estimate
    better: Action

    @property
    def cost(self) -> Fraction:
        """What the decision gave away, if that is more than sampling could explain."""
        cost = self.best.chance - self.chosen.chance
        return cost if cost > max(self.best.margin, self.chosen.margin) else Fraction(0)


def _choice(position: Position) -> Choice:
    choice = position.crawl.pending(position.game)
    assert isinstance(choice, Choice)
    return choice


def _sample(played: PlayedMove) -> RatedMove:
    position = played.position
    chosen = position.sampled(played.action, SAMPLES)
    bots = position.ruleset_info.bot().choose(position.crawl, position.game, _choice(position), may_flee=False)
    theirs = chosen if bots.key == played.action.key else position.sampled(bots, SAMPLES)
    return (
        RatedMove(chosen, theirs, bots) if theirs.chance > chosen.chance else RatedMove(chosen, chosen, played.action)
    )


def _weigh(run: Sequence[PlayedMove]) -> list[RatedMove]:
    first, weighed = run[0].position, []
    solver = first.solver() if first.crawl.ruleset.solvable else None
    for played in run:
        try:
            if solver:
                after = partial(solver.after, played.position.game.state)
                better = max([played.action, *_choice(played.position).legal], key=after)
                weighed.append(RatedMove(Estimate(after(played.action)), Estimate(after(better)), better))
                continue
        except TooLargeError:
            solver = None
        weighed.append(_sample(played))
    return weighed


def _prospects(door: PlayedMove) -> list[Estimate]:
    return [door.position.sampled(door.action, DOOR_SAMPLES, whole_crawl=True)]


def review(
    doors: Sequence[PlayedMove], moves: Sequence[PlayedMove]
) -> Generator[list[Estimate] | list[RatedMove], None, None]:
    """The bot's chance of winning the crawl from each door, and then the moves' weights, in order."""
    # A solved fight is one job, as its positions recur.
    solvable = moves and moves[0].position.crawl.ruleset.solvable
    runs = groupby(moves, lambda played: played.position.game.progress.room if solvable else id(played))
    jobs: list[Callable[[], list[Estimate] | list[RatedMove]]] = [partial(_prospects, door) for door in doors]
    return in_parallel([*jobs, *(partial(_weigh, list(run)) for _, run in runs)])
