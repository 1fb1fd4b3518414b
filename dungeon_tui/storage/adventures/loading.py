"""Loading an adventure: a pack with two more sections, or a One Page Dungeon export."""

import os
from pathlib import Path
from typing import Any, NamedTuple

from attrs import evolve

from dungeon_tui.rules.core import adventure_checks
from dungeon_tui.rules.core.adventure import Adventure
from dungeon_tui.storage.adventures import listing, names
from dungeon_tui.storage.adventures.merging import HEADING, ROOMS, AdventureMerger
from dungeon_tui.storage.adventures.sources import Source
from dungeon_tui.storage.packs import source_files
from dungeon_tui.storage.packs.content_set import ContentSet
from dungeon_tui.storage.packs.loading import FORMAT, PackReader, refusal_for
from dungeon_tui.storage.packs.merging import MOST_PROBLEMS, TooManyProblemsError
from dungeon_tui.storage.packs.values import normal_id


class LoadedAdventure(NamedTuple):
    """`content_set` is fit to play only if there are no `faults`."""

    content_set: ContentSet
    faults: list[str]


def with_adventure(content_set: ContentSet, name: str | os.PathLike[str]) -> ContentSet:
    """`name` is a path to an adventure or an export, or the name of a shipped adventure or one of the player's."""
    loaded = load_adventure(os.fspath(name), content_set)
    if loaded.faults:
        raise refusal_for(loaded.faults)
    return loaded.content_set


def load_adventure(typed: str, content_set: ContentSet) -> LoadedAdventure:
    name, path = names.find(typed)
    data = source_files.read(path, FORMAT, listing.LARGEST)
    pack = PackReader(content_set)
    try:
        adventure = _read(pack, path, data)
    except TooManyProblemsError:
        return LoadedAdventure(content_set, [*pack.faults, f"{path}: stopped at {MOST_PROBLEMS} problems"])
    return LoadedAdventure(evolve(pack.merged(), adventure=Source(name, path, adventure)), pack.faults)


def _read(pack: PackReader, path: Path, data: dict[str, Any]) -> Adventure:
    own = {normal_id(typed): data.pop(typed) for typed in list(data) if normal_id(typed) in (HEADING, ROOMS)}
    merger = AdventureMerger(adventure_checks.LIMITS)
    adventure = merger.adventure(own.get(HEADING, {}), own.get(ROOMS, {}))
    pack.merge(path, data)
    for section in pack.sections.values():
        pack.cross_check(section)
    for problem in (*merger.problems, *adventure_checks.problems(adventure)):
        pack.fault(path, problem.key, problem.text)
    return adventure
