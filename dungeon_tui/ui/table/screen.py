"""The table assistant's screen."""

from functools import partial
from typing import Protocol
from urllib.parse import quote

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import Static

from dungeon_tui.play.table.dispatch import run_line
from dungeon_tui.play.table.menus.card_menu import offered_card
from dungeon_tui.play.table.menus.menu_items import CardMenuItem
from dungeon_tui.play.table.parser import is_skipped
from dungeon_tui.play.table.preview import Preview, preview
from dungeon_tui.play.table.table import Reply, Table
from dungeon_tui.rules.core.steps import Choice
from dungeon_tui.rules.core.tones import Tag, Tone
from dungeon_tui.ui.base_screens import FullScreen, Host
from dungeon_tui.ui.table.command_line import CommandLine
from dungeon_tui.ui.table.dice_keys import DiceKeys
from dungeon_tui.ui.table.hints import (
    can_overrule,
    completions_for,
    has_one_way_to_accept,
    key_hints,
    placeholder,
    status_tags,
)
from dungeon_tui.ui.table.long_reply import SCROLL_STEPS, LongReply
from dungeon_tui.ui.table.menus import CardMenu, LeaveMenu, TableMenu
from dungeon_tui.ui.table.panels import StatusLine
from dungeon_tui.ui.table.panes import TablePanes
from dungeon_tui.ui.theme import styled
from dungeon_tui.ui.widgets.card import CardWidget
from dungeon_tui.ui.widgets.key_bar import KeyBar
from dungeon_tui.ui.widgets.menu import MenuPanel

_LINE_FOR_KEY = {"f1": "help", "f2": "dice", "ctrl+z": "undo", "ctrl+y": "redo"}
_DUNGEON_LINE_FOR_KEY = {**_LINE_FOR_KEY, "f3": "map", "f4": "look"}
_CARD_STEPS = {"left": -1, "shift+tab": -1, "right": 1, "tab": 1}


class TableNavigator(Host, Protocol):
    table: Table | None

    async def open_table_builder(self) -> None: ...
    async def go_to_title(self) -> None: ...


