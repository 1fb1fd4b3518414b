"""The Crawl view: one dungeon, with a party for each ruleset."""

from collections.abc import Iterable
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.timer import Timer

from dungeon_tui.play.compare.comparison import Comparison
from dungeon_tui.play.compare.decisions import at_a_story, bots_move, relic_options
from dungeon_tui.play.compare.race import Race, Way, status_text
from dungeon_tui.play.crawl import start
from dungeon_tui.play.crawl.session import Session
from dungeon_tui.rules.core.known_map import door_signs
from dungeon_tui.rules.core.progress import Stage
from dungeon_tui.rules.core.wording import joined
from dungeon_tui.rules.registry import RULESETS
from dungeon_tui.ui.compare.columns import offer_lines, party_lines
from dungeon_tui.ui.compare.view import CompareView, DrawingPane, KeyHints
from dungeon_tui.ui.theme import FAINT, FOCUS, styled
from dungeon_tui.ui.widgets.dungeon_map import DungeonMap
from dungeon_tui.ui.widgets.lines import fit, spread, wrap
from dungeon_tui.ui.widgets.relic_bar import RelicBar
from dungeon_tui.ui.widgets.scene import RoomScene, SceneContents

PACES = (1.6, 0.8, 0.4, 0.2, 0.08)  # seconds a move
LONG_WAIT = 8.0  # seconds before the demo takes its first door, picks relics, or clears away the results
DEMO_WAIT = 2.5  # seconds before each later door
STORY_MOVES = 20  # A story stays in view for as long as this many moves take.
STORY_ROWS = 3  # the most that its text is given


