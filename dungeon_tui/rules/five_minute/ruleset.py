"""The `Ruleset`, put together from the parts."""

from collections.abc import Iterable

from attrs import evolve

from dungeon_tui.rules.core.dungeon import Room
from dungeon_tui.rules.core.progress import Stage
from dungeon_tui.rules.core.ruleset import Ruleset
from dungeon_tui.rules.core.steps import Choice
from dungeon_tui.rules.core.views import Board
from dungeon_tui.rules.five_minute import presenter, solver_support
from dungeon_tui.rules.five_minute.book import Book
from dungeon_tui.rules.five_minute.crawl import formation, loot, options, party, rooms
from dungeon_tui.rules.five_minute.state import Action, Context, House, State, Step
from dungeon_tui.rules.five_minute.written import rounds


class FiveMinuteParty(Ruleset[Book, State]):
    book_type = Book
    state_type = State
    house_type = House

    def board(self, book: Book, state: State, stage: Stage | None) -> Board:
        return presenter.board(book, state, stage)

    # The fight.

    def settle(self, context: Context) -> None:
        rounds.settle(context)

    def defeat_cause(self, state: State) -> str:
        """F2: when all have fallen, the party has lost."""
        return "" if state.standing else state.felled_by

    # The party.

    def ready_party(self, book: Book, house: House) -> State:
        return party.ready_party(book, house)

    def builder_options(self, book: Book, state: State) -> Iterable[Action]:
        return party.builder_options(book, state)

    def formation_options(self, book: Book, state: State) -> Iterable[Action]:
        return formation.formation_options(state)

    # The crawl.

    def door_note(self, book: Book, state: State, room: Room) -> str:
        return loot.door_note(book, room)

    def fork_options(self, book: Book, state: State) -> Iterable[Action]:
        return options.fork_options(book, state)

    def enter(self, room: Room) -> Step:
        return rooms.EnterRoom(room)

    def room_choice(self, book: Book, state: State, room: Room) -> Choice:
        return options.room_choice(book, state, room)

    def follow_up(self, book: Book, state: State, room: Room) -> Step | None:
        return rooms.follow_up(book, state, room)

    # The exact solver.

    solvable = True

    def position(self, book: Book, state: State) -> State:
        return solver_support.position(book, state)

    def candidate_actions(self, book: Book, state: State, legal: list[Action]) -> list[Action]:
        return solver_support.candidate_actions(book, state, legal)

    def consumables(self, state: State) -> int:
        return state.potions

    def with_consumables(self, state: State, count: int) -> State:
        return evolve(state, potions=count)
