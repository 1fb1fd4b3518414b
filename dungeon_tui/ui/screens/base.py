"""What every screen shares."""

from typing import TYPE_CHECKING, cast

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.screen import ModalScreen, Screen
from textual.widgets import Static

from dungeon_tui.ui.widgets.bars import KeyBar

if TYPE_CHECKING:
    from dungeon_tui.ui.app import DungeonApp

SMALLEST = 80, 24


def key(pressed: str, action: str) -> Binding:
    """Only a priority binding is sure to reach a screen that has just been opened."""
    return Binding(pressed, action, priority=True, show=False)


class GameScreen(Screen[None]):
    AUTO_FOCUS = ""

    @property
    def game(self) -> "DungeonApp":
        return cast("DungeonApp", self.app)


class Overlay(GameScreen, ModalScreen[None]):
    """A box over the screen beneath."""

    BINDINGS = [key("escape", "close")]

    async def action_close(self) -> None:
        await self.app.pop_screen()


class Page(GameScreen):
    """Fills the terminal, or says that the terminal is too small and waits, taking no key but `q`."""

    BINDINGS = [key("q", "app.quit")]

    @property
    def cramped(self) -> bool:
        return self.app.size.width < SMALLEST[0] or self.app.size.height < SMALLEST[1]

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        with Vertical(id="page"):
            yield from self.body()
            yield KeyBar()
        yield Static(id="too-small", markup=False)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return not self.cramped

    def on_resize(self) -> None:
        self._fit()

    def on_screen_resume(self) -> None:
        self._fit()

    def _fit(self) -> None:
        self.set_class(self.cramped, "-cramped")
        if self.cramped:
            needed, has = "{}×{}".format(*SMALLEST), "{}×{}".format(*self.app.size)
            message = (
                f"This window is {has}.\nThe game needs {needed}.\n\nMake it larger to go on,\nor press q to quit."
            )
            self.query_one("#too-small", Static).update(message)
