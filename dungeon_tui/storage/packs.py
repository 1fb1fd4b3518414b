"""Packs: one TOML file whose tables are laid over the rulesets' books. No code is run."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from attrs import evolve, field, frozen

from dungeon_tui.rules.core.atlas import Atlas
from dungeon_tui.rules.core.refusal import RefusedError
from dungeon_tui.rules.registry import Listing, listing
from dungeon_tui.storage import content, toml
from dungeon_tui.storage.content import Difficulty

FORMAT = 1


@frozen
class Stock:
    """What games are played with: the shipped content at a difficulty, and any packs laid over that."""

    difficulty: Difficulty = "normal"
    paths: tuple[Path, ...] = ()
    _books: dict[Listing, Any] = field(factory=dict)

    def book(self, of: Listing) -> Any:
        return self._books.get(of) or content.book(of, self.difficulty)

    @property
    def atlas(self) -> Atlas:
        return content.atlas()

    def house(self, of: Listing) -> tuple[str, ...]:
        """The packs' house rules, as `--house` takes them."""
        return ()

    def with_packs(self, paths: Iterable[Path]) -> "Stock":
        stock = self
        for path in paths:
            stock = evolve(stock, paths=(*stock.paths, path), books=stock._books | dict(_changed(stock, path)))
        return stock


SHIPPED = Stock()


def _changed(stock: Stock, path: Path) -> Iterable[tuple[Listing, Any]]:
    data = toml.read(path)
    if (version := data.pop("format", None)) != FORMAT:
        found = "it has no format" if version is None else f"its format is {version!r:.20}"
        raise RefusedError(f"{path}: not a pack that this release reads; {found}, and should be format = {FORMAT}")
    for name, changes in data.items():
        try:
            one = listing(name)
        except RefusedError as refusal:
            raise RefusedError(f"{path}: {refusal}") from None
        merged = content.merged(toml.unstructure(stock.book(one)), changes)
        yield one, toml.structure(merged, one.ruleset().book_type, f"{path}, {name}")
