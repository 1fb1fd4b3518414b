"""The title screen."""

from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from pathlib import Path
from typing import cast, get_args

from attrs import evolve, frozen
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.reactive import reactive

from dungeon_tui.play import resume
from dungeon_tui.play.crawl import daily
from dungeon_tui.rules.core.views import Tone
from dungeon_tui.rules.registry import RULESETS, RulesetInfo
from dungeon_tui.storage.shipped.content import Difficulty
from dungeon_tui.storage.user import favourites, save_files
from dungeon_tui.ui.art import banners
from dungeon_tui.ui.base_app import BaseApp
from dungeon_tui.ui.base_screens import FullScreen
from dungeon_tui.ui.dialogs import text
from dungeon_tui.ui.dialogs.menus import ActionMenu
from dungeon_tui.ui.keys import bind_command, bind_key, bind_list_keys
from dungeon_tui.ui.theme import FAINT, FOCUS, TONES, styled
from dungeon_tui.ui.widgets.bars import KeyBar
from dungeon_tui.ui.widgets.base import LineWidget, centre, fit, wrap
from dungeon_tui.ui.widgets.menu import MenuContents, MenuItem, MenuPanel
from dungeon_tui.ui.widgets.text_banner import text_banner

ABOUT = (
    "Lead a party through seven rooms to a boss, in about five minutes. A quick crawl starts at the first door with "
    "a ready party. Every crawl is saved as you play, in a file of its own."
)
KEYS = {
    "enter": "take the highlighted line",
    "↑ ↓": "move the highlight, through both lists",
    "← →": "change what stands in ‹ ›, or else the ruleset",
    "tab": "change the ruleset, from any line",
}
CONTINUE_ROOM = 37  # the cells that Continue's line has for a save's description
DAILY_REMARKS = {"played": "Another try is practice.", "practice": "A hint or an undo has made your try practice."}
LEVELS = {
    "easy": "A kinder dungeon. The written rules are the same.",
    "normal": "Careful play wins about two crawls in three.",
    "hard": "A meaner dungeon. The written rules are the same.",
}


@frozen
class Way:
    item: MenuItem
    detail: str
    go: Callable[[], Awaitable[None]]
    turn: Callable[[int], None] | None = None  # what left and right do, if not change the ruleset
    tone: Tone = Tone.FAINT
    is_command: bool = False  # whether its key is one that the player can change


class TitleBanner(LineWidget):
    def draw(self, width: int, height: int) -> Iterable[Content]:
        if cast(BaseApp, self.app).ascii.enabled:
            return text_banner("DUNGEON-TUI", width, height)
        return banners.title(width, 2 * height, ["priest", "mage", "barbarian", "thief"]).lines()


class RulesetList(LineWidget):
    chosen = reactive(0)

    def on_mount(self) -> None:
        self.styles.height = len(RULESETS)

    def draw(self, width: int, height: int) -> Iterable[Content]:
        names, pitches = (max(len(getattr(known, part)) for known in RULESETS) for part in ("title", "pitch"))
        for at, known in enumerate(RULESETS):
            mark, style, faint = ("● ", FOCUS, "") if at == self.chosen else ("○ ", "", FAINT)
            line = fit(styled(mark + known.title, style), names + 4) + fit(styled(known.pitch, faint), pitches)
            yield centre(line, width)


class Description(LineWidget):
    words = reactive(Content())

    def watch_words(self) -> None:
        self.styles.height = max(len(wrap(self.words, self.app.size.width - 4)), 1)

    def draw(self, width: int, height: int) -> Iterable[Content]:
        return (centre(line, width) for line in wrap(self.words, width - 4))


