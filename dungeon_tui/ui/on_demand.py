"""The app's only imports inside functions. Each loads a screen, a dialog or a game's code when it is first needed.

This keeps the launch short: the title loads no rules, and a crawl loads no table. Only the app uses this module.
"""

from __future__ import annotations

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from textual.widget import Widget
from textual.worker import Worker
from typing_extensions import TypeIs

from dungeon_tui.play.preferences import Preferences
from dungeon_tui.rules.registry import RulesetInfo
from dungeon_tui.ui.base_screens import Callback, Dialog

if TYPE_CHECKING:
    from dungeon_tui.play.compare.comparison import Comparison
    from dungeon_tui.play.crawl.menu import Menu
    from dungeon_tui.play.crawl.replay import Decision
    from dungeon_tui.play.crawl.session import Session
    from dungeon_tui.play.table.table import Reply, Table
    from dungeon_tui.rules.core.difficulty import Difficulty
    from dungeon_tui.rules.core.known_map import MapRoom
    from dungeon_tui.rules.core.protocols import BookLike
    from dungeon_tui.ui.compare.screen import CompareScreen
    from dungeon_tui.ui.crawl.report import ReportScreen
    from dungeon_tui.ui.crawl.screen import CrawlScreen
    from dungeon_tui.ui.table.screen import TableScreen
    from dungeon_tui.ui.title.adventures import StartCrawl
    from dungeon_tui.ui.title.save_summary import SaveSummary
    from dungeon_tui.ui.title.screen import TitleNavigator, TitleScreen
    from dungeon_tui.ui.title.table_dungeons import OpenTable
    from dungeon_tui.ui.widgets.dungeon_map import PaneChart


# Screens and dialogs


def title_screen() -> type[TitleScreen]:
    from dungeon_tui.ui.title.screen import TitleScreen

    return TitleScreen


def crawl_screen(session: Session) -> type[CrawlScreen]:
    if session.choosing_party:
        from dungeon_tui.ui.crawl.party import PartyScreen

        return PartyScreen
    if session.in_builder:
        from dungeon_tui.ui.crawl.formation import FormationScreen

        return FormationScreen
    if session.picking_relic:
        from dungeon_tui.ui.crawl.relic_pick import RelicScreen

        return RelicScreen
    if session.in_story:
        from dungeon_tui.ui.crawl.story import StoryScreen

        return StoryScreen
    if session.board.foes:
        from dungeon_tui.ui.crawl.combat import CombatScreen

        return CombatScreen
    from dungeon_tui.ui.crawl.exploration import ExplorationScreen

    return ExplorationScreen


def report_screen() -> type[ReportScreen]:
    from dungeon_tui.ui.crawl.report import ReportScreen

    return ReportScreen


def table_screen() -> type[TableScreen]:
    from dungeon_tui.ui.table.screen import TableScreen

    return TableScreen


def compare_screen() -> type[CompareScreen]:
    from dungeon_tui.ui.compare.screen import CompareScreen

    return CompareScreen


def settings_dialog() -> Dialog:
    from dungeon_tui.ui.dialogs.settings import SettingsDialog

    return SettingsDialog()


def rulebook_dialog(ruleset_info: RulesetInfo, book: BookLike | None) -> Dialog:
    from dungeon_tui.ui.dialogs.rulebook import RulebookDialog

    return RulebookDialog(ruleset_info, book)


def records_dialog(navigator: TitleNavigator, open_codex: Callback) -> Dialog:
    from dungeon_tui.ui.title.records import RecordsDialog

    return RecordsDialog(navigator.resume, open_codex)


def adventures_dialog(ruleset_info: RulesetInfo, start_crawl: StartCrawl) -> Dialog:
    from dungeon_tui.ui.title.adventures import AdventuresDialog

    return AdventuresDialog(ruleset_info, start_crawl)


def table_dungeons_dialog(ruleset_info: RulesetInfo, open_table: OpenTable) -> Dialog:
    from dungeon_tui.ui.title.table_dungeons import TableDungeonsDialog

    return TableDungeonsDialog(ruleset_info, open_table)


