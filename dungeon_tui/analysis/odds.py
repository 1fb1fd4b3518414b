"""Exact chances, found by running the rules down every branch. No rule is written a second time here."""

import heapq
from collections.abc import Iterator
from fractions import Fraction
from itertools import count
from typing import Any

from dungeon_tui.rules.core.ruleset import Ruleset
from dungeon_tui.rules.core.steps import Answer, Offer, Roll, Step, StepContext
from dungeon_tui.rules.core.views import Stake, Tag, Tone

# A state, the steps still waiting in it, and which stakes were met on the way there.
Branch = tuple[Any, tuple[Step, ...], frozenset[int]]


class Odds:
    """The chances of `stakes` if `answer` is given at `start`, to the end of the action and with offers declined.

    The work can be spread out: each turn of `working()` runs the rules once, and `chances()` does what is left.
    """

    def __init__(self, ruleset: Ruleset, start: StepContext, answer: Answer, stakes: tuple[Stake, ...] = ()) -> None:
        self._ruleset = ruleset
        self._start = start
        self._answer = answer
        self._stakes = stakes
        self._chances = [Fraction(0)] * len(stakes)
        self._work = self._by_card()
        self.done = not stakes

    def working(self) -> Iterator[None]:
        return self._work

    def chances(self) -> list[Fraction]:
        for _ in self._work:
            pass
        return self._chances

    def outcomes(self, card: str = "") -> dict[Any, Fraction]:
        """Every state that the action can end in, with its chance; with a `card`, as far as it concerns that one."""
        ends: dict[Branch, Fraction] = {}
        for _ in self._explore({}, card, ends):
            pass
        return {state: chance for (state, _, _), chance in ends.items()}

    def _by_card(self) -> Iterator[None]:
        for card in dict.fromkeys(stake.card for stake in self._stakes):
            stakes = {at: stake for at, stake in enumerate(self._stakes) if stake.card == card}
            ends: dict[Branch, Fraction] = {}
            yield from self._explore(stakes, card, ends)
            for (_, _, met), chance in ends.items():
                for at in met:
                    self._chances[at] += chance
        self.done = True

    def _explore(self, stakes: dict[int, Stake], card: str, ends: dict[Branch, Fraction]) -> Iterator[None]:
        book = self._start.book
        waiting: dict[Branch, Fraction] = {}
        queue: list[tuple[int, int, Branch]] = []
        arrivals = count()

        def follow(branch: Branch, answer: Answer, chance: Fraction) -> None:
            state, steps, met = branch
            context = StepContext(book, state, steps)
            context.answer(answer)
            _run_to_a_roll(context, card)
            if not context.steps:
                self._ruleset.settle(context)
            for at, stake in stakes.items():
                for event in filter(stake.met_by, context.events):
                    if stake.mean_of:
                        self._chances[at] += chance * getattr(event, stake.mean_of)
                    else:
                        met |= {at}
            decided = stakes and len(met) == len(stakes)
            branch = context.state, context.steps, met
            found = waiting if context.steps and not decided else ends
            if found is waiting and branch not in waiting:
                heapq.heappush(queue, (-sum(step.work for step in context.steps), next(arrivals), branch))
            found[branch] = found.get(branch, 0) + chance

        follow((self._start.state, self._start.steps, frozenset()), self._answer, Fraction(1))
        while queue:
            branch = heapq.heappop(queue)[-1]
            chance = waiting.pop(branch)
            asked = StepContext(book, branch[0], branch[1]).asking()
            assert isinstance(asked, Roll)
            throws = asked.dice.sides**asked.dice.count
            for faces, ways in asked.reading.ways(asked.dice):
                follow(branch, faces, chance * Fraction(ways, throws))
                yield


def _run_to_a_roll(context: StepContext, card: str) -> None:
    """Decline any offers, and skip the steps that cannot matter to `card`."""
    while context.steps:
        if card and any(step.touches_only not in ("", card) for step in context.steps):
            context.steps = tuple(step for step in context.steps if step.touches_only in ("", card))
            context.run_steps()
        elif isinstance(offer := context.steps[0], Offer):
            context.answer(offer.choice(context.book, context.state).default)
        else:
            return


def chance_tags(stakes: tuple[Stake, ...], chances: list[Fraction]) -> list[Tag]:
    """`67% hit`, and so on. Past the first, a good thing that cannot happen goes without saying."""
    return [
        Tag(
            f"{f'{float(chance):.1f}' if stake.mean_of else percent(chance)} {stake.label}",
            Tone.BAD if stake.bad else Tone.GOOD,
        )
        for at, (stake, chance) in enumerate(zip(stakes, chances, strict=False))
        if chance or stake.bad or not at
    ]


def percent(chance: Fraction, places: int = 0) -> str:
    """Rounded, but never to 0% or 100% unless that is the truth."""
    steps = 100 * 10**places
    rounded = round(chance * steps)  # halves go to the even side, so that opposites add up to 100
    shown = min(max(rounded, 1), steps - 1) if 0 < chance < 1 else rounded
    return f"{'<' if shown > rounded else '>' if shown < rounded else ''}{100 * shown / steps:.{places}f}%"
