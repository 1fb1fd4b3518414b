"""All that the table shows above its prompt, and how the rows are shared among the cards, the room and the log."""

from collections.abc import Sequence

from attrs import evolve
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from dungeon_tui.play.table.dungeon.position import Position
from dungeon_tui.play.table.dungeon.views import room_view
from dungeon_tui.play.table.snapshot import TableSnapshot
from dungeon_tui.play.table.table import Table
from dungeon_tui.rules.core.tones import Tone
from dungeon_tui.rules.core.views import Board, LogEntry, Row
from dungeon_tui.ui.keys import KeyHint
from dungeon_tui.ui.maps.chart import Chart
from dungeon_tui.ui.maps.whole_map import WholeChart
from dungeon_tui.ui.table.cards import FoeStrip, HeroStrip, TableCards
from dungeon_tui.ui.table.chart import mark_exits, whole_chart
from dungeon_tui.ui.table.menus import TableMenu
from dungeon_tui.ui.table.panels import CarriedBar, EffectsPanel, ReplyPanel
from dungeon_tui.ui.table.room_panel import RoomPanel
from dungeon_tui.ui.table.secrets import MARK, SECRET_STYLE, TableLog, is_secret, marked_rows, out_of_sight
from dungeon_tui.ui.theme import FAINT, styled
from dungeon_tui.ui.widgets.board import HeroCards
from dungeon_tui.ui.widgets.dungeon_map import DungeonMap
from dungeon_tui.ui.widgets.magic_pool import MagicPool
from dungeon_tui.ui.widgets.menu import MenuPanel
from dungeon_tui.ui.widgets.relic_bar import RelicBar
from dungeon_tui.ui.widgets.top_bar import TopBar

# The room panel and `look` show these, so in the log they would only push the last result out of view.
_ROOM_CUES = {
    "room-text",
    "secret-room",
    "secret-ground",
    "secret-exit",
    "secret-foes",
    "secret-rewards",
    "secret-offer",
}
_MAP_STEPS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
BAR_ROWS = 4  # the top bar, the status, the prompt and the keys
LEAST_ROOM_ROWS, LEAST_LOG_ROWS, LEAST_FIGHT_LOG_ROWS = 8, 3, 6  # each with its top border
NEW_ROOM_ROWS = 12  # As the party walks in, the room matters more than how it got there.
MENU_WIDTH = 40  # at most
MAP_WIDTH, GENERATED_MAP_WIDTH = 26, 31  # at least


