"""Five-Minute Party, put together for the crawl."""

from collections.abc import Iterable

from attrs import evolve

from dungeon_tui.rules.core.dungeon import Role, Room
from dungeon_tui.rules.core.progress import Stage
from dungeon_tui.rules.core.ruleset import Ruleset
from dungeon_tui.rules.core.steps import Choice
from dungeon_tui.rules.core.views import Board
from dungeon_tui.rules.five_minute import choices, fight, party, positions, presenter, rooms
from dungeon_tui.rules.five_minute.book import Book
from dungeon_tui.rules.five_minute.state import Action, House, Now, State, Step


class FiveMinuteParty(Ruleset[Book, State]):
    book_type = Book
    state_type = State
    house_type = House
    solvable = True

    def settle(self, context: Now) -> None:
        fight.settle(context)

    def defeat_cause(self, state: State) -> str:
        """F2: when all have fallen, the party has lost."""
        return "" if state.standing else state.felled_by

    def board(self, book: Book, state: State, stage: Stage | None) -> Board:
        return presenter.board(book, state, stage)

    def position(self, book: Book, state: State) -> State:
        return positions.position(book, state)

    def candidate_actions(self, book: Book, state: State, legal: list[Action]) -> list[Action]:
        return positions.contenders(book, state, legal)

    def consumables(self, state: State) -> int:
        return state.potions

    def with_consumables(self, state: State, count: int) -> State:
        return evolve(state, potions=count)

    def ready_party(self, book: Book, house: House) -> State:
        return party.ready_party(book, house)

    def builder_options(self, book: Book, state: State) -> Iterable[Action]:
        return party.building(book, state)

    def formation_options(self, book: Book, state: State) -> Iterable[Action]:
        return party.formation(state)

    def door_note(self, book: Book, state: State, room: Room) -> str:
        potions = room.prize * rooms.loot(book, room.role, room.danger)
        return f"Loot: {potions} potions." * (potions > 1)

    def fork_options(self, book: Book, state: State) -> Iterable[Action]:
        return choices.revivals(book, state)

    def enter(self, room: Room) -> Step:
        return rooms.Enter(room)

    def room_choice(self, book: Book, state: State, room: Room) -> Choice:
        return choices.in_room(book, state, room)

    def follow_up(self, book: Book, state: State, room: Room) -> Step | None:
        if state.living_foes or not state.foes:
            return None
        if room.role is Role.BOSS:
            return rooms.Leave()
        return rooms.FindPotion(rooms.loot(book, room.role, room.danger)) if room.prize and not state.looted else None
