"""The adventure that a content set holds, which gives each seed its dungeon."""

from pathlib import Path
from typing import NamedTuple

from attrs import frozen

from dungeon_tui.random_stream import RandomStream
from dungeon_tui.rules.core.adventures.model import Adventure, dungeon_of
from dungeon_tui.rules.core.atlas import Atlas
from dungeon_tui.rules.core.dungeon import Dungeon
from dungeon_tui.rules.core.sites.site import Site
from dungeon_tui.rules.core.sites.stocking import stocked
from dungeon_tui.storage.packs.content_set import ContentSet


@frozen
class Source:
    name: str
    written: Adventure | Site

    def adventure(self, atlas: Atlas, seed: str) -> Adventure:
        if isinstance(self.written, Adventure):
            return self.written
        return stocked(self.written, atlas, RandomStream(seed, "stock").below)

    def dungeon(self, atlas: Atlas, ruleset_id: str, seed: str, *, relics: bool) -> Dungeon:
        return dungeon_of(self.adventure(atlas, seed), ruleset_id, RandomStream(seed, "map").below, relics=relics)


class LoadedAdventure(NamedTuple):
    """`content_set` is fit to play only if there are no `faults`."""

    content_set: ContentSet
    path: Path
    faults: list[str]
    # The adventure as written, if its rooms, doors and tokens are sound, whatever else is wrong.
    sound: Adventure | None = None