class CrawlView(CompareView):
    TITLE = "Crawl"
    ABOUT = (
        "One seed, and a party with its own dice for each ruleset. You pick each door once, and bots play the room "
        "in each; they never flee here. Take over a column to play it yourself; if you run, it goes back in, as the "
        "parties keep together. At a story, ▶ marks each bot's choice. Where there are relics, every party waits, and "
        "you pick for each or let the bots. In an adventure the parties search together, and one "
        "that cannot open a door waits for the others. Left alone, it runs as a demo."
    )
    KEY_HELP = (
        ("1 2 3", "take that door, in every column; or that relic, in the chosen one"),
        ("↑ ↓", "choose a door, a relic or, once every party has finished, a new dungeon"),
        ("enter", "take what is chosen; in a room, play one move"),
        ("b", "let the bots pick the relics"),
        ("space", "pause the bots, or let them run"),
        ("+ -", "faster or slower"),
        ("← →", "choose a column"),
        ("t", "take over that column and play its rooms yourself, or hand it back"),
        ("d", "start or end the demo; it also ends when you choose or step"),
        ("n", "a new dungeon, in place of this one and its results; in an adventure, new dice"),
    )

    race: Race
    _pace_index = 2
    _timer: Timer | None = None

    def compose(self) -> ComposeResult:
        yield Horizontal(DungeonMap(), RoomScene(), id="place")
        yield Horizontal(*(RelicBar() for _ in RULESETS), id="held")
        yield Horizontal(*(DrawingPane(classes="column") for _ in RULESETS))
        yield DrawingPane(id="doors")

    def reset(self, comparison: Comparison) -> None:
        super().reset(comparison)
        self._column_index = 0
        self._paused = False
        self._demo = True
        self._demo_wait = LONG_WAIT
        self._start_race(comparison.seed)

    def _start_race(self, seed: str) -> None:
        self.race = Race(self.comparison, seed)
        self._door_index = 0
        self._relic_cursors: dict[Session, int] = {}  # for the parties that are picking
        self._new_dungeon_chosen = False  # It starts unchosen, so that a spare Enter keeps the results.
        self._taken_over: Session | None = None

    def activate(self) -> None:
        # Coming back from a room that is not finished hands it to the bot.
        if self._taken_over and self._taken_over.stage in (Stage.ROOM, Stage.RELIC):
            self.race.player_columns.discard(self._taken_over)
        self._taken_over = None
        self.redraw()

    def deactivate(self) -> None:
        if self._timer:
            self._timer.stop()

    @property
    def at_top(self) -> bool:
        return not (self._door_index or self._new_dungeon_chosen or self._relic_cursors.get(self._column))

    @property
    def _column(self) -> Session:
        return self.race.columns[self._column_index]

    @property
    def _waits_for_a_choice(self) -> bool:
        return bool(not self.race.alive or self.race.ways or self.race.picking)

    @property
    def _new_label(self) -> str:
        return "New dice" if self.race.dungeon.plot else "New dungeon"

    @property
    def hints(self) -> KeyHints:
        race, column = self.race, self._column
        demo = ("d", "end demo" if self._demo else "demo")
        if not race.alive:
            return ("enter n" if self._new_dungeon_chosen else "n", self._new_label.lower()), demo
        if self._relic_cursors:
            return ("enter", "take"), ("b", "bots pick"), ("←→", "column"), ("↑↓", "choose"), demo
        enter = "step"
        if ways := race.ways:
            enter = "door" if ways[self._door_index].room else "search"
        hints = [("enter", enter), ("space", "run" if self._paused else "pause")]
        if not column.over:
            hints.append(("t", "hand back" if column in race.player_columns else "take over"))
        return *hints, demo, ("←→", "column"), ("+ -", "speed"), ("n", self._new_label.lower())

    async def press(self, key: str) -> None:
        race, ways = self.race, self.race.ways
        if self._relic_cursors and self._pick_with(key):
            self._demo = False
        elif key in ("left", "right"):
            self._column_index = (self._column_index + (1 if key == "right" else -1)) % len(race.columns)
        elif key in ("up", "down") and ways:
            self._demo = False
            self._door_index = (self._door_index + (1 if key == "down" else -1)) % len(ways)
        elif key in ("up", "down") and not race.alive:
            self._demo = False
            self._new_dungeon_chosen = key == "down"
        elif key.isdigit() and 0 < int(key) <= len(ways):
            self._demo = False
            self._advance(int(key) - 1)
        elif key == "n" or (key == "enter" and self._new_dungeon_chosen):
            self._start_race(start.read_seed(None))
        elif key == "enter":
            self._demo = False
            self._advance(self._door_index)
        elif key == "space" and race.alive:
            self._paused = not self._paused
        elif key in ("plus", "equals_sign", "minus"):
            self._pace_index = min(max(self._pace_index + (-1 if key == "minus" else 1), 0), len(PACES) - 1)
        elif key == "t" and not self._column.over:
            self._demo = False
            race.player_columns ^= {self._column}
        elif key == "d" and self._demo:
            self._demo = False
        elif key == "d":
            self._demo = True
            self._paused = False
            self._demo_wait = DEMO_WAIT
            race.player_columns.clear()
        else:
            return
        await self._redraw_or_hand_over()

    def _pick_with(self, key: str) -> bool:
        """Whether the key is one for picking relics. Only a party that has yet to pick can be the chosen one."""
        column, picking = self._column, list(self._relic_cursors)
        options, cursor = relic_options(column), self._relic_cursors[column]
        if key in ("left", "right"):
            neighbour = picking[(picking.index(column) + (1 if key == "right" else -1)) % len(picking)]
            self._column_index = self.race.columns.index(neighbour)
        elif key in ("up", "down"):
            self._relic_cursors[column] = (cursor + (1 if key == "down" else -1)) % len(options)
        elif key == "enter":
            column.choose(options[cursor])
        elif key.isdigit() and 0 < int(key) <= len(options):
            column.choose(options[int(key) - 1])
        elif key == "b":
            self.race.step()
        else:
            return False
        return True

    def _follow_the_picks(self) -> None:
        """Each party's highlight starts on its bot's choice."""
        cursors = {}
        for column in self.race.picking:
            bots = [option.key for option in relic_options(column)].index(bots_move(column).key)
            cursors[column] = self._relic_cursors.get(column, bots)
        self._relic_cursors = cursors
        if cursors and self._column not in cursors:
            self._column_index = self.race.columns.index(next(iter(cursors)))

    def _advance(self, door: int | None) -> None:
        """Take that door, or the bots' choice of one; or else play one move."""
        if ways := self.race.ways:
            self.race.take(self.race.likeliest_way() if door is None else ways[door])
            self._door_index = 0
        else:
            self.race.step()

    async def _tick(self) -> None:
        if self.race.alive:
            self._advance(None)
        else:
            self._start_race(start.read_seed(None))
        self._demo_wait = DEMO_WAIT if self.race.alive and not self.race.picking else LONG_WAIT
        await self._redraw_or_hand_over()

    async def _redraw_or_hand_over(self) -> None:
        self.redraw()
        if column := self.race.waiting_for_player:
            self.deactivate()
            self._taken_over = column
            await self.navigator.take_over(column)

    def redraw(self) -> None:
        race, ways = self.race, self.race.ways
        doors = [way.room for way in ways if way.room]
        self._follow_the_picks()
        self._show_relics_held()
        for index, (pane, column) in enumerate(
            zip(self.query(".column").results(DrawingPane), race.columns, strict=True)
        ):
            if column in self._relic_cursors:
                pane.drawing = partial(offer_lines, column, self._relic_cursors[column])
            else:
                pane.drawing = partial(party_lines, column)
            pane.border_title = self.column_title(column.ruleset_info)
            yours = column in race.player_columns and not column.over
            pane.border_subtitle = styled(f"{status_text(column)} · yours" if yours else status_text(column))
            pane.set_class(index == self._column_index, "-chosen")
        room = race.room
        dungeon_map = self.query_one(DungeonMap)
        chosen = ways[self._door_index] if ways else None
        guide = race.leader if chosen is None or race.leader in chosen.moves else next(iter(chosen.moves))
        dungeon_map.show(race.dungeon.name, self.navigator.map_of(guide))
        dungeon_map.target = chosen.room.map_id if chosen and chosen.room else ""
        intro = race.dungeon.plot.intro if race.dungeon.plot and not race.doors_taken else ""
        boards = [column.board for column in race.alive]
        self.query_one(RoomScene).contents = SceneContents.of_room(
            race.dungeon.theme,
            room,
            boards,
            text=joined(" ", intro, room.text),
            light=1.0,
            doors=doors,
            chosen_door=self._door_index if chosen and chosen.room else -1,
        )
        prompt = self.query_one("#doors", DrawingPane)
        prompt.drawing = self._draw_prompt
        prompt.styles.height = 1 + (len(self._story_text(self.app.size.width)) or 1)
        self._schedule(idle=self._waits_for_a_choice)
        self.post_message(self.Changed())

    def _show_relics_held(self) -> None:
        columns = self.race.columns
        self.query_one("#held").display = any(column.board.relics for column in columns)
        for bar, column in zip(self.query(RelicBar), columns, strict=True):
            relics = column.board.relics
            acted = column.acted.intersection(relic.id for relic in relics)
            if (bar.relics, bar.acted) != (relics, acted):  # Otherwise every key would flash them again.
                bar.show(relics, (), acted)
            bar.display = True  # An empty one keeps the others over their columns.

    def _story_text(self, width: int) -> list[Content]:
        if not any(map(at_a_story, self.race.alive)):
            return []
        return [line.pad_left(1) for line in wrap(styled(self.race.room.text, "italic"), width - 2)][:STORY_ROWS]

    def _schedule(self, *, idle: bool) -> None:
        self.deactivate()
        if self._paused or (idle and not self._demo):
            return
        wait = self._demo_wait if idle else PACES[self._pace_index]
        if any(map(at_a_story, self.race.alive)):
            wait *= STORY_MOVES
        self._timer = self.set_timer(wait, partial(self.navigator.run_in_key_order, self.screen, self._tick_if_shown))

    async def _tick_if_shown(self) -> None:
        # A key may have come between the timer and its turn.
        if self.display and not self._paused and (self._demo or not self._waits_for_a_choice):
            await self._tick()

    def _way_text(self, way: Way, *, is_chosen: bool) -> str:
        """An adventure's doors may all have the same signs, so the chosen one is named."""
        name = way.label if not way.room or (is_chosen and self.race.dungeon.plot) else ""
        some = f"({len(way.moves)} of {len(self.race.alive)} can)" if len(way.moves) < len(self.race.alive) else ""
        return joined(" ", joined(": ", name, way.signs), some)

    def _ways_line(self, ways: list[Way], width: int) -> Content:
        """If they do not all fit, the line starts as late as it must to show the chosen one."""
        cells = [
            styled(f" {'▶' if index == self._door_index else ' '}{index + 1} ", FOCUS)
            + styled(
                self._way_text(way, is_chosen=index == self._door_index), "bold" if index == self._door_index else ""
            )
            for index, way in enumerate(ways)
        ]
        question, first = styled(" Which way?"), 0
        room = width - question.cell_length - len(" ……")
        while first < self._door_index and Content(" ").join(cells[first : self._door_index + 1]).cell_length > room:
            first += 1
        return fit(question + styled(" …" if first else "", FAINT) + Content(" ").join(cells[first:]), width)

    def _draw_prompt(self, width: int, height: int) -> Iterable[Content]:
        race, room = self.race, self.race.room
        length = f" of {race.dungeon.length}" if race.dungeon.length else ""
        location = f"room {race.doors_taken}{length}: {door_signs(room)}" if race.doors_taken else f"seed {race.seed}"
        pace = "paused" if self._paused else f"speed {self._pace_index + 1}"
        state = styled(f"demo · {pace} " if self._demo else f"{pace} ", FAINT)
        yield spread(styled(f" {room.name}", FOCUS) + styled(f" · {location}", FAINT), state, width)
        if ways := race.ways:
            yield self._ways_line(ways, width)
        elif self._relic_cursors:
            yield fit(styled(f" Which relic for {self._column.ruleset_info.title}?"), width)
        elif story := self._story_text(width):
            yield from story
        elif race.alive:
            yield fit(styled(f" {room.text}", FAINT), width)
        else:
            new_dungeon = (
                styled(f" ▶ {self._new_label}", FOCUS)
                if self._new_dungeon_chosen
                else styled(f"   {self._new_label} (move down to choose it)")
            )
            yield fit(new_dungeon + styled(f" · this was seed {race.seed}", FAINT), width)
