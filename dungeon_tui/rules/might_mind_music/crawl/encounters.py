"""MA3: who is met in a room, who joins the boss, and whom the NPCs strike."""

from typing import Literal

from attrs import evolve, frozen

from dungeon_tui.rules.core.dungeon import Role, Room
from dungeon_tui.rules.core.effects.vocabulary import Occasion
from dungeon_tui.rules.core.events import Event
from dungeon_tui.rules.core.names import numbered_apart
from dungeon_tui.rules.might_mind_music import moments
from dungeon_tui.rules.might_mind_music.book import Book
from dungeon_tui.rules.might_mind_music.state import BOSS, Context, Foe, StatChange, State, Step
from dungeon_tui.rules.might_mind_music.written.npcs import Appear
from dungeon_tui.rules.might_mind_music.written.spells import with_effect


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
    means: str  # `secret` or `shaken`
    size: int

    @property
    def cue(self) -> str:
        return f"boss-{self.means}"


def foes_for(book: Book, room: Room) -> tuple[str, ...]:
    """The kinds of NPC that a seed puts in this room, unless an adventure names them."""
    if room.foes:
        return room.foes
    if room.role is Role.BOSS:
        bands = [band for band in book.bands if band.boss]
    else:
        bands = [band for band in book.bands if band.danger == room.danger]
    return room.draw_band(bands).foes


@frozen
class StartFight(Step):
    room: Room

    def run(self, context: Context) -> None:
        book = context.book
        kinds = foes_for(book, self.room)
        names = numbered_apart(book.foes[kind].name for kind in kinds)
        foes = [Foe.from_kind(book, kind, name) for kind, name in zip(kinds, names, strict=True)]
        if self.room.role is Role.BOSS:
            foes[BOSS] = evolve(foes[BOSS], boss=True)
        context.enqueue(*map(Appear, foes))
        if self.room.role is Role.BOSS and context.state.knows_secret:
            context.enqueue(WeakenBoss("secret", book.rooms.secret))
        at = Occasion(amount=self.room.danger, facts=("last-room",) if self.room.role is Role.BOSS else ())
        context.enqueue(moments.FIGHT_STARTS.step(at), moments.ROUND_STARTS.step())


class LoseFirstBlow(Step):
    """The NPCs go first, as every hero counts as having acted."""

    def run(self, context: Context) -> None:
        if context.state.yet_to_act:
            context.emit(FirstBlowLost())
        context.state = context.state.with_every_hero(acted=True)


def weakened(boss: Foe, cause: str, size: int) -> Foe:
    return evolve(boss, effects=with_effect(boss.effects, StatChange(cause, "do", -size)))


@frozen
class WeakenBoss(Step):
    cause: Literal["secret", "shaken"]
    size: int

    def run(self, context: Context) -> None:
        boss = context.state.foes[BOSS]
        context.state = context.state.replace_foe(BOSS, weakened(boss, self.cause, self.size))
        context.emit(BossWeakened(boss.name, self.cause, self.size))


@frozen
class GainFollower(Step):
    """An NPC that was sneaked past follows the party, and will join the boss."""

    kind: str

    def run(self, context: Context) -> None:
        context.state = context.state.changed(followers=(*context.state.followers, self.kind))
        context.emit(Followed(context.book.foes[self.kind].name))


def next_follower(book: Book, state: State) -> Step | None:
    """Followers join the boss one at a time, whenever a place beside it is empty or its holder is dead."""
    if state.arrived < len(state.followers):
        for place in range(BOSS + 1, book.rooms.most_foes):
            if place not in state.living_foes:
                return CatchUp(place)
    return None


@frozen
class CatchUp(Step):
    """The next follower takes this place among the foes."""

    place: int

    def run(self, context: Context) -> None:
        state = context.state
        foe = Foe.from_kind(context.book, state.followers[state.arrived])
        name = _unused_name(foe.name, {other.name for other in state.foes})
        state = state.replace_foe(self.place, evolve(foe, name=name))
        context.state = state.changed(arrived=state.arrived + 1)
        context.emit(CaughtUp(name))


def _unused_name(name: str, taken: set[str]) -> str:
    """`Rat`, or else the first of `Rat 1`, `Rat 2` and so on that is free."""
    candidate = name
    number = 0
    while candidate in taken:
        number += 1
        candidate = f"{name} {number}"
    return candidate


def target_of(state: State, foe: int) -> int:
    """The hero whom this NPC strikes next.

    The NPCs share the party out in marching order, and a second blow goes to the next in line. A bully picks whoever
    is worst hurt, and among those whoever has least Might.
    """
    standing = state.standing
    if "bully" in state.foes[foe].abilities:
        return max(standing, key=lambda hero: (state.heroes[hero].rung, -state.heroes[hero].left.might))
    place = state.living_foes.index(foe) + state.foes[foe].blows
    return standing[place % len(standing)]
