"""The application: it holds the session, and shows whichever screen the game's stage calls for."""

from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from attrs import frozen

from dungeon_tui.play.crawl import start
from dungeon_tui.play.crawl.menu import Menu
from dungeon_tui.play.crawl.session import Session
from dungeon_tui.play.crawl.typed_dice import TypedFaces
from dungeon_tui.play.preferences import Preferences
from dungeon_tui.rules.core.progress import Stage
from dungeon_tui.rules.core.steps import Action
from dungeon_tui.rules.registry import RULESETS, RulesetInfo
from dungeon_tui.storage.packs.content_set import ContentSet
from dungeon_tui.ui.base_app import BaseApp
from dungeon_tui.ui.crawl.dungeon_screen import CombatScreen, ExplorationScreen
from dungeon_tui.ui.crawl.screen import CrawlScreen
from dungeon_tui.ui.keys import bind_key

if TYPE_CHECKING:
    from dungeon_tui.play.compare.comparison import Comparison
    from dungeon_tui.play.crawl.replay import Decision
    from dungeon_tui.play.table.table import Reply, Table


@frozen
class Errand:
    """The crawl's screens, lent to another: the table for its builder, side by side for a column, or a lesson."""

    place: str
    is_done: Callable[[Session], bool]
    done: Callable[[], Awaitable[None]]
    back: Callable[[], Awaitable[None]]
    kept: str  # what becomes of the game on going back, for the help
    quitting: str  # the menu's line for leaving the whole game


