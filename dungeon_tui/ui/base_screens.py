"""The base classes of every screen and dialog, and what they may ask of the app."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import AbstractContextManager
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, Protocol, cast

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.screen import ModalScreen, Screen
from textual.types import CSSPathType
from textual.widget import Widget
from textual.widgets import Static

from dungeon_tui.play.preferences import Preferences
from dungeon_tui.ui.keys import KeyHint, KeyMap, bind_command, bind_key
from dungeon_tui.ui.widgets.advice import NoticeBar
from dungeon_tui.ui.widgets.key_bar import KeyBar

if TYPE_CHECKING:  # The title screen starts without these.
    from dungeon_tui.play.crawl.session import Session
    from dungeon_tui.rules.core.known_map import MapRoom
    from dungeon_tui.ui.widgets.dungeon_map import PaneChart

MIN_WIDTH, MIN_HEIGHT = 80, 24
STEPS_BEFORE_PAINT = 24  # enough for the odds of the highlighted line, nearly always
STEPS_BETWEEN_KEYS = 20
PAINT_SECONDS = 0.03

Callback = Callable[[], Awaitable[None]]


class Host(Protocol):
    """What any screen may ask of the app. A screen that leads to other screens is also handed a navigator.

    These are calls and not messages. A message would wait in the queue behind the keys that were typed ahead, and
    those keys would then reach the old screen.
    """

    preferences: Preferences
    keys: KeyMap
    key_is_repeating: bool

    def change_settings(self, **changes: object) -> None: ...
    def warn(self, message: str) -> None: ...
    def showing_refusals(self) -> AbstractContextManager[None]: ...
    def run_in_key_order(self, screen: Widget, callback: Callback) -> None: ...
    def save_after_paint(self) -> None: ...
    def map_of(self, session: "Session") -> "tuple[MapRoom, ...] | PaneChart": ...


class BaseScreen(Screen[None]):
    AUTO_FOCUS = ""
    CSS_PATH: ClassVar[CSSPathType | None] = Path(__file__).parent / "more.tcss"

    @property
    def host(self) -> Host:
        return cast(Host, self.app)


class Dialog(BaseScreen, ModalScreen[None]):
    """A box over the screen beneath."""

    BINDINGS = [bind_key("escape", "close")]

    async def action_close(self) -> None:
        await self.app.pop_screen()
        self.host.save_after_paint()  # A save may have been waiting for this dialog, which closed before its paint.


class FullScreen(BaseScreen):
    """A screen that fills the terminal. If the terminal is too small, it says so and takes only the quit key."""

    BINDINGS = [bind_command("quit", "leave")]

    def __init__(self) -> None:
        super().__init__()
        self._notice = NoticeBar()

    @property
    def too_small(self) -> bool:
        return self.app.size.width < MIN_WIDTH or self.app.size.height < MIN_HEIGHT

    def compose_body(self) -> ComposeResult:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        with Vertical(id="page"):
            yield from self.compose_body()
            yield self._notice
            yield KeyBar()
        yield Static(id="too-small", markup=False)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action == "leave" or not self.too_small

    def help_and_quit_hints(self, quit_label: str) -> tuple[KeyHint, KeyHint]:
        return (self.host.keys["help"], "help"), (self.host.keys["quit"], quit_label)

    def show_notice(self, text: str) -> None:
        """The notice stays until the next key."""
        if text != self._notice.text:
            self._notice.text = text

    def on_screen_suspend(self) -> None:
        self.show_notice("")

    def refresh_key_names(self) -> None:
        """Redraw whatever names a key, because the player has changed one."""
        self._check_size()

    def how_to_leave(self) -> str:
        return f"press {self.host.keys['quit']} to quit"

    async def action_leave(self) -> None:
        await self.app.action_quit()

    def work_between_keys(self, remaining_steps: Callable[[], Iterator[None]], on_done: Callable[[], None]) -> None:
        """Run a few steps now. If more remain, run them in batches after the next paint, and then call `on_done`."""

        def run_steps(limit: int) -> int:
            return len(list(islice(remaining_steps(), limit)))

        async def finish() -> None:
            await asyncio.sleep(PAINT_SECONDS)
            while run_steps(STEPS_BETWEEN_KEYS):
                await asyncio.sleep(0)
            if self.app.is_running:  # A closing app has already removed the widgets.
                on_done()

        self.workers.cancel_group(self, "odds")
        if run_steps(STEPS_BEFORE_PAINT) == STEPS_BEFORE_PAINT:
            self.run_worker(finish, group="odds")  # type: ignore[arg-type]

    def on_resize(self) -> None:
        self._check_size()

    def on_screen_resume(self) -> None:
        self._check_size()

    def _check_size(self) -> None:
        self.set_class(self.too_small, "-too-small")
        if self.too_small:
            width, height = self.app.size
            self.query_one("#too-small", Static).update(
                f"This window is {width}×{height}.\nThe game needs {MIN_WIDTH}×{MIN_HEIGHT}.\n\n"
                f"Make it larger to go on,\nor {self.how_to_leave()}."
            )
