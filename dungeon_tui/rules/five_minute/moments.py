"""The moments at which the rules let effects in: those of relics, traits, grounds, statuses and trials."""

from functools import partial

from dungeon_tui.rules.core.base_book import NamedEffects
from dungeon_tui.rules.core.effects.moments import Moment
from dungeon_tui.rules.core.effects.shared_words import SharedWords
from dungeon_tui.rules.core.effects.vocabulary import Vocabulary
from dungeon_tui.rules.core.memo import cache_per_book
from dungeon_tui.rules.five_minute.book import Book, Ground, Trait
from dungeon_tui.rules.five_minute.state import State


def _traits(book: Book, state: State, foe: int) -> tuple[NamedEffects, ...]:
    return () if state.carried.traits_run_by == "gm" else (book.traits_by_kind[state.foes[foe].kind].in_full,)


def _ground(book: Book, state: State) -> NamedEffects | None:
    ground = state.ground and book.ground_of(state.ground)
    return ground.in_full if ground else None


@cache_per_book
def _borne_moments(book: Book) -> set[str]:
    bearers: list[Trait | Ground | None] = [*book.traits.values(), *book.grounds.values(), book.lair]
    return {moment for bearer in bearers if bearer for moment in bearer.in_full.by_moment}


VOCABULARY = Vocabulary[Book, State](_traits, _ground, "FA5", "FA3", _borne_moments)
WORDS = SharedWords(VOCABULARY)
_moment = partial(Moment[Book, State], VOCABULARY)

ROOM_ENTERED = _moment("room-entered", "The party enters a room, and has rolled its pools.")
ROOM_LEFT = _moment("room-left", "The party leaves a room by its far side.")
POOL = _moment("pool", "The pool that a mage has just rolled.", "hero", "number")
POOL_KEPT = _moment(
    "pool-kept", "The MP that a mage takes to the next room: 0. The amount is the pool.", "hero amount", "number"
)
LOOT = _moment("loot", "How many potions a room's loot holds.", kind="number")

FOE_APPEARS = _moment("foe-appears", "A foe starts a fight, or joins one.", "foe")
FIGHT_STARTS = _moment("fight-starts", "A fight begins.")
ROUND_STARTS = _moment("round-starts", "A round begins, the first included.")
ROUND_ENDS = _moment("round-ends", "A round ends, and the fight goes on.")
FIGHT_WON = _moment("fight-won", "The last foe is slain.")

HERO_FIGHTS = _moment(
    "hero-fights", "Whether a hero may fight. What would keep everyone back is ignored.", "hero foe", "prevent"
)
FIGHT = _moment("fight", "A hero's Fight in melee, before Defense comes off.", "hero foe", "number")
HERO_HITS = _moment("hero-hits", "A hero has hit in melee, and taken 1 HP.", "hero foe rolled")
HERO_MISSES = _moment("hero-misses", "A hero has missed in melee, and fallen unless spared.", "hero foe rolled")
FOE_SLAIN = _moment("foe-slain", "A hero has slain a foe, in any way.", "hero foe")

SAVE = _moment("save", "A hero's Save.", "hero save-for", "number")
SAVE_PASSED = _moment("save-passed", "A hero has passed a Save.", "hero save-for")
HERO_WOULD_FALL = _moment("hero-would-fall", "Whether a hero falls.", "hero missed rolled save-for", "prevent")
HERO_FALLS = _moment("hero-falls", "A hero has fallen, and another still stands.", "hero missed rolled save-for")
HERO_REVIVED = _moment("hero-revived", "A hero is up again, with the ally's help.", "hero ally by-potion")

CAST_ANYWAY = _moment("cast-anyway", "Whether a hero may cast a spell that is barred.", "hero spell despite", "allow")
SPELL_COST = _moment("spell-cost", "What a spell costs in MP.", "hero spell", "number")
SPELL_CAST = _moment("spell-cast", "A spell has been paid for. The amount is its cost.", "hero spell amount")
FOE_SAVE = _moment("foe-save", "A foe's Save against a spell.", "hero foe spell", "number")
SPELL_WORKS = _moment("spell-works", "A spell has worked on a foe. The amount is its cost.", "hero foe spell amount")
SPELL_RESISTED = _moment("spell-resisted", "A foe has resisted. The amount is the cost.", "hero foe spell amount")
SPELL_REBOUNDS = _moment("spell-rebounds", "Whether a resisted spell fells its caster.", "hero foe spell", "allow")
