"""Might, Mind & Music, put together from its parts."""

from collections.abc import Iterable

from dungeon_tui.rules.core.dungeon import Room
from dungeon_tui.rules.core.progress import Stage
from dungeon_tui.rules.core.ruleset import Ruleset
from dungeon_tui.rules.core.steps import Choice
from dungeon_tui.rules.core.views import Board
from dungeon_tui.rules.might_mind_music import presenter, vocabulary
from dungeon_tui.rules.might_mind_music.book import Book
from dungeon_tui.rules.might_mind_music.crawl import fight_on, follow_ups, formation, options, party, room_actions
from dungeon_tui.rules.might_mind_music.crawl.darkness import SlowSearch
from dungeon_tui.rules.might_mind_music.crawl.rooms import EnterRoom
from dungeon_tui.rules.might_mind_music.crawl.story_terms import CoinStoryTerms
from dungeon_tui.rules.might_mind_music.state import Action, Context, House, State, Step
from dungeon_tui.rules.might_mind_music.written import rounds


class MightMindMusic(Ruleset[Book, State]):
    book_type = Book
    state_type = State
    house_type = House
    coins = True
    words = vocabulary.WORDS
    story_terms = CoinStoryTerms()

    def settle(self, context: Context) -> None:
        rounds.settle(context)

    def defeat_cause(self, state: State) -> str:
        if state.standing:
            return ""
        return state.felled_by or "their wounds"

    def watched(self, book: Book, state: State) -> tuple[int, ...]:
        return fight_on.watched(book, state)

    def repeated_attack(self, book: Book, state: State, room: Room) -> Step:
        return fight_on.repeated_attack(book, state, room.kin)

    def board(self, book: Book, state: State, stage: Stage | None) -> Board:
        return presenter.board(book, state, stage)

    def ready_party(self, book: Book, house: House) -> State:
        return party.ready_party(book, house)

    def company_party(self, book: Book, house: House, company: str) -> State:
        return party.company_party(book, house, company)

    def builder_options(self, book: Book, state: State) -> Iterable[Action]:
        return party.builder_options(book, state)

    def formation_options(self, book: Book, state: State) -> Iterable[Action]:
        return formation.formation_options(state)

    def door_note(self, book: Book, state: State, room: Room) -> str:
        return room_actions.door_note(book, state, room)

    def fork_options(self, book: Book, state: State) -> Iterable[Action]:
        return options.fork_options(book, state)

    def ways_to_search(self, book: Book, state: State) -> list[Action]:
        return [SlowSearch()]

    def enter(self, room: Room) -> Step:
        return EnterRoom(room)

    def room_choice(self, book: Book, state: State, room: Room) -> Choice:
        return options.room_choice(book, state, room)

    def follow_up(self, book: Book, state: State, room: Room) -> Step | None:
        return follow_ups.follow_up(book, state, room)
