"""A ruleset's closed vocabulary: the moments, conditions and outcomes that its effects may be written with."""

from collections.abc import Callable, Collection, Sequence
from pkgutil import resolve_name
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from dungeon_tui.rules.core.base_book import Argument, NamedEffects, Phrase
from dungeon_tui.rules.core.dice import Dice
from dungeon_tui.rules.core.protocols import B, S
from dungeon_tui.rules.core.steps import StepContext
from dungeon_tui.rules.core.views import Stake

NOBODY = -1
# What may follow a word, besides the name of a table in the book, whose ids it then takes, or a tuple of choices.
NOTHING, NUMBER, SHIFT, DICE = "", "a number", "a number with its sign", "a number or dice"
AMOUNT = "amount"  # stands for the moment's own amount wherever a number can

# A happening only sets outcomes off. The others ask effects for a number, or whether they allow or prevent something.
MomentKind = Literal["happening", "number", "allow", "prevent"]
Takes = str | tuple[str, ...]


class Occasion(NamedTuple):
    """Who and what a moment is about. Heroes and foes are indexes into the state."""

    hero: int = NOBODY
    foe: int = NOBODY
    ally: int = NOBODY  # a second hero, such as the one who is healed
    amount: int = 0
    facts: tuple[str, ...] = ()  # whatever else is true of it, such as `doubles`
    source: str = ""  # the name of the relic, or the like, whose effect is running


class MomentWord(NamedTuple):
    text: str
    kind: MomentKind
    has: tuple[str, ...]  # the fields of its occasions that are filled in, and the facts that they may have


class Word(NamedTuple):
    """A condition or an outcome. `$N` in its text stands for its argument."""

    text: str
    takes: Takes
    needs: tuple[str, ...]  # what the moment must have
    function: Callable[..., Any]
    stakes: Callable[[Any, Any, Occasion], Sequence[Stake]] | None = None  # the odds to show, if a player chooses it

    def argument(self, phrase: Phrase, occasion: Occasion) -> Argument:
        argument = phrase.argument
        if argument == AMOUNT and self.takes in (NUMBER, SHIFT, DICE):
            argument = occasion.amount
        if self.takes == DICE and isinstance(argument, int):
            return Dice(0, 1, argument)
        return argument


Condition = Callable[[B, S, Occasion, Any], bool]
Outcome = Callable[[StepContext[B, S], Occasion, Any], None]
NumberChange = Callable[[B, S, Occasion, Any, int], int]
F = TypeVar("F", bound=Callable[..., Any])


class Vocabulary(Generic[B, S]):
    """Words are added with the decorators. `check` and the docs take their lists from here."""

    def __init__(
        self,
        traits: Callable[[B, S, int], Sequence[NamedEffects]],
        ground: Callable[[B, S], NamedEffects | None],
        trait_rule: str,
        ground_rule: str,
        borne_moments: Callable[[B], Collection[str]] | None = None,
    ) -> None:
        """`traits` gives a foe's, and `ground` the room's. The two rules are their entries in the rulebook."""
        self.traits = traits
        # Every moment that some trait or ground of a book can wait for. With it, other moments cost almost nothing.
        self.borne_moments = borne_moments or (lambda book: self.moments)
        self.ground = ground
        self.trait_rule = trait_rule
        self.ground_rule = ground_rule
        self.moments: dict[str, MomentWord] = {}
        self.conditions: dict[str, Word] = {}
        self.outcomes: dict[str, Word] = {}
        self.number_changes: dict[str, Word] = {}  # the outcomes that answer a moment's question

    def __reduce__(self) -> tuple[Any, ...]:
        """Steps that hold it are sent to worker processes, and its words cannot be pickled. So it goes by name, and
        must be the `VOCABULARY` of the module that defines its `traits`."""
        return resolve_name, (f"{self.traits.__module__}:VOCABULARY",)

    def condition(self, word: str, text: str, takes: Takes = NOTHING, needs: str = "") -> Callable[[F], F]:
        """Add a `Condition`. Its text completes "only if"."""
        return _adding(self.conditions, word, text, takes, needs)

    def fact(self, word: str, text: str) -> None:
        """Add a condition that holds when the occasion lists it among its facts."""
        self.condition(word, text, needs=word)(lambda book, state, occasion, _: word in occasion.facts)

    def outcome(
        self,
        word: str,
        text: str,
        takes: Takes = NOTHING,
        needs: str = "",
        stakes: Callable[[B, S, Occasion], Sequence[Stake]] | None = None,
    ) -> Callable[[F], F]:
        """Add an `Outcome`. Its hero or foe may have fallen by the time that it runs."""
        return _adding(self.outcomes, word, text, takes, needs, stakes)

    def number_change(self, word: str, text: str, takes: Takes = NOTHING, needs: str = "number") -> Callable[[F], F]:
        """Add a `NumberChange`, which is given the number so far. Its needs include the kind of moment."""
        return _adding(self.number_changes, word, text, takes, needs)

    def holds(self, phrase: Phrase, book: B, state: S, occasion: Occasion) -> bool:
        word = self.conditions[phrase.word]
        argument = word.argument(phrase, occasion) if word.takes else NOTHING
        return bool(word.function(book, state, occasion, argument)) != phrase.negated

    def condition_text(self, phrase: Phrase, book: B) -> str:
        """Such as `only if the foe is undead`. An entry of the book goes by its name, and not by its id."""
        word, argument = self.conditions[phrase.word], str(phrase.argument)
        if isinstance(word.takes, str) and word.takes not in (NOTHING, NUMBER, SHIFT, DICE):
            argument = getattr(book, word.takes)[argument].name
        text = word.text.replace("$N", argument)
        return f"not if {text}" if phrase.negated else f"only if {text}"


def _adding(
    words: dict[str, Word], word: str, text: str, takes: Takes, needs: str, stakes: Any = None
) -> Callable[[F], F]:
    def add(function: F) -> F:
        assert word not in words, word
        words[word] = Word(text, takes, tuple(needs.split()), function, stakes)
        return function

    return add
