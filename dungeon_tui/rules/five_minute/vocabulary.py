"""The conditions and outcomes that this ruleset's effects are written with. `moments.py` has the moments."""

from attrs import evolve

from dungeon_tui.rules.core.effects.vocabulary import NOBODY, NOTHING, NUMBER, Occasion
from dungeon_tui.rules.core.views import Stake
from dungeon_tui.rules.five_minute.book import Book
from dungeon_tui.rules.five_minute.crawl.loot import GainPotions, LosePotions, PotionStolen
from dungeon_tui.rules.five_minute.moments import VOCABULARY, WORDS
from dungeon_tui.rules.five_minute.state import Context, State
from dungeon_tui.rules.five_minute.written.attack import ROLLS, next_in_line
from dungeon_tui.rules.five_minute.written.casting import BARS
from dungeon_tui.rules.five_minute.written.harm import (
    FALL_STAKE,
    REVIVE_STAKE,
    DefenseShifted,
    Fall,
    Fed,
    Revive,
    Toughened,
    Wound,
    wound_stake,
)
from dungeon_tui.rules.five_minute.written.pools import MagicChanged
from dungeon_tui.rules.five_minute.written.saves import SAVES, HeroSave
from dungeon_tui.rules.five_minute.written.spells import SPELLS

__all__ = ["VOCABULARY", "WORDS"]  # They are complete once this module has run.

condition, outcome = VOCABULARY.condition, VOCABULARY.outcome


# What is true of the moment itself.


def _fact_with_choices(word: str, text: str, choices: tuple[str, ...]) -> None:
    condition(word, text, choices, needs=word)(lambda book, state, at, choice: f"{word} {choice}" in at.facts)


_fact_with_choices("rolled", "the melee roll was $N, where exact is the highest that hits and near is one more", ROLLS)
_fact_with_choices("save-for", "the Save is for $N", SAVES)
_fact_with_choices("spell", "the spell is $N, or works as it does", tuple(SPELLS))
_fact_with_choices("despite", "what bars the spell is $N", BARS)
VOCABULARY.fact("missed", "it is for a miss in melee")
VOCABULARY.fact("by-potion", "a potion did it")


# The hero.


@condition("class", "the hero is a $N", "classes", "hero")
def is_of_class(book: Book, state: State, at: Occasion, calling: str) -> bool:
    return state.heroes[at.hero].calling == str(calling)


@condition("has-pool", "the hero's class rolls a pool", needs="hero")
def has_pool(book: Book, state: State, at: Occasion, _: str) -> bool:
    return book.classes[state.heroes[at.hero].calling].pool is not None


@condition("has-cast", "the hero has cast a spell this round", needs="hero")
def has_cast(book: Book, state: State, at: Occasion, _: str) -> bool:
    return state.heroes[at.hero].has_cast


@condition("spent-regenerate", "the hero has cast a Regenerate, and not got it back", needs="hero")
def spent_regenerate(book: Book, state: State, at: Occasion, _: str) -> bool:
    hero = state.heroes[at.hero]
    return hero.regenerate < hero.most_regenerate(book)


@condition("fight-above-save", "the hero's Fight is higher than their Save", needs="hero")
def fight_above_save(book: Book, state: State, at: Occasion, _: str) -> bool:
    return state.heroes[at.hero].fight > state.heroes[at.hero].save


@condition("leader", "the hero is the first who stands", needs="hero")
def is_leader(book: Book, state: State, at: Occasion, _: str) -> bool:
    return at.hero in state.standing[:1]


@condition("rearguard", "the hero is the last who stands", needs="hero")
def is_rearguard(book: Book, state: State, at: Occasion, _: str) -> bool:
    return at.hero in state.standing[-1:]


@condition("fought-last", "the hero fought in the last round to end", needs="hero")
def fought_last(book: Book, state: State, at: Occasion, _: str) -> bool:
    return at.hero == state.last_fighter


