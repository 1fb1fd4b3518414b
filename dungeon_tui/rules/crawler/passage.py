"""Going into a room and coming out of it, at a walk or at a run. None of it needs a map."""

from collections.abc import Iterator

from attrs import evolve, frozen

from dungeon_tui.rules.core.progress import RoomFled
from dungeon_tui.rules.core.views import Caption, Stake
from dungeon_tui.rules.crawler.book import Book
from dungeon_tui.rules.crawler.foes import yet_to_act
from dungeon_tui.rules.crawler.light import burn_down
from dungeon_tui.rules.crawler.rolling import RollPower
from dungeon_tui.rules.crawler.state import NO_VISIT, Action, Now, State, Step
from dungeon_tui.rules.crawler.throws import Call, Check, Noted, Throw, Thrown
from dungeon_tui.rules.crawler.turns import FOES_FIRST, foes_strike_first, fresh_round, must_be_fighting


def regain(context: Now, index: int, pool: str, amount: int, rule: str) -> None:
    """Mana or adrenaline comes back, up to what the hero started with."""
    hero = context.state.heroes[index]
    has = getattr(hero, pool)
    if (gained := min(amount, getattr(hero, f"full_{pool}") - has)) > 0:
        context.state = context.state.with_hero(index, **{pool: has + gained})
        context.emit(Noted("regained", rule, hero.name, pool, gained))


@frozen
class EnterRoom(Step):
    """Going back in `again` rolls nothing, or running away would be a source of adrenaline."""

    again: bool = False

    def run(self, context: Now) -> None:
        state = context.state = context.state.with_visit(entered=True)
        if state.house.adrenaline == "each-room" and not self.again:
            powers = (context.book.classes[hero.calling].power for hero in state.heroes)
            context.enqueue(*(RollPower(index) for index, power in enumerate(powers) if power == "adrenaline"))


@frozen
class LeaveRoom(Step):
    """C11: lights burn down. C14: an unharmed caster regains mana. C6: crossbows are loaded for the next room."""

    def run(self, context: Now) -> None:
        state = context.state
        if state.visit.entered:
            for index in state.standing:
                if not state.visit.ran and not state.heroes[index].harmed:
                    regain(context, index, "mana", context.book.basics.clean_room_mana, "C14")
            burn_down(context)
        state = fresh_round(context.state).with_every_hero(unloaded=False, harmed=False, weak_spots=(), stunned_in=0)
        for index, hero in enumerate(state.heroes):
            if hero.post not in (None, hero.row):
                state = state.with_hero(index, row=hero.post)
        context.state = evolve(state, foes=(), round=0, visit=NO_VISIT)


def too_slow(state: State) -> bool:
    return all(state.foes[foe].knacks.slow for foe in state.living_foes)


def gets_away(state: State) -> bool:
    """Whether running is sure to work."""
    return "behind" in state.visit.held or too_slow(state)


@frozen
class Flee(Action):
    """C21: the party can always run. The monsters might follow, unless Hold Portal has sealed the door."""

    def objections(self, book: Book, state: State) -> Iterator[str]:
        yield from must_be_fighting(state)
        if any(hero.outpaced for hero in state.heroes) and yet_to_act(state):
            yield FOES_FIRST

    def run(self, context: Now) -> None:
        context.state = context.state.with_visit(ran=True)
        if "behind" in context.state.visit.held:
            context.emit(Noted("portal-held", "C20"))
            context.enqueue(Escape())
        elif too_slow(context.state):
            context.emit(Noted("outrun", "CA8"))
            context.enqueue(Escape())
        else:
            context.enqueue(Pursuit())

    def caption(self, book: Book, state: State) -> Caption:
        caught = Stake("caught", Thrown, {"what": "pursuit", "value": True}, bad=True)
        return Caption(
            label="Flee",
            stakes=(Stake("escape", RoomFled), caught),
            detail="Back to the fork, with no loot. The foes recover, and you do not.",
            warning="" if gets_away(state) else "If they follow, they all strike first.",
            shortcut="f",
        )


@frozen
class Pursuit(Throw):
    def call(self, book: Book, state: State) -> Call:
        return Call("pursuit", "C21", book.basics.roll, Check(against=book.basics.pursuit), "the foes")

    def follow(self, context: Now, value: int) -> None:
        if value:
            # The fight goes on outside, away from the room's ground and its other door.
            context.state = foes_strike_first(context.state).with_visit(ground="", coming=())
        else:
            context.enqueue(Escape())


@frozen
class Escape(Step):
    def run(self, context: Now) -> None:
        context.emit(RoomFled())
        context.enqueue(LeaveRoom())
