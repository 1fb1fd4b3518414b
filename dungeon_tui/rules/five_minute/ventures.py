"""F4 and FA4: what there is to do in a room that holds no fight."""

from collections.abc import Iterator

from attrs import evolve, frozen

from dungeon_tui.rules.core.dungeon import Room
from dungeon_tui.rules.core.events import Deed, Event
from dungeon_tui.rules.core.progress import RoomLeft, Scouted
from dungeon_tui.rules.core.views import Caption, Stake, hero_card
from dungeon_tui.rules.five_minute.book import Book
from dungeon_tui.rules.five_minute.fight import FoeAppeared
from dungeon_tui.rules.five_minute.harm import FALLS, Fall, Revived, Rise, must_have_fallen, must_stand
from dungeon_tui.rules.five_minute.pool import mages
from dungeon_tui.rules.five_minute.rooms import FindPotion, Leave, PotionFound, StartFight
from dungeon_tui.rules.five_minute.state import Action, Now, State, Step
from dungeon_tui.rules.five_minute.testing import Number, StatTest


@frozen
class TrapPassed(Event):
    rule = "F4"
    hero: str

    @property
    def deed(self) -> Deed:
        return Deed(self.hero, "traps")


@frozen
class PotionBought(Event):
    rule = "FA4"
    hero: str
    price: int


@frozen
class SecretLearned(Event):
    rule = "FA4"


@frozen
class LearnSecret(Step):
    def run(self, context: Now) -> None:
        context.state = evolve(context.state, knows_secret=True)
        context.emit(SecretLearned())


@frozen
class LearnMap(Step):
    def run(self, context: Now) -> None:
        context.emit(Scouted())


@frozen
class Dare(Action):
    """A room's own business: one hero tests Save."""

    hero: int
    room: Room

    def number(self, book: Book, state: State) -> Number:
        return Number("Save", state.heroes[self.hero].save)

    def objections(self, book: Book, state: State) -> Iterator[str]:
        return must_stand(state.heroes[self.hero])

    def test(self, context: Now, rule: str, success: tuple[Step, ...], failure: tuple[Step, ...]) -> None:
        who, number = context.state.heroes[self.hero].name, self.number(context.book, context.state)
        context.enqueue(
            StatTest(occasion=self.verb, rule=rule, who=who, number=number, success=success, failure=failure)
        )

    def _caption(self, book: Book, state: State, label: str, stakes: tuple[Stake, ...], detail: str) -> Caption:
        return Caption(
            label=label,
            variant=state.heroes[self.hero].name,
            stakes=stakes,
            detail=f"{self.number(book, state)}. {detail}",
            actor=hero_card(self.hero),
        )


@frozen
class PassTrap(Step):
    hero: int

    def run(self, context: Now) -> None:
        context.emit(TrapPassed(context.state.heroes[self.hero].name))


@frozen
class Trap(Dare):
    """F4: one hero tests Save. On a failure they fall and another tries; one success passes the whole party."""

    plain = True

    def number(self, book: Book, state: State) -> Number:
        penalty = book.rooms.trap_penalty[self.room.danger - 1]
        return Number("Save", state.heroes[self.hero].save, (("danger", -penalty),))

    def run(self, context: Now) -> None:
        loot = (FindPotion(),) if self.room.prize else ()
        self.test(context, "F4", (PassTrap(self.hero), *loot, Leave()), (Fall(self.hero, "a trap"),))

    def caption(self, book: Book, state: State) -> Caption:
        stakes = Stake("pass", TrapPassed), FALLS
        return self._caption(book, state, "Go first", stakes, "One success gets everyone past.")


@frozen
class OpenCache(Dare):
    """A potion behind a trap. After a failure another may try, or the party may leave it."""

    def run(self, context: Now) -> None:
        self.test(context, "FA4", (PassTrap(self.hero), FindPotion(), Leave()), (Fall(self.hero, "a trapped cache"),))

    def caption(self, book: Book, state: State) -> Caption:
        stakes = Stake("potion", PotionFound), FALLS
        return self._caption(book, state, "Open it", stakes, "A potion, if the trap does not spring.")


