"""M2, M12: moving down the ladders of health, and up again."""

from attrs import frozen

from dungeon_tui.rules.core.effects.vocabulary import NOBODY, Occasion
from dungeon_tui.rules.core.events import Deed, Event
from dungeon_tui.rules.might_mind_music import moments
from dungeon_tui.rules.might_mind_music.book import Book
from dungeon_tui.rules.might_mind_music.state import BOSS, LAST_RUNG, RUNGS, Context, State, Step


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
    saved: bool = False  # whether an effect kept it from dying

    @property
    def cue(self) -> str:
        if self.saved:
            return "got-up"
        return "wounded" if self.alive else "slain"

    @property
    def deed(self) -> Deed | None:
        return Deed(self.hero, "hits") if self.hero else None


@frozen
class Drop(Step):
    """A hero drops down the ladder. `cause` is named in the report if it finishes the party."""

    hero: int
    cause: str
    rungs: int = 1

    def run(self, context: Context) -> None:
        hero = context.state.heroes[self.hero]
        if not hero.standing:
            return
        rung = hero.rung_after_drop(self.rungs)
        if rung == LAST_RUNG and moments.HERO_WOULD_FALL.grant(context, Occasion(self.hero)):
            rung -= 1
        context.state = context.state.with_hero(self.hero, rung=rung).changed(felled_by=self.cause)
        context.emit(Dropped(hero.name, RUNGS[rung], rung - hero.rung))
        if rung == LAST_RUNG:
            moments.HERO_FALLS.happen(context, Occasion(self.hero))


def would_kill(book: Book, state: State, hero: int, rungs: int) -> bool:
    if state.heroes[hero].rung_after_drop(rungs) < LAST_RUNG:
        return False
    return not moments.HERO_WOULD_FALL.granted_by(book, state, Occasion(hero))


@frozen
class Climb(Step):
    """A hero who is hurt, but not dead, climbs the ladder."""

    hero: int
    rungs: int = 1

    def run(self, context: Context) -> None:
        hero = context.state.heroes[self.hero]
        if hero.standing and hero.rung:
            context.state = context.state.with_hero(self.hero, rung=max(hero.rung - self.rungs, 0))
            context.emit(Climbed(hero.name, context.state.heroes[self.hero].health))


def would_slay(book: Book, state: State, foe: int, rungs: int) -> bool:
    if rungs < state.foes[foe].wounds_to_kill:
        return False
    return not moments.FOE_WOULD_FALL.granted_by(book, state, Occasion(foe=foe))


@frozen
class Wound(Step):
    """The occasion's NPC drops down its ladder. An effect may wound it with no hero's help."""

    occasion: Occasion
    rungs: int = 1

    def run(self, context: Context) -> None:
        at, state = self.occasion, context.state
        foe = state.foes[at.foe]
        if not foe.alive or self.rungs < 1:
            return
        rung = foe.rung + min(self.rungs, foe.wounds_to_kill)
        saved = self.rungs >= foe.wounds_to_kill and bool(moments.FOE_WOULD_FALL.grant(context, Occasion(foe=at.foe)))
        context.state = context.state.with_foe(at.foe, rung=rung - 1 if saved else rung, hurt_in=state.round)
        alive = context.state.foes[at.foe].alive
        context.emit(Wounded("" if at.hero == NOBODY else state.heroes[at.hero].name, foe.name, alive, saved))
        if at.hero != NOBODY:
            moments.FOE_WOUNDED.happen(context, at)
            if not alive:
                moments.FOE_SLAIN.happen(context, at)
        more_are_coming = state.is_boss(context.book, BOSS) and state.arrived < len(state.followers)
        if not context.state.living_foes and not more_are_coming:
            context.enqueue(moments.FIGHT_WON.step())
