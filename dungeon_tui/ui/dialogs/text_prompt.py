"""A dialog that asks for one line of text."""

import asyncio
from collections.abc import Awaitable, Callable

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import Input, Static

from dungeon_tui.ui.base_screens import Dialog
from dungeon_tui.ui.keys import bind_key
from dungeon_tui.ui.theme import FAINT, styled


class TextPrompt(Dialog):
    BINDINGS = [bind_key("enter", "accept")]

    def __init__(
        self,
        label: str,
        text: str,
        objection: Callable[[str], str],
        on_accept: Callable[[str], Awaitable[None]],
        *,
        select_text: bool,
    ) -> None:
        """`objection` says why a text will not do, or returns "". With `select_text`, typing replaces `text`."""
        super().__init__()
        self._label = label
        self._objection = objection
        self._accept = on_accept
        self._input = Input(text, compact=True, select_on_focus=select_text)
        self._advice = Static(styled("Enter keeps it, and Escape cancels.", FAINT))

    def compose(self) -> ComposeResult:
        box = Vertical(self._input, self._advice, classes="box")
        box.border_title = styled(self._label)
        yield box

    def on_mount(self) -> None:
        self.set_focus(self._input)

    async def action_accept(self) -> None:
        # Enter has priority, so it has overtaken any letters still in the input's queue.
        caught_up = asyncio.Event()
        self._input.call_later(caught_up.set)
        await caught_up.wait()
        if objection := self._objection(self._input.value):
            self._advice.update(styled(f"No: {objection}.", "$error"))
        else:
            await self.action_close()
            await self._accept(self._input.value)
