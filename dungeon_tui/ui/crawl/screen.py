"""The base class of the screens on which a crawl is played. It turns keys and clicks into the session's moves."""

from functools import partial
from string import ascii_lowercase, digits

from dungeon_tui.play.common.typed_faces import is_whole_face, starts_a_face
from dungeon_tui.play.crawl import start
from dungeon_tui.play.crawl.menu import Menu, MenuOption
from dungeon_tui.play.crawl.typed_dice import TypedFaces
from dungeon_tui.rules.core.names import printable
from dungeon_tui.rules.core.steps import Action, TextAction
from dungeon_tui.ui.base_screens import Callback
from dungeon_tui.ui.crawl import menu_contents, on_demand
from dungeon_tui.ui.crawl.display import CrawlDisplay
from dungeon_tui.ui.keys import DEFAULT_KEYS, bind_command, bind_key, bind_list_keys
from dungeon_tui.ui.widgets.card import CardWidget
from dungeon_tui.ui.widgets.menu import MenuPanel

_SHORTCUTS = [key for key in digits + ascii_lowercase if key not in DEFAULT_KEYS]


class CrawlScreen(CrawlDisplay):
    ABOUT: str  # for the help

    BINDINGS = [
        *bind_list_keys("move", "take", "cycle"),
        bind_command("hero", "page(1)"),
        bind_key("shift+tab", "page(-1)"),
        bind_command("menu", "escape_menu"),
        bind_key("f1", "help"),
        *(
            bind_command(name, name)
            for name in ("undo", "hint", "carried", "map", "why", "log", "rulebook", "dice", "help")
        ),
        *(bind_key(key, f"shortcut('{key}')") for key in _SHORTCUTS),
    ]

    def about(self) -> str:
        return self.ABOUT

    # Moving the cursor

    def action_move(self, step: int) -> None:
        self.menu.move(step)
        self.show_cursor()

    def action_page(self, step: int) -> None:
        if len(self.menu.pages) > 1:
            self.menu.turn_page(step)
        elif (line := self.menu.line) and not line.is_setting:
            self.menu.select_variant(line, line.neighbour(step))
        self.show_cursor()

    async def action_cycle(self, step: int) -> None:
        line = self.menu.line
        if line is None:
            self.action_page(step)
        elif line.is_setting:
            await self.choose(line.neighbour(step))
        elif len(line.variants) > 1:
            self.menu.select_variant(line, line.neighbour(step))
            self.show_cursor()
        elif line.selected.caption.is_door:
            self.action_move(step)  # The picture shows the doors side by side.

    def on_card_widget_clicked(self, message: CardWidget.Clicked) -> None:
        card_id, line = message.card_id, self.menu.line
        variants = line.variants if line and not line.is_setting else []
        option = next((option for option in variants if card_id in (option.caption.actor, option.caption.target)), None)
        is_target = option is not None and option.caption.target == card_id
        if card_id in self.menu.pages and not is_target:
            self.menu.open_page(card_id)
        elif line and option:
            self.menu.select_variant(line, option)
        self.show_cursor()

    # Making a move

    async def action_take(self) -> None:
        line = self.menu.line
        if line is None or line.is_setting:
            await self.action_cycle(1)
        else:
            await self.choose(line.selected)

    async def action_shortcut(self, key: str) -> None:
        roll, coins = self.session.roll, self.session.crawl.ruleset.coins
        if roll and is_whole_face(key, roll, coins=coins):
            await self._play(TypedFaces(coins, text=key))
            return
        if roll and starts_a_face(key, roll):
            await self._ask_for_text(TypedFaces(coins=False, text=key), self.menu.prompt, select_text=False)
            return
        if roll and key.isdigit() and (objection := self.session.objection(TypedFaces(coins=False, text=key))):
            self.show_notice(f"No: {objection}")
        for index, line in enumerate(self.menu.lines):
            if line.key == key:
                await self._take_line(index)
                return
        if key == "k":
            await self._keep_party()

    def on_menu_panel_clicked(self, message: MenuPanel.Clicked) -> None:
        if message.panel.id == "menu":
            index = message.index - menu_contents.first_line_index(self.menu)
            self.host.run_in_key_order(self, partial(self._take_clicked_line, self.menu, index))

    async def _take_clicked_line(self, menu: Menu, index: int) -> None:
        if menu is self.menu:  # A key that came first may have brought up another menu.
            await self._take_line(index)

    async def _take_line(self, index: int) -> None:
        """A line's warning shows only while it is highlighted, so a jump to a risky line stops there."""
        was_highlighted = self.menu.cursor == index
        self.menu.cursor = index
        self.show_cursor()
        line = self.menu.line
        if line and line.selected.needs_confirmation and not was_highlighted and not self.session.is_lesson:
            self.show_notice("That carries a warning. Choose it again to go ahead.")
        else:
            await self.action_take()

    async def choose(self, option: MenuOption) -> None:
        action = option.action
        if option.barred or option.caption.in_force:
            return
        if isinstance(action, TextAction):
            label = self.menu.prompt if self.session.roll else option.caption.label
            await self._ask_for_text(action, label, select_text=True)
            return
        expected = self.session.suggested if self.session.is_lesson else None
        if expected and expected.key != action.key:
            # The lesson will refuse this move, and Enter should then take the right one.
            self.menu.highlight_action(expected)
            self.show_cursor()
        await self._play(action)

    async def _ask_for_text(self, action: TextAction, label: str, *, select_text: bool) -> None:
        def objection(text: str) -> str:
            return self.session.objection(action.with_text(printable(text)))

        async def accept(text: str) -> None:
            await self._play(action.with_text(printable(text)))

        await self.app.push_screen(
            on_demand.text_prompt(label, action.text, objection, accept, select_text=select_text)
        )

    async def _play(self, action: Action) -> None:
        with self.host.showing_refusals():
            self.session.choose(action)
            await self.navigator.show_session()

    async def action_dice(self) -> None:
        with self.host.showing_refusals():
            self.session.switch_dice()
            await self.navigator.show_session()

    # Undo and hints, which both make a crawl practice

    async def action_undo(self) -> None:
        if self.session.can_undo:
            await self._confirm_if_daily("Yes, undo", self._undo)
        else:
            self.show_notice("No: there is nothing to undo")

    async def _undo(self) -> None:
        self.session.undo()
        await self.navigator.show_session()

    async def action_hint(self) -> None:
        if self.session.can_hint:
            await self._confirm_if_daily("Yes, show hints", self._toggle_hints)
        else:
            self.show_notice(f"No: {self.session.why_no_hints}")

    async def _toggle_hints(self) -> None:
        self.navigator.hints_on = not self.navigator.hints_on
        self.restart_hints()
        self.show_cursor()
        self.host.save_after_paint()

    async def _confirm_if_daily(self, yes: str, callback: Callback) -> None:
        if self.session.is_daily_try:
            await self.app.push_screen(on_demand.practice_question(yes, callback))
        else:
            await callback()

    # Dialogs, and leaving

    def on_relic_bar_clicked(self) -> None:
        self.host.run_in_key_order(self, self.action_carried)

    async def action_carried(self) -> None:
        await self.app.push_screen(on_demand.carried_dialog(self.session))

    async def action_map(self) -> None:
        if self.session.for_table:
            self.show_notice("No: a table has no map")
        else:
            await self.navigator.open_map(self.session, self.menu.door_in_view)

    async def action_why(self) -> None:
        await self.app.push_screen(on_demand.why_dialog(self.session))

    async def action_log(self) -> None:
        await self.app.push_screen(on_demand.log_dialog(self.session))

    async def action_rulebook(self) -> None:
        await self.navigator.open_rulebook(self.session.ruleset_info, self.session.crawl.book)

    async def action_help(self) -> None:
        quit_help = "quit; the game is saved after every move"
        if sub_flow := self.navigator.sub_flow:
            quit_help = f"back to {sub_flow.origin}; {sub_flow.save_note}"
        await self.app.push_screen(on_demand.crawl_help_dialog(self.about(), self.session, self.host.keys, quit_help))

    async def _keep_party(self) -> None:
        if not start.why_not_keep_party(self.session):
            await self.app.push_screen(on_demand.keep_party_prompt(self, self.session))

    async def action_escape_menu(self) -> None:
        commands = {
            "keep": self._keep_party,
            "undo": self.action_undo,
            "hint": self.action_hint,
            "carried": self.action_carried,
            "map": self.action_map,
            "why": self.action_why,
            "log": self.action_log,
            "rulebook": self.action_rulebook,
            "dice": self.action_dice,
            "help": self.action_help,
            "quit": self.app.action_quit,
        }
        await self.app.push_screen(on_demand.escape_menu(self.session, self.navigator, commands))

    async def action_leave(self) -> None:
        if self.navigator.sub_flow:
            await self.navigator.go_back()
        else:
            await super().action_leave()
