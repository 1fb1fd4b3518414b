"""The side-by-side screen: four views, one at a time."""

from collections.abc import Iterable

from textual.app import ComposeResult
from textual.content import Content

from dungeon_tui.play.compare.comparison import Comparison
from dungeon_tui.ui.base_screens import FullScreen
from dungeon_tui.ui.compare.crawl import CrawlView
from dungeon_tui.ui.compare.house import HouseView
from dungeon_tui.ui.compare.moments import MomentsView
from dungeon_tui.ui.compare.numbers import NumbersView
from dungeon_tui.ui.compare.view import CompareView, DrawingPane, Hints
from dungeon_tui.ui.dialogs import text
from dungeon_tui.ui.keys import COMMANDS, bind_command, bind_key
from dungeon_tui.ui.theme import FAINT, FOCUS, styled
from dungeon_tui.ui.widgets.bars import KeyBar
from dungeon_tui.ui.widgets.base import spread

_VIEWS_KEYS = ("space", "plus", "minus", "equals_sign", *"12345cdnprt")


class CompareScreen(FullScreen):
    BINDINGS = [
        bind_command("hero", "turn(1)"),
        bind_key("shift+tab", "turn(-1)"),
        bind_command("menu", "back"),
        bind_command("help", "help"),
        bind_key("f1", "help"),
        *(bind_command(name, f"press('{COMMANDS[name].key}')") for name in ("take", "up", "down", "left", "right")),
        *(bind_key(pressed, f"press('{pressed}')") for pressed in _VIEWS_KEYS),
    ]

    _comparison: Comparison | None = None
    _at = 0
    _on_tabs = False  # the cursor is on the row of views, so that the arrows alone reach them all

    def body(self) -> ComposeResult:
        self._views: list[CompareView] = [CrawlView(), MomentsView(), NumbersView(), HouseView()]
        yield DrawingPane(id="tabs")
        yield from self._views

    @property
    def view(self) -> CompareView:
        return self._views[self._at]

    def show(self, comparison: Comparison) -> None:
        """The views are as they were left, unless the terms are new."""
        if comparison is not self._comparison:
            self._comparison = comparison
            for view in self._views:
                view.leave()
                view.reset(comparison)
        self.action_turn(0)

    def on_screen_suspend(self) -> None:
        self.view.close()
        if self not in self.app.screen_stack:
            for view in self._views:
                view.leave()
            self._at, self._on_tabs = 0, False

    def on_screen_resume(self) -> None:
        if self._comparison:
            self.action_turn(0)

    def action_turn(self, step: int) -> None:
        self.view.close()
        self._at = (self._at + step) % len(self._views)
        for view in self._views:
            view.display = view is self.view
        self.view.open()
        self.on_view_changed()

    def on_view_changed(self) -> None:
        self.query_one("#tabs", DrawingPane).drawing = self._tabs
        hints = (("←→", "view"), ("↓", "into it")) if self._on_tabs else (("tab", "view"), *self.view.hints)
        self.query_one(KeyBar).keys = *self._working(hints), ("esc", "title"), *self.last_hints("quit")

    def _tabs(self, width: int, height: int) -> Iterable[Content]:
        chosen = f"‹{self.view.TITLE}›" if self._on_tabs else f"[{self.view.TITLE}]"
        tabs = (
            styled(chosen, FOCUS) if view is self.view else styled(f" {view.TITLE} ", FAINT) for view in self._views
        )
        difficulty = styled(f"{self.view.comparison.content_set.difficulty} difficulty ")
        return [spread(styled(" Side by side  ", "bold") + Content(" ").join(tabs), difficulty, width)]

    def _working(self, hints: Hints) -> Hints:
        """Without the keys that the player has given to a command."""
        free = ((" ".join(filter(self.game.keys.free, keys.split())), does) for keys, does in hints)
        return tuple((keys, does) for keys, does in free if keys)

    async def action_press(self, pressed: str) -> None:
        if self._on_tabs and pressed in ("left", "right"):
            self.action_turn(-1 if pressed == "left" else 1)
        elif self._on_tabs and pressed in ("down", "enter"):
            self._on_tabs = False
        elif pressed == "up" and (self._on_tabs or self.view.at_top):
            self._on_tabs = True
        else:
            self._on_tabs = False
            await self.view.press(pressed)
        self.on_view_changed()

    async def action_back(self) -> None:
        await self.game.to_title()

    async def action_help(self) -> None:
        keys = {
            **dict(self._working(self.view.KEYS)),
            "tab": "the next view; or go up to the row of views, and use ← →",
            "esc": "back to the title, which stops any simulation",
            self.game.keys["quit"]: "quit; nothing here is saved",
        }
        await self.app.push_screen(text.help_dialog(self.view.ABOUT, keys))
