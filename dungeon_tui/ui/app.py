"""The application: it holds the session, and shows whichever screen the game's stage calls for."""

import asyncio
import os
import signal
import sys
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from attrs import frozen
from textual.app import App
from textual.constants import TEXTUAL_ANIMATIONS
from textual.filter import LineFilter
from textual.screen import Screen

from dungeon_tui.play import start
from dungeon_tui.play.menu import Menu
from dungeon_tui.play.preferences import Preferences
from dungeon_tui.play.session import Decision, Session
from dungeon_tui.play.typed_dice import TypedFaces
from dungeon_tui.rules.core.progress import Stage
from dungeon_tui.rules.core.refusal import RefusedError
from dungeon_tui.rules.core.steps import Action
from dungeon_tui.rules.registry import RULESETS, Listing
from dungeon_tui.storage.packs import Stock
from dungeon_tui.ui.glyphs import AsciiGlyphs
from dungeon_tui.ui.keys import Keys, key
from dungeon_tui.ui.screens.crawl import CrawlScreen
from dungeon_tui.ui.screens.delving import CombatScreen, ExplorationScreen
from dungeon_tui.ui.theme import THEMES, TORCHLIGHT

if TYPE_CHECKING:
    from dungeon_tui.play.compare.terms import Terms
    from dungeon_tui.play.table.table import Reply, Table

ScreenT = TypeVar("ScreenT", bound=Screen[None])

WRITING_SECONDS = 0.004  # for a frame to reach the terminal, before saving takes the processor
UNPAINTED_SECONDS = 0.5  # after which a save goes ahead without its frame


@frozen
class Errand:
    """The crawl's screens, lent to another: the table for its builder, side by side for a column, or a lesson."""

    place: str
    is_done: Callable[[Session], bool]
    done: Callable[[], Awaitable[None]]
    back: Callable[[], Awaitable[None]]


