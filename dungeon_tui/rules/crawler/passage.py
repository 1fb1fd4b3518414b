"""Going into a room and coming out of it, at a walk or at a run. None of it needs a map."""

from collections.abc import Iterator

from dungeon_tui.rules.core.frozen import frozen
from dungeon_tui.rules.core.progress import RoomFled
from dungeon_tui.rules.core.thrift import evolve
from dungeon_tui.rules.core.views import Caption, Stake
from dungeon_tui.rules.crawler.book import Book
from dungeon_tui.rules.crawler.foes import yet_to_act
from dungeon_tui.rules.crawler.light import burn_down
from dungeon_tui.rules.crawler.rolling import RollPower
from dungeon_tui.rules.crawler.state import NO_VISIT, Action, Now, State, Step
from dungeon_tui.rules.crawler.throws import Call, Check, Noted, Throw, Thrown
from dungeon_tui.rules.crawler.turns import FOES_FIRST, foes_strike_first, fresh_round, must_be_fighting


def regain(now: Now, index: int, pool: str, amount: int, rule: str) -> None:
    """Mana or adrenaline comes back, up to what the hero started with."""
    hero = now.state.heroes[index]
    has = getattr(hero, pool)
    if (gained := min(amount, getattr(hero, f"full_{pool}") - has)) > 0:
        now.state = now.state.with_hero(index, **{pool: has + gained})
        now.tell(Noted("regained", rule, hero.name, pool, gained))


@frozen
class EnterRoom(Step):
    """Going back in `again` rolls nothing, or running away would be a source of adrenaline."""

    again: bool = False

    def run(self, now: Now) -> None:
        state = now.state = now.state.with_visit(entered=True)
        if state.house.adrenaline == "each-room" and not self.again:
            powers = (now.book.classes[hero.calling].power for hero in state.heroes)
            now.then(*(RollPower(index) for index, power in enumerate(powers) if power == "adrenaline"))


@frozen
class LeaveRoom(Step):
    """C11: lights burn down. C14: an unharmed caster regains mana. C6: crossbows are loaded for the next room."""

    def run(self, now: Now) -> None:
        state = now.state
        if state.visit.entered:
            for index in state.standing:
                if not state.visit.ran and not state.heroes[index].harmed:
                    regain(now, index, "mana", now.book.basics.clean_room_mana, "C14")
            burn_down(now)
        state = fresh_round(now.state).with_every_hero(unloaded=False, harmed=False, weak_spots=(), stunned_in=0)
        for index, hero in enumerate(state.heroes):
            if hero.post not in (None, hero.row):
                state = state.with_hero(index, row=hero.post)
        now.state = evolve(state, foes=(), round=0, visit=NO_VISIT)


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

    def run(self, now: Now) -> None:
        now.state = now.state.with_visit(ran=True)
        if "behind" in now.state.visit.held:
            now.tell(Noted("portal-held", "C20"))
            now.then(Escape())
        elif too_slow(now.state):
            now.tell(Noted("outrun", "CA8"))
            now.then(Escape())
        else:
            now.then(Pursuit())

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

    def follow(self, now: Now, value: int) -> None:
        if value:
            # The fight goes on outside, away from the room's ground and its other door.
            now.state = foes_strike_first(now.state).with_visit(ground="", coming=())
        else:
            now.then(Escape())


@frozen
class Escape(Step):
    def run(self, now: Now) -> None:
        now.tell(RoomFled())
        now.then(LeaveRoom())
