"""Rounds and rows: whose turn it is, who stands where, and the settling that every action ends in."""

from collections.abc import Iterator
from typing import Any

from attrs import evolve, frozen

from dungeon_tui.rules.core.events import Event
from dungeon_tui.rules.core.views import Caption, hero_card
from dungeon_tui.rules.crawler.book import Book, Rank
from dungeon_tui.rules.crawler.state import Action, Hero, Now, State, Step
from dungeon_tui.rules.crawler.throws import Noted

FOES_FIRST = "the foes strike first"


@frozen
class FightWon(Event):
    rule = "C22"


def must_stand(hero: Hero) -> Iterator[str]:
    if not hero.standing:
        yield f"{hero.name} is down"


def must_have_action(hero: Hero) -> Iterator[str]:
    """C8: one action a turn."""
    yield from must_stand(hero)
    if hero.acted:
        yield FOES_FIRST if hero.outpaced else f"{hero.name} has acted this round"


def must_have_turn(hero: Hero) -> Iterator[str]:
    """As `must_have_action`, but the second attack of an Action Surge will do."""
    if not hero.has_turn:
        yield from must_have_action(hero)


def must_be_fighting(state: State) -> Iterator[str]:
    if not state.living_foes:
        yield "there is no fight"


def must_live(state: State, foe: int) -> Iterator[str]:
    if state.foes[foe].hp <= 0:
        yield f"{state.foes[foe].name} is dead"


def spend_action(state: State, hero: int, **also: Any) -> State:
    """C22: outside a fight there are no turns. Whatever `also` changes on the hero is changed in the same copy."""
    return state.with_hero(hero, **{"acted": True, "surge": 0} | also if state.round else also)


def foes_in_reach(state: State, row: Rank) -> list[int]:
    """C7: melee reaches the other front row, and ranged attacks reach anyone who is not guarded (CA8)."""
    return state.foes_in("front") if row == "front" or state.guarded else state.living_foes


def heroes_in_reach(state: State, row: Rank) -> list[int]:
    return state.heroes_in("front") if row == "front" else state.standing


def fresh_round(state: State) -> State:
    """C8: whatever lasts until the next turn ends here."""
    state = state.with_every_hero(
        acted=False, outpaced=False, used_special=False, surge=0, persevering=False, resisting=False
    )
    state = state.with_foes(range(len(state.foes)), acted=False, turned=False)
    if state.visit.fog and state.house.fog != "room":
        state = state.with_visit(fog=False)
    return evolve(state, guided=False)


def foes_strike_first(state: State) -> State:
    """The heroes lose what is left of this round, and the foes have all of theirs."""
    return state.with_every_hero(acted=True, outpaced=True, surge=0).with_foes(state.living_foes, acted=False)


def settle(context: Now) -> None:
    state = context.state
    if state.living_foes:
        if not state.round:
            context.state = evolve(state, round=1)
        _step_up(context)
    elif state.round:
        context.state = evolve(fresh_round(state), round=0)
        if state.standing:
            context.emit(FightWon())
            _rise(context)


def _step_up(context: Now) -> None:
    """C7: when a front row has fallen, its back row steps up."""
    state = context.state
    if state.standing and not state.heroes_in("front"):
        context.state = state.with_heroes(state.standing, row="front")
        context.emit(Noted("party-steps-up", "C7"))
    if not state.foes_in("front"):
        context.state = context.state.with_foes(state.living_foes, row="front")
        if state.standing:
            context.emit(Noted("foes-step-up", "C7"))


def _rise(context: Now) -> None:
    """C22: those who are down get up when the fight is won."""
    for index, hero in enumerate(context.state.heroes):
        if not hero.standing and context.state.house.zero_hp == "down":
            context.state = context.state.with_hero(index, hp=context.book.basics.rise_hp)
            context.emit(Noted("rose", "C22", hero.name, amount=context.book.basics.rise_hp))


@frozen
class NextRound(Step):
    def run(self, context: Now) -> None:
        context.state = evolve(fresh_round(context.state), round=context.state.round + bool(context.state.round))


@frozen
class Wait(Action):
    """C8: a hero may always let their turn go."""

    plain = True

    hero: int

    def objections(self, book: Book, state: State) -> Iterator[str]:
        return must_have_turn(state.heroes[self.hero])

    def run(self, context: Now) -> None:
        context.state = spend_action(context.state, self.hero)
        context.emit(Noted("waited", "C8", context.state.heroes[self.hero].name))

    def caption(self, book: Book, state: State) -> Caption:
        return Caption(label="Wait", detail="Do nothing more this round.", shortcut="z", page=hero_card(self.hero))


@frozen
class Swap(Action):
    """C7: changing rows is free, but someone must take the spot, and with it any melee blow that was coming."""

    hero: int
    other: int

    def objections(self, book: Book, state: State) -> Iterator[str]:
        hero, other = state.heroes[self.hero], state.heroes[self.other]
        yield from must_have_action(hero)
        yield from must_stand(other)
        if hero.row == other.row:
            yield f"both are in the {hero.row} row"

    def run(self, context: Now) -> None:
        hero, other = context.state.heroes[self.hero], context.state.heroes[self.other]
        state = context.state.with_hero(self.hero, row=other.row).with_hero(self.other, row=hero.row)
        leaves, takes = (self.hero, self.other) if hero.row == "front" else (self.other, self.hero)
        facing = [foe for foe in state.foes_in("front") if state.foes[foe].mark == leaves]
        context.state = state.with_foes(facing, mark=takes)
        context.emit(Noted("swapped", "C7", hero.name, other.name))

    def caption(self, book: Book, state: State) -> Caption:
        other = state.heroes[self.other]
        return Caption(
            label="Swap rows",
            variant=other.name,
            cost="free",
            detail=f"Go to the {other.row} row, and still act. Melee blows fall on whoever is in front.",
            shortcut="s",
            page=hero_card(self.hero),
            target=hero_card(self.other),
        )
