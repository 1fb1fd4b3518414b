"""The players' screen. It shows the most that fits, since nobody may be at its keys."""

from collections.abc import Callable, Iterable

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content

from dungeon_tui.play.players.view import Part, PlayersView
from dungeon_tui.ui.base_screens import FullScreen
from dungeon_tui.ui.keys import bind_command, bind_key
from dungeon_tui.ui.theme import FAINT, styled
from dungeon_tui.ui.watch import text
from dungeon_tui.ui.watch.cards import FEWEST_COLUMNS, CardRows, foe_cards, hero_cards, rows_of
from dungeon_tui.ui.watch.chart import chart_of
from dungeon_tui.ui.widgets.base import LineWidget
from dungeon_tui.ui.widgets.board import PORTRAIT_CARD_WIDTH
from dungeon_tui.ui.widgets.card import FRAMED_ROWS, PORTRAIT_ROWS
from dungeon_tui.ui.widgets.dungeon_map import DungeonMap
from dungeon_tui.ui.widgets.key_bar import KeyBar
from dungeon_tui.ui.widgets.lines import wrap
from dungeon_tui.ui.widgets.top_bar import TopBar

BARS = 2  # the top bar and the keys
LEAST_BELOW = 8  # rows for the room, the log and the map
EXPLORING_BELOW = 11
ROOMY_BELOW = 13
LEAST_SHEET_ROWS = 2
MOST_PARTY_ROWS = 2
LOG_ROWS = 2_000  # how far back the log's page goes
PAGES = "table", "sheets", "map", "log"


class Pane(LineWidget):
    """Lines from a function of the width and the height. Those that do not fit can be scrolled to."""

    def __init__(self, name: str) -> None:
        super().__init__(id=name)
        self.top = 0
        self._lines: Callable[[int, int], list[Content]] = lambda width, height: []

    def show(self, lines: Callable[[int, int], list[Content]]) -> None:
        self._lines = lines
        self.refresh()

    def draw(self, width: int, height: int) -> Iterable[Content]:
        lines = self._lines(width, height)
        self.top = max(min(self.top, len(lines) - height), 0)
        return lines[self.top : self.top + height]


