"""F2 and F5: heroes fall and are revived, and monsters are wounded. Every other rule ends in one of these."""

from collections.abc import Iterable, Iterator

from attrs import frozen

from dungeon_tui.rules.core.effects.vocabulary import NOBODY, Occasion
from dungeon_tui.rules.core.events import Deed, Event
from dungeon_tui.rules.core.views import Stake
from dungeon_tui.rules.five_minute.moments import FIGHT_WON, FOE_SLAIN, HERO_FALLS, HERO_REVIVED, HERO_WOULD_FALL
from dungeon_tui.rules.five_minute.state import Context, Hero, State, Step


@frozen
class Fell(Event):
    rule = "F2"
    hero: str
    by: str = ""  # the status, or the like, that did it, if not a roll of the hero's choosing
    last: bool = False  # whether it leaves nobody standing

    @property
    def cue(self) -> str:
        return "felled" if self.by else "fell"

    @property
    def by_effect(self) -> bool:
        return bool(self.by)

    @property
    def deed(self) -> Deed:
        return Deed(self.hero, "falls")


@frozen
class Spared(Event):
    rule = "F2"
    hero: str


@frozen
class Hurt(Event):
    """This happens only to a hero whom a game master has given more than the written 1 HP."""

    rule = "F2"
    hero: str
    left: int


@frozen
class Revived(Event):
    hero: str
    helper: str
    means: str  # `potion`, `regenerate`, `shrine` or `effect`
    under: str  # the rule that allowed it

    @property
    def cue(self) -> str:
        return f"revived-by-{self.means}"

    @property
    def rules(self) -> tuple[str, ...]:
        return (self.under,)

    @property
    def deed(self) -> Deed | None:
        return None if self.means == "effect" else Deed(self.helper, "rescues")


@frozen
class Wounded(Event):
    rule = "F5"
    hero: str  # empty if no hero did it
    foe: str
    left: int

    @property
    def cue(self) -> str:
        return "wounded" if self.left else "slain"

    @property
    def deed(self) -> Deed | None:
        return Deed(self.hero, "hits") if self.hero else None


@frozen
class Fed(Event):
    rule = "FA5"
    foe: str
    hp: int


class Toughened(Fed):
    rule = "D7"


@frozen
class DefenseShifted(Event):
    rule = "FA5"
    foe: str
    defense: int
    rose: bool

    @property
    def cue(self) -> str:
        return "defense-rose" if self.rose else "defense-fell"


# A stake is an outcome whose odds are shown beside an option.
FALL_STAKE = Stake("falls", Fell, bad=True)
WIPE_STAKE = Stake("all fall", Fell, {"last": True}, bad=True, sums_up=True)
REVIVE_STAKE = Stake("revive", Revived)


def wound_stake(state: State, foe: int, amount: int = 1) -> Stake:
    label = "kill" if 0 < state.foes[foe].hp <= amount else "hit"
    return Stake(label, Wounded)


def kill_stake(state: State, foe: int) -> Stake:
    return Stake("kill", Wounded, {"foe": state.foes[foe].name, "left": 0})


def best_fighter_first(state: State, heroes: Iterable[int]) -> list[int]:
    return sorted(heroes, key=lambda hero: state.heroes[hero].fight, reverse=True)


def must_stand(hero: Hero) -> Iterator[str]:
    """F2: the fallen cannot act."""
    if not hero.standing:
        yield f"{hero.name} has fallen"


def must_have_fallen(state: State, hero: int) -> Iterator[str]:
    if state.heroes[hero].standing:
        yield f"{state.heroes[hero].name} is standing" if state.fallen else "nobody has fallen"


def must_be_alive(state: State, foe: int) -> Iterator[str]:
    if state.foes[foe].hp == 0:
        yield f"{state.foes[foe].name} is dead"


@frozen
class Fall(Step):
    """F2: a failed roll fells a hero."""

    hero: int
    cause: str
    facts: tuple[str, ...] = ()  # what effects can ask about the roll
    by: str = ""

    def run(self, context: Context) -> None:
        hero = context.state.heroes[self.hero]
        at = Occasion(self.hero, facts=self.facts)
        if hero.hp == 1 and HERO_WOULD_FALL.grant(context, at):
            context.emit(Spared(hero.name))
            return
        hp = max(hero.hp - 1, 0)
        context.state = context.state.with_hero(self.hero, hp=hp).with_fields(felled_by=self.cause)
        context.emit(Hurt(hero.name, hp) if hp else Fell(hero.name, self.by, last=not context.state.standing))
        if hero.hp == 1 and context.state.standing:
            HERO_FALLS.happen(context, at)


@frozen
class Revive(Step):
    """F2: a fallen hero is back on their feet."""

    patient: int
    helper: int
    means: str
    rule: str
    hp: int = 1

    def run(self, context: Context) -> None:
        patient = context.state.heroes[self.patient]
        helper = context.state.heroes[self.helper]
        context.state = context.state.with_hero(self.patient, hp=max(patient.hp, self.hp))
        context.emit(Revived(patient.name, helper.name, self.means, self.rule))
        HERO_REVIVED.happen(context, Occasion(self.patient, ally=self.helper, facts=(f"by-{self.means}",)))


@frozen
class Wound(Step):
    """F6, F9 and F13: a monster loses HP, and dies at 0."""

    foe: int
    by: int  # a hero, or `NOBODY`
    amount: int = 1

    def run(self, context: Context) -> None:
        foe = context.state.foes[self.foe]
        hp = max(foe.hp - self.amount, 0)
        context.state = context.state.with_foe(self.foe, hp=hp)
        context.emit(Wounded("" if self.by == NOBODY else context.state.heroes[self.by].name, foe.name, hp))
        if foe.hp and not hp:
            if self.by != NOBODY:
                FOE_SLAIN.happen(context, Occasion(self.by, self.foe))
            if not context.state.living_foes:
                context.enqueue(FIGHT_WON.step())
