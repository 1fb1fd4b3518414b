"""What every screen of a crawl draws: the cards, the menu with its hints, the log and the bars."""

from textual.app import ComposeResult
from textual.worker import Worker

from dungeon_tui.play.crawl.menu import Menu
from dungeon_tui.play.crawl.session import Session
from dungeon_tui.play.crawl.tips import next_tip
from dungeon_tui.rules.core.searching import SEARCH
from dungeon_tui.ui.base_screens import FullScreen
from dungeon_tui.ui.crawl import menu_contents, on_demand
from dungeon_tui.ui.crawl.navigator import CrawlNavigator
from dungeon_tui.ui.keys import COMMANDS, KeyHint
from dungeon_tui.ui.theme import styled
from dungeon_tui.ui.widgets.advice import AdviceBar
from dungeon_tui.ui.widgets.board import HeroCards
from dungeon_tui.ui.widgets.key_bar import KeyBar
from dungeon_tui.ui.widgets.log import LogTail
from dungeon_tui.ui.widgets.menu import MenuPanel
from dungeon_tui.ui.widgets.relic_bar import RelicBar
from dungeon_tui.ui.widgets.top_bar import TopBar

WARM_UP_SECONDS = 0.15  # By then the first frame and the first save are written, and no hand has reached a key.


class CrawlDisplay(FullScreen):
    """It takes no moves. `CrawlScreen` adds the keys."""

    ENTER_LABEL: str  # for the key bar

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
        self.restart_hints()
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

    def restart_hints(self) -> None:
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


def _carries_something(session: Session) -> bool:
    carried = session.game.state.carried
    return bool(carried.relics or carried.tokens or carried.statuses or carried.trial)


def _challenge(session: Session) -> tuple[str, ...]:
    names = session.company_name, f"trial {session.trial}" if session.trial else ""
    return tuple(filter(None, names))
