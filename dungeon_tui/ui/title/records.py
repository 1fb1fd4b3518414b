"""Records and streaks, and the finished crawls whose reports can be opened again."""

from collections.abc import Iterable, Sequence
from typing import get_args

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content

from dungeon_tui.play.crawl import daily, past_crawls
from dungeon_tui.play.crawl.clock import minutes
from dungeon_tui.play.crawl.past_crawls import PastCrawl
from dungeon_tui.play.crawl.records import RecordSummary, days_running, ranked_runs
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.views import Tag, Tone
from dungeon_tui.rules.registry import RULESETS, RulesetInfo
from dungeon_tui.storage.shipped.content import Difficulty
from dungeon_tui.storage.user import records
from dungeon_tui.storage.user.records import RunRecord
from dungeon_tui.ui.base_screens import Dialog
from dungeon_tui.ui.dialogs import text
from dungeon_tui.ui.keys import bind_command, bind_key, bind_list_keys
from dungeon_tui.ui.theme import FAINT, FOCUS, styled
from dungeon_tui.ui.widgets.base import BLANK, LineWidget, fit, spread, wrap
from dungeon_tui.ui.widgets.menu import MenuContents, MenuItem, MenuPanel

COLUMNS = {"": 10, "Won": 11, "Streak": 8, "Best": 6, "Fastest": 9, "Fewest": 8, "Lately": 0}
ABOUT = (
    "■ is a win and × a loss. Fewest counts a win's decisions. Practice is any crawl with hints, undo, a retry, "
    "a pack, a house rule or a seed that you had played. Opening a report again changes no record."
)
KEYS = {"↑ ↓": "choose a finished crawl; Page Up and Page Down go further", "enter": "open its report", "esc": "close"}
PAGE = 10


def records_dialog() -> "RecordsDialog":
    """The reports can still be opened when the records cannot be read."""
    try:
        return RecordsDialog(records.read())
    except RefusedError as refusal:
        return RecordsDialog((), f"{refusal}. It is left as it is.")


class RecordsTable(LineWidget):
    def __init__(self, runs: Sequence[RunRecord], trouble: str) -> None:
        super().__init__()
        self._runs, self._trouble = runs, trouble

    def on_resize(self) -> None:
        self.styles.height = len(list(self.draw(self.size.width, 0)))

    def draw(self, width: int, height: int) -> Iterable[Content]:
        if self._trouble:
            yield from wrap(styled(self._trouble, "$error"), width)
            return
        yield _row(styled(heading, FAINT) for heading in COLUMNS)
        for ruleset_info in RULESETS:
            dailies = ""
            if days := days_running(self._runs, ruleset_info.id, daily.today()):
                dailies = f"daily dungeon, {days} {'day' if days == 1 else 'days'} running"
            yield spread(styled(ruleset_info.title, FOCUS), styled(dailies, "$accent"), width)
            yield from _rows(self._runs, ruleset_info, width - sum(COLUMNS.values()))


class RecordsDialog(Dialog):
    BINDINGS = [
        *bind_list_keys("move", "open"),
        bind_key("pageup", f"leap(-{PAGE})"),
        bind_key("pagedown", f"leap({PAGE})"),
        bind_command("menu", "close"),
        bind_command("help", "help"),
        bind_key("f1", "help"),
        bind_command("quit", "app.quit"),
    ]

    def __init__(self, runs: tuple[RunRecord, ...], trouble: str = "") -> None:
        super().__init__()
        self._standings, self._panel = RecordsTable(runs, trouble), MenuPanel()
        self._crawls = past_crawls.newest_first(runs)
        self._items = tuple(map(_item, self._crawls))
        self._cursor = 0

    def compose(self) -> ComposeResult:
        box = Vertical(self._standings, self._panel, classes="box")
        hints = f"{self.game.keys['help']} help  esc close"
        box.border_title = styled("Records")
        box.border_subtitle = styled(f"↑↓ choose  enter open its report  {hints}" if self._crawls else hints)
        self._point(0)
        yield box

    def _point(self, cursor: int, trouble: str = "") -> None:
        self._cursor = cursor
        if self._crawls:
            self._panel.border_title = styled(f"Finished crawls, newest first: {cursor + 1} of {len(self._crawls)}")
            self._panel.listed = MenuContents(self._items, cursor, (Tag(trouble, Tone.BAD),) if trouble else ())
        else:
            self._panel.listed = MenuContents(detail=(Tag("Each crawl that you finish is listed here.", Tone.FAINT),))

    def action_move(self, step: int) -> None:
        if self._crawls:
            self._point((self._cursor + step) % len(self._crawls))

    def action_leap(self, step: int) -> None:
        self._point(max(min(self._cursor + step, len(self._crawls) - 1), 0))

    async def action_open(self) -> None:
        if not self._crawls:
            return
        crawl = self._crawls[self._cursor]
        try:
            crawl.check()
        except RefusedError as refusal:
            self._point(self._cursor, f"No report: {refusal}.")
            return
        await self.action_close()
        await self.game.resume(crawl.path)

    def on_menu_panel_clicked(self, message: MenuPanel.Clicked) -> None:
        self._point(message.item)
        self.game.in_turn(self, self.action_open)

    async def action_help(self) -> None:
        await self.app.push_screen(text.help_dialog(ABOUT, KEYS | {self.game.keys["quit"]: "quit"}))


def _item(crawl: PastCrawl) -> MenuItem:
    longest_title = max(len(ruleset_info.title) for ruleset_info in RULESETS)
    label = "  ".join(part.ljust(width) for part, width in zip(crawl.heading, (0, longest_title, 0), strict=False))
    return MenuItem("", label, facts=tuple(Tag(fact, Tone.FAINT) for fact in crawl.facts))


def _rows(runs: Sequence[RunRecord], ruleset_info: RulesetInfo, lately: int) -> Iterable[Content]:
    kinds: dict[str, list[RunRecord]] = {
        level: ranked_runs(runs, ruleset_info.id, level) for level in get_args(Difficulty)
    }
    kinds["practice"] = [run for run in runs if run.practice and run.ruleset == ruleset_info.id]
    if not any(kinds.values()):
        yield styled(" No crawl finished yet.", FAINT)
    for kind, some in kinds.items():
        if not some:
            continue
        seen = RecordSummary.of(some)
        bests = [seen.streak, seen.best_streak, *((minutes(seen.fastest), seen.fewest) if seen.won else "--")]
        figures = [f"{seen.won} of {seen.played}", *(("",) * len(bests) if kind == "practice" else bests)]
        results = BLANK.join(styled("■", "$success") if run.won else styled("×", "$error") for run in some[-lately:])
        yield _row([styled(f" {kind}"), *(styled(str(figure), "bold") for figure in figures), results])


def _row(cells: Iterable[Content]) -> Content:
    return BLANK.join(fit(cell, width) if width else cell for cell, width in zip(cells, COLUMNS.values(), strict=True))
