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
from dungeon_tui.ui.compare.view import CompareNavigator, CompareView, DrawingPane, KeyHints
from dungeon_tui.ui.dialogs.text import help_dialog
from dungeon_tui.ui.keys import COMMANDS, bind_command, bind_key
from dungeon_tui.ui.theme import FAINT, FOCUS, styled
from dungeon_tui.ui.widgets.key_bar import KeyBar
from dungeon_tui.ui.widgets.lines import spread

_KEYS_FOR_VIEWS = ("space", "plus", "minus", "equals_sign", *"123456789bcdnprt")


class CompareScreen(FullScreen):
    BINDINGS = [
        bind_command("hero", "switch_view(1)"),
        bind_key("shift+tab", "switch_view(-1)"),
        bind_command("menu", "back"),
        bind_command("help", "help"),
        bind_key("f1", "help"),
        *(bind_command(name, f"press('{COMMANDS[name].key}')") for name in ("take", "up", "down", "left", "right")),
        *(bind_key(key, f"press('{key}')") for key in _KEYS_FOR_VIEWS),
    ]

    def __init__(self, navigator: CompareNavigator) -> None:
        super().__init__()
        self.navigator = navigator
        self._comparison: Comparison | None = None
        self._views = [view_class(navigator) for view_class in (CrawlView, MomentsView, NumbersView, HouseView)]
        self._view_index = 0
        self._on_tabs = False  # The cursor can go up to the row of views, so that the arrows alone reach them all.

    def compose_body(self) -> ComposeResult:
        yield DrawingPane(id="tabs")
        yield from self._views

    @property
    def view(self) -> CompareView:
        return self._views[self._view_index]

    def show(self, comparison: Comparison) -> None:
        """The views are as they were left, unless the comparison is a new one."""
        if comparison is not self._comparison:
            self._comparison = comparison
            for view in self._views:
                view.stop()
                view.reset(comparison)
        self.action_switch_view(0)

    def on_screen_suspend(self) -> None:
        self.view.deactivate()
        if self not in self.app.screen_stack:
            for view in self._views:
                view.stop()
            self._view_index = 0
            self._on_tabs = False

    def on_screen_resume(self) -> None:
        if self._comparison:
            self.action_switch_view(0)

    def action_switch_view(self, step: int) -> None:
        self.view.deactivate()
        self._view_index = (self._view_index + step) % len(self._views)
        for view in self._views:
            view.display = view is self.view
        self.view.activate()
        self.on_compare_view_changed()

    def on_compare_view_changed(self) -> None:
        self.query_one("#tabs", DrawingPane).drawing = self._draw_tabs
        hints = (("←→", "view"), ("↓", "into it")) if self._on_tabs else (("tab", "view"), *self.view.hints)
        self.query_one(KeyBar).keys = *self._working_hints(hints), ("esc", "title"), *self.help_and_quit_hints("quit")

    def _draw_tabs(self, width: int, height: int) -> Iterable[Content]:
        chosen = f"‹{self.view.TITLE}›" if self._on_tabs else f"[{self.view.TITLE}]"
        tabs = (
            styled(chosen, FOCUS) if view is self.view else styled(f" {view.TITLE} ", FAINT) for view in self._views
        )
        difficulty = styled(f"{self.view.comparison.content_set.difficulty} difficulty ")
        return [spread(styled(" Side by side  ", "bold") + Content(" ").join(tabs), difficulty, width)]

    def _working_hints(self, hints: KeyHints) -> KeyHints:
        """Without the keys that the player has given to a command."""
        working = []
        for keys, label in hints:
            if free_keys := [key for key in keys.split() if self.host.keys.if_free(key)]:
                working.append((" ".join(free_keys), label))
        return tuple(working)

    async def action_press(self, key: str) -> None:
        if self._on_tabs and key in ("left", "right"):
            self.action_switch_view(-1 if key == "left" else 1)
        elif self._on_tabs and key in ("down", "enter"):
            self._on_tabs = False
        elif key == "up" and (self._on_tabs or self.view.at_top):
            self._on_tabs = True
        else:
            self._on_tabs = False
            await self.view.press(key)
        self.on_compare_view_changed()

    async def action_back(self) -> None:
        await self.navigator.go_to_title()

    async def action_help(self) -> None:
        keys = {
            **dict(self._working_hints(self.view.KEY_HELP)),
            "tab": "the next view; or go up to the row of views, and use ← →",
            "esc": "back to the title, which stops any simulation",
            self.host.keys["quit"]: "quit; nothing here is saved",
        }
        await self.app.push_screen(help_dialog(self.view.ABOUT, keys))