def codex_dialog(ruleset_info: RulesetInfo) -> Dialog:
    from dungeon_tui.ui.title.codex import CodexDialog

    return CodexDialog(ruleset_info)


def map_dialog(session: Session, target: str) -> Dialog:
    from dungeon_tui.ui.maps.whole_map import map_dialog

    return map_dialog(session, target)


# Crawls


def map_of(session: Session) -> tuple[MapRoom, ...] | PaneChart:
    if not session.crawl.dungeon.plot:
        return session.map_rooms
    from dungeon_tui.ui.maps.charts import adventure_chart

    return adventure_chart(session)


def is_session(game: Session | Table) -> TypeIs[Session]:
    from dungeon_tui.play.crawl.session import Session

    return isinstance(game, Session)


def new_crawl(
    ruleset_info: RulesetInfo, preferences: Preferences, *, quick: bool, party: str, adventure: str
) -> Session:
    from dungeon_tui.play.crawl import start
    from dungeon_tui.play.crawl.crawl_setup import Setup
    from dungeon_tui.storage.packs.content_set import ContentSet

    content_set = ContentSet(preferences.difficulty(ruleset_info.id))
    if adventure:
        from dungeon_tui.storage.adventures.loading import with_adventure

        content_set = with_adventure(content_set, adventure)
    return start.new_crawl(
        ruleset_info,
        quick=quick,
        typed_dice=preferences.typed_dice,
        content_set=content_set,
        party=party,
        setup=Setup(preferences.company(ruleset_info.id), preferences.trial(ruleset_info.id)),
    )


def daily_crawl(ruleset_info: RulesetInfo, preferences: Preferences) -> Session:
    from dungeon_tui.play.crawl import start

    return start.daily_crawl(ruleset_info, typed_dice=preferences.typed_dice)


def play_again(finished: Session, seed: str | None) -> Session:
    from dungeon_tui.play.crawl import again

    return again.play_again(finished, seed)


def next_trial(finished: Session) -> Session:
    from dungeon_tui.play.crawl import again

    return again.next_trial(finished)


def trials_earned() -> dict[str, int]:
    from dungeon_tui.play.crawl import trials

    return trials.earned()


def retry(finished: Session, decision: Decision) -> Session:
    from dungeon_tui.play.crawl import again

    return again.retry(finished, decision)


def start_hints(owner: Widget, session: Session, menu: Menu, show: Callable[[dict[str, str]], None]) -> Worker[None]:
    from dungeon_tui.ui.crawl.hints import start_hints

    return start_hints(owner, session, menu, show)


def lesson(ruleset_info: RulesetInfo) -> Session:
    from dungeon_tui.play.crawl.lesson import Lesson

    return Lesson(ruleset_info)


# Saved games


def resume(path: Path) -> Session | Table:
    from dungeon_tui.play.resume import resume

    return resume(path)


def summarise_save(path: Path) -> SaveSummary:
    from dungeon_tui.ui.title.save_summary import summarise

    return summarise(path)


# Tables


def open_table(ruleset_info: RulesetInfo, preferences: Preferences, adventure: str | None, seed: str | None) -> Table:
    from dungeon_tui.play.table.opening import open_table

    return open_table(ruleset_info, typed_dice=preferences.typed_dice, adventure=adventure, seed=seed)


def was_building(table: Table) -> bool:
    from dungeon_tui.play.table.builder import was_building

    return was_building(table)


def table_builder(table: Table) -> Session:
    from dungeon_tui.play.table.builder import open_builder

    return open_builder(table)


def seat_built_party(table: Table, builder: Session) -> Reply:
    from dungeon_tui.play.table.builder import seat_built

    return seat_built(table, builder.game.state)


# Side by side, and the worker processes


def new_comparison(difficulty: Difficulty) -> Comparison:
    from dungeon_tui.play.compare.comparison import read_comparison

    return read_comparison(difficulty=difficulty)


def stop_workers() -> None:
    """If their module was never loaded, then none was started."""
    if workers := sys.modules.get("dungeon_tui.analysis.workers"):
        workers.stop_workers()
