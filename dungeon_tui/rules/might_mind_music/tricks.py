"""MA6: the special abilities that make something happen, on a blow, at a death or as a round ends."""

from functools import cache

from dungeon_tui.rules.core.events import Event
from dungeon_tui.rules.core.frozen import frozen
from dungeon_tui.rules.core.thrift import evolve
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

    def run(self, now: Now) -> None:
        hero = now.state.heroes[self.hero]
        best = max(STATS, key=lambda stat: hero.left[stat])
        if hero.standing and hero.left[best]:
            lose_point(now, self.hero, best)
            now.tell(Tricked("drain", now.state.foes[self.foe].name, hero.name, best.title()))


@frozen
class Snuff(Trick):
    def run(self, now: Now) -> None:
        if wax := min(now.book.abilities["snuffer"].size, now.state.candle):
            now.tell(Tricked("snuffer", now.state.foes[self.foe].name, lost=str(wax)))
            now.then(Burn(wax))


@frozen
class Steal(Trick):
    """The newest scroll is gone for good."""

    def run(self, now: Now) -> None:
        if scrolls := now.state.scrolls:
            now.state = evolve(now.state, scrolls=scrolls[:-1])
            now.tell(Tricked("thief", now.state.foes[self.foe].name, now.book.spells[scrolls[-1]].name))


@frozen
class Burst(Trick):
    """Its killer drops a rung, with no defence."""

    hero: int

    def run(self, now: Now) -> None:
        foe = now.state.foes[self.foe]
        if not foe.alive:
            now.tell(Tricked("bursts", foe.name, now.state.heroes[self.hero].name))
            now.then(Drop(self.hero, foe.known_as(now.book)))


@frozen
class Regrow(Trick):
    """It climbs a rung, if its last wound is old enough."""

    def run(self, now: Now) -> None:
        foe = now.state.foes[self.foe]
        if foe.rung and now.state.round - foe.hurt_in >= now.book.abilities["regrow"].size:
            now.state = now.state.with_foe(self.foe, rung=foe.rung - 1)
            now.tell(Tricked("regrow", foe.name))


@frozen
class Hatch(Trick):
    """The first of its company to have lain dead long enough is replaced."""

    def run(self, now: Now) -> None:
        state = now.state
        for place, fallen in enumerate(state.foes):
            if not fallen.alive and state.round - fallen.hurt_in >= now.book.abilities["brood"].size:
                born_with = now.book.foes[fallen.kind].abilities if fallen.kind else ()
                now.state = state.with_foe(place, rung=0, effects=(), abilities=born_with)
                now.tell(Tricked("brood", state.foes[self.foe].name, fallen.name))
                return


@frozen
class Dirge(Trick):
    """Every hero loses a point of Music. The first who has none drops a rung."""

    def run(self, now: Now) -> None:
        foe, heroes = now.state.foes[self.foe], now.state.heroes
        now.tell(Tricked("dirge", foe.name))
        silent = [hero for hero in now.state.standing if not heroes[hero].left.music]
        for hero in now.state.standing:
            lose_point(now, hero, "music")
        now.then(*(Drop(hero, foe.known_as(now.book)) for hero in silent[:1]))


_ON_A_HIT: dict[Ability, type[Trick]] = {"snuffer": Snuff, "thief": Steal}
_AS_A_ROUND_ENDS: dict[Ability, type[Trick]] = {"regrow": Regrow, "brood": Hatch, "dirge": Dirge}


def on_a_hit(special: tuple[Ability, ...], foe: int) -> list[Trick]:
    """What its successful attack does, whatever the defence."""
    return [_ON_A_HIT[ability](foe) for ability in special if ability in _ON_A_HIT]


@cache
def as_a_round_ends(special: tuple[Ability, ...], foe: int) -> list[Trick]:
    return [_AS_A_ROUND_ENDS[ability](foe) for ability in special if ability in _AS_A_ROUND_ENDS]
