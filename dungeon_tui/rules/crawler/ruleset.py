"""The `Ruleset` of Simple Dungeon Crawler, put together from its parts."""

from collections.abc import Iterable, Sequence

from dungeon_tui.rules.core.dungeon import Room
from dungeon_tui.rules.core.progress import Stage
from dungeon_tui.rules.core.ruleset import Ruleset
from dungeon_tui.rules.core.steps import Choice
from dungeon_tui.rules.core.views import Board
from dungeon_tui.rules.crawler import presenter, vocabulary
from dungeon_tui.rules.crawler.book import Book, Ground
from dungeon_tui.rules.crawler.crawl import formation, options, party, rooms, routine_turns, searching
from dungeon_tui.rules.crawler.crawl.story_terms import CrawlerStoryTerms
from dungeon_tui.rules.crawler.state import Action, Context, House, State, Step
from dungeon_tui.rules.crawler.written import rounds


class SimpleDungeonCrawler(Ruleset[Book, State]):
    book_type = Book
    state_type = State
    house_type = House
    words = vocabulary.WORDS
    story_terms = CrawlerStoryTerms()

    def settle(self, context: Context) -> None:
        rounds.settle(context)

    def defeat_cause(self, state: State) -> str:
        """C22: with nobody standing, there is nobody to pick the others up."""
        if state.standing or not state.heroes:
            return ""
        return state.felled_by or "their wounds"

    def board(self, book: Book, state: State, stage: Stage | None) -> Board:
        return presenter.board(book, state, stage)

    def ready_party(self, book: Book, house: House) -> State:
        return party.ready_party(book, house)

    def company_party(self, book: Book, house: House, company: str) -> State:
        return party.company_party(book, house, company)

    def builder_options(self, book: Book, state: State) -> Iterable[Action]:
        return party.builder_options(book, state)

    def not_ready_reason(self, book: Book, state: State) -> str:
        return party.not_ready_reason(state)

    def formation_options(self, book: Book, state: State) -> Iterable[Action]:
        return formation.formation_options(state)

    def ground(self, book: Book, room: Room) -> Ground | None:
        """Ground matters in every kind of room here, as water puts out a torch even where there is no fight."""
        return book.grounds.get(room.feature)

    def door_note(self, book: Book, state: State, room: Room) -> str:
        if state.carried.vigil and rooms.hides_relics(book, room) and rooms.can_detect_magic(book, state):
            return "Detect Magic would find relics here."
        return ""

    def fork_options(self, book: Book, state: State) -> Iterable[Action]:
        return options.fork_options(book, state)

    def combined_fork_options(self, book: Book, state: State) -> Iterable[Action]:
        return options.combined_fork_options(book, state)

    def ways_to_search(self, book: Book, state: State) -> Sequence[Action]:
        return searching.ways_to_search(book, state)

    def enter(self, room: Room) -> Step:
        return rooms.EnterRoom(room)

    def room_choice(self, book: Book, state: State, room: Room) -> Choice:
        return options.room_choice(book, state, room)

    def follow_up(self, book: Book, state: State, room: Room) -> Step | None:
        return rooms.follow_up(book, state, room) or options.only_sensible_attack(book, state)

    def watched(self, book: Book, state: State) -> tuple[int, ...]:
        return routine_turns.watched(book, state)

    def repeated_attack(self, book: Book, state: State, room: Room) -> Step | None:
        return routine_turns.repeated_attack(book, state)