class DungeonApp(App[None]):
    TITLE = "dungeon-tui"
    CSS_PATH = "style.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS = [key("ctrl+c", "quit"), key("h", "coin('h')"), key("t", "coin('t')")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (34, "-tall")]
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (120, "-wide")]

    def __init__(
        self,
        game: "Session | Table | None" = None,
        terms: "Terms | None" = None,
        preferences: Preferences | None = None,
    ) -> None:
        self._ascii = AsciiGlyphs(enabled=False)
        self._flushing: asyncio.TimerHandle | None = None
        super().__init__()
        self.preferences = preferences or Preferences()
        self.keys = Keys({})
        self.session = game if isinstance(game, Session) else None
        self.table = None if isinstance(game, Session) else game
        self._menu: Menu | None = None
        self._unstarted: dict[Listing, Path] = {}
        self.errand = self._lesson_errand() if self.session and self.session.says else None
        self._terms = terms
        self.hinting = False
        self._builder: Session | None = None
        self._warned: set[str] = set()
        for theme in THEMES.values():
            self.register_theme(theme)
        # Assigning to `theme` would have every style parsed twice on the way in.
        self.set_reactive(App.theme, THEMES[self.preferences.settings.theme].name)
        self.stylesheet.set_variables(self.get_css_variables())

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return TORCHLIGHT.variables

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *[self._ascii] * self._ascii.enabled]

    def prefer(self, **changes: Any) -> None:
        self.preferences.set(**changes)
        self._follow_settings()

    def _follow_settings(self) -> None:
        settings = self.preferences.settings
        self.theme = THEMES[settings.theme].name
        self.animation_level = TEXTUAL_ANIMATIONS if settings.motion else "none"
        ascii_only = settings.glyphs == "ascii" or (settings.glyphs == "auto" and os.environ.get("TERM") == "linux")
        if ascii_only != self._ascii.enabled:
            self._ascii.enabled = ascii_only
            self.screen.refresh()
        keys = Keys(settings.keys)
        if keys.trouble:
            self.warn(f"The keys in settings.toml are not used: {keys.trouble}.")
        elif keys != self.keys:
            self.keys = keys
            self.set_keymap(keys.keymap)
        self.warn(self.preferences.trouble)

    async def open_settings(self) -> None:
        from dungeon_tui.ui.screens.settings import SettingsBox

        await self.push_screen(SettingsBox())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """While coins wait, h and t are their faces, whatever other jobs those keys have."""
        if action != "coin":
            return True
        playing = isinstance(self.screen, CrawlScreen) and not self.screen.cramped
        return bool(playing and self.session and self.session.roll and self.session.crawl.ruleset.coins)

    async def action_coin(self, face: str) -> None:
        await self.choose(TypedFaces(coins=True, text=face))

    async def on_mount(self) -> None:
        # Left to their defaults, these would end the process with the terminal still raw.
        for name in ("SIGTERM", "SIGHUP", "SIGINT"):
            with suppress(AttributeError, NotImplementedError):  # Windows
                number = getattr(signal, name)
                asyncio.get_running_loop().add_signal_handler(number, self.exit, None, 128 + number)
        self._follow_settings()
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
        with self.refusals():
            self.session.choose(action)
            await self._show(self.session)

    async def undo(self) -> None:
        assert self.session
        self.session.undo()
        await self._show(self.session)

    async def switch_dice(self) -> None:
        assert self.session
        with self.refusals():
            self.session.switch_dice()
            await self._show(self.session)

    async def open_table(self, listing: Listing) -> None:
        from dungeon_tui.play.table.opening import open_table

        await self._start(partial(open_table, listing, typed_dice=self.preferences.typed_dice))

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

    def warn(self, trouble: str) -> None:
        if trouble and trouble not in self._warned:
            self._warned.add(trouble)
            self.notify(trouble, severity="warning", timeout=10, markup=False)

    def save_after_paint(self, game: "Session | Table") -> None:
        loop = asyncio.get_running_loop()

        def warn(error: str) -> None:
            self.warn(error and f"{error} Play goes on unsaved.")

        def warn_from_the_writer(error: str) -> None:
            with suppress(RuntimeError):  # the app has closed, and the parting words say it instead
                loop.call_soon_threadsafe(self.call_later, warn, error)

        game.saves_later = True
        warn(game.save_error)
        if game.file:
            self._write_save = partial(game.file.flush, warn_from_the_writer)
            self._flush_in(UNPAINTED_SECONDS)

    def post_display_hook(self) -> None:
        if self._flushing and not self._batch_count:
            self._flush_in(WRITING_SECONDS)

    def _flush_in(self, seconds: float) -> None:
        def flush() -> None:
            self._flushing = None
            self._write_save()

        if self._flushing:
            self._flushing.cancel()
        self._flushing = asyncio.get_running_loop().call_later(seconds, flush)

    @contextmanager
    def refusals(self) -> Iterator[None]:
        """Show a refusal, and stay where we are."""
        try:
            yield
        except RefusedError as refusal:
            self.clear_notifications()
            self.notify(str(refusal), severity="error", markup=False)

    async def begin(self, listing: Listing, quick: bool, party: str = "") -> None:
        # Going back to a party that was being built keeps its dice.
        if not quick and listing in self._unstarted:
            await self.resume(self._unstarted.pop(listing))
            return
        stock, typed = Stock(self.preferences.settings.difficulty), self.preferences.typed_dice
        await self._start(partial(start.new_crawl, listing, quick=quick, typed_dice=typed, stock=stock, party=party))

    async def begin_daily(self, listing: Listing) -> None:
        await self._start(partial(start.todays, listing, typed_dice=self.preferences.typed_dice))

    async def learn(self, listing: Listing) -> None:
        from dungeon_tui.play.lesson import Lesson

        self.errand = self._lesson_errand()
        await self._play(Lesson(listing))

    def _lesson_errand(self) -> Errand | None:
        async def set_out() -> None:
            assert self.session
            self.errand = None
            await self.begin(self.session.listing, quick=True)

        return Errand("the title", lambda lesson: lesson.passed, set_out, self.to_title)

    async def resume(self, path: Path) -> None:
        from dungeon_tui.play.resume import resume

        await self._start(partial(resume, path))

    async def again(self, seed: str | None) -> None:
        assert self.session
        await self._start(partial(start.again, self.session, seed))

    async def retry(self, decision: Decision) -> None:
        assert self.session
        await self._start(partial(start.retry, self.session, decision))

    async def _start(self, opening: "Callable[[], Session | Table]") -> None:
        with self.refusals():
            game = opening()
            if game.listing.id != (self.preferences.settings.ruleset or RULESETS[0].id):
                self.preferences.set(ruleset=game.listing.id)
            await self._play(game)

    async def to_title(self) -> None:
        from dungeon_tui.ui.screens.title import TitleScreen

        if self.session and self.session.file and self.session.stage is Stage.PARTY:
            self._unstarted[self.session.listing] = self.session.file.path
        self._close()
        self.errand = None
        with self.batch_update():
            (await self._switch(TitleScreen)).show()

    def _close(self) -> None:
        if self.session:
            self.session.close()
        self.preferences.keep_tips()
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
                menu = Menu(session, self._menu, self.keys.taken)
                self._menu = self._menu if session.roll else menu  # the cursor outlasts a throw of real dice
                (await self._switch(_screen_for(session))).show(session, menu)
        self.save_after_paint(session)

    async def _switch(self, kind: type[ScreenT]) -> ScreenT:
        """Screens are made when first needed, and kept."""
        if not self.is_screen_installed(kind.__name__):
            self.install_screen(kind(), kind.__name__)
        screen = self.get_screen(kind.__name__, kind)
        if not screen.is_mounted:  # or it would be styled and laid out again, on learning its size
            for breakpoints, size in zip(
                (self.HORIZONTAL_BREAKPOINTS, self.VERTICAL_BREAKPOINTS), self.size, strict=True
            ):
                screen.add_class(max(point for point in breakpoints or () if point[0] <= size)[1])
        if len(self.screen_stack) == 1:
            await self.push_screen(screen)
        elif self.screen is not screen:
            await self.switch_screen(screen)
        return screen


def _screen_for(session: Session) -> type[CrawlScreen]:
    if session.stage in (Stage.PARTY, Stage.FORMATION):
        from dungeon_tui.ui.screens.mustering import FormationScreen, PartyScreen

        return PartyScreen if session.stage is Stage.PARTY else FormationScreen
    return CombatScreen if session.board.foes else ExplorationScreen
