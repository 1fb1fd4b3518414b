"""The base of the four screens on which a crawl is played: it keeps the cursor, and posts the answers."""

from collections.abc import Awaitable, Callable
from functools import partial
from string import ascii_lowercase, digits
from typing import TYPE_CHECKING

from textual.app import ComposeResult

from dungeon_tui.play.common.typed_faces import is_whole_face
from dungeon_tui.play.crawl import start
from dungeon_tui.play.crawl.menu import Menu, MenuLine, MenuOption
from dungeon_tui.play.crawl.session import Session
from dungeon_tui.play.crawl.typed_dice import TypedFaces
from dungeon_tui.rules.core.names import printable
from dungeon_tui.rules.core.steps import TextAction
from dungeon_tui.ui.background import in_background, stop_background
from dungeon_tui.ui.base_screens import FullScreen
from dungeon_tui.ui.crawl import menu_items
from dungeon_tui.ui.keys import COMMANDS, bind_command, bind_key, bind_list_keys
from dungeon_tui.ui.theme import styled
from dungeon_tui.ui.widgets.advice import AdviceBar
from dungeon_tui.ui.widgets.bars import KeyBar, TopBar
from dungeon_tui.ui.widgets.board import HeroCards
from dungeon_tui.ui.widgets.card import CardWidget
from dungeon_tui.ui.widgets.log import LogTail
from dungeon_tui.ui.widgets.menu import MenuPanel

if TYPE_CHECKING:
    from dungeon_tui.analysis.coach import Estimate

_SHORTCUTS = [char for char in digits + ascii_lowercase if all(char != one.key for one in COMMANDS.values())]


def _starts_a_face(pressed: str, sides: int) -> bool:
    """Whether more digits may follow. Percentile dice are the only ones whose faces begin with 0."""
    if pressed == "0":
        return sides == 100
    return pressed.isdigit() and 10 * int(pressed) <= sides


