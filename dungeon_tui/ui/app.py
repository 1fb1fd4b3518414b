"""The app, which holds the open game and decides which screen shows it. It is every screen's navigator."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from textual.widget import Widget
from textual.worker import Worker

from dungeon_tui.play.preferences import Preferences
from dungeon_tui.rules.registry import RULESETS, RulesetInfo
from dungeon_tui.ui import on_demand
from dungeon_tui.ui.base_app import BaseApp
from dungeon_tui.ui.base_screens import FullScreen
from dungeon_tui.ui.keys import bind_key
from dungeon_tui.ui.sub_flow import SubFlow

if TYPE_CHECKING:  # The title screen starts without these.
    from dungeon_tui.play.compare.comparison import Comparison
    from dungeon_tui.play.crawl.menu import Menu
    from dungeon_tui.play.crawl.replay import Decision
    from dungeon_tui.play.crawl.session import Session
    from dungeon_tui.play.table.table import Reply, Table
    from dungeon_tui.rules.core.known_map import MapRoom
    from dungeon_tui.rules.core.protocols import BookLike
    from dungeon_tui.ui.title.save_summary import SaveSummary
    from dungeon_tui.ui.widgets.dungeon_map import PaneChart

PartyKey = tuple[str, str, str, int, str]  # a ruleset, a difficulty, a company, a trial and an adventure


def _party_key(session: Session) -> PartyKey:
    return session.ruleset_info.id, session.difficulty, session.company, session.trial, session.adventure


class DungeonApp(BaseApp):
    # The app's bindings come before a screen's, so these win over whatever else h and t are bound to.
    BINDINGS = [bind_key("h", "coin('h')"), bind_key("t", "coin('t')")]

    def __init__(
        self,
        game: Session | Table | None = None,
        comparison: Comparison | None = None,
        preferences: Preferences | None = None,
    ) -> None:
        super().__init__(preferences or Preferences())
        self.sub_flow: SubFlow | None = None
        self.hints_on = False
        self._previous_menu: Menu | None = None  # The next menu takes its cursor from this one.
        self._unfinished_parties: dict[PartyKey, Path] = {}  # their saves
        self._table_builder: Session | None = None
        self._comparison = comparison
        # A comparison from the command line keeps its own difficulty until the player goes to the title.
        self._comparison_from_command_line = comparison is not None
        if game is None:
            return
        if on_demand.is_session(game):
            self.session = game
            if game.is_lesson:
                self.sub_flow = self._lesson_flow()
        else:
            self.table = game

    async def open_first_screen(self) -> None:
        if self.session:
            await self.show_session()
        elif self.table:
            await self._return_to_table()
        elif self._comparison:
            await self.open_comparison()
        else:
            await self.go_to_title()

    def on_unmount(self) -> None:
        if self._table_builder:  # Whoever runs the app closes only the table.
            self._table_builder.close()
        on_demand.stop_workers()

    # The title

    async def go_to_title(self) -> None:
        session = self.session
        if session and session.file and session.choosing_party and not self.sub_flow:
            self._unfinished_parties[_party_key(session)] = session.file.path
        self._close_session()
        if self.table:
            self.table.close()
        self.sub_flow = self.table = self._table_builder = None
        self._comparison_from_command_line = False
        with self.batch_update():
            screen = await self.switch_to(on_demand.title_screen())
            screen.show()

    async def open_settings(self) -> None:
        await self.push_screen(on_demand.settings_dialog())

    async def open_rulebook(self, ruleset_info: RulesetInfo, book: BookLike | None = None) -> None:
        await self.push_screen(on_demand.rulebook_dialog(ruleset_info, book))

    async def open_records(self, ruleset_info: RulesetInfo) -> None:
        with self.showing_refusals():
            await self.push_screen(on_demand.records_dialog(self, partial(self.open_codex, ruleset_info)))

    async def open_adventures(self, ruleset_info: RulesetInfo) -> None:
        await self.push_screen(on_demand.adventures_dialog(ruleset_info, self.start_crawl))

    async def open_codex(self, ruleset_info: RulesetInfo) -> None:
        with self.showing_refusals():
            await self.push_screen(on_demand.codex_dialog(ruleset_info))

    def trials_earned(self) -> dict[str, int]:
        return on_demand.trials_earned()

    def summarise_save(self, path: Path) -> SaveSummary:
        return on_demand.summarise_save(path)

    # Opening and closing a game

    async def start_crawl(
        self, ruleset_info: RulesetInfo, *, quick: bool, party: str = "", adventure: str = ""
    ) -> None:
        preferences, ruleset = self.preferences, ruleset_info.id
        difficulty, company = preferences.difficulty(ruleset), preferences.company(ruleset)
        key = ruleset, difficulty, company, preferences.trial(ruleset), adventure
        if not quick and key in self._unfinished_parties:  # Leaving the builder and coming back is no reroll.
            await self.resume(self._unfinished_parties.pop(key))
            return
        await self._try_to_open(
            partial(on_demand.new_crawl, ruleset_info, preferences, quick=quick, party=party, adventure=adventure)
        )

    async def start_daily(self, ruleset_info: RulesetInfo) -> None:
        await self._try_to_open(partial(on_demand.daily_crawl, ruleset_info, self.preferences))

    async def open_table(
        self, ruleset_info: RulesetInfo, *, adventure: str | None = None, seed: str | None = None
    ) -> None:
        await self._try_to_open(partial(on_demand.open_table, ruleset_info, self.preferences, adventure, seed))

    async def open_table_dungeons(self, ruleset_info: RulesetInfo) -> None:
        await self.push_screen(on_demand.table_dungeons_dialog(ruleset_info, self.open_table))

    async def resume(self, path: Path) -> None:
        await self._try_to_open(partial(on_demand.resume, path))

    async def play_again(self, seed: str | None) -> None:
        assert self.session
        await self._try_to_open(partial(on_demand.play_again, self.session, seed))

    async def next_trial(self) -> None:
        finished = self.session
        assert finished
        self.preferences.choose_trial(finished.ruleset_info.id, finished.trial + 1)
        await self._try_to_open(partial(on_demand.next_trial, finished))

    async def retry(self, decision: Decision, advice: str) -> None:
        assert self.session
        await self._try_to_open(partial(on_demand.retry, self.session, decision), advice)

    async def _try_to_open(self, make_game: Callable[[], Session | Table], advice: str = "") -> None:
        with self.showing_refusals():
            game = make_game()
            if game.ruleset_info.id != (self.preferences.settings.ruleset or RULESETS[0].id):
                self.preferences.set(ruleset=game.ruleset_info.id)
            await self.open_game(game, advice)

    async def open_game(self, game: Session | Table, advice: str = "") -> None:
        self._close_session()
        if not on_demand.is_session(game):
            self.table = game
            await self._return_to_table()
            return
        if game.choosing_party:
            self._unfinished_parties.pop(_party_key(game), None)
        self.session = game
        await self.show_session(advice)

    def _close_session(self) -> None:
        if self.session:
            self.session.close()
        self.preferences.save_seen_tips()
        self.hints_on = False
        self.session = self._previous_menu = None

    # A crawl

    async def show_session(self, advice: str = "") -> None:
        """Show the session as it now stands, on whichever screen its stage calls for, and then save it."""
        session = self.session
        assert session
        if self.sub_flow and self.sub_flow.is_done(session):
            await self.sub_flow.on_done()
            return
        with self.batch_update():
            if session.over:
                report = await self.switch_to(on_demand.report_screen())
                report.show(session)
            else:
                screen = await self.switch_to(on_demand.crawl_screen(session))
                screen.show(session, self._previous_menu)
                if advice:
                    screen.show_advice(advice)
                if not session.roll:  # After typing in real dice, the player finds the cursor where it was.
                    self._previous_menu = screen.menu
        self.save_after_paint()

    def start_hints(
        self, owner: Widget, session: Session, menu: Menu, show: Callable[[dict[str, str]], None]
    ) -> Worker[None]:
        return on_demand.start_hints(owner, session, menu, show)

    def map_of(self, session: Session) -> tuple[MapRoom, ...] | PaneChart:
        return on_demand.map_of(session)

    async def open_map(self, session: Session, target: str) -> None:
        await self.push_screen(on_demand.map_dialog(session, target))

    async def go_back(self) -> None:
        if self.sub_flow:
            await self.sub_flow.on_back()
        else:
            await self.go_to_title()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """The keys h and t are heads and tails only while coins wait to be typed in."""
        if action != "coin":
            return True
        if not isinstance(self.screen, FullScreen) or self.screen.too_small:
            return False
        return bool(self.session and self.session.roll and self.session.crawl.ruleset.coins)

    async def action_coin(self, face: str) -> None:
        assert self.session
        with self.showing_refusals():
            self.session.throw(face)
            await self.show_session()

    # A lesson

    async def start_lesson(self, ruleset_info: RulesetInfo) -> None:
        self.sub_flow = self._lesson_flow()
        await self.open_game(on_demand.lesson(ruleset_info))

    def _lesson_flow(self) -> SubFlow:
        return SubFlow(
            origin="the title",
            is_done=lambda lesson: lesson.passed,
            on_done=self._start_crawl_after_lesson,
            on_back=self.go_to_title,
            save_note="a lesson is not saved",
            quit_label="Quit; a lesson is not saved",
        )

    async def _start_crawl_after_lesson(self) -> None:
        assert self.session
        self.sub_flow = None
        await self.start_crawl(self.session.ruleset_info, quick=True)

    # A table

    async def _return_to_table(self) -> None:
        """Go to where the player last was: the table itself, or its party builder."""
        assert self.table
        if on_demand.was_building(self.table):
            await self.open_table_builder()
        else:
            await self._show_table()

    async def _show_table(self, reply: Reply | None = None) -> None:
        assert self.table
        self.session = self._previous_menu = self.sub_flow = None
        with self.batch_update():
            screen = await self.switch_to(on_demand.table_screen())
            screen.show(self.table, reply)

    async def open_table_builder(self) -> None:
        assert self.table
        builder = self._table_builder
        # The builder is read from its save, unless it could not be saved and so exists only in memory.
        if builder is None or (builder.file and not builder.save_error):
            builder = on_demand.table_builder(self.table)
        builder.set_aside = False
        self.session = self._table_builder = builder
        self.warn(builder.trouble)
        self.sub_flow = SubFlow(
            origin="the table",
            is_done=lambda session: session.at_fork,
            on_done=self._seat_built_party,
            on_back=self._set_builder_aside,
            save_note="this party is saved, and build brings it back",
            quit_label="Save and quit",
        )
        await self.show_session()

    async def _set_builder_aside(self) -> None:
        assert self._table_builder
        self._table_builder.set_aside = True
        self._table_builder.save()
        self._table_builder.close()
        await self._show_table()

    async def _seat_built_party(self) -> None:
        assert self.table
        assert self._table_builder
        reply = on_demand.seat_built_party(self.table, self._table_builder)
        self._table_builder = None
        await self._show_table(reply)

    # Side by side

    async def open_comparison(self) -> None:
        self.session = self._previous_menu = self.sub_flow = None
        difficulty = self.preferences.settings.difficulty
        if self._comparison is None or (
            self._comparison.content_set.difficulty != difficulty and not self._comparison_from_command_line
        ):
            self._comparison = on_demand.new_comparison(difficulty)
        with self.batch_update():
            screen = await self.switch_to(on_demand.compare_screen())
            screen.show(self._comparison)

    async def take_over(self, column: Session) -> None:
        """Play one column's room by hand."""
        self.session = column
        self.sub_flow = SubFlow(
            origin="side by side",
            is_done=lambda session: session.over or session.at_fork,
            on_done=self.open_comparison,
            on_back=self.open_comparison,
            save_note="nothing there is saved",
            quit_label="Quit; side by side is not saved",
        )
        await self.show_session()
