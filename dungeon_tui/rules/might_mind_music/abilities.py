"""The numbers that an NPC's special ability changes, and the moves that it bars: M13 to M15, and our own (MA6)."""

from collections.abc import Iterable, Iterator

from dungeon_tui.rules.core.memo import cache_per_book
from dungeon_tui.rules.might_mind_music.book import Ability, Book, Point
from dungeon_tui.rules.might_mind_music.coins import Handful, shared_handful
from dungeon_tui.rules.might_mind_music.state import Foe, Shifts, State


def _size(book: Book, foe: Foe, ability: Ability) -> int:
    return book.abilities[ability].size if ability in foe.abilities else 0


def do(book: Book, state: State, foe: Foe) -> Handful:
    """M13: a pack is two or more of a kind alive."""
    pack = "pack" in foe.abilities and [state.foes[other].kind for other in state.living_foes].count(foe.kind) > 1
    return _do(book, foe.do, pack, foe.rung > 0 and "fury" in foe.abilities, foe.shifts)


@cache_per_book
def _do(book: Book, score: int, in_a_pack: bool, furious: bool, spells: Shifts) -> Handful:
    """M13: a pack counts before a hex. M18: a hex leaves Do at 1 or more."""
    coins = shared_handful("Do", score)
    if in_a_pack:
        coins = coins.shifted("pack", book.abilities["pack"].size)
    if furious:
        coins = coins.shifted("fury", book.abilities["fury"].size)
    for source, size in spells:
        coins = coins.shifted(source, max(size, min(1 - coins.count, 0)))
    return coins


def defence(book: Book, state: State, foe: Foe) -> Handful:
    return do(book, state, foe).shifted("plated", _size(book, foe, "plated"))


def attack_on(book: Book, state: State, foe: Foe, coins: Handful) -> Handful:
    """M14: Kahreyn takes a coin from attacks on her."""
    if "entitled" not in foe.abilities:
        return coins
    spare = max(coins.count - state.house.kahreyn_floor, 0)
    return coins.shifted(foe.name, -min(_size(book, foe, "entitled"), spare))


def spell_on(book: Book, foe: Foe, coins: Handful) -> Handful:
    return coins.shifted("warded", -_size(book, foe, "warded"))


def defence_against(book: Book, foe: Foe, coins: Handful) -> Handful:
    return coins.shifted("crushed", -_size(book, foe, "crushing"))


def rungs_taken(book: Book, state: State, foe: Foe) -> int:
    return 1 + _size(book, foe, "savage") + state.temper * book.rooms.temper_rungs


def blows_left(book: Book, state: State, foe: Foe) -> int:
    return 1 + _size(book, foe, "frenzy") + state.temper - foe.blows


def must_be_stopped_by(foe: Foe, point: Point) -> Iterator[str]:
    if point == "armour" and "piercing" in foe.abilities:
        yield "it pierces"
    if point in ("mind", "music") and "heavy" in foe.abilities:
        yield "too heavy"


def must_not_be_held(state: State) -> Iterator[str]:
    """M15: while a Cofed lives, nobody flees or sneaks."""
    for foe in state.foes_with("hold"):
        yield f"{foe.name} holds you"


def must_be_heard(audience: Iterable[Foe]) -> Iterator[str]:
    yield from (f"{foe.name} is deaf" for foe in audience if "deaf" in foe.abilities)


def must_be_unwatched(state: State) -> Iterator[str]:
    yield from (f"{foe.name} is watchful" for foe in state.foes_with("watchful"))


def must_be_unguarded(state: State, foe: int) -> Iterator[str]:
    if foe in state.living_foes and foe not in state.unguarded:
        yield "guarded by the others"
