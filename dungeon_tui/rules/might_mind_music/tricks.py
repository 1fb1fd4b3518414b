"""MA6: the special abilities that make something happen, on a blow, at a death or as a round ends."""

from functools import cache

from attrs import evolve, frozen

from dungeon_tui.rules.core.events import Event
from dungeon_tui.rules.might_mind_music.book import STATS, Ability
from dungeon_tui.rules.might_mind_music.candle import Burn
from dungeon_tui.rules.might_mind_music.harm import Drop
from dungeon_tui.rules.might_mind_music.points import lose_point
from dungeon_tui.rules.might_mind_music.state import Now, Step


@frozen
class Tricked(Event):
    """`upon` is the hero, NPC or scroll that it happened to, and `lost` what it cost."""

    rule = "MA6"
    ability: Ability
    foe: str
    upon: str = ""
    lost: str = ""

    @property
    def cue(self) -> str:
        return f"trick-{self.ability}"


@frozen
class Trick(Step):
    foe: int


@frozen
class Drain(Trick):
    """A blow that costs a rung takes a point of the best stat too."""

    hero: int

    def run(self, context: Now) -> None:
        hero = context.state.heroes[self.hero]
        best = max(STATS, key=lambda stat: hero.left[stat])
        if hero.standing and hero.left[best]:
            lose_point(context, self.hero, best)
            context.emit(Tricked("drain", context.state.foes[self.foe].name, hero.name, best.title()))


@frozen
class Snuff(Trick):
    def run(self, context: Now) -> None:
        if wax := min(context.book.abilities["snuffer"].size, context.state.candle):
            context.emit(Tricked("snuffer", context.state.foes[self.foe].name, lost=str(wax)))
            context.enqueue(Burn(wax))


@frozen
class Steal(Trick):
    """The newest scroll is gone for good."""

    def run(self, context: Now) -> None:
        if scrolls := context.state.scrolls:
            context.state = evolve(context.state, scrolls=scrolls[:-1])
            context.emit(Tricked("thief", context.state.foes[self.foe].name, context.book.spells[scrolls[-1]].name))


@frozen
class Burst(Trick):
    """Its killer drops a rung, with no defence."""

    hero: int

    def run(self, context: Now) -> None:
        foe = context.state.foes[self.foe]
        if not foe.alive:
            context.emit(Tricked("bursts", foe.name, context.state.heroes[self.hero].name))
            context.enqueue(Drop(self.hero, foe.known_as(context.book)))


@frozen
class Regrow(Trick):
    """It climbs a rung, if its last wound is old enough."""

    def run(self, context: Now) -> None:
        foe = context.state.foes[self.foe]
        if foe.rung and context.state.round - foe.hurt_in >= context.book.abilities["regrow"].size:
            context.state = context.state.with_foe(self.foe, rung=foe.rung - 1)
            context.emit(Tricked("regrow", foe.name))


@frozen
class Hatch(Trick):
    """The first of its company to have lain dead long enough is replaced."""

    def run(self, context: Now) -> None:
        state = context.state
        for place, fallen in enumerate(state.foes):
            if not fallen.alive and state.round - fallen.hurt_in >= context.book.abilities["brood"].size:
                born_with = context.book.foes[fallen.kind].abilities if fallen.kind else ()
                context.state = state.with_foe(place, rung=0, effects=(), abilities=born_with)
                context.emit(Tricked("brood", state.foes[self.foe].name, fallen.name))
                return


@frozen
class Dirge(Trick):
    """Every hero loses a point of Music. The first who has none drops a rung."""

    def run(self, context: Now) -> None:
        foe, heroes = context.state.foes[self.foe], context.state.heroes
        context.emit(Tricked("dirge", foe.name))
        silent = [hero for hero in context.state.standing if not heroes[hero].left.music]
        for hero in context.state.standing:
            lose_point(context, hero, "music")
        context.enqueue(*(Drop(hero, foe.known_as(context.book)) for hero in silent[:1]))


_ON_A_HIT: dict[Ability, type[Trick]] = {"snuffer": Snuff, "thief": Steal}
_AS_A_ROUND_ENDS: dict[Ability, type[Trick]] = {"regrow": Regrow, "brood": Hatch, "dirge": Dirge}


def on_a_hit(special: tuple[Ability, ...], foe: int) -> list[Trick]:
    """What its successful attack does, whatever the defence."""
    return [_ON_A_HIT[ability](foe) for ability in special if ability in _ON_A_HIT]


@cache
def as_a_round_ends(special: tuple[Ability, ...], foe: int) -> list[Trick]:
    return [_AS_A_ROUND_ENDS[ability](foe) for ability in special if ability in _AS_A_ROUND_ENDS]
