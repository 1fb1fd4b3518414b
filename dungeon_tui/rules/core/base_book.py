"""What every ruleset's book may hold that is written as effects: relics, trials, house rules and the like.

docs/effects.md explains the format, and `effects/` runs it.
"""

import re
from functools import cached_property
from typing import Any, Literal, NamedTuple

from attrs import field, frozen

from dungeon_tui.rules.core.dice import Dice
from dungeon_tui.rules.core.names import with_minus

Span = Literal["round", "room", "crawl"]
BossChange = Literal["wounded", "exposed", "slowed", "roused"]
Argument = int | Dice | str  # an empty string if the word has none


class Phrase(NamedTuple):
    """One condition or outcome, such as `not boss` or `wound 2`."""

    word: str
    argument: Argument
    negated: bool

    @classmethod
    def parse(cls, text: str) -> "Phrase":
        words = with_minus(text).casefold().replace("_", "-").split() or [""]
        negated = len(words) > 1 and words[0] == "not"
        word, *rest = words[1:] if negated else words
        return cls(word, _argument(rest), negated)


def _argument(words: list[str]) -> Argument:
    text = "".join(words)
    if re.fullmatch(r"[+-]?[0-9]{1,9}", text):
        return int(text)
    try:
        return Dice.parse(text)
    except ValueError:
        return "-".join(words)


@frozen(kw_only=True)
class Effect:
    """When a moment comes, if every condition holds, then each outcome follows in turn."""

    when: str  # a moment
    if_: tuple[str, ...] = ()  # conditions
    then: tuple[str, ...]  # outcomes
    each: Literal["", "hero", "fallen-hero", "foe"] = ""  # tries it once for each of these
    uses: int = 0  # how often it can act in each `per`; 0 is without limit
    per: Span = "room"
    label: str = ""  # its line on the menu, if the player chooses when to use it
    quiet: bool = False  # leaves its name out of the log, for outcomes that explain themselves

    @cached_property
    def moment(self) -> str:
        return "-".join(self.when.casefold().replace("_", " ").split())

    @cached_property
    def conditions(self) -> tuple[Phrase, ...]:
        return tuple(map(Phrase.parse, self.if_))

    @cached_property
    def outcomes(self) -> tuple[Phrase, ...]:
        return tuple(map(Phrase.parse, self.then))


@frozen(kw_only=True)
class NamedEffects:
    """Some effects, with the name and the line that the player knows them by."""

    name: str
    text: str
    effects: tuple[Effect, ...] = ()

    @cached_property
    def by_moment(self) -> dict[str, list[tuple[int, Effect]]]:
        """Each effect with its place in the list."""
        found: dict[str, list[tuple[int, Effect]]] = {}
        for index, effect in enumerate(self.effects):
            found.setdefault(effect.moment, []).append((index, effect))
        return found


@frozen(kw_only=True)
class Relic(NamedEffects):
    """D4: an object that the party carries, and that bends a rule."""

    emblem: str = "*"  # one character
    price: str = ""  # says what its effects cost the party, if anything
    suits: tuple[str, ...] = ()  # conditions; a party that fails one is told that the relic is of no use to it
    worth: int = 5  # for the bots: the points of win rate that it adds
    goes_with: dict[str, int] = field(factory=dict)  # for the bots: the further points beside each other relic

    @property
    def text_with_price(self) -> str:
        return f"{self.text} Price: {self.price}" if self.price else self.text


@frozen(kw_only=True)
class Status(NamedEffects):
    """Something that an effect puts on a hero, a foe or the party for a while, such as poison."""

    lasts: Span = "room"
    stacks: int = 1  # how many one bearer can have; its effects act once for each
    good: bool = False  # whether the party is glad of it


@frozen(kw_only=True)
class BaseBook:
    companies: dict[str, Any] = field(factory=dict)  # A ruleset that has them declares this again, with their class.
    relics: dict[str, Relic] = field(factory=dict)
    statuses: dict[str, Status] = field(factory=dict)
    house_rules: dict[str, NamedEffects] = field(factory=dict)  # always in force
    vigil: NamedEffects | None = None  # in force in a dungeon that holds relics, to make up for them
    trials: dict[str, NamedEffects] = field(factory=dict)  # trial N has the first N in force
    boss_changes: dict[BossChange, NamedEffects] = field(factory=dict)  # what a story's token does to the boss
