"""The crawl's rooms, as a table runs them. They call for a candle and yield scrolls, which no other table keeps."""

from collections.abc import Mapping

from attrs import evolve

from dungeon_tui.rules.core.dungeon import Role, Room
from dungeon_tui.rules.core.table_dungeon import DungeonRules, RoomFight
from dungeon_tui.rules.core.table_rules import SheetField, SheetValues
from dungeon_tui.rules.might_mind_music.book import Book
from dungeon_tui.rules.might_mind_music.crawl.attempts import Attempt
from dungeon_tui.rules.might_mind_music.crawl.encounters import StartFight, weakened
from dungeon_tui.rules.might_mind_music.crawl.loot import Loot, ReadScroll
from dungeon_tui.rules.might_mind_music.state import Action, Foe, State, Step
from dungeon_tui.rules.might_mind_music.table.moves import BringOn
from dungeon_tui.rules.might_mind_music.written.spells import Cast


def supply_fields(book: Book, state: State) -> Mapping[str, SheetField]:
    return (
        {"candle": SheetField(most=99), "scrolls": SheetField("words", tuple(book.spells))} if state.has_candle else {}
    )


def supplies(state: State) -> SheetValues:
    return {"candle": state.candle, "scrolls": state.scrolls} if state.has_candle else {}


def with_supplies(state: State, changes: SheetValues) -> State:
    state = evolve(state, **changes)
    return evolve(state, full_candle=max(state.full_candle, state.candle))


class CoinDungeon(DungeonRules[Book, State]):
    def setting_out(self, book: Book, state: State) -> State:
        wax = max(book.wax.full, state.candle)
        return evolve(state, at_a_table=True, candle=wax, full_candle=wax, gloom=0, knows_secret=False, knows_map=False)

    def entering(self, book: Book, state: State, room: Room) -> State:
        has_ground = room.role in (Role.FIGHT, Role.BOSS) and room.feature in book.grounds
        return evolve(state, entered=(), ground=room.feature if has_ground else "")

    def as_boss(self, book: Book, state: State, foe: Foe) -> Foe:
        boss = evolve(foe, boss=True)
        return weakened(boss, "secret", book.rooms.secret) if state.knows_secret else boss

    def with_danger(self, bring_on: Step, danger: int) -> Step:
        assert isinstance(bring_on, BringOn)
        return evolve(bring_on, danger=danger)

    def fight_started_by(self, step: Step) -> RoomFight | None:
        return RoomFight(step.room) if isinstance(step, StartFight) else None

    def loot(self, book: Book, room: Room) -> Step:
        return Loot(room)

    def is_offered(self, action: Action) -> bool:
        is_cast = isinstance(action, Attempt) and isinstance(action.check, Cast)
        return not is_cast and not isinstance(action, ReadScroll)
