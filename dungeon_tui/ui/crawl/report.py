"""The last screen of a crawl."""

from functools import partial
from typing import Protocol

from attrs import frozen
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content

from dungeon_tui.analysis.review import Findings
from dungeon_tui.play.crawl import favourites, records
from dungeon_tui.play.crawl.replay import Decision
from dungeon_tui.play.crawl.report import Report, report, trial_offer
from dungeon_tui.play.crawl.review import CrawlReview
from dungeon_tui.play.crawl.session import Session
from dungeon_tui.ui.background import run_in_background, stop_background
from dungeon_tui.ui.base_screens import Callback, FullScreen, Host
from dungeon_tui.ui.crawl import dialogs
from dungeon_tui.ui.crawl.carried import carried_dialog
from dungeon_tui.ui.crawl.report_menu import ReportMenu
from dungeon_tui.ui.crawl.report_panels import HeroResults, ReportPanel, SharePanel, VerdictBanner
from dungeon_tui.ui.crawl.review_panel import ReviewPanel
from dungeon_tui.ui.dialogs.text import TextDialog, help_dialog
from dungeon_tui.ui.keys import bind_command, bind_key, bind_list_keys
from dungeon_tui.ui.theme import FAINT, styled
from dungeon_tui.ui.widgets.dungeon_map import DungeonMap, was_abandoned
from dungeon_tui.ui.widgets.key_bar import KeyBar
from dungeon_tui.ui.widgets.lines import BLANK, wrap
from dungeon_tui.ui.widgets.log import LogTail
from dungeon_tui.ui.widgets.menu import MenuContents, MenuItem, MenuPanel

BORDER_MARGINS = 6
PORTRAITS_FROM = 38  # rows of the window
ABOUT = (
    "How the crawl went. On the map, < is a room that you fled. The chart is a bot's chance of winning from the door "
    "of each room. Luck and moves in a fight are measured on that fight, and luck outside one on the whole crawl. "
    "Enter does nothing until you pick a line with the "
    "arrows, so a held key cannot skip this. Records, on the title screen, opens this report again."
)
SAME_PARTY = (
    "The command plays the same dungeon with the same party and dice, on any copy of the game that shows the same "
    "edition, a mark of its rooms and monsters."
)
OWN_PARTY = (
    "The command plays the same dungeon on any copy of the game that shows the same edition, a mark of its rooms and "
    "monsters. It does not bring your party, and starts in the builder."
)


class ReportNavigator(Host, Protocol):
    async def play_again(self, seed: str | None) -> None: ...
    async def next_trial(self) -> None: ...
    async def retry(self, decision: Decision, advice: str) -> None: ...
    async def open_map(self, session: Session, target: str) -> None: ...
    async def go_to_title(self) -> None: ...


@frozen
class ReportLine:
    key: str  # This is empty if the player has given the key to a command.
    label: str
    help: str
    run: Callback
    barred: str = ""


