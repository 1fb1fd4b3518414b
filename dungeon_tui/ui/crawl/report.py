"""The last screen of a crawl."""

import textwrap
from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from typing import cast

from attrs import frozen
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.reactive import reactive

from dungeon_tui.analysis.coach import Estimate
from dungeon_tui.analysis.review import RatedMove
from dungeon_tui.play.crawl import favourites, records, start
from dungeon_tui.play.crawl.report import Report, report
from dungeon_tui.play.crawl.review import CrawlReview
from dungeon_tui.play.crawl.session import Session
from dungeon_tui.rules.core.names import printable
from dungeon_tui.storage.user.favourites import objection
from dungeon_tui.ui.art import banners
from dungeon_tui.ui.art.pixels import SPRITE_SIZE, Picture, sprite
from dungeon_tui.ui.background import in_background, stop_background
from dungeon_tui.ui.base_app import BaseApp
from dungeon_tui.ui.base_screens import FullScreen
from dungeon_tui.ui.crawl.review_panel import ReviewPanel
from dungeon_tui.ui.dialogs import text
from dungeon_tui.ui.dialogs.menus import TextPrompt
from dungeon_tui.ui.keys import bind_command, bind_key, bind_list_keys
from dungeon_tui.ui.sharing import copy_result
from dungeon_tui.ui.theme import FAINT, FOCUS, styled
from dungeon_tui.ui.widgets.bars import KeyBar
from dungeon_tui.ui.widgets.base import BLANK, LineWidget, centre, fit, wrap
from dungeon_tui.ui.widgets.dungeon_map import DungeonMap, was_abandoned
from dungeon_tui.ui.widgets.log import LogTail
from dungeon_tui.ui.widgets.menu import MenuContents, MenuItem, MenuPanel
from dungeon_tui.ui.widgets.text_banner import text_banner

