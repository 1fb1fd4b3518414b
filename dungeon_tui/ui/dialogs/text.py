"""Pages to read, laid over a screen: help, the whole log, why something happened, and the rulebook."""

from collections.abc import Callable, Iterable

from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Input, Static

from dungeon_tui.play.common import rulebook
from dungeon_tui.play.crawl.session import Session
from dungeon_tui.rules.core.protocols import BookLike
from dungeon_tui.rules.registry import RulesetInfo
from dungeon_tui.storage.shipped import content
from dungeon_tui.ui.base_screens import Dialog, FullScreen
from dungeon_tui.ui.keys import KeyMap, bind_command, bind_key
from dungeon_tui.ui.theme import FAINT, FOCUS, styled
from dungeon_tui.ui.widgets.base import BLANK, wrap
from dungeon_tui.ui.widgets.dungeon_map import FLED, SYMBOLS
from dungeon_tui.ui.widgets.log import entry_lines
from dungeon_tui.ui.widgets.rule_text import hanging, rule_lines

WIDEST = 100
MARGINS = 8  # border, padding and scroll bar, and a column to spare on each side

Writing = Callable[[int], Iterable[Content]]


class ScrollingDialog(Dialog):
    """Text that scrolls. `write` gives its lines for a width."""

    BINDINGS = [
        bind_key("up", "scroll(-1)"),
        bind_key("down", "scroll(1)"),
        bind_key("pageup", "scroll(-12)"),
        bind_key("pagedown", "scroll(12)"),
    ]

    def __init__(self, title: str, write: Writing, *, from_end: bool = False) -> None:
        super().__init__()
        self._write, self._from_end = write, from_end
        self._text = Static()
        self._scroll = VerticalScroll(self._text, can_focus=False)
        self._title = title

    def heading(self) -> ComposeResult:
        yield from ()

    def compose(self) -> ComposeResult:
        self._fill()  # before it is mounted, or a resize that comes early can leave it one line tall
        box = Vertical(*self.heading(), self._scroll, classes="box")
        box.border_title, box.border_subtitle = styled(self._title), styled("↑↓ scroll  esc close")
        yield box

    def on_resize(self) -> None:
        self.rewrite()

    def _fill(self) -> None:
        self._text.update(Content("\n").join(self._write(min(self.app.size.width, WIDEST) - MARGINS)))

    def rewrite(self) -> None:
        self._fill()
        if self._from_end:
            self._scroll.scroll_end(animate=False)

    def action_scroll(self, lines: int) -> None:
        self._scroll.scroll_relative(y=lines, animate=False)


class TextDialog(ScrollingDialog):
    BINDINGS = [
        bind_command("up", "scroll(-1)"),
        bind_command("down", "scroll(1)"),
        *(bind_command(name, "close") for name in ("take", "menu", "help", "why", "log")),
        bind_key("f1", "close"),
        bind_command("quit", "leave"),
    ]

    async def action_leave(self) -> None:
        """The key does what it does on the screen beneath, which is what the help says of it."""
        await self.action_close()
        if isinstance(self.app.screen, FullScreen):
            await self.app.screen.action_leave()
        else:
            await self.app.action_quit()


class RulebookDialog(ScrollingDialog):
    def __init__(self, ruleset_info: RulesetInfo, book: BookLike | None = None) -> None:
        """`book` is the one in play, whose foes may differ from the usual ones."""
        super().__init__(f"Rulebook: {ruleset_info.title}", self._found)
        self._ruleset_info, self._book = ruleset_info, book
        self._search = Input(placeholder="Type to search", compact=True)

    def heading(self) -> ComposeResult:
        yield self._search

    def on_mount(self) -> None:
        self.set_focus(self._search)

    def on_input_changed(self) -> None:
        self.rewrite()
        self._scroll.scroll_home(animate=False)

    def _found(self, width: int) -> list[Content]:
        query = self._search.value
        intro = [] if query else [*wrap(styled(content.rulebook(self._ruleset_info.id).intro, "italic"), width), BLANK]
        found = rulebook.look_up(self._ruleset_info, query, self._book)
        return [*intro, *(rule_lines(found.rules, width) or wrap(styled(found.remark, FAINT), width))]