class TablePanes(Vertical):
    """Between a dungeon's fights the cards shrink to strips, and the map and the room take their place."""

    def __init__(self) -> None:
        super().__init__()
        self.menu = MenuPanel()
        self.reply = ReplyPanel()
        self.whole_map: WholeChart | DungeonMap | None = None  # while it is open
        self._top_bar, self._relics, self._carried = TopBar(), RelicBar(), CarriedBar()
        self._cards, self._heroes, self._foes = TableCards(), HeroStrip(), FoeStrip()
        self._pools, self._effects = MagicPool(), EffectsPanel()
        self._map, self._room, self._journal = DungeonMap(), RoomPanel(), TableLog()
        self._place = Horizontal(self._map, self._room, id="place")
        self._snapshot: TableSnapshot | None = None
        self._board: Board | None = None
        self._placed: TableSnapshot | None = None  # what the map and the room show
        self._chart: Chart | None = None

    def compose(self) -> ComposeResult:
        yield from (self._top_bar, self._relics, self._carried)
        yield Vertical(self._cards, self._heroes, self._foes, id="cards")
        yield from (self._pools, self._effects)
        yield Horizontal(self.menu, Vertical(self._place, self._journal, self.reply), id="controls")

    def forget_cards(self) -> None:
        """Otherwise a card would show its change from another table's card."""
        self._board = None

    def show(self, table: Table, acted: frozenset[str]) -> None:
        snapshot = self._snapshot = table.snapshot
        location = snapshot.room_name or (f"room {table.rooms}" if table.rooms else "outside")
        if snapshot.round:
            location += f", round {snapshot.round}"
        self._top_bar.breadcrumbs = table.ruleset_info.title, table.name, location
        self._top_bar.supplies = snapshot.board.supplies
        self._relics.show(snapshot.board.relics, (), acted)
        self._carried.show(snapshot)
        self._show_cards(snapshot)
        self._pools.pools = snapshot.board.pools
        self._effects.effects = tuple(snapshot.lasting())
        entries, latest = _for_the_log(table.recent), _for_the_log(table.latest.entries)
        if snapshot.round:  # The room panel may be out of view, and a party that falls is offered its ending.
            offered = [entry for entry in table.latest.entries if entry.cue == "secret-offer"]
            entries, latest = [*entries, *offered], [*latest, *offered]
        self._journal.show(entries, len(latest))
        legend = f"  {MARK} players cannot see" if any(map(is_secret, latest)) else ""
        self._journal.border_title = styled(table.latest.line or "Log") + styled(legend, SECRET_STYLE)

    def _show_cards(self, snapshot: TableSnapshot) -> None:
        foes = Row("", (*snapshot.board.foes[0].cards, *map(out_of_sight, snapshot.staged_cards)))
        board = evolve(snapshot.board, foes=(foes,))
        changes = board.since(self._board or board)
        self._board = board
        in_strips = bool(snapshot.dungeon) and not snapshot.round
        self._cards.display = not in_strips
        self._heroes.display = in_strips
        self._foes.display = in_strips and bool(foes.cards)
        self._cards.beside_a_map = bool(snapshot.dungeon)
        for cards in self._cards_in_view():
            cards.show(board, changes)

    def _cards_in_view(self) -> list[HeroCards]:
        return [cards for cards in (self._cards, self._heroes, self._foes) if cards.display]

    def show_menu(self, menu: TableMenu | None) -> None:
        if menu:
            self.menu.border_title = styled(menu.title)
            self.menu.contents = menu.contents()
        if bool(menu) != self.screen.has_class("-menu-open"):
            self.screen.set_class(bool(menu), "-menu-open")
            self.show_reply(self.reply.text)

    def map_hints(self) -> list[KeyHint]:
        moving = [("←↑↓→", "scroll"), ("tab", "zoom")] if isinstance(self.whole_map, WholeChart) else []
        return [*moving, ("enter", "list the rooms"), ("esc", "close")]

    def move_map(self, key: str) -> bool:
        """Whether the key scrolled or zoomed the whole map."""
        if not isinstance(self.whole_map, WholeChart) or key not in ("tab", *_MAP_STEPS):
            return False
        if key == "tab":
            self.whole_map.zoom()
        else:
            self.whole_map.scroll_map(*_MAP_STEPS[key])
        return True

    def select(self, card_id: str) -> None:
        for cards in self._cards_in_view():
            cards.actor = card_id

    def fit_window(self) -> None:
        for cards in self._cards_in_view():
            cards.arrange_cards()
        self.show_reply(self.reply.text)

    def show_reply(self, text: tuple[str, ...]) -> None:
        """These lines take the log's place, then the room's and then the cards', as they need. None restores it all."""
        snapshot, board = self._snapshot, self._board
        if not snapshot or not board:
            return
        width, height = self.app.size
        self.reply.text = text
        rows = height - BAR_ROWS - self._relics.display - self._carried.display - bool(board.pools)
        rows -= self._effects.rows_needed() + sum(cards.rows_needed(board) for cards in self._cards_in_view())
        reply_rows = len(self.reply.lines(width - 2)) + 1 if text else 0
        self.screen.set_class(bool(text), "-showing-reply")
        self.screen.set_class(reply_rows > max(rows, 0), "-long-reply")
        lower_rows = reply_rows or self._log_rows(snapshot, rows)
        is_exploring = not snapshot.round and not text
        self._place.display = bool(snapshot.dungeon) and (is_exploring or rows - lower_rows >= LEAST_ROOM_ROWS)
        self._journal.styles.height = self.reply.styles.height = lower_rows if self._place.display else "1fr"
        if self._place.display:
            self._show_place(snapshot, self._width_beside_menu())

    def _width_beside_menu(self) -> int:
        has_menu = self.screen.has_class("-menu-open") and not self.reply.text
        return self.app.size.width - (MENU_WIDTH if has_menu else 0)

    def _log_rows(self, snapshot: TableSnapshot, rows: int) -> int:
        """Under a room, the log grows to hold as much of the last line's result as it can."""
        if not snapshot.dungeon:
            return rows
        log, width = self._journal, self._width_beside_menu() - 2
        latest = log.entries[len(log.entries) - log.fresh :]
        needed = 1 + len(marked_rows(latest, log.fresh, width, rows))
        if snapshot.round:
            return max(needed, LEAST_FIGHT_LOG_ROWS, rows // 3)
        has_just_arrived = any(entry.tone is Tone.HEADING for entry in latest)
        room_rows = NEW_ROOM_ROWS if has_just_arrived else LEAST_ROOM_ROWS
        return max(min(needed, rows - room_rows), LEAST_LOG_ROWS, rows // 4 if rows > 20 else 0)

    def _show_place(self, snapshot: TableSnapshot, width: int) -> None:
        position = Position(snapshot)
        least = MAP_WIDTH if position.dungeon.plot else GENERATED_MAP_WIDTH
        self._map.styles.width = max(least, width * 2 // 5 if width >= 100 else 0)
        if snapshot is self._placed:
            return
        self._placed = snapshot
        self._room.view = room_view(position)
        chart = self._chart_of(position)
        self._map.show(position.dungeon.name, chart if position.dungeon.plot else tuple(chart.explored.rooms.values()))
        mark_exits(self._map, position)

    def _chart_of(self, position: Position) -> Chart:
        """An equal chart is kept, for the sake of what it has worked out."""
        if (chart := whole_chart(position)) != self._chart:
            self._chart = chart
        return self._chart or chart

    def open_map(self, snapshot: TableSnapshot) -> None:
        self.close_map()
        position = Position(snapshot)
        chart = self._chart_of(position)
        if position.dungeon.plot:
            self.whole_map = WholeChart(chart, "")
        else:  # A generated dungeon's map always fits.
            self.whole_map = DungeonMap(id="whole-map")
            self.whole_map.rooms = tuple(chart.explored.rooms.values())
            mark_exits(self.whole_map, position)
        legend = "signs are unseen rooms, numbers are exits"
        self.whole_map.border_title = styled(position.dungeon.byline) + styled(f"  {legend}", FAINT)
        self.add_class("-whole-map")
        self.mount(self.whole_map)

    def close_map(self) -> None:
        if self.whole_map:
            self.whole_map.display = False
            self.whole_map.remove()
            self.whole_map = None
            self.remove_class("-whole-map")


def _for_the_log(entries: Sequence[LogEntry]) -> list[LogEntry]:
    return [entry for entry in entries if entry.cue not in _ROOM_CUES]
