"""The course of a fight: monsters appear, rounds pass, and the room is left behind."""

from collections.abc import Iterator

from attrs import evolve, frozen

from dungeon_tui.rules.core.events import Event
from dungeon_tui.rules.five_minute.foe_traits import NO_TRAIT, TraitNoticed, change_defenses, trait_of
from dungeon_tui.rules.five_minute.state import Context, Foe, State, Step


@frozen
class FoeAppeared(Event):
    rule = "F5"
    foe: str
    text: str


def must_be_fighting(state: State) -> Iterator[str]:
    if not state.living_foes:
        yield "there is no fight"


@frozen
class Appear(Step):
    """A monster joins the fight, or starts one."""

    foe: Foe

    def run(self, context: Context) -> None:
        state = context.state
        context.state = evolve(state, foes=(*state.foes, self.foe), round=max(state.round, 1))
        if self.foe.kind:
            context.emit(FoeAppeared(self.foe.name, context.book.foes[self.foe.kind].text))
        trait = trait_of(context.book, self.foe)
        if trait is not NO_TRAIT:
            context.emit(TraitNoticed(trait.name.capitalize(), trait.text))


@frozen
class EndRound(Step):
    fighter: int | None = None  # the hero who fought in it, if any did

    def run(self, context: Context) -> None:
        state = _with_casters_ready(context.state)
        context.state = evolve(state, round=state.round + 1, last_fighter=self.fighter)
        if context.state.standing:
            change_defenses(context)


class LeaveRoom(Step):
    """F7: what is left of each pool is lost on leaving, with all else that belongs to the room."""

    def run(self, context: Context) -> None:
        state = context.state.with_every_hero(rolled=0, pool=0, has_cast=False, has_turned=False)
        context.state = evolve(state, foes=(), round=0, last_fighter=None, room=0, ground="", looted=False)


def settle(context: Context) -> None:
    """After every action, see to it that there is a fight just when a monster lives."""
    state = context.state
    if state.living_foes and not state.round:
        context.state = evolve(state, round=1)
    elif state.round and not state.living_foes:
        context.state = evolve(_with_casters_ready(state), round=0, last_fighter=None)


def _with_casters_ready(state: State) -> State:
    """F8 and F13: each caster has a new spell for the new round."""
    if state.house.turn_undead == "each-round":
        return state.with_every_hero(has_cast=False, has_turned=False)
    return state.with_every_hero(has_cast=False)
