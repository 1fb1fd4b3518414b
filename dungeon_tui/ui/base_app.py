"""The application apart from its games: settings, warnings, saving, and changing screens."""

import asyncio
import sys
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from textual import events
from textual.app import App
from textual.constants import TEXTUAL_ANIMATIONS
from textual.filter import LineFilter
from textual.screen import Screen

from dungeon_tui.play.preferences import Preferences
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.ui.base_screens import FullScreen
from dungeon_tui.ui.keys import KeyMap, bind_key
from dungeon_tui.ui.terminal.glyphs import AsciiGlyphs, terminal_draws_unicode
from dungeon_tui.ui.terminal.signals import leave_on_signals, leave_with_the_terminal
from dungeon_tui.ui.theme import THEMES, TORCHLIGHT

if TYPE_CHECKING:
    from dungeon_tui.play.crawl.session import Session
    from dungeon_tui.play.table.table import Table

ScreenT = TypeVar("ScreenT", bound=Screen[None])

REPEAT_SECONDS = 0.7
WRITING_SECONDS = 0.004  # for a frame to reach the terminal, before saving takes the processor
UNPAINTED_SECONDS = 0.5  # after which a save goes ahead without its frame


class BaseApp(App[None]):
    TITLE = "dungeon-tui"
    CSS_PATH = "style.tcss"
    ENABLE_COMMAND_PALETTE = False
    VERTICAL_BREAKPOINTS = [(0, "-short"), (34, "-tall")]
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (120, "-wide")]
    BINDINGS = [bind_key("ctrl+c", "quit")]

    def __init__(self, preferences: Preferences) -> None:
        self.ascii = AsciiGlyphs(enabled=False)
        self._flushing: asyncio.TimerHandle | None = None
        super().__init__()
        self.preferences = preferences
        self.keys = KeyMap({})
        self.key_repeats = False  # whether the key in hand is being held or hammered
        self._last_key: events.Key | None = None
        self._warned: set[str] = set()
        for theme in THEMES.values():
            self.register_theme(theme)
        # Assigning to `theme` would have every style parsed twice on the way in.
        self.set_reactive(App.theme, THEMES[self.preferences.settings.theme].name)
        self.stylesheet.set_variables(self.get_css_variables())

    async def open_first_screen(self) -> None:
        raise NotImplementedError

    async def on_mount(self) -> None:
        leave_on_signals(self)
        leave_with_the_terminal(self)
        self._follow_settings()
        await self.open_first_screen()

    @property
    def leaving(self) -> bool:
        """Textual mounts nothing once it has been told to exit, so from then on no screen may be opened."""
        return self.return_code is not None

    async def on_event(self, event: events.Event) -> None:
        if self.leaving and isinstance(event, events.InputEvent | events.Paste):
            return
        if isinstance(event, events.Key) and not event.is_forwarded:
            event.key = self.keys.meant(event.key)  # Typed text comes from `character`, which keeps its case.
            if isinstance(self.screen, FullScreen):
                self.screen.tell("")
            last, self._last_key = self._last_key, event
            self.key_repeats = bool(last and last.key == event.key and event.time - last.time < REPEAT_SECONDS)
        await super().on_event(event)

    def on_unmount(self) -> None:
        if workers := sys.modules.get("dungeon_tui.analysis.workers"):  # it is imported only when first needed
            workers.stop_workers()

    def in_turn(self, screen: Screen[Any], do: Callable[[], Awaitable[None]]) -> None:
        """Do something for a click, in order with the keys, unless its screen has gone by then."""

        async def if_still_there() -> None:
            if self.screen is screen and not self.leaving:
                await do()

        self.call_later(if_still_there)

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return TORCHLIGHT.variables

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *[self.ascii] * self.ascii.enabled]

    def prefer(self, **changes: Any) -> None:
        self.preferences.set(**changes)
        self._follow_settings()

    def _follow_settings(self) -> None:
        settings = self.preferences.settings
        self.theme = THEMES[settings.theme].name
        self.animation_level = TEXTUAL_ANIMATIONS if settings.motion else "none"
        ascii_only = settings.glyphs == "ascii" or (settings.glyphs == "auto" and not terminal_draws_unicode())
        if ascii_only != self.ascii.enabled:
            self.ascii.enabled = ascii_only
            self.screen.refresh()
        keys = KeyMap(settings.keys)
        if keys.trouble:
            self.warn(f"The keys in settings.toml are not used: {keys.trouble}.")
        elif keys != self.keys:
            self.keys = keys
            self.set_keymap(keys.keymap)
            for screen in self.screen_stack:
                if isinstance(screen, FullScreen):
                    screen.follow_keys()
        self.warn(self.preferences.trouble)

    def warn(self, trouble: str) -> None:
        if trouble and trouble not in self._warned:
            self._warned.add(trouble)
            self.notify(trouble, severity="warning", timeout=10, markup=False)

    def save_after_paint(self, game: "Session | Table") -> None:
        loop = asyncio.get_running_loop()

        def warn(error: str) -> None:
            self.warn(error and f"{error} Play goes on unsaved.")

        def warn_from_the_writer(error: str) -> None:
            with suppress(RuntimeError):  # the app has closed, and the parting words say it instead
                loop.call_soon_threadsafe(self.call_later, warn, error)

        game.saves_later = True
        warn(game.save_error)
        if game.file:
            self._write_save = partial(game.file.flush, warn_from_the_writer)
            self._flush_in(UNPAINTED_SECONDS)

    def post_display_hook(self) -> None:
        if self._flushing and not self._batch_count:
            self._flush_in(WRITING_SECONDS)

    def _flush_in(self, seconds: float) -> None:
        def flush() -> None:
            self._flushing = None
            self._write_save()

        if self._flushing:
            self._flushing.cancel()
        self._flushing = asyncio.get_running_loop().call_later(seconds, flush)

    @contextmanager
    def refusals(self) -> Iterator[None]:
        """Show a refusal, and stay where we are."""
        try:
            yield
        except RefusedError as refusal:
            if isinstance(self.screen, FullScreen):
                self.screen.tell(f"No: {refusal}")
            else:
                self.clear_notifications()
                self.notify(str(refusal), severity="error", markup=False)

    async def _switch(self, kind: type[ScreenT]) -> ScreenT:
        """Screens are made when first needed, and kept."""
        if not self.is_screen_installed(kind.__name__):
            self.install_screen(kind(), kind.__name__)
        screen = self.get_screen(kind.__name__, kind)
        if not screen.is_mounted:  # or it would be styled and laid out again, on learning its size
            for breakpoints, size in zip(
                (self.HORIZONTAL_BREAKPOINTS, self.VERTICAL_BREAKPOINTS), self.size, strict=True
            ):
                screen.add_class(max(point for point in breakpoints or () if point[0] <= size)[1])
        if len(self.screen_stack) == 1:
            await self.push_screen(screen)
        elif self.screen is not screen:
            await self.switch_screen(screen)
        return screen
