"""View 1: one dungeon, three parties."""

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING, cast

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.timer import Timer

from dungeon_tui.play.compare.comparison import Comparison
from dungeon_tui.play.compare.race import Race, status_text
from dungeon_tui.play.crawl import start
from dungeon_tui.play.crawl.session import Session
from dungeon_tui.rules.core.dungeon import DEPTH
from dungeon_tui.rules.core.known_map import door_signs, room_id
from dungeon_tui.rules.core.progress import Stage
from dungeon_tui.rules.registry import RULESETS
from dungeon_tui.ui.compare.view import CompareView, DrawingPane, Hints
from dungeon_tui.ui.theme import EDGE, FAINT, FOCUS, styled
from dungeon_tui.ui.widgets.base import BLANK, fit, spread
from dungeon_tui.ui.widgets.card import card_name, compact_card
from dungeon_tui.ui.widgets.dungeon_map import DungeonMap
from dungeon_tui.ui.widgets.gauges import gauge_line
from dungeon_tui.ui.widgets.log import last_lines
from dungeon_tui.ui.widgets.scene import RoomScene, SceneContents

if TYPE_CHECKING:
    from dungeon_tui.ui.app import DungeonApp

PACES = (1.6, 0.8, 0.4, 0.2, 0.08)  # seconds a move
LONG_WAIT = 8.0  # seconds before the demo takes its first door, and before it clears away three results
DEMO_WAIT = 2.5  # seconds before each later door
LEAST_LOG = 4


