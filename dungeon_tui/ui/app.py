"""The application: it holds the session, and shows whichever screen the game's stage calls for."""

import asyncio
import signal
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from attrs import frozen
from textual.app import App
from textual.screen import Screen

from dungeon_tui.play import resume, start
from dungeon_tui.play.menu import Menu
from dungeon_tui.play.session import Decision, Session
from dungeon_tui.rules.core.progress import Stage
from dungeon_tui.rules.core.refusal import RefusedError
from dungeon_tui.rules.core.steps import Action
from dungeon_tui.rules.registry import Listing
from dungeon_tui.ui.screens.base import key
from dungeon_tui.ui.screens.crawl import CrawlScreen
from dungeon_tui.ui.screens.delving import CombatScreen, ExplorationScreen
from dungeon_tui.ui.screens.mustering import FormationScreen, PartyScreen
from dungeon_tui.ui.screens.title import TitleScreen
from dungeon_tui.ui.theme import TORCHLIGHT

if TYPE_CHECKING:
    from dungeon_tui.play.compare.terms import Terms
    from dungeon_tui.play.table.table import Reply, Table

ScreenT = TypeVar("ScreenT", bound=Screen[None])


@frozen
class Errand:
    """The crawl's screens, lent to another: the table for its builder, or side by side for a column."""

    place: str
    is_done: Callable[[Session], bool]
    done: Callable[[], Awaitable[None]]
    back: Callable[[], Awaitable[None]]


