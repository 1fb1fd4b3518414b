"""The screen for a fork, and for any room with no foes in it."""

from dungeon_tui.ui.crawl.dungeon_screen import DungeonScreen
from dungeon_tui.ui.widgets.board import HeroCards


class ExplorationScreen(DungeonScreen):
    CARDS_WIDGET = HeroCards
    ENTER_LABEL = "go"
    ABOUT = (
        "Seven rooms lie along any route, and the last holds the boss, B on the map. You are @. Each door says what "
        "kind of room is behind it; the greater dangers guard the loot, and ◈ marks a choice of relics. Inside a room, "
        "each option shows what it costs and its exact chance."
    )
