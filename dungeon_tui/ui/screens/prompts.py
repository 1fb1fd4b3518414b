"""Small questions put over a screen: a line of text, and the Escape menu."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import Input, Static

from dungeon_tui.ui.screens.base import Overlay, key
from dungeon_tui.ui.theme import FAINT, ink
from dungeon_tui.ui.widgets.menu import Item, Listed, MenuPanel

# A key, a label, what it does, and why it is barred if it is.
Way = tuple[str, str, Callable[[], Awaitable[None]], str]


class TextPrompt(Overlay):
    BINDINGS = [key("enter", "accept")]

    def __init__(
        self,
        label: str,
        text: str,
        objection: Callable[[str], str],
        accept: Callable[[str], Awaitable[None]],
        *,
        replace: bool,
    ) -> None:
        super().__init__()
        self._label, self._objection, self._accept = label, objection, accept
        self._input = Input(text, compact=True, select_on_focus=replace)
        self._advice = Static(ink("Enter keeps it, and Escape cancels.", FAINT))

    def compose(self) -> ComposeResult:
        box = Vertical(self._input, self._advice, classes="box")
        box.border_title = ink(self._label)
        yield box

    def on_mount(self) -> None:
        self.set_focus(self._input)

    async def action_accept(self) -> None:
        # Enter has priority, so it has overtaken any letters still in the input's queue.
        caught_up = asyncio.Event()
        self._input.call_later(caught_up.set)
        await caught_up.wait()
        if objection := self._objection(self._input.value):
            self._advice.update(ink(f"No: {objection}.", "$error"))
        else:
            await self.action_close()
            await self._accept(self._input.value)


class Pause(Overlay):
    """Everything that has a letter, for those who would rather use the arrows."""

    BINDINGS = [
        key("up", "move(-1)"),
        key("down", "move(1)"),
        key("enter", "take"),
        key("question_mark", "shortcut('?')"),
        *(key(letter, f"shortcut('{letter}')") for letter in "uhwlbdtq"),
    ]

    def __init__(self, ways: Sequence[Way]) -> None:
        super().__init__()
        self._ways: list[Way] = [("", "Back to the game", partial(asyncio.sleep, 0), ""), *ways]
        self._panel = MenuPanel(classes="box")
        self._cursor = 0

    def compose(self) -> ComposeResult:
        self._panel.border_title = ink("Menu")
        self._panel.styles.height = len(self._ways) + 2
        self.action_move(0)
        yield self._panel

    def action_move(self, step: int) -> None:
        self._cursor = (self._cursor + step) % len(self._ways)
        items = tuple(Item(letter, label, barred=barred) for letter, label, _, barred in self._ways)
        self._panel.listed = Listed(items, self._cursor)

    async def action_take(self) -> None:
        await self._take(self._cursor)

    async def action_shortcut(self, pressed: str) -> None:
        await self._take([way[0] for way in self._ways].index(pressed))

    def on_menu_panel_clicked(self, message: MenuPanel.Clicked) -> None:
        self.game.in_turn(self, partial(self._take, message.item))

    async def _take(self, at: int) -> None:
        _, _, do, barred = self._ways[at]
        if not barred:
            await self.action_close()
            await do()
