"""Might, Mind & Music, put together for the crawl."""

from collections.abc import Iterable

from dungeon_tui.rules.core.dungeon import Role, Room
from dungeon_tui.rules.core.progress import Stage
from dungeon_tui.rules.core.ruleset import Ruleset
from dungeon_tui.rules.core.steps import Choice
from dungeon_tui.rules.core.views import Board
from dungeon_tui.rules.might_mind_music import choices, encounters, fight, finds, orders, party, presenter, rooms
from dungeon_tui.rules.might_mind_music.book import Book
from dungeon_tui.rules.might_mind_music.rounds import next_in_fight
from dungeon_tui.rules.might_mind_music.state import Action, House, Now, State, Step


class MightMindMusic(Ruleset[Book, State]):
    book_type = Book
    state_type = State
    house_type = House
    coins = True

    def settle(self, context: Now) -> None:
        fight.settle(context)

    def defeat_cause(self, state: State) -> str:
        return "" if state.standing else state.felled_by or "their wounds"

    def board(self, book: Book, state: State, stage: Stage | None) -> Board:
        return presenter.board(book, state, stage)

    def ready_party(self, book: Book, house: House) -> State:
        return party.ready_party(book, house)

    def builder_options(self, book: Book, state: State) -> Iterable[Action]:
        return party.building(book, state)

    def formation_options(self, book: Book, state: State) -> Iterable[Action]:
        return party.formation(state)

    def door_note(self, book: Book, state: State, room: Room) -> str:
        match room.role:
            case Role.FIGHT:
                return "Deadly." * (room.danger > 1)
            case Role.HAZARD:
                return f"Throw {rooms.hazard_stat(room).title()}, or it costs {rooms.hazard_price(book, room)}."
            case Role.CAMP:
                return f"Rest here burns {book.wax.camp}, not {book.wax.rest}."
            case Role.SHRINE:
                return f"{book.rooms.healed} rung{'s' * (book.rooms.healed > 1)} healed, for {book.wax.shrine} candle."
            case _:
                return ""

    def fork_options(self, book: Book, state: State) -> Iterable[Action]:
        return choices.at_fork(book, state)

    def enter(self, room: Room) -> Step:
        return encounters.Enter(room)

    def room_choice(self, book: Book, state: State, room: Room) -> Choice:
        return choices.in_room(book, state, room)

    def follow_up(self, book: Book, state: State, room: Room) -> Step | None:
        if orders.has_news(book, state):
            return orders.StopRepeating()
        if room.role is Role.BOSS and (follower := encounters.next_follower(book, state)):
            return follower
        if state.living_foes:
            return next_in_fight(book, state, room.kin)
        if not state.foes or state.looted:
            return None
        return finds.Leave() if room.role is Role.BOSS else encounters.Loot(room)
