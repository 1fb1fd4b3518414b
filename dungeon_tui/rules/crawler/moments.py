"""The moments at which this ruleset lets effects in. `vocabulary/` has the conditions and outcomes."""

from collections.abc import Iterable, Sequence
from functools import partial

from dungeon_tui.rules.core.base_book import Argument, NamedEffects
from dungeon_tui.rules.core.effects.moments import Moment
from dungeon_tui.rules.core.effects.shared_words import SharedWords
from dungeon_tui.rules.core.effects.sources import Listener
from dungeon_tui.rules.core.effects.vocabulary import Occasion, Vocabulary
from dungeon_tui.rules.core.memo import cache_per_book
from dungeon_tui.rules.core.views import Stake
from dungeon_tui.rules.crawler.book import Book
from dungeon_tui.rules.crawler.shorthand import KNACK_MOMENTS
from dungeon_tui.rules.crawler.state import State


def _traits(book: Book, state: State, index: int) -> Sequence[NamedEffects]:
    foe = state.foes[index]
    if not foe.traits:
        return foe.knacks.as_effects
    return (*foe.knacks.as_effects, *(book.traits[trait] for trait in foe.traits))


def _ground(book: Book, state: State) -> NamedEffects | None:
    ground = state.visit.ground
    return book.grounds[ground].as_effects if ground in book.grounds else None


@cache_per_book
def _borne_moments(book: Book) -> set[str]:
    written = [*book.traits.values(), *(ground.as_effects for ground in book.grounds.values())]
    return KNACK_MOMENTS | {moment for named in written for moment in named.by_moment}


VOCABULARY = Vocabulary[Book, State](_traits, _ground, "CA8", "CA5", borne_moments=_borne_moments)
WORDS = SharedWords(VOCABULARY)
_moment = partial(Moment, VOCABULARY)

_ATTACK = "hero foe weapon melee"
_WOUND = f"{_ATTACK} doubles spell fire"
_BLOW = "hero foe melee"

ROOM_ENTERED = _moment("room-entered", "The party goes into a room.")
ROOM_LEFT = _moment("room-left", "The party leaves a room that it has not run from.")
FIGHT_STARTS = _moment("fight-starts", "A fight begins.")
FOE_APPEARS = _moment("foe-appears", "A foe joins the fight, at its start or later.", "foe")
ROUND_STARTS = _moment("round-starts", "A round of a fight begins.")
ROUND_ENDS = _moment("round-ends", "The foes have had their turn.")
FIGHT_WON = _moment("fight-won", "The last foe is slain, or runs.")
FOE_ALONE = _moment("foe-alone", "One foe is left, and no more are coming.", "foe")

HERO_HITS = _moment(
    "hero-hits", "A hero's weapon has hit. The amount is the HP that the foe lost.", f"{_ATTACK} doubles amount"
)
HERO_MISSES = _moment("hero-misses", "A hero's roll to hit has failed, before any Aim.", f"{_ATTACK} doubles")
FOE_WOUNDED = _moment("foe-wounded", "A foe has lost HP, which is the amount, and lives.", f"{_WOUND} amount")
FOE_SLAIN = _moment("foe-slain", "A foe is slain. The amount is the damage that was left over.", f"{_WOUND} amount")
FOE_HITS = _moment("foe-hits", "A foe's blow has landed. The amount is the HP that the hero lost.", f"{_BLOW} amount")
FOE_MISSES = _moment("foe-misses", "A foe's roll to hit has failed.", _BLOW)
ARMOUR_SOAKS = _moment("armour-soaks", "A hero's armour has taken the amount off a foe's blow.", f"{_BLOW} amount")
HERO_FALLS = _moment("hero-falls", "A hero drops to 0 HP, unless by the party's own Fire Ball.", "hero")
HERO_HEALED = _moment(
    "hero-healed", "A hero has regained the amount in HP. The ally is the healer.", "hero ally amount"
)
SPELL_CAST = _moment("spell-cast", "A hero has paid the amount for a spell, which is yet to work.", "hero spell amount")
SPECIAL_USED = _moment("special-used", "The same, for an adrenaline special.", "hero special amount")
POTION_USED = _moment("potion-used", "A hero gives the ally a potion, or drinks it.", "hero ally")
ROWS_SWAPPED = _moment("rows-swapped", "A hero has swapped into the front row, and the ally out of it.", "hero ally")

TO_HIT = _moment("to-hit", "What is added to a hero's roll to hit.", f"{_ATTACK} spell", "number")
FOE_ARMOUR = _moment("foe-armour", "A foe's armour, against a weapon or a spell.", _WOUND, "number")
DAMAGE_DEALT = _moment("damage-dealt", "The damage that a foe is about to take, after armour.", _WOUND, "number")
FOE_TO_HIT = _moment("foe-to-hit", "What is added to a foe's roll to hit.", _BLOW, "number")
FOE_DAMAGE = _moment("foe-damage", "What is added to a foe's roll for damage.", _BLOW, "number")
HEALING = _moment("healing", "The HP that a hero is about to be healed by.", "hero", "number")
COST = _moment("cost", "The mana that a spell costs, or the adrenaline for a special.", "hero spell special", "number")
ROOM_MANA = _moment("room-mana", "The mana that a caster regains on leaving a room unharmed.", "hero", "number")
LIGHTS = _moment("lights", "How many lights count against the dark. It spends no uses.", kind="number")

HERO_WOULD_MISS = _moment("hero-would-miss", "A hero's weapon is about to miss.", f"{_ATTACK} doubles", "prevent")
HERO_WOULD_FALL = _moment(
    "hero-would-fall",
    "A hero is about to fall, unless by a Fire Ball. If prevented, they keep 1 HP.",
    "hero",
    "prevent",
)
FIRE_WOULD_SPREAD = _moment("fire-would-spread", "A hero's Fire Ball is about to burn the party.", "hero", "prevent")
PAY_IN_BLOOD = _moment(
    "pay-in-blood", "A hero who is short of points pays the rest in HP.", "hero spell special", "allow"
)
TURN_LIVING = _moment(
    "turn-living", "A hero's Turn Undead works on the living too, but not on a boss.", "hero", "allow"
)


@cache_per_book
def is_asked(book: Book, relics: tuple[str, ...], condition: str) -> bool:
    """Whether one of these relics tests the condition, or anything else in the book that could come into play."""
    others = book.house_rules, book.trials, book.traits, book.statuses, book.boss_changes, book.grounds
    effects = [effect for table in others for entry in table.values() for effect in entry.effects]
    effects += [effect for relic in relics for effect in book.relics[relic].effects]
    effects += book.vigil.effects if book.vigil else ()
    return any(phrase.word == condition for effect in effects for phrase in effect.conditions)


def stakes_of(moment: Moment[Book, State], book: Book, state: State, occasion: Occasion) -> tuple[Stake, ...]:
    """The odds to show on an action that would set off whatever waits for this moment."""
    stakes: dict[str, Stake] = {}
    for listener, seen in moment.ready(book, state, occasion):
        for phrase in listener.effect.outcomes:
            if own_stakes := VOCABULARY.outcomes[phrase.word].stakes:
                stakes |= {stake.label: stake for stake in own_stakes(book, state, seen)}
    return tuple(stakes.values())


def arguments_of(ready: Iterable[tuple[Listener, Occasion]], word: str = "") -> list[Argument]:
    """What follows each outcome of these effects, or with `word`, each outcome that begins with it."""
    return [
        phrase.argument for listener, _ in ready for phrase in listener.effect.outcomes if word in ("", phrase.word)
    ]
