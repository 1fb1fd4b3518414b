"""Exact chances, found by running the rules down every branch. No rule is written a second time here."""

import heapq
from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from itertools import count

from attrs import frozen

from dungeon_tui.rules.core.protocols import StateLike
from dungeon_tui.rules.core.ruleset import Ruleset
from dungeon_tui.rules.core.steps import Answer, Offer, Roll, Step, StepContext
from dungeon_tui.rules.core.tones import Tag, Tone
from dungeon_tui.rules.core.views import Stake


@frozen(cache_hash=True)  # Hashing a state is slow, and a branch is looked up several times.
class _Branch:
    """One way that the action may have gone so far. Equal branches are merged, which keeps their number small."""

    state: StateLike
    steps: tuple[Step, ...]  # those still waiting
    met: frozenset[int]  # the indexes of the stakes that were met on the way


class Odds:
    """The chances of `stakes` if `answer` is given at `start`, to the end of the action and with offers declined.

    A screen can spread the work out between keys: each turn of `working()` runs the rules once, and `chances()` does
    whatever is left.
    """

    def __init__(self, ruleset: Ruleset, start: StepContext, answer: Answer, stakes: tuple[Stake, ...] = ()) -> None:
        self._ruleset = ruleset
        self._start = start
        self._answer = answer
        self._stakes = stakes
        self._chances = [Fraction(0)] * len(stakes)
        self._work = self._explore_each_card()
        self.done = not stakes

    def working(self) -> Iterator[None]:
        return self._work

    def chances(self) -> list[Fraction]:
        """One for each stake. For a stake with `mean_of`, it is the expected total."""
        for _ in self._work:
            pass
        return self._chances

    def outcomes(self, card: str = "") -> dict[StateLike, Fraction]:
        """Every state that the action can end in, with its chance. With a `card`, steps for other cards are skipped."""
        finished: list[tuple[_Branch, Fraction]] = []
        for _ in self._explore({}, card, finished):
            pass
        chances: dict[StateLike, Fraction] = defaultdict(Fraction)
        for branch, chance in finished:
            chances[branch.state] += chance
        return dict(chances)

    def _explore_each_card(self) -> Iterator[None]:
        """An area effect is worked out for one target at a time, as the targets' fates together would be too many."""
        for card in dict.fromkeys(stake.card for stake in self._stakes):
            stakes = {index: stake for index, stake in enumerate(self._stakes) if stake.card == card}
            finished: list[tuple[_Branch, Fraction]] = []
            yield from self._explore(stakes, card, finished)
            for branch, chance in finished:
                for index in branch.met:
                    self._chances[index] += chance
        self.done = True

    def _explore(self, stakes: dict[int, Stake], card: str, finished: list[tuple[_Branch, Fraction]]) -> Iterator[None]:
        """Fill `finished` with the branches that the action ends in, yielding after each run of the rules."""
        waiting: dict[_Branch, Fraction] = {}
        # The branch with most work left is taken first, so that it can catch up with others and merge with them.
        heap: list[tuple[int, int, _Branch]] = []
        tie_breaker = count()

        def follow(parent: _Branch, answer: Answer, chance: Fraction) -> None:
            branch = self._advance(parent, answer, chance, stakes, card)
            every_stake_met = bool(stakes) and len(branch.met) == len(stakes)
            if every_stake_met or not branch.steps:
                finished.append((branch, chance))
            elif branch in waiting:
                waiting[branch] += chance
            else:
                waiting[branch] = chance
                work_left = sum(step.work for step in branch.steps)
                heapq.heappush(heap, (-work_left, next(tie_breaker), branch))

        follow(_Branch(self._start.state, self._start.steps, frozenset()), self._answer, Fraction(1))
        while heap:
            _, _, branch = heapq.heappop(heap)
            chance = waiting.pop(branch)
            roll = StepContext(self._start.book, branch.state, branch.steps).asking()
            assert isinstance(roll, Roll)
            throws = roll.dice.sides**roll.dice.count
            for faces, ways in roll.reading.ways(roll.dice):
                follow(branch, faces, chance * Fraction(ways, throws))
                yield

    def _advance(
        self, branch: _Branch, answer: Answer, chance: Fraction, stakes: dict[int, Stake], card: str
    ) -> _Branch:
        """Run the rules from one roll to the next. Expected totals are added up here, as their events happen."""
        context = StepContext(self._start.book, branch.state, branch.steps)
        context.answer(answer)
        _run_to_a_roll(context, card)
        if not context.steps:
            self._ruleset.settle(context)
        met = branch.met
        for index, stake in stakes.items():
            for event in filter(stake.met_by, context.events):
                if stake.mean_of:
                    self._chances[index] += chance * getattr(event, stake.mean_of)
                else:
                    met |= {index}
        return _Branch(context.state, context.steps, met)


def _run_to_a_roll(context: StepContext, card: str) -> None:
    """Decline any offers, and skip the steps that cannot matter to `card`."""
    while context.steps:
        if card and any(step.touches_only not in ("", card) for step in context.steps):
            context.steps = tuple(step for step in context.steps if step.touches_only in ("", card))
            context.run_steps()
        elif isinstance(offer := context.steps[0], Offer):
            context.answer(offer.declined(context.book, context.state))
        else:
            return


def chance_tags(stakes: tuple[Stake, ...], chances: list[Fraction]) -> list[Tag]:
    """Tags such as `67% hit`. A good outcome that cannot happen is left out, unless it is the first stake."""
    tags = []
    figures = list(zip(stakes, chances, strict=False))
    summed_up = [chance for stake, chance in figures if stake.sums_up and chance]
    for index, (stake, chance) in enumerate(figures):
        is_part_of_sum = stake.bad and not stake.sums_up and chance in summed_up
        if not is_part_of_sum and (chance or index == 0 or (stake.bad and not stake.sums_up)):
            figure = f"{float(chance):.1f}" if stake.mean_of else percent(chance)
            tags.append(Tag(f"{figure} {stake.label}", Tone.BAD if stake.bad else Tone.GOOD))
    return tags


def percent(chance: Fraction, places: int = 0) -> str:
    """The chance as a percentage. One that would wrongly round to 0% or 100% is given as `<1%` or `>99%`."""
    whole = 100 * 10**places
    parts = round(chance * whole)  # Halves go to the even side, so that a chance and its opposite add up to 100%.
    prefix = ""
    if parts == 0 and chance > 0:
        prefix, parts = "<", 1
    elif parts == whole and chance < 1:
        prefix, parts = ">", whole - 1
    return f"{prefix}{100 * parts / whole:.{places}f}%"
