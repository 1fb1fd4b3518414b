"""FA5: what sets one monster apart from the next. A trait adds to the written rules, and takes no roll of its own."""

from attrs import evolve, frozen

from dungeon_tui.rules.core.events import Event
from dungeon_tui.rules.five_minute.book import Book, Trait
from dungeon_tui.rules.five_minute.state import Foe, Now, State, Step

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
class DefenseShifted(Event):
    rule = "FA5"
    foe: str
    defense: int
    rose: bool

    @property
    def cue(self) -> str:
        return "defense-rose" if self.rose else "defense-fell"


def trait_of(book: Book, foe: Foe) -> Trait:
    return book.traits.get(foe.kind and book.foes[foe.kind].trait, NO_TRAIT)


def fight_shift(trait: Trait, state: State, hero: int, foe: Foe) -> int:
    """What the trait adds to this hero's Fight, as things stand."""
    one = state.heroes[hero]
    return (
        (min(one.save - one.fight, 0) if trait.dread else 0)
        + (trait.bonus if trait.favours == one.calling else 0)
        - (trait.repeat_penalty if hero == state.last_fighter else 0)
        - trait.penalty_at(foe.hp, foe.full_hp)
    )


def save_shift(trait: Trait, foe: Foe) -> int:
    return trait.unhurt_save if foe.hp >= foe.full_hp else 0


@frozen
class Profit(Step):
    """What a monster gains by a miss, besides the hero's fall."""

    foe: int

    def run(self, context: Now) -> None:
        foe = context.state.foes[self.foe]
        trait = trait_of(context.book, foe)
        if not context.state.standing:
            return
        if trait.feeds and foe.hp < foe.full_hp:
            context.state = context.state.with_foe(self.foe, hp=foe.hp + 1)
            context.emit(Fed(foe.name, foe.hp + 1))
        if trait.steals and context.state.potions:
            context.state = evolve(context.state, potions=context.state.potions - 1)
            context.emit(PotionStolen(foe.name, context.state.potions))


def shift_defenses(context: Now) -> None:
    for index in context.state.living_foes:
        foe = context.state.foes[index]
        if change := trait_of(context.book, foe).drift(foe.defense):
            context.state = context.state.with_foe(index, defense=foe.defense + change)
            context.emit(DefenseShifted(foe.name, foe.defense + change, rose=change > 0))
