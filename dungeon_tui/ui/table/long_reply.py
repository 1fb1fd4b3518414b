"""What covers the log until a key closes it: a long reply, the log's own past, or the whole map."""

from collections.abc import Callable
from functools import partial

from dungeon_tui.play.table.snapshot import TableSnapshot
from dungeon_tui.play.table.table import Reply, Table
from dungeon_tui.ui.keys import KeyHint
from dungeon_tui.ui.table.forecasts import sharpen
from dungeon_tui.ui.table.panes import TablePanes
from dungeon_tui.ui.table.secrets import marked_text

SCROLL_STEPS = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10}
_SCROLLBACK = 300  # Page Up shows this many records of the log, and `export` has them all.


class LongReply:
    def __init__(self, panes: TablePanes, on_closed_by_key: Callable[[], None]) -> None:
        self._panes = panes
        self._on_closed_by_key = on_closed_by_key

    def show_reply(self, reply: Reply, snapshot: TableSnapshot) -> None:
        """A reply of one line, or one that is in the log, covers nothing."""
        self._show(reply.text if len(reply.text) > 1 and not reply.logged else ())
        if reply.is_map:
            self._panes.open_map(snapshot)
        if reply.forecast:
            self._panes.run_worker(partial(sharpen, reply.forecast, self._fit), group="forecast")  # type: ignore[arg-type]

    def show_log(self, table: Table) -> None:
        self._show(tuple(marked_text(entry) for record in table.beats[-_SCROLLBACK:] for entry in record.entries))
        self._panes.screen.call_after_refresh(self._panes.reply.scroll_by, 10**6)

    def close(self) -> None:
        self._show(())

    def hints(self, *, in_menu: bool) -> list[KeyHint]:
        """There are none while it is closed."""
        if self._panes.whole_map:
            return self._panes.map_hints()
        return [("↑↓", "scroll"), ("esc", "close" if in_menu else "close, or just type on")] if self._is_open else []

    def take_key(self, key: str) -> bool:
        """Whether the key was used up. One that is of no use here closes what is open, and goes on to the table."""
        if self._panes.whole_map:
            if self._panes.move_map(key):
                return True
            self._show(self._panes.reply.text if key == "enter" else ())  # The list of rooms lies under the map.
            self._on_closed_by_key()
            return key in ("enter", "escape", "f3")
        if not self._is_open:
            return False
        if key in SCROLL_STEPS:
            self._panes.reply.scroll_by(SCROLL_STEPS[key])
            return True
        self.close()
        self._on_closed_by_key()
        return key in ("escape", "enter")

    @property
    def _is_open(self) -> bool:
        return self._panes.screen.has_class("-showing-reply")

    def _show(self, text: tuple[str, ...]) -> None:
        self._panes.workers.cancel_group(self._panes, "forecast")
        self._panes.close_map()
        self._panes.reply.first_line = 0
        self._fit(text)

    def _fit(self, text: tuple[str, ...]) -> None:
        if self._panes.app.is_running:  # A closing app has already removed the widgets.
            self._panes.show_reply(text)
