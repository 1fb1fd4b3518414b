"""The part of every ruleset's state that effects come from: what the party carries, and what it has used up."""

from functools import cached_property
from typing import Literal

from attrs import frozen

from dungeon_tui.rules.core.base_book import BossChange

Side = Literal["hero", "foe", "party"]


@frozen
class Token:
    """Something that a story gave: a key, a name, a favour owed."""

    name: str
    boss: BossChange | None = None


@frozen(order=True)
class HeldStatus:
    status: str
    side: Side
    bearer: str = ""  # a name and not an index, as a table can remove someone from the middle of a list


@frozen(kw_only=True, slots=False)
class Carried:
    relics: tuple[str, ...] = ()
    brought: tuple[str, ...] = ()  # the relics from a party file, whose sheets show what taking them did
    tokens: tuple[Token, ...] = ()
    trial: int = 0
    vigil: bool = False  # whether the book's `vigil` is in force
    traits_run_by: Literal["", "table", "gm"] = ""  # a table's switch for foes' traits, if it has been set
    # These two are kept sorted, so that the odds see equal states as equal.
    statuses: tuple[HeldStatus, ...] = ()
    spent: tuple[str, ...] = ()  # one for each use of an effect that has few, beginning with its `per`
    # These two are empty between actions. They bound the effects that set each other off.
    running: tuple[str, ...] = ()
    chain: int = 0

    def has_token(self, name: str) -> bool:
        return name.casefold() in self._token_names

    @cached_property
    def _token_names(self) -> set[str]:
        return {token.name.casefold() for token in self.tokens}


NOTHING_CARRIED = Carried()
