"""What the exact solver, `analysis/solver.py`, may leave out of a fight and still be exact.

Each short cut is taken only if no effect in play has a word that could notice it. A word that is on none of the lists
here rules them all out, so a new word makes the solver slower and never wrong.
"""

from attrs import frozen

from dungeon_tui.rules.core.base_book import Effect
from dungeon_tui.rules.core.effects.sources import party_listeners
from dungeon_tui.rules.core.effects.vocabulary import Occasion
from dungeon_tui.rules.core.fight_model import FightModel
from dungeon_tui.rules.five_minute.book import Book
from dungeon_tui.rules.five_minute.crawl.plain_moves import free_spell
from dungeon_tui.rules.five_minute.moments import VOCABULARY
from dungeon_tui.rules.five_minute.state import Action, Hero, House, State
from dungeon_tui.rules.five_minute.written.fleeing import Flee
from dungeon_tui.rules.five_minute.written.spells import CloudOfSmoke, Weakness, written_id
from dungeon_tui.rules.five_minute.written.stat_checks import success_chance


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_OUTSIDE_THE_ROUNDS = _words(
    "set-out relic-taken relic-choices room-entered room-left pool pool-kept loot foe-appears fight-starts"
)
_BETWEEN_ROUNDS = _words("round-ends round-starts")  # By then the round's own fighter is the last one.
_NAMED_ROUND_WORDS = _words("round round-at-least")
_LAST_FIGHTER_WORDS = _words("fought-last next-in-line")
_MAGIC_WORDS = _words(
    "cast-anyway despite spell-cost has-cast anyone-has-cast gain-pool lose-reserve regain-regenerate"
)
_SPELL_MOMENTS = _words("spell-cast foe-save spell-works spell-resisted spell-rebounds")
_POTION_WORDS = _words("potions-at-least gain-potions lose-potions steal-potions")
_OTHER_WORDS = _words(
    """fight hero-fights hero-hits hero-misses foe-slain fight-won save save-passed hero-would-fall hero-falls
    hero-revived used used-on-foe used-on-ally
    class has-pool fight-above-save leader rearguard undead foe-hurt foe-hp defense-at-least boss party-has
    fallen-at-least heroes-at-least foes-at-least relics-at-least amount-at-least fighting carries rolled missed spell
    save-for by-potion spent-regenerate hero-is foe-is party-is
    add subtract set at-least at-most double halve allow prevent use-save harm-hero threaten-hero heal-hero wound-foe
    heal-foe toughen-foe raise-defense lower-defense scout make-hero make-foe make-party clear-hero clear-foe
    clear-party"""
)
KNOWN_WORDS = _OTHER_WORDS.union(
    _OUTSIDE_THE_ROUNDS,
    _BETWEEN_ROUNDS,
    _NAMED_ROUND_WORDS,
    _LAST_FIGHTER_WORDS,
    _MAGIC_WORDS,
    _SPELL_MOMENTS,
    _POTION_WORDS,
)


@frozen(kw_only=True)
class ShortCuts(FightModel[Book, State]):
    """The defaults take none."""

    settled_round: int = 0  # From this round on, all are alike. It is 0 if they never are.
    forgets_last_fighter: bool = False
    forgets_unusable_magic: bool = False
    counts_potions_apart: bool = False
    skips_idle_weakness: bool = False

    def position(self, book: Book, state: State) -> State:
        if self.forgets_unusable_magic:
            for index, hero in enumerate(state.heroes):
                if (hero.has_cast or hero.mp) and not _has_spell_left(book, state, hero):
                    state = state.with_hero(index, pool=0, reserve=0, has_cast=False)
                elif hero.has_turned and hero.has_cast and _casting_stops_turning(state.house):
                    state = state.with_hero(index, has_turned=False)
        round_number = min(state.round, self.settled_round or state.round)
        last_fighter = None if self.forgets_last_fighter else state.last_fighter
        return state.with_fields(round=round_number, last_fighter=last_fighter, felled_by="")

    def ceiling(self, book: Book, state: State, action: Action) -> float:
        """Running away wins nothing. But a failed Flee fells a hero, which can pay if that hero is in the way."""
        if cast := free_spell(book, state):  # The crawl casts it unasked, so there is no other move.
            return action.key == cast.key
        if isinstance(action, Flee):
            return 1 - success_chance(action.number(book, state).value)
        if isinstance(action, Weakness) and self.skips_idle_weakness and not state.foes[action.foe].defense:
            return 0
        return 0 if isinstance(action, CloudOfSmoke) else 1

    def consumables(self, state: State) -> int:
        return state.potions if self.counts_potions_apart else 1

    def with_consumables(self, state: State, count: int) -> State:
        return state.with_fields(potions=count) if self.counts_potions_apart else state