class ReportScreen(FullScreen):
    BINDINGS = [
        *bind_list_keys("move", "take", "move"),
        bind_command("hero", "move(1)"),
        bind_command("menu", "title"),
        bind_key("t", "shortcut('t')"),
        bind_command("help", "help"),
        bind_key("f1", "help"),
        *(bind_key(letter, f"shortcut('{letter}')") for letter in "narckge"),
        bind_command("carried", "carried"),
        bind_command("log", "log"),
        bind_command("map", "map"),
    ]

    session: Session
    report: Report
    review: CrawlReview

    def __init__(self, navigator: ReportNavigator) -> None:
        super().__init__()
        self.navigator = navigator
        self._cursor = -1  # No line is highlighted at first, so that a held Enter does nothing.
        self._has_had_fresh_key = False
        self._has_own_party = False
        self._next_trial = 0

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Some of the report's letters are also moves in a fight, and one pressed once too often must not leave it."""
        if not self.host.key_is_repeating:
            self._has_had_fresh_key = True
        if action in ("shortcut", "title") and not self._has_had_fresh_key:
            return False
        return super().check_action(action, parameters)

    def compose_body(self) -> ComposeResult:
        yield VerdictBanner()
        # The heroes stand beside the map in a short window, and have a row of their own in a tall one.
        yield Horizontal(DungeonMap(), HeroResults(), LogTail(), id="place")
        yield HeroResults(id="portraits")
        yield ReviewPanel()
        yield ReportMenu()
        yield SharePanel()

    def on_resize(self) -> None:
        self.set_class(self.app.size.height >= PORTRAITS_FROM, "-portraits")
        self.query_one(ReportMenu).border_subtitle = styled(self._twist_text())

    def show(self, session: Session) -> None:
        self.session = session
        self.report = report(session)
        self._cursor = -1
        self._has_had_fresh_key = False
        self._has_own_party = favourites.own_party(session) is not None
        for panel in self.query(ReportPanel):
            panel.report = self.report

        record_note = records.record_crawl(session)
        self._next_trial = record_note.next_trial
        for heroes in self.query(HeroResults):
            heroes.border_title = styled(self.report.figures)
            heroes.border_subtitle = styled(self.report.conditions)
        self.query_one(ReportMenu).border_title = styled(record_note.text)
        if record_note.error:  # The border has no room for the cause.
            self.host.warn(record_note.text)

        dungeon_map = self.query_one(DungeonMap)
        dungeon_map.show(session.crawl.dungeon.name, self.host.map_of(session))
        dungeon_map.border_subtitle = styled("< fled" if any(map(was_abandoned, session.map_rooms)) else "", FAINT)
        log = self.query_one(LogTail)
        log.border_title = styled("How it ended")
        log.show(session.journal, len(session.latest))
        self._start_review()

    def _if_free(self, letter: str) -> str:
        return self.host.keys.if_free(letter, "log", "carried", "map")

    @property
    def _new_label(self) -> str:
        return "New dice" if self.session.adventure else "New dungeon"

    def _menu_lines(self) -> list[ReportLine]:
        session, if_free = self.session, self._if_free
        same_party = self._has_own_party or session.quick or session.favourite
        party = "with the same party" if same_party else "from the builder"
        new = "this adventure, read again from its file, with a new seed" if session.adventure else "a new dungeon"
        new_dungeon = partial(self.navigator.play_again, None)
        same_again = partial(self.navigator.play_again, session.seed)
        retry_barred = "none" if self.review.done and not self.review.worst_move else ""
        lines = [
            ReportLine(if_free("n"), self._new_label, f"{new}, {party}", new_dungeon),
            ReportLine(if_free("a"), "Same again", f"this dungeon again, {party}, as practice", same_again),
            ReportLine(if_free("r"), "Retry", "retry from the worst move, as practice", self._retry, retry_barred),
            ReportLine(if_free("c"), "Copy result", "copy the result, to share", self._copy_result),
            ReportLine(self.host.keys["log"], "Whole log", "the whole log", self.action_log),
        ]
        if session.adventure:
            lines.append(ReportLine(if_free("e"), "Ending", "the whole ending, and the route", self._show_ending))
        if self._has_own_party:
            help_text = "keep the party, as it set out, as a favourite"
            lines.append(ReportLine(if_free("k"), "Keep party", help_text, self._keep_party))
        if self._next_trial:
            name, twist = trial_offer(session, self._next_trial)
            help_text = f"a new dungeon, {party}, at the next trial. {name}: {twist}"
            lines.append(ReportLine(if_free("g"), f"Trial {self._next_trial}", help_text, self.navigator.next_trial))
        return lines

    def _show_menu(self) -> None:
        items = []
        for line in self._menu_lines():
            key = line.key if len(line.key) == 1 else ""  # The panel has no room for a name such as "f5".
            items.append(MenuItem(key, line.label, barred=line.barred))
        self.query_one(ReportMenu).contents = MenuContents(tuple(items), self._cursor)
        self.query_one(ReportMenu).border_subtitle = styled(self._twist_text())
        hints = [("enter", "go")] if self._cursor >= 0 else []
        hints.append(("←→", "choose"))
        if self._if_free("n"):
            hints.append(("n", self._new_label.lower()))
        if self.session.adventure and self.host.keys["map"]:
            hints.append((self.host.keys["map"], "map"))
        if self.report.relics and self.host.keys["carried"]:
            hints.append((self.host.keys["carried"], "relics"))
        self.query_one(KeyBar).keys = (*hints, ("esc", "title"), *self.help_and_quit_hints("quit"))

    def _twist_text(self) -> str:
        """The help has the next trial's twist in full, for when the menu's border has no room for it."""
        if not self._next_trial:
            return ""
        name, twist = trial_offer(self.session, self._next_trial)
        if len(f"{name}: {twist}") <= self.app.size.width - BORDER_MARGINS:
            return f"{name}: {twist}"
        return f"{name}: {self.host.keys['help']} tells its twist"

    # The coach's review

    def _start_review(self) -> None:
        self.review = CrawlReview(self.session)
        run_in_background(self, self.review.work, self._add_review_results, self._review_failed)
        self._show_review()

    def _add_review_results(self, results: Findings) -> None:
        self.review.take(results)
        self._show_review()

    def _review_failed(self, reason: str) -> None:
        self.review.trouble = reason
        self._show_review()

    def _show_review(self) -> None:
        self.query_one(ReviewPanel).review = self.review
        self._show_menu()

    def on_screen_suspend(self) -> None:
        if self not in self.app.screen_stack:
            stop_background(self)

    # Keys and clicks

    def action_move(self, step: int) -> None:
        self._cursor = (self._cursor + step) % len(self._menu_lines()) if self._cursor >= 0 else 0
        self._show_menu()

    async def action_take(self) -> None:
        if self._cursor >= 0:
            await self._menu_lines()[self._cursor].run()

    async def action_shortcut(self, key: str) -> None:
        if key == self._if_free("t"):
            await self.action_title()
        elif line := next((line for line in self._menu_lines() if line.key == key), None):
            await line.run()

    def on_menu_panel_clicked(self, message: MenuPanel.Clicked) -> None:
        self.host.run_in_key_order(self, self._menu_lines()[message.index].run)

    async def _retry(self) -> None:
        if self.review.trouble:
            self._start_review()
        elif not self.review.done:
            self.show_notice("The coach is still at work.")
        elif decision := self.review.worst_move:
            await self.navigator.retry(decision, self.review.worst_move_text())
        else:
            self.show_notice("The coach found no worst move to retry.")

    async def _copy_result(self) -> None:
        self.app.copy_to_clipboard(self.report.share)
        await self.app.push_screen(dialogs.copied_result_dialog(self.report.share, in_browser=self.app.is_web))

    async def _show_ending(self) -> None:
        paragraphs = self.report.ending_text, " ".join(self.report.tale), f"Route: {' › '.join(self.report.route)}"

        def lines(width: int) -> list[Content]:
            return [line for text in paragraphs if text for line in (*wrap(styled(text), width), BLANK)]

        await self.app.push_screen(TextDialog(self.report.verdict, lines))

    async def _keep_party(self) -> None:
        await self.app.push_screen(dialogs.keep_party_prompt(self, self.session))

    async def action_log(self) -> None:
        await self.app.push_screen(dialogs.log_dialog(self.session))

    async def action_map(self) -> None:
        await self.navigator.open_map(self.session, "")

    async def action_carried(self) -> None:
        await self.app.push_screen(carried_dialog(self.session))

    async def action_title(self) -> None:
        await self.navigator.go_to_title()

    async def action_help(self) -> None:
        about = f"{ABOUT} {SAME_PARTY if self.report.brings_party else OWN_PARTY}"
        key_help = {line.key: line.help for line in self._menu_lines() if line.key}
        if self.host.keys["carried"]:
            key_help[self.host.keys["carried"]] = "what the party carried"
        if self.host.keys["map"]:
            key_help[self.host.keys["map"]] = "the whole map"
        key_help["t esc" if self._if_free("t") else "esc"] = "the title screen"
        key_help[self.host.keys["quit"]] = "quit"
        await self.app.push_screen(help_dialog(about, key_help))
