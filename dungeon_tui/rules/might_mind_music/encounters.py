"""MA3: walking into a room, who is met there, and the choice of fight, talk or sneak."""

from attrs import evolve, frozen

from dungeon_tui.rules.core.dungeon import Role, Room
from dungeon_tui.rules.core.events import Event
from dungeon_tui.rules.core.names import numbered_apart
from dungeon_tui.rules.core.views import Caption, Stake
from dungeon_tui.rules.might_mind_music.book import Book
from dungeon_tui.rules.might_mind_music.candle import Burn, FindWax, warning_of
from dungeon_tui.rules.might_mind_music.coins import Feat
from dungeon_tui.rules.might_mind_music.exits import Sneak, Talk
from dungeon_tui.rules.might_mind_music.fight import Appear
from dungeon_tui.rules.might_mind_music.finds import FindScroll, Leave, scroll_in
from dungeon_tui.rules.might_mind_music.magic import with_effect
from dungeon_tui.rules.might_mind_music.state import Effect, Foe, Now, State, Step


@frozen
class GroundNoticed(Event):
    rule = "MA3"
    text: str


@frozen
class FirstBlowLost(Event):
    rule = "MA3"


@frozen
class Followed(Event):
    rule = "MA3"
    foe: str


@frozen
class CaughtUp(Event):
    rule = "MA3"
    foe: str


@frozen
class BossWeakened(Event):
    rule = "MA9"
    foe: str
    means: str
    size: int

    @property
    def cue(self) -> str:
        return f"boss-{self.means}"


def denizens(book: Book, room: Room) -> tuple[str, ...]:
    """The NPCs that a seed puts in this room."""
    if room.role is Role.BOSS:
        bands = [band for band in book.bands if band.boss]
    else:
        bands = [band for band in book.bands if band.danger == room.danger]
    return room.draw_band(bands).foes


def is_opening(state: State) -> bool:
    """Whether the party has yet to show its hand."""
    return state.round == 1 and state.yet_to_act == state.standing


@frozen
class Enter(Step):
    room: Room

    def run(self, context: Now) -> None:
        room, ground = self.room, context.book.grounds.get(self.room.feature)
        returning = room.id in context.state.entered
        context.state = evolve(context.state, entered=tuple(sorted({*context.state.entered, room.id})))
        context.enqueue(Burn(context.book.wax.door))
        # A parley that came to blows is a fight from then on.
        if returning or room.role in (Role.FIGHT, Role.BOSS):
            if ground:
                context.state = evolve(context.state, ground=room.feature)
                context.emit(GroundNoticed(ground.text))
                context.enqueue(Burn(ground.wax))
            context.enqueue(Meet(room))
            if returning or (ground and ground.first_blow):
                context.enqueue(LoseFirstBlow())


@frozen
class Meet(Step):
    room: Room

    def run(self, context: Now) -> None:
        book, kinds = context.book, denizens(context.book, self.room)
        names = numbered_apart(book.foes[kind].name for kind in kinds)
        context.enqueue(*(Appear(Foe.of(book, kind, name)) for kind, name in zip(kinds, names, strict=True)))
        if self.room.role is Role.BOSS and context.state.knows_secret:
            context.enqueue(WeakenBoss("secret", book.rooms.secret))


@frozen
class LoseFirstBlow(Step):
    def run(self, context: Now) -> None:
        context.state = context.state.with_every_hero(acted=True)
        context.emit(FirstBlowLost())


@frozen
class WeakenBoss(Step):
    means: str
    size: int

    def run(self, context: Now) -> None:
        boss = context.state.foes[0]
        context.state = context.state.with_foe(
            0, effects=with_effect(boss.effects, Effect(self.means, "do", -self.size))
        )
        context.emit(BossWeakened(boss.name, self.means, self.size))


@frozen
class GainFollower(Step):
    kind: str

    def run(self, context: Now) -> None:
        context.state = evolve(context.state, followers=(*context.state.followers, self.kind))
        context.emit(Followed(context.book.foes[self.kind].name))


def next_follower(book: Book, state: State) -> Step | None:
    """Followers join the boss one at a time, as there is room beside it."""
    if state.arrived >= len(state.followers):
        return None
    return next((CatchUp(at) for at in range(1, book.rooms.most_foes) if at not in state.living_foes), None)


@frozen
class CatchUp(Step):
    place: int

    def run(self, context: Now) -> None:
        state = context.state
        foe = Foe.of(context.book, state.followers[state.arrived])
        taken = {other.name for other in state.foes}
        name = next(name for name in (foe.name, *numbered_apart([foe.name] * (len(taken) + 1))) if name not in taken)
        state = state.replacing_foe(self.place, evolve(foe, name=name))
        context.state = evolve(state, arrived=state.arrived + 1)
        context.emit(CaughtUp(name))


@frozen
class Loot(Step):
    room: Room

    def run(self, context: Now) -> None:
        context.state = evolve(context.state, looted=True)
        wax = context.book.wax
        context.enqueue(
            FindWax(wax.spoils + wax.prize * self.room.prize), FindScroll(scroll_in(context.book, self.room))
        )


@frozen
class WayRound(Feat):
    """A try at passing a fight by, which gives the NPCs the first blow if it fails."""

    def failure(self, book: Book, state: State) -> tuple[Step, ...]:
        return (LoseFirstBlow(),)

    def risk(self, book: Book) -> str:
        return "Fail, and they go first."


@frozen
class TalkDown(WayRound, Talk):
    def success(self, book: Book, state: State) -> tuple[Step, ...]:
        return *super().success(book, state), Burn(book.wax.talk), Leave()

    def caption(self, book: Book, state: State) -> Caption:
        return evolve(
            super().caption(book, state),
            cost=f"{book.wax.talk} candle",
            detail="Slow, and no loot.",
            warning=warning_of(book, state, book.wax.talk),
            shortcut="t",
        )


@frozen
class SneakBy(WayRound, Sneak):
    def success(self, book: Book, state: State) -> tuple[Step, ...]:
        return *super().success(book, state), GainFollower(state.foes[0].kind), Leave()

    def caption(self, book: Book, state: State) -> Caption:
        detail = "No loot; one joins the boss."
        return evolve(super().caption(book, state), detail=detail, shortcut="s")


@frozen
class Unnerve(Talk):
    """MA9: talk only weakens a boss."""

    def audience(self, state: State) -> list[Foe]:
        return [state.foes[0]]

    def success(self, book: Book, state: State) -> tuple[Step, ...]:
        return (WeakenBoss("shaken", book.rooms.shaken),)

    def caption(self, book: Book, state: State) -> Caption:
        detail = f"One try: {state.foes[0].name} is shaken, for Do -{book.rooms.shaken}."
        return evolve(self._caption("Talk", detail, Stake("shake", BossWeakened)), shortcut="t")
