"""Running the full-screen application, for the command line."""

import gc
from typing import TYPE_CHECKING

from attrs import frozen

from dungeon_tui.play.preferences import Preferences
from dungeon_tui.ui.app import DungeonApp

if TYPE_CHECKING:  # The title screen starts without these.
    from dungeon_tui.play.compare.comparison import Comparison
    from dungeon_tui.play.crawl.session import Session
    from dungeon_tui.play.table.table import Table


TIDY_UP_SECONDS = 0.2
GC_THRESHOLD_IN_PLAY = 5000


def _collect_garbage() -> None:
    """The command puts this off so as to start sooner. What is left lasts, so later collections can skip it."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(GC_THRESHOLD_IN_PLAY)


class _LaunchedApp(DungeonApp):
    def on_ready(self) -> None:
        self.set_timer(TIDY_UP_SECONDS, _collect_garbage)


@frozen
class Finished:
    status: int  # The process should exit with this.
    game: "Session | Table | None"  # This was open last, and the caller closes it.


def run(game: "Session | Table | None", comparison: "Comparison | None", preferences: Preferences) -> Finished:
    """Open on the game, on side by side, or on the title if there is neither, and return when the player leaves."""
    app = _LaunchedApp(game, comparison, preferences)
    app.run()
    preferences.save_seen_tips()
    status = app.return_code
    if status is None:  # Textual sets no code when a browser has closed, or when one of its own threads has crashed.
        status = 0 if app.is_web else 1
    return Finished(status, app.table or app.session)
