"""C21: running from a fight, and being followed."""

from collections.abc import Iterator

from dungeon_tui.rules.core.progress import RoomFled
from dungeon_tui.rules.core.travel import Escape
from dungeon_tui.rules.core.views import Caption, Stake
from dungeon_tui.rules.crawler.book import Book
from dungeon_tui.rules.crawler.events import Noted
from dungeon_tui.rules.crawler.foe_traits import all_foes_are_slow
from dungeon_tui.rules.crawler.state import Action, Context, State
from dungeon_tui.rules.crawler.written.foe_attacks import foes_yet_to_act
from dungeon_tui.rules.crawler.written.objections import FOES_FIRST, must_be_fighting
from dungeon_tui.rules.crawler.written.rounds import foes_strike_first
from dungeon_tui.rules.crawler.written.stat_checks import Check, DiceCall, LoggedRoll, Thrown
from dungeon_tui.rules.crawler.written.visits import LeaveRoom

ESCAPE_STAKE = Stake("escape", RoomFled)
_ESCAPE = Escape[Book, State](then=(LeaveRoom(),))


def escape_is_sure(state: State) -> bool:
    return "behind" in state.visit.held or all_foes_are_slow(state)


class Flee(Action):
    """The party can always run. The monsters might follow, unless Hold Portal has sealed the door."""

    def objections(self, book: Book, state: State) -> Iterator[str]:
        yield from must_be_fighting(state)
        if any(hero.outpaced for hero in state.heroes) and foes_yet_to_act(state):
            yield FOES_FIRST

    def run(self, context: Context) -> None:
        context.state = context.state.with_visit(ran=True)
        if "behind" in context.state.visit.held:
            context.emit(Noted("portal-held", "C20"))
            context.enqueue(_ESCAPE)
        elif all_foes_are_slow(context.state):
            context.emit(Noted("outrun", "CA8"))
            context.enqueue(_ESCAPE)
        else:
            context.enqueue(Pursuit())

    def caption(self, book: Book, state: State) -> Caption:
        caught = Stake("caught", Thrown, {"what": "pursuit", "value": True}, bad=True)
        return Caption(
            label="Flee",
            stakes=(ESCAPE_STAKE, caught),
            detail="Back to the fork, with no loot. The foes recover, and you do not.",
            warning="" if escape_is_sure(state) else "If they follow, they all strike first.",
            shortcut="f",
        )


class Pursuit(LoggedRoll):
    def dice_call(self, book: Book, state: State) -> DiceCall:
        return DiceCall("pursuit", "C21", book.basics.roll, Check(against=book.basics.pursuit), "the foes")

    def apply(self, context: Context, value: int) -> None:
        if value:
            # The fight goes on outside the room, so its ground and its reinforcements no longer count.
            context.state = foes_strike_first(context.state).with_visit(ground="", coming=())
        else:
            context.enqueue(_ESCAPE)
