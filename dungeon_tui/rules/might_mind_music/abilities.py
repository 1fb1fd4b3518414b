"""What an NPC's special ability does to the fight: M13 to M15, and those of our own foes (MA6)."""

from collections.abc import Iterable, Iterator

from attrs import frozen

from dungeon_tui.rules.core.events import Event
from dungeon_tui.rules.might_mind_music.book import STATS, Ability, Book, Point
from dungeon_tui.rules.might_mind_music.candle import Burn
from dungeon_tui.rules.might_mind_music.coins import Handful, shared_handful
from dungeon_tui.rules.might_mind_music.points import lose_point
from dungeon_tui.rules.might_mind_music.state import Foe, Now, State, Step


@frozen
class Drained(Event):
    rule = "MA6"
    foe: str
    hero: str
    stat: str


@frozen
class Snuffed(Event):
    rule = "MA6"
    foe: str
    wax: int


@frozen
class Regrown(Event):
    rule = "MA6"
    foe: str


def _size(book: Book, foe: Foe, ability: Ability) -> int:
    return book.abilities[ability].size if ability in foe.abilities else 0


def do(book: Book, state: State, foe: Foe) -> Handful:
    """M13: a pack is two or more of a kind alive, and counts before a hex. M18: a hex leaves Do at 1 or more."""
    coins = shared_handful("Do", foe.do)
    if "pack" in foe.abilities and [state.foes[other].kind for other in state.living_foes].count(foe.kind) > 1:
        coins = coins.shifted("pack", _size(book, foe, "pack"))
    if foe.rung:
        coins = coins.shifted("fury", _size(book, foe, "fury"))
    for effect in foe.effects:
        coins = coins.shifted(effect.source, max(effect.size, min(1 - coins.count, 0)))
    return coins


def defence(book: Book, state: State, foe: Foe) -> Handful:
    return do(book, state, foe).shifted("plated", _size(book, foe, "plated"))


def attack_on(book: Book, state: State, foe: Foe, coins: Handful) -> Handful:
    """M14: Kahreyn takes a coin from attacks on her."""
    spare = max(coins.count - state.house.kahreyn_floor, 0)
    return coins.shifted(foe.name, -min(_size(book, foe, "entitled"), spare))


def spell_on(book: Book, foe: Foe, coins: Handful) -> Handful:
    return coins.shifted("warded", -_size(book, foe, "warded"))


def defence_against(book: Book, foe: Foe, coins: Handful) -> Handful:
    return coins.shifted("crushed", -_size(book, foe, "crushing"))


def rungs_taken(book: Book, foe: Foe) -> int:
    return 1 + _size(book, foe, "savage")


def blows_left(book: Book, state: State, foe: Foe) -> int:
    return 1 + _size(book, foe, "frenzy") + state.temper - foe.blows


def must_be_stopped_by(foe: Foe, point: Point) -> Iterator[str]:
    if point == "armour" and "piercing" in foe.abilities:
        yield "it pierces"
    if point in ("mind", "music") and "heavy" in foe.abilities:
        yield "too heavy"


def must_not_be_held(state: State) -> Iterator[str]:
    """M15: while a Cofed lives, nobody flees or sneaks."""
    yield from (f"{foe.name} holds you" for foe in state.foes_with("hold"))


def must_be_heard(audience: Iterable[Foe]) -> Iterator[str]:
    yield from (f"{foe.name} is deaf" for foe in audience if "deaf" in foe.abilities)


def must_be_unwatched(state: State) -> Iterator[str]:
    yield from (f"{foe.name} is watchful" for foe in state.foes_with("watchful"))


def must_be_unguarded(state: State, foe: int) -> Iterator[str]:
    if foe in state.living_foes and foe not in state.unguarded:
        yield "guarded by the others"


@frozen
class Drain(Step):
    """A draining blow that costs a rung takes a point of the best stat too."""

    foe: int
    hero: int

    def run(self, now: Now) -> None:
        foe, hero = now.state.foes[self.foe], now.state.heroes[self.hero]
        best = max(STATS, key=lambda stat: hero.left[stat])
        if "drain" in foe.abilities and hero.standing and hero.left[best]:
            lose_point(now, self.hero, best)
            now.tell(Drained(foe.name, hero.name, best.title()))


@frozen
class Snuff(Step):
    """A snuffer's successful attack costs candle, whatever the defence."""

    foe: int

    def run(self, now: Now) -> None:
        foe = now.state.foes[self.foe]
        if "snuffer" in foe.abilities and (wax := min(_size(now.book, foe, "snuffer"), now.state.candle)):
            now.tell(Snuffed(foe.name, wax))
            now.then(Burn(wax))


def regrow(now: Now) -> None:
    """As a round ends, those that regrow climb a rung if their last wound is old enough."""
    for index in now.state.living_foes:
        foe = now.state.foes[index]
        if "regrow" in foe.abilities and foe.rung and now.state.round - foe.hurt_in >= _size(now.book, foe, "regrow"):
            now.state = now.state.with_foe(index, rung=foe.rung - 1)
            now.tell(Regrown(foe.name))
