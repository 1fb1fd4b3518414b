"""M6: turns and rounds. Nothing here ends a round by itself: that is for a crawl or the game master."""

from collections.abc import Iterator, Sequence

from attrs import frozen

from dungeon_tui.rules.core.effects.running import end_span
from dungeon_tui.rules.core.effects.vocabulary import Occasion
from dungeon_tui.rules.core.errors import NO_FIGHT
from dungeon_tui.rules.might_mind_music import moments
from dungeon_tui.rules.might_mind_music.book import Book
from dungeon_tui.rules.might_mind_music.state import Action, Context, Foe, Hero, HeroEvent, State, Step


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
        yield NO_FIGHT


def must_have_turn(state: State, hero: int) -> Iterator[str]:
    """Each hero acts once a round."""
    yield from must_stand(state.heroes[hero])
    if state.heroes[hero].acted:
        yield f"{state.heroes[hero].name} has acted this round"


def take_turn(context: Context, hero: int) -> None:
    """Outside a fight there are no turns, so the hero is free to act again."""
    context.state = context.state.with_hero(hero, acted=context.state.round > 0)


class Waited(HeroEvent):
    rule = "M6"


@frozen
class Wait(Action):
    hero: int

    def objections(self, book: Book, state: State) -> Iterator[str]:
        return must_have_turn(state, self.hero)

    def run(self, context: Context) -> None:
        take_turn(context, self.hero)
        context.emit(Waited(context.state.heroes[self.hero].name))


def blows_in_a_round(book: Book, state: State, foe: int) -> int:
    """An NPC strikes once, and more often as tempers rise (MA11)."""
    return moments.BLOWS.value(book, state, 1 + state.temper, Occasion(foe=foe))


def has_a_blow_left(book: Book, state: State, foe: int) -> bool:
    return state.foes[foe].blows < blows_in_a_round(book, state, foe)


def is_single_file(book: Book, state: State) -> bool:
    return state.ground != "" and book.grounds[state.ground].single_file


def within_reach(book: Book, state: State) -> Sequence[int]:
    """MA3: in single file, only the first NPC can reach the party."""
    return state.living_foes[:1] if is_single_file(book, state) else state.living_foes


def next_to_strike(book: Book, state: State) -> int | None:
    for foe in within_reach(book, state):
        if has_a_blow_left(book, state, foe):
            return foe
    return None


def will_strike(book: Book, state: State, foe: int) -> bool:
    """Whether this NPC will still strike in this round."""
    return foe in within_reach(book, state) and has_a_blow_left(book, state, foe)


def settle(context: Context) -> None:
    """A fight is on for as long as some NPC is in it."""
    state = context.state
    if state.living_foes and not state.round:
        context.state = state.changed(round=1)
    elif state.round and not state.living_foes:
        context.state = _with_turns_reset(state).changed(round=0, talked=False, braced=False, standing_order=())
        end_span(context, "round")


def _with_turns_reset(state: State) -> State:
    return state.with_every_hero(acted=False).with_every_foe(blows=0)


class NextRound(Step):
    def run(self, context: Context) -> None:
        if context.state.round and context.state.living_foes:
            moments.ROUND_ENDS.happen(context)
            context.enqueue(BeginRound())


class BeginRound(Step):
    def run(self, context: Context) -> None:
        end_span(context, "round")
        context.state = _with_turns_reset(context.state).changed(round=context.state.round + 1, braced=False)
        moments.ROUND_STARTS.happen(context)
