"""The full-screen `watch`. It reads the player's settings, and never writes them."""

from pathlib import Path

from dungeon_tui.play.preferences import Preferences
from dungeon_tui.play.watching.follower import POLL_SECONDS, Follower
from dungeon_tui.ui.base_app import BaseApp
from dungeon_tui.ui.watch.screen import WatchScreen


class WatchApp(BaseApp):
    CSS_PATH = str(Path(__file__).parents[1] / "style.tcss")

    def __init__(self, follower: Follower) -> None:
        super().__init__(Preferences())
        self._follower = follower
        self._watching = WatchScreen(follower.view)

    async def open_first_screen(self) -> None:
        await self.push_screen(self._watching)
        self.set_interval(POLL_SECONDS, self._look)

    def _look(self) -> None:
        if not self.is_exiting and self._follower.refresh():
            self._watching.show(self._follower.view, self._follower.trouble)


def run(follower: Follower) -> int:
    """Return the exit status."""
    app = WatchApp(follower)
    app.run()
    return 1 if app.return_code is None else app.return_code
