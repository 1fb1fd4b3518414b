"""Favourite parties. Each keeps only what the builder made, so supplies still follow the difficulty."""

import os
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import Any

from attrs import field, frozen

from dungeon_tui.rules.core.errors import RefusedError, unknown_name
from dungeon_tui.rules.core.names import name_key, name_objections
from dungeon_tui.rules.registry import RulesetInfo, find_ruleset
from dungeon_tui.storage.user import save_files, user_files

FOLDER = "favourites"


@frozen(kw_only=True)
class BuiltParty:
    """The parts of a ruleset's state that the builder arranges. No ruleset has them all."""

    heroes: tuple[Any, ...]
    benched: tuple[Any, ...] = ()
    order: tuple[int, ...] = ()


@frozen(kw_only=True)
class FavouriteFile:
    ruleset: str
    name: str
    company: str = ""  # the ready party that it was built from, whose supplies it has
    party: BuiltParty
    earned: dict[str, int] = field(factory=dict)  # on top of the usual supplies, such as gold for a weapon left


@frozen
class Favourite:
    """It goes by the name inside its file, since a player may rename either."""

    path: Path
    written: FavouriteFile

    @property
    def name(self) -> str:
        return self.written.name


def list_all(ruleset_info: RulesetInfo) -> tuple[list[Favourite], list[str]]:
    """The favourites in order of name, newest first among equals, and what is wrong with any that cannot be read."""
    found, problems = [], []
    for path in save_files.files(FOLDER):
        try:
            favourite = Favourite(path, user_files.read(path, FavouriteFile))
            if _ruleset(favourite) == ruleset_info:
                found.append(favourite)
        except RefusedError as refusal:
            problems.append(str(refusal))
    return sorted(found, key=lambda one: one.name.casefold()), problems


def _ruleset(favourite: Favourite) -> RulesetInfo:
    try:
        if objection := next(name_objections(favourite.name, ()), ""):
            raise RefusedError(objection)
        return find_ruleset(favourite.written.ruleset)
    except RefusedError as refusal:
        raise RefusedError(f"{favourite.path}: {refusal}") from None


def find(ruleset_info: RulesetInfo, name: str) -> Favourite:
    found, problems = list_all(ruleset_info)
    # Two that differ only in an apostrophe may have been kept, so the exact spelling is tried first.
    for key in (str.casefold, name_key):
        for favourite in found:
            if key(favourite.name) == key(name):
                return favourite
    missing = unknown_name(f"favourite {ruleset_info.id} party", name, (one.name for one in found))
    raise RefusedError(f"{missing} (one cannot be read: {problems[0]})") if problems else missing


def objection(ruleset_info: RulesetInfo, name: str) -> str:
    return next(name_objections(name, [one.name for one in list_all(ruleset_info)[0]]), "")


def add(ruleset_info: RulesetInfo, name: str, party: BuiltParty, earned: dict[str, int], company: str) -> None:
    # A file's name may be taken by a favourite that was renamed by hand, so each `+` gives another to try.
    digests = (sha256(f"{name.casefold()}{'+' * taken}".encode()).hexdigest()[:10] for taken in count())
    paths = (save_files.home() / FOLDER / f"{ruleset_info.id}-{digest}.toml" for digest in digests)

    def new() -> FavouriteFile:
        if refusal := objection(ruleset_info, name):
            raise RefusedError(refusal)
        return FavouriteFile(ruleset=ruleset_info.id, name=name, company=company, party=party, earned=earned)

    user_files.update(next(path for path in paths if not os.path.lexists(path)), new)


def remove(favourite: Favourite) -> None:
    try:
        favourite.path.unlink(missing_ok=True)
    except OSError as error:
        raise RefusedError(f"cannot remove {favourite.path}: {error.strerror or error}") from error