ABOUT = (
    "How the crawl went. On the map, < is a room that you fled. The chart is a bot's chance of winning from the door "
    "of each room. Luck and moves are measured on the fight in hand. Enter does nothing until you pick a line with the "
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
SMALLEST_PICTURE = 4  # With fewer rows, its lettering cannot be read.
NO_BREAK = "\N{NO-BREAK SPACE}"


@frozen
class Way:
    """A line of the menu. Its `key` is empty if the player has given that key another job."""

    key: str
    label: str
    does: str
    go: Callable[[], Awaitable[None]]


class ReportPanel(LineWidget):
    report: reactive[Report | None] = reactive(None)

    def draw(self, width: int, height: int) -> Iterable[Content]:
        return self.write(self.report, width, height) if self.report else []

    def write(self, report: Report, width: int, height: int) -> Iterable[Content]:
        raise NotImplementedError


class VerdictBanner(ReportPanel):
    def write(self, report: Report, width: int, height: int) -> Iterable[Content]:
        headline = styled(f"{report.verdict}. ", "bold $success" if report.won else "bold $error") + styled(
            report.summary
        )
        words = wrap(headline, width)[:height]
        heroes, word = [(fate.card.art, fate.card.down) for fate in report.fates], report.verdict.upper()
        if cast(BaseApp, self.app).ascii.enabled or height - len(words) < SMALLEST_PICTURE:
            banner = text_banner(word, width, height - len(words))
        else:
            banner = banners.ending(report.theme, width, 2 * (height - len(words)), report.won, word, heroes).lines()
        return [*banner[: height - len(words)], *(centre(line, width) for line in words)]


class HeroResults(ReportPanel):
    def write(self, report: Report, width: int, height: int) -> Iterable[Content]:
        if height > SPRITE_SIZE // 2 + 2:
            return self._portraits(report, width // len(report.fates), height)
        names = max(styled(fate.card.name).cell_length for fate in report.fates) + 1
        return [
            fit(styled(fate.card.name, "bold"), names)
            + fit(_state(fate.card.down), 9)
            + _most(fate.deeds, width - names - 9)
            for fate in report.fates
        ]

    def _portraits(self, report: Report, width: int, height: int) -> list[Content]:
        columns = []
        for fate in report.fates:
            picture = Picture(sprite(fate.card.art, 0.4, grey=True) if fate.card.down else sprite(fate.card.art))
            name = styled(f"{fate.card.name} ", "bold") + _state(fate.card.down)
            lines = [*picture.lines(), name, *_deed_rows(fate.deeds, max(width - 2, 1)), *[BLANK] * height]
            columns.append([centre(line, width) for line in lines[:height]])
        return [BLANK.join(row) for row in zip(*columns, strict=True)]


class SharePanel(ReportPanel):
    def on_resize(self) -> None:
        self.watch_report()

    def watch_report(self) -> None:
        """The command is never cut, and nor is the route in a window that is tall enough to show it."""
        if self.report:
            route, command = self._lines(self.report, self.app.size.width)
            self.styles.min_height = len(command) + (len(route) if self.screen.has_class("-tall") else 0)

    def _lines(self, report: Report, width: int) -> tuple[list[Content], list[Content]]:
        command = styled(report.command, FOCUS)
        if not report.brings_party:
            command += styled(" (dungeon only)", FAINT)
        return wrap(styled(" › ".join(report.route), FAINT), width - 2), wrap(command, width - 2)

    def write(self, report: Report, width: int, height: int) -> Iterable[Content]:
        route, command = self._lines(report, width)
        lines = [*route, *command] if len(route) + len(command) <= height else command
        return [centre(line, width) for line in lines]


def _most(deeds: str, width: int) -> Content:
    """As many whole deeds as fit."""
    return styled(deeds if len(deeds) <= width else deeds[: width + 1].rpartition(",")[0], FAINT)


def _deed_rows(deeds: str, width: int) -> list[Content]:
    """No row breaks inside a deed."""
    rows = textwrap.wrap(", ".join(deed.replace(" ", NO_BREAK) for deed in deeds.split(", ")), width)
    return [styled(row.replace(NO_BREAK, " "), FAINT) for row in rows]


def _state(down: bool) -> Content:
    return styled("fallen", "$error") if down else styled("standing", "$success")


class ReportScreen(FullScreen):
    BINDINGS = [
        *bind_list_keys("move", "take", "move"),
        bind_command("hero", "move(1)"),
        bind_command("menu", "title"),
        bind_key("t", "shortcut('t')"),
        bind_command("help", "help"),
        bind_key("f1", "help"),
        *(bind_key(letter, f"shortcut('{letter}')") for letter in "narck"),
        bind_command("log", "log"),
    ]

    _cursor = -1
    _looked = False
    _session: Session
    _report: Report
    _has_own_party: bool

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Some of its letters also fight, and one that is pressed once too often must not skip the report."""
        spilt = self.game.key_repeats and action in ("shortcut", "title") and not self._looked
        self._looked = self._looked or not self.game.key_repeats
        return not spilt and super().check_action(action, parameters)

    def body(self) -> ComposeResult:
        yield VerdictBanner()
        yield Horizontal(DungeonMap(), LogTail(), id="place")
        yield Horizontal(HeroResults(), MenuPanel(), id="controls")
        yield ReviewPanel()
        yield SharePanel()

    def show(self, session: Session) -> None:
        self._session, self._report, self._looked = session, report(session), False
        self._has_own_party = favourites.own_party(session) is not None
        for panel in self.query(ReportPanel):
            panel.report = self._report
        chart, log, fates = self.query_one(DungeonMap), self.query_one(LogTail), self.query_one(HeroResults)
        standing = records.record_crawl(session)
        fates.border_title, fates.border_subtitle = styled(self._report.figures), styled(standing)
        if standing.startswith(records.NOT_RECORDED):  # The border has no room for the cause.
            self.game.warn(standing)
        chart.spots, chart.border_title = session.chart, styled(session.crawl.dungeon.name)
        chart.border_subtitle = styled("< fled" if any(map(was_abandoned, session.chart)) else "", FAINT)
        log.show(session.journal, len(session.latest))
        log.border_title = styled("How it ended")
        self._cursor = -1
        self._review()

    def _free(self, letter: str) -> str:
        """One of the report's own letters gives way to a command that works here."""
        return "" if letter == self.game.keys["log"] else self.game.keys.free(letter)

    @property
    def _ways(self) -> list[Way]:
        session, again, free = self._session, self.game.again, self._free
        party = (
            "with the same party" if self._has_own_party or session.quick or session.favourite else "from the builder"
        )
        ways = [
            Way(free("n"), "New dungeon", f"a new dungeon, {party}", partial(again, None)),
            Way(free("a"), "Same again", f"this dungeon again, {party}, as practice", partial(again, session.seed)),
            Way(free("r"), "Retry", "retry from the worst move, as practice", self._retry),
            Way(
                free("c"),
                "Copy result",
                "copy the result, to share",
                partial(copy_result, self.app, self._report.share),
            ),
            Way(self.game.keys["log"], "Whole log", "the whole log", self.action_log),
        ]
        if self._has_own_party:
            ways.append(Way(free("k"), "Keep party", "keep the party, as it set out, as a favourite", self._keep_party))
        return ways

    def _review(self) -> None:
        self._hindsight = self.query_one(ReviewPanel).hindsight = CrawlReview(self._session)
        in_background(self, self._hindsight.work, self._take)
        self._point(self._cursor)

    def _take(self, results: list[Estimate] | list[RatedMove] | str) -> None:
        if isinstance(results, str):
            self._hindsight.trouble = results
        else:
            self._hindsight.take(results)
        self.query_one(ReviewPanel).hindsight = self._hindsight
        self._point(self._cursor)

    def on_screen_suspend(self) -> None:
        if self not in self.app.screen_stack:
            stop_background(self)

    async def _retry(self) -> None:
        if self._hindsight.trouble:
            self._review()
        elif self._hindsight.done and (decision := self._hindsight.worst_move):
            await self.game.retry(decision, self._hindsight.worst_move_text())
        else:
            self.tell(
                "The coach found no worst move to retry." if self._hindsight.done else "The coach is still at work."
            )

    async def _keep_party(self) -> None:
        session = self._session

        async def keep(name: str) -> None:
            with self.game.refusals():
                start.keep_party(session, name)
                self.tell(f"{printable(name)} will be on the title screen.")

        def refusal(name: str) -> str:
            return objection(session.ruleset_info, printable(name))

        suggested = favourites.suggested_name(session)
        await self.app.push_screen(TextPrompt("Keep this party as", suggested, refusal, keep, replace=True))

    async def action_log(self) -> None:
        await self.app.push_screen(text.log(self._session))

    async def action_title(self) -> None:
        await self.game.to_title()

    def _point(self, cursor: int) -> None:
        self._cursor = cursor
        blameless = self._hindsight.done and not self._hindsight.worst_move
        items = []
        for way in self._ways:
            barred = "none" if blameless and way.go == self._retry else ""
            items.append(MenuItem(way.key if len(way.key) == 1 else "", way.label, barred=barred))
        self.query_one(MenuPanel).listed = MenuContents(tuple(items), cursor)
        hints = [("enter", "go")] if cursor >= 0 else []
        hints.append(("↑↓", "choose"))
        if self._free("n"):
            hints.append(("n", "new dungeon"))
        self.query_one(KeyBar).keys = (*hints, ("esc", "title"), *self.last_hints("quit"))

    def action_move(self, step: int) -> None:
        self._point((self._cursor + step) % len(self._ways) if self._cursor >= 0 else 0)

    async def action_take(self) -> None:
        if self._cursor >= 0:
            await self._ways[self._cursor].go()

    async def action_shortcut(self, pressed: str) -> None:
        if pressed == self._free("t"):
            await self.action_title()
        elif way := next((way for way in self._ways if way.key == pressed), None):
            await way.go()

    def on_menu_panel_clicked(self, message: MenuPanel.Clicked) -> None:
        self.game.in_turn(self, self._ways[message.item].go)

    async def action_help(self) -> None:
        about = f"{ABOUT} {SAME_PARTY if self._report.brings_party else OWN_PARTY}"
        jobs = {way.key: way.does for way in self._ways if way.key}
        jobs[f"{self._free('t')} esc".strip()] = "the title screen"
        jobs[self.game.keys["quit"]] = "quit"
        await self.app.push_screen(text.help_dialog(about, jobs))
