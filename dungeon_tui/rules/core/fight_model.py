"""What a ruleset tells the exact solver, `analysis/solver.py`, so that it has less to work out."""

from typing import Generic

from dungeon_tui.rules.core.protocols import B, S
from dungeon_tui.rules.core.steps import Action


class FightModel(Generic[B, S]):
    """The short cuts that are safe in one fight. As it stands, it takes none. The solver keeps its work for as long
    as the models that it is given are equal."""

    def position(self, book: B, state: S) -> S:
        """The state less whatever cannot affect the fight, so that the same position is solved only once."""
        return state

    def ceiling(self, book: B, state: S, action: Action[B, S]) -> float:
        """A chance of winning that the action cannot beat. It is not tried if another does better, or if this is 0."""
        return 1

    def consumables(self, state: S) -> int:
        """How many potions, or the like, the party has. The solver runs the rules once for all such counts, so
        the rules must use one at a time, and ask only whether any is left."""
        return 1

    def with_consumables(self, state: S, count: int) -> S:
        return state
