"""The table assistant's screen."""

from functools import partial
from math import inf
from time import monotonic

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import Static

from dungeon_tui.play.faces import is_whole_face
from dungeon_tui.play.narration import spoken
from dungeon_tui.play.table.completion import completions
from dungeon_tui.play.table.preview import Preview, preview
from dungeon_tui.play.table.queries import obey
from dungeon_tui.play.table.reading import answers, is_skipped
from dungeon_tui.play.table.table import Reply, Table
from dungeon_tui.rules.core.steps import Choice, Roll
from dungeon_tui.rules.core.views import Tag, Tone
from dungeon_tui.ui.picking import Picking
from dungeon_tui.ui.screens.base import Page
from dungeon_tui.ui.sharing import hand_over
from dungeon_tui.ui.theme import ink
from dungeon_tui.ui.widgets.bars import KeyBar, TopBar
from dungeon_tui.ui.widgets.card import CardWidget
from dungeon_tui.ui.widgets.command_line import CommandLine
from dungeon_tui.ui.widgets.log import LogTail
from dungeon_tui.ui.widgets.menu import MenuPanel
from dungeon_tui.ui.widgets.pool import MagicPool
from dungeon_tui.ui.widgets.table import Answer, Effects, Sheets, Status

_ANYWHERE = {"f1": "help", "f2": "dice", "ctrl+z": "undo", "ctrl+y": "redo"}
_SCROLLS = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10}
_TURNS = {"left": -1, "shift+tab": -1, "right": 1, "tab": 1}
_MOST_SUGGESTED = 12
_HABIT_SECONDS = 0.4  # too soon after a face for anyone to have read an offer
_SCROLLBACK = 300  # beats; `export` has them all


