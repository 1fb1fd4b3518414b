"""The base class of the screens on which a crawl is played. It turns keys and clicks into the session's moves."""

from functools import partial
from string import ascii_lowercase, digits

from textual.app import ComposeResult
from textual.worker import Worker

from dungeon_tui.play.common.typed_faces import is_whole_face, starts_a_face
from dungeon_tui.play.crawl import start
from dungeon_tui.play.crawl.menu import Menu, MenuOption
from dungeon_tui.play.crawl.session import Session
from dungeon_tui.play.crawl.tips import next_tip
from dungeon_tui.play.crawl.typed_dice import TypedFaces
from dungeon_tui.rules.core.names import printable
from dungeon_tui.rules.core.searching import SEARCH
from dungeon_tui.rules.core.steps import Action, TextAction
from dungeon_tui.ui.base_screens import Callback, FullScreen
from dungeon_tui.ui.crawl import menu_contents, on_demand
from dungeon_tui.ui.crawl.navigator import CrawlNavigator
from dungeon_tui.ui.keys import COMMANDS, DEFAULT_KEYS, KeyHint, bind_command, bind_key, bind_list_keys
from dungeon_tui.ui.theme import styled
from dungeon_tui.ui.widgets.advice import AdviceBar
from dungeon_tui.ui.widgets.board import HeroCards
from dungeon_tui.ui.widgets.card import CardWidget
from dungeon_tui.ui.widgets.key_bar import KeyBar
from dungeon_tui.ui.widgets.log import LogTail
from dungeon_tui.ui.widgets.menu import MenuPanel
from dungeon_tui.ui.widgets.relic_bar import RelicBar
from dungeon_tui.ui.widgets.top_bar import TopBar

WARM_UP_SECONDS = 0.15  # By then the first frame and the first save are written, and no hand has reached a key.
_SHORTCUTS = [key for key in digits + ascii_lowercase if key not in DEFAULT_KEYS]


