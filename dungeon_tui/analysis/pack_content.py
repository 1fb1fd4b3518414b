"""What packs add to a ruleset's crawls or change in them, and how much of that one run met."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from dungeon_tui.rules.core.atlas import Atlas
from dungeon_tui.rules.core.dungeon import Dungeon, Room
from dungeon_tui.rules.core.protocols import BookLike

KINDS = ("themes", "rooms", "stories", "foes", "relics")


class PackEntry(NamedTuple):
    kind: str  # one of `KINDS`
    id: str  # A theme's room has none, so it goes by its theme's id and its own name.
    name: str
    theme: str = ""  # for a room, its theme's name


def pack_entries(atlas: Atlas, book: BookLike, atlas_before: Atlas, book_before: BookLike) -> Iterator[PackEntry]:
    for theme_id, theme in atlas.themes.items():
        before = atlas_before.themes.get(theme_id)
        if before is None or (before.name, before.look) != (theme.name, theme.look):
            yield PackEntry("themes", theme_id, theme.name)
        for name in dict.fromkeys(place.name for place in theme.places if not before or place not in before.places):
            yield PackEntry("rooms", f"{theme_id}: {name}", name, theme.name)
    yield from (PackEntry("stories", key, atlas.stories[key].name) for key in _new(atlas.stories, atlas_before.stories))
    yield from (PackEntry("foes", key, book.foes[key].name) for key in _new(book.foes, book_before.foes))
    yield from (PackEntry("relics", key, book.relics[key].name) for key in _new(book.relics, book_before.relics))


def _new(table: Mapping[str, object], before: Mapping[str, object]) -> list[str]:
    return [key for key, entry in table.items() if before.get(key) != entry]


def was_met(entry: PackEntry, dungeon: Dungeon, rooms: list[Room], foes: set[str], relics: set[str]) -> bool:
    """`foes` are names, which may end in a number. `relics` are the ids of those that were offered or held."""
    match entry.kind:
        case "themes":
            return dungeon.name == entry.name
        case "rooms":
            return dungeon.name == entry.theme and any(room.name == entry.name for room in rooms)
        case "stories":
            return any(room.story == entry.id for room in rooms)
        case "foes":
            return any(entry.name in (foe, re.sub(" [0-9]+$", "", foe)) for foe in foes)
    return entry.id in relics
