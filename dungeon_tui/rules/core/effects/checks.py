"""Checking a book's effects against its ruleset's vocabulary. Every fault is named, with the nearest valid word."""

from collections.abc import Collection, Iterator
from typing import Any

from attrs import fields_dict

from dungeon_tui.rules.core.base_book import Effect, NamedEffects, Phrase, Relic
from dungeon_tui.rules.core.dice import Dice
from dungeon_tui.rules.core.effects.vocabulary import AMOUNT, DICE, NOTHING, NUMBER, SHIFT, Vocabulary, Word
from dungeon_tui.rules.core.errors import unknown_name
from dungeon_tui.rules.core.pack_checks import KeyPath, Problem
from dungeon_tui.rules.core.protocols import BookLike

LARGEST_NUMBER = 99
MOST_DICE, MOST_SIDES = 4, 20  # The odds follow every total of an effect's dice.
_RELIC_MOMENTS = ("relic-taken", "used", "used-on-foe", "used-on-ally")


def effect_problems(vocabulary: Vocabulary[Any, Any], book: BookLike, foe_tables: Collection[str]) -> Iterator[Problem]:
    """`foe_tables` names the book's tables whose entries are traits, and so always have a foe to speak of."""
    for key, entry in entries_with_effects(book):
        bearers = {"foe"} if key[0] in foe_tables else set()
        if key[0] == "statuses":
            bearers = _status_bearers(book, str(key[1]))
        for number, effect in enumerate(entry.effects, start=1):
            for at, text in _faults(vocabulary, book, effect, bearers, isinstance(entry, Relic)):
                yield Problem((*key, "effects", number, *at), text)
    for name, relic in book.relics.items():
        for number, text in enumerate(relic.suits, start=1):
            for fault in _phrase_faults(Phrase.parse(text), "condition", vocabulary.conditions, book, "suits", set()):
                yield Problem(("relics", name, "suits", number), fault)
        for other in (other for other in relic.goes_with if other not in book.relics):
            yield Problem(("relics", name, "goes_with", other), str(unknown_name("relic", other, book.relics)))


def entries_with_effects(book: BookLike) -> Iterator[tuple[KeyPath, Any]]:
    """Everything in the book that has effects, with its key."""
    for table in fields_dict(type(book)):
        value = getattr(book, table)
        if isinstance(value, NamedEffects):
            yield (table,), value
        elif isinstance(value, dict):
            yield from (((table, name), entry) for name, entry in value.items() if hasattr(entry, "effects"))


def _status_bearers(book: BookLike, status: str) -> set[str]:
    """A status can speak of its hero or its foe only if it is never given to anyone else."""
    outcomes = (
        phrase for _, entry in entries_with_effects(book) for effect in entry.effects for phrase in effect.outcomes
    )
    sides = {
        phrase.word.removeprefix("make-")
        for phrase in outcomes
        if phrase.word.startswith("make-") and phrase.argument == status
    }
    if not sides:
        return {"hero", "foe"}
    return sides if len(sides) == 1 else set()


def _faults(
    vocabulary: Vocabulary[Any, Any], book: BookLike, effect: Effect, bearers: set[str], in_relic: bool
) -> Iterator[tuple[KeyPath, str]]:
    has = None  # With an unknown moment, the other words are still looked up.
    if moment := vocabulary.moments.get(effect.moment):
        has = {moment.kind, *moment.has, *bearers, effect.each.removeprefix("fallen-")}
    elif effect.when:
        yield ("when",), str(unknown_name("moment", effect.moment, vocabulary.moments))
    if effect.moment in _RELIC_MOMENTS and not in_relic:
        yield ("when",), f"only a relic has the moment {effect.moment}"
    if effect.moment.startswith("used") and not effect.uses:
        yield (), "lacks uses, which bounds an effect that the player chooses"
    if effect.moment.startswith("used") and effect.each:
        yield (
            ("each",),
            "has no meaning in an effect that the player chooses; used-on-foe and used-on-ally give targets",
        )
    for number, phrase in enumerate(effect.conditions, start=1):
        for fault in _phrase_faults(phrase, "condition", vocabulary.conditions, book, effect.moment, has):
            yield ("if", number), fault
    outcomes = vocabulary.outcomes | vocabulary.number_changes
    for number, phrase in enumerate(effect.outcomes, start=1):
        if phrase.negated:
            yield ("then", number), "only a condition can begin with not"
        for fault in _phrase_faults(phrase, "outcome", outcomes, book, effect.moment, has):
            yield ("then", number), fault


def _phrase_faults(
    phrase: Phrase, noun: str, words: dict[str, Word], book: BookLike, moment: str, has: set[str] | None
) -> Iterator[str]:
    word = words.get(phrase.word)
    if word is None:
        yield str(unknown_name(noun, phrase.word, words))
        return
    if fault := _argument_fault(phrase, word, book):
        yield fault
    needs = list(word.needs)
    if phrase.argument == AMOUNT and word.takes in (NUMBER, SHIFT, DICE):
        needs.append(AMOUNT)
    for need in needs:
        if has is not None and need not in has:
            yield _lack(phrase.word, need, moment)


def _lack(word: str, need: str, moment: str) -> str:
    if need in ("hero", "foe"):
        return f'{word} needs a {need}, and {moment} has none; each = "{need}" tries every one'
    if need in ("ally", AMOUNT):
        return f"{word} needs an {need}, and {moment} has none"
    if need == "number":
        return f"{word} changes a number, and {moment} is not one"
    return f"{word} has no meaning at {moment}"


def _argument_fault(phrase: Phrase, word: Word, book: BookLike) -> str:
    argument, takes = phrase.argument, word.takes
    if takes == NOTHING:
        return "" if argument == "" else f"{phrase.word} takes nothing after it"
    if takes not in (NUMBER, SHIFT, DICE):
        known = takes if isinstance(takes, tuple) else getattr(book, takes)
        if str(argument) in known:
            return ""
        return str(unknown_name("name", str(argument), known, lead=f"{phrase.word} is given the unknown"))
    least = -LARGEST_NUMBER if takes == SHIFT else 0
    if argument == AMOUNT or (isinstance(argument, int) and least <= argument <= LARGEST_NUMBER):
        return ""
    if takes != DICE:
        return f"{phrase.word} takes a number from {least} to {LARGEST_NUMBER}"
    is_small_dice = isinstance(argument, Dice) and argument.count <= MOST_DICE and argument.sides <= MOST_SIDES
    if isinstance(argument, Dice) and is_small_dice and 0 <= argument.count + argument.bonus <= LARGEST_NUMBER:
        return ""
    return f"{phrase.word} takes a number up to {LARGEST_NUMBER}, or dice up to {MOST_DICE}d{MOST_SIDES}"
