"""M6: turns and rounds. Nothing here ends a round by itself: that is for a crawl or the game master."""

from collections.abc import Iterator

from attrs import evolve

from dungeon_tui.rules.might_mind_music import foe_traits
from dungeon_tui.rules.might_mind_music.book import Book
from dungeon_tui.rules.might_mind_music.state import Context, Foe, Hero, State, Step
from dungeon_tui.rules.might_mind_music.written.harm import Drop


def must_stand(hero: Hero) -> Iterator[str]:
    if not hero.standing:
        yield f"{hero.name} is dead"


def must_be_alive(foe: Foe) -> Iterator[str]:
    """An NPC that is at peace has left the fight, as a dead one has."""
    if not foe.alive:
        yield f"{foe.name} is dead"
    if foe.at_peace:
        yield f"{foe.name} is at peace"


def must_be_fighting(state: State) -> Iterator[str]:
    if not state.living_foes:
        yield "there is no fight"


def must_have_turn(state: State, hero: int) -> Iterator[str]:
    """Each hero acts once a round."""
    yield from must_stand(state.heroes[hero])
    if state.heroes[hero].acted:
        yield f"{state.heroes[hero].name} has acted this round"


def take_turn(context: Context, hero: int) -> None:
    """Outside a fight there are no turns, so the hero is free to act again."""
    context.state = context.state.with_hero(hero, acted=context.state.round > 0)


def waiting_foes(book: Book, state: State) -> list[int]:
    """The NPCs that have yet to strike in this round."""
    return [foe for foe in state.living_foes if foe_traits.blows_left(book, state, state.foes[foe]) > 0]


def settle(context: Context) -> None:
    """A fight is on for as long as some NPC is in it."""
    state = context.state
    if state.living_foes and not state.round:
        context.state = evolve(state, round=1)
    elif state.round and not state.living_foes:
        context.state = evolve(_with_turns_reset(state), round=0, talked=False)


def _with_turns_reset(state: State) -> State:
    return state.with_every_hero(acted=False).with_every_foe(blows=0)


class NextRound(Step):
    """The abilities that work as a round ends take effect, and then the next round begins."""

    def run(self, context: Context) -> None:
        state = context.state
        if state.round:
            for foe in state.living_foes:
                context.enqueue(*foe_traits.steps_at_round_end(state.foes[foe].abilities, foe, Drop))
            context.enqueue(BeginRound())


class BeginRound(Step):
    def run(self, context: Context) -> None:
        context.state = evolve(_with_turns_reset(context.state), round=context.state.round + 1)