def help_dialog(
    about: str, keys: dict[str, str], more: Writing = lambda width: (), first: Writing = lambda width: ()
) -> TextDialog:
    def write(width: int) -> Iterable[Content]:
        yield from first(width)
        yield from (*wrap(styled(about), width), BLANK)
        indent = max([9, *(len(pressed) + 1 for pressed in keys)])
        for pressed, does in keys.items():
            yield from hanging(styled(pressed, FOCUS), does, indent, width)
        yield from more(width)

    return TextDialog("Help", write)


def crawl_help(about: str, session: Session, keys: KeyMap, leaving: str) -> TextDialog:
    """`leaving` is what the quit key does."""
    ruleset_info = session.ruleset_info

    def foes(width: int) -> Iterable[Content]:
        """A small window has no room for this on the cards."""
        cards = [card for row in session.board.foes[::-1] for card in row.cards if card.text and not card.down]
        for text, card in {card.text: card for card in cards}.items():
            yield from wrap(styled(f"{card.name}  ", FOCUS) + styled(text), width)
        yield from [BLANK] * bool(cards)

    def more(width: int) -> Iterable[Content]:
        symbols = [*SYMBOLS.items(), ("fled", FLED)]
        legend = Content("  ").join(styled(*symbol) + styled(f" {meaning}") for meaning, symbol in symbols)
        yield from (BLANK, styled("The map", FOCUS), *wrap(legend, width), BLANK, styled(ruleset_info.title, FOCUS))
        for point in content.rulebook(ruleset_info.id).primer:
            yield from hanging(styled("•", FOCUS), point, 2, width)

    jobs = _crawl_keys(session, keys) | {keys["quit"]: leaving}
    if session.for_table:
        return help_dialog(about, jobs)
    return help_dialog(about, jobs, more, first=foes)


def _crawl_keys(session: Session, keys: KeyMap) -> dict[str, str]:
    """Only those that work in this kind of game."""
    on_record = session.file is not None and not session.for_table
    jobs = {
        "enter": "take the highlighted option",
        "↑ ↓": "move the highlight; a digit or letter takes its line at once",
        "← →": "change what stands in ‹ ›: who does it, to whom, or a value",
        "tab": "the next hero",
    }
    if not (session.is_lesson or session.for_table):
        jobs[keys["undo"]] = "undo, dice and all"
        jobs[keys["hint"]] = "in a fight, each option's chance of winning it"
    if on_record:
        jobs["enter"] += "; Enter alone will finish a crawl"
        jobs[keys["undo"]] += "; the crawl then counts as practice"
        jobs[keys["hint"]] += "; also practice"
    jobs[f"{keys['why']} {keys['log']} {keys['rulebook']}"] = "why that happened, the whole log, the rulebook"
    if not session.is_lesson:
        jobs[keys["dice"]] = "switch between the app's dice and your own, typed in"
    jobs["esc"] = "a menu of all this, and the settings"
    return jobs


def note(title: str, text: str, aside: str) -> TextDialog:
    def write(width: int) -> list[Content]:
        return [
            *(line for part in text.splitlines() for line in wrap(styled(part), width)),
            BLANK,
            *wrap(styled(aside, FAINT), width),
        ]

    sheet = TextDialog(title, write)
    sheet.add_class("-brief")
    return sheet


def log(session: Session) -> TextDialog:
    def write(width: int) -> list[Content]:
        return [line for entry in session.journal for line in entry_lines(entry, width)] or [
            styled("Nothing yet.", FAINT)
        ]

    return TextDialog("The whole log", write, from_end=True)


def why(session: Session) -> TextDialog:
    def write(width: int) -> list[Content]:
        told = [line for entry in session.latest for line in entry_lines(entry, width)]
        return (
            [*told, BLANK, *rule_lines(rulebook.cited(session.ruleset_info, session.latest), width)]
            if told
            else [styled("Nothing yet.", FAINT)]
        )

    return TextDialog("Why", write)
