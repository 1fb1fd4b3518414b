"""The content that a game is played with: the books, the atlas and any house rules that packs set."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from attrs import evolve, field, frozen

from dungeon_tui.random_stream import dungeon_for_seed
from dungeon_tui.rules.core.atlas import Atlas
from dungeon_tui.rules.core.difficulty import Difficulty
from dungeon_tui.rules.core.dungeon import Dungeon
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.house_rules import read_house
from dungeon_tui.rules.core.protocols import BookLike
from dungeon_tui.rules.registry import RulesetInfo
from dungeon_tui.storage.shipped import content

if TYPE_CHECKING:  # A crawl through a generated dungeon starts without this code.
    from dungeon_tui.rules.core.adventures.model import Adventure


class AdventureSource(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def written(self) -> object: ...
    def adventure(self, atlas: Atlas, seed: str) -> "Adventure": ...
    def dungeon(self, atlas: Atlas, ruleset_id: str, seed: str, *, relics: bool) -> Dungeon: ...


@frozen
class ContentSet:
    """The shipped content at a difficulty, and any packs and adventure laid over that."""

    difficulty: Difficulty = "normal"
    paths: tuple[Path, ...] = ()  # the packs, of which the adventure is not one
    # A hash of what each path held, so that a pack that is given twice is loaded once.
    fingerprints: dict[str, str] = field(factory=dict, eq=False)
    _books: dict[RulesetInfo, BookLike] = field(factory=dict)
    _atlas: Atlas | None = None
    _houses: dict[RulesetInfo, tuple[str, ...]] = field(factory=dict)
    _adventure: AdventureSource | None = None
    # Each file's `[tables]`, unread. A crawl never rolls on them, so they are not in its edition.
    table_sections: tuple[tuple[Path, Any], ...] = field(default=(), eq=False)

    def book(self, ruleset_info: RulesetInfo) -> BookLike:
        return self._books.get(ruleset_info) or content.book(ruleset_info, self.difficulty)

    @property
    def atlas(self) -> Atlas:
        return self._atlas or content.atlas()

    @property
    def adventure(self) -> AdventureSource | None:
        return self._adventure

    @property
    def adventure_name(self) -> str:
        """What `--adventure` takes to find it again. It is empty if there is no adventure."""
        return self._adventure.name if self._adventure else ""

    def adventure_for(self, seed: str) -> "Adventure | None":
        """A written adventure is the same for every seed, and an import is stocked anew by each."""
        return self._adventure.adventure(self.atlas, seed) if self._adventure else None

    def dungeon(self, ruleset_info: RulesetInfo, seed: str, *, relics: bool = True) -> Dungeon:
        """The adventure's dungeon, or else the one that the seed generates."""
        if not self._adventure:
            return dungeon_for_seed(self.atlas, seed, relics=relics)
        dungeon = self._adventure.dungeon(self.atlas, ruleset_info.id, seed, relics=relics)
        if not ruleset_info.ruleset().story_terms and any(room.choices for room in dungeon.rooms):
            raise RefusedError(f"{ruleset_info.title} cannot play the story rooms of {dungeon.name}")
        return dungeon

    def edition(self, ruleset_info: RulesetInfo) -> str:
        adventure = [self._adventure.written] if self._adventure else []
        return content.edition(self.atlas, self.book(ruleset_info), *adventure)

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