class WatchScreen(FullScreen):
    CSS_PATH = None
    DEFAULT_CSS = """
    WatchScreen #room, WatchScreen #log { border: round $edge; border-title-color: $faint; padding: 0 1; }
    WatchScreen #room { border-title-color: $primary; border-title-style: bold; }
    """
    BINDINGS = [
        *(bind_key(page[0], f"turn_to('{page}')") for page in PAGES),
        bind_key("escape", "turn_to('table')"),
        bind_command("up", "scroll_by(-1)"),
        bind_command("down", "scroll_by(1)"),
        bind_key("pageup", "scroll_by(-20)"),
        bind_key("pagedown", "scroll_by(20)"),
    ]

    def __init__(self, view: PlayersView) -> None:
        super().__init__()
        self._view, self._trouble, self._page = view, "", PAGES[0]
        self._heroes, self._foes, self._map = CardRows(), CardRows(), DungeonMap()
        self._banner, self._details, self._party = Pane("banner"), Pane("details"), Pane("party")
        self._room, self._log, self._reading = Pane("room"), Pane("log"), Pane("reading")
        self._story = Vertical(self._room, self._log)
        self._below = Horizontal(self._story, self._map)
        self._charted: object = None

    def compose_body(self) -> ComposeResult:
        yield from (TopBar(), self._banner, self._foes, self._heroes, self._details, self._party)
        yield from (self._below, self._reading)

    def show(self, view: PlayersView, trouble: str) -> None:
        self._view, self._trouble = view, trouble
        self._draw()

    def on_resize(self) -> None:
        self._draw()

    def refresh_key_names(self) -> None:
        super().refresh_key_names()
        self._draw()

    def action_turn_to(self, page: str) -> None:
        if page != "map" or self._view.map:
            self._page = PAGES[0] if page == self._page else page
            self._reading.top = LOG_ROWS if page == "log" else 0
            self._draw()

    def action_scroll_by(self, rows: int) -> None:
        self._reading.top += rows
        self._reading.refresh()

    def _draw(self) -> None:
        view, trouble = self._view, self._trouble
        if self._page == "map" and not view.map:
            self._page = PAGES[0]
        page, top = self._page, self.query_one(TopBar)
        top.breadcrumbs = view.rules_title, view.title, *_room_name(view)
        top.supplies = view.party.supplies
        banner = text.banner(view, trouble, self.app.size.width)
        _fill(self._banner, banner)
        others = ((other[0], other) for other in PAGES if other != page and (other != "map" or view.map))
        scrolling = [("↑↓", "scroll")] if page in ("sheets", "log") else []
        self.query_one(KeyBar).keys = *others, *scrolling, (self.host.keys["quit"], "quit")
        for widget in (self._foes, self._heroes, self._details, self._party, self._story):
            widget.display = page == "table"
        self._reading.display = bool(scrolling)
        self._below.display = not scrolling
        self._draw_map()
        if page == "table":
            self._draw_table(self.app.size.height - BARS - len(banner))
        elif page == "sheets":
            self._reading.show(lambda width, height: text.all_sheets(view, width))
        elif page == "log":
            self._reading.show(
                lambda width, height: [row.pad_left(1) for row in text.log_rows(view.log, width - 2, LOG_ROWS)]
            )

    def _draw_map(self) -> None:
        view = self._view
        self._map.display = bool(view.map)
        self._map.styles.width = "100%" if self._page == "map" else "42%"
        if view.map and self._charted != (view.map, view.party.light):
            self._charted = view.map, view.party.light
            self._map.show(view.map.name, chart_of(view.map, view.party.light))

    def _draw_table(self, rows: int) -> None:
        view, width = self._view, self.app.size.width
        party = text.party_lines(view.party, width)[:MOST_PARTY_ROWS]
        _fill(self._party, party)
        left = rows - len(party)
        left -= self._place_cards(left)
        count = max(len(view.heroes), FEWEST_COLUMNS)
        spare = left - (LEAST_BELOW if view.turn else EXPLORING_BELOW)
        fits = rows_of(len(view.heroes), width) == 1 and spare >= LEAST_SHEET_ROWS
        sheets = [text.brief_sheet(hero, width // count - 2, spare) for hero in view.heroes if fits]
        details = text.side_by_side(sheets, width // count)
        _fill(self._details, details)
        self._draw_story(left - len(details))

    def _place_cards(self, rows: int) -> int:
        """Give the cards the roomiest heights that leave enough below, and return the rows that they take."""
        view, width = self._view, self.app.size.width
        heroes, foes = hero_cards(view.heroes), view.foes
        framed = max((len(card.lines) for card in heroes), default=0) + 2
        choices = [(framed, FRAMED_ROWS, LEAST_BELOW + 2), *((height, 2, LEAST_BELOW) for height in (framed, 3, 2))]
        if width // max(len(heroes), len(foes), FEWEST_COLUMNS) >= PORTRAIT_CARD_WIDTH:
            tall = PORTRAIT_ROWS + 2
            choices[:0] = (tall, tall, ROOMY_BELOW + 4), (tall, FRAMED_ROWS, ROOMY_BELOW + 4)

        def taken(hero_height: int, foe_height: int) -> int:
            return rows_of(len(heroes), width) * hero_height + rows_of(len(foes), width) * foe_height

        fitting = ((hero, foe) for hero, foe, below in choices if taken(hero, foe) + below <= rows)
        hero_height, foe_height = next(fitting, (1, 1))
        if not view.turn and foe_height <= FRAMED_ROWS:  # The fight is over, and a small window has better uses.
            foe_height = 1
        self._heroes.place(heroes, hero_height)
        self._foes.place(foe_cards(foes), foe_height)
        return taken(hero_height, foe_height)

    def _draw_story(self, rows: int) -> None:
        """The room's text stays above the log for as long as both have space."""
        view = self._view
        width = self.app.size.width * (58 if view.map else 100) // 100 - 4
        room = wrap(styled(view.room.text, "italic"), width) if view.room else []
        room = room if len(room) + 2 + (LEAST_BELOW if view.turn else 6) <= rows else []
        _fill(self._room, room, border=2)
        log = view.log[-LOG_ROWS:]
        if view.room and room:
            self._room.border_title = styled(view.room.name)
            log = tuple(line for line in log if line.part is not Part.TEXT or line.text != view.room.text)
        nothing_yet = [styled("What happens will be told here.", f"italic {FAINT}")]
        self._log.show(lambda width, height: text.log_rows(log, width, height) or nothing_yet)


def _room_name(view: PlayersView) -> list[str]:
    return [view.room.name] if view.room else []


def _fill(pane: Pane, lines: list[Content], border: int = 0) -> None:
    pane.display = bool(lines)
    pane.styles.height = len(lines) + border
    pane.show(lambda width, height: lines)