class TitleScreen(FullScreen):
    BINDINGS = [
        *bind_list_keys("move", "take", "turn"),
        bind_command("hero", "ruleset(1)"),
        bind_key("shift+tab", "ruleset(-1)"),
        bind_command("help", "help"),
        bind_key("f1", "help"),
        bind_command("rulebook", "rulebook"),
        bind_key("x,delete", "forget"),
        *(bind_key(char, f"shortcut('{char}')") for char in "c1234dflrs"),
    ]

    _cursor = 0
    _ruleset: int | None = None
    _save = 0
    _favourite = 0
    _saves: list[Path]
    _continue: list[Way]
    _favourites: list[favourites.Favourite]
    _daily: str  # what has become of today's try

    def body(self) -> ComposeResult:
        yield TitleBanner()
        yield RulesetList()
        yield Horizontal(MenuPanel(id="crawls"), MenuPanel(id="more"), id="ways")
        yield Description()

    def show(self) -> None:
        self._saves, self._save, self._continue = save_files.recent(), 0, []
        self._look_at_save(0)
        self._cursor = int(bool(self._continue and self._continue[0].item.barred))
        if self._ruleset is None:
            last = self.game.preferences.settings.ruleset
            self._ruleset = next((at for at, known in enumerate(RULESETS) if known.id == last), 0)
        self.action_ruleset(0)

    def on_screen_resume(self) -> None:
        if self._ruleset is not None:
            self.query_one(TitleBanner).refresh()  # the glyphs may have been changed
            self.action_move(0)

    def follow_keys(self) -> None:
        super().follow_keys()
        self.action_move(0)

    def _free(self, letter: str) -> str:
        """One of this screen's letters gives way to a command that the player has put on it."""
        return "" if letter == self.game.keys["rulebook"] else self.game.keys.free(letter)

    @property
    def _forget_key(self) -> str:
        return self._free("x") or "delete"

    @property
    def _ruleset_info(self) -> RulesetInfo:
        return RULESETS[self._ruleset or 0]

    def _look_at_save(self, step: int) -> None:
        """Only the one in view is read."""
        if not self._saves:
            return
        self._save = (self._save + step) % len(self._saves)
        path, several = self._saves[self._save], len(self._saves) > 1
        way = Way(
            MenuItem("c", "Continue"), "", partial(self.game.resume, path), self._look_at_save if several else None
        )
        try:
            saved = resume.load(path)
            item = evolve(way.item, variant=resume.describe_briefly(saved, CONTINUE_ROOM), turns=several)
            place = f"Saved game {self._save + 1} of {len(self._saves)}, newest first."
            detail = f"{resume.describe(saved)}. {place if several else 'Just as you left it.'}"
            self._continue = [evolve(way, item=item, detail=detail)]
        except resume.DamagedSaveError as damage:
            cause = damage.cause.removeprefix(str(path.parent))[1:]
            way = evolve(way, item=evolve(way.item, barred="the save cannot be read"), detail=cause, tone=Tone.BAD)
            if damage.previous:
                item, go = (
                    MenuItem("c", "Continue", "from the save before", several),
                    partial(self.game.resume, damage.previous),
                )
                way = evolve(way, item=item, detail=f"{cause}. It is kept as it is.", go=go)
            self._continue = [way]

    def _crawls(self) -> list[Way]:
        ruleset_info, game, today = self._ruleset_info, self.game, daily.today()
        level = game.preferences.settings.difficulty
        tried = self._daily
        one_try = DAILY_REMARKS.get(tried, "The same for everyone, and one try counts.")
        return [
            *self._continue,
            Way(
                MenuItem("1", "Quick crawl"),
                "A ready party, at the first door.",
                partial(game.begin, ruleset_info, True),
            ),
            Way(
                MenuItem("d", "Daily dungeon", tried),
                f"{today}, UTC. {one_try}",
                partial(game.begin_daily, ruleset_info),
            ),
            Way(
                MenuItem("2", "Build a party"), "Make your own heroes first.", partial(game.begin, ruleset_info, False)
            ),
            *self._favourite_party(),
            Way(
                MenuItem("l", "Lesson"),
                "New to it? Learn it in a minute, by playing.",
                partial(game.learn, ruleset_info),
            ),
            Way(MenuItem("", "Difficulty", level, turns=True), LEVELS[level], self._next_level, self._turn_level),
        ]

    def _favourite_party(self) -> list[Way]:
        if not self._favourites:
            return []
        name, several = self._favourites[self._favourite].name, len(self._favourites) > 1
        go = partial(self.game.begin, self._ruleset_info, True, name)
        detail = f"A party that you kept, at the first door. {self._forget_key} forgets it."
        return [
            Way(MenuItem("f", "Favourite", name, turns=several), detail, go, self._turn_favourite if several else None)
        ]

    def _more(self) -> list[Way]:
        ruleset_info, game = self._ruleset_info, self.game
        return [
            Way(
                MenuItem("3", "Run a real table"),
                "Sheets, dice and rules for a game master.",
                partial(game.open_table, ruleset_info),
            ),
            Way(MenuItem("4", "Side by side"), "One dungeon under all three, with odds and charts.", game.compare),
            Way(MenuItem("r", "Records"), "Wins, streaks and fastest crawls.", self._records),
            Way(
                MenuItem(game.keys["rulebook"], "Rulebook"),
                "What is written, how we read it, and what we added.",
                self.action_rulebook,
                is_command=True,
            ),
            Way(MenuItem("s", "Settings"), "Theme, motion, glyphs, dice, tips and keys.", game.open_settings),
            Way(MenuItem(game.keys["quit"], "Quit"), "", game.action_quit, is_command=True),
        ]

    @property
    def _ways(self) -> list[Way]:
        return [*self._crawls(), *self._more()]

    async def _records(self) -> None:
        from dungeon_tui.ui.title.records import records_dialog

        with self.game.refusals():
            await self.app.push_screen(records_dialog())

    async def action_rulebook(self) -> None:
        await self.app.push_screen(text.RulebookDialog(self._ruleset_info))

    async def _next_level(self) -> None:
        self.action_turn(1)

    def _turn_level(self, step: int) -> None:
        levels = get_args(Difficulty)
        at = levels.index(self.game.preferences.settings.difficulty)
        self.game.prefer(difficulty=levels[(at + step) % len(levels)])

    def _turn_favourite(self, step: int) -> None:
        self._favourite = (self._favourite + step) % len(self._favourites)

    def action_move(self, step: int) -> None:
        crawls, more = self._crawls(), self._more()
        ways = [*crawls, *more]
        self._cursor = (self._cursor + step) % len(ways)
        for name, title, some, first in (
            ("crawls", self._ruleset_info.title, crawls, 0),
            ("more", "More", more, len(crawls)),
        ):
            panel, here = self.query_one(f"#{name}", MenuPanel), first <= self._cursor < first + len(some)
            items = (way.item if way.is_command else evolve(way.item, key=self._free(way.item.key)) for way in some)
            panel.listed, panel.border_title = (
                MenuContents(tuple(items), self._cursor - first if here else -1),
                styled(title),
            )
        self.query_one("#ways").styles.height = max(len(crawls), len(more)) + 2
        way = ways[self._cursor]
        self.query_one(Description).words = styled(way.detail, TONES[way.tone])
        turning = [("←→", "change"), ("tab", "ruleset")] if way.turn else [("←→", "ruleset")]
        self.query_one(KeyBar).keys = ("enter", "go"), ("↑↓", "choose"), *turning, *self.last_hints("quit")

    def action_turn(self, step: int) -> None:
        (self._ways[self._cursor].turn or self.action_ruleset)(step)
        self.action_move(0)

    def action_ruleset(self, step: int) -> None:
        label = self._ways[self._cursor].item.label if step else ""
        self._ruleset = self.query_one(RulesetList).chosen = ((self._ruleset or 0) + step) % len(RULESETS)
        (self._favourites, problems), self._favourite = favourites.list_all(self._ruleset_info), 0
        self._daily = daily.status(self._ruleset_info, daily.today())
        for problem in problems:
            self.game.warn(problem)
        # A ruleset with favourites has one more line.
        self._cursor = next((at for at, way in enumerate(self._ways) if way.item.label == label), self._cursor)
        self.action_move(0)

    async def action_take(self) -> None:
        way = self._ways[self._cursor]
        if not way.item.barred:
            await way.go()

    async def action_shortcut(self, pressed: str) -> None:
        pressable = [way.item.key for way in self._ways]
        if pressed in pressable:
            await self._take(pressable.index(pressed))

    async def _take(self, at: int) -> None:
        self.action_move(at - self._cursor)
        await self.action_take()

    async def action_forget(self) -> None:
        if self._ways[self._cursor].item.label != "Favourite":
            return
        favourite = self._favourites[self._favourite]

        async def forget() -> None:
            with self.game.refusals():
                favourites.remove(favourite)
            self.action_ruleset(0)

        await self.app.push_screen(ActionMenu([("y", "Forget them for good", forget, "")], favourite.name, "Keep them"))

    def on_menu_panel_clicked(self, message: MenuPanel.Clicked) -> None:
        first = len(self._crawls()) * (message.panel.id == "more")
        self.game.in_turn(self, partial(self._take, first + message.item))

    async def action_help(self) -> None:
        own = {self._forget_key: "on a favourite party, forget it", self.game.keys["quit"]: "quit"}
        await self.app.push_screen(text.help_dialog(ABOUT, KEYS | own))
