"""The Adventures dialog, which lists the shipped adventures and the player's own."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.reactive import reactive

from dungeon_tui.play.crawl import adventures
from dungeon_tui.play.crawl.adventures import Blurb
from dungeon_tui.rules.core.tones import Tag, Tone
from dungeon_tui.rules.core.wording import joined
from dungeon_tui.rules.registry import RULESETS, RulesetInfo
from dungeon_tui.storage.adventures.listing import KnownAdventure, known_adventures
from dungeon_tui.ui.base_screens import Dialog
from dungeon_tui.ui.keys import bind_command, bind_key, bind_list_keys
from dungeon_tui.ui.theme import FAINT, styled
from dungeon_tui.ui.widgets.base import LineWidget
from dungeon_tui.ui.widgets.lines import pad_to_height, wrap
from dungeon_tui.ui.widgets.menu import MenuContents, MenuItem, MenuPanel

NUMBER_KEYS = "123456789"
MOST_ROWS = 9  # A longer list scrolls.


class StartCrawl(Protocol):
    async def __call__(self, ruleset_info: RulesetInfo, *, quick: bool, adventure: str) -> None: ...


class BlurbPane(LineWidget):
    blurb = reactive(Blurb())

    def draw(self, width: int, height: int) -> Iterable[Content]:
        folder = wrap(styled(adventures.folder_text(), FAINT), width)
        lines = wrap(styled(self.blurb.trouble, "$error") if self.blurb.trouble else styled(self.blurb.text), width)
        rows = max(height - len(folder), 1)
        if len(lines) > rows:
            lines = [*lines[: rows - 1], styled("…", FAINT)]
        return [*pad_to_height(lines, rows), *folder]


class AdventureList(Dialog):
    """A subclass says what Enter does with the chosen adventure."""

    TITLE_TEXT = ""
    BINDINGS = [
        *bind_list_keys("move", "start(True)", "ruleset"),
        bind_command("hero", "ruleset(1)"),
        *(bind_key(key, f"number({index})") for index, key in enumerate(NUMBER_KEYS)),
        bind_command("menu", "close"),
        bind_command("quit", "app.quit"),
    ]

    def __init__(self, ruleset_info: RulesetInfo, rulesets: Sequence[RulesetInfo]) -> None:
        super().__init__()
        self.ruleset_info = ruleset_info
        self._rulesets = rulesets
        self.known = known_adventures()
        self.blurbs: dict[KnownAdventure, Blurb] = {}  # A file is checked when it is first highlighted.
        self._cursor = 0
        self._list, self._pane = MenuPanel(), BlurbPane()
        self._box = Vertical(self._list, self._pane, classes="box")

    def start_hints(self) -> str:
        raise NotImplementedError

    def facts(self, known: KnownAdventure) -> tuple[str, ...]:
        raise NotImplementedError

    async def start(self, known: KnownAdventure, *, quick: bool) -> None:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        self._list.styles.height = min(max(len(self.known), 1), MOST_ROWS) + 1
        self._redraw()
        yield self._box

    def _redraw(self) -> None:
        self._box.border_title = styled(f"{self.TITLE_TEXT}, under {self.ruleset_info.title}")
        if not self.known:
            self._pane.blurb = Blurb("There are none yet.")
            self._box.border_subtitle = styled("esc close")
            return
        chosen = self.known[self._cursor]
        if chosen not in self.blurbs:
            self.blurbs[chosen] = adventures.blurb(chosen)
        self._pane.blurb = self.blurbs[chosen]
        self._list.contents = MenuContents(tuple(map(self._item, range(len(self.known)))), self._cursor)
        starts = "" if self._pane.blurb.trouble else self.start_hints()
        self._box.border_subtitle = styled(joined("  ", starts, "↑↓ choose  ←→ ruleset  esc close"))

    def _item(self, index: int) -> MenuItem:
        known = self.known[index]
        key = self.host.keys.if_free(NUMBER_KEYS[index]) if index < len(NUMBER_KEYS) else ""
        if self.blurbs.get(known, Blurb()).trouble:
            return MenuItem(key, known.title, barred="cannot be played")
        return MenuItem(key, known.title, facts=tuple(Tag(fact, Tone.FAINT) for fact in self.facts(known) if fact))

    def action_move(self, step: int) -> None:
        if self.known:
            self._cursor = (self._cursor + step) % len(self.known)
            self._redraw()

    def action_ruleset(self, step: int) -> None:
        self.ruleset_info = self._rulesets[(self._rulesets.index(self.ruleset_info) + step) % len(self._rulesets)]
        self._redraw()

    async def action_number(self, index: int) -> None:
        if index < len(self.known):
            self.action_move(index - self._cursor)
            await self.action_start(quick=True)

    def on_menu_panel_clicked(self, message: MenuPanel.Clicked) -> None:
        self.action_move(message.index - self._cursor)
        self.host.run_in_key_order(self, self.action_start)

    async def action_start(self, quick: bool = True) -> None:
        if self.known and not self._pane.blurb.trouble:
            await self.action_close()
            await self.start(self.known[self._cursor], quick=quick)


class AdventuresDialog(AdventureList):
    TITLE_TEXT = "Adventures"
    BINDINGS = [bind_key("b", "start(False)")]

    def __init__(self, ruleset_info: RulesetInfo, start_crawl: StartCrawl) -> None:
        super().__init__(ruleset_info, RULESETS)
        self._start_crawl = start_crawl
        self._runs = adventures.finished_runs()

    def start_hints(self) -> str:
        return joined("  ", "enter play", "b build a party" if self.host.keys.if_free("b") else "")

    def facts(self, known: KnownAdventure) -> tuple[str, ...]:
        return adventures.results_text(known, self._runs), "" if known.is_shipped else "yours"

    async def start(self, known: KnownAdventure, *, quick: bool) -> None:
        await self._start_crawl(self.ruleset_info, quick=quick, adventure=adventures.name_to_play(known))
