"""Moments: the named places at which a rule lets effects in."""

from collections.abc import Iterator
from typing import Any, Generic, NamedTuple

from attrs import frozen

from dungeon_tui.rules.core.effects.running import RunEffect, act, can_act
from dungeon_tui.rules.core.effects.sources import Listener, listeners, listeners_among, waiting_list
from dungeon_tui.rules.core.effects.vocabulary import MomentKind, MomentWord, Occasion, Vocabulary
from dungeon_tui.rules.core.protocols import B, S
from dungeon_tui.rules.core.steps import Step, StepContext

ANY_OCCASION = Occasion()


class Change(NamedTuple):
    """What one effect added to a number, under the name that `why` gives it."""

    name: str
    amount: int


class Moment(Generic[B, S]):
    """Making one adds it to the vocabulary. `has` names the parts and facts of its occasions, with spaces between.

    A rule that acts calls `happen`, `apply` or `grant`, which spend uses and run outcomes. A caption, an objection or
    a bot calls `changes`, `value` or `granted_by`, which give the same answers and change nothing.
    """

    def __init__(
        self, vocabulary: Vocabulary[B, S], name: str, text: str, has: str = "", kind: MomentKind = "happening"
    ) -> None:
        self.vocabulary = vocabulary
        self.name = name
        self._waiting = waiting_list(vocabulary).of
        vocabulary.moments[name] = MomentWord(text, kind, tuple(has.split()))

    # A step may hold a moment, and so be copied with it or sent to a worker process.

    def __reduce__(self) -> tuple[Any, ...]:
        text, kind, has = self.vocabulary.moments[self.name]
        return Moment, (self.vocabulary, self.name, text, " ".join(has), kind)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Moment) and (self.vocabulary, self.name) == (other.vocabulary, other.name)

    def __hash__(self) -> int:
        return hash(self.name)

    def is_awaited(self, book: B, state: S, occasion: Occasion = ANY_OCCASION, condition: str = "") -> bool:
        """Whether any effect in play waits for it, or with `condition`, any that tests that word."""
        for listener, _ in listeners(self.vocabulary, self.name, book, state, occasion):
            if not condition or any(phrase.word == condition for phrase in listener.effect.conditions):
                return True
        return False

    def ready(self, book: B, state: S, occasion: Occasion) -> list[tuple[Listener, Occasion]]:
        """The effects that would act now."""
        found: list[tuple[Listener, Occasion]] = []
        waiting = self._waiting(book, state.carried).get(self.name)
        if waiting is None:
            return found
        for listener, seen in listeners_among(waiting, self.vocabulary, self.name, book, state, occasion):
            if can_act(listener, state.carried):
                for one in _for_each(listener, state, seen) if listener.effect.each else (seen,):
                    for phrase in listener.effect.conditions:
                        if not self.vocabulary.holds(phrase, book, state, one):
                            break
                    else:
                        found.append((listener, one))
        return found

    # A happening.

    def happen(self, context: StepContext[B, S], occasion: Occasion = ANY_OCCASION) -> None:
        for listener, seen in self.ready(context.book, context.state, occasion):
            context.enqueue(RunEffect(self.vocabulary, listener, seen))

    def step(self, occasion: Occasion = ANY_OCCASION) -> "Happen[B, S]":
        """For a moment that comes after other steps."""
        return Happen(self, occasion)

    # A number.

    def changes(self, book: B, state: S, base: int, occasion: Occasion = ANY_OCCASION) -> list[Change]:
        if not (ready := self.ready(book, state, occasion)):
            return []
        answers = self._answers(book, state, base, ready)
        return [Change(listener.source.name, amount) for listener, _, amount in answers if amount]

    def value(self, book: B, state: S, base: int, occasion: Occasion = ANY_OCCASION) -> int:
        if ready := self.ready(book, state, occasion):
            for _, _, amount in self._answers(book, state, base, ready):
                base += amount
        return base

    def apply(self, context: StepContext[B, S], base: int, occasion: Occasion = ANY_OCCASION) -> list[Change]:
        changes: list[Change] = []
        if not (ready := self.ready(context.book, context.state, occasion)):
            return changes
        for listener, seen, amount in self._answers(context.book, context.state, base, ready):
            act(self.vocabulary, context, listener, seen)
            if amount:
                changes.append(Change(listener.source.name, amount))
        return changes

    # Something to allow or prevent, which is a number that starts at 0 and that the first effect to answer sets to 1.

    def granted_by(self, book: B, state: S, occasion: Occasion = ANY_OCCASION) -> str:
        """The name of whatever allows or prevents it, or an empty string."""
        changes = self.changes(book, state, 0, occasion)
        return changes[0].name if changes else ""

    def grant(self, context: StepContext[B, S], occasion: Occasion = ANY_OCCASION) -> str:
        changes = self.apply(context, 0, occasion)
        return changes[0].name if changes else ""

    def _answers(
        self, book: B, state: S, value: int, ready: list[tuple[Listener, Occasion]]
    ) -> list[tuple[Listener, Occasion, int]]:
        """Each effect that acts, with what it adds. One that would leave the number as it is keeps its use."""
        answers: list[tuple[Listener, Occasion, int]] = []
        for listener, seen in ready:
            if listener.effect.uses and listener.uses_left(state.carried) <= [one[0] for one in answers].count(
                listener
            ):
                continue
            before, answered = value, False
            for phrase in listener.effect.outcomes:
                if word := self.vocabulary.number_changes.get(phrase.word):
                    value, answered = word.function(book, state, seen, word.argument(phrase, seen), value), True
            if value != before or not answered:
                answers.append((listener, seen, value - before))
        return answers


def _for_each(listener: Listener, state: S, occasion: Occasion) -> Iterator[Occasion]:
    match listener.effect.each:
        case "hero":
            yield from (occasion._replace(hero=hero) for hero in state.standing)
        case "fallen-hero":
            fallen = (hero for hero in range(len(state.heroes)) if hero not in state.standing)
            yield from (occasion._replace(hero=hero) for hero in fallen)
        case "foe":
            yield from (occasion._replace(foe=foe) for foe in state.living_foes)


@frozen
class Happen(Step[B, S]):
    moment: Moment[B, S]
    occasion: Occasion

    def run(self, context: StepContext[B, S]) -> None:
        self.moment.happen(context, self.occasion)