class CrawlView(CompareView):
    TITLE = "Crawl"
    ABOUT = (
        "One seed, three parties, each with its own rules and dice. You pick each door once, and bots play the room "
        "in all three; they never flee here. Take over a column to play it yourself. Left alone, it runs as a demo."
    )
    KEYS = (
        ("1 2 3", "take that door, in all three"),
        ("↑ ↓", "choose a door or, once all three have finished, a new dungeon"),
        ("enter", "take what is chosen; in a room, play one move"),
        ("space", "pause the bots, or let them run"),
        ("+ -", "faster or slower"),
        ("← →", "choose a column"),
        ("t", "take over that column and play its rooms yourself, or hand it back"),
        ("d", "start or end the demo; it also ends when you choose or step"),
        ("n", "a new dungeon, in place of this one and its results"),
    )

    race: Race
    _pace = 2
    _timer: Timer | None = None

    def compose(self) -> ComposeResult:
        yield Horizontal(DungeonMap(), RoomScene(), id="place")
        yield Horizontal(*(DrawingPane(classes="column") for _ in RULESETS))
        yield DrawingPane(id="doors")

    def reset(self, comparison: Comparison) -> None:
        super().reset(comparison)
        self._column, self._paused, self._demo, self._wait = 0, False, True, LONG_WAIT
        self._begin(comparison.seed)

    def _begin(self, seed: str) -> None:
        self.race = Race(self.comparison, seed)
        self._door = 0
        self._again = (
            False  # whether New dungeon is chosen; it starts unchosen, so that a spare Enter keeps the results
        )
        self._lent: Session | None = None

    def open(self) -> None:
        # Coming back from a room that is not finished hands it to the bot.
        if self._lent and self._lent.stage is Stage.ROOM:
            self.race.by_hand.discard(self._lent)
        self._lent = None
        self._show()

    def close(self) -> None:
        if self._timer:
            self._timer.stop()

    @property
    def at_top(self) -> bool:
        return not (self._door or self._again)

    @property
    def hints(self) -> Hints:
        race, column = self.race, self.race.columns[self._column]
        demo = ("d", "end demo" if self._demo else "demo")
        if not race.alive:
            return ("enter n", "new dungeon") if self._again else ("n", "new dungeon"), demo
        hints = [("enter", "door" if race.doors else "step"), ("space", "run" if self._paused else "pause")]
        if not column.over:
            hints.append(("t", "hand back" if column in race.by_hand else "take over"))
        return *hints, demo, ("←→", "column"), ("+ -", "speed"), ("n", "new dungeon")

    async def press(self, key: str) -> None:
        race, doors = self.race, self.race.doors
        if key in ("left", "right"):
            self._column = (self._column + (1 if key == "right" else -1)) % len(race.columns)
        elif key in ("up", "down") and doors:
            self._demo, self._door = False, (self._door + (1 if key == "down" else -1)) % len(doors)
        elif key in ("up", "down") and not race.alive:
            self._demo, self._again = False, key == "down"
        elif key.isdigit() and 0 < int(key) <= len(doors):
            self._demo = False
            self._advance(int(key) - 1)
        elif key == "n" or (key == "enter" and self._again):
            self._begin(start.read_seed(None))
        elif key == "enter":
            self._demo = False
            self._advance(self._door)
        elif key == "space" and race.alive:
            self._paused = not self._paused
        elif key in ("plus", "equals_sign", "minus"):
            self._pace = min(max(self._pace + (-1 if key == "minus" else 1), 0), len(PACES) - 1)
        elif key == "t" and not race.columns[self._column].over:
            self._demo = False
            race.by_hand ^= {race.columns[self._column]}
        elif key == "d" and self._demo:
            self._demo = False
        elif key == "d":
            self._demo, self._paused, self._wait = True, False, DEMO_WAIT
            race.by_hand.clear()
        else:
            return
        await self._carry_on()

    def _advance(self, door: int | None) -> None:
        """Take that door, or the bots' choice of one; or else play one move."""
        if doors := self.race.doors:
            self.race.take_door(self.race.likeliest_door() if door is None else doors[door])
            self._door = 0
        else:
            self.race.step()

    async def _tick(self) -> None:
        if self.race.alive:
            self._advance(None)
        else:
            self._begin(start.read_seed(None))
        self._wait = DEMO_WAIT if self.race.alive else LONG_WAIT
        await self._carry_on()

    async def _carry_on(self) -> None:
        self._show()
        if column := self.race.waiting_for_hand:
            self.close()
            self._lent = column
            await cast("DungeonApp", self.app).take_over(column)

    def _show(self) -> None:
        race, doors = self.race, self.race.doors
        for at, (pane, column) in enumerate(zip(self.query(".column").results(DrawingPane), race.columns, strict=True)):
            pane.drawing = partial(_column, column)
            pane.border_title = self.heading(column.ruleset_info)
            yours = column in race.by_hand and not column.over
            pane.border_subtitle = styled(f"{status_text(column)} · yours" if yours else status_text(column))
            pane.set_class(at == self._column, "-chosen")
        chart, room = self.query_one(DungeonMap), race.room
        chart.spots, chart.border_title = race.leader.chart, styled(race.dungeon.name)
        chart.target = room_id(doors[self._door].id) if doors else ""
        boards = [column.board for column in race.alive]
        self.query_one(RoomScene).sight = SceneContents.of(
            race.dungeon.theme, room, boards, text=room.text, light=1.0, doors=len(doors), chosen=self._door
        )
        self.query_one("#doors", DrawingPane).drawing = self._prompt
        self._schedule(idle=bool(doors) or not race.alive)
        self.post_message(self.Changed())

    def _schedule(self, *, idle: bool) -> None:
        self.close()
        if self._paused or (idle and not self._demo):
            return
        app, screen = cast("DungeonApp", self.app), self.screen
        wait = self._wait if idle else PACES[self._pace]
        self._timer = self.set_timer(wait, lambda: app.in_turn(screen, self._tick_if_shown))

    async def _tick_if_shown(self) -> None:
        # A key may have come between the timer and its turn.
        busy = self.race.alive and not self.race.doors
        if self.display and not self._paused and (busy or self._demo):
            await self._tick()

    def _prompt(self, width: int, height: int) -> Iterable[Content]:
        race, room = self.race, self.race.room
        place = f"room {room.depth} of {DEPTH}: {door_signs(room)}" if room.depth else f"seed {race.seed}"
        pace = "paused" if self._paused else f"speed {self._pace + 1}"
        state = styled(f"demo · {pace} " if self._demo else f"{pace} ", FAINT)
        yield spread(styled(f" {room.name}", FOCUS) + styled(f" · {place}", FAINT), state, width)
        doors = [
            styled(f" {'▶' if at == self._door else ' '}{at + 1} ", FOCUS)
            + styled(door_signs(door), "bold" if at == self._door else "")
            for at, door in enumerate(race.doors)
        ]
        if doors:
            yield fit(styled(" Which way?") + Content(" ").join(doors), width)
        elif race.alive:
            yield fit(styled(f" {room.text}", FAINT), width)
        else:
            again = (
                styled(" ▶ New dungeon", FOCUS) if self._again else styled("   New dungeon (move down to choose it)")
            )
            yield fit(again + styled(f" · this was seed {race.seed}", FAINT), width)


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
        lines += compact_card(hero, card_name(hero), width, hero_rows)
    lines += [styled("╌" * width, EDGE)] * bool(foes)
    for foe in foes:
        lines += compact_card(foe, card_name(foe), width, foe_rows)
    lines.append(styled("─" * width, EDGE))
    log = last_lines(column.journal, len(column.latest), width, height - len(lines))
    return [fit(line, width) for line in (*lines, *(log or [BLANK]))]