class DungeonApp(App[None]):
    TITLE = "dungeon-tui"
    CSS_PATH = "style.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS = [key("ctrl+c", "quit")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (34, "-tall")]
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (120, "-wide")]

    def __init__(self, game: "Session | Table | None" = None, terms: "Terms | None" = None) -> None:
        super().__init__()
        self.register_theme(TORCHLIGHT)
        self.theme = TORCHLIGHT.name
        self.session = game if isinstance(game, Session) else None
        self.table = None if isinstance(game, Session) else game
        self._menu: Menu | None = None
        self._unstarted: dict[Listing, Path] = {}
        self.errand: Errand | None = None
        self._terms = terms
        self.hinting = False
        self._builder: Session | None = None
        self._warned = False

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return TORCHLIGHT.variables

    async def on_mount(self) -> None:
        # Left to their defaults, these would end the process with the terminal still raw.
        for name in ("SIGTERM", "SIGHUP", "SIGINT"):
            with suppress(AttributeError, NotImplementedError):  # Windows
                number = getattr(signal, name)
                asyncio.get_running_loop().add_signal_handler(number, self.exit, None, 128 + number)
        if self.session:
            await self._show(self.session)
        else:
            await (self._show_table() if self.table else self.compare() if self._terms else self.to_title())

    def on_unmount(self) -> None:
        if workers := sys.modules.get("dungeon_tui.analysis.workers"):  # it is imported only when first needed
            workers.dismiss_workers()

    def in_turn(self, screen: Screen[Any], do: Callable[[], Awaitable[None]]) -> None:
        """Do something for a click, in order with the keys, unless its screen has gone by then."""

        async def if_still_there() -> None:
            if self.screen is screen:
                await do()

        self.call_later(if_still_there)

    async def choose(self, action: Action[Any, Any]) -> None:
        assert self.session
        self.session.choose(action)
        await self._show(self.session)

    async def undo(self) -> None:
        assert self.session
        self.session.undo()
        await self._show(self.session)

    async def switch_dice(self) -> None:
        assert self.session
        self.session.switch_dice()
        await self._show(self.session)

    async def open_table(self, listing: Listing) -> None:
        from dungeon_tui.play.table.opening import open_table

        await self._play(open_table(listing))

    async def build_for_table(self) -> None:
        assert self.table
        self.session = self._builder = self._builder or start.builder(self.table)
        self.errand = Errand("the table", lambda built: built.stage is Stage.FORK, self._seat_built, self._show_table)
        await self._show(self.session)

    async def _seat_built(self) -> None:
        from dungeon_tui.play.table.queries import seat_built

        assert self.table
        assert self._builder
        reply, self._builder = seat_built(self.table, self._builder.game.state), None
        await self._show_table(reply)

    async def compare(self) -> None:
        from dungeon_tui.play.compare.terms import read_terms
        from dungeon_tui.ui.compare.screen import CompareScreen

        self.session = self._menu = self.errand = None
        self._terms = self._terms or read_terms()
        with self.batch_update():
            (await self._switch(CompareScreen)).show(self._terms)

    async def take_over(self, column: Session) -> None:
        """Play one column's room by hand."""
        self.session = column
        self.errand = Errand(
            "side by side", lambda one: one.over or one.stage is Stage.FORK, self.compare, self.compare
        )
        await self._show(column)

    async def back_out(self) -> None:
        await (self.errand.back() if self.errand else self.to_title())

    def warn_if_unsaved(self, error: str) -> None:
        if error and not self._warned:
            self._warned = True
            self.notify(f"{error} Play goes on unsaved.", severity="warning", timeout=10, markup=False)

    async def begin(self, listing: Listing, quick: bool) -> None:
        # Going back to a party that was being built keeps its dice.
        if not quick and listing in self._unstarted:
            await self.resume(self._unstarted.pop(listing))
        else:
            await self._play(start.new_crawl(listing, quick=quick))

    async def resume(self, path: Path) -> None:
        try:
            await self._play(resume.resume(path))
        except RefusedError as refusal:
            self.notify(str(refusal), severity="error", markup=False)

    async def again(self, seed: str | None) -> None:
        assert self.session
        await self._play(start.again(self.session, seed))

    async def retry(self, decision: Decision) -> None:
        assert self.session
        await self._play(start.retry(self.session, decision))

    async def to_title(self) -> None:
        if self.session and self.session.file and self.session.stage is Stage.PARTY:
            self._unstarted[self.session.listing] = self.session.file.path
        self._close()
        with self.batch_update():
            (await self._switch(TitleScreen)).show()

    def _close(self) -> None:
        if self.session:
            self.session.close()
        self.hinting = False
        self.session = self._menu = None

    async def _play(self, game: "Session | Table") -> None:
        self._close()
        if not isinstance(game, Session):
            self.table = game
            await self._show_table()
            return
        if game.stage is Stage.PARTY:
            self._unstarted.pop(game.listing, None)
        self.session = game
        await self._show(game)

    async def _show_table(self, reply: "Reply | None" = None) -> None:
        from dungeon_tui.ui.screens.table import TableScreen  # a crawl starts faster without the table's code

        assert self.table
        self.session = self._menu = self.errand = None
        with self.batch_update():
            (await self._switch(TableScreen)).show(self.table, reply)

    async def _show(self, session: Session) -> None:
        if self.errand and self.errand.is_done(session):
            await self.errand.done()
            return
        with self.batch_update():
            if session.over:
                from dungeon_tui.ui.screens.report import ReportScreen

                (await self._switch(ReportScreen)).show(session)
            else:
                menu = Menu(session, self._menu)
                self._menu = self._menu if session.roll else menu  # the cursor outlasts a throw of real dice
                (await self._switch(_screen_for(session))).show(session, menu)
        self.warn_if_unsaved(session.save_error)

    async def _switch(self, kind: type[ScreenT]) -> ScreenT:
        """Screens are made when first needed, and kept."""
        if not self.is_screen_installed(kind.__name__):
            self.install_screen(kind(), kind.__name__)
        screen = self.get_screen(kind.__name__, kind)
        if len(self.screen_stack) == 1:
            await self.push_screen(screen)
        elif self.screen is not screen:
            await self.switch_screen(screen)
        return screen


def _screen_for(session: Session) -> type[CrawlScreen]:
    if session.stage is Stage.PARTY:
        return PartyScreen
    if session.stage is Stage.FORMATION:
        return FormationScreen
    return CombatScreen if session.board.foes else ExplorationScreen
