"""The title screen. It loads no ruleset before its first paint."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from attrs import evolve, frozen
from textual.app import ComposeResult
from textual.containers import Horizontal

from dungeon_tui.play.crawl import daily
from dungeon_tui.play.crawl.daily import DailyStatus
from dungeon_tui.rules.core.tones import Tag, Tone
from dungeon_tui.rules.registry import RULESETS, RulesetInfo
from dungeon_tui.storage.shipped.parts import has_lesson
from dungeon_tui.storage.user import favourites, save_files
from dungeon_tui.ui.base_screens import Callback, FullScreen, Host
from dungeon_tui.ui.dialogs.menus import ActionMenu, MenuAction
from dungeon_tui.ui.dialogs.text import help_dialog
from dungeon_tui.ui.keys import bind_command, bind_key, bind_list_keys
from dungeon_tui.ui.theme import TONES, styled
from dungeon_tui.ui.title.choices import CrawlChoices
from dungeon_tui.ui.title.widgets import Description, RulesetList, TitleBanner
from dungeon_tui.ui.widgets.key_bar import KeyBar
from dungeon_tui.ui.widgets.menu import MenuContents, MenuItem, MenuPanel

if TYPE_CHECKING:
    from dungeon_tui.ui.title.save_summary import SaveSummary

ABOUT = (
    "Lead a party through seven rooms to a boss, in about five minutes. A quick crawl starts at the first door with "
    "a ready party. Every crawl is saved as you play, in a file of its own."
)
KEY_HELP = {
    "enter": "take the highlighted line",
    "↑ ↓": "move the highlight, through both lists",
    "← →": "change what stands in ‹ ›, or else the ruleset",
    "tab": "change the ruleset, from any line",
}
DAILY_DETAILS = {
    DailyStatus.PLAYED: "Another try is practice.",
    DailyStatus.PRACTICE: "A hint or an undo has made your try practice.",
}


class TitleNavigator(Host, Protocol):
    def summarise_save(self, path: Path) -> "SaveSummary": ...
    def trials_earned(self) -> dict[str, int]: ...
    async def resume(self, path: Path) -> None: ...
    async def start_crawl(self, ruleset_info: RulesetInfo, *, quick: bool, party: str = "") -> None: ...
    async def start_daily(self, ruleset_info: RulesetInfo) -> None: ...
    async def start_lesson(self, ruleset_info: RulesetInfo) -> None: ...
    async def open_table(self, ruleset_info: RulesetInfo) -> None: ...
    async def open_table_dungeons(self, ruleset_info: RulesetInfo) -> None: ...
    async def open_adventures(self, ruleset_info: RulesetInfo) -> None: ...
    async def open_comparison(self) -> None: ...
    async def open_records(self, ruleset_info: RulesetInfo) -> None: ...
    async def open_codex(self, ruleset_info: RulesetInfo) -> None: ...
    async def open_rulebook(self, ruleset_info: RulesetInfo) -> None: ...
    async def open_settings(self) -> None: ...


@frozen
class TitleLine:
    item: MenuItem
    detail: str
    run: Callback | None  # A barred line has none.
    cycle: Callable[[int], None] | None = None  # With none, left and right change the ruleset.
    tone: Tone = Tone.FAINT
    is_command: bool = False  # whether its key is one that the player can change
    favourite: favourites.Favourite | None = None

    @property
    def identity(self) -> tuple[str, bool]:
        """This is the same under every ruleset, which the label of a line with a key may not be."""
        return self.item.key or self.item.label, self.is_command


class TitleScreen(FullScreen):
    CSS_PATH = None
    BINDINGS = [
        *bind_list_keys("move", "take", "cycle"),
        bind_command("hero", "ruleset(1)"),
        bind_key("shift+tab", "ruleset(-1)"),
        bind_command("help", "help"),
        bind_key("f1", "help"),
        bind_command("rulebook", "rulebook"),
        bind_key("x,delete", "forget"),
        *(bind_key(key, f"shortcut('{key}')") for key in "c1234adflrsot"),
    ]

    def __init__(self, navigator: TitleNavigator) -> None:
        super().__init__()
        self.navigator = navigator
        self._has_been_shown = False
        self._cursor = 0
        self._ruleset_index = 0
        self._saves: list[Path] = []
        self._save_index = 0
        self._save_summary: SaveSummary | None = None  # Only the save in view is read.
        self._favourites: list[favourites.Favourite] = []
        self._favourite_index = 0
        self._daily_status = DailyStatus.NOT_STARTED
        self._trials_earned: dict[str, int] | None = None

    def compose_body(self) -> ComposeResult:
        yield TitleBanner()
        yield RulesetList()
        yield Horizontal(MenuPanel(id="crawls"), MenuPanel(id="more"), id="menus")
        yield Description()

    def show(self) -> None:
        self._saves = save_files.recent()
        self._save_summary = self._trials_earned = None
        self._cursor = self._save_index = 0
        if self._has_been_shown:
            self._read_saves_and_records()
        else:
            ids = [ruleset_info.id for ruleset_info in RULESETS]
            last_played = self.host.preferences.settings.ruleset
            self._ruleset_index = ids.index(last_played) if last_played in ids else 0
            self.app.call_after_refresh(self._read_saves_and_records)
        self._has_been_shown = True
        self._load_ruleset_details()
        self._redraw()

    def _read_saves_and_records(self) -> None:
        """At launch this waits for the first paint, or for a key that needs it, because it loads a ruleset."""
        if self._trials_earned is None:
            self._trials_earned = self.navigator.trials_earned()
            if any(self._trials_earned.values()):
                self._redraw()
        if self._saves and self._save_summary is None:
            self._save_summary = self.navigator.summarise_save(self._saves[0])
            if self._cursor == 0 and self._save_summary.path is None:
                self._cursor = 1  # The cursor does not start on a barred line.
            self._redraw()

    def _load_ruleset_details(self) -> None:
        self.query_one(RulesetList).chosen = self._ruleset_index
        self._daily_status = daily.status(self._ruleset_info, daily.today())
        self._favourites, problems = favourites.list_all(self._ruleset_info)
        self._favourite_index = 0
        for problem in problems:
            self.host.warn(problem)

    def on_screen_resume(self) -> None:
        if self._has_been_shown:
            self.query_one(TitleBanner).refresh()  # The glyph set may have been changed.
            self._redraw()

    def refresh_key_names(self) -> None:
        super().refresh_key_names()
        self._redraw()

    @property
    def _ruleset_info(self) -> RulesetInfo:
        return RULESETS[self._ruleset_index]

    @property
    def _choices(self) -> CrawlChoices:
        earned = (self._trials_earned or {}).get(self._ruleset_info.id, 0)
        return CrawlChoices(self.host.preferences, self._ruleset_info.id, earned)

    @property
    def _forget_key(self) -> str:
        return self.host.keys.if_free("x", "rulebook") or "delete"

    # The lines of the two menus

    def _all_lines(self) -> list[TitleLine]:
        return [*self._crawl_lines(), *self._more_lines()]

    def _crawl_lines(self) -> list[TitleLine]:
        start_crawl = partial(self.navigator.start_crawl, self._ruleset_info)
        lines = [self._continue_line()] if self._saves else []
        lines += [
            TitleLine(MenuItem("1", "Quick crawl"), self._choices.quick_crawl_text(), partial(start_crawl, quick=True)),
            self._daily_line(),
            TitleLine(MenuItem("2", "Build a party"), "Make your own heroes first.", partial(start_crawl, quick=False)),
        ]
        if self._favourites:
            lines.append(self._favourite_line())
        lines += [self._lesson_line(), self._difficulty_line()]
        if self._choices.companies:
            lines.append(self._company_line())
        return lines

    def _more_lines(self) -> list[TitleLine]:
        navigator, keys = self.navigator, self.host.keys
        return [
            TitleLine(
                MenuItem("a", "Adventures"),
                "Dungeons that someone wrote: ours, and any of your own.",
                partial(navigator.open_adventures, self._ruleset_info),
            ),
            *self._table_lines(),
            TitleLine(
                MenuItem("4", "Side by side"),
                "One dungeon under every ruleset, with odds and charts.",
                navigator.open_comparison,
            ),
            TitleLine(
                MenuItem("r", "Records"),
                "Wins, streaks and fastest crawls.",
                partial(navigator.open_records, self._ruleset_info),
            ),
            TitleLine(
                MenuItem("o", "Codex"),
                "The foes, relics and stories that you have met.",
                partial(navigator.open_codex, self._ruleset_info),
            ),
            TitleLine(
                MenuItem(keys["rulebook"], "Rulebook"),
                "What is written, how we read it, and what we added.",
                self.action_rulebook,
                is_command=True,
            ),
            TitleLine(
                MenuItem("s", "Settings"), "Theme, motion, glyphs, dice, tips and keys.", navigator.open_settings
            ),
            TitleLine(MenuItem(keys["quit"], "Quit"), "", self.app.action_quit, is_command=True),
        ]

    def _continue_line(self) -> TitleLine:
        summary = self._save_summary
        several = len(self._saves) > 1
        cycle = self._cycle_saves if several else None
        if summary is None:
            return TitleLine(MenuItem("c", "Continue"), "", None, cycle)
        if summary.path is None:
            item = MenuItem("c", "Continue", barred="the save cannot be read")
            return TitleLine(item, summary.damage, None, cycle, Tone.BAD)
        resume = partial(self.navigator.resume, summary.path)
        if summary.damage:
            item = MenuItem("c", "Continue", "from the save before", cycles=several)
            return TitleLine(item, f"{summary.damage}. It is kept as it is.", resume, cycle, Tone.BAD)
        which = "Just as you left it."
        if several:
            which = f"Saved game {self._save_index + 1} of {len(self._saves)}, newest first."
        item = MenuItem("c", summary.label, summary.brief, cycles=several)
        return TitleLine(item, f"{summary.description}. {which}", resume, cycle)

    def _daily_line(self) -> TitleLine:
        detail = DAILY_DETAILS.get(self._daily_status, "The same for everyone, and one try counts.")
        company = daily.todays_company_name(self._ruleset_info)
        return TitleLine(
            MenuItem("d", "Daily dungeon", self._daily_status),
            f"{daily.today()}, UTC{f', with {company}' if company else ''}. {detail}",
            partial(self.navigator.start_daily, self._ruleset_info),
        )

    def _favourite_line(self) -> TitleLine:
        favourite = self._favourites[self._favourite_index]
        several = len(self._favourites) > 1
        return TitleLine(
            MenuItem("f", "Favourite", favourite.name, cycles=several),
            f"A party that you kept, at the first door. {self._forget_key} forgets it.",
            partial(self.navigator.start_crawl, self._ruleset_info, quick=True, party=favourite.name),
            self._cycle_favourites if several else None,
            favourite=favourite,
        )

    def _lesson_line(self) -> TitleLine:
        ruleset_info = self._ruleset_info
        if not has_lesson(ruleset_info.id):
            return TitleLine(MenuItem("l", "Lesson", barred="none"), f"{ruleset_info.title} has no lesson.", None)
        start = partial(self.navigator.start_lesson, ruleset_info)
        return TitleLine(MenuItem("l", "Lesson"), "New to it? Learn it in a minute, by playing.", start)

    def _company_line(self) -> TitleLine:
        choices = self._choices
        place = Tag(f"{choices.companies.index(choices.company) + 1} of {len(choices.companies)}", Tone.FAINT)
        item = MenuItem("", "Company", choices.company.name, cycles=True, facts=(place,))
        return TitleLine(item, choices.company.text, self._next_value, self._cycle_company)

    def _difficulty_line(self) -> TitleLine:
        choices = self._choices
        facts = (Tag(choices.earned_text(), Tone.FAINT),)
        item = MenuItem("", "Difficulty", choices.level_name(), cycles=True, facts=facts)
        return TitleLine(item, choices.level_text(), self._next_value, self._cycle_difficulty)

    async def _next_value(self) -> None:
        self.action_cycle(1)

    def _table_lines(self) -> list[TitleLine]:
        ruleset_info = self._ruleset_info
        if not ruleset_info.has_table:
            return [TitleLine(MenuItem("3", "Real table", barred="none"), f"{ruleset_info.title} has no table.", None)]
        open_table = partial(self.navigator.open_table, ruleset_info)
        with_dungeon = partial(self.navigator.open_table_dungeons, ruleset_info)
        return [
            TitleLine(MenuItem("3", "Run a real table"), "Sheets, dice and rules for a game master.", open_table),
            TitleLine(
                MenuItem("t", "Run a dungeon"), "A real table, holding an adventure or a seed's map.", with_dungeon
            ),
        ]

    def _redraw(self) -> None:
        crawl_lines, more_lines = self._crawl_lines(), self._more_lines()
        self._fill_menu("#crawls", self._ruleset_info.title, crawl_lines, self._cursor)
        self._fill_menu("#more", "More", more_lines, self._cursor - len(crawl_lines))
        self.query_one("#menus").styles.height = max(len(crawl_lines), len(more_lines)) + 2
        line = [*crawl_lines, *more_lines][self._cursor]
        self.query_one(Description).text = styled(line.detail, TONES[line.tone])
        hints = [] if line.item.barred else [("enter", "go")]
        hints.append(("↑↓", "choose"))
        hints += [("←→", "change"), ("tab", "ruleset")] if line.cycle else [("←→", "ruleset")]
        self.query_one(KeyBar).keys = *hints, *self.help_and_quit_hints("quit")

    def _fill_menu(self, selector: str, heading: str, lines: list[TitleLine], cursor: int) -> None:
        items = tuple(
            line.item if line.is_command else evolve(line.item, key=self.host.keys.if_free(line.item.key, "rulebook"))
            for line in lines
        )
        panel = self.query_one(selector, MenuPanel)
        panel.border_title = styled(heading)
        panel.contents = MenuContents(items, cursor if 0 <= cursor < len(lines) else -1)

    # Keys and clicks

    def action_move(self, step: int) -> None:
        self._cursor = (self._cursor + step) % len(self._all_lines())
        self._redraw()

    def action_cycle(self, step: int) -> None:
        cycle = self._all_lines()[self._cursor].cycle or self.action_ruleset
        cycle(step)
        self._redraw()

    def _cycle_saves(self, step: int) -> None:
        self._save_index = (self._save_index + step) % len(self._saves)
        self._save_summary = self.navigator.summarise_save(self._saves[self._save_index])

    def _cycle_favourites(self, step: int) -> None:
        self._favourite_index = (self._favourite_index + step) % len(self._favourites)

    def _cycle_difficulty(self, step: int) -> None:
        self._read_saves_and_records()
        self._choices.cycle_level(step)
        self._warn_if_not_kept()

    def _cycle_company(self, step: int) -> None:
        self._choices.cycle_company(step)
        self._warn_if_not_kept()

    def _warn_if_not_kept(self) -> None:
        self.host.warn(self.host.preferences.trouble)

    def action_ruleset(self, step: int) -> None:
        identity = self._all_lines()[self._cursor].identity
        self._ruleset_index = (self._ruleset_index + step) % len(RULESETS)
        self._load_ruleset_details()
        # A ruleset with favourites has one more line, so the line under the cursor may have moved.
        identities = [line.identity for line in self._all_lines()]
        if identity in identities:
            self._cursor = identities.index(identity)
        self._redraw()

    async def action_take(self) -> None:
        self._read_saves_and_records()
        await self._take(self._cursor)

    async def action_shortcut(self, key: str) -> None:
        keys = [line.item.key for line in self._all_lines()]
        if key in keys:
            await self._take(keys.index(key))

    def on_menu_panel_clicked(self, message: MenuPanel.Clicked) -> None:
        first = len(self._crawl_lines()) if message.panel.id == "more" else 0
        self.host.run_in_key_order(self, partial(self._take, first + message.index))

    async def _take(self, index: int) -> None:
        self._read_saves_and_records()
        self.action_move(index - self._cursor)
        if run := self._all_lines()[self._cursor].run:
            await run()

    async def action_forget(self) -> None:
        favourite = self._all_lines()[self._cursor].favourite
        if favourite is None:
            return

        async def forget() -> None:
            with self.host.showing_refusals():
                favourites.remove(favourite)
            self._load_ruleset_details()
            self._redraw()

        actions = [MenuAction("", "Keep them"), MenuAction("y", "Forget them for good", forget)]
        await self.app.push_screen(ActionMenu(favourite.name, actions))

    async def action_rulebook(self) -> None:
        await self.navigator.open_rulebook(self._ruleset_info)

    async def action_help(self) -> None:
        own_keys = {self._forget_key: "on a favourite party, forget it", self.host.keys["quit"]: "quit"}
        await self.app.push_screen(help_dialog(ABOUT, KEY_HELP | own_keys))
