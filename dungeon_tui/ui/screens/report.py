"""The last screen of a crawl."""

import textwrap
from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from typing import cast

from attrs import evolve
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.reactive import reactive

from dungeon_tui.analysis.coach import Estimate
from dungeon_tui.analysis.review import Weighed
from dungeon_tui.play import records
from dungeon_tui.play.hindsight import Hindsight
from dungeon_tui.play.report import Report, report
from dungeon_tui.play.session import Session
from dungeon_tui.ui import scenery
from dungeon_tui.ui.background import in_background, stop_background
from dungeon_tui.ui.keys import command, key, steering
from dungeon_tui.ui.pixels import SPRITE, Picture, sprite
from dungeon_tui.ui.screens import sheets
from dungeon_tui.ui.screens.base import Page
from dungeon_tui.ui.sharing import copy_result
from dungeon_tui.ui.shell import Shell
from dungeon_tui.ui.theme import FAINT, FOCUS, ink
from dungeon_tui.ui.widgets.banner import plain_banner
from dungeon_tui.ui.widgets.bars import KeyBar
from dungeon_tui.ui.widgets.chart import Chart
from dungeon_tui.ui.widgets.drawn import BLANK, Drawn, centre, fit, wrap
from dungeon_tui.ui.widgets.hindsight import HindsightPanel
from dungeon_tui.ui.widgets.log import LogTail
from dungeon_tui.ui.widgets.menu import Item, Listed, MenuPanel

ABOUT = (
    "How the crawl went. The chart is a bot's chance of winning from the door of each room. Luck and moves are "
    "measured on the fight in hand. The command plays the same dungeon with the same dice, on any copy of the game "
    "that shows the same edition, a mark of its rooms and monsters. Enter does nothing until you pick a line with the "
    "arrows, so a held key cannot skip this."
)
KEYS = {
    "n": "a new dungeon",
    "a": "this dungeon again",
    "r": "retry from the worst move, as practice",
    "c": "copy the result, to share",
    "l": "the whole log",
    "t": "the title screen",
}
NO_BREAK = "\N{NO-BREAK SPACE}"


class Reporting(Drawn):
    report: reactive[Report | None] = reactive(None)

    def draw(self, width: int, height: int) -> Iterable[Content]:
        return self.write(self.report, width, height) if self.report else []

    def write(self, report: Report, width: int, height: int) -> Iterable[Content]:
        raise NotImplementedError


class Verdict(Reporting):
    def write(self, report: Report, width: int, height: int) -> Iterable[Content]:
        headline = ink(f"{report.verdict}. ", "bold $success" if report.won else "bold $error") + ink(report.summary)
        words = wrap(headline, width)[: height - 1]  # the banner needs a row
        heroes, word = [(fate.card.art, fate.card.down) for fate in report.fates], report.verdict.upper()
        if cast(Shell, self.app).ascii.enabled:
            banner = plain_banner(word, width, height - len(words))
        else:
            banner = scenery.ending(report.theme, width, 2 * (height - len(words)), report.won, word, heroes).lines()
        return [*banner, *(centre(line, width) for line in words)]


