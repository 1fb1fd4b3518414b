"""Dialogs that offer a short list: their base class, a menu of actions, and a yes or no."""

from collections.abc import Sequence
from string import ascii_lowercase

from attrs import frozen
from textual.app import ComposeResult

from dungeon_tui.rules.core.tones import Tag, Tone
from dungeon_tui.ui.base_screens import Callback, Dialog
from dungeon_tui.ui.keys import COMMANDS, bind_command, bind_key, bind_list_keys
from dungeon_tui.ui.theme import styled
from dungeon_tui.ui.widgets.menu import MenuContents, MenuItem, MenuPanel


class ListDialog(Dialog):
    DETAIL_ROWS = 0
    KEY_HINTS = "esc close"
    BINDINGS = [*bind_list_keys("move", "take", "cycle"), bind_command("menu", "close")]

    heading: str
    cursor = 0

    def lines(self) -> Sequence[tuple[MenuItem, Tag]]:
        """Each item, with the detail that is shown under the list while it is highlighted."""
        raise NotImplementedError

    async def take(self, index: int) -> None:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        self._panel = MenuPanel(classes="box")
        self._panel.border_title = styled(self.heading)
        self._panel.border_subtitle = styled(self.KEY_HINTS)
        self._panel.styles.height = len(self.lines()) + self.DETAIL_ROWS + 2
        self.redraw()
        yield self._panel

    def redraw(self) -> None:
        items, details = zip(*self.lines(), strict=True)
        detail = (details[self.cursor],) if self.DETAIL_ROWS else ()
        self._panel.contents = MenuContents(items, self.cursor, detail)

    def action_move(self, step: int) -> None:
        self.cursor = (self.cursor + step) % len(self.lines())
        self.redraw()

    def action_cycle(self, step: int) -> None:
        """Left and right do nothing, unless a subclass has lines with values."""

    async def action_take(self) -> None:
        await self.take(self.cursor)

    def on_menu_panel_clicked(self, message: MenuPanel.Clicked) -> None:
        self.cursor = message.index
        self.redraw()
        self.host.run_in_key_order(self, self.action_take)


@frozen
class MenuAction:
    key: str
    label: str
    run: Callback | None = None  # With none, it only closes the menu.
    barred: str = ""


class ActionMenu(ListDialog):
    """Each action can be taken by its key, or with the arrows and Enter."""

    BINDINGS = [
        *(bind_key(letter, f"shortcut('{letter}')") for letter in ascii_lowercase),
        *(bind_command(name, f"command('{name}')") for name in COMMANDS if not COMMANDS[name].keeps_default),
    ]

    def __init__(self, heading: str, actions: Sequence[MenuAction], warning: str = "") -> None:
        super().__init__()
        self.heading = heading
        self._actions = actions
        self._warning = Tag(warning, Tone.FIRE)

    def lines(self) -> Sequence[tuple[MenuItem, Tag]]:
        lines = []
        for action in self._actions:
            key = "" if self.host.keys.is_list_key(action.key) else action.key
            lines.append((MenuItem(key, action.label, barred=action.barred), self._warning))
        return lines

    async def action_command(self, name: str) -> None:
        """A command's key need not be a letter, so it has a binding of its own."""
        await self.action_shortcut(self.host.keys[name])

    async def action_shortcut(self, key: str) -> None:
        for index, action in enumerate(self._actions):
            if action.key == key:
                await self.take(index)
                return

    async def take(self, index: int) -> None:
        action = self._actions[index]
        if action.barred:
            return
        await self.action_close()
        if action.run:
            await action.run()


class ConfirmDialog(ActionMenu):
    """Asks before something that cannot be taken back. The highlight starts on no."""

    DETAIL_ROWS = 4

    def __init__(self, heading: str, warning: str, *, no: str, yes: str, on_yes: Callback) -> None:
        super().__init__(heading, [MenuAction("n", no), MenuAction("y", yes, on_yes)], warning)
