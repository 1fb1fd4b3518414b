"""The side-by-side screen: four views, one at a time."""

from textual.app import ComposeResult
from textual.content import Content

from dungeon_tui.play.compare.terms import Terms
from dungeon_tui.ui.compare.crawl import CrawlView
from dungeon_tui.ui.compare.house import HouseView
from dungeon_tui.ui.compare.moments import MomentsView
from dungeon_tui.ui.compare.numbers import NumbersView
from dungeon_tui.ui.compare.view import Pane, View
from dungeon_tui.ui.keys import COMMANDS, command, key
from dungeon_tui.ui.screens import sheets
from dungeon_tui.ui.screens.base import Page
from dungeon_tui.ui.theme import FAINT, FOCUS, ink
from dungeon_tui.ui.widgets.bars import KeyBar

_VIEWS_KEYS = ("space", "plus", "minus", "equals_sign", *"12345cdnprt")


class CompareScreen(Page):
    BINDINGS = [
        command("hero", "turn(1)"),
        key("shift+tab", "turn(-1)"),
        command("menu", "back"),
        command("help", "help"),
        key("f1", "help"),
        *(command(name, f"press('{COMMANDS[name].key}')") for name in ("take", "up", "down", "left", "right")),
        *(key(pressed, f"press('{pressed}')") for pressed in _VIEWS_KEYS),
    ]

    _at = 0

    def body(self) -> ComposeResult:
        self._views: list[View] = [CrawlView(), MomentsView(), NumbersView(), HouseView()]
        yield Pane(id="tabs")
        yield from self._views

    @property
    def view(self) -> View:
        return self._views[self._at]

    def show(self, terms: Terms) -> None:
        for view in self._views:
            view.terms = terms
        self.action_turn(0)

    def on_screen_suspend(self) -> None:
        self.view.close()

    def on_screen_resume(self) -> None:
        if hasattr(self.view, "terms"):
            self.view.open()

    def action_turn(self, step: int) -> None:
        self.view.close()
        self._at = (self._at + step) % len(self._views)
        for view in self._views:
            view.display = view is self.view
        self.view.open()
        tabs = (
            ink(f"[{view.TITLE}]", FOCUS) if view.display else ink(f" {view.TITLE} ", FAINT) for view in self._views
        )
        line = ink(" Side by side  ", "bold") + Content(" ").join(tabs)
        self.query_one("#tabs", Pane).drawing = lambda width, height: [line]
        self.on_view_changed()

    def on_view_changed(self) -> None:
        self.query_one(KeyBar).keys = ("tab", "view"), *self.view.hints, *self.last_hints("quit")

    async def action_press(self, pressed: str) -> None:
        await self.view.press(pressed)

    async def action_back(self) -> None:
        """Escape leaves by way of the other views, so that arrows, Enter and Escape reach them all."""
        self.action_turn(1)
        if self._at == 0:
            await self.game.to_title()

    async def action_help(self) -> None:
        keys = {
            "tab esc": "the next view; after the last, Escape goes to the title",
            **dict(self.view.hints),
            self.game.keys["quit"]: "quit",
        }
        await self.app.push_screen(sheets.help_sheet(self.view.ABOUT, keys))
