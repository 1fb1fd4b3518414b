"""Favourite parties. Each keeps only what the builder made, so supplies still follow the difficulty."""

import os
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import Any

from attrs import field

from dungeon_tui.rules.core.frozen import frozen
from dungeon_tui.rules.core.names import name_key, name_objections
from dungeon_tui.rules.core.refusal import RefusedError, unknown
from dungeon_tui.rules.registry import Listing, listing
from dungeon_tui.storage import kept, shelf

FOLDER = "favourites"


@frozen(kw_only=True)
class Muster:
    """The parts of a ruleset's state that the builder arranges. No ruleset has them all."""

    heroes: tuple[Any, ...]
    benched: tuple[Any, ...] = ()
    order: tuple[int, ...] = ()


@frozen(kw_only=True)
class Written:
    ruleset: str
    name: str
    party: Muster
    earned: dict[str, int] = field(factory=dict)  # on top of the usual supplies, such as gold for a weapon left


@frozen
class Favourite:
    """It goes by the name inside its file, since a player may rename either."""

    path: Path
    written: Written

    @property
    def name(self) -> str:
        return self.written.name


def every(of: Listing) -> tuple[list[Favourite], list[str]]:
    """By name, and what is wrong with any that cannot be read. Of two with one name, the newer comes first."""
    found, problems = [], []
    for path in shelf.files(FOLDER):
        try:
            favourite = Favourite(path, kept.read(path, Written))
            if _ruleset(favourite) == of:
                found.append(favourite)
        except RefusedError as refusal:
            problems.append(str(refusal))
    return sorted(found, key=lambda one: one.name.casefold()), problems


def _ruleset(favourite: Favourite) -> Listing:
    try:
        for objection in name_objections(favourite.name, ()):
            raise RefusedError(objection)
        return listing(favourite.written.ruleset)
    except RefusedError as refusal:
        raise RefusedError(f"{favourite.path}: {refusal}") from None


def named(of: Listing, name: str) -> Favourite:
    found, problems = every(of)
    # Two that differ only in an apostrophe may have been kept, so the exact spelling is tried first.
    for key in (str.casefold, name_key):
        for favourite in found:
            if key(favourite.name) == key(name):
                return favourite
    missing = unknown(f"favourite {of.id} party", name, (one.name for one in found))
    raise RefusedError(f"{missing} (one cannot be read: {problems[0]})") if problems else missing


def objection(of: Listing, name: str) -> str:
    return next(name_objections(name, [one.name for one in every(of)[0]]), "")


def keep(of: Listing, name: str, party: Muster, earned: dict[str, int]) -> None:
    digests = (sha256(f"{name.casefold()}{'+' * taken}".encode()).hexdigest()[:10] for taken in count())
    paths = (shelf.home() / FOLDER / f"{of.id}-{digest}.toml" for digest in digests)

    def new() -> Written:
        if refusal := objection(of, name):
            raise RefusedError(refusal)
        return Written(ruleset=of.id, name=name, party=party, earned=earned)

    kept.change(next(path for path in paths if not os.path.lexists(path)), new)


def forget(favourite: Favourite) -> None:
    try:
        favourite.path.unlink(missing_ok=True)
    except OSError as error:
        raise RefusedError(f"cannot remove {favourite.path}: {error.strerror or error}") from error
