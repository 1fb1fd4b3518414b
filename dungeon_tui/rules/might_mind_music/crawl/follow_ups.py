"""What a crawl does next in a room without asking, as a game master would."""

from dungeon_tui.rules.core.dungeon import Role, Room
from dungeon_tui.rules.might_mind_music.book import Book
from dungeon_tui.rules.might_mind_music.crawl.darkness import PassRound
from dungeon_tui.rules.might_mind_music.crawl.encounters import next_follower, target_of
from dungeon_tui.rules.might_mind_music.crawl.loot import Loot
from dungeon_tui.rules.might_mind_music.crawl.rooms import LEAVE
from dungeon_tui.rules.might_mind_music.crawl.tempers import raise_tempers
from dungeon_tui.rules.might_mind_music.state import Context, State, Step
from dungeon_tui.rules.might_mind_music.written.attack import Strike
from dungeon_tui.rules.might_mind_music.written.rounds import next_to_strike


def follow_up(book: Book, state: State, room: Room) -> Step | None:
    if room.role is Role.BOSS and (follower := next_follower(book, state)):
        return follower
    if state.living_foes:
        return _next_in_fight(book, state)
    if not state.foes or state.looted:
        return None
    return LEAVE if room.role is Role.BOSS else Loot(room)


def _next_in_fight(book: Book, state: State) -> Step | None:
    """M6: the heroes act, then the NPCs, and then the round ends."""
    if state.yet_to_act:
        return None
    foe = next_to_strike(book, state)
    return EndRound() if foe is None else Strike(foe, target_of(state, foe))


class EndRound(Step):
    def run(self, context: Context) -> None:
        if context.state.round % context.book.rooms.patience == 0:
            raise_tempers(context)
        PassRound().run(context)
