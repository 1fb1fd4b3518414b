"""Running an effect as steps, so that the odds, undo, the bots and the table need know nothing of effects."""

from typing import Any

from attrs import frozen

from dungeon_tui.rules.core.base_book import Phrase, Span
from dungeon_tui.rules.core.carried import Carried
from dungeon_tui.rules.core.effects.sources import Listener, Source
from dungeon_tui.rules.core.effects.vocabulary import Occasion, Vocabulary
from dungeon_tui.rules.core.events import Event
from dungeon_tui.rules.core.fast_copy import quick_evolve
from dungeon_tui.rules.core.protocols import B, S
from dungeon_tui.rules.core.steps import Step, StepContext

# An effect never sets itself off, even by way of others, and all that it sets off stop at this many.
LONGEST_CHAIN = 12


@frozen
class EffectActed(Event):
    origin: Source
    name: str
    text: str
    only_counted: bool = False  # it changed a number, and did nothing else

    @property
    def cue(self) -> str:
        return "effect-counted" if self.only_counted else "effect-acted"

    @property
    def rules(self) -> tuple[str, ...]:
        return (self.origin.rule,)

    @property
    def source(self) -> str:
        return self.origin.id


def change_carried(context: StepContext[B, S], **changes: Any) -> None:
    context.state = context.state.with_carried(quick_evolve(context.state.carried, changes))


def can_act(listener: Listener, carried: Carried) -> bool:
    if carried.running and (carried.chain >= LONGEST_CHAIN or listener.key in carried.running):
        return False
    return not listener.effect.uses or not listener.is_spent(carried)


def act(vocabulary: Vocabulary[B, S], context: StepContext[B, S], listener: Listener, occasion: Occasion) -> None:
    """Spend a use, say so, and queue those of the effect's outcomes that do more than change a number."""
    source, effect = listener.source, listener.effect
    if effect.uses:
        change_carried(context, spent=tuple(sorted((*context.state.carried.spent, listener.key))))
    outcomes = tuple(phrase for phrase in effect.outcomes if phrase.word in vocabulary.outcomes)
    only_counted = not outcomes and vocabulary.moments[effect.moment].kind == "number"
    if not effect.quiet:
        context.emit(EffectActed(source, source.name, source.text, only_counted))
    if outcomes:
        context.enqueue(RunOutcomes(vocabulary, listener.key, outcomes, occasion._replace(source=source.name)))


@frozen
class RunEffect(Step[B, S]):
    """An effect whose conditions held when its moment came. One before it may have taken its last use since."""

    vocabulary: Vocabulary[B, S]
    listener: Listener
    occasion: Occasion

    def run(self, context: StepContext[B, S]) -> None:
        if can_act(self.listener, context.state.carried):
            act(self.vocabulary, context, self.listener, self.occasion)


@frozen
class RunOutcomes(Step[B, S]):
    """Runs the first outcome that is left, and comes back for the rest once all that it set off is over."""

    vocabulary: Vocabulary[B, S]
    key: str
    left: tuple[Phrase, ...]
    occasion: Occasion
    begun: bool = False

    def run(self, context: StepContext[B, S]) -> None:
        carried = context.state.carried
        if not self.left:
            running = carried.running[:-1]
            change_carried(context, running=running, chain=carried.chain if running else 0)
            return
        if not self.begun:
            change_carried(context, running=(*carried.running, self.key), chain=carried.chain + 1)
        word = self.vocabulary.outcomes[self.left[0].word]
        word.function(context, self.occasion, word.argument(self.left[0], self.occasion))
        context.enqueue(RunOutcomes(self.vocabulary, self.key, self.left[1:], self.occasion, begun=True))


def end_span(context: StepContext[B, S], span: Span) -> None:
    """A ruleset calls this as a round ends and as a room is left. Uses come back, and statuses wear off."""
    carried = context.state.carried
    if not carried.spent and not carried.statuses:
        return
    ended = ("round", span)
    spent = tuple(key for key in carried.spent if not key.startswith(ended))
    statuses = tuple(held for held in carried.statuses if context.book.statuses[held.status].lasts not in ended)
    if span == "room":  # The foes are left behind, and the next ones may have the same names.
        statuses = tuple(held for held in statuses if held.side != "foe")
        spent = tuple(key for key in spent if " of foe " not in key)
    if (spent, statuses) != (carried.spent, carried.statuses):
        change_carried(context, spent=spent, statuses=statuses)
