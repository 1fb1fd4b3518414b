"""The screen for a story room."""

from attrs import evolve
from textual.app import ComposeResult
from textual.containers import Horizontal

from dungeon_tui.rules.core.stories import ChooseStory
from dungeon_tui.rules.core.tones import Tone
from dungeon_tui.ui.crawl import menu_contents
from dungeon_tui.ui.crawl.dice_tray import DiceTray
from dungeon_tui.ui.crawl.dungeon_screen import DungeonScreen
from dungeon_tui.ui.widgets.board import BriefCards
from dungeon_tui.ui.widgets.choice_list import ChoiceList
from dungeon_tui.ui.widgets.dungeon_map import DungeonMap
from dungeon_tui.ui.widgets.log import LogTail
from dungeon_tui.ui.widgets.magic_pool import MagicPool
from dungeon_tui.ui.widgets.menu import MenuItem
from dungeon_tui.ui.widgets.scene import RoomScene

OTHER_ROWS = 13  # In the lowest window, the story, the party and the bars need this many.


class StoryScreen(DungeonScreen):
    """The story and its choices take the whole width. The map and the log appear only in a large window."""

    ENTER_LABEL = "choose"
    ABOUT = (
        "One choice ends a story. Each shows its exact chance, and under it what you gain and what you pay. ← and → "
        "change who tries. Some stories leave the party a token, which opens a choice in a later room or changes the "
        "boss. Story rooms are an addition to the written rules."
    )

    def compose_panels(self) -> ComposeResult:
        yield Horizontal(DungeonMap(), RoomScene(), id="place")
        yield BriefCards()
        yield MagicPool()
        yield ChoiceList(id="menu")
        yield Horizontal(LogTail(), DiceTray(), id="controls")

    def on_resize(self) -> None:
        self._fit_choices()

    def show_menu(self) -> None:
        choices = [line.selected for line in self.menu.lines if isinstance(line.selected.action, ChooseStory)]
        contents = menu_contents.for_menu(self.session, self.menu, None)
        first = menu_contents.first_line_index(self.menu)
        items = list(contents.items)
        for index in range(first, first + len(choices)):
            items[index] = _without_note(items[index])
        panel = self.query_one(ChoiceList)
        panel.details = ("",) * first + tuple(choice.caption.detail for choice in choices)
        panel.contents = evolve(contents, items=tuple(items))
        self._fit_choices()

    def _fit_choices(self) -> None:
        panel = self.query_one(ChoiceList)
        width, height = self.app.size
        panel.styles.height = min(panel.rows_needed(width), height - OTHER_ROWS)


def _without_note(item: MenuItem) -> MenuItem:
    """A choice's note is repeated in its detail, which this screen always shows."""
    return evolve(item, facts=tuple(fact for fact in item.facts if fact.tone is not Tone.FAINT))
