"""The crawl's rooms, as a table runs them."""

from attrs import evolve, frozen

from dungeon_tui.rules.core.dungeon import Role, Room
from dungeon_tui.rules.core.table_dungeon import DungeonRules, Reinforcements, RoomFight
from dungeon_tui.rules.crawler.book import Book
from dungeon_tui.rules.crawler.crawl.combined import Combined
from dungeon_tui.rules.crawler.crawl.encounters import StartFight, band_for, with_weakness_known
from dungeon_tui.rules.crawler.crawl.loot import GainLoot
from dungeon_tui.rules.crawler.crawl.options import weapon_options
from dungeon_tui.rules.crawler.crawl.rooms import TakeSpoils, cache_in
from dungeon_tui.rules.crawler.state import Action, Context, Foe, State, Step
from dungeon_tui.rules.crawler.written.rounds import foes_strike_first

_CACHE = "cache"  # among what has been done in a room


@frozen
class Surprise(Step):
    """The side that is surprised loses the first round."""

    side: str

    def run(self, context: Context) -> None:
        state = context.state
        context.state = foes_strike_first(state) if self.side == "party" else state.with_every_foe(acted=True)


@frozen
class TakeCache(Step):
    room: Room

    def run(self, context: Context) -> None:
        context.state = context.state.with_done(_CACHE)
        context.enqueue(GainLoot(cache_in(context.book, self.room)))


class CrawlerDungeon(DungeonRules[Book, State]):
    def setting_out(self, book: Book, state: State) -> State:
        return evolve(state, knows_weakness=False)

    def as_boss(self, book: Book, state: State, foe: Foe) -> Foe:
        boss = evolve(foe, crowned=True)
        return with_weakness_known(book, boss) if state.knows_weakness and foe.kind else boss

    def fight_started_by(self, step: Step) -> RoomFight | None:
        if not isinstance(step, StartFight):
            return None
        return RoomFight(step.room, (Surprise(step.surprised),) if step.surprised else ())

    def loot(self, book: Book, room: Room) -> Step:
        return TakeSpoils(room)

    def found_weapon(self, state: State) -> str:
        return state.visit.weapon

    def with_found_weapon(self, state: State, weapon: str) -> State:
        return state.with_visit(weapon=weapon)

    def ways_to_pick_up(self, book: Book, state: State) -> list[Action]:
        return weapon_options(book, state) if state.visit.weapon in book.weapons else []

    def is_offered(self, action: Action) -> bool:
        return not isinstance(action, Combined)

    def reinforcements(self, book: Book, room: Room) -> Reinforcements | None:
        count = len(band_for(book, room).reinforcements)
        return Reinforcements(count, book.fights.reinforcements_round) if count else None

    def find(self, book: Book, state: State, room: Room) -> Step | None:
        return TakeCache(room) if room.role is Role.CACHE and _CACHE not in state.visit.done else None
