"""What a crawl's screens may ask of the app."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Protocol

from textual.widget import Widget
from textual.worker import Worker

from dungeon_tui.play.crawl.menu import Menu
from dungeon_tui.play.crawl.session import Session
from dungeon_tui.rules.core.protocols import BookLike
from dungeon_tui.rules.registry import RulesetInfo
from dungeon_tui.ui.base_screens import Host
from dungeon_tui.ui.sub_flow import SubFlow

if TYPE_CHECKING:  # A crawl starts without the table's code.
    from dungeon_tui.play.table.table import Table


class CrawlNavigator(Host, Protocol):
    table: "Table | None"
    sub_flow: SubFlow | None
    hints_on: bool

    async def show_session(self) -> None: ...
    async def go_back(self) -> None: ...
    async def open_settings(self) -> None: ...
    async def open_map(self, session: Session, target: str) -> None: ...
    async def open_rulebook(self, ruleset_info: RulesetInfo, book: BookLike) -> None: ...
    def start_hints(
        self, owner: Widget, session: Session, menu: Menu, show: Callable[[dict[str, str]], None]
    ) -> Worker[None]: ...
