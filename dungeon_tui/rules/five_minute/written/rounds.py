"""The course of a fight: monsters appear, rounds pass, and the room is left behind."""

from collections.abc import Iterator

from attrs import evolve, frozen

from dungeon_tui.rules.core.effects.running import end_span
from dungeon_tui.rules.core.effects.vocabulary import Occasion
from dungeon_tui.rules.core.errors import NO_FIGHT
from dungeon_tui.rules.core.events import Event
from dungeon_tui.rules.five_minute.book import NO_TRAIT
from dungeon_tui.rules.five_minute.moments import (
    FIGHT_STARTS,
    FOE_APPEARS,
    POOL_KEPT,
    ROOM_LEFT,
    ROUND_ENDS,
    ROUND_STARTS,
)
from dungeon_tui.rules.five_minute.state import Context, Foe, State, Step


@frozen
class FoeAppeared(Event):
    rule = "F5"
    foe: str
    text: str


@frozen
class TraitNoticed(Event):
    rule = "FA5"
    trait: str
    text: str


def must_be_fighting(state: State) -> Iterator[str]:
    if not state.living_foes:
        yield NO_FIGHT


@frozen
class Appear(Step):
    """A monster joins the fight, or starts one. Any `others` come with it."""

    foe: Foe
    others: tuple[Foe, ...] = ()

    def run(self, context: Context) -> None:
        state = context.state
        context.state = evolve(state, foes=(*state.foes, self.foe), round=max(state.round, 1))
        if self.foe.kind:
            context.emit(FoeAppeared(self.foe.name, context.book.foes[self.foe.kind].text))
        trait = context.book.trait_of(self.foe.kind)
        if trait is not NO_TRAIT:
            context.emit(TraitNoticed(trait.name.capitalize(), trait.text))
        FOE_APPEARS.happen(context, Occasion(foe=len(state.foes)))
        context.enqueue(*[Appear(other) for other in self.others])
        if not state.round:
            context.enqueue(FIGHT_STARTS.step(), StartRound())


class StartRound(Step):
    def run(self, context: Context) -> None:
        if _goes_on(context.state):
            ROUND_STARTS.happen(context)


@frozen
class EndRound(Step):
    fighter: int | None = None  # the hero who fought in it, if any did

    def run(self, context: Context) -> None:
        context.state = context.state.with_fields(last_fighter=self.fighter)
        if _goes_on(context.state):
            ROUND_ENDS.happen(context)
        context.enqueue(NextRound())


class NextRound(Step):
    def run(self, context: Context) -> None:
        context.state = _with_casters_ready(context.state).with_fields(round=context.state.round + 1)
        end_span(context, "round")
        StartRound().run(context)


def _goes_on(state: State) -> bool:
    return bool(state.standing and state.living_foes)


class LeaveRoom(Step):
    """F7: what is left of each pool is lost on leaving, with all else that belongs to the room."""

    def run(self, context: Context) -> None:
        state = context.state.with_every_hero(rolled=0, pool=0, has_cast=False, has_turned=False)
        context.state = state.with_fields(foes=(), round=0, last_fighter=None, room=0, ground="", looted=False)
        end_span(context, "room")


class MoveOn(Step):
    """The party leaves by the far side, and so effects may let a mage keep some of the pool."""

    def run(self, context: Context) -> None:
        for index, hero in enumerate(context.state.heroes):
            if hero.pool:
                kept = sum(change.amount for change in POOL_KEPT.apply(context, 0, Occasion(index, amount=hero.pool)))
                context.state = context.state.with_hero(index, pool=min(max(kept, 0), hero.pool))
        pools = tuple([hero.pool for hero in context.state.heroes])
        ROOM_LEFT.happen(context)
        context.enqueue(LeaveRoom(), KeepPools(pools))


@frozen
class KeepPools(Step):
    pools: tuple[int, ...]

    def run(self, context: Context) -> None:
        for hero, pool in enumerate(self.pools):
            context.state = context.state.with_hero(hero, rolled=pool, pool=pool)


def settle(context: Context) -> None:
    """After every action, see to it that there is a fight just when a monster lives."""
    state = context.state
    if state.living_foes and not state.round:
        context.state = evolve(state, round=1)
    elif state.round and not state.living_foes:
        context.state = evolve(_with_casters_ready(state), round=0, last_fighter=None)
        end_span(context, "round")


def _with_casters_ready(state: State) -> State:
    """F8 and F13: each caster has a new spell for the new round."""
    if state.house.turn_undead == "each-round":
        return state.with_every_hero(has_cast=False, has_turned=False)
    return state.with_every_hero(has_cast=False)