class CrawlScreen(FullScreen):
    ABOUT: str  # for the help
    ENTER_LABEL: str  # for the key bar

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

    session: Session
    menu: Menu

    def __init__(self, navigator: CrawlNavigator) -> None:
        super().__init__()
        self.navigator = navigator
        self._win_chances: dict[str, str] | None = None  # These are by action key, and None while hints are off.
        self._coach: Worker[None] | None = None
        self._relic_bar: RelicBar | None = None  # A crawl starts sooner if this waits until there is a relic to show.

    def compose_panels(self) -> ComposeResult:
        raise NotImplementedError

    def compose_body(self) -> ComposeResult:
        yield TopBar()
        yield from self.compose_panels()
        yield AdviceBar()

    def about(self) -> str:
        return self.ABOUT

    def location(self) -> str:
        return self.session.location_text

    def on_mount(self) -> None:
        self._clock_timer = self.set_interval(1, self._tick_clock, pause=True)
        self.call_after_refresh(self.set_timer, WARM_UP_SECONDS, on_demand.load_dialogs)

    def on_resize(self) -> None:
        self.query_one(HeroCards).arrange_cards()

    def on_screen_suspend(self) -> None:
        if self not in self.app.screen_stack:
            self._stop_coach()

    # Drawing

    def show(self, session: Session, previous_menu: Menu | None) -> None:
        """Draw a game that has changed."""
        self.session = session
        self.menu = Menu(session, previous_menu, self.host.keys.reserved, numbered=False)
        table = self.navigator.table
        top_bar = self.query_one(TopBar)
        top_bar.breadcrumbs = (
            session.ruleset_info.title,
            table.name if table else session.crawl.dungeon.name,
            self.location(),
        )
        top_bar.supplies = session.board.supplies
        top_bar.challenge = _challenge(session)
        self._show_clock()
        self._show_relics()
        self.show_notice("")
        self.query_one(HeroCards).show(session.board, session.changes if session.set_out else {})
        log = self.query_one(LogTail)
        log.border_title = styled(f"Round {session.board.round}" if session.board.round else "Log")
        log.show(session.journal, len(session.latest))
        self.query_one("#menu").border_title = styled(self.menu.prompt)
        self._show_tip()
        self._restart_hints()
        self.show_cursor()

    def _show_relics(self) -> None:
        session = self.session
        tokens = tuple(token.name for token in session.game.state.carried.tokens)
        if self._relic_bar is None and (session.board.relics or tokens):
            self._relic_bar = RelicBar()
            self.query_one("#page").mount(self._relic_bar, after=self.query_one(TopBar))
        if self._relic_bar:
            self._relic_bar.key = self.host.keys["carried"]
            self._relic_bar.show(session.board.relics, tokens, session.acted)

    def on_relic_bar_clicked(self) -> None:
        self.host.run_in_key_order(self, self.action_carried)

    def show_cursor(self) -> None:
        """Draw everything that depends on where the cursor is."""
        self.session.clock.touch()
        self._clock_timer.resume()
        cards = self.query_one(HeroCards)
        if line := self.menu.line:
            cards.actor = line.selected.caption.actor or self.menu.page
            cards.target = line.selected.caption.target
        else:
            cards.actor = self.menu.page
            cards.target = ""
        self.work_between_keys(self.menu.work_on_odds, self.show_menu)
        self.show_menu()
        self._show_key_bar()

    def show_menu(self) -> None:
        contents = menu_contents.for_menu(self.session, self.menu, self._win_chances)
        self.query_one("#menu", MenuPanel).contents = contents

    def key_hints(self) -> list[KeyHint]:
        session, keys = self.session, self.host.keys
        hints = menu_contents.key_hints(session, self.menu, self.ENTER_LABEL, keys)
        if keys["carried"] and _carries_something(session):
            hints.insert(hints.index(("esc", "menu")) + 1, (keys["carried"], "carried"))
        if session.crawl.dungeon.plot:
            searches = [line.key for line in self.menu.lines if line.label == SEARCH and line.key]
            hints[2:2] = [*((key, "search") for key in searches), *([(keys["map"], "map")] if keys["map"] else [])]
        return hints

    def _show_key_bar(self) -> None:
        session, sub_flow = self.session, self.navigator.sub_flow
        hints = self.key_hints()
        hints += self.help_and_quit_hints(f"to {sub_flow.origin}" if sub_flow else "save, quit")
        if session.roll and session.crawl.ruleset.coins:  # These two are faces now, whatever else they are bound to.
            hints = [("h t", "coin"), *((key, label) for key, label in hints if key not in ("h", "t"))]
        self.query_one(KeyBar).keys = tuple(hints)

    def _show_tip(self) -> None:
        preferences = self.host.preferences
        text = self.session.lesson_text
        if preferences.settings.tips and not text:
            text = next_tip(self.session, self.menu, preferences.seen_tips, full_screen=True)
        self.show_advice(text, self._key_names())

    def show_advice(self, text: str, key_names: dict[str, str] | None = None) -> None:
        advice = self.query_one(AdviceBar)
        if text:
            advice.key_names = key_names or {}
        advice.show(text, place=(id(self.session), self.session.game.progress))

    def _key_names(self) -> dict[str, str]:
        return {name: self.host.keys[name] for name in COMMANDS}

    def refresh_key_names(self) -> None:
        super().refresh_key_names()
        self.menu.reserve(self.host.keys.reserved)
        self._show_relics()
        advice = self.query_one(AdviceBar)
        if advice.key_names:
            advice.key_names = self._key_names()
        self.show_cursor()

    def how_to_leave(self) -> str:
        if sub_flow := self.navigator.sub_flow:
            return f"press {self.host.keys['quit']} to go back to {sub_flow.origin}"
        return super().how_to_leave()

    def _show_clock(self) -> None:
        self.query_one(TopBar).seconds = None if self.session.for_table else self.session.clock.seconds

    def _tick_clock(self) -> None:
        if not self.app.is_running:  # A closing app has already removed the widgets.
            return
        self._show_clock()
        if not (self.is_current and self.session.clock.running):
            self._clock_timer.pause()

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
        self._restart_hints()
        self.show_cursor()
        self.host.save_after_paint()

    async def _confirm_if_daily(self, yes: str, callback: Callback) -> None:
        if self.session.is_daily_try:
            await self.app.push_screen(on_demand.practice_question(yes, callback))
        else:
            await callback()

    def _restart_hints(self) -> None:
        """Set the coach to work on the present choice, if hints are on."""
        self._win_chances = None
        self._stop_coach()
        if self.navigator.hints_on and self.session.can_hint:
            self._win_chances = {}
            self._coach = self.navigator.start_hints(self, self.session, self.menu, self._show_hints)
        # Asking the coach may just have made the crawl practice. A sub-flow is never on record, so it has no badge.
        self.query_one(TopBar).badge = "" if self.navigator.sub_flow else self.session.record_label

    def _stop_coach(self) -> None:
        if self._coach:
            self._coach.cancel()
            self._coach = None

    def _show_hints(self, win_chances: dict[str, str]) -> None:
        self._win_chances = win_chances
        self.show_menu()

    # Dialogs, and leaving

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


def _carries_something(session: Session) -> bool:
    carried = session.game.state.carried
    return bool(carried.relics or carried.tokens or carried.statuses or carried.trial)


def _challenge(session: Session) -> tuple[str, ...]:
    names = session.company_name, f"trial {session.trial}" if session.trial else ""
    return tuple(filter(None, names))
