"""Small questions put over a screen: a line of text, a yes or no, and the Escape menu."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from string import ascii_lowercase

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import Input, Static

from dungeon_tui.rules.core.views import Tag, Tone
from dungeon_tui.ui.base_screens import Dialog
from dungeon_tui.ui.keys import COMMANDS, bind_command, bind_key, bind_list_keys
from dungeon_tui.ui.theme import FAINT, styled
from dungeon_tui.ui.widgets.menu import MenuContents, MenuItem, MenuPanel

# A key, a label, what it does, and why it is barred if it is.
Way = tuple[str, str, Callable[[], Awaitable[None]], str]


class TextPrompt(Dialog):
    BINDINGS = [bind_key("enter", "accept")]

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


class ListDialog(Dialog):
    """A list in a box, with a few words on the highlighted line."""

    HEADING: str
    DETAIL_ROWS = 0
    BINDINGS = [*bind_list_keys("move", "take", "turn"), bind_command("menu", "close")]

    cursor = 0

    def lines(self) -> Sequence[tuple[MenuItem, Tag]]:
        raise NotImplementedError

    async def take(self, at: int) -> None:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        self._panel = MenuPanel(classes="box")
        self._panel.border_title, self._panel.border_subtitle = styled(self.HEADING), styled("esc close")
        self._panel.styles.height = len(self.lines()) + self.DETAIL_ROWS + 2
        self.action_move(0)
        yield self._panel

    def action_move(self, step: int) -> None:
        items, details = zip(*self.lines(), strict=True)
        self.cursor = (self.cursor + step) % len(items)
        self._panel.listed = MenuContents(items, self.cursor, (details[self.cursor],) * bool(self.DETAIL_ROWS))

    def action_turn(self, step: int) -> None:
        """Only a line with a value has anything to turn."""

    async def action_take(self) -> None:
        await self.take(self.cursor)

    def on_menu_panel_clicked(self, message: MenuPanel.Clicked) -> None:
        self.action_move(message.item - self.cursor)
        self.game.in_turn(self, self.action_take)


class ActionMenu(ListDialog):
    """Things to do, each with a letter, for those who would rather use the arrows."""

    BINDINGS = [
        *(bind_key(letter, f"shortcut('{letter}')") for letter in ascii_lowercase),
        *(bind_command(name, f"command('{name}')") for name, one in COMMANDS.items() if not one.keeps_it),
    ]

    _detail = Tag("")

    def __init__(self, ways: Sequence[Way], heading: str = "Menu", back: str = "Back to the game") -> None:
        super().__init__()
        self.HEADING = heading
        self._ways: list[Way] = [("", back, partial(asyncio.sleep, 0), ""), *ways]

    def lines(self) -> Sequence[tuple[MenuItem, Tag]]:
        steers = self.game.keys.steers
        return [
            (MenuItem("" if steers(letter) else letter, label, barred=barred), self._detail)
            for letter, label, _, barred in self._ways
        ]

    async def action_command(self, name: str) -> None:
        """A command's key may be any key, so it has a binding of its own."""
        await self.action_shortcut(self.game.keys[name])

    async def action_shortcut(self, pressed: str) -> None:
        for at, way in enumerate(self._ways):
            if way[0] == pressed:
                await self.take(at)
                return

    async def take(self, at: int) -> None:
        _, _, do, barred = self._ways[at]
        if not barred:
            await self.action_close()
            await do()


class ConfirmDialog(ActionMenu):
    """Asks before something that cannot be taken back. The highlight starts on no."""

    DETAIL_ROWS = 4

    def __init__(self, heading: str, warning: str, *, no: str, yes: str, do: Callable[[], Awaitable[None]]) -> None:
        super().__init__([], heading)
        self._ways = [("n", no, partial(asyncio.sleep, 0), ""), ("y", yes, do, "")]
        self._detail = Tag(warning, Tone.FIRE)
