"""The table assistant's screen."""

from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import Static

from dungeon_tui.play.common.narration import entry_text
from dungeon_tui.play.table.card_menu import CardMenuItem, offered_card
from dungeon_tui.play.table.dispatch import run_line
from dungeon_tui.play.table.parser import is_skipped
from dungeon_tui.play.table.preview import Preview, preview
from dungeon_tui.play.table.table import Reply, Table
from dungeon_tui.rules.core.steps import Choice
from dungeon_tui.rules.core.views import Tag, Tone
from dungeon_tui.ui.base_screens import FullScreen
from dungeon_tui.ui.sharing import hand_over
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
from dungeon_tui.ui.table.menus import CardMenu, LeaveMenu, TableMenu
from dungeon_tui.ui.table.panels import EffectsPanel, ReplyPanel, StatusLine, TableCards
from dungeon_tui.ui.theme import styled
from dungeon_tui.ui.widgets.bars import KeyBar, TopBar
from dungeon_tui.ui.widgets.card import CardWidget
from dungeon_tui.ui.widgets.log import LogTail
from dungeon_tui.ui.widgets.magic_pool import MagicPool
from dungeon_tui.ui.widgets.menu import MenuPanel

_ANYWHERE = {"f1": "help", "f2": "dice", "ctrl+z": "undo", "ctrl+y": "redo"}
_SCROLLS = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10}
_TURNS = {"left": -1, "shift+tab": -1, "right": 1, "tab": 1}
_SCROLLBACK = 300  # beats; `export` has them all


