"""Foes' traits, which this game calls special abilities. Three are written (M13 to M15), and the rest are ours (MA6).

The written rules ask this module for numbers, objections and steps. It imports none of them, so a trait that costs a
hero a rung is handed the step that does it.
"""

from collections.abc import Callable, Iterable, Iterator

from attrs import evolve, frozen

from dungeon_tui.rules.core.events import Event
from dungeon_tui.rules.might_mind_music.book import STATS, Ability, Book, Point
from dungeon_tui.rules.might_mind_music.candle import shorten_candle
from dungeon_tui.rules.might_mind_music.state import Context, Foe, Modifier, Modifiers, State, Step

MakeDrop = Callable[[int, str], Step]  # given a hero and a cause, the step in which they drop a rung

_WRITTEN: dict[Ability, str] = {"pack": "M13", "entitled": "M14", "hold": "M15"}


def rulebook_entry(ability: Ability) -> str:
    return _WRITTEN.get(ability, "MA6")


def _size(book: Book, foe: Foe, ability: Ability) -> int:
    """The ability's number, or 0 if this NPC has not got it."""
    return book.abilities[ability].size if ability in foe.abilities else 0


# The written abilities.


def _is_in_a_pack(state: State, foe: Foe) -> bool:
    """M13, as written: a Chihuaman gains Do in a pack, which is two or more of its kind alive."""
    return [state.foes[other].kind for other in state.living_foes].count(foe.kind) > 1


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


# Our abilities that change a number.


def do_modifiers(book: Book, state: State, foe: Foe) -> Modifiers:
    """What is added to every throw of its Do: the written pack (M13), and then our fury."""
    modifiers: Modifiers = ()
    if "pack" in foe.abilities and _is_in_a_pack(state, foe):
        modifiers += (("pack", book.abilities["pack"].size),)
    if "fury" in foe.abilities and foe.rung > 0:
        modifiers += (("fury", book.abilities["fury"].size),)
    return modifiers


def npc_defence_modifier(book: Book, foe: Foe) -> Modifier:
    return "plated", _size(book, foe, "plated")


def hero_defence_modifier(book: Book, foe: Foe) -> Modifier:
    return "crushed", -_size(book, foe, "crushing")


def spell_modifier(book: Book, foe: Foe) -> Modifier:
    return "warded", -_size(book, foe, "warded")


def rungs_per_blow(book: Book, state: State, foe: Foe) -> int:
    """A blow costs more if the NPC is savage, and may as tempers rise (MA11)."""
    return 1 + _size(book, foe, "savage") + state.temper * book.rooms.temper_rungs


def blows_left(book: Book, state: State, foe: Foe) -> int:
    """An NPC strikes more often in a round if it has frenzy, and as tempers rise (MA11)."""
    return 1 + _size(book, foe, "frenzy") + state.temper - foe.blows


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


def must_be_heard(audience: Iterable[Foe]) -> Iterator[str]:
    for foe in audience:
        if "deaf" in foe.abilities:
            yield f"{foe.name} is deaf"


def must_be_unwatched(state: State) -> Iterator[str]:
    for foe in state.foes_with("watchful"):
        yield f"{foe.name} is watchful"


# Our abilities that make something happen.


def steps_on_hit(abilities: tuple[Ability, ...], foe: int) -> Iterator[Step]:
    """What the NPC's successful attack does, whether or not the hero defends."""
    for ability in abilities:
        if ability == "snuffer":
            yield Snuff(foe)
        elif ability == "thief":
            yield Steal(foe)


def steps_on_blow_taken(abilities: tuple[Ability, ...], foe: int, hero: int) -> Iterator[Step]:
    if "drain" in abilities:
        yield Drain(foe, hero)


def steps_on_wound(abilities: tuple[Ability, ...], foe: int, attacker: int, drop: MakeDrop) -> Iterator[Step]:
    if "bursts" in abilities:
        yield Burst(foe, attacker, drop)


