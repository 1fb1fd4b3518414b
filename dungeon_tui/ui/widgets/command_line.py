"""The table's command line, with history and completion."""

from collections.abc import Awaitable, Callable

from textual import events
from textual.widgets import Input

from dungeon_tui.play.table.reading import LONGEST_LINE


class CommandLine(Input):
    """Every key at the table passes through here, in the order typed. `intercept` has first refusal."""

    def __init__(
        self,
        intercept: Callable[[events.Key], Awaitable[bool]],
        enter: Callable[[str], Awaitable[bool]],
        complete: Callable[[str], list[str]],
    ) -> None:
        super().__init__(compact=True, select_on_focus=False, max_length=LONGEST_LINE)
        self.cursor_blink = False  # so that an idle table draws nothing
        self._intercept, self._enter, self._complete = intercept, enter, complete
        self._history: list[str] = []
        self._recalled = 0
        self._draft = ""
        self._cycle: list[str] = []

    def put(self, text: str) -> None:
        self.value, self.cursor_position = text, len(text)

    def remember(self, line: str) -> None:
        if self._history[-1:] != [line]:
            self._history.append(line)
        self._recalled = len(self._history)

    async def on_key(self, event: events.Key) -> None:
        if await self._intercept(event) or await self._edit(event.key):
            event.stop()
            event.prevent_default()

    async def on_paste(self, event: events.Paste) -> None:
        """Several lines are entered in turn, as far as the first that is refused."""
        *whole, last = event.text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
        if whole:
            event.stop()
            event.prevent_default()
            for line in whole:
                self.insert_text_at_cursor(line)
                if self.value.strip() and not await self._enter(self.value):
                    return
            self.put(last)

    async def _edit(self, key: str) -> bool:
        if key == "enter":
            await self._enter(self.value)
        elif key in ("up", "down"):
            self._recall(-1 if key == "up" else 1)
        elif key in ("tab", "shift+tab"):
            self._turn_completion(1 if key == "tab" else -1)
        elif bindings := self._bindings.key_to_bindings.get(key):
            # Left to bubble up as a binding, a backspace could land after the letters typed behind it.
            await self.run_action(bindings[0].action)
        else:
            return False
        return True

    def _recall(self, step: int) -> None:
        if self._recalled == len(self._history):
            self._draft = self.value
        self._recalled = min(max(self._recalled + step, 0), len(self._history))
        self.put([*self._history, self._draft][self._recalled])

    def _turn_completion(self, step: int) -> None:
        if self.value in self._cycle and len(self._cycle) > 1:
            self.put(self._cycle[(self._cycle.index(self.value) + step) % len(self._cycle)])
        elif cycle := self._complete(self.value):
            self._cycle = cycle
            self.put(cycle[0 if step > 0 else -1])
