"""Loading an adventure: a pack with two more sections, or a One Page Dungeon export."""

import os

from attrs import evolve

from dungeon_tui.storage.adventures import listing, names
from dungeon_tui.storage.adventures.one_page import read_export
from dungeon_tui.storage.adventures.sources import LoadedAdventure, Source
from dungeon_tui.storage.packs.content_set import ContentSet
from dungeon_tui.storage.packs.faults import refusal_for


def with_adventure(content_set: ContentSet, name: str | os.PathLike[str]) -> ContentSet:
    """`name` is a path to an adventure or an export, or the name of a shipped adventure or one of the player's."""
    loaded = load_adventure(os.fspath(name), content_set)
    if loaded.faults:
        raise refusal_for(loaded.faults)
    return loaded.content_set


def load_adventure(typed: str, content_set: ContentSet) -> LoadedAdventure:
    """A file that cannot be found or parsed is refused, and any other has its faults listed."""
    name, path = names.find(typed)
    if listing.is_export(path):
        return LoadedAdventure(evolve(content_set, adventure=Source(name, read_export(path))), path, [])
    from dungeon_tui.storage.adventures.reading import read_adventure  # An export starts without the code of packs.

    return read_adventure(name, path, content_set)
