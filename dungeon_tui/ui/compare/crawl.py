"""View 1: one dungeon, three parties."""

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING, cast

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.timer import Timer

from dungeon_tui.play import start
from dungeon_tui.play.compare.race import Race, standing
from dungeon_tui.play.session import Session
from dungeon_tui.rules.core.chart import room_id, signs
from dungeon_tui.rules.core.dungeon import DEPTH
from dungeon_tui.rules.core.progress import Stage
from dungeon_tui.rules.registry import RULESETS
from dungeon_tui.ui.compare.view import Pane, View
from dungeon_tui.ui.theme import EDGE, FAINT, FOCUS, ink
from dungeon_tui.ui.widgets.card import card_name, compact
from dungeon_tui.ui.widgets.chart import Chart
from dungeon_tui.ui.widgets.drawn import BLANK, fit
from dungeon_tui.ui.widgets.gauges import gauge_line
from dungeon_tui.ui.widgets.log import tail
from dungeon_tui.ui.widgets.scene import Scene, Sight

if TYPE_CHECKING:
    from dungeon_tui.ui.app import DungeonApp

PACES = (1.6, 0.8, 0.4, 0.2, 0.08)  # seconds a move
FIRST_WAIT, DEMO_WAIT = 8.0, 2.5  # seconds before the demo takes its first door, and each later one
LEAST_LOG = 4


class CrawlView(View):
    TITLE = "Crawl"
    ABOUT = (
        "One seed, three parties, each with its own rules and dice. You pick each door once, and bots play the room "
        "in all three; they never flee here. Take over a column to play it yourself. Left alone, it runs as a demo."
    )

    race: Race
    _column = 0
    _door = 0
    _pace = 2
    _paused = False
    _demo_wait: float | None = FIRST_WAIT
    _timer: Timer | None = None

    def compose(self) -> ComposeResult:
        yield Horizontal(Chart(), Scene(), id="place")
        yield Horizontal(*(Pane(classes="column") for _ in RULESETS))
        yield Pane(id="doors")

    def open(self) -> None:
        if not hasattr(self, "race"):
            self.race = Race(self.terms, self.terms.seed)
        # Coming back from a room that is not finished hands it to the bot.
        self.race.by_hand.discard(cast(Session, self.race.waiting_for_hand))
        self._show()

    def close(self) -> None:
        if self._timer:
            self._timer.stop()

    async def press(self, key: str) -> None:
        race, doors = self.race, self.race.doors
        self._demo_wait = DEMO_WAIT if key == "d" and self._demo_wait is None else None
        if key in ("left", "right"):
            self._column = (self._column + (1 if key == "right" else -1)) % len(race.columns)
        elif key in ("up", "down") and doors:
            self._door = (self._door + (1 if key == "down" else -1)) % len(doors)
        elif key.isdigit() and 0 < int(key) <= len(doors):
            race.take_door(doors[int(key) - 1])
        elif key == "enter":
            self._advance(self._door)
        elif key == "space":
            self._paused = not self._paused
        elif key in ("plus", "equals_sign", "minus"):
            self._pace = min(max(self._pace + (-1 if key == "minus" else 1), 0), len(PACES) - 1)
        elif key == "t":
            race.by_hand ^= {race.columns[self._column]}
        elif key == "n":
            self.race = Race(self.terms, start.read_seed(None))
        await self._carry_on()

    def _advance(self, door: int | None) -> None:
        if not self.race.alive:
            self.race = Race(self.terms, start.read_seed(None))
        elif doors := self.race.doors:
            self.race.take_door(self.race.likeliest_door() if door is None else doors[min(door, len(doors) - 1)])
            self._door = 0
        else:
            self.race.step()

    async def _tick(self) -> None:
        self._demo_wait = self._demo_wait and DEMO_WAIT
        self._advance(None)
        await self._carry_on()

    async def _carry_on(self) -> None:
        self._show()
        if column := self.race.waiting_for_hand:
            self.close()
            await cast("DungeonApp", self.app).take_over(column)

    def _show(self) -> None:
        race, doors = self.race, self.race.doors
        self._door = min(self._door, max(len(doors) - 1, 0))
        for at, (pane, column) in enumerate(zip(self.query(".column").results(Pane), race.columns, strict=True)):
            pane.drawing = partial(_column, column)
            pane.border_title = self.heading(column.listing)
            pane.border_subtitle = ink(standing(column) + " · yours" * (column in race.by_hand and not column.over))
            pane.set_class(at == self._column, "-chosen")
        chart, room = self.query_one(Chart), race.room
        chart.spots, chart.border_title = race.leader.chart, ink(race.dungeon.name)
        chart.target = room_id(doors[self._door].id) if doors else ""
        boards = [column.board for column in race.alive]
        self.query_one(Scene).sight = Sight.of(
            race.dungeon.theme, room, boards, text=room.text, light=1.0, doors=len(doors), chosen=self._door
        )
        self.query_one("#doors", Pane).drawing = self._prompt
        self._schedule(idle=bool(doors) or not race.alive)
        enter = "door" if doors else "step" if race.alive else "again"
        run = "run" if self._paused else "pause"
        self.hints = (
            ("enter", enter),
            ("space", run),
            ("+-", f"speed {self._pace + 1}"),
            ("←→ t", "take over"),
            ("d", "demo"),
        )
        self.post_message(self.Changed())

    def _schedule(self, *, idle: bool) -> None:
        self.close()
        wait = None if self._paused else self._demo_wait if idle else PACES[self._pace]
        if wait:
            app, screen = cast("DungeonApp", self.app), self.screen
            self._timer = self.set_timer(wait, lambda: app.in_turn(screen, self._tick_if_shown))

    async def _tick_if_shown(self) -> None:
        if self.display:
            await self._tick()

    def _prompt(self, width: int, height: int) -> Iterable[Content]:
        race, room = self.race, self.race.room
        place = f"room {room.depth} of {DEPTH}: {signs(room)}" if room.depth else f"seed {race.seed}"
        yield ink(f" {room.name}", FOCUS) + ink(f" · {place}" + " · demo" * bool(self._demo_wait), FAINT)
        doors = [
            ink(f" {'▶' if at == self._door else ' '}{at + 1} ", FOCUS)
            + ink(signs(door), "bold" if at == self._door else "")
            for at, door in enumerate(race.doors)
        ]
        rest = ink(f" {room.text if race.alive else f'Seed {race.seed}. Enter starts another dungeon.'}", FAINT)
        yield fit(ink(" Which way?") + Content(" ").join(doors) if doors else rest, width)


def _column(column: Session, width: int, height: int) -> Iterable[Content]:
    board = column.board
    foes = [card for row in board.foes[::-1] for card in row.cards] if column.stage is Stage.ROOM else []
    supplies = (gauge_line(board.supplies[:count], width) for count in range(len(board.supplies), 0, -1))
    lines = [next((line for line in supplies if line.cell_length <= width), BLANK)]
    room = height - LEAST_LOG - 2 - bool(foes)
    hero_rows, foe_rows = next(
        (rows for rows in ((2, 2), (2, 1)) if rows[0] * len(board.heroes) + rows[1] * len(foes) <= room), (1, 1)
    )
    for hero in board.heroes:
        lines += compact(hero, card_name(hero), width, hero_rows)
    lines += [ink("╌" * width, EDGE)] * bool(foes)
    for foe in foes:
        lines += compact(foe, card_name(foe), width, foe_rows)
    lines.append(ink("─" * width, EDGE))
    log = tail(column.journal, len(column.latest), width, height - len(lines))
    return [fit(line, width) for line in (*lines, *(log or [BLANK]))]
