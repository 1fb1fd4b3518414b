"""M2, M12: moving down the ladders of health, and up again."""

from attrs import evolve, frozen

from dungeon_tui.rules.core.events import Deed, Event
from dungeon_tui.rules.might_mind_music.state import RUNGS, Context, Step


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
    """A hero drops down the ladder. `cause` is named in the report if it finishes the party."""

    hero: int
    cause: str
    rungs: int = 1

    def run(self, context: Context) -> None:
        hero = context.state.heroes[self.hero]
        if hero.standing:
            rung = hero.rung_after_drop(self.rungs)
            context.state = evolve(context.state.with_hero(self.hero, rung=rung), felled_by=self.cause)
            context.emit(Dropped(hero.name, RUNGS[rung], rung - hero.rung))


@frozen
class Climb(Step):
    """A hero who is hurt, but not dead, climbs one rung."""

    hero: int

    def run(self, context: Context) -> None:
        hero = context.state.heroes[self.hero]
        if hero.standing and hero.rung:
            context.state = context.state.with_hero(self.hero, rung=hero.rung - 1)
            context.emit(Climbed(hero.name, context.state.heroes[self.hero].health))


@frozen
class Wound(Step):
    """An NPC drops a rung."""

    foe: int
    attacker: int

    def run(self, context: Context) -> None:
        foe = context.state.foes[self.foe]
        if foe.alive:
            context.state = context.state.with_foe(self.foe, rung=foe.rung + 1, hurt_in=context.state.round)
            attacker = context.state.heroes[self.attacker]
            context.emit(Wounded(attacker.name, foe.name, context.state.foes[self.foe].alive))