class TableScreen(FullScreen):
    """Keys either type a line or, while a card's menu is open, choose one from it. Both end in `_enter`."""

    table: Table

    def __init__(self, navigator: TableNavigator) -> None:
        super().__init__()
        self.navigator = navigator
        self._has_table = False
        self._menu: TableMenu | None = None
        self._reply = Reply()
        self._line_at_reply: str | None = None  # what the line held when `_reply` was given
        self._paste_notice = ""  # This says what a paste left undone, for as long as `_reply` stands.
        self._preview = Preview()
        self._command_line = CommandLine(self._intercept, self._enter, self._paste, self._completions)
        self._panes = TablePanes()
        self._reading = LongReply(self._panes, self._show_cursor)
        self._status = StatusLine()  # A query would fail if slow odds arrived while the screen was being removed.

    def compose_body(self) -> ComposeResult:
        yield self._panes
        yield self._status
        yield Horizontal(Static(styled(" › ", "bold $primary")), self._command_line, id="prompt")

    def _completions(self, typed: str) -> list[str]:
        return completions_for(self.table, typed)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return False  # Every key goes to `_intercept`, where q is only a letter.

    def on_resize(self) -> None:
        self._panes.fit_window()
        self.call_after_refresh(self._command_line.focus)

    def show(self, table: Table, reply: Reply | None = None) -> None:
        if not self._has_table or table is not self.table:
            self.table = table
            self._has_table = True
            self._menu = None
            self._dice_keys = DiceKeys(table)
            self._command_line.set_text("")
            self._panes.forget_cards()
        self._set_reply(reply or Reply())
        self.set_focus(self._command_line)
        self._panes.show(table, table.acted if self._reply.logged else frozenset())
        self._reading.show_reply(self._reply, table.snapshot)
        if isinstance(self._menu, CardMenu) and self._reply.ok:
            self._menu.follow_table()
        self._show_cursor()
        self.host.save_after_paint()

    def _set_reply(self, reply: Reply) -> None:
        self._reply = reply
        self._paste_notice = ""

    def _show_cursor(self) -> None:
        """Draw what follows the cursor: the menu, the preview, and the keys."""
        table, menu, typed = self.table, self._menu, self._command_line.value
        self._panes.show_menu(menu)
        selected = menu.selected_card_id if isinstance(menu, CardMenu) else ""
        self._panes.select(offered_card(table) if table.asking else selected)
        previewed_line = menu.item.line if menu and not typed and not menu.item.prompt else typed
        self._preview = preview(table, previewed_line)
        self._command_line.placeholder = placeholder(table, menu)
        if odds := self._preview.odds:
            self.work_between_keys(odds.working, self._show_status)
        self._show_status()
        hints = self._reading.hints(in_menu=bool(menu)) or key_hints(table, menu, typed, self._reply)
        self.query_one(KeyBar).keys = tuple(hints)

    def _show_status(self) -> None:
        tags = status_tags(self.table, self._menu, self._command_line.value, self._preview, self._reply)
        self._status.tags = Tag(self._paste_notice, Tone.FIRE), *tags

    def on_input_changed(self) -> None:
        if self._command_line.value != self._line_at_reply:
            self._set_reply(Reply())
        if self._has_table:
            self._show_cursor()

    def _enter(self, typed: str) -> None:
        if not typed.strip() and isinstance(self.table.asking, Choice):
            typed = "pass"
        self._show_reply(typed, self._run_line(typed))

    def _run_line(self, typed: str) -> Reply:
        return Reply() if is_skipped(typed) else run_line(self.table, typed, works_on=True)

    def _show_reply(self, typed: str, reply: Reply) -> None:
        if typed == self._command_line.value and typed.strip():
            self._command_line.remember(typed)
        if reply.ok and self._command_line.value.strip() in (typed.strip(), ""):
            self._command_line.set_text("")
        self._line_at_reply = self._command_line.value
        self.show(self.table, reply)
        if reply.written and self.app.is_web:
            # The file is on another computer, so the page downloads it from the server. Textual's `deliver_binary`
            # will not do: textual-serve silently cuts that download short if the game is busy for four seconds.
            self.app.open_url(f"download/{quote(reply.written.name)}")
        if reply.wants == "build":
            self.host.run_in_key_order(self, self.navigator.open_table_builder)
        elif reply.wants == "quit":
            self.host.run_in_key_order(self, self.app.action_quit)

    def _paste(self, lines: list[str]) -> None:
        """Enter each line that ends in a newline, as far as one that is refused or that would leave the table."""
        if self.too_small:
            self.notify("Nothing was pasted: the window is too small.", severity="warning")
        if self.too_small or self._has_left:
            return
        self._dice_keys.note_other_key("")
        self._reading.close()
        if isinstance(self._menu, LeaveMenu):
            self._menu = None
        self._command_line.replace(lines[0], *self._command_line.selection)
        for line_number, following in enumerate(lines[1:], start=1):
            typed = self._command_line.value
            if not is_skipped(typed):
                reply = self._run_line(typed)
                rest = len([line for line in lines[line_number:] if not is_skipped(line)])
                if rest and (reply.wants or not reply.ok):
                    self._stop_paste(typed, reply, line_number, rest)
                    return
                self._show_reply(typed, reply)
                if not reply.ok:
                    return
            self._command_line.set_text(following)
        self._show_cursor()

    def _stop_paste(self, typed: str, reply: Reply, line_number: int, rest: int) -> None:
        """A refused line stays, to be mended. `quit` and `build` stay too, since leaving would hide this notice."""
        self._line_at_reply = typed
        self.show(self.table, Reply() if reply.ok else reply)
        after = "the line after it was" if rest == 1 else f"the {rest} lines after it were"
        self._paste_notice = f"The paste stopped at line {line_number}, and {after} not entered."
        self._show_cursor()

    @property
    def _has_left(self) -> bool:
        """Keys that were already on their way must not reach a table that has been closed."""
        return self.navigator.table is not self.table or not self.is_current

    def _intercept(self, event: events.Key) -> bool:
        """Whether the key was used here. If not, it edits the line."""
        key = event.key
        char = event.character if event.is_printable and event.character else ""
        if self.too_small and self.host.keys["quit"] in (key, char.lower()):
            self.host.run_in_key_order(self, self.app.action_quit)
        if self.too_small or self._has_left:
            return True
        if isinstance(self._menu, LeaveMenu) and key not in ("up", "down", "enter", "escape"):
            self._menu = None
            self._show_cursor()
        return self._reading.take_key(key) or self._dice_key(key, char) or self._table_key(key, char)

    def _dice_key(self, key: str, char: str) -> bool:
        table, line, dice = self.table, self._command_line, self._dice_keys
        is_dice_key = table.typed_dice and (char.isdigit() or key == "f2")
        if line.value.lower() == "y" and is_dice_key and has_one_way_to_accept(table):
            self._enter(line.value)  # No word is coming, so the y need not wait for Enter.
        if not line.value and not isinstance(self._menu, LeaveMenu):
            if face := dice.face_for(char or key):
                dice.note_face(face)
                self._enter(face)
                return True
            if char == " ":
                dice.note_space()
                # Faces that run on past an offer belong on the line, and are no keys of its menu.
                return not (self._menu and dice.line_is_open and isinstance(table.asking, Choice))
            if key == "enter" and dice.line_is_open:
                dice.note_other_key("")
                return True
        typed = line.value + char if char and not self._is_for_the_menu(char) else ""
        if digit := dice.note_other_key(typed):
            line.set_text(digit + line.value)
            self.show(table)
        return False

    def _is_for_the_menu(self, char: str) -> bool:
        """While a roll or an offer waits, a character that is no key of the menu starts a line.

        So does the rest of `2d6` or `10`, when its first digit has just ended the action.
        """
        if not self._menu or self._command_line.value:
            return False
        if char == "!" and self._menu.item.can_be_overruled:
            return True
        follows_a_digit = self._dice_keys.follows_a_digit
        if follows_a_digit and char.lower() == "d":
            return False
        if char and (self.table.asking or (follows_a_digit and char.isdigit())):
            return any(item.key == char for item in self._menu.items)
        return True

    def _table_key(self, key: str, char: str) -> bool:
        table, typed = self.table, self._command_line.value
        line_for_key = _DUNGEON_LINE_FOR_KEY if table.snapshot.dungeon else _LINE_FOR_KEY
        if key in line_for_key or (not typed and char == "?"):
            self._enter(line_for_key.get(key, "help"))
        elif key == "pageup":
            self._reading.show_log(table)
            self._show_cursor()
        elif self._menu and self._is_for_the_menu(char):
            self._menu_key(self._menu, char.lower() or key)
        elif char == "!" and typed and can_overrule(table, typed, self._reply):
            self._command_line.set_text(f"!{typed}")
        elif key == "escape" and typed:
            self._command_line.set_text("")
        elif key in ("tab", "down", "escape") and not typed:
            self._menu = LeaveMenu() if key == "escape" else CardMenu(table)
            self._reply = Reply()
            self._show_cursor()
        else:
            return False
        return True

    def _menu_key(self, menu: TableMenu, key: str) -> None:
        self._set_reply(Reply())
        if key == "escape" and menu.in_submenu:
            menu.close_submenu()
        elif key == "escape":
            self._menu = None
        elif key in SCROLL_STEPS:
            menu.move(SCROLL_STEPS[key])
        elif key in _CARD_STEPS and isinstance(menu, CardMenu):
            menu.select_neighbour(_CARD_STEPS[key])
        elif key == "!" and menu.item.can_be_overruled:
            self._take(menu, menu.item.overruled())
        elif (key == "enter" or menu.move_to_key(key)) and not menu.item.barred:
            self._take(menu, menu.item)
        self._show_cursor()

    def _take(self, menu: TableMenu, item: CardMenuItem) -> None:
        if item.leaves:
            self.host.run_in_key_order(self, self.navigator.go_to_title)
        elif item.prompt:
            self._command_line.set_text(item.line)
        elif item.line:
            self._enter(item.line)
        else:
            menu.open_submenu(item.label, item.more)

    def on_card_widget_clicked(self, message: CardWidget.Clicked) -> None:
        if not isinstance(self._menu, CardMenu):
            self._menu = CardMenu(self.table)
        self._menu.select(message.card_id)
        self._show_cursor()

    def on_menu_panel_clicked(self, message: MenuPanel.Clicked) -> None:
        if self._menu and self._menu.move_to_index(message.index):
            self._dice_keys.note_other_key("")
            self._command_line.call_later(partial(self._menu_key, self._menu, "enter"))
