"""Rating the decisions of a finished crawl, so that bad luck can be told from a bad choice."""

from collections.abc import Callable, Generator, Sequence
from fractions import Fraction
from functools import partial
from itertools import groupby

from attrs import frozen

from dungeon_tui.analysis.coach import Estimate, Position
from dungeon_tui.analysis.solver import Solver, TooLargeError
from dungeon_tui.analysis.workers import in_parallel
from dungeon_tui.rules.core.steps import Action, Choice, Ending

MOVE_SAMPLES = range(60)
DOOR_SAMPLES = range(80)


@frozen
class PlayedMove:
    position: Position
    action: Action


@frozen
class RatedMove:
    """The chance of winning the fight after the move that was made, and after the best one that was found."""

    chosen: Estimate
    best: Estimate
    better: Action  # the move that gives `best`, which may be the chosen one

    @property
    def cost(self) -> Fraction:
        """The chance that the decision gave away, or 0 if sampling error could explain the gap."""
        cost = self.best.chance - self.chosen.chance
        return cost if cost > max(self.best.margin, self.chosen.margin) else Fraction(0)


@frozen
class Gamble:
    """A move outside a fight that the dice decided, and where it left the party."""

    move: PlayedMove
    after: Position


@frozen
class RatedGamble:
    """The chance of winning the whole crawl before a gamble's dice fell, and after."""

    before: Estimate
    after: Estimate


Findings = list[Estimate] | list[RatedMove] | list[RatedGamble]


def review(
    doors: Sequence[PlayedMove], moves: Sequence[PlayedMove], gambles: Sequence[Gamble] = ()
) -> Generator[Findings, None, None]:
    """Yield the bot's chance of winning the crawl from each door, then the moves' ratings, then the gambles'."""
    jobs: list[Callable[[], Findings]] = [partial(_chance_from_door, door) for door in doors]
    if moves and moves[0].position.crawl.ruleset.solvable:
        # The moves of a fight share their positions, so one worker solves them all.
        for _, fight in groupby(moves, key=lambda move: move.position.game.progress.room):
            jobs.append(partial(_rate_fight, list(fight)))
    else:
        jobs += [partial(_rate_by_sampling, [move]) for move in moves]
    jobs += [partial(_rate_gamble, gamble) for gamble in gambles]
    return in_parallel(jobs)


def _chance_from_door(door: PlayedMove) -> list[Estimate]:
    return [door.position.sampled(door.action, DOOR_SAMPLES, whole_crawl=True)]


def _rate_gamble(gamble: Gamble) -> list[RatedGamble]:
    before = gamble.move.position.sampled(gamble.move.action, DOOR_SAMPLES, whole_crawl=True)
    position = gamble.after
    asked = position.crawl.pending(position.game)
    if isinstance(asked, Ending):
        return [RatedGamble(before, Estimate(Fraction(asked.won)))]
    action = position.ruleset_info.bot().choose(position.crawl, position.game, _choice_at(position), may_flee=True)
    return [RatedGamble(before, position.sampled(action, DOOR_SAMPLES, whole_crawl=True))]


def _rate_fight(moves: Sequence[PlayedMove]) -> list[RatedMove]:
    """Rate the moves exactly from the last, which is the easiest, until the solver gives up. Sample the rest."""
    solver = moves[0].position.solver()
    ratings: list[RatedMove] = []
    for index in reversed(range(len(moves))):
        try:
            ratings.insert(0, _solved_rating(solver, moves[index]))
        except TooLargeError:
            return _rate_by_sampling(moves[: index + 1]) + ratings
    return ratings


def _solved_rating(solver: Solver, move: PlayedMove) -> RatedMove:
    chance_after = partial(solver.after, move.position.game.state)
    # The player's move is listed first, so that it wins a tie.
    best = max([move.action, *_choice_at(move.position).legal], key=chance_after)
    return RatedMove(chosen=Estimate(chance_after(move.action)), best=Estimate(chance_after(best)), better=best)


def _rate_by_sampling(moves: Sequence[PlayedMove]) -> list[RatedMove]:
    return [_sampled_rating(move) for move in moves]


def _sampled_rating(move: PlayedMove) -> RatedMove:
    """Sampling every option would be too slow, so the player's move is compared only with the bot's."""
    position = move.position
    chosen = position.sampled(move.action, MOVE_SAMPLES)
    bot_action = position.ruleset_info.bot().choose(position.crawl, position.game, _choice_at(position), may_flee=False)
    if bot_action.key != move.action.key:
        bot_estimate = position.sampled(bot_action, MOVE_SAMPLES)
        if bot_estimate.chance > chosen.chance:
            return RatedMove(chosen=chosen, best=bot_estimate, better=bot_action)
    return RatedMove(chosen=chosen, best=chosen, better=move.action)


def _choice_at(position: Position) -> Choice:
    choice = position.crawl.pending(position.game)
    assert isinstance(choice, Choice)
    return choice
