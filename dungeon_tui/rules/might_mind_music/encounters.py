"""MA3: walking into a room, who is met there, and the choice of fight, talk or sneak."""

from dungeon_tui.rules.core.dungeon import Role, Room
from dungeon_tui.rules.core.events import Event
from dungeon_tui.rules.core.frozen import frozen
from dungeon_tui.rules.core.names import numbered
from dungeon_tui.rules.core.thrift import evolve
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

    def run(self, now: Now) -> None:
        room, ground = self.room, now.book.grounds.get(self.room.feature)
        returning = room.id in now.state.entered
        now.state = evolve(now.state, entered=tuple(sorted({*now.state.entered, room.id})))
        now.then(Burn(now.book.wax.door))
        # A parley that came to blows is a fight from then on.
        if returning or room.role in (Role.FIGHT, Role.BOSS):
            if ground:
                now.state = evolve(now.state, ground=room.feature)
                now.tell(GroundNoticed(ground.text))
                now.then(Burn(ground.wax))
            now.then(Meet(room))
            if returning or (ground and ground.first_blow):
                now.then(LoseFirstBlow())


@frozen
class Meet(Step):
    room: Room

    def run(self, now: Now) -> None:
        book, kinds = now.book, denizens(now.book, self.room)
        names = numbered(book.foes[kind].name for kind in kinds)
        now.then(*(Appear(Foe.of(book, kind, name)) for kind, name in zip(kinds, names, strict=True)))
        if self.room.role is Role.BOSS and now.state.knows_secret:
            now.then(WeakenBoss("secret", book.rooms.secret))


@frozen
class LoseFirstBlow(Step):
    def run(self, now: Now) -> None:
        now.state = now.state.with_every_hero(acted=True)
        now.tell(FirstBlowLost())


@frozen
class WeakenBoss(Step):
    means: str
    size: int

    def run(self, now: Now) -> None:
        boss = now.state.foes[0]
        now.state = now.state.with_foe(0, effects=with_effect(boss.effects, Effect(self.means, "do", -self.size)))
        now.tell(BossWeakened(boss.name, self.means, self.size))


@frozen
class GainFollower(Step):
    kind: str

    def run(self, now: Now) -> None:
        now.state = evolve(now.state, followers=(*now.state.followers, self.kind))
        now.tell(Followed(now.book.foes[self.kind].name))


def next_follower(book: Book, state: State) -> Step | None:
    """Followers join the boss one at a time, as there is room beside it."""
    if state.arrived >= len(state.followers):
        return None
    return next((CatchUp(at) for at in range(1, book.rooms.most_foes) if at not in state.living_foes), None)


@frozen
class CatchUp(Step):
    place: int

    def run(self, now: Now) -> None:
        state = now.state
        foe = Foe.of(now.book, state.followers[state.arrived])
        taken = {other.name for other in state.foes}
        name = next(name for name in (foe.name, *numbered([foe.name] * (len(taken) + 1))) if name not in taken)
        state = state.replacing_foe(self.place, evolve(foe, name=name))
        now.state = evolve(state, arrived=state.arrived + 1)
        now.tell(CaughtUp(name))


@frozen
class Loot(Step):
    room: Room

    def run(self, now: Now) -> None:
        now.state = evolve(now.state, looted=True)
        wax = now.book.wax
        now.then(FindWax(wax.spoils + wax.prize * self.room.prize), FindScroll(scroll_in(now.book, self.room)))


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
