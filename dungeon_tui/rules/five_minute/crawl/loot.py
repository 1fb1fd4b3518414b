"""FA4: the potions that the party finds."""

from attrs import evolve, frozen

from dungeon_tui.rules.core.dungeon import Role, Room
from dungeon_tui.rules.core.events import Event
from dungeon_tui.rules.five_minute.book import Book
from dungeon_tui.rules.five_minute.state import Context, Step


@frozen
class PotionFound(Event):
    rule = "FA4"
    potions: int  # how many the party now has
    found: int = 1

    @property
    def cue(self) -> str:
        return "potion-found" if self.found == 1 else "potions-found"


def potions_in_loot(book: Book, role: Role | None, danger: int) -> int:
    """How many potions lie behind a door that promises loot."""
    return book.rooms.hoard if role is Role.FIGHT and danger == 3 else 1


def door_note(book: Book, room: Room) -> str:
    """A door's sign already promises loot, so a note is needed only for more than the usual one potion."""
    potions = potions_in_loot(book, room.role, room.danger)
    return f"Loot: {potions} potions." if room.prize and potions > 1 else ""


@frozen
class FindPotions(Step):
    count: int = 1

    def run(self, context: Context) -> None:
        context.state = evolve(context.state, potions=context.state.potions + self.count, looted=True)
        context.emit(PotionFound(context.state.potions, found=self.count))