def steps_at_round_end(abilities: tuple[Ability, ...], foe: int, drop: MakeDrop) -> Iterator[Step]:
    for ability in abilities:
        if ability == "regrow":
            yield Regrow(foe)
        elif ability == "brood":
            yield Hatch(foe)
        elif ability == "dirge":
            yield Dirge(foe, drop)


@frozen
class Tricked(Event):
    """An ability took effect."""

    rule = "MA6"
    ability: Ability
    foe: str
    upon: str = ""  # the hero, NPC or scroll that it happened to
    lost: str = ""  # what it cost

    @property
    def cue(self) -> str:
        return f"trick-{self.ability}"


@frozen
class Snuff(Step):
    foe: int

    def run(self, context: Context) -> None:
        if wax := min(context.book.abilities["snuffer"].size, context.state.candle):
            context.emit(Tricked("snuffer", context.state.foes[self.foe].name, lost=str(wax)))
            shorten_candle(context, wax)


@frozen
class Steal(Step):
    """The newest scroll is gone for good."""

    foe: int

    def run(self, context: Context) -> None:
        if scrolls := context.state.scrolls:
            context.state = evolve(context.state, scrolls=scrolls[:-1])
            context.emit(Tricked("thief", context.state.foes[self.foe].name, context.book.spells[scrolls[-1]].name))


@frozen
class Drain(Step):
    """A blow that costs a rung takes a point of the best stat too."""

    foe: int
    hero: int

    def run(self, context: Context) -> None:
        hero = context.state.heroes[self.hero]
        best = max(STATS, key=lambda stat: hero.left[stat])
        if hero.standing and hero.left[best]:
            context.state = context.state.with_point_lost(self.hero, best)
            context.emit(Tricked("drain", context.state.foes[self.foe].name, hero.name, best.title()))


@frozen
class Burst(Step):
    """If the wound killed it, its attacker drops a rung, with no defence."""

    foe: int
    attacker: int
    drop: MakeDrop

    def run(self, context: Context) -> None:
        foe = context.state.foes[self.foe]
        if not foe.alive:
            context.emit(Tricked("bursts", foe.name, context.state.heroes[self.attacker].name))
            context.enqueue(self.drop(self.attacker, foe.unnumbered_name(context.book)))


@frozen
class Regrow(Step):
    """It climbs a rung, if its last wound is old enough."""

    foe: int

    def run(self, context: Context) -> None:
        foe = context.state.foes[self.foe]
        if foe.rung and context.state.round - foe.hurt_in >= context.book.abilities["regrow"].size:
            context.state = context.state.with_foe(self.foe, rung=foe.rung - 1)
            context.emit(Tricked("regrow", foe.name))


@frozen
class Hatch(Step):
    """The first NPC that has been dead for long enough is replaced by a new one of its kind."""

    foe: int

    def run(self, context: Context) -> None:
        state = context.state
        for index, fallen in enumerate(state.foes):
            if not fallen.alive and state.round - fallen.hurt_in >= context.book.abilities["brood"].size:
                born_with = context.book.foes[fallen.kind].abilities if fallen.kind else ()
                context.state = state.with_foe(index, rung=0, effects=(), abilities=born_with)
                context.emit(Tricked("brood", state.foes[self.foe].name, fallen.name))
                return


@frozen
class Dirge(Step):
    """Every hero loses a point of Music. The first who has none to lose drops a rung."""

    foe: int
    drop: MakeDrop

    def run(self, context: Context) -> None:
        state = context.state
        foe = state.foes[self.foe]
        context.emit(Tricked("dirge", foe.name))
        without_music = [hero for hero in state.standing if not state.heroes[hero].left.music]
        for hero in state.standing:
            context.state = context.state.with_point_lost(hero, "music")
        if without_music:
            context.enqueue(self.drop(without_music[0], foe.unnumbered_name(context.book)))