class CrawlScreen(FullScreen):
    ABOUT: str
    ENTER: str

    BINDINGS = [
        *bind_list_keys("move", "take", "shift"),
        bind_command("hero", "page(1)"),
        bind_key("shift+tab", "page(-1)"),
        bind_command("menu", "pause"),
        bind_key("f1", "help"),
        *(bind_command(name, name) for name in ("undo", "hint", "why", "log", "rulebook", "dice", "help")),
        *(bind_key(char, f"shortcut('{char}')") for char in _SHORTCUTS),
    ]

    session: Session
    menu: Menu
    _hints: dict[str, str] | None = None

    def panels(self) -> ComposeResult:
        raise NotImplementedError

    def body(self) -> ComposeResult:
        yield TopBar()
        yield from self.panels()
        yield AdviceBar()

    def on_mount(self) -> None:
        self._ticking = self.set_interval(1, self._tick, pause=True)

    def on_resize(self) -> None:
        self.query_one(HeroCards).arrange_cards()

    def show(self, session: Session, menu: Menu) -> None:
        """Draw a game that has changed."""
        self.session, self.menu = session, menu
        bar = self.query_one(TopBar)
        place = self.game.table.name if self.game.table else session.crawl.dungeon.name
        bar.trail = session.ruleset_info.title, place, self.whereabouts()
        bar.supplies = session.board.supplies
        self._show_clock()
        self.tell("")
        self.query_one(HeroCards).show(session.board, session.changes if session.set_out else {})
        for log in self.query(LogTail):
            log.border_title = styled(f"Round {session.board.round}" if session.board.round else "Log")
            log.show(session.journal, len(session.latest))
        self.query_one("#menu").border_title = styled(menu.prompt)
        self._give_tip()
        self._consult()
        self.point()

    def _give_tip(self) -> None:
        tips = self.game.preferences.tips
        words = self.session.says or (tips.about(self.session, self.menu, full_screen=True) if tips else "")
        self._say(words, self._keys_by_command())

    def advise(self, words: str) -> None:
        self._say(words, {})

    def _say(self, words: str, keys: dict[str, str]) -> None:
        advice = self.query_one(AdviceBar)
        if words:
            advice.keys = keys
        advice.say(words, (id(self.session), self.session.game.progress))

    def _keys_by_command(self) -> dict[str, str]:
        return {name: self.game.keys[name] for name in COMMANDS}

    def follow_keys(self) -> None:
        super().follow_keys()
        self.menu.reserve(self.game.keys.taken)
        advice = self.query_one(AdviceBar)
        if advice.keys:
            advice.keys = self._keys_by_command()
        self.point()

    def _consult(self) -> None:
        """Set the coach to work on this choice, if hints are on."""
        self._hints = None
        stop_background(self)
        if self.game.hinting and self.session.can_hint:
            from dungeon_tui.play.crawl.hints import ask_coach  # a crawl starts faster without it

            self._hints, coming = {}, ask_coach(self.session, self.menu)
            in_background(self, lambda: coming, self._take_hints)
        # Asking may just have made the crawl practice. Nothing played on an errand goes on record.
        self.query_one(TopBar).standing = "" if self.game.errand else self.session.standing

    def _take_hints(self, hints: "dict[str, Estimate] | str") -> None:
        if isinstance(hints, dict):
            self._hints = {option: str(estimate) for option, estimate in hints.items()}
            self._list()

    def on_screen_suspend(self) -> None:
        if self not in self.app.screen_stack:
            stop_background(self)

    async def action_hint(self) -> None:
        if self.session.can_hint:
            await self._as_practice("Yes, show hints", self._switch_hints)
        else:
            self.tell(f"No: {self.session.why_no_hints}")

    async def _switch_hints(self) -> None:
        self.game.hinting = not self.game.hinting
        self._consult()
        self.point()

    async def _as_practice(self, yes: str, do: Callable[[], Awaitable[None]]) -> None:
        """Do something that makes a crawl practice, asking first if that would spend the day's try."""
        if self.session.is_daily_try:
            from dungeon_tui.ui.crawl.prompts import before_practice

            await self.app.push_screen(before_practice(yes, do))
        else:
            await do()

    def about(self) -> str:
        return self.ABOUT

    def whereabouts(self) -> str:
        return self.session.whereabouts

    def point(self) -> None:
        """Draw a cursor that has moved."""
        self.session.clock.touch()
        self._ticking.resume()
        menu = self.menu
        caption = menu.line.pick.caption if menu.line else None
        lineup = self.query_one(HeroCards)
        lineup.actor = (caption and caption.actor) or menu.page
        lineup.target = caption.target if caption else ""
        self.work_between_keys(menu.unfinished_odds, self._list)
        self._list()
        self._hint_keys()

    def _hint_keys(self) -> None:
        session, errand = self.session, self.game.errand
        leave = self.last_hints(f"to {errand.place}" if errand else "save, quit")
        hints = [*menu_items.key_hints(session, self.menu, self.ENTER, self.game.keys), *leave]
        if session.roll and session.crawl.ruleset.coins:  # These two are faces now, whatever else they are bound to.
            hints = [("h t", "coin"), *(hint for hint in hints if hint[0] not in ("h", "t"))]
        self.query_one(KeyBar).keys = tuple(hints)

    def how_to_leave(self) -> str:
        if self.game.errand:
            return f"press {self.game.keys['quit']} to go back to {self.game.errand.place}"
        return super().how_to_leave()

    def _list(self) -> None:
        self.query_one("#menu", MenuPanel).listed = menu_items.listed(self.session, self.menu, self._hints)

    def _show_clock(self) -> None:
        self.query_one(TopBar).seconds = None if self.session.for_table else self.session.clock.seconds

    def _tick(self) -> None:
        if not self.app.is_running:  # A closing app has already removed the widgets.
            return
        self._show_clock()
        if not (self.is_current and self.session.clock.running):
            self._ticking.pause()

    def action_move(self, step: int) -> None:
        self.menu.move(step)
        self.point()

    def action_page(self, step: int) -> None:
        if len(self.menu.pages) > 1:
            self.menu.turn_page(step)
        elif (line := self.menu.line) and not line.is_setting:
            self.menu.point(line, line.neighbour(step))
        self.point()

    async def action_shift(self, step: int) -> None:
        line = self.menu.line
        if line is None:
            self.action_page(step)
        elif line.is_setting:
            await self.choose(line.neighbour(step))
        elif len(line.picks) > 1:
            self.menu.point(line, line.neighbour(step))
            self.point()
        elif line.pick.caption.is_door:
            self.action_move(step)  # the doors are drawn side by side

    async def action_take(self) -> None:
        line = self.menu.line
        if line is None or line.is_setting:
            await self.action_shift(1)
        else:
            await self.choose(line.pick)

    async def action_shortcut(self, pressed: str) -> None:
        roll = self.session.roll
        if roll and is_whole_face(pressed, roll, coins=self.session.crawl.ruleset.coins):
            await self.game.choose(TypedFaces(self.session.crawl.ruleset.coins, text=pressed))
            return
        if roll and _starts_a_face(pressed, roll.dice.sides):
            await self._type(TypedFaces(coins=False, text=pressed), self.menu.prompt, replace=False)
            return
        if roll and pressed.isdigit() and (refusal := self.session.objection(TypedFaces(coins=False, text=pressed))):
            self.tell(f"No: {refusal}")
        for at, line in enumerate(self.menu.lines):
            if line.key == pressed:
                await self._take_line(at)
                return
        if pressed == "k":
            await self.keep_party()

    async def keep_party(self) -> None:
        if not start.why_not_keep_party(self.session):
            from dungeon_tui.ui.crawl.prompts import name_the_party

            await self.app.push_screen(name_the_party(self))

    async def _take_line(self, at: int) -> None:
        unseen, self.menu.cursor = self.menu.cursor != at, at
        self.point()
        pick = self.menu.line.pick if self.menu.line else None
        if unseen and pick and pick.risky and not pick.barred and not self.session.is_lesson:
            self.tell("That carries a warning. Choose it again to go ahead.")
        else:
            await self.action_take()

    async def choose(self, pick: MenuOption) -> None:
        action = pick.action
        if pick.barred or pick.caption.in_force:
            return
        if isinstance(action, TextAction):
            await self._type(action, self.menu.prompt if self.session.roll else pick.caption.label, replace=True)
            return
        step = self.session.suggested if self.session.is_lesson else None
        if step and step.key != action.key:  # The lesson will refuse it, and Enter should then take the right move.
            self.menu.point_out(step)
            self.point()
        await self.game.choose(action)

    async def _type(self, action: TextAction, label: str, *, replace: bool) -> None:
        from dungeon_tui.ui.dialogs.menus import TextPrompt

        def objection(text: str) -> str:
            return self.session.objection(action.with_text(printable(text)))

        async def accept(text: str) -> None:
            await self.game.choose(action.with_text(printable(text)))

        await self.app.push_screen(TextPrompt(label, action.text, objection, accept, replace=replace))

    # A click is handled in the app's queue, in turn with the keys.

    def on_menu_panel_clicked(self, message: MenuPanel.Clicked) -> None:
        if message.panel.id == "menu":
            self.game.in_turn(self, partial(self._click_line, self.menu, message.item - (len(self.menu.pages) > 1)))

    async def _click_line(self, menu: Menu, at: int) -> None:
        if menu is self.menu:
            await self._take_line(at)

    def on_card_widget_clicked(self, message: CardWidget.Clicked) -> None:
        line: MenuLine | None = self.menu.line
        picks = line.picks if line and not line.is_setting else []
        pick = next((pick for pick in picks if message.card in (pick.caption.actor, pick.caption.target)), None)
        if message.card in self.menu.pages and not (pick and pick.caption.target == message.card):
            self.menu.open_page(message.card)
        elif line and pick:
            self.menu.point(line, pick)
        self.point()

    async def action_leave(self) -> None:
        await (self.game.back_out() if self.game.errand else super().action_leave())

    async def action_undo(self) -> None:
        if self.session.can_undo:
            await self._as_practice("Yes, undo", self.game.undo)

    async def action_dice(self) -> None:
        await self.game.switch_dice()

    async def action_why(self) -> None:
        from dungeon_tui.ui.dialogs import text

        await self.app.push_screen(text.why(self.session))

    async def action_log(self) -> None:
        from dungeon_tui.ui.dialogs import text

        await self.app.push_screen(text.log(self.session))

    async def action_rulebook(self) -> None:
        from dungeon_tui.ui.dialogs import text

        await self.app.push_screen(text.RulebookDialog(self.session.ruleset_info, self.session.crawl.book))

    async def action_help(self) -> None:
        from dungeon_tui.ui.dialogs import text

        errand = self.game.errand
        leaving = f"back to {errand.place}; {errand.kept}" if errand else "quit; the game is saved after every move"
        await self.app.push_screen(text.crawl_help(self.about(), self.session, self.game.keys, leaving))

    async def action_pause(self) -> None:
        from dungeon_tui.ui.crawl.prompts import pause_menu

        await self.app.push_screen(pause_menu(self))
