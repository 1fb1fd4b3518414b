"""The part of the app that knows no particular screen: settings, key order, warnings, saving and switching."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Self, TypeVar, cast

from textual import events
from textual.app import App
from textual.constants import TEXTUAL_ANIMATIONS
from textual.driver import Driver
from textual.filter import LineFilter
from textual.widget import Widget

from dungeon_tui.play.preferences import Preferences
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.ui.base_screens import Callback, FullScreen
from dungeon_tui.ui.keys import KeyMap, bind_key
from dungeon_tui.ui.terminal.glyphs import AsciiGlyphs, terminal_draws_unicode
from dungeon_tui.ui.terminal.input_driver import tolerant_version
from dungeon_tui.ui.terminal.signals import exit_on_signals, exit_when_terminal_closes
from dungeon_tui.ui.theme import THEMES, TORCHLIGHT

if TYPE_CHECKING:  # The title screen starts without these.
    from dungeon_tui.play.crawl.session import Session
    from dungeon_tui.play.table.table import Table

ScreenT = TypeVar("ScreenT", bound=FullScreen)

REPEAT_SECONDS = 0.7
FRAME_WRITE_SECONDS = 0.004  # Textual's writer thread needs this long to send a frame, and saving would delay it.


class BaseApp(App[None]):
    TITLE = "dungeon-tui"
    CSS_PATH = "style.tcss"
    ENABLE_COMMAND_PALETTE = False
    VERTICAL_BREAKPOINTS = [(0, "-short"), (34, "-tall")]
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (120, "-wide")]
    BINDINGS = [bind_key("ctrl+c", "quit")]

    session: "Session | None" = None
    table: "Table | None" = None  # While a table's party is being built, there is both a table and a session.

    def __init__(self, preferences: Preferences) -> None:
        self._ascii_filter = AsciiGlyphs(enabled=False)
        super().__init__()
        self.preferences = preferences
        self.keys = KeyMap({})
        self.key_is_repeating = False  # whether the present key is being held down or hammered
        self._last_key: events.Key | None = None
        self._save_requests = 0
        self._warnings_shown: set[str] = set()
        for theme in THEMES.values():
            self.register_theme(theme)
        # Assigning to `theme` would make Textual parse every style twice at launch.
        self.set_reactive(App.theme, THEMES[self.preferences.settings.theme].name)
        self.stylesheet.set_variables(self.get_css_variables())

    async def open_first_screen(self) -> None:
        raise NotImplementedError

    async def on_mount(self) -> None:
        exit_on_signals(self)
        exit_when_terminal_closes(self)
        self._apply_settings()
        await self.open_first_screen()

    def get_driver_class(self) -> type[Driver]:
        return tolerant_version(super().get_driver_class())

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return TORCHLIGHT.variables

    def get_line_filters(self) -> Sequence[LineFilter]:
        if self._ascii_filter.enabled:
            return [*super().get_line_filters(), self._ascii_filter]
        return super().get_line_filters()

    @property
    def is_exiting(self) -> bool:
        """Textual mounts nothing once it has been told to exit, so from then on no screen may be opened."""
        return self.return_code is not None

    async def on_event(self, event: events.Event) -> None:
        if self.is_exiting and isinstance(event, events.InputEvent | events.Paste):
            return
        if isinstance(event, events.Key) and not event.is_forwarded:
            event.key = self.keys.fold_case(event.key)  # Typed text comes from `character`, which keeps its case.
            if isinstance(self.screen, FullScreen):
                self.screen.show_notice("")
            last = self._last_key
            self.key_is_repeating = bool(last and last.key == event.key and event.time - last.time < REPEAT_SECONDS)
            self._last_key = event
        await super().on_event(event)

    def run_in_key_order(self, screen: Widget, callback: Callback) -> None:
        """Queue the work of a click or a timer behind the keys already typed. It is dropped if they leave `screen`."""

        async def run_if_still_shown() -> None:
            if self.screen is screen and not self.is_exiting:
                await callback()

        self.call_later(run_if_still_shown)

    def change_settings(self, **changes: object) -> None:
        self.preferences.set(**changes)
        self._apply_settings()

    def _apply_settings(self) -> None:
        settings = self.preferences.settings
        self.theme = THEMES[settings.theme].name
        self.animation_level = TEXTUAL_ANIMATIONS if settings.motion else "none"
        ascii_only = settings.glyphs == "ascii" or (settings.glyphs == "auto" and not terminal_draws_unicode())
        if ascii_only != self._ascii_filter.enabled:
            self._ascii_filter.enabled = ascii_only
            self.screen.refresh()
        keys = KeyMap(settings.keys)
        if objection := keys.first_objection():
            self.warn(f"The keys in settings.toml are not used: {objection}.")
        elif keys != self.keys:
            self.keys = keys
            self.set_keymap(keys.for_textual)
            for screen in self.screen_stack:
                if isinstance(screen, FullScreen):
                    screen.refresh_key_names()
        self.warn(self.preferences.trouble)

    def warn(self, message: str) -> None:
        """Each warning is shown only once, and an empty one never."""
        if message and message not in self._warnings_shown:
            self._warnings_shown.add(message)
            self.notify(message, severity="warning", timeout=10, markup=False)

    @contextmanager
    def showing_refusals(self) -> Iterator[None]:
        """Show any refusal from the block to the player, and stay on the same screen."""
        try:
            yield
        except RefusedError as refusal:
            if isinstance(self.screen, FullScreen):
                self.screen.show_notice(f"No: {refusal}")
            else:
                self.clear_notifications()
                self.notify(str(refusal), severity="error", markup=False)

    def save_after_paint(self) -> None:
        """Write the open game's save once the screen is up to date, so that a key never waits for the disk."""
        game = self.session or self.table
        if game is None:
            return
        loop = asyncio.get_running_loop()

        def warn_from_saving_thread(error: str) -> None:
            with suppress(RuntimeError):  # The app has closed, and the command line reports the error instead.
                loop.call_soon_threadsafe(self.call_later, self._warn_unsaved, error)

        def write_unless_outdated(request: int) -> None:
            if game.file and request == self._save_requests:  # A newer move waits for its own paint.
                game.file.flush(warn_from_saving_thread)

        game.saves_later = True
        self._warn_unsaved(game.save_error)
        self._save_requests += 1
        self.call_after_refresh(loop.call_later, FRAME_WRITE_SECONDS, write_unless_outdated, self._save_requests)

    def _warn_unsaved(self, error: str) -> None:
        if error:
            self.warn(f"{error} Play goes on unsaved.")

    async def switch_to(self, screen_class: Callable[[Self], ScreenT]) -> ScreenT:
        """Each screen is made when first needed, with the app as its navigator, and is then kept."""
        name = screen_class.__name__
        if not self.is_screen_installed(name):
            self.install_screen(screen_class(self), name)
        screen = cast(ScreenT, self.get_screen(name))
        if not screen.is_mounted:  # Without these classes, it would be laid out a second time on learning its size.
            screen.add_class(_size_class(self.HORIZONTAL_BREAKPOINTS, self.size.width))
            screen.add_class(_size_class(self.VERTICAL_BREAKPOINTS, self.size.height))
        if len(self.screen_stack) == 1:
            await self.push_screen(screen)
        elif self.screen is not screen:
            await self.switch_screen(screen)
        return screen


def _size_class(breakpoints: list[tuple[int, str]] | None, size: int) -> str:
    reached = [css_class for minimum, css_class in breakpoints or () if minimum <= size]
    return reached[-1]