def favour(book: Book, room: Room) -> tuple[Step, str]:
    """What a parley has to give, and how it is put."""
    favours: dict[str, tuple[Step, str]] = {
        "potion": (FindPotion(), "a potion"),
        "map": (LearnMap(), "a map of the rooms ahead"),
        "secret": (LearnSecret(), f"{book.rooms.secret_defense} off the boss's Defense"),
    }
    return favours[room.draw(book.rooms.favours, turn=1)]


@frozen
class Parley(Dare):
    """The leader tests Save, and wins a favour or starts a fight."""

    def run(self, context: Now) -> None:
        self.test(context, "FA4", (favour(context.book, self.room)[0], Leave()), (StartFight(self.room),))

    def caption(self, book: Book, state: State) -> Caption:
        stakes = Stake("favour", RoomLeft), Stake("fight", FoeAppeared, bad=True)
        return self._caption(book, state, "Talk", stakes, "Only the leader may talk.")


@frozen
class Pray(Dare):
    """One try: a Save revives a hero, and a failure fells the one who asked."""

    patient: int

    def number(self, book: Book, state: State) -> Number:
        hero = state.heroes[self.hero]
        return Number(
            "Save", hero.save, (("faith", book.rooms.shrine_bonus * (hero.calling == book.rooms.shrine_favours)),)
        )

    def objections(self, book: Book, state: State) -> Iterator[str]:
        yield from must_have_fallen(state, self.patient)
        yield from super().objections(book, state)

    def run(self, context: Now) -> None:
        self.test(context, "FA4", (Rise(self.patient, self.hero, "shrine", "FA4"),), (Fall(self.hero, "a shrine"),))
        context.enqueue(Leave())

    def caption(self, book: Book, state: State) -> Caption:
        patient = state.heroes[self.patient]
        label = "Pray" if patient.standing else f"Pray for {patient.name}"
        caption = self._caption(book, state, label, (Stake("revive", Revived), FALLS), "The shrine listens once.")
        return caption if patient.standing else evolve(caption, target=hero_card(self.patient))


@frozen
class Scout(Action):
    """A camp's look at the rooms ahead."""

    def run(self, context: Now) -> None:
        context.enqueue(LearnMap(), Leave())

    def caption(self, book: Book, state: State) -> Caption:
        return Caption(label="Scout ahead", cost="free", detail="Marks every room ahead on the map.")


@frozen
class Spy(Dare):
    """From the camp at the boss's door, one try: a Save learns its secret, and a failure fells the spy."""

    def objections(self, book: Book, state: State) -> Iterator[str]:
        if state.knows_secret:
            yield "you know its secret"
        yield from super().objections(book, state)

    def run(self, context: Now) -> None:
        self.test(context, "FA4", (LearnSecret(),), (Fall(self.hero, "a sentry"),))
        context.enqueue(Leave())

    def caption(self, book: Book, state: State) -> Caption:
        detail = f"One try, for {book.rooms.secret_defense} off the boss's Defense."
        return self._caption(book, state, "Spy", (Stake("secret", SecretLearned), FALLS), detail)


@frozen
class BuyPotion(Action):
    """The pedlar's one potion, for reserve. The pool is no good to him, or it would be free."""

    hero: int

    def objections(self, book: Book, state: State) -> Iterator[str]:
        hero, price = state.heroes[self.hero], book.rooms.potion_price
        if self.hero not in mages(book, state):
            yield "needs a mage"
        yield from must_stand(hero)
        if hero.reserve < price:
            yield f"needs {price} reserve, has {hero.reserve}"

    def run(self, context: Now) -> None:
        hero, price = context.state.heroes[self.hero], context.book.rooms.potion_price
        state = context.state.with_hero(self.hero, reserve=max(hero.reserve - price, 0))
        context.state = evolve(state, potions=state.potions + 1)
        context.emit(PotionBought(hero.name, price))
        context.enqueue(Leave())

    def caption(self, book: Book, state: State) -> Caption:
        return Caption(
            label="Buy a potion",
            variant=state.heroes[self.hero].name if len(mages(book, state)) > 1 else "",
            cost=f"{book.rooms.potion_price} reserve",
            detail="The pedlar has one, and takes only a mage's reserve, which never refills.",
            actor=hero_card(self.hero),
        )
