"""The table's command line, with history and completion."""

import re
from collections.abc import Callable

from textual import events
from textual.binding import Binding
from textual.widgets import Input

from dungeon_tui.rules.core.names import printable

_EDITING_ACTIONS = {binding.key: binding.action for binding in Binding.make_bindings(Input.BINDINGS)}


class CommandLine(Input):
    """Every key at the table passes through here, in the order typed. `intercept` sees it first, and may use it up.

    The line has no limit of its own: the table refuses one that is too long, and says why.
    """

    def __init__(
        self,
        intercept: Callable[[events.Key], bool],
        enter: Callable[[str], None],
        paste: Callable[[list[str]], None],
        complete: Callable[[str], list[str]],
    ) -> None:
        super().__init__(compact=True, select_on_focus=False)
        self.cursor_blink = False  # An idle table then draws nothing.
        self._intercept = intercept
        self._enter = enter
        self._paste = paste
        self._complete = complete
        self._history: list[str] = []
        self._history_index = 0
        self._draft = ""
        self._completions: list[str] = []

    def set_text(self, text: str) -> None:
        self.value = text
        self.cursor_position = len(text)

    def remember(self, line: str) -> None:
        if self._history[-1:] != [line]:
            self._history.append(line)
        self._history_index = len(self._history)

    async def on_key(self, event: events.Key) -> None:
        if self._intercept(event) or await self._edit(event.key):
            event.stop()
            event.prevent_default()

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        event.prevent_default()
        self._paste([_without_controls(line) for line in re.split(r"\r\n|\r|\n", event.text)])

    async def _edit(self, key: str) -> bool:
        if key == "enter":
            self._enter(self.value)
        elif key in ("up", "down"):
            self._recall(-1 if key == "up" else 1)
        elif key in ("tab", "shift+tab"):
            self._cycle_completion(1 if key == "tab" else -1)
        elif key in _EDITING_ACTIONS:
            # Left to bubble up as a binding, a backspace could land after the letters typed behind it.
            await self.run_action(_EDITING_ACTIONS[key])
        else:
            return False
        return True

    def _recall(self, step: int) -> None:
        if self._history_index == len(self._history):
            self._draft = self.value
        self._history_index = min(max(self._history_index + step, 0), len(self._history))
        self.set_text([*self._history, self._draft][self._history_index])

    def _cycle_completion(self, step: int) -> None:
        if self.value in self._completions and len(self._completions) > 1:
            self.set_text(self._completions[(self._completions.index(self.value) + step) % len(self._completions)])
        elif completions := self._complete(self.value):
            self._completions = completions
            self.set_text(completions[0 if step > 0 else -1])


def _without_controls(line: str) -> str:
    """Tabs and the like become spaces, and control characters are dropped."""
    return "".join(" " if char.isspace() else printable(char) for char in line)
