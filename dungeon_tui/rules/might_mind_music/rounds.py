"""How a crawl runs a round: whom the NPCs strike (MA3), and how their tempers rise (MA11)."""

from collections.abc import Iterator
from functools import cache

from attrs import evolve, frozen

from dungeon_tui.rules.core.events import Event
from dungeon_tui.rules.might_mind_music.abilities import blows_left
from dungeon_tui.rules.might_mind_music.book import Book
from dungeon_tui.rules.might_mind_music.candle import Burn
from dungeon_tui.rules.might_mind_music.fight import NextRound, Strike
from dungeon_tui.rules.might_mind_music.orders import repeated
from dungeon_tui.rules.might_mind_music.state import Now, State, Step


@frozen
class TempersRose(Event):
    rule = "MA11"
    effect: str


def tempers(book: Book, state: State) -> str:
    """What they have come to: `2 more blows, 2 rungs harder`."""
    blows, rungs = state.temper, state.temper * book.rooms.temper_rungs
    harder = f", {rungs} rung{'s' * (rungs > 1)} harder" if rungs else ""
    return f"{blows} more blow{'s' * (blows > 1)}{harder}"


def victim(state: State, foe: int) -> int:
    """The NPCs share the party out in marching order, and a second blow goes to the next in line."""
    standing = state.standing
    if "bully" in state.foes[foe].abilities:
        return max(standing, key=lambda hero: (state.heroes[hero].rung, -state.heroes[hero].left.might))
    return standing[(state.living_foes.index(foe) + state.foes[foe].blows) % len(standing)]


def strikers(book: Book, state: State) -> Iterator[int]:
    """The NPCs that will still strike in this round."""
    single_file = state.ground and book.grounds[state.ground].single_file
    for foe in state.living_foes[:1] if single_file else state.living_foes:
        if blows_left(book, state, state.foes[foe]) > 0:
            yield foe


def next_in_fight(book: Book, state: State, kin: str) -> Step | None:
    """M6: the heroes, then the NPCs, then the next round."""
    if state.yet_to_act:
        return repeated(book, state, state.yet_to_act[0], kin) if state.repeat else None
    for foe in strikers(book, state):
        return _strike(foe, victim(state, foe), modifier=book.coins.dark * state.dark, edge="dark")
    return EndRound()


_strike = cache(Strike)


@frozen
class EndRound(Step):
    """MA11: a fight that drags on turns against the party."""

    def run(self, context: Now) -> None:
        if context.state.round % context.book.rooms.patience == 0:
            context.state = evolve(context.state, temper=context.state.temper + 1)
            context.emit(TempersRose(tempers(context.book, context.state)))
        context.enqueue(NextRound(), Burn(context.book.wax.round))
