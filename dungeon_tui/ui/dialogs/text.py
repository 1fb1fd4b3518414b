"""Dialogs of text that scrolls, such as a screen's help."""

from collections.abc import Callable, Iterable, Mapping

from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from dungeon_tui.ui.base_screens import Dialog, FullScreen
from dungeon_tui.ui.keys import bind_command, bind_key
from dungeon_tui.ui.theme import FOCUS, styled
from dungeon_tui.ui.widgets.lines import BLANK, hanging, wrap

MAX_WIDTH = 100
MARGINS = 8  # the border, the padding, the scroll bar, and a column to spare on each side
MIN_KEY_COLUMN = 9

LinesForWidth = Callable[[int], Iterable[Content]]


class ScrollingDialog(Dialog):
    BINDINGS = [
        bind_key("up", "scroll(-1)"),
        bind_key("down", "scroll(1)"),
        bind_key("pageup", "scroll(-12)"),
        bind_key("pagedown", "scroll(12)"),
    ]

    def __init__(self, heading: str, make_lines: LinesForWidth, *, from_end: bool = False) -> None:
        super().__init__()
        self._heading = heading
        self._make_lines = make_lines
        self._from_end = from_end
        self._text = Static()
        self.scroller = VerticalScroll(self._text, can_focus=False)

    def compose_header(self) -> ComposeResult:
        yield from ()

    def compose(self) -> ComposeResult:
        self._fill()  # If this waited for the mount, an early resize could leave the text one line tall.
        box = Vertical(*self.compose_header(), self.scroller, classes="box")
        box.border_title = styled(self._heading)
        box.border_subtitle = styled("↑↓ scroll  esc close")
        yield box

    def on_resize(self) -> None:
        self.redraw()

    def _fill(self) -> None:
        width = min(self.app.size.width, MAX_WIDTH) - MARGINS
        self._text.update(Content("\n").join(self._make_lines(width)))

    def redraw(self) -> None:
        self._fill()
        if self._from_end:
            self.scroller.scroll_end(animate=False)

    def action_scroll(self, lines: int) -> None:
        self.scroller.scroll_relative(y=lines, animate=False)


class ReadingDialog(Dialog):
    """Nothing is typed here, so the player's own keys work, and any key that opens such a dialog also closes it."""

    BINDINGS = [
        *(bind_command(name, "close") for name in ("take", "menu", "help", "carried", "map", "why", "log")),
        bind_key("f1", "close"),
        bind_command("quit", "leave"),
    ]

    async def action_leave(self) -> None:
        """The quit key does what it does on the screen beneath, because that is what the help says of it."""
        await self.action_close()
        if isinstance(self.app.screen, FullScreen):
            await self.app.screen.action_leave()
        else:
            await self.app.action_quit()


class TextDialog(ScrollingDialog, ReadingDialog):
    BINDINGS = [bind_command("up", "scroll(-1)"), bind_command("down", "scroll(1)")]


def help_lines(about: str, key_help: Mapping[str, str], width: int) -> list[Content]:
    lines = [*wrap(styled(about), width), BLANK]
    indent = max([MIN_KEY_COLUMN, *(len(key) + 1 for key in key_help)])
    for key, description in key_help.items():
        lines += hanging(styled(key, FOCUS), description, indent, width)
    return lines


def help_dialog(about: str, key_help: Mapping[str, str]) -> TextDialog:
    return TextDialog("Help", lambda width: help_lines(about, key_help, width))
