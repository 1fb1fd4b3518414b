"""C8, C22: turns and rounds, and how a fight starts and ends."""

from collections.abc import Iterator
from typing import Any

from attrs import frozen

from dungeon_tui.rules.core.effects.running import end_span
from dungeon_tui.rules.core.effects.vocabulary import Occasion
from dungeon_tui.rules.core.events import Event
from dungeon_tui.rules.core.views import Caption, hero_card
from dungeon_tui.rules.crawler import moments
from dungeon_tui.rules.crawler.book import Book
from dungeon_tui.rules.crawler.events import Noted
from dungeon_tui.rules.crawler.state import Action, Context, Foe, State, Step
from dungeon_tui.rules.crawler.written.objections import must_have_turn
from dungeon_tui.rules.crawler.written.rows import fill_front_rows

ALONE = "alone"  # among what has been done in a room


class FightWon(Event):
    rule = "C22"


def arrive(context: Context, foes: tuple[Foe, ...]) -> None:
    """Foes join the fight, or start one."""
    before = context.state
    context.state = before.with_changes(foes=before.foes + foes, round=before.round or 1)
    for foe in range(len(before.foes), len(context.state.foes)):
        moments.FOE_APPEARS.happen(context, Occasion(foe=foe))
    if not before.round:
        moments.FIGHT_STARTS.happen(context)
        moments.ROUND_STARTS.happen(context)


@frozen
class Appear(Step):
    foe: Foe
    others: tuple[Foe, ...] = ()  # those who come with it

    def run(self, context: Context) -> None:
        arrive(context, (self.foe, *self.others))


def spend_action(state: State, hero: int, **changes: Any) -> State:
    """Use up the hero's action, and make any other `changes` to them. Outside a fight there are no turns (C22)."""
    if state.round:
        changes = {"acted": True, "surge": 0} | changes
    return state.with_hero(hero, **changes)


def clear_round_effects(state: State) -> State:
    """Everyone gets their turn back, and whatever lasts for one round ends."""
    state = state.with_every_hero(
        acted=False, outpaced=False, used_special=False, surge=0, persevering=False, resisting=False
    )
    state = state.with_every_foe(acted=False, turned=False)
    if state.visit.fog and state.house.fog != "room":
        state = state.with_visit(fog=False)
    return state.with_changes(guided=False) if state.guided else state


def foes_strike_first(state: State) -> State:
    """The heroes lose what is left of this round, and the foes have all of theirs."""
    return state.with_every_hero(acted=True, outpaced=True, surge=0).with_foes(state.living_foes, acted=False)


def settle(context: Context) -> None:
    """After every action, start the fight, fill its empty front rows or end it, as the state calls for."""
    state = context.state
    if state.living_foes:
        if not state.round:
            context.state = state.with_changes(round=1)
        fill_front_rows(context)
    elif state.round:
        context.state = clear_round_effects(state).with_changes(round=0)
        end_span(context, "round")
        if state.standing:
            context.emit(FightWon())
            _raise_fallen_heroes(context)


def _raise_fallen_heroes(context: Context) -> None:
    """C22: those who are down get up when the fight is won."""
    for index, hero in enumerate(context.state.heroes):
        if not hero.standing and context.state.house.zero_hp == "down":
            context.state = context.state.with_hero(index, hp=context.book.basics.rise_hp)
            context.emit(Noted("rose", "C22", hero.name, amount=context.book.basics.rise_hp))


def last_foe_wavers(book: Book, state: State) -> bool:
    """CA8: whether the foes are down to one, and some effect has yet to hear of it. A table asks for itself."""
    if len(state.living_foes) != 1 or state.visit.coming or not state.roused or ALONE in state.visit.done:
        return False
    return bool(moments.FOE_ALONE.ready(book, state, Occasion(foe=state.living_foes[0])))


def others_can_finish(book: Book, state: State) -> bool:
    """CA12: whether a foe that just survives a blow can be left to a hero who has yet to act. A boss cannot."""
    has_boss = any(state.foes[foe].is_boss(book) for foe in state.living_foes)
    return not has_boss and any(hero.has_turn for hero in state.heroes)


class FoeLeftAlone(Step):
    def run(self, context: Context) -> None:
        context.state = context.state.with_done(ALONE)
        moments.FOE_ALONE.happen(context, Occasion(foe=context.state.living_foes[0]))


class NextRound(Step):
    def run(self, context: Context) -> None:
        if context.state.round:
            moments.ROUND_ENDS.happen(context)
        context.enqueue(BeginRound())


class BeginRound(Step):
    def run(self, context: Context) -> None:
        context.state = clear_round_effects(context.state)
        end_span(context, "round")
        # A game master can force a new round outside a fight, where rounds are not counted.
        if not context.state.round:
            return
        context.state = context.state.with_changes(round=context.state.round + 1)
        for index in context.state.standing:
            hero = context.state.heroes[index]
            if hero.stunned_in == context.state.round:
                context.state = context.state.with_hero(index, acted=True)
                context.emit(Noted("stunned", "CA8", hero.name))
        if context.state.living_foes:
            moments.ROUND_STARTS.happen(context)


@frozen
class Wait(Action):
    """C8: a hero may always let their turn go."""

    plain = True

    hero: int

    def objections(self, book: Book, state: State) -> Iterator[str]:
        return must_have_turn(state.heroes[self.hero])

    def run(self, context: Context) -> None:
        context.state = spend_action(context.state, self.hero)
        context.emit(Noted("waited", "C8", context.state.heroes[self.hero].name))

    def caption(self, book: Book, state: State) -> Caption:
        return Caption(label="Wait", detail="Do nothing more this round.", shortcut="z", page=hero_card(self.hero))