class TableScreen(Page):
    """Keys either type a line or, when picking, choose one from a card's menu. Both end in `_enter`."""

    table: Table
    _picking: Picking | None = None
    _reply = Reply()
    _previewed = Preview()
    _throwing_until = 0.0
    _answered: str | None = None  # what the line held when `_reply` was given

    def body(self) -> ComposeResult:
        self._line = CommandLine(self._intercept, self._enter, lambda text: completions(self.table.seating, text))
        yield from (TopBar(), Sheets(), MagicPool(), Effects())
        yield Horizontal(MenuPanel(), LogTail(), Answer(), id="controls")
        yield Status()
        yield Horizontal(Static(ink(" › ", "bold $primary")), self._line, id="prompt")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return False  # every key goes to `_intercept`, where `q` is a letter

    def on_resize(self) -> None:
        self.query_one(Sheets).arrange_cards()
        self.call_after_refresh(self._line.focus)

    def show(self, table: Table, reply: Reply | None = None) -> None:
        if table is not getattr(self, "table", None):
            self.table, self._picking = table, None
            self._line.put("")
        self._reply = reply or Reply()
        self.set_focus(self._line)
        seating, bar, log = table.seating, self.query_one(TopBar), self.query_one(LogTail)
        place = f"room {table.rooms}" if table.rooms else "outside"
        bar.trail = table.listing.title, table.name, f"{place}, round {seating.round}" if seating.round else place
        bar.supplies, bar.seconds = seating.board.supplies, None
        sheets = self.query_one(Sheets)
        sheets.show(seating.board, seating.board.since(sheets.board or seating.board))
        self.query_one(MagicPool).pools = seating.board.pools
        self.query_one(Effects).effects = tuple(seating.lasting())
        log.show(table.recent, len(table.latest.entries))
        log.border_title = ink(table.latest.line or "Log")
        self._answer(self._reply.text if len(self._reply.text) > 1 and not self._reply.logged else ())
        if self._picking:
            self._picking.reset(move_on=self._reply.logged)
        self._point()
        self.game.save_after_paint(table)

    def _answer(self, text: tuple[str, ...], *, from_end: bool = False) -> None:
        answer = self.query_one(Answer)
        answer.text, answer.top = text, 0
        room = self.app.size.height - self.query_one(Sheets).rows_needed(self.table.seating.board) - 7
        self.set_class(bool(text), "-answering")
        self.set_class(bool(text) and len(answer.lines(self.app.size.width)) > room, "-long-answer")
        if from_end:
            self.call_after_refresh(answer.scroll_by, 10**6)

    def _point(self) -> None:
        """Draw what follows the cursor: the menu, the preview, and the keys."""
        table, picking, typed = self.table, self._picking, self._line.value
        self.set_class(bool(picking), "-picking")
        self.query_one(Sheets).actor = picking.card if picking else ""
        if picking:
            menu = self.query_one(MenuPanel)
            menu.listed, menu.border_title = picking.listed(), ink(picking.title)
        meant = picking.way.line if picking and not typed else typed
        self._previewed = Preview() if meant.endswith(" ") and not typed else preview(table, meant)
        self._line.placeholder = (
            "Esc to type" if picking else "" if table.asking else "Type a line, or Tab to pick a card"
        )
        if odds := self._previewed.odds:
            self.work_between_keys(odds.working, self._draw_status)
        self._draw_status()
        self.query_one(KeyBar).keys = self._hints()

    def _draw_status(self) -> None:
        typed, seen, reply = self._line.value, self._previewed, self._reply
        tags = [Tag(seen.reading), *seen.chances(), Tag(seen.warning, Tone.FIRE), Tag(seen.refusal, Tone.BAD)]
        if not reply.ok:
            tags = [Tag(f"No: {reply.text[0]}", Tone.BAD)]
        elif len(reply.text) == 1 and not reply.logged:
            tags = [Tag(reply.text[0], Tone.GOOD)]
        elif self.table.question and not typed and (not self._picking or isinstance(self.table.asking, Roll)):
            tags = [Tag(self.table.question, Tone.FIRE)]
        elif typed and not seen.reading and (lines := completions(self.table.seating, typed)):
            words = [line[len(typed.rpartition(" ")[0]) :].strip() for line in lines[:_MOST_SUGGESTED]]
            tags = [Tag("  ".join(words) + " …" * (len(lines) > _MOST_SUGGESTED), Tone.FAINT)]
        self.query_one(Status).tags = tuple(tags)

    def _hints(self) -> tuple[tuple[str, str], ...]:
        table = self.table
        dice = "f2", f"dice: {'typed' if table.typed_dice else 'app'}"
        if self.has_class("-answering"):
            return ("↑↓", "scroll"), ("esc", "close, or just type on")
        if not self._reply.ok and self._line.value:
            return ("←→", "mend the line"), ("!", "overrule"), ("esc", "clear it"), ("f1", "help"), ("^c", "quit")
        if isinstance(asked := table.asking, Roll):
            faces = ("h t", "coin") if table.seating.ruleset.coins else (f"1-{asked.dice.sides}", "face")
            return faces, *[("=9", "total")] * (faces[1] == "face"), ("^z", "cancel"), dice, ("f1", "help")
        if self._picking and not self._line.value:
            return (
                ("←→", "card"),
                ("↑↓", "move"),
                ("enter", "do it"),
                ("esc", "back" if self._picking.opened else "type"),
                dice,
                ("?", "help"),
            )
        if isinstance(asked, Choice):
            accept = [("y", "accept")] * (len(answers(table.seating)) == 2)
            return ("enter", "decline"), *accept, ("tab", "pick"), ("^z", "cancel"), dice, ("f1", "help")
        tab = "complete" if self._line.value else "pick"
        return ("tab", tab), ("↑", "history"), ("^z", "undo"), ("pgup", "log"), dice, ("f1", "help"), ("^c", "quit")

    def on_input_changed(self) -> None:
        if self._line.value != self._answered:
            self._reply = Reply()
        if hasattr(self, "table"):
            self._point()

    async def _enter(self, typed: str) -> bool:
        if not typed.strip() and isinstance(self.table.asking, Choice):
            typed = "pass"
        reply = Reply() if is_skipped(typed) else obey(self.table, typed)
        if typed == self._line.value:
            self._line.remember(typed)
            if reply.ok:
                self._line.put("")
        self._answered = self._line.value
        self.show(self.table, reply)
        if reply.written:
            hand_over(self.app, reply.written)
        if reply.wants:
            self.game.in_turn(self, self.game.build_for_table if reply.wants == "build" else self.game.action_quit)
        return reply.ok

    async def _intercept(self, event: events.Key) -> bool:
        key, table, empty = event.key, self.table, not self._line.value
        char = event.character if event.is_printable and event.character else ""
        if self.cramped:
            if char == "q":
                self.game.in_turn(self, self.game.action_quit)
            return True
        if self.has_class("-answering"):
            if key in _SCROLLS:
                self.query_one(Answer).scroll_by(_SCROLLS[key])
                return True
            self._answer(())
            self._point()
            if key in ("escape", "enter"):
                return True
        asked, throwing_until, self._throwing_until = table.asking, self._throwing_until, 0.0
        if key in _ANYWHERE or (empty and char == "?"):
            await self._enter(_ANYWHERE.get(key, "help"))
        elif key == "pageup":
            log = (spoken(entry) for beat in table.beats[-_SCROLLBACK:] for entry in beat.entries)
            self._answer(tuple(log), from_end=True)
            self._point()
        elif (
            empty and isinstance(asked, Roll) and is_whole_face(char.lower(), asked, coins=table.seating.ruleset.coins)
        ):
            await self._enter(char)
            self._throwing_until = max(throwing_until, monotonic() + _HABIT_SECONDS)
        elif empty and isinstance(asked, Choice) and char == "y" and len(answers(table.seating)) == 2:
            await self._enter(char)
        elif empty and char == " ":
            self._throwing_until = inf if isinstance(asked, Roll) else throwing_until
        elif empty and key == "enter" and monotonic() < throwing_until:
            pass  # it ends a line of faces that were taken as they came, and is no answer to the offer that followed
        elif self._picking and empty and not (isinstance(asked, Roll) and char.isdigit()):
            await self._pick(self._picking, char or key)
        elif char == "!" and not self._reply.ok and not empty:
            self._line.put(f"!{self._line.value.lstrip('!')}")
        elif key == "escape" and not empty:
            self._line.put("")
        elif empty and key == "tab":
            self._picking, self._reply = Picking(table), Reply()
            self._point()
        else:
            return False
        return True

    async def _pick(self, picking: Picking, key: str) -> None:
        self._reply = Reply()
        if key == "escape" and picking.opened:
            picking.open(None)
        elif key == "escape":
            self._picking = None
        elif key in ("up", "down"):
            picking.move(_SCROLLS[key])
        elif key in _TURNS:
            picking.turn(_TURNS[key])
        elif key == "enter" or picking.point_at(key):
            await self._take(picking)
        self._point()

    async def _take(self, picking: Picking) -> None:
        way = picking.way
        if way.more:
            picking.open(way)
        elif way.line.endswith(" "):
            self._line.put(way.line)
        elif way.line:
            await self._enter(way.line)

    def on_card_widget_clicked(self, message: CardWidget.Clicked) -> None:
        self._picking = self._picking or Picking(self.table)
        self._picking.select(message.card)
        self._point()

    def on_menu_panel_clicked(self, message: MenuPanel.Clicked) -> None:
        if self._picking and self._picking.point_at(message.item):
            self._line.call_later(partial(self._pick, self._picking, "enter"))
