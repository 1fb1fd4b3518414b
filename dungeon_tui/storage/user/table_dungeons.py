"""The dungeons that a table holds. They never change in play, so a save has each just once."""

from attrs import field, frozen

from dungeon_tui.rules.core.dungeon import Dungeon


@frozen(kw_only=True)
class HeldDungeon:
    source: str = ""  # the adventure's name or path as it was given, or empty if the seed made the dungeon
    seed: str
    dungeon: Dungeon
    secrets: dict[str, str] = field(factory=dict, eq=False)  # by the ids of their rooms