class DungeonApp(BaseApp):
    BINDINGS = [bind_key("h", "coin('h')"), bind_key("t", "coin('t')")]

    def __init__(
        self,
        game: "Session | Table | None" = None,
        comparison: "Comparison | None" = None,
        preferences: Preferences | None = None,
    ) -> None:
        super().__init__(preferences or Preferences())
        self.session = game if isinstance(game, Session) else None
        self.table = None if isinstance(game, Session) else game
        self._menu: Menu | None = None
        self._unstarted: dict[tuple[RulesetInfo, str], Path] = {}  # by ruleset and difficulty
        self.errand = self._lesson_errand() if self.session and self.session.says else None
        self._comparison = comparison
        self._comparison_given = bool(comparison)  # on the command line, which hold until the title screen is opened
        self.hinting = False
        self._seen = [self.session.crawl.dungeon.name] if self.session else []  # in the order of play
        self._builder: Session | None = None

    def on_unmount(self) -> None:
        if self._builder:  # The caller closes only the table.
            self._builder.close()

    async def open_settings(self) -> None:
        from dungeon_tui.ui.dialogs.settings import SettingsDialog

        await self.push_screen(SettingsDialog())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """While coins wait, h and t are their faces, whatever other jobs those keys have."""
        if action != "coin":
            return True
        playing = isinstance(self.screen, CrawlScreen) and not self.screen.cramped
        return bool(playing and self.session and self.session.roll and self.session.crawl.ruleset.coins)

    async def action_coin(self, face: str) -> None:
        await self.choose(TypedFaces(coins=True, text=face))

    async def open_first_screen(self) -> None:
        if self.session:
            await self._show(self.session)
        else:
            await (self._enter_table() if self.table else self.compare() if self._comparison else self.to_title())

    async def choose(self, action: Action) -> None:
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

    async def open_table(self, ruleset_info: RulesetInfo) -> None:
        from dungeon_tui.play.table.opening import open_table

        await self._start(partial(open_table, ruleset_info, typed_dice=self.preferences.typed_dice))

    async def build_for_table(self) -> None:
        from dungeon_tui.play.table.builder import builder

        assert self.table
        # A builder that could not be saved is still in memory.
        if not (self._builder and (self._builder.file is None or self._builder.save_error)):
            self._builder = builder(self.table)
        self.session, self._builder.set_aside = self._builder, False
        self.warn(self._builder.trouble)
        self.errand = Errand(
            "the table",
            lambda built: built.stage is Stage.FORK,
            self._seat_built,
            self._set_builder_aside,
            kept="this party is saved, and build brings it back",
            quitting="Save and quit",
        )
        await self._show(self.session)

    async def _set_builder_aside(self) -> None:
        assert self._builder
        self._builder.set_aside = True
        self._builder.save()
        self._builder.close()
        await self._show_table()

    async def _seat_built(self) -> None:
        from dungeon_tui.play.table.builder import seat_built

        assert self.table
        assert self._builder
        reply, self._builder = seat_built(self.table, self._builder.game.state), None
        await self._show_table(reply)

    async def compare(self) -> None:
        from dungeon_tui.play.compare.comparison import read_comparison
        from dungeon_tui.ui.compare.screen import CompareScreen

        self.session = self._menu = self.errand = None
        difficulty = self.preferences.settings.difficulty
        if not self._comparison or (
            self._comparison.content_set.difficulty != difficulty and not self._comparison_given
        ):
            self._comparison = read_comparison(difficulty=difficulty)
        with self.batch_update():
            (await self._switch(CompareScreen)).show(self._comparison)

    async def take_over(self, column: Session) -> None:
        """Play one column's room by hand."""
        self.session = column
        self.errand = Errand(
            "side by side",
            lambda one: one.over or one.stage is Stage.FORK,
            self.compare,
            self.compare,
            kept="nothing there is saved",
            quitting="Quit; side by side is not saved",
        )
        await self._show(column)

    async def back_out(self) -> None:
        await (self.errand.back() if self.errand else self.to_title())

    async def begin(self, ruleset_info: RulesetInfo, quick: bool, party: str = "") -> None:
        content_set, typed = ContentSet(self.preferences.settings.difficulty), self.preferences.typed_dice
        # Going back to a party that was being built keeps its dice.
        if not quick and (path := self._unstarted.pop((ruleset_info, content_set.difficulty), None)):
            await self.resume(path)
            return
        await self._start(
            partial(
                start.new_crawl,
                ruleset_info,
                start.fresh_seed(content_set, self._seen),
                quick=quick,
                typed_dice=typed,
                content_set=content_set,
                party=party,
            )
        )

    async def begin_daily(self, ruleset_info: RulesetInfo) -> None:
        await self._start(partial(start.daily_crawl, ruleset_info, typed_dice=self.preferences.typed_dice))

    async def learn(self, ruleset_info: RulesetInfo) -> None:
        from dungeon_tui.play.crawl.lesson import Lesson

        self.errand = self._lesson_errand()
        await self._play(Lesson(ruleset_info))

    def _lesson_errand(self) -> Errand:
        async def set_out() -> None:
            assert self.session
            self.errand = None
            await self.begin(self.session.ruleset_info, quick=True)

        return Errand(
            "the title",
            lambda lesson: lesson.passed,
            set_out,
            self.to_title,
            kept="a lesson is not saved",
            quitting="Quit; a lesson is not saved",
        )

    async def resume(self, path: Path) -> None:
        from dungeon_tui.play.resume import resume

        await self._start(partial(resume, path))

    async def again(self, seed: str | None) -> None:
        assert self.session
        await self._start(partial(start.play_again, self.session, seed, self._seen))

    async def retry(self, decision: "Decision", why: str) -> None:
        assert self.session
        await self._start(partial(start.retry, self.session, decision))
        if isinstance(self.screen, CrawlScreen):
            self.screen.advise(why)

    async def _start(self, opening: "Callable[[], Session | Table]") -> None:
        with self.refusals():
            game = opening()
            if game.ruleset_info.id != (self.preferences.settings.ruleset or RULESETS[0].id):
                self.preferences.set(ruleset=game.ruleset_info.id)
            await self._play(game)

    async def to_title(self) -> None:
        from dungeon_tui.ui.title.screen import TitleScreen

        if self.session and self.session.file and self.session.stage is Stage.PARTY and not self.errand:
            self._unstarted[self.session.ruleset_info, self.session.difficulty] = self.session.file.path
        self._close()
        if self.table:
            self.table.close()
        self.errand = self.table = self._builder = None
        self._comparison_given = False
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
            await self._enter_table()
            return
        if game.stage is Stage.PARTY:
            self._unstarted.pop((game.ruleset_info, game.difficulty), None)
        self.session = game
        self._seen.append(game.crawl.dungeon.name)
        await self._show(game)

    async def _enter_table(self) -> None:
        """Go to where the player was: the table itself, or its builder."""
        from dungeon_tui.play.table.builder import was_building

        assert self.table
        await (self.build_for_table() if was_building(self.table) else self._show_table())

    async def _show_table(self, reply: "Reply | None" = None) -> None:
        from dungeon_tui.ui.table.screen import TableScreen  # a crawl starts faster without the table's code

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
                from dungeon_tui.ui.crawl.report import ReportScreen

                (await self._switch(ReportScreen)).show(session)
            else:
                menu = Menu(session, self._menu, self.keys.taken)
                self._menu = self._menu if session.roll else menu  # the cursor outlasts a throw of real dice
                (await self._switch(_screen_for(session))).show(session, menu)
        self.save_after_paint(session)


def _screen_for(session: Session) -> type[CrawlScreen]:
    if session.stage in (Stage.PARTY, Stage.FORMATION):
        from dungeon_tui.ui.crawl.setup_screen import FormationScreen, PartyScreen

        return PartyScreen if session.stage is Stage.PARTY else FormationScreen
    return CombatScreen if session.board.foes else ExplorationScreen
