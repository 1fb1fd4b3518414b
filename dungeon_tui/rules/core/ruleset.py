"""What a ruleset gives the rest of the game. Only the four abstract methods must be written."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, Generic

from dungeon_tui.rules.core.dungeon import Role, Room
from dungeon_tui.rules.core.effects.shared_words import SharedWords
from dungeon_tui.rules.core.fight_model import FightModel
from dungeon_tui.rules.core.house_rules import NoHouseRules
from dungeon_tui.rules.core.party_actions import Rename
from dungeon_tui.rules.core.progress import Stage
from dungeon_tui.rules.core.protocols import B, Described, S
from dungeon_tui.rules.core.searching import FreeSearch
from dungeon_tui.rules.core.steps import Action, Choice, Step, StepContext
from dungeon_tui.rules.core.stories import StoryTerms
from dungeon_tui.rules.core.travel import Leave
from dungeon_tui.rules.core.views import Board


class Ruleset(ABC, Generic[B, S]):
    book_type: type[B]
    state_type: type[S]
    house_type: type[Any] = NoHouseRules
    coins = False  # whether its two-sided dice are coins, with tails as 1 and heads as 2
    # A ruleset that has effects gives its words. With the house switch `relics`, it needs both of these.
    words: SharedWords[B, S] | None = None
    story_terms: StoryTerms[B, S] | None = None

    @abstractmethod
    def ready_party(self, book: B, house: Any) -> S:
        """The state in which a quick crawl starts."""

    @abstractmethod
    def board(self, book: B, state: S, stage: Stage | None) -> Board:
        """The state as cards. With no stage, it is for a table, where the game master says what foes will do."""

    @abstractmethod
    def enter(self, room: Room) -> Step[B, S]:
        """The step that fills a room as the party walks in."""

    @abstractmethod
    def room_choice(self, book: B, state: S, room: Room) -> Choice:
        """The party's options inside a room. Some must in the end lead to `Leave` or `Escape`."""

    # The fight.

    def settle(self, context: StepContext[B, S]) -> None:
        """Draw the consequences that every action ends in, such as a fight being over. It must enqueue no steps."""

    def defeat_cause(self, state: S) -> str:
        """What finished the party, or an empty string while it stands."""
        return "" if state.standing else "their wounds"

    def watched(self, book: B, state: S) -> tuple[int, ...]:
        """Everything that a player would want to react to. Fight on stops when any of it changes."""
        return ()

    def repeated_attack(self, book: B, state: S, room: Room) -> Step[B, S] | None:
        """The next move of Fight on, or None if the player should be asked."""
        return None

    # The party builder.

    def company_party(self, book: B, house: Any, company: str) -> S:
        """The state in which one of the book's `companies` starts. The first is the ready party."""
        return self.ready_party(book, house)

    def builder_options(self, book: B, state: S) -> Iterable[Action[B, S]]:
        """The changes that can be made to a party before it sets out."""
        return [Rename(index, text=hero.name) for index, hero in enumerate(state.heroes)]

    def not_ready_reason(self, book: B, state: S) -> str:
        """Why the party cannot set out yet, or an empty string if it can."""
        return ""

    def formation_options(self, book: B, state: S) -> Iterable[Action[B, S]]:
        """The changes that can be made to who stands where."""
        return ()

    # The crawl.

    def door_note(self, book: B, state: S, room: Room) -> str:
        """What the signs on a door mean under these rules. It must not tell who is inside."""
        return ""

    def ground(self, book: B, room: Room) -> Described | None:
        """What these rules make of a room's feature, for its door to announce."""
        return book.grounds.get(room.feature) if room.role in (Role.FIGHT, Role.BOSS) else None

    def fork_options(self, book: B, state: S) -> Iterable[Action[B, S]]:
        """What the party can do between rooms, besides taking a door."""
        return ()

    def combined_fork_options(self, book: B, state: S) -> Iterable[Action[B, S]]:
        """D8: options that make several of those moves at once. They come last, so line mode's numbers stay."""
        return ()

    def ways_to_search(self, book: B, state: S) -> Sequence[Action[B, S]]:
        """Each pays for one search for hidden doors, and its caption says how. The first is always legal, and the name
        of its class ends in `Search`."""
        return [FreeSearch()]

    def leave(self) -> Step[B, S]:
        """Moving on from a room, with whatever these rules do on the way out."""
        return self.story_terms.leave() if self.story_terms else Leave()

    def follow_up(self, book: B, state: S, room: Room) -> Step[B, S] | None:
        """What a game master would do next in this room without asking, such as the foes' turn or the loot."""
        return None

    # The exact solver. Without it, the coach plays a fight out many times instead.

    solvable = False  # whether most fights are small, and none has offers or follow-ups

    def fight_model(self, book: B, state: S) -> FightModel[B, S]:
        return FightModel()
