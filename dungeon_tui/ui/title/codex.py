"""The Codex dialog: the foes, relics and stories that have been met, with blanks for the rest."""

from collections.abc import Iterable

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.reactive import reactive

from dungeon_tui.play.crawl import codex
from dungeon_tui.play.crawl.codex import Entry, Page
from dungeon_tui.rules.registry import RULESETS, RulesetInfo
from dungeon_tui.storage.shipped import art
from dungeon_tui.storage.user import records
from dungeon_tui.ui.art.pixels import SPRITE_SIZE, Picture, doubled, sprite
from dungeon_tui.ui.base_screens import Dialog
from dungeon_tui.ui.keys import bind_command, bind_key, bind_list_keys
from dungeon_tui.ui.terminal.glyphs import draws_ascii
from dungeon_tui.ui.theme import FAINT, FOCUS, RELIC, styled
from dungeon_tui.ui.widgets.base import LineWidget
from dungeon_tui.ui.widgets.lines import BLANK, centre, centre_vertically, wrap
from dungeon_tui.ui.widgets.menu import MenuContents, MenuItem, MenuPanel

UNMET = "· · ·"
PAGE_LINES = 10


class CodexTabs(LineWidget):
    line = reactive(Content())

    def draw(self, width: int, height: int) -> Iterable[Content]:
        return [centre(self.line, width)]


class CodexEntry(LineWidget):
    entry: reactive[Entry | None] = reactive(None)

    def draw(self, width: int, height: int) -> Iterable[Content]:
        entry = self.entry
        if entry is None:
            lines = wrap(styled("Not met yet. Finish a crawl, and all that it met is kept here.", FAINT), width)
            return centre_vertically([centre(line, width) for line in lines], height)
        emblem = styled(f"{entry.emblem} ", f"bold {RELIC}") if entry.emblem else BLANK
        lines = [centre(emblem + styled(entry.name, FOCUS), width)]
        for paragraph in (*map(styled, entry.paragraphs), styled(entry.tally, "$accent")):
            if paragraph:
                lines += [BLANK, *wrap(paragraph, width)]
        return [*(centre(line, width) for line in self._picture(entry, height - len(lines))), *lines]

    def _picture(self, entry: Entry, rows: int) -> list[Content]:
        """It takes only the rows that the words leave, each of which is two pixels tall."""
        if draws_ascii(self.app) or 2 * rows < SPRITE_SIZE:
            return []
        figure = sprite(art.relic_sprite(entry.name, entry.emblem) if entry.emblem else entry.art)
        lines = Picture(doubled(figure) if rows > SPRITE_SIZE else figure).lines()
        return [*lines, BLANK][:rows]


class CodexDialog(Dialog):
    BINDINGS = [
        *bind_list_keys("move", "close", "turn"),
        bind_key("pageup", f"jump(-{PAGE_LINES})"),
        bind_key("pagedown", f"jump({PAGE_LINES})"),
        bind_command("hero", "ruleset(1)"),
        bind_key("shift+tab", "ruleset(-1)"),
        bind_command("menu", "close"),
        bind_command("quit", "app.quit"),
    ]

    def __init__(self, ruleset_info: RulesetInfo) -> None:
        super().__init__()
        self._runs = records.read()
        self._ruleset_info = ruleset_info
        self._pages: dict[RulesetInfo, list[Page]] = {}
        self._page_index = self._cursor = 0
        self._tabs, self._list, self._entry = CodexTabs(), MenuPanel(), CodexEntry()
        self._box = Vertical(self._tabs, Horizontal(self._list, self._entry), classes="box")

    def compose(self) -> ComposeResult:
        self._box.border_subtitle = styled("↑↓ choose  ←→ page  tab ruleset  esc close")
        self._open_page(0)
        yield self._box

    @property
    def _own_pages(self) -> list[Page]:
        if self._ruleset_info not in self._pages:
            self._pages[self._ruleset_info] = codex.pages(self._ruleset_info, self._runs)
        return self._pages[self._ruleset_info]

    @property
    def _entries(self) -> tuple[Entry | None, ...]:
        return self._own_pages[self._page_index].entries

    def _open_page(self, index: int) -> None:
        self._page_index = index % len(self._own_pages)
        self._box.border_title = styled(f"Codex: {self._ruleset_info.title}")
        tabs = []
        for page_index, page in enumerate(self._own_pages):
            label = f"{page.heading} {page.count_text}"
            tabs.append(styled(f"‹{label}›", FOCUS) if page_index == self._page_index else styled(f" {label} ", FAINT))
        self._tabs.line = styled("   ").join(tabs)
        self._move_cursor(next((place for place, entry in enumerate(self._entries) if entry), 0))

    def _move_cursor(self, cursor: int) -> None:
        self._cursor = cursor
        items = tuple(MenuItem(entry.emblem, entry.name) if entry else MenuItem("", UNMET) for entry in self._entries)
        self._list.contents = MenuContents(items, cursor)
        self._entry.entry = self._entries[cursor]

    def action_move(self, step: int) -> None:
        self._move_cursor((self._cursor + step) % len(self._entries))

    def action_jump(self, step: int) -> None:
        self._move_cursor(max(min(self._cursor + step, len(self._entries) - 1), 0))

    def action_turn(self, step: int) -> None:
        self._open_page(self._page_index + step)

    def action_ruleset(self, step: int) -> None:
        self._ruleset_info = RULESETS[(RULESETS.index(self._ruleset_info) + step) % len(RULESETS)]
        self._open_page(self._page_index)

    def on_menu_panel_clicked(self, message: MenuPanel.Clicked) -> None:
        self._move_cursor(message.index)
