"""The screen for a fork, and for any room with no foes in it."""

from dungeon_tui.ui.crawl.dungeon_screen import DungeonScreen
from dungeon_tui.ui.widgets.board import HeroCards

ABOUT_AN_ADVENTURE = (
    "You are @, and the map grows as you explore. Every door that you have seen and not yet opened is listed, nearest "
    "first, with what is behind it. The map traces the way to the highlighted one, and the walk there costs nothing. "
    "× marks a locked door, which opens once you carry what it needs. Where Search is listed, it finds any hidden door "
    "in the room and its corridors."
)


class ExplorationScreen(DungeonScreen):
    CARDS_WIDGET = HeroCards
    ENTER_LABEL = "go"
    ABOUT = (
        "Seven rooms lie along any route, and the last holds the boss, B on the map. You are @. Each door says what "
        "kind of room is behind it; the greater dangers guard the loot, and ◈ marks a choice of relics. Such a door "
        "names one of the three, which is listed in full with what you carry. Inside a room, each option "
        "shows what it costs and its exact chance."
    )

    def about(self) -> str:
        return ABOUT_AN_ADVENTURE if self.session.crawl.dungeon.plot else self.ABOUT
