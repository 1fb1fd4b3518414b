"""The parties that `load` can find by name: the party files in this folder, and the favourites."""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from attrs import evolve

from dungeon_tui.play.crawl import favourites
from dungeon_tui.play.table.builder import seating_command
from dungeon_tui.play.table.commands import Command
from dungeon_tui.play.table.sheets import parties
from dungeon_tui.play.table.snapshot import TableSnapshot
from dungeon_tui.play.table.syntax.paths import path_of
from dungeon_tui.play.table.syntax.words import matches, or_list, unquoted
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.names import printable
from dungeon_tui.rules.registry import RulesetInfo, find_ruleset
from dungeon_tui.storage.user import favourites as kept
from dungeon_tui.storage.user import party_format, save_files

MOST_FILES = 100  # Only the newest of a folder's TOML files are looked into.
LARGEST_LISTED = 100_000  # bytes


class SavedParty(NamedTuple):
    name: str  # what follows `load`
    heroes: tuple[str, ...]
    favourite: bool = False


def saved_parties(ruleset_info: RulesetInfo) -> list[SavedParty]:
    """Every card's menu asks for these, so a file is read again only when it has changed."""
    files = [
        SavedParty(path.name if path.with_suffix("").suffix else path.stem, heroes)
        for path, written in _toml_files(Path())
        if (heroes := _heroes_in(path.absolute(), written, ruleset_info))
    ]
    taken = {party.name for party in files}
    stamps = tuple(_toml_files(save_files.home() / kept.FOLDER))
    return [*sorted(files), *(party for party in _favourites(ruleset_info, stamps) if party.name not in taken)]


def listing(ruleset_info: RulesetInfo) -> Iterator[str]:
    found = saved_parties(ruleset_info)
    for party in found:
        yield f"{party.name}{' (a favourite)' if party.favourite else ''}: {', '.join(party.heroes)}"
    yield (
        "Type load and a name." if found else f"No party for {ruleset_info.title} is saved here; save FILE writes one."
    )


def load(snapshot: TableSnapshot, text: str) -> Command:
    """A file of just that name comes first. Failing that, the start of a saved party's name will do."""
    known = {} if _is_a_file(text) else {party.name: party for party in saved_parties(snapshot.ruleset_info)}
    found = matches(unquoted(text.strip()), known)
    if len(found) > 1:
        raise RefusedError(f"{text!r} could be {or_list(found)}")
    if not found or not known[found[0]].favourite:
        return parties.load(snapshot, found[0] if found else text)
    ruleset_info, book = snapshot.ruleset_info, snapshot.book
    favourite = favourites.find(ruleset_info, found[0], book)
    ready = snapshot.ruleset.ready_party(book, snapshot.state.house)
    command = seating_command(snapshot, favourites.with_favourite(ruleset_info, favourite, book, ready))
    return evolve(command, reading=f"load {favourite.name}")


def completions(ruleset_info: RulesetInfo, typed: str) -> list[str]:
    """Saved parties, and then the folders and TOML files along a path. A visitor has no paths."""
    folder = typed[: max(typed.rfind("/"), typed.rfind(os.sep)) + 1]
    found = [] if folder else [party.name for party in saved_parties(ruleset_info)]
    if typed and not save_files.is_visitor():
        with suppress(OSError, RuntimeError), os.scandir(Path(folder).expanduser()) as entries:
            for entry in sorted(entries, key=lambda entry: entry.name):
                if entry.name.startswith(".") or entry.name != printable(entry.name):
                    continue
                if entry.is_dir():
                    found.append(f"{folder}{entry.name}/")
                elif folder and entry.name.endswith(".toml"):
                    found.append(folder + entry.name)
    return [name for name in found if name.casefold().startswith(typed.casefold())]


def _is_a_file(text: str) -> bool:
    try:
        return os.path.lexists(path_of(text, ".toml"))
    except RefusedError:  # A favourite's name need not be one that a file could have.
        return False


def _toml_files(folder: Path) -> list[tuple[Path, int]]:
    """Each with the time that it was written, newest first."""
    found = []
    with suppress(OSError):
        for path in folder.glob("[!.]*.toml"):
            with suppress(OSError):
                if path.is_file() and path.name == printable(path.name) and path.stat().st_size <= LARGEST_LISTED:
                    found.append((path, path.stat().st_mtime_ns))
    return sorted(found, key=lambda file: -file[1])[:MOST_FILES]


@lru_cache(MOST_FILES)
def _heroes_in(path: Path, written: int, ruleset_info: RulesetInfo) -> tuple[str, ...]:
    """Nobody, unless it is a party file for this ruleset."""
    with suppress(RefusedError):
        party = party_format.read(path)
        if find_ruleset(party.ruleset) == ruleset_info:
            return tuple(printable(hero.name) for hero in party.heroes)
    return ()


@lru_cache(1)
def _favourites(ruleset_info: RulesetInfo, stamps: tuple[tuple[Path, int], ...]) -> list[SavedParty]:
    return [SavedParty(one.name, _names_in(one), favourite=True) for one in kept.list_all(ruleset_info)[0]]


def _names_in(favourite: kept.Favourite) -> tuple[str, ...]:
    """Its heroes are as the file has them, and are checked only when it is loaded."""
    return tuple(printable(str(hero.get("name"))) for hero in favourite.written.party.heroes if isinstance(hero, dict))
