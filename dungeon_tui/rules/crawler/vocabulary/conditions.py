"""What an effect's `if` can ask. A question about the hero is false of a wound that no hero dealt."""

from collections.abc import Callable

from dungeon_tui.rules.core.effects.vocabulary import NOBODY, NUMBER, Occasion
from dungeon_tui.rules.crawler.book import Book
from dungeon_tui.rules.crawler.moments import VOCABULARY
from dungeon_tui.rules.crawler.state import Foe, Hero, State

_FACTS = {
    "weapon": "it is done with a weapon",
    "melee": "it is done from the front row",
    "doubles": "the roll to hit showed doubles",
    "spell": "it is a spell",
    "special": "it is an adrenaline special",
    "fire": "it is fire",
}
# Each word's text, the table of the book that its argument comes from, and the fact that goes with that id.
_NAMED_FACTS = {
    "with": ("the weapon is a $N", "weapons", "weapon"),
    "casting": ("the spell is $N, or works as it", "spells", "spell"),
    "using": ("the special is $N", "specials", "special"),
}
_OF_A_HERO: dict[str, tuple[str, Callable[[Book, Hero], bool]]] = {
    "caster": ("the hero has mana and not adrenaline", lambda book, hero: book.classes[hero.calling].power == "mana"),
    "has-action": ("the hero has yet to act", lambda book, hero: hero.standing and not hero.acted),
    "hero-stands": ("the hero is not down", lambda book, hero: hero.standing),
    "hero-in-front": ("the hero is in the front row", lambda book, hero: hero.row == "front"),
    "hero-hurt": ("the hero has less than their full HP", lambda book, hero: hero.hp < hero.full_hp),
    "hero-bloodied": ("the hero has half their HP or less", lambda book, hero: 2 * hero.hp <= hero.full_hp),
    "hero-spent": (
        "the hero has less than their full mana or adrenaline",
        lambda book, hero: hero.mana < hero.full_mana or hero.adrenaline < hero.full_adrenaline,
    ),
}
_OF_A_FOE: dict[str, tuple[str, Callable[[Book, Foe], bool]]] = {
    "boss": ("the foe is a boss", lambda book, foe: foe.is_boss(book)),
    "undead": ("the foe is undead", lambda book, foe: foe.undead),
    "foe-stands": ("the foe is still in the fight", lambda book, foe: foe.hp > 0),
    "foe-in-front": ("the foe is in the front row", lambda book, foe: foe.row == "front"),
    "foe-bloodied": ("the foe has half its HP or less", lambda book, foe: 2 * foe.hp <= foe.full_hp),
    "foe-hurt": ("the foe has less than its full HP", lambda book, foe: foe.hp < foe.full_hp),
    "foe-ready": ("the foe has yet to strike this round", lambda book, foe: foe.hp > 0 and not foe.acted),
    "gathering": ("the foe has a heavy blow, and this is not its round", lambda book, foe: foe.gathering),
    "scorched": ("fire has stopped the foe from regrowing", lambda book, foe: foe.scorched),
}
_COUNTS: dict[str, tuple[str, Callable[[State], int]]] = {
    "lights-at-least": ("$N or more lights burn", lambda state: len(state.lights)),
    "torches-at-least": ("$N or more torches burn", lambda state: len(state.torches)),
    "gold-at-least": ("the party has $N gold or more", lambda state: state.gold),
    "potions-at-least": ("the party has $N or more potions", lambda state: state.potions),
}


def _add_conditions() -> None:
    for word, text in _FACTS.items():
        VOCABULARY.fact(word, text)
    for word, (text, table, fact) in _NAMED_FACTS.items():
        VOCABULARY.condition(word, text, table, fact)(
            lambda book, state, at, name, fact=fact: f"{fact} {name}" in at.facts
        )
    for word, (text, of_hero) in _OF_A_HERO.items():
        VOCABULARY.condition(word, text, needs="hero")(
            lambda book, state, at, _, test=of_hero: at.hero != NOBODY and test(book, state.heroes[at.hero])
        )
    for word, (text, of_foe) in _OF_A_FOE.items():
        VOCABULARY.condition(word, text, needs="foe")(
            lambda book, state, at, _, test=of_foe: test(book, state.foes[at.foe])
        )
    for word, (text, count) in _COUNTS.items():
        VOCABULARY.condition(word, text, NUMBER)(lambda book, state, at, least, count=count: count(state) >= least)


_add_conditions()


@VOCABULARY.condition("class", "the hero is a $N", "classes", "hero")
def _is_of_class(book: Book, state: State, at: Occasion, calling: str) -> bool:
    return at.hero != NOBODY and state.heroes[at.hero].calling == calling


@VOCABULARY.condition("foe-hp-at-most", "the foe has $N HP or less", NUMBER, "foe")
def _foe_hp_at_most(book: Book, state: State, at: Occasion, most: int) -> bool:
    return state.foes[at.foe].hp <= most


@VOCABULARY.condition("fog", "there is a Fog Cloud")
def _is_foggy(book: Book, state: State, at: Occasion, _: str) -> bool:
    return state.visit.fog


@VOCABULARY.condition("party-casts", "a hero can cast $N", "spells")
def _party_casts(book: Book, state: State, at: Occasion, spell: str) -> bool:
    return any(hero.calling in book.spells[spell].classes for hero in state.heroes)


@VOCABULARY.condition("party-uses", "a hero can use $N", "specials")
def _party_uses(book: Book, state: State, at: Occasion, special: str) -> bool:
    return any(hero.calling in book.specials[special].classes for hero in state.heroes)


@VOCABULARY.condition("party-carries", "a hero has a $N", "weapons")
def _party_carries(book: Book, state: State, at: Occasion, weapon: str) -> bool:
    return any(weapon in hero.weapons for hero in state.heroes)
