"""Falling, rising and wounding: what every other rule comes down to."""

from collections.abc import Iterator

from attrs import evolve, frozen

from dungeon_tui.rules.core.events import Deed, Event
from dungeon_tui.rules.core.views import Caption, Stake, hero_card
from dungeon_tui.rules.five_minute.book import Book
from dungeon_tui.rules.five_minute.state import Action, Hero, Now, State, Step


@frozen
class Fell(Event):
    rule = "F2"
    hero: str

    @property
    def deed(self) -> Deed:
        return Deed(self.hero, "falls")


@frozen
class Hurt(Event):
    """Only for a hero to whom a game master has given more than the written 1 HP."""

    rule = "F2"
    hero: str
    left: int


@frozen
class Revived(Event):
    hero: str
    helper: str
    means: str
    under: str

    @property
    def cue(self) -> str:
        return f"revived-by-{self.means}"

    @property
    def rules(self) -> tuple[str, ...]:
        return (self.under,)

    @property
    def deed(self) -> Deed:
        return Deed(self.helper, "rescues")


@frozen
class Wounded(Event):
    rule = "F5"
    hero: str
    foe: str
    left: int

    @property
    def cue(self) -> str:
        return "wounded" if self.left else "slain"

    @property
    def deed(self) -> Deed:
        return Deed(self.hero, "hits")


FALLS = Stake("falls", Fell, bad=True)


def wounds(state: State, foe: int, amount: int = 1) -> Stake:
    return Stake("kill" if 0 < state.foes[foe].hp <= amount else "hit", Wounded)


def must_stand(hero: Hero) -> Iterator[str]:
    """F2: the fallen cannot act."""
    if not hero.standing:
        yield f"{hero.name} has fallen"


def must_have_fallen(state: State, hero: int) -> Iterator[str]:
    if state.heroes[hero].standing:
        yield f"{state.heroes[hero].name} is standing" if state.fallen else "nobody has fallen"


def must_live(state: State, foe: int) -> Iterator[str]:
    if state.foes[foe].hp == 0:
        yield f"{state.foes[foe].name} is dead"


@frozen
class Fall(Step):
    """F2: a failed roll fells a hero."""

    hero: int
    cause: str

    def run(self, context: Now) -> None:
        hero = context.state.heroes[self.hero]
        context.state = evolve(context.state.with_hero(self.hero, hp=max(hero.hp - 1, 0)), felled_by=self.cause)
        context.emit(Fell(hero.name) if hero.hp <= 1 else Hurt(hero.name, hero.hp - 1))


@frozen
class Rise(Step):
    hero: int
    helper: int
    means: str
    rule: str

    def run(self, context: Now) -> None:
        context.state = context.state.with_hero(self.hero, hp=max(context.state.heroes[self.hero].hp, 1))
        context.emit(
            Revived(context.state.heroes[self.hero].name, context.state.heroes[self.helper].name, self.means, self.rule)
        )


@frozen
class Wound(Step):
    """F6, F9, F13: a monster loses 1 HP, and dies at 0."""

    foe: int
    by: int
    amount: int = 1

    def run(self, context: Now) -> None:
        foe = context.state.foes[self.foe]
        left = max(foe.hp - self.amount, 0)
        context.state = context.state.with_foe(self.foe, hp=left)
        context.emit(Wounded(context.state.heroes[self.by].name, foe.name, left))


@frozen
class Potion(Action):
    """F14: any standing hero revives a fallen one, and it costs no action."""

    hero: int
    patient: int

    def objections(self, book: Book, state: State) -> Iterator[str]:
        if not state.potions:
            yield "none left"
        yield from must_stand(state.heroes[self.hero])
        yield from must_have_fallen(state, self.patient)

    def run(self, context: Now) -> None:
        context.state = evolve(context.state, potions=max(context.state.potions - 1, 0))
        context.enqueue(Rise(self.patient, self.hero, "potion", "F14"))

    def caption(self, book: Book, state: State) -> Caption:
        patient = state.heroes[self.patient]
        return Caption(
            label="Potion",
            variant="" if patient.standing else patient.name,
            cost=f"1 of {state.potions}",
            stakes=(Stake("revive", Revived),),
            detail="Revives a fallen hero, who may fight at once.",
            shortcut="p",
            target="" if patient.standing else hero_card(self.patient),
        )