class TableScreen(FullScreen):
    """Keys either type a line or, when picking, choose one from a card's menu. Both end in `_enter`."""

    table: Table
    _menu: TableMenu | None = None
    _reply = Reply()
    _previewed = Preview()
    _unpasted = ""  # says what a paste left undone, for as long as `_reply` stands
    _answered: str | None = None  # what the line held when `_reply` was given

    def body(self) -> ComposeResult:
        self._line = CommandLine(
            self._intercept, self._enter, self._paste, lambda text: completions_for(self.table, text)
        )
        yield from (TopBar(), TableCards(), MagicPool(), EffectsPanel())
        yield Horizontal(MenuPanel(), LogTail(), ReplyPanel(), id="controls")
        self._status = StatusLine()  # kept, as slow odds may be ready only when the screen is being taken down
        yield self._status
        yield Horizontal(Static(styled(" › ", "bold $primary")), self._line, id="prompt")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return False  # every key goes to `_intercept`, where `q` is a letter

    def on_resize(self) -> None:
        self.query_one(TableCards).arrange_cards()
        self.call_after_refresh(self._line.focus)

    def show(self, table: Table, reply: Reply | None = None) -> None:
        sheets = self.query_one(TableCards)
        if table is not getattr(self, "table", None):
            self.table, self._menu, self._dice_keys = table, None, DiceKeys(table)
            self._line.put("")
            sheets.board = None  # so that no card shows a change from another table's
        self._reply, self._unpasted = reply or Reply(), ""
        self.set_focus(self._line)
        snapshot, bar, log = table.snapshot, self.query_one(TopBar), self.query_one(LogTail)
        place = f"room {table.rooms}" if table.rooms else "outside"
        bar.trail = (
            table.ruleset_info.title,
            table.name,
            f"{place}, round {snapshot.round}" if snapshot.round else place,
        )
        bar.supplies, bar.seconds = snapshot.board.supplies, None
        sheets.show(snapshot.board, snapshot.board.since(sheets.board or snapshot.board))
        self.query_one(MagicPool).pools = snapshot.board.pools
        self.query_one(EffectsPanel).effects = tuple(snapshot.lasting())
        log.show(table.recent, len(table.latest.entries))
        log.border_title = styled(table.latest.line or "Log")
        self._answer(self._reply.text if len(self._reply.text) > 1 and not self._reply.logged else ())
        if isinstance(self._menu, CardMenu) and self._reply.ok:
            self._menu.follow_table()
        self._point()
        self.game.save_after_paint(table)

    def _answer(self, text: tuple[str, ...], *, from_end: bool = False) -> None:
        answer = self.query_one(ReplyPanel)
        answer.text, answer.top = text, 0
        room = self.app.size.height - self.query_one(TableCards).rows_needed(self.table.snapshot.board) - 7
        self.set_class(bool(text), "-answering")
        self.set_class(bool(text) and len(answer.lines(self.app.size.width)) > room, "-long-answer")
        if from_end:
            self.call_after_refresh(answer.scroll_by, 10**6)

    def _point(self) -> None:
        """Draw what follows the cursor: the menu, the preview, and the keys."""
        table, menu, typed = self.table, self._menu, self._line.value
        self.set_class(bool(menu), "-picking")
        selected = menu.card if isinstance(menu, CardMenu) else ""
        self.query_one(TableCards).actor = offered_card(table) if table.asking else selected
        meant = typed
        if menu:
            panel = self.query_one(MenuPanel)
            panel.listed, panel.border_title = menu.listed(), styled(menu.title)
            if not typed and not menu.way.prompt:
                meant = menu.way.line
        self._previewed = preview(table, meant)
        self._line.placeholder = placeholder(table, menu)
        if odds := self._previewed.odds:
            self.work_between_keys(odds.working, self._draw_status)
        self._draw_status()
        hints = key_hints(table, menu, typed, self._reply)
        if self.has_class("-answering"):
            hints = [("↑↓", "scroll"), ("esc", "close" if menu else "close, or just type on")]
        self.query_one(KeyBar).keys = tuple(hints)

    def _draw_status(self) -> None:
        tags = status_tags(self.table, self._menu, self._line.value, self._previewed, self._reply)
        self._status.tags = Tag(self._unpasted, Tone.FIRE), *tags

    def on_input_changed(self) -> None:
        if self._line.value != self._answered:
            self._reply, self._unpasted = Reply(), ""
        if hasattr(self, "table"):
            self._point()

    def _enter(self, typed: str) -> None:
        if not typed.strip() and isinstance(self.table.asking, Choice):
            typed = "pass"
        self._show_reply(typed, self._obey(typed))

    def _obey(self, typed: str) -> Reply:
        return Reply() if is_skipped(typed) else run_line(self.table, typed)

    def _show_reply(self, typed: str, reply: Reply) -> None:
        if typed == self._line.value and typed.strip():
            self._line.remember(typed)
        if reply.ok and self._line.value.strip() in (typed.strip(), ""):
            self._line.put("")
        self._answered = self._line.value
        self.show(self.table, reply)
        if reply.written:
            hand_over(self.app, reply.written)
        if reply.wants:
            self.game.in_turn(self, self.game.build_for_table if reply.wants == "build" else self.game.action_quit)

    def _paste(self, lines: list[str]) -> None:
        """Enter each line that ends in a newline, as far as one that is refused or that would leave the table."""
        if self.cramped:
            self.notify("Nothing was pasted: the window is too small.", severity="warning")
        if self.cramped or self._has_left:
            return
        self._dice_keys.other_key("")
        self._answer(())
        if isinstance(self._menu, LeaveMenu):
            self._menu = None
        self._line.replace(lines[0], *self._line.selection)
        for place, following in enumerate(lines[1:], start=1):
            typed = self._line.value
            if not is_skipped(typed):
                reply = self._obey(typed)
                rest = 0 if reply.ok and not reply.wants else sum(not is_skipped(line) for line in lines[place:])
                if rest:
                    self._stop_paste(typed, reply, place, rest)
                    return
                self._show_reply(typed, reply)
                if not reply.ok:
                    return
            self._line.put(following)
        self._point()

    def _stop_paste(self, typed: str, reply: Reply, place: int, rest: int) -> None:
        """The line stays to be mended. So does `quit` or `build`, which would take this notice away with it."""
        self._answered = typed
        self.show(self.table, Reply() if reply.ok else reply)
        after = "the line after it was" if rest == 1 else f"the {rest} lines after it were"
        self._unpasted = f"The paste stopped at line {place}, and {after} not entered."
        self._point()

    @property
    def _has_left(self) -> bool:
        """Keys that were already on their way must not reach a table that has been closed."""
        return self.game.table is not self.table or not self.is_current

    def _intercept(self, event: events.Key) -> bool:
        """Whether the key was used here. If not, it edits the line."""
        key = event.key
        char = event.character if event.is_printable and event.character else ""
        if self.cramped and self.game.keys["quit"] in (key, char.lower()):
            self.game.in_turn(self, self.game.action_quit)
        if self.cramped or self._has_left:
            return True
        if isinstance(self._menu, LeaveMenu) and key not in ("up", "down", "enter", "escape"):
            self._menu = None
            self._point()
        return self._answer_key(key) or self._dice_key(key, char) or self._table_key(key, char)

    def _answer_key(self, key: str) -> bool:
        """A long answer scrolls, or gives way to any other key."""
        if not self.has_class("-answering"):
            return False
        if key in _SCROLLS:
            self.query_one(ReplyPanel).scroll_by(_SCROLLS[key])
            return True
        self._answer(())
        self._point()
        return key in ("escape", "enter")

    def _dice_key(self, key: str, char: str) -> bool:
        table, line, dice = self.table, self._line, self._dice_keys
        on_to_the_dice = table.typed_dice and (char.isdigit() or key == "f2")
        if line.value.lower() == "y" and on_to_the_dice and has_one_way_to_accept(table):
            self._enter(line.value)  # no word is coming, so it need not wait for Enter
        if not line.value and not isinstance(self._menu, LeaveMenu):
            if face := dice.face_for(char or key):
                dice.about_to_enter(face)
                self._enter(face)
                return True
            if char == " ":
                dice.space()
                # Faces that run on past an offer belong on the line, and are no keys of its menu.
                return not (self._menu and dice.line_is_open and isinstance(table.asking, Choice))
            if key == "enter" and dice.line_is_open:
                dice.other_key("")
                return True
        if digit := dice.other_key(line.value + char if char and not self._is_for_the_menu(char) else ""):
            line.put(digit + line.value)
            self.show(table)
        return False

    def _is_for_the_menu(self, char: str) -> bool:
        """While a roll or an offer waits, a character that is no key of the menu starts a line."""
        if not self._menu or self._line.value:
            return False
        if char == "!" and self._menu.way.can_be_overruled:
            return True
        return not self.table.asking or not char or any(way.key == char for way in self._menu.ways)

    def _table_key(self, key: str, char: str) -> bool:
        table, typed = self.table, self._line.value
        if key in _ANYWHERE or (not typed and char == "?"):
            self._enter(_ANYWHERE.get(key, "help"))
        elif key == "pageup":
            log = (entry_text(entry) for beat in table.beats[-_SCROLLBACK:] for entry in beat.entries)
            self._answer(tuple(log), from_end=True)
            self._point()
        elif self._menu and self._is_for_the_menu(char):
            self._pick(self._menu, char.lower() or key)
        elif char == "!" and typed and can_overrule(table, typed, self._reply):
            self._line.put(f"!{typed}")
        elif key == "escape" and typed:
            self._line.put("")
        elif key in ("tab", "escape") and not typed:
            self._menu = CardMenu(table) if key == "tab" else LeaveMenu()
            self._reply = Reply()
            self._point()
        else:
            return False
        return True

    def _pick(self, menu: TableMenu, key: str) -> None:
        self._reply, self._unpasted = Reply(), ""
        if key == "escape" and menu.opened:
            menu.close()
        elif key == "escape":
            self._menu = None
        elif key in _SCROLLS:
            menu.move(_SCROLLS[key])
        elif key in _TURNS and isinstance(menu, CardMenu):
            menu.turn(_TURNS[key])
        elif key == "!" and menu.way.can_be_overruled:
            self._take(menu, menu.way.overruled())
        elif (key == "enter" or menu.point_at(key)) and not menu.way.barred:
            self._take(menu, menu.way)
        self._point()

    def _take(self, menu: TableMenu, way: CardMenuItem) -> None:
        if way.leaves:
            self.game.in_turn(self, self.game.to_title)
        elif way.prompt:
            self._line.put(way.line)
        elif way.line:
            self._enter(way.line)
        else:
            menu.open(way.label, way.more)

    def on_card_widget_clicked(self, message: CardWidget.Clicked) -> None:
        if not isinstance(self._menu, CardMenu):
            self._menu = CardMenu(self.table)
        self._menu.select(message.card)
        self._point()

    def on_menu_panel_clicked(self, message: MenuPanel.Clicked) -> None:
        if self._menu and self._menu.point_at(message.item):
            self._dice_keys.other_key("")
            self._line.call_later(partial(self._pick, self._menu, "enter"))
