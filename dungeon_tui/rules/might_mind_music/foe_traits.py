"""Foes' traits, which this game calls special abilities. Three are written (M13 to M15), and the rest are ours (MA6).

Most of ours are effects. Here are the written three, and those that choose a target or bar a move.
"""

from collections.abc import Iterable, Iterator

from dungeon_tui.rules.might_mind_music import moments
from dungeon_tui.rules.might_mind_music.book import Ability, Book, Point
from dungeon_tui.rules.might_mind_music.state import Foe, Modifier, State

_WRITTEN: dict[Ability, str] = {"pack": "M13", "entitled": "M14", "hold": "M15"}


def rulebook_entry(ability: Ability) -> str:
    return _WRITTEN.get(ability, moments.TRAIT_RULE)


# The written abilities.


def pack_modifier(book: Book, state: State, foe: Foe) -> Modifier:
    """M13, as written: a Chihuaman gains Do in a pack, which is two or more of its kind alive."""
    if "pack" in foe.abilities and [state.foes[other].kind for other in state.living_foes].count(foe.kind) > 1:
        return "pack", book.abilities["pack"].size
    return "pack", 0


def hero_attack_modifier(book: Book, state: State, foe: Foe, coins: int) -> Modifier:
    """M14, as written: Kahreyn takes a coin from an attack on her that would have had this many."""
    if "entitled" not in foe.abilities:
        return foe.name, 0
    spare = max(coins - state.house.kahreyn_floor, 0)
    return foe.name, -min(book.abilities["entitled"].size, spare)


def must_not_be_held(state: State) -> Iterator[str]:
    """M15, as written: while a Cofed lives, nobody flees or sneaks."""
    for foe in state.foes_with("hold"):
        yield f"{foe.name} holds you"


# Our abilities that choose a target.


def heroes_struck(state: State, foe: Foe, target: int) -> tuple[int, ...]:
    if "sweep" in foe.abilities and state.standing:
        return tuple(state.standing)
    return (target,)


# Our abilities that bar a move.


def attackable_foes(state: State) -> list[int]:
    """A guarded NPC cannot be attacked for as long as an unguarded one is still fighting."""
    unguarded = [index for index in state.living_foes if "guarded" not in state.foes[index].abilities]
    return unguarded or state.living_foes


def must_be_unguarded(state: State, foe: int) -> Iterator[str]:
    if "guarded" in state.foes[foe].abilities and foe in state.living_foes and foe not in attackable_foes(state):
        yield "guarded by the others"


def must_be_stopped_by(foe: Foe, point: Point) -> Iterator[str]:
    if point == "armour" and "piercing" in foe.abilities:
        yield "it pierces"
    if point in ("mind", "music") and "heavy" in foe.abilities:
        yield "too heavy"


def must_be_heard(book: Book, state: State, audience: Iterable[Foe]) -> Iterator[str]:
    for foe in audience:
        if "deaf" in foe.abilities and not moments.DEAF_LISTEN.granted_by(book, state):
            yield f"{foe.name} is deaf"


def must_be_unwatched(book: Book, state: State) -> Iterator[str]:
    for foe in state.foes_with("watchful"):
        if not moments.WATCHERS_DOZE.granted_by(book, state):
            yield f"{foe.name} is watchful"


def burst_warning(state: State, foe: int) -> str:
    return "Its killer drops a rung." if "bursts" in state.foes[foe].abilities else ""
