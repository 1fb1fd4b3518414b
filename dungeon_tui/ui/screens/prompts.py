"""Small questions put over a screen: a line of text, and the Escape menu."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from string import ascii_lowercase

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import Input, Static

from dungeon_tui.rules.core.views import Tag
from dungeon_tui.ui.keys import command, key, steering
from dungeon_tui.ui.screens.base import Overlay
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


class Box(Overlay):
    """A list in a box, with a few words on the highlighted line."""

    HEADING: str
    DETAIL_ROWS = 0
    BINDINGS = [*steering("move", "take", "turn"), command("menu", "close")]

    cursor = 0

    def lines(self) -> Sequence[tuple[Item, Tag]]:
        raise NotImplementedError

    async def take(self, at: int) -> None:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        self._panel = MenuPanel(classes="box")
        self._panel.border_title, self._panel.border_subtitle = ink(self.HEADING), ink("esc close")
        self._panel.styles.height = len(self.lines()) + self.DETAIL_ROWS + 2
        self.action_move(0)
        yield self._panel

    def action_move(self, step: int) -> None:
        items, details = zip(*self.lines(), strict=True)
        self.cursor = (self.cursor + step) % len(items)
        self._panel.listed = Listed(items, self.cursor, (details[self.cursor],) * bool(self.DETAIL_ROWS))

    def action_turn(self, step: int) -> None:
        """Only a line with a value has anything to turn."""

    async def action_take(self) -> None:
        await self.take(self.cursor)

    def on_menu_panel_clicked(self, message: MenuPanel.Clicked) -> None:
        self.action_move(message.item - self.cursor)
        self.game.in_turn(self, self.action_take)


class Pause(Box):
    """Things to do, each with a letter, for those who would rather use the arrows."""

    BINDINGS = [key(letter, f"shortcut('{letter}')") for letter in f"{ascii_lowercase}?"]

    def __init__(self, ways: Sequence[Way], heading: str = "Menu", back: str = "Back to the game") -> None:
        super().__init__()
        self.HEADING = heading
        self._ways: list[Way] = [("", back, partial(asyncio.sleep, 0), ""), *ways]

    def lines(self) -> Sequence[tuple[Item, Tag]]:
        free = self.game.keys.free
        return [(Item(free(letter), label, barred=barred), Tag("")) for letter, label, _, barred in self._ways]

    async def action_shortcut(self, pressed: str) -> None:
        for at, way in enumerate(self._ways):
            if way[0] == pressed:
                await self.take(at)

    async def take(self, at: int) -> None:
        _, _, do, barred = self._ways[at]
        if not barred:
            await self.action_close()
            await do()
