"""The `Ruleset`, put together from the parts."""

from collections.abc import Iterable

from dungeon_tui.rules.core.dungeon import Role, Room
from dungeon_tui.rules.core.progress import Stage
from dungeon_tui.rules.core.ruleset import Ruleset
from dungeon_tui.rules.core.steps import Choice
from dungeon_tui.rules.core.views import Board
from dungeon_tui.rules.five_minute import presenter, solver_support, vocabulary
from dungeon_tui.rules.five_minute.book import Book, Ground
from dungeon_tui.rules.five_minute.crawl import encounters, formation, loot, options, party, plain_moves, rooms
from dungeon_tui.rules.five_minute.crawl.story_terms import FiveMinuteStories
from dungeon_tui.rules.five_minute.state import Action, Context, House, State, Step
from dungeon_tui.rules.five_minute.written import rounds


class FiveMinuteParty(Ruleset[Book, State]):
    book_type = Book
    state_type = State
    house_type = House
    words = vocabulary.WORDS
    story_terms = FiveMinuteStories()

    def board(self, book: Book, state: State, stage: Stage | None) -> Board:
        return presenter.board(book, state, stage)

    # The fight.

    def settle(self, context: Context) -> None:
        rounds.settle(context)

    def defeat_cause(self, state: State) -> str:
        """F2: when all have fallen, the party has lost."""
        return "" if state.standing else state.felled_by

    def watched(self, book: Book, state: State) -> tuple[int, ...]:
        return plain_moves.watched(book, state)

    def repeated_attack(self, book: Book, state: State, room: Room) -> Step:
        return plain_moves.plain_attack(book, state)

    # The party.

    def ready_party(self, book: Book, house: House) -> State:
        return party.ready_party(book, house)

    def company_party(self, book: Book, house: House, company: str) -> State:
        return party.ready_party(book, house, company)

    def builder_options(self, book: Book, state: State) -> Iterable[Action]:
        return party.builder_options(book, state)

    def formation_options(self, book: Book, state: State) -> Iterable[Action]:
        return formation.formation_options(state)

    # The crawl.

    def door_note(self, book: Book, state: State, room: Room) -> str:
        return loot.door_note(book, state, room)

    def ground(self, book: Book, room: Room) -> Ground | None:
        return book.ground_of(encounters.feature_of(book, room)) if room.role in (Role.FIGHT, Role.BOSS) else None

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

    def fight_model(self, book: Book, state: State) -> solver_support.ShortCuts:
        return solver_support.short_cuts(book, state)
