"""The screen for a fight."""

from dungeon_tui.ui.crawl.dungeon_screen import DungeonScreen
from dungeon_tui.ui.widgets.board import BattleCards


class CombatScreen(DungeonScreen):
    CARDS_WIDGET = BattleCards
    ENTER_LABEL = "act"
    ABOUT = (
        "Your party is on the left and its foes on the right. A heavy frame marks who will act, and ▶ the target. "
        "Each option shows its cost and its exact chances, with the sum behind them below the list. A ! warns of a "
        "price worth reading, and × gives the reason that an option is barred. The highlight starts on the plain "
        "move, which is not always the best one."
    )

    def location(self) -> str:
        """The room's name is added, because a small window shows no picture of the room during a fight."""
        place = self.session.location_text
        return f"{self.session.room.name}, {place if self.session.crawl.dungeon.plot else place.removeprefix('room ')}"
