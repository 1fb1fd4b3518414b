"""M2, M12: down the ladders of health, and up again."""

from dungeon_tui.rules.core.events import Deed, Event
from dungeon_tui.rules.core.frozen import frozen
from dungeon_tui.rules.core.thrift import evolve
from dungeon_tui.rules.might_mind_music.state import RUNGS, Now, Step


@frozen
class Dropped(Event):
    rule = "M2"
    hero: str
    health: str
    rungs: int

    @property
    def cue(self) -> str:
        return "died" if self.health == "Dead" else "dropped"

    @property
    def deed(self) -> Deed:
        return Deed(self.hero, "rungs lost", self.rungs)


@frozen
class Climbed(Event):
    rule = "M2"
    hero: str
    health: str


@frozen
class Wounded(Event):
    rule = "M12"
    hero: str
    foe: str
    alive: bool

    @property
    def cue(self) -> str:
        return "wounded" if self.alive else "slain"

    @property
    def deed(self) -> Deed:
        return Deed(self.hero, "hits")


@frozen
class Drop(Step):
    hero: int
    cause: str
    rungs: int = 1

    def run(self, now: Now) -> None:
        hero = now.state.heroes[self.hero]
        if hero.standing:
            rung = hero.below(self.rungs)
            now.state = evolve(now.state.with_hero(self.hero, rung=rung), felled_by=self.cause)
            now.tell(Dropped(hero.name, RUNGS[rung], rung - hero.rung))


@frozen
class Climb(Step):
    """A rung back, for the living."""

    hero: int

    def run(self, now: Now) -> None:
        hero = now.state.heroes[self.hero]
        if hero.standing and hero.rung:
            now.state = now.state.with_hero(self.hero, rung=hero.rung - 1)
            now.tell(Climbed(hero.name, now.state.heroes[self.hero].health))


@frozen
class Wound(Step):
    foe: int
    by: int

    def run(self, now: Now) -> None:
        foe = now.state.foes[self.foe]
        if foe.alive:
            now.state = now.state.with_foe(self.foe, rung=foe.rung + 1, hurt_in=now.state.round)
            now.tell(Wounded(now.state.heroes[self.by].name, foe.name, now.state.foes[self.foe].alive))
