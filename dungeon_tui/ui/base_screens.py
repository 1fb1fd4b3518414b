"""What every screen shares."""

import asyncio
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, cast

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.screen import ModalScreen, Screen
from textual.types import CSSPathType
from textual.widgets import Static

from dungeon_tui.ui.keys import bind_command, bind_key
from dungeon_tui.ui.widgets.advice import NoticeBar
from dungeon_tui.ui.widgets.bars import KeyBar

if TYPE_CHECKING:
    from dungeon_tui.ui.app import DungeonApp

SMALLEST = 80, 24
BEFORE_PAINT = 80  # runs of the rules, for odds
SLICE = 20
PAINT_SECONDS = 0.03


class BaseScreen(Screen[None]):
    AUTO_FOCUS = ""
    CSS_PATH: ClassVar[CSSPathType | None] = Path(__file__).parent / "more.tcss"

    @property
    def game(self) -> "DungeonApp":
        return cast("DungeonApp", self.app)


class Dialog(BaseScreen, ModalScreen[None]):
    """A box over the screen beneath."""

    BINDINGS = [bind_key("escape", "close")]

    async def action_close(self) -> None:
        await self.app.pop_screen()


class FullScreen(BaseScreen):
    """Fills the terminal, or says that the terminal is too small and waits, taking no key but quit's."""

    BINDINGS = [bind_command("quit", "leave")]

    def __init__(self) -> None:
        super().__init__()
        self._notice = NoticeBar()

    @property
    def cramped(self) -> bool:
        return self.app.size.width < SMALLEST[0] or self.app.size.height < SMALLEST[1]

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        with Vertical(id="page"):
            yield from self.body()
            yield self._notice
            yield KeyBar()
        yield Static(id="too-small", markup=False)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action == "leave" or not self.cramped

    def last_hints(self, leave: str) -> tuple[tuple[str, str], ...]:
        return (self.game.keys["help"], "help"), (self.game.keys["quit"], leave)

    def tell(self, words: str) -> None:
        """Show a notice until the next key."""
        if words != self._notice.text:
            self._notice.text = words

    def on_screen_suspend(self) -> None:
        self.tell("")

    def follow_keys(self) -> None:
        """Draw again whatever names a key, because the player has changed one."""
        self._fit()

    def how_to_leave(self) -> str:
        return f"press {self.game.keys['quit']} to quit"

    async def action_leave(self) -> None:
        await self.app.action_quit()

    def work_between_keys(self, work: Callable[[], Iterator[None]], done: Callable[[], None]) -> None:
        """Do a little of `work` now. If there is more, do it in slices after the next paint, and then call `done`."""

        async def finish() -> None:
            await asyncio.sleep(PAINT_SECONDS)
            while list(islice(work(), SLICE)):
                await asyncio.sleep(0)
            if self.app.is_running:  # A closing app has already removed the widgets.
                done()

        self.workers.cancel_group(self, "odds")
        if len(list(islice(work(), BEFORE_PAINT))) == BEFORE_PAINT:
            self.run_worker(finish, group="odds")  # type: ignore[arg-type]

    def on_resize(self) -> None:
        self._fit()

    def on_screen_resume(self) -> None:
        self._fit()

    def _fit(self) -> None:
        self.set_class(self.cramped, "-cramped")
        if self.cramped:
            needed, has = "{}×{}".format(*SMALLEST), "{}×{}".format(*self.app.size)
            advice = f"Make it larger to go on,\nor {self.how_to_leave()}."
            message = f"This window is {has}.\nThe game needs {needed}.\n\n{advice}"
            self.query_one("#too-small", Static).update(message)
