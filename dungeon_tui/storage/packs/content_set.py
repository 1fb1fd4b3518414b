"""The content that a game is played with: the books, the atlas and any house rules that packs set."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from attrs import evolve, field, frozen

from dungeon_tui.rules.core.atlas import Atlas
from dungeon_tui.rules.core.difficulty import Difficulty
from dungeon_tui.rules.core.house_rules import read_house
from dungeon_tui.rules.core.protocols import BookLike
from dungeon_tui.rules.registry import RulesetInfo
from dungeon_tui.storage.shipped import content


@frozen
class ContentSet:
    """The shipped content at a difficulty, and any packs laid over that."""

    difficulty: Difficulty = "normal"
    paths: tuple[Path, ...] = ()
    # A hash of what each path held, so that a pack that is given twice is loaded once.
    fingerprints: dict[str, str] = field(factory=dict, eq=False)
    _books: dict[RulesetInfo, BookLike] = field(factory=dict)
    _atlas: Atlas | None = None
    _houses: dict[RulesetInfo, tuple[str, ...]] = field(factory=dict)

    def book(self, ruleset_info: RulesetInfo) -> BookLike:
        return self._books.get(ruleset_info) or content.book(ruleset_info, self.difficulty)

    @property
    def atlas(self) -> Atlas:
        return self._atlas or content.atlas()

    def house(self, ruleset_info: RulesetInfo) -> tuple[str, ...]:
        """The packs' house rules in the order given, as `--house` takes them."""
        return self._houses.get(ruleset_info, ())

    def house_with(self, ruleset_info: RulesetInfo, settings: Iterable[str]) -> Any:
        """The house rules to play by, in which the player's own `settings` win over the packs'."""
        return read_house(ruleset_info.ruleset().house_type, (*self.house(ruleset_info), *settings))

    def has_for(self, ruleset: RulesetInfo) -> bool:
        """Whether any pack has a section for it."""
        return ruleset in self._books

    def with_book(self, ruleset_info: RulesetInfo, book: BookLike, house: Iterable[str] = ()) -> "ContentSet":
        return evolve(
            self,
            books=self._books | {ruleset_info: book},
            houses=self._houses | {ruleset_info: (*self.house(ruleset_info), *house)},
        )


SHIPPED = ContentSet()
