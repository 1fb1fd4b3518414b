"""Borrowing the crawl's screens for something that is not a crawl."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from attrs import frozen

from dungeon_tui.ui.base_screens import Callback

if TYPE_CHECKING:  # The title screen starts without it.
    from dungeon_tui.play.crawl.session import Session


@frozen(kw_only=True)
class SubFlow:
    """A lesson, a table's party builder, or a column of side by side that is being played by hand."""

    origin: str  # This is where the quit key leads, in the player's words.
    is_done: Callable[["Session"], bool]
    on_done: Callback
    on_back: Callback
    save_note: str  # The help says this about what going back does to the game.
    quit_label: str  # The Escape menu has this on its line for quitting the whole app.