def short_cuts(book: Book, state: State) -> ShortCuts:
    effects = _effects_in_play(book, state)
    words = _words_of(effects)
    if not words <= KNOWN_WORDS:
        return ShortCuts()
    within_rounds = _words_of([effect for effect in effects if effect.moment not in _BETWEEN_ROUNDS])
    return ShortCuts(
        settled_round=_settled_round(effects),
        forgets_last_fighter=within_rounds.isdisjoint(_LAST_FIGHTER_WORDS),
        forgets_unusable_magic=words.isdisjoint(_MAGIC_WORDS),
        counts_potions_apart=_words_of(_without_a_thief(book, state, effects)).isdisjoint(_POTION_WORDS),
        skips_idle_weakness=words.isdisjoint(_MAGIC_WORDS | _SPELL_MOMENTS),
    )


def _settled_round(effects: list[Effect]) -> int:
    settled = 1
    for effect in effects:
        for word, number, _ in effect.conditions:
            if word not in _NAMED_ROUND_WORDS:
                continue
            if not isinstance(number, int):
                return 0
            first_alike = number + 1 if word == "round" else number
            # By the time that there is a choice to make, a round has started, and only the next one's number counts.
            settled = max(settled, first_alike - 1 if effect.moment == "round-starts" else first_alike)
    return settled


def _without_a_thief(book: Book, state: State, effects: list[Effect]) -> list[Effect]:
    """One thieving foe leaves the count of potions safe to keep apart, as it takes one at a time if any is left."""
    thieves = [book.trait_of(foe.kind) for foe in state.foes if book.trait_of(foe.kind).steals]
    if len(thieves) != 1:
        return effects
    theft = next(effect for effect in thieves[0].in_full.effects if effect.outcomes[0].word == "steal-potions")
    return [effect for effect in effects if effect is not theft]


def _words_of(effects: list[Effect]) -> set[str]:
    phrases = [phrase for effect in effects for phrase in (*effect.conditions, *effect.outcomes)]
    return {effect.moment for effect in effects} | {phrase.word for phrase in phrases}


def _effects_in_play(book: Book, state: State) -> list[Effect]:
    """The effects that can act in the rest of this fight, with those of every status that is held or can be given."""
    found = [one.effect for waiting in party_listeners(book, state.carried).values() for one in waiting]
    found += [effect for foe in state.foes for effect in book.trait_of(foe.kind).in_full.effects]
    if ground := book.ground_of(state.ground):
        found += ground.in_full.effects
    effects = [effect for effect in found if _can_act(effect, book, state)]
    unread = dict(book.statuses)
    while reached := unread.keys() & ({held.status for held in state.carried.statuses} | _statuses_given(effects)):
        effects += [effect for status in reached for effect in unread.pop(status).effects]
    return effects


def _can_act(effect: Effect, book: Book, state: State) -> bool:
    if effect.moment in _OUTSIDE_THE_ROUNDS:
        return False
    about_the_boss = [phrase for phrase in effect.conditions if phrase.word == "boss" and len(state.foes) == 1]
    return all(VOCABULARY.holds(phrase, book, state, Occasion()) for phrase in about_the_boss)


def _statuses_given(effects: list[Effect]) -> set[str]:
    return {str(one.argument) for effect in effects for one in effect.outcomes if one.word.startswith("make-")}


def _casting_stops_turning(house: House) -> bool:
    """Whether having cast already stops a second Turn Undead, until both flags are cleared together."""
    return house.spells_per_round == "one" and house.turn_undead == "each-round"


def _has_spell_left(book: Book, state: State, hero: Hero) -> bool:
    """Whether the hero can cast anything more in this fight, in this round or a later one."""
    for spell_id in book.classes[hero.calling].spells:
        written = written_id(book, spell_id)
        if written == "regenerate" and not hero.regenerate:
            continue
        if written == "turn-undead" and not any(foe.undead for foe in state.foes):
            continue
        if book.spells[spell_id].cost <= hero.mp:
            return True
    return False
