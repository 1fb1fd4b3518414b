"""The moments, conditions and outcomes that every ruleset's vocabulary begins with."""

from collections.abc import Callable
from functools import partial
from typing import Any, Generic, get_args

from attrs import define, frozen

from dungeon_tui.rules.core.carried import HeldStatus, Side
from dungeon_tui.rules.core.effects.moments import Moment
from dungeon_tui.rules.core.effects.running import change_carried
from dungeon_tui.rules.core.effects.sources import EFFECT_RULE
from dungeon_tui.rules.core.effects.vocabulary import NOTHING, NUMBER, SHIFT, Occasion, Vocabulary
from dungeon_tui.rules.core.events import Event
from dungeon_tui.rules.core.progress import Scouted
from dungeon_tui.rules.core.protocols import B, BookLike, S, StateLike
from dungeon_tui.rules.core.steps import StepContext

# Each word's text, what it takes, and what it makes of the number so far and its argument.
_NUMBER_CHANGES: dict[str, tuple[str, str, Callable[[int, int], int]]] = {
    "add": ("adds $N to the number", SHIFT, lambda value, n: value + n),
    "subtract": ("takes $N off the number", NUMBER, lambda value, n: value - n),
    "set": ("makes the number $N", SHIFT, lambda value, n: n),
    "at-least": ("raises the number to $N, if it is lower", SHIFT, max),
    "at-most": ("lowers the number to $N, if it is higher", SHIFT, min),
    "double": ("doubles the number", NOTHING, lambda value, _: 2 * value),
    "halve": ("halves the number, rounding up", NOTHING, lambda value, _: (value + 1) // 2),
}
# Each word's text, and what it asks of the state and its argument.
_COUNTS: dict[str, tuple[str, Callable[[StateLike, int], bool]]] = {
    "round": ("it is round $N", lambda state, n: state.round == n),
    "round-at-least": ("it is round $N or later", lambda state, n: state.round >= n),
    "foes-at-least": ("$N or more foes are up", lambda state, n: len(state.living_foes) >= n),
    "heroes-at-least": ("$N or more heroes stand", lambda state, n: len(state.standing) >= n),
    "relics-at-least": ("the party has $N or more relics", lambda state, n: len(state.carried.relics) >= n),
}


@frozen
class StatusGiven(Event):
    rule = EFFECT_RULE
    who: str
    status: str


@define(init=False, slots=False, unsafe_hash=True)  # Steps hold it, and a copy of a step must equal the step.
class SharedWords(Generic[B, S]):
    """Adds the shared words to a vocabulary, and holds the moments that shared code announces."""

    vocabulary: Vocabulary[B, S]

    def __init__(self, vocabulary: Vocabulary[B, S]) -> None:
        self.vocabulary = vocabulary
        moment = partial(Moment, vocabulary)
        self.set_out = moment("set-out", "The party takes its first door.")
        self.relic_taken = moment("relic-taken", "The party comes by this very relic, or sets out with it.")
        self.relic_choices = moment("relic-choices", "How many relics a room offers, from 1 to 4.", kind="number")
        self.used = moment("used", "The player has a hero use the relic.", "hero")
        self.used_on_foe = moment("used-on-foe", "The same, on a foe.", "hero foe")
        self.used_on_ally = moment("used-on-ally", "The same, on any hero, who is then the ally.", "hero ally")
        _add_number_changes(vocabulary)
        _add_conditions(vocabulary)
        for side in get_args(Side):
            _add_status_words(vocabulary, side)
        vocabulary.outcome("scout", "puts the rooms ahead on the map")(lambda context, *_: context.emit(Scouted()))


def _add_number_changes(vocabulary: Vocabulary[Any, Any]) -> None:
    for word, (text, takes, change) in _NUMBER_CHANGES.items():
        vocabulary.number_change(word, text, takes)(lambda book, state, at, n, value, change=change: change(value, n))
    vocabulary.number_change("allow", "allows it", needs="allow")(lambda *_: 1)
    vocabulary.number_change("prevent", "prevents it", needs="prevent")(lambda *_: 1)


def _add_conditions(vocabulary: Vocabulary[Any, Any]) -> None:
    for word, (text, test) in _COUNTS.items():
        vocabulary.condition(word, text, NUMBER)(lambda book, state, at, n, test=test: test(state, n))

    @vocabulary.condition("fighting", "there is a fight")
    def fighting(book: BookLike, state: StateLike, at: Occasion, _: str) -> bool:
        return bool(state.living_foes)

    @vocabulary.condition("amount-at-least", "the amount is $N or more", NUMBER, "amount")
    def amount_at_least(book: BookLike, state: StateLike, at: Occasion, least: int) -> bool:
        return at.amount >= least

    @vocabulary.condition("carries", "the party carries $N", "relics")
    def carries(book: BookLike, state: StateLike, at: Occasion, relic: str) -> bool:
        return relic in state.carried.relics


def _add_status_words(vocabulary: Vocabulary[Any, Any], side: Side) -> None:
    needs = "" if side == "party" else side

    def held(state: StateLike, at: Occasion, status: str) -> HeldStatus:
        if side == "party":
            return HeldStatus(status, side)
        bearer = state.heroes[at.hero] if side == "hero" else state.foes[at.foe]
        return HeldStatus(status, side, bearer.name)

    @vocabulary.condition(f"{side}-is", f"the {side} is $N", "statuses", needs)
    def has(book: BookLike, state: StateLike, at: Occasion, status: str) -> bool:
        return held(state, at, status) in state.carried.statuses

    @vocabulary.outcome(f"make-{side}", f"gives the {side} the status $N", "statuses", needs)
    def give(context: StepContext, at: Occasion, status: str) -> None:
        new, statuses = held(context.state, at, status), context.state.carried.statuses
        if statuses.count(new) < context.book.statuses[status].stacks:
            change_carried(context, statuses=tuple(sorted((*statuses, new))))
            context.emit(StatusGiven(new.bearer or "The party", context.book.statuses[status].name))

    @vocabulary.outcome(f"clear-{side}", f"takes the status $N off the {side}", "statuses", needs)
    def clear(context: StepContext, at: Occasion, status: str) -> None:
        gone = held(context.state, at, status)
        change_carried(context, statuses=tuple(one for one in context.state.carried.statuses if one != gone))
