"""The Records dialog: wins and streaks, and the finished crawls whose reports can be opened again."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content

from dungeon_tui.play.crawl import daily, past_crawls
from dungeon_tui.play.crawl.clock import minutes
from dungeon_tui.play.crawl.past_crawls import PastCrawl
from dungeon_tui.play.crawl.records import (
    LEVELS,
    RecordSummary,
    adventure_results,
    best_trial_won,
    days_running,
    practice_runs,
    ranked_runs,
)
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.tones import Tag, Tone
from dungeon_tui.rules.core.wording import joined
from dungeon_tui.rules.registry import RULESETS, RulesetInfo
from dungeon_tui.storage.user import records
from dungeon_tui.storage.user.records import RunRecord
from dungeon_tui.ui.base_screens import Callback, Dialog
from dungeon_tui.ui.dialogs.text import TextDialog, help_dialog
from dungeon_tui.ui.keys import bind_command, bind_key, bind_list_keys
from dungeon_tui.ui.theme import FAINT, FOCUS, styled
from dungeon_tui.ui.widgets.base import LineWidget
from dungeon_tui.ui.widgets.lines import BLANK, fit, spread, wrap
from dungeon_tui.ui.widgets.menu import MenuContents, MenuItem, MenuPanel

COLUMN_WIDTHS = {"": 12, "Won": 11, "Streak": 8, "Best": 6, "Fastest": 9, "Fewest": 8, "Lately": 0}
ABOUT = (
    "■ is a win and × a loss. Fewest counts a win's decisions. Practice is any crawl with hints, undo, a retry, "
    "a pack, a house rule, a starting relic, a trial not yet earned or a seed that you had played. Opening a report "
    "again changes no record."
)
KEY_HELP = {
    "↑ ↓": "choose a finished crawl; Page Up and Page Down go further",
    "enter": "open its report",
    "a": "each adventure's results; those count towards no streak and earn no trial",
    "o": "the codex of the foes, relics and stories that you have met",
    "esc": "close",
}
PAGE_LINES = 10
ROWS_FOR_THE_REST = 7  # The box's border and the list of crawls always have these.


class RecordsTable(LineWidget):
    def __init__(self, runs: Sequence[RunRecord], trouble: str) -> None:
        super().__init__()
        self._runs = runs
        self._trouble = trouble

    def on_resize(self) -> None:
        self.fit_height()

    def fit_height(self) -> None:
        max_height = max(self.app.size.height - ROWS_FOR_THE_REST, 1)
        self.styles.height = min(len(list(self._lines(self.size.width))), max_height)

    def draw(self, width: int, height: int) -> Iterable[Content]:
        lines = list(self._lines(width))
        if len(lines) > height:
            return [*lines[: height - 1], styled("A taller window shows the rest.", FAINT)]
        return lines

    def _lines(self, width: int) -> Iterable[Content]:
        if self._trouble:
            yield from wrap(styled(self._trouble, "$error"), width)
            return
        yield _row(styled(heading, FAINT) for heading in COLUMN_WIDTHS)
        for ruleset_info in RULESETS:
            feats = []
            if best := best_trial_won(self._runs, ruleset_info.id):
                feats.append(f"best trial won, {best}")
            if days := days_running(self._runs, ruleset_info.id, daily.today()):
                feats.append(f"daily dungeon, {days} {'day' if days == 1 else 'days'} running")
            yield spread(styled(ruleset_info.title, FOCUS), styled(" · ".join(feats), "$accent"), width)
            yield from _ruleset_rows(self._runs, ruleset_info, width - sum(COLUMN_WIDTHS.values()))


class RecordsDialog(Dialog):
    BINDINGS = [
        *bind_list_keys("move", "open"),
        bind_key("pageup", f"jump(-{PAGE_LINES})"),
        bind_key("pagedown", f"jump({PAGE_LINES})"),
        bind_key("o", "codex"),
        bind_key("a", "adventures"),
        bind_command("menu", "close"),
        bind_command("help", "help"),
        bind_key("f1", "help"),
        bind_command("quit", "app.quit"),
    ]

    def __init__(self, open_report: Callable[[Path], Awaitable[None]], open_codex: Callback) -> None:
        super().__init__()
        self._open_codex = open_codex
        self._open_report = open_report
        try:
            runs, trouble = records.read(), ""
        except RefusedError as refusal:  # The reports can still be opened.
            runs, trouble = (), f"{refusal}. It is left as it is."
        self._table = RecordsTable(runs, trouble)
        self._adventures = adventure_results(runs)
        self._panel = MenuPanel()
        self._crawls = past_crawls.newest_first(runs)
        self._items = tuple(map(_menu_item, self._crawls))
        self._cursor = 0

    def compose(self) -> ComposeResult:
        box = Vertical(self._table, self._panel, classes="box")
        codex = "o codex" if self.host.keys.if_free("o") else ""
        adventures = "a adventures" if self._adventures and self.host.keys.if_free("a") else ""
        hints = joined("  ", adventures, codex, f"{self.host.keys['help']} help", "esc close")
        box.border_title = styled("Records")
        box.border_subtitle = styled(f"↑↓ choose  enter report  {hints}" if self._crawls else hints)
        self._move_cursor(0)
        yield box

    def on_resize(self) -> None:
        self._table.fit_height()

    def _move_cursor(self, cursor: int, trouble: str = "") -> None:
        self._cursor = cursor
        if self._crawls:
            self._panel.border_title = styled(f"Finished crawls, newest first: {cursor + 1} of {len(self._crawls)}")
            self._panel.contents = MenuContents(self._items, cursor, (Tag(trouble, Tone.BAD),) if trouble else ())
        else:
            self._panel.contents = MenuContents(detail=(Tag("Each crawl that you finish is listed here.", Tone.FAINT),))

    def action_move(self, step: int) -> None:
        if self._crawls:
            self._move_cursor((self._cursor + step) % len(self._crawls))

    def action_jump(self, step: int) -> None:
        self._move_cursor(max(min(self._cursor + step, len(self._crawls) - 1), 0))

    async def action_open(self) -> None:
        if not self._crawls:
            return
        crawl = self._crawls[self._cursor]
        try:
            crawl.check()
        except RefusedError as refusal:
            self._move_cursor(self._cursor, f"No report: {refusal}.")
            return
        await self.action_close()
        await self._open_report(crawl.path)

    def on_menu_panel_clicked(self, message: MenuPanel.Clicked) -> None:
        self._move_cursor(message.index)
        self.host.run_in_key_order(self, self.action_open)

    async def action_adventures(self) -> None:
        await self.app.push_screen(TextDialog("Adventures", self._adventure_lines))

    def _adventure_lines(self, width: int) -> Iterable[Content]:
        if not self._adventures:
            yield styled("No adventure finished yet.", FAINT)
        for title, results in self._adventures.items():
            yield from wrap(styled(title, FOCUS), width)
            yield from (row.pad_left(1) for line in results for row in wrap(styled(line), width - 1))

    async def action_codex(self) -> None:
        await self._open_codex()

    async def action_help(self) -> None:
        await self.app.push_screen(help_dialog(ABOUT, KEY_HELP | {self.host.keys["quit"]: "quit"}))


def _menu_item(crawl: PastCrawl) -> MenuItem:
    longest_title = max(len(ruleset_info.title) for ruleset_info in RULESETS)
    label = "  ".join(part.ljust(width) for part, width in zip(crawl.heading, (0, longest_title, 0), strict=False))
    return MenuItem("", label, facts=tuple(Tag(fact, Tone.FAINT) for fact in crawl.facts))


def _ruleset_rows(runs: Sequence[RunRecord], ruleset_info: RulesetInfo, recent_count: int) -> list[Content]:
    """A row for each difficulty that has been played, and one each for the trials, practice and adventures."""
    rows = []
    for level in LEVELS:
        if ranked := ranked_runs(runs, ruleset_info.id, level):
            summary = RecordSummary.of(ranked)
            fastest, fewest = (minutes(summary.fastest), str(summary.fewest)) if summary.won else ("-", "-")
            bests = [str(summary.streak), str(summary.best_streak), fastest, fewest]
            rows.append(_runs_row(level, ranked, bests, recent_count))
    if practice := practice_runs(runs, ruleset_info.id):
        rows.append(_runs_row("practice", practice, ["", "", "", ""], recent_count))
    if adventures := [run for run in runs if run.adventure and run.ruleset == ruleset_info.id and not run.practice]:
        rows.append(_runs_row("adventures", adventures, ["", "", "", ""], recent_count))
    return rows or [styled(" No crawl finished yet.", FAINT)]


def _runs_row(label: str, runs: list[RunRecord], bests: list[str], recent_count: int) -> Content:
    summary = RecordSummary.of(runs)
    figures = [styled(figure, "bold") for figure in (f"{summary.won} of {summary.played}", *bests)]
    results = [styled("■", "$success") if run.won else styled("×", "$error") for run in runs[-recent_count:]]
    return _row([styled(f" {label}"), *figures, BLANK.join(results)])


def _row(cells: Iterable[Content]) -> Content:
    return BLANK.join(
        fit(cell, width) if width else cell for cell, width in zip(cells, COLUMN_WIDTHS.values(), strict=True)
    )
