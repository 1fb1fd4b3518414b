"""What a ruleset gives a table that holds a dungeon. The rooms' own rules are those of its crawl."""

from collections.abc import Iterable
from typing import Any, Generic

from attrs import frozen

from dungeon_tui.rules.core.dungeon import Room
from dungeon_tui.rules.core.protocols import B, Named, S
from dungeon_tui.rules.core.steps import Action, Step


@frozen
class RoomFight:
    """A fight that a room starts, as when a parley goes badly."""

    room: Room
    then: tuple[Step[Any, Any], ...] = ()  # what follows the foes' arrival, such as a surprise


@frozen
class Reinforcements:
    """The last of a room's foes, whom a crawl holds back."""

    count: int
    round: int


class DungeonRules(Generic[B, S]):
    def setting_out(self, book: B, state: S) -> S:
        """The party at the start of a dungeon, with what its rooms call for, and no knowledge of an earlier one."""
        return state

    def entering(self, book: B, state: S, room: Room) -> S:
        """The party on this room's ground. Earlier visits are forgotten, or going in would start their fight again."""
        return state

    def going_back(self, state: S, room: Room) -> Step[B, S] | None:
        """The way into a room that the party has just run from, if the rules keep anything of it but the foes."""
        return None

    def as_boss(self, book: B, state: S, foe: Any) -> Named:
        """This foe as the dungeon's boss, weakened by whatever the party has learned of it."""
        boss: Named = foe
        return boss

    def with_danger(self, bring_on: Step[B, S], danger: int) -> Step[B, S]:
        """The table's step for bringing foes on, in a room of this danger."""
        return bring_on

    def fight_started_by(self, step: Step[B, S]) -> RoomFight | None:
        """If this is the step by which a crawl starts a fight, that fight. A table brings foes on in its own way."""
        return None

    def find(self, book: B, state: S, room: Room) -> Step[B, S] | None:
        """What a crawl hands over as the party walks in, if it has not been taken yet."""
        return None

    def loot(self, book: B, room: Room) -> Step[B, S] | None:
        """What a crawl hands over when this room's fight is won, unless it is the boss's."""
        return None

    def found_weapon(self, state: S) -> str:
        """One that lies here for a hero to pick up. A crawl forgets it on leaving, so a table keeps it for the room."""
        return ""

    def with_found_weapon(self, state: S, weapon: str) -> S:
        return state

    def ways_to_pick_up(self, book: B, state: S) -> Iterable[Action[B, S]]:
        return ()

    def reinforcements(self, book: B, room: Room) -> Reinforcements | None:
        return None

    def is_offered(self, action: Action[B, S]) -> bool:
        """False for an option of a room that is better typed as a hero's own line."""
        return True
