"""FA5: the traits that set one monster apart from the next.

Traits are our addition. The written rules consult them, and none takes a roll of its own.
"""

from attrs import evolve, frozen

from dungeon_tui.rules.core.events import Event
from dungeon_tui.rules.five_minute.book import Book, Trait
from dungeon_tui.rules.five_minute.state import Context, Foe, State, Step

NO_TRAIT = Trait(name="", text="")


@frozen
class TraitNoticed(Event):
    rule = "FA5"
    trait: str
    text: str


@frozen
class Fed(Event):
    rule = "FA5"
    foe: str
    hp: int


@frozen
class PotionStolen(Event):
    rule = "FA5"
    foe: str
    potions: int


@frozen
class Rebounded(Event):
    rule = "FA5"
    hero: str


@frozen
class DefenseShifted(Event):
    rule = "FA5"
    foe: str
    defense: int
    rose: bool

    @property
    def cue(self) -> str:
        return "defense-rose" if self.rose else "defense-fell"


def trait_of(book: Book, foe: Foe) -> Trait:
    if not foe.kind:
        return NO_TRAIT
    return book.traits.get(book.foes[foe.kind].trait, NO_TRAIT)


def fight_modifier(trait: Trait, state: State, hero: int, foe: Foe) -> int:
    """What the trait adds to this hero's Fight in this round."""
    fighter = state.heroes[hero]
    modifier = -penalty_at_hp(trait, foe.hp, foe.full_hp)
    if trait.dread and fighter.fight > fighter.save:
        modifier -= fighter.fight - fighter.save
    if trait.favours == fighter.calling:
        modifier += trait.bonus
    if hero == state.last_fighter:
        modifier -= trait.repeat_penalty
    return modifier


def penalty_at_hp(trait: Trait, hp: int, full_hp: int) -> int:
    """What comes off every hero's Fight while the monster has this many HP."""
    penalty = 0
    if hp >= full_hp:
        penalty += trait.unhurt_penalty
    if hp == 1:
        penalty += trait.last_hp_penalty
    return penalty


def save_modifier(trait: Trait, foe: Foe) -> int:
    """What the trait adds to the monster's own Save."""
    return trait.unhurt_save if foe.hp >= foe.full_hp else 0


def defense_change(trait: Trait, defense: int) -> int:
    """What the trait adds to this Defense as a round ends."""
    if trait.rises_to is not None and defense < trait.rises_to:
        return 1
    if trait.falls_to is not None and defense > trait.falls_to:
        return -1
    return 0


def change_defenses(context: Context) -> None:
    for index in context.state.living_foes:
        foe = context.state.foes[index]
        if change := defense_change(trait_of(context.book, foe), foe.defense):
            context.state = context.state.with_foe(index, defense=foe.defense + change)
            context.emit(DefenseShifted(foe.name, foe.defense + change, rose=change > 0))


@frozen
class ExploitMiss(Step):
    """A monster that feeds or steals does so when a hero misses it, unless the party has just lost."""

    foe: int

    def run(self, context: Context) -> None:
        if not context.state.standing:
            return
        foe = context.state.foes[self.foe]
        trait = trait_of(context.book, foe)
        if trait.feeds and foe.hp < foe.full_hp:
            context.state = context.state.with_foe(self.foe, hp=foe.hp + 1)
            context.emit(Fed(foe.name, foe.hp + 1))
        if trait.steals and context.state.potions:
            context.state = evolve(context.state, potions=context.state.potions - 1)
            context.emit(PotionStolen(foe.name, context.state.potions))
