"""The adventure that a content set holds, which gives each seed its dungeon."""

from dungeon_tui.random_stream import RandomStream
from dungeon_tui.rules.core.adventures.model import Adventure, dungeon_of
from dungeon_tui.rules.core.atlas import Atlas
from dungeon_tui.rules.core.dungeon import Dungeon
from dungeon_tui.rules.core.frozen import frozen
from dungeon_tui.rules.core.sites.site import Site
from dungeon_tui.rules.core.sites.stocking import stocked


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
