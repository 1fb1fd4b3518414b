"""The screen for arranging the party's formation."""

from dungeon_tui.ui.crawl.setup_screen import AT_A_TABLE, SetupScreen
from dungeon_tui.ui.widgets.board import FormationCards


class FormationScreen(SetupScreen):
    CARDS_WIDGET = FormationCards
    ABOUT = (
        "The party faces right. Choose a hero and move them with ← and →; the panel beside the list says what each "
        "place is for. You can come back here from any fork, and it costs nothing."
    )

    def about(self) -> str:
        can_move_heroes = any(line.is_setting for line in self.menu.lines)
        if not self.session.for_table:
            return self.ABOUT if can_move_heroes else "The party faces right. There is nobody to move."
        if can_move_heroes:
            return f"The party faces right. Choose a hero and move them with ← and →. {AT_A_TABLE}"
        return f"The party faces right. {AT_A_TABLE}"

    def location(self) -> str:
        return "formation"
