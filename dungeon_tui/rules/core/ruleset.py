"""What a ruleset gives the rest of the game. Rulesets share this conversation, and no character sheet."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any, Generic

from dungeon_tui.rules.core.dungeon import Ground, Room
from dungeon_tui.rules.core.progress import Stage
from dungeon_tui.rules.core.steps import Action, B, Choice, Now, S, Step
from dungeon_tui.rules.core.views import Board


class Ruleset(ABC, Generic[B, S]):
    book_type: type[B]
    state_type: type[S]
    house_type: type[Any]
    coins = False  # whether its two-sided dice are coins: tails, then heads

    # The fight, which needs no dungeon.

    @abstractmethod
    def settle(self, now: Now[B, S]) -> None:
        """Draw the consequences that every action ends in, such as a fight being over. It queues no steps."""

    @abstractmethod
    def doom(self, state: S) -> str:
        """What finished the party, or nothing while it stands."""

    @abstractmethod
    def board(self, book: B, state: S, stage: Stage | None) -> Board:
        """The state as cards. With no stage, it is for a table, where the game master says what foes will do."""

    def house(self, state: S) -> Any:
        """The switches in force."""
        return state.house  # type: ignore[attr-defined]

    def fighting(self, state: S) -> bool:
        return bool(state.round)  # type: ignore[attr-defined]

    # For the solver.

    solvable = False  # whether a fight is small, cannot loop, and has no offers or follow-ups

    def position(self, book: B, state: S) -> S:
        """The state less whatever cannot bear on the fight, so that the same position is solved once."""
        return state

    def contenders(self, book: B, state: S, legal: list[Action[B, S]]) -> list[Action[B, S]]:
        """Leaves out actions that are sure to be no better than one that is kept."""
        return legal

    def stock(self, state: S) -> int:
        """Of something such as potions. The rules must ask only whether any is left, and use one at a time."""
        return 1

    def with_stock(self, state: S, stock: int) -> S:
        return state

    # The party.

    @abstractmethod
    def ready_party(self, book: B, house: Any) -> S: ...

    @abstractmethod
    def building(self, book: B, state: S) -> Iterable[Action[B, S]]:
        """The changes that can be made to a party before it sets out."""

    def unready(self, book: B, state: S) -> str:
        """Why the party cannot set out yet, if it cannot."""
        return ""

    @abstractmethod
    def formation(self, book: B, state: S) -> Iterable[Action[B, S]]: ...

    # The crawl.

    def door_note(self, book: B, state: S, room: Room) -> str:
        """What the signs on a door mean under these rules. It must not tell who is inside."""
        return ""

    @abstractmethod
    def ground(self, book: B, room: Room) -> Ground | None:
        """What these rules make of a room's feature."""

    @abstractmethod
    def at_fork(self, book: B, state: S) -> Iterable[Action[B, S]]:
        """What the party can do between rooms, besides taking a door."""

    @abstractmethod
    def enter(self, room: Room) -> Step[B, S]:
        """The step that fills a room as the party walks in."""

    @abstractmethod
    def in_room(self, book: B, state: S, room: Room) -> Choice:
        """The party's options. Some action must in the end tell `RoomLeft` or `RoomFled`."""

    @abstractmethod
    def follow_up(self, book: B, state: S, room: Room) -> Step[B, S] | None:
        """What a game master would do next in this room without asking, such as the foes' turn or the loot."""