@condition("next-in-line", "the hero may fight, and follows the last fighter or at first is last", needs="hero")
def is_next_in_line(book: Book, state: State, at: Occasion, _: str) -> bool:
    return at.hero == next_in_line(book, state)


# The foe.


@condition("undead", "the foe is undead", needs="foe")
def is_undead(book: Book, state: State, at: Occasion, _: str) -> bool:
    return state.foes[at.foe].undead


@condition("foe-hurt", "the foe is hurt", needs="foe")
def foe_hurt(book: Book, state: State, at: Occasion, _: str) -> bool:
    return state.foes[at.foe].hp < state.foes[at.foe].full_hp


@condition("foe-hp", "the foe has $N HP", NUMBER, "foe")
def foe_hp(book: Book, state: State, at: Occasion, hp: int) -> bool:
    return state.foes[at.foe].hp == hp


@condition("defense-at-least", "the foe has $N or more Defense", NUMBER, "foe")
def defense_at_least(book: Book, state: State, at: Occasion, least: int) -> bool:
    return state.foes[at.foe].defense >= least


# The party and the fight.


@condition("boss", "the fight is with a boss")
def at_boss(book: Book, state: State, at: Occasion, _: str) -> bool:
    foes = state.foes if at.foe == NOBODY else (state.foes[at.foe],)
    return any(foe.is_boss(book) for foe in foes)


@condition("anyone-has-cast", "a spell has been cast this round")
def anyone_has_cast(book: Book, state: State, at: Occasion, _: str) -> bool:
    return any(hero.has_cast for hero in state.heroes)


@condition("fallen-at-least", "$N or more heroes are down", NUMBER)
def fallen_at_least(book: Book, state: State, at: Occasion, least: int) -> bool:
    return len(state.fallen) >= least


@condition("potions-at-least", "there are $N or more potions", NUMBER)
def potions_at_least(book: Book, state: State, at: Occasion, least: int) -> bool:
    return state.potions >= least


@condition("party-has", "the party has a $N", "classes")
def party_has(book: Book, state: State, at: Occasion, calling: str) -> bool:
    return any(hero.calling == str(calling) for hero in state.heroes)


# Outcomes for a hero.


@VOCABULARY.number_change("use-save", "counts the hero's Save in place of their Fight", NOTHING, "number hero")
def use_save(book: Book, state: State, at: Occasion, _: str, number: int) -> int:
    return number - state.heroes[at.hero].fight + state.heroes[at.hero].save


@outcome("harm-hero", "takes $N HP from the hero, who falls at 0", NUMBER, "hero", lambda *_: (FALL_STAKE,))
def harm_hero(context: Context, at: Occasion, amount: int) -> None:
    fall = Fall(at.hero, _cause(context.state, at), by=at.source)
    context.enqueue(*[fall] * min(amount, context.state.heroes[at.hero].hp))


@outcome("threaten-hero", "has the hero test Save, and fall on a failure", NOTHING, "hero", lambda *_: (FALL_STAKE,))
def threaten_hero(context: Context, at: Occasion, _: str) -> None:
    is_won = context.state.round and not context.state.living_foes  # What came of another's Save may have won it.
    if context.state.heroes[at.hero].standing and not is_won:
        save = HeroSave(at.hero, "threats")
        save.roll(context, "threat", "FA9", success=(), failure=(save.fall(_cause(context.state, at), at.source),))


def _cause(state: State, at: Occasion) -> str:
    return state.foes[state.living_foes[0]].name if state.living_foes else at.source


@outcome("heal-hero", "revives the hero with $N HP, if fallen", NUMBER, "hero", lambda *_: (REVIVE_STAKE,))
def heal_hero(context: Context, at: Occasion, hp: int) -> None:
    if hp and not context.state.heroes[at.hero].standing:
        context.enqueue(Revive(at.hero, helper=at.hero, means="effect", rule="F2", hp=hp))