class Fates(Reporting):
    def write(self, report: Report, width: int, height: int) -> Iterable[Content]:
        if height > SPRITE // 2 + 2:
            return self._portraits(report, width // len(report.fates), height)
        names = max(ink(fate.card.name).cell_length for fate in report.fates) + 1
        return [
            fit(ink(fate.card.name, "bold"), names)
            + fit(_state(fate.card.down), 9)
            + _most(fate.deeds, width - names - 9)
            for fate in report.fates
        ]

    def _portraits(self, report: Report, width: int, height: int) -> list[Content]:
        columns = []
        for fate in report.fates:
            picture = Picture(sprite(fate.card.art, 0.4, grey=True) if fate.card.down else sprite(fate.card.art))
            name = ink(f"{fate.card.name} ", "bold") + _state(fate.card.down)
            lines = [*picture.lines(), name, *_deed_rows(fate.deeds, max(width - 2, 1)), *[BLANK] * height]
            columns.append([centre(line, width) for line in lines[:height]])
        return [BLANK.join(row) for row in zip(*columns, strict=True)]


class Share(Reporting):
    def on_resize(self) -> None:
        self.watch_report()

    def watch_report(self) -> None:
        """The command is never cut."""
        self.styles.min_height = len(wrap(ink(self.report.command), self.app.size.width - 2)) if self.report else 1

    def write(self, report: Report, width: int, height: int) -> Iterable[Content]:
        route = wrap(ink(" › ".join(report.route), FAINT), width - 2)
        command = wrap(ink(report.command, FOCUS), width - 2)
        lines = [*route, *command] if len(route) + len(command) <= height else command
        return [centre(line, width) for line in lines]


def _most(deeds: str, width: int) -> Content:
    """As many whole deeds as fit."""
    return ink(deeds if len(deeds) <= width else deeds[: width + 1].rpartition(",")[0], FAINT)


def _deed_rows(deeds: str, width: int) -> list[Content]:
    """No row breaks inside a deed."""
    rows = textwrap.wrap(", ".join(deed.replace(" ", NO_BREAK) for deed in deeds.split(", ")), width)
    return [ink(row.replace(NO_BREAK, " "), FAINT) for row in rows]


def _state(down: bool) -> Content:
    return ink("fallen", "$error") if down else ink("standing", "$success")


class ReportScreen(Page):
    BINDINGS = [
        *steering("move", "take", "move"),
        command("hero", "move(1)"),
        command("menu", "title"),
        key("t", "title"),
        command("help", "help"),
        key("f1", "help"),
        *(key(letter, f"shortcut('{letter}')") for letter in "narcl"),
    ]

    _cursor = -1
    _looked = False
    _ways: list[tuple[Item, Callable[[], Awaitable[None]]]]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Some of its letters also fight, and one that is pressed once too often must not skip the report."""
        spilt = self.game.key_repeats and action in ("shortcut", "title") and not self._looked
        self._looked = self._looked or not self.game.key_repeats
        return not spilt and super().check_action(action, parameters)

    def body(self) -> ComposeResult:
        yield Verdict()
        yield Horizontal(Chart(), LogTail(), id="place")
        yield Horizontal(Fates(), MenuPanel(), id="controls")
        yield HindsightPanel()
        yield Share()

    def show(self, session: Session) -> None:
        told, self._looked = report(session), False
        self.query_one(Fates).border_subtitle = ink(records.enter(session))
        for panel in self.query(Reporting):
            panel.report = told
        chart, log = self.query_one(Chart), self.query_one(LogTail)
        chart.spots, chart.border_title = session.chart, ink(session.crawl.dungeon.name)
        log.show(session.journal, len(session.latest))
        log.border_title, self.query_one(Fates).border_title = (
            ink("How it ended"),
            ink(told.figures),
        )

        async def read_log() -> None:
            await self.app.push_screen(sheets.log(session))

        self._ways = [
            (Item("n", "New dungeon"), partial(self.game.again, None)),
            (Item("a", "Same again"), partial(self.game.again, session.seed)),
            (Item("r", "Retry"), self._retry),
            (Item("c", "Copy result"), partial(copy_result, self.app, told.share)),
            (Item("l", "Whole log"), read_log),
        ]
        self._hindsight = self.query_one(HindsightPanel).hindsight = Hindsight(session)
        in_background(self, self._hindsight.work, self._take)
        self._point(-1)

    def _take(self, results: list[Estimate] | list[Weighed] | str) -> None:
        if isinstance(results, list):
            self._hindsight.take(results)
            self.query_one(HindsightPanel).hindsight = self._hindsight
            self._point(self._cursor)

    def on_screen_suspend(self) -> None:
        if self not in self.app.screen_stack:
            stop_background(self)

    async def _retry(self) -> None:
        if self._hindsight.done and (decision := self._hindsight.costliest):
            await self.game.retry(decision, self._hindsight.costliest_decision())
        else:
            self.app.clear_notifications()
            self.notify(
                "The coach found no worst move to retry." if self._hindsight.done else "The coach is still at work."
            )

    async def action_title(self) -> None:
        await self.game.to_title()

    def _point(self, cursor: int) -> None:
        self._cursor = cursor
        blameless = self._hindsight.done and not self._hindsight.costliest
        items = (
            evolve(item, key=self.game.keys.free(item.key), barred="none" * (blameless and item.key == "r"))
            for item, _ in self._ways
        )
        self.query_one(MenuPanel).listed = Listed(tuple(items), cursor)
        enter = [("enter", "go")] if cursor >= 0 else []
        self.query_one(KeyBar).keys = (
            *enter,
            ("↑↓", "choose"),
            ("n", "go again"),
            ("esc", "title"),
            *self.last_hints("quit"),
        )

    def action_move(self, step: int) -> None:
        self._point((self._cursor + step) % len(self._ways) if self._cursor >= 0 else 0)

    async def action_take(self) -> None:
        if self._cursor >= 0:
            await self._ways[self._cursor][1]()

    async def action_shortcut(self, pressed: str) -> None:
        await next(do for item, do in self._ways if item.key == pressed)()

    def on_menu_panel_clicked(self, message: MenuPanel.Clicked) -> None:
        self.game.in_turn(self, self._ways[message.item][1])

    async def action_help(self) -> None:
        await self.app.push_screen(sheets.help_sheet(ABOUT, KEYS | {self.game.keys["quit"]: "quit"}))
