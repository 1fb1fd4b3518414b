"""Favourite parties. Each keeps what the builder changed, so supplies still follow the difficulty."""

from hashlib import sha256
from pathlib import Path
from typing import Any

from attrs import fields

from dungeon_tui.rules.core.frozen import frozen
from dungeon_tui.rules.core.names import name_objections
from dungeon_tui.rules.core.refusal import RefusedError, unknown
from dungeon_tui.rules.registry import Listing
from dungeon_tui.storage import kept, shelf, toml


@frozen(kw_only=True)
class Favourite:
    ruleset: str
    name: str
    party: dict[str, Any]

    def state(self, ready: Any) -> Any:
        return toml.structure(toml.unstructure(ready) | self.party, type(ready), _path(self.ruleset, self.name))


def _path(ruleset: str, name: str) -> Path:
    return shelf.home() / "favourites" / f"{ruleset}-{sha256(name.casefold().encode()).hexdigest()[:10]}.toml"


def every(listing: Listing) -> tuple[list[Favourite], list[str]]:
    """By name, and what is wrong with any that cannot be read."""
    found, problems = [], []
    for path in (shelf.home() / "favourites").glob(f"{listing.id}-*.toml"):
        try:
            found.append(kept.read(path, Favourite))
        except RefusedError as refusal:
            problems.append(str(refusal))
    return sorted(found, key=lambda one: one.name.casefold()), problems


def named(listing: Listing, name: str) -> Favourite:
    if (path := _path(listing.id, name)).is_file():
        return kept.read(path, Favourite)
    raise unknown(f"favourite {listing.id} party", name, (one.name for one in every(listing)[0]))


def objection(listing: Listing, name: str) -> str:
    return next(name_objections(name, [name] * _path(listing.id, name).exists()), "")


def keep(listing: Listing, name: str, state: Any, ready: Any) -> None:
    changed = [one for one in fields(type(state)) if getattr(state, one.name) != getattr(ready, one.name)]
    party = {
        one.name: toml.unstructure(getattr(state, one.name))
        for one in fields(type(state))
        if one in changed or one.name in ("heroes", "order")
    }

    def new() -> Favourite:
        if refusal := objection(listing, name):
            raise RefusedError(refusal)
        return Favourite(ruleset=listing.id, name=name, party=party)

    kept.change(_path(listing.id, name), new)


def forget(favourite: Favourite) -> None:
    path = _path(favourite.ruleset, favourite.name)
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise RefusedError(f"cannot remove {path}: {error.strerror or error}") from error
