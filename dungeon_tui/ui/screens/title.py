"""The title screen."""

from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Center
from textual.content import Content
from textual.reactive import reactive

from dungeon_tui.play import resume
from dungeon_tui.rules.core.refusal import RefusedError
from dungeon_tui.rules.core.views import Tag, Tone
from dungeon_tui.rules.registry import RULESETS
from dungeon_tui.storage import shelf
from dungeon_tui.ui import scenery
from dungeon_tui.ui.screens import sheets
from dungeon_tui.ui.screens.base import Page, key
from dungeon_tui.ui.theme import FAINT, FOCUS, ink
from dungeon_tui.ui.widgets.bars import KeyBar
from dungeon_tui.ui.widgets.drawn import Drawn, centre, fit
from dungeon_tui.ui.widgets.menu import Item, Listed, MenuPanel

ABOUT = (
    "Lead a party through seven rooms to a boss, in about five minutes. A quick crawl starts at the first door with "
    "a ready party. Every crawl is saved as you play, in a file of its own."
)
KEYS = {
    "enter": "take the highlighted line",
    "↑ ↓": "move the highlight",
    "← →": "change the ruleset, or the save to continue",
    "q": "quit",
}

Way = tuple[Item, Tag, Callable[[], Awaitable[None]]]


class Frontispiece(Drawn):
    def draw(self, width: int, height: int) -> Iterable[Content]:
        return scenery.title(width, 2 * height, ["priest", "mage", "barbarian", "thief"]).lines()


class Rulesets(Drawn):
    chosen = reactive(0)

    def on_mount(self) -> None:
        self.styles.height = len(RULESETS)

    def draw(self, width: int, height: int) -> Iterable[Content]:
        names, pitches = (max(len(getattr(known, part)) for known in RULESETS) for part in ("title", "pitch"))
        for at, known in enumerate(RULESETS):
            mark, style, faint = ("● ", FOCUS, "") if at == self.chosen else ("○ ", "", FAINT)
            line = fit(ink(mark + known.title, style), names + 4) + fit(ink(known.pitch, faint), pitches)
            yield centre(line, width)


class TitleScreen(Page):
    BINDINGS = [
        key("enter", "take"),
        key("up", "move(-1)"),
        key("down", "move(1)"),
        key("left,shift+tab", "turn(-1)"),
        key("right,tab", "turn(1)"),
        key("question_mark,f1", "help"),
        *(key(char, f"shortcut('{char}')") for char in "c1234b"),
    ]

    _cursor = 0
    _ruleset = 0
    _saves: list[Path]
    _save: int
    _continue: list[Way]

    def body(self) -> ComposeResult:
        yield Frontispiece()
        yield Rulesets()
        yield Center(MenuPanel(), id="ways")

    def show(self) -> None:
        self._saves, self._save = shelf.recent(), 0
        self._look_at_save()
        self.query_one(MenuPanel).styles.height = len(self._ways()) + 3
        self._cursor = int(bool(self._continue and self._continue[0][0].barred))
        self.action_move(0)

    def _look_at_save(self) -> None:
        """Only the one in view is read."""
        self._continue = []
        for path in self._saves[self._save :][:1]:
            several = len(self._saves) > 1
            try:
                item = Item("c", "Continue", resume.describe(resume.load(path)), turns=several)
                place = f"Saved game {self._save + 1} of {len(self._saves)}, newest first."
                detail = Tag(place if several else "Just as you left it.", Tone.FAINT)
            except RefusedError as refusal:
                item = Item("c", "Continue", barred="the save cannot be read")
                detail = Tag(str(refusal).removeprefix(str(path.parent))[1:], Tone.BAD)
            self._continue = [(item, detail, partial(self.game.resume, path))]

    @property
    def _on_saves(self) -> bool:
        return self._cursor == 0 and len(self._saves) > 1

    def _ways(self) -> list[Way]:
        listing = RULESETS[self._ruleset]

        def way(pressed: str, label: str, detail: str, do: Callable[[], Awaitable[None]]) -> Way:
            return Item(pressed, label, listing.title, turns=True), Tag(detail, Tone.FAINT), do

        async def read() -> None:
            await self.app.push_screen(sheets.Rulebook(listing))

        return [
            *self._continue,
            way("1", "Quick crawl", "A ready party, at the first door.", partial(self.game.begin, listing, True)),
            way("2", "Build a party", "Make your own heroes first.", partial(self.game.begin, listing, False)),
            way(
                "3",
                "Run a real table",
                "Sheets, dice and rules for a game master.",
                partial(self.game.open_table, listing),
            ),
            (
                Item("4", "Side by side"),
                Tag("One dungeon under all three, with odds and charts.", Tone.FAINT),
                self.game.compare,
            ),
            way("b", "Rulebook", "What is written, how we read it, and what we added.", read),
            (Item("q", "Quit"), Tag(""), self.game.action_quit),
        ]

    def action_move(self, step: int) -> None:
        ways = self._ways()
        self._cursor = (self._cursor + step) % len(ways)
        turning = "←→", "other saves" if self._on_saves else "ruleset"
        self.query_one(KeyBar).keys = ("enter", "go"), ("↑↓", "choose"), turning, ("?", "help"), ("q", "quit")
        self.query_one(MenuPanel).listed = Listed(tuple(way[0] for way in ways), self._cursor, (ways[self._cursor][1],))

    def action_turn(self, step: int) -> None:
        if self._on_saves:
            self._save = (self._save + step) % len(self._saves)
            self._look_at_save()
        else:
            self._ruleset = self.query_one(Rulesets).chosen = (self._ruleset + step) % len(RULESETS)
        self.action_move(0)

    async def action_take(self) -> None:
        item, _, do = self._ways()[self._cursor]
        if not item.barred:
            await do()

    async def action_shortcut(self, pressed: str) -> None:
        pressable = [item.key for item, _, _ in self._ways()]
        if pressed in pressable:
            await self._take(pressable.index(pressed))

    async def _take(self, at: int) -> None:
        self.action_move(at - self._cursor)
        await self.action_take()

    def on_menu_panel_clicked(self, message: MenuPanel.Clicked) -> None:
        self.game.in_turn(self, partial(self._take, message.item))

    async def action_help(self) -> None:
        await self.app.push_screen(sheets.help_sheet(ABOUT, KEYS))
