"""Simple Dungeon Crawler, put together for the crawl."""

from collections.abc import Iterable

from dungeon_tui.rules.core.dungeon import Room
from dungeon_tui.rules.core.progress import Stage
from dungeon_tui.rules.core.ruleset import Ruleset
from dungeon_tui.rules.core.steps import Choice
from dungeon_tui.rules.core.views import Board
from dungeon_tui.rules.crawler import choices, party, presenter, rooms, turns
from dungeon_tui.rules.crawler.book import Book, Ground
from dungeon_tui.rules.crawler.state import Action, House, Now, State, Step


class SimpleDungeonCrawler(Ruleset[Book, State]):
    book_type = Book
    state_type = State
    house_type = House

    def settle(self, context: Now) -> None:
        turns.settle(context)

    def defeat_cause(self, state: State) -> str:
        """C22: with nobody standing, there is nobody to pick the others up."""
        return "" if state.standing or not state.heroes else state.felled_by or "their wounds"

    def board(self, book: Book, state: State, stage: Stage | None) -> Board:
        return presenter.board(book, state, stage)

    def ready_party(self, book: Book, house: House) -> State:
        return party.ready_party(book, house)

    def builder_options(self, book: Book, state: State) -> Iterable[Action]:
        return party.building(book, state)

    def not_ready_reason(self, book: Book, state: State) -> str:
        return party.unready(state)

    def formation_options(self, book: Book, state: State) -> Iterable[Action]:
        return party.formation(state)

    def ground(self, book: Book, room: Room) -> Ground | None:
        return book.grounds.get(room.feature)

    def fork_options(self, book: Book, state: State) -> Iterable[Action]:
        return choices.at_ease(book, state)

    def enter(self, room: Room) -> Step:
        return rooms.Enter(room)

    def room_choice(self, book: Book, state: State, room: Room) -> Choice:
        return choices.in_room(book, state, room)

    def follow_up(self, book: Book, state: State, room: Room) -> Step | None:
        return rooms.follow_up(state, room)
