"""Packs: one TOML file whose tables are laid over the rulesets' books. No code is run."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from dungeon_tui.rules.core.refusal import RefusedError
from dungeon_tui.rules.registry import RULESETS, Listing, listing
from dungeon_tui.storage import content, toml

FORMAT = 1

Books = dict[Listing, Any]


def shipped() -> Books:
    return {one: content.book(one) for one in RULESETS}


def laid_over(books: Books, paths: Iterable[Path]) -> Books:
    books = dict(books)
    for path in paths:
        data = toml.read(path)
        if (version := data.pop("format", None)) != FORMAT:
            found = "it has no format" if version is None else f"its format is {version!r:.20}"
            raise RefusedError(f"{path}: not a pack that this release reads; {found}, and should be format = {FORMAT}")
        for name, changes in data.items():
            try:
                one = listing(name)
            except RefusedError as refusal:
                raise RefusedError(f"{path}: {refusal}") from None
            merged = _merged(toml.unstructure(books[one]), changes)
            books[one] = toml.structure(merged, one.ruleset().book_type, f"{path}, {name}")
    return books


def _merged(old: Any, new: Any) -> Any:
    """Tables merge key by key. Anything else, a list included, is replaced whole."""
    if isinstance(old, dict) and isinstance(new, dict):
        return old | {key: _merged(old.get(key), value) for key, value in new.items()}
    return new
