"""How a crawl runs a round: whom the NPCs strike (MA3), and the party's repeated orders (MA4)."""

from collections.abc import Iterator
from functools import cache

from dungeon_tui.rules.core.events import Event
from dungeon_tui.rules.core.frozen import frozen
from dungeon_tui.rules.core.thrift import evolve
from dungeon_tui.rules.core.views import Caption
from dungeon_tui.rules.might_mind_music.abilities import blows_left
from dungeon_tui.rules.might_mind_music.attempts import attacks
from dungeon_tui.rules.might_mind_music.book import Book
from dungeon_tui.rules.might_mind_music.candle import Burn
from dungeon_tui.rules.might_mind_music.fight import NextRound, Strike
from dungeon_tui.rules.might_mind_music.state import Action, Now, Repeat, State, Step


@frozen
class TempersRose(Event):
    rule = "MA11"
    effect: str


def tempers(book: Book, state: State) -> str:
    """What they have come to: `+2 blows, +2 rungs a blow`."""
    blows, rungs = state.temper, state.temper * book.rooms.temper_rungs
    harder = f", +{rungs} rung{'s' * (rungs > 1)} a blow" if rungs else ""
    return f"+{blows} blow{'s' * (blows > 1)}{harder}"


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
        return _order(book, state, state.yet_to_act[0], kin) if state.repeat else None
    for foe in strikers(book, state):
        return _strike(foe, victim(state, foe), modifier=book.coins.dark * state.dark, edge="dark")
    return EndRound()


_strike = cache(Strike)


def has_news(book: Book, state: State) -> bool:
    """Whether repeated orders must stop. It cannot matter until the NPCs have had their turn."""
    repeat = state.repeat
    if repeat is None or (state.living_foes and not state.yet_to_act):
        return False
    return state.round >= repeat.until or repeat.seen != _seen(book, state)


def _seen(book: Book, state: State) -> tuple[int, ...]:
    """Everything that a player would want to react to."""
    seen: list[int] = []
    for hero in state.heroes:
        seen += hero.rung, hero.left.might
    for foe in state.foes:
        seen.append(foe.rung)
    return *seen, int(state.dark), int(state.candle <= book.wax.low)


def quarry(state: State, hero: int) -> int:
    """The NPC that a hero last attacked, or else the first that they can."""
    last = state.heroes[hero].quarry
    open_to_attack = state.unguarded
    return last if last in open_to_attack else open_to_attack[0]


def _order(book: Book, state: State, hero: int, kin: str) -> Step:
    bare, _ = attacks(book, hero, (quarry(state, hero),), kin, False, state.heroes[hero].means, state.ground)
    return bare[0].feat


@frozen
class EndRound(Step):
    """MA11: a fight that drags on turns against the party."""

    def run(self, now: Now) -> None:
        if now.state.round % now.book.rooms.patience == 0:
            now.state = evolve(now.state, temper=now.state.temper + 1)
            now.tell(TempersRose(tempers(now.book, now.state)))
        now.then(NextRound(), Burn(now.book.wax.round))


@frozen
class StopRepeating(Step):
    def run(self, now: Now) -> None:
        now.state = evolve(now.state, repeat=None)


@frozen
class FightOn(Action):
    """Each hero attacks the NPC that they last did, or else the first that they can, until something changes."""

    def run(self, now: Now) -> None:
        until = now.state.round + now.book.rooms.repeat_rounds
        now.state = evolve(now.state, repeat=Repeat(_seen(now.book, now.state), until))

    def caption(self, book: Book, state: State) -> Caption:
        return Caption(
            label="Fight on",
            note="until something changes",
            detail=f"All attack their last target, for up to {book.rooms.repeat_rounds} rounds. Spends no points.",
            shortcut="r",
        )
