"""The moments at which these rules let effects in. `vocabulary/` has the conditions and the outcomes."""

from collections.abc import Sequence
from functools import partial

from dungeon_tui.rules.core.effects.moments import Moment
from dungeon_tui.rules.core.effects.shared_words import SharedWords
from dungeon_tui.rules.core.effects.vocabulary import Vocabulary
from dungeon_tui.rules.might_mind_music.book import Book, Ground, Special
from dungeon_tui.rules.might_mind_music.state import State

TRAIT_RULE, GROUND_RULE = "MA6", "MA3"


def _traits(book: Book, state: State, foe: int) -> Sequence[Special]:
    abilities = state.foes[foe].abilities
    if state.carried.traits_run_by == "gm":
        return []
    return [book.traits[ability] for ability in abilities] if abilities else ()


def _ground(book: Book, state: State) -> Ground | None:
    return book.grounds[state.ground].spelled_out if state.ground else None


def _borne_moments(book: Book) -> set[str]:
    """Those that some ability or ground waits for."""
    bearers = [*book.traits.values(), *(ground.spelled_out for ground in book.grounds.values())]
    return {moment for bearer in bearers for moment in bearer.by_moment}


VOCABULARY = Vocabulary[Book, State](_traits, _ground, TRAIT_RULE, GROUND_RULE, _borne_moments)
WORDS = SharedWords(VOCABULARY)

_happening = partial(Moment, VOCABULARY)
_number = partial(Moment, VOCABULARY, kind="number")
_allow = partial(Moment, VOCABULARY, kind="allow")
_prevent = partial(Moment, VOCABULARY, kind="prevent")
_POINTS = "might mind music armour"
_ATTACK = "hero foe paid pressed"

# Rooms and rounds.
ROOM_ENTERED = _happening("room-entered", "The party walks into a room.")
ROOM_LEFT = _happening("room-left", "The party leaves a room by its far side.")
FIGHT_STARTS = _happening("fight-starts", "The foes appear. The amount is the room's danger.", "amount last-room")
ROUND_STARTS = _happening("round-starts", "A round begins.")
ROUND_ENDS = _happening("round-ends", "Everyone has acted.")
FIGHT_WON = _happening("fight-won", "The last foe is slain.")
TEMPERS_RISE = _prevent("tempers-rise", "The foes are about to grow angrier.")
ROUND_WAX = _number("round-candle", "How much candle the round that is ending burns.")
REST_WAX = _number("rest-candle", "How much candle a rest burns.")
RESTED = _happening("rested", "The party has rested.")

# A hero's attack.
ATTACK_COINS = _number("attack-coins", "The coins of a hero's attack.", _ATTACK)
HERO_HITS = _happening("hero-hits", "A hero's attack succeeds, and the foe has yet to defend.", _ATTACK)
HERO_MISSES = _happening("hero-misses", "A hero throws coins to attack, and fails.", _ATTACK)
FOE_DEFENCE_COINS = _number("foe-defence-coins", "The coins of a foe's defence.", _ATTACK)
FOE_BLOCKS = _happening("foe-blocks", "A foe's defence succeeds.", _ATTACK)
WOUND_RUNGS = _number("wound-rungs", "The rungs that a failed defence costs a foe.", _ATTACK)
FOE_WOUNDED = _happening("foe-wounded", "A hero wounds a foe, or slays it.", _ATTACK)
FOE_WOULD_FALL = _prevent("foe-would-fall", "A foe is about to die. If saved, it is left on its last rung.", "foe")
FOE_SLAIN = _happening("foe-slain", "A hero slays a foe.", _ATTACK)

# An NPC's attack.
DO = _number("do", "A foe's Do, before any spell. It is always in force, so it spends no uses.", "foe")
BLOWS = _number("blows", "How often a foe strikes in a round. It is always in force, so it spends no uses.", "foe")
FOE_ATTACK_COINS = _number("foe-attack-coins", "The coins of a foe's attack.", "hero foe")
FOE_HITS = _happening("foe-hits", "A foe's attack succeeds, and the hero has yet to defend.", "hero foe")
FOE_MISSES = _happening("foe-misses", "A foe's attack fails.", "hero foe")
DEFENCE_COINS = _number("defence-coins", "The coins of a hero's defence.", "hero foe")
HERO_BLOCKS = _happening("hero-blocks", "A hero's throw to defend succeeds.", "hero foe")
SACRIFICED = _happening("sacrificed", "A hero stops a blow by sacrificing a point.", f"hero foe {_POINTS}")
BLOW_RUNGS = _number("blow-rungs", "The rungs that a blow costs a hero.", "hero foe")
BLOW_TAKEN = _happening("blow-taken", "A hero has taken a blow that nothing stopped.", "hero foe")

# A hero's points and health.
POINT_SPENT = _happening("point-spent", "A hero gives up a point, for any purpose.", f"hero defence {_POINTS}")
REGAINED = _happening("regained", "A hero has got points back, by rest or in any other way.", "hero")
HERO_WOULD_FALL = _prevent("hero-would-fall", "A hero is about to die. If saved, they are left Bleeding.", "hero")
HERO_FALLS = _happening("hero-falls", "A hero dies.", "hero")

# Magic.
SPELL_AT_FOE_COINS = _number("spell-at-foe-coins", "The coins of a spell that is cast at a foe.", "hero foe")
SPELL_CAST = _happening("spell-cast", "A hero's own spell has worked.", "hero")
SPELL_SPREADS = _allow("spell-spreads", "A spell or scroll that has one target reaches that whole side.", "hero")
SPELL_LANDS = _happening("spell-lands", "A spell or scroll has worked on a foe.", "hero foe")
BACKFIRED = _happening("backfired", "A hero's spell has backfired.", "hero")
SCROLL_READ = _happening("scroll-read", "A hero has read a scroll.", "hero")
SCROLL_CRUMBLES = _prevent("scroll-crumbles", "A scroll that is read is about to be used up.", "hero")

# Other throws, and the ways round a fight.
THROW_COINS = _number("throw-coins", "The coins of any throw but an attack or a defence.", "hero cast talk sneak flee")
DEAF_LISTEN = _allow("deaf-listen", "The party can talk to the deaf.")
PEACE_WAX = _number("peace-candle", "How much candle it burns to make peace.")
WATCHERS_DOZE = _allow("watchers-doze", "The party can sneak past the watchful.")
CLEAN_GETAWAY = _allow("clean-getaway", "A party that sneaks past is not followed, and takes any relic.")
