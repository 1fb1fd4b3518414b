"""The crawl's rooms, as a table runs them."""

from attrs import evolve

from dungeon_tui.rules.core.dungeon import Role, Room
from dungeon_tui.rules.core.table_dungeon import DungeonRules, RoomFight
from dungeon_tui.rules.five_minute.book import Book
from dungeon_tui.rules.five_minute.crawl.encounters import StartFight, feature_of, with_secret_known
from dungeon_tui.rules.five_minute.crawl.room_actions import Bait
from dungeon_tui.rules.five_minute.crawl.rooms import ReturnToRoom, loot_in
from dungeon_tui.rules.five_minute.state import Action, Foe, State, Step


class FiveMinuteDungeon(DungeonRules[Book, State]):
    def setting_out(self, book: Book, state: State) -> State:
        return evolve(state, knows_secret=False)

    def entering(self, book: Book, state: State, room: Room) -> State:
        feature = feature_of(book, room)
        has_ground = room.role in (Role.FIGHT, Role.BOSS) and book.ground_of(feature)
        return evolve(state, fled=(), ground=feature if has_ground else "")

    def going_back(self, state: State, room: Room) -> Step | None:
        """D2: the pools are kept, unless the party has changed or had rolled none."""
        for fled in state.fled:
            if fled.room == room.id and len(fled.pools) == len(state.heroes) and any(map(any, fled.pools)):
                return ReturnToRoom(fled)
        return None

    def as_boss(self, book: Book, state: State, foe: Foe) -> Foe:
        boss = evolve(foe, promoted=True)
        return with_secret_known(book, boss) if state.knows_secret else boss

    def loot(self, book: Book, room: Room) -> Step | None:
        return loot_in(book, room)

    def is_offered(self, action: Action) -> bool:
        """A table's traps are the written ones."""
        return not isinstance(action, Bait)

    def fight_started_by(self, step: Step) -> RoomFight | None:
        return RoomFight(step.room) if isinstance(step, StartFight) else None
