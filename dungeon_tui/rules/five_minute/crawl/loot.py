"""FA4: the potions that the party finds, and those that it loses."""

from attrs import frozen

from dungeon_tui.rules.core.dungeon import Role, Room
from dungeon_tui.rules.core.events import Event
from dungeon_tui.rules.core.wording import counted
from dungeon_tui.rules.five_minute.book import Book
from dungeon_tui.rules.five_minute.moments import LOOT
from dungeon_tui.rules.five_minute.state import Context, State, Step


@frozen
class PotionFound(Event):
    rule = "FA4"
    potions: int  # how many the party now has
    found: int = 1
    by_effect: bool = False  # If so, the log gives it on the line of what set the effect off.

    @property
    def cue(self) -> str:
        if self.by_effect:
            return "potions-given"
        return "potion-found" if self.found == 1 else "potions-found"


@frozen
class PotionsLost(Event):
    rule = "F14"
    potions: int
    lost: str


@frozen
class PotionStolen(Event):
    rule = "FA5"
    foe: str
    potions: int


def potions_in_loot(book: Book, role: Role | None, danger: int) -> int:
    """How many potions lie behind a door that promises loot."""
    return book.rooms.hoard if role is Role.FIGHT and danger == 3 else 1


def loot_for(book: Book, state: State, role: Role | None, danger: int) -> int:
    """The same, for a party with these relics."""
    return max(LOOT.value(book, state, potions_in_loot(book, role, danger)), 0)


def door_note(book: Book, state: State, room: Room) -> str:
    """A note is needed only where a door's sign would mislead, as when its loot is not the usual one potion."""
    if room.role is Role.SHRINE and not state.fallen:
        return "A shrine only revives, and nobody is down."
    potions = loot_for(book, state, room.role, room.danger)
    return f"Loot: {potions} potions." if room.prize and potions != 1 else ""


@frozen
class FindLoot(Step):
    """The potions that a door promised."""

    count: int = 1

    def run(self, context: Context) -> None:
        extra = sum(change.amount for change in LOOT.apply(context, self.count))
        context.state = context.state.with_fields(looted=True)
        context.enqueue(GainPotions(self.count + extra))


@frozen
class GainPotions(Step):
    count: int = 1
    by_effect: bool = False

    def run(self, context: Context) -> None:
        if self.count > 0:
            context.state = context.state.with_fields(potions=context.state.potions + self.count)
            context.emit(PotionFound(context.state.potions, self.count, self.by_effect))


@frozen
class LosePotions(Step):
    count: int

    def run(self, context: Context) -> None:
        if lost := min(self.count, context.state.potions):
            context.state = context.state.with_fields(potions=context.state.potions - lost)
            context.emit(PotionsLost(context.state.potions, counted(lost, "potion")))