@outcome("gain-pool", "adds $N MP to the hero's pool", NUMBER, "hero")
def gain_pool(context: Context, at: Occasion, mp: int) -> None:
    hero = context.state.heroes[at.hero]
    context.state = context.state.with_hero(at.hero, pool=hero.pool + mp)
    context.emit(MagicChanged(hero.name, "pool", hero.pool + mp))


@outcome("lose-reserve", "takes up to $N MP from the hero's reserve", NUMBER, "hero")
def lose_reserve(context: Context, at: Occasion, mp: int) -> None:
    hero = context.state.heroes[at.hero]
    if hero.reserve:
        left = max(hero.reserve - mp, 0)
        context.state = context.state.with_hero(at.hero, reserve=left)
        context.emit(MagicChanged(hero.name, "reserve", left))


@outcome("regain-regenerate", "gives the hero back a Regenerate that they have cast", needs="hero")
def regain_regenerate(context: Context, at: Occasion, _: str) -> None:
    hero = context.state.heroes[at.hero]
    if spent_regenerate(context.book, context.state, at, NOTHING):
        context.state = context.state.with_hero(at.hero, regenerate=hero.regenerate + 1)
        context.emit(MagicChanged(hero.name, "Regenerate", hero.regenerate + 1))


# Outcomes for a foe. None does anything to one that is dead.


def _wound_stakes(book: Book, state: State, at: Occasion) -> tuple[Stake, ...]:
    return () if at.foe == NOBODY else (wound_stake(state, at.foe),)


@outcome("wound-foe", "takes $N HP from the foe", NUMBER, "foe", _wound_stakes)
def wound_foe(context: Context, at: Occasion, amount: int) -> None:
    if amount and context.state.foes[at.foe].hp:
        context.enqueue(Wound(at.foe, by=at.hero, amount=amount))


@outcome("heal-foe", "gives the foe back up to $N HP", NUMBER, "foe")
def heal_foe(context: Context, at: Occasion, amount: int) -> None:
    foe = context.state.foes[at.foe]
    if 0 < foe.hp < foe.full_hp:
        hp = min(foe.hp + amount, foe.full_hp)
        context.state = context.state.with_foe(at.foe, hp=hp)
        context.emit(Fed(foe.name, hp))


@outcome("toughen-foe", "adds $N to the foe's HP and to its maximum", NUMBER, "foe")
def toughen_foe(context: Context, at: Occasion, amount: int) -> None:
    foe = context.state.foes[at.foe]
    if foe.hp:
        context.state = context.state.with_foe(at.foe, hp=foe.hp + amount, full_hp=foe.full_hp + amount)
        context.emit(Toughened(foe.name, foe.hp + amount))


@outcome("raise-defense", "adds $N to the foe's Defense", NUMBER, "foe")
def raise_defense(context: Context, at: Occasion, amount: int) -> None:
    foe = context.state.foes[at.foe]
    defense = max(foe.defense + amount, 0)
    if foe.hp and defense != foe.defense:
        context.state = context.state.with_foe(at.foe, defense=defense)
        context.emit(DefenseShifted(foe.name, defense, rose=amount > 0))


@outcome("lower-defense", "takes $N off the foe's Defense, down to 0", NUMBER, "foe")
def lower_defense(context: Context, at: Occasion, amount: int) -> None:
    raise_defense(context, at, -amount)


# Outcomes for the potions.


@outcome("gain-potions", "gives the party $N potions", NUMBER)
def gain_potions(context: Context, at: Occasion, count: int) -> None:
    context.enqueue(GainPotions(count, by_effect=True))


@outcome("lose-potions", "takes up to $N potions from the party", NUMBER)
def lose_potions(context: Context, at: Occasion, count: int) -> None:
    context.enqueue(LosePotions(count))


@outcome("steal-potions", "has the foe steal up to $N potions", NUMBER, "foe")
def steal_potions(context: Context, at: Occasion, count: int) -> None:
    if context.state.potions:
        context.state = evolve(context.state, potions=max(context.state.potions - count, 0))
        context.emit(PotionStolen(context.state.foes[at.foe].name, context.state.potions))
