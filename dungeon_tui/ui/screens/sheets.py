"""Pages to read, laid over a screen: help, the whole log, why something happened, and the rulebook."""

from collections.abc import Callable, Iterable

from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Input, Static

from dungeon_tui.play import rulebook
from dungeon_tui.play.session import Session
from dungeon_tui.rules.registry import Listing
from dungeon_tui.storage import content
from dungeon_tui.ui.keys import Keys, command, key
from dungeon_tui.ui.screens.base import Overlay
from dungeon_tui.ui.theme import FAINT, FOCUS, ink
from dungeon_tui.ui.widgets.chart import SYMBOLS
from dungeon_tui.ui.widgets.drawn import BLANK, wrap
from dungeon_tui.ui.widgets.log import entry_lines
from dungeon_tui.ui.widgets.rules import hanging, rule_lines

WIDEST = 100
MARGINS = 8  # border, padding and scroll bar, and a column to spare on each side

Writing = Callable[[int], Iterable[Content]]


class Reader(Overlay):
    """Text that scrolls. `write` gives its lines for a width."""

    BINDINGS = [
        key("up", "scroll(-1)"),
        key("down", "scroll(1)"),
        key("pageup", "scroll(-12)"),
        key("pagedown", "scroll(12)"),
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
        box.border_title, box.border_subtitle = ink(self._title), ink("↑↓ scroll  esc close")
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


class Sheet(Reader):
    BINDINGS = [
        command("up", "scroll(-1)"),
        command("down", "scroll(1)"),
        *(command(name, "close") for name in ("take", "help", "why", "log")),
        key("f1", "close"),
        command("quit", "app.quit"),
    ]


class Rulebook(Reader):
    def __init__(self, listing: Listing) -> None:
        super().__init__(f"Rulebook: {listing.title}", self._found)
        self._listing = listing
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
        intro = [] if query else [*wrap(ink(content.rulebook(self._listing.id).intro, "italic"), width), BLANK]
        found = rule_lines(rulebook.search(rulebook.rules_of(self._listing), query), width)
        return [*intro, *(found or [ink("No rule mentions that.", FAINT)])]


def help_sheet(
    about: str, keys: dict[str, str], more: Writing = lambda width: (), first: Writing = lambda width: ()
) -> Sheet:
    def write(width: int) -> Iterable[Content]:
        yield from first(width)
        yield from (*wrap(ink(about), width), BLANK)
        for pressed, does in keys.items():
            yield from hanging(ink(pressed, FOCUS), does, 9, width)
        yield from more(width)

    return Sheet("Help", write)


def crawl_help(about: str, session: Session, keys: Keys) -> Sheet:
    listing = session.listing

    def foes(width: int) -> Iterable[Content]:
        """A small window has no room for this on the cards."""
        cards = [card for row in session.board.foes[::-1] for card in row.cards if card.text and not card.down]
        for text, card in {card.text: card for card in cards}.items():
            yield from wrap(ink(f"{card.name}  ", FOCUS) + ink(text), width)
        yield from [BLANK] * bool(cards)

    def more(width: int) -> Iterable[Content]:
        legend = Content("  ").join(ink(*symbol) + ink(f" {role}") for role, symbol in SYMBOLS.items())
        yield from (BLANK, ink("The map", FOCUS), *wrap(legend, width), BLANK, ink(listing.title, FOCUS))
        for point in content.rulebook(listing.id).primer:
            yield from hanging(ink("•", FOCUS), point, 2, width)

    jobs = {
        "enter": "take the highlighted option; Enter alone will finish a crawl",
        "↑ ↓": "move the highlight; a digit or letter takes its line at once",
        "← →": "change what stands in ‹ ›: who does it, to whom, or a value",
        "tab": "the next hero",
        keys["undo"]: "undo, dice and all; the crawl then counts as practice",
        keys["hint"]: "in a fight, each option's chance of winning it; also practice",
        " ".join(keys[name] for name in ("why", "log", "rulebook")): "why that happened, the whole log, the rulebook",
        keys["dice"]: "switch between the app's dice and your own, typed in",
        "esc": "a menu of all this, and the settings",
        keys["quit"]: "quit; the game is saved after every move",
    }
    return help_sheet(about, jobs, more, first=foes)


def note(title: str, text: str, aside: str) -> Sheet:
    def write(width: int) -> list[Content]:
        return [
            *(line for part in text.splitlines() for line in wrap(ink(part), width)),
            BLANK,
            *wrap(ink(aside, FAINT), width),
        ]

    sheet = Sheet(title, write)
    sheet.add_class("-brief")
    return sheet


def log(session: Session) -> Sheet:
    def write(width: int) -> list[Content]:
        return [line for entry in session.journal for line in entry_lines(entry, width)] or [ink("Nothing yet.", FAINT)]

    return Sheet("The whole log", write, from_end=True)


def why(session: Session) -> Sheet:
    def write(width: int) -> list[Content]:
        told = [line for entry in session.latest for line in entry_lines(entry, width)]
        return (
            [*told, BLANK, *rule_lines(rulebook.cited(session.listing, session.latest), width)]
            if told
            else [ink("Nothing yet.", FAINT)]
        )

    return Sheet("Why", write)
