"""Whether effects tie together a spell's separate rolls, so that the odds cannot take one target at a time."""

from dungeon_tui.rules.core.base_book import Effect, Phrase
from dungeon_tui.rules.core.effects.sources import listeners
from dungeon_tui.rules.core.effects.vocabulary import Occasion
from dungeon_tui.rules.crawler import moments
from dungeon_tui.rules.crawler.book import Book
from dungeon_tui.rules.crawler.state import State

_NUMBERS = moments.FOE_ARMOUR.name, moments.DAMAGE_DEALT.name
_HAPPENINGS = moments.FOE_WOUNDED.name, moments.FOE_SLAIN.name
_NEVER_TRUE_OF_THE_SPELL = {"weapon", "with", "melee", "doubles", "fire"}
# These outcomes set off no other effect and wound nobody.
_HARMLESS = {"gain-points", "gain-gold", "gain-potions", "heal-foe", "raise-foe", "stun-foe"}
_GIVE_A_STATUS = {"make-foe", "make-hero", "make-party"}
# These words read something that a kill, or one of those outcomes, can change.
_LOOK_BEYOND_THE_FOE = {
    "foes-at-least",
    "add-per-kin",
    "gold-at-least",
    "potions-at-least",
    "hero-spent",
    "hero-is",
    "party-is",
}


def may_carry(book: Book, state: State, at: Occasion) -> bool:
    """Whether an effect in play could carry this foe's fate to another target. It errs towards yes."""
    for moment in _NUMBERS + _HAPPENINGS:
        for listener, _ in listeners(moments.VOCABULARY, moment, book, state, at):
            if _could_act(listener.effect) and not _keeps_to_itself(book, listener.effect):
                return True
    return False


def _could_act(effect: Effect) -> bool:
    return not any(phrase.word in _NEVER_TRUE_OF_THE_SPELL and not phrase.negated for phrase in effect.conditions)


def _keeps_to_itself(book: Book, effect: Effect) -> bool:
    if effect.moment in _HAPPENINGS:
        return not effect.each and all(_is_harmless(book, phrase) for phrase in effect.outcomes)
    only_counts = all(phrase.word in moments.VOCABULARY.number_changes for phrase in effect.outcomes)
    words = {phrase.word for phrase in effect.conditions + effect.outcomes}
    return only_counts and not effect.uses and not effect.each and words.isdisjoint(_LOOK_BEYOND_THE_FOE)


def _is_harmless(book: Book, outcome: Phrase) -> bool:
    if outcome.word in _GIVE_A_STATUS:
        return book.statuses[str(outcome.argument)].by_moment.keys().isdisjoint(_NUMBERS + _HAPPENINGS)
    return outcome.word in _HARMLESS
