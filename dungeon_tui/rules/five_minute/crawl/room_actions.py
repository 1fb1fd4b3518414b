"""FA4: what there is to do in a room that holds no fight."""

from collections.abc import Iterator
from typing import ClassVar

from attrs import evolve, frozen

from dungeon_tui.rules.core.dungeon import Room
from dungeon_tui.rules.core.events import Event
from dungeon_tui.rules.core.progress import RoomLeft, Scouted
from dungeon_tui.rules.core.views import Caption, Stake, hero_card
from dungeon_tui.rules.five_minute.book import Book
from dungeon_tui.rules.five_minute.crawl.encounters import StartFight
from dungeon_tui.rules.five_minute.crawl.loot import FindLoot, GainPotions, PotionFound
from dungeon_tui.rules.five_minute.crawl.rooms import LEAVE
from dungeon_tui.rules.five_minute.state import Action, Context, State, Step
from dungeon_tui.rules.five_minute.written.harm import (
    FALL_STAKE,
    REVIVE_STAKE,
    Revive,
    must_have_fallen,
    must_stand,
)
from dungeon_tui.rules.five_minute.written.pools import mages
from dungeon_tui.rules.five_minute.written.potions import can_revive
from dungeon_tui.rules.five_minute.written.rounds import FoeAppeared
from dungeon_tui.rules.five_minute.written.saves import HeroSave
from dungeon_tui.rules.five_minute.written.stat_checks import TargetNumber
from dungeon_tui.rules.five_minute.written.traps import PassTrap, TrapPassed, try_trap


@frozen
class PotionBought(Event):
    rule = "FA4"
    hero: str
    price: int


class SecretLearned(Event):
    rule = "FA4"


class LearnSecret(Step):
    """The party learns where the boss is weak."""

    def run(self, context: Context) -> None:
        context.state = evolve(context.state, knows_secret=True)
        context.emit(SecretLearned())


class LearnMap(Step):
    def run(self, context: Context) -> None:
        context.emit(Scouted())


@frozen
class SaveAction(Action):
    """Something to try in a room, for which one hero tests Save."""

    purpose: ClassVar[str] = "traps"

    hero: int
    room: Room

    def save(self, book: Book, state: State) -> HeroSave:
        return HeroSave(self.hero, self.purpose)

    def number(self, book: Book, state: State) -> TargetNumber:
        return self.save(book, state).number(book, state)

    def objections(self, book: Book, state: State) -> Iterator[str]:
        return must_stand(state.heroes[self.hero])

    def roll(self, context: Context, success: tuple[Step, ...], failure: Step) -> None:
        self.save(context.book, context.state).roll(context, self.verb, "FA4", success, (failure,))

    def fall(self, context: Context, cause: str) -> Step:
        return self.save(context.book, context.state).fall(cause)

    def save_caption(self, book: Book, state: State, label: str, stakes: tuple[Stake, ...], detail: str) -> Caption:
        return Caption(
            label=label,
            variant=state.heroes[self.hero].name,
            stakes=stakes,
            detail=f"{self.number(book, state)}. {detail}",
            actor=hero_card(self.hero),
        )


class Trap(SaveAction):
    """A hazard is the written trap of F4. A bad one lowers Save, and some guard a potion."""

    plain = True

    def save(self, book: Book, state: State) -> HeroSave:
        penalty = book.rooms.trap_penalty[self.room.danger - 1]
        return HeroSave(self.hero, self.purpose, (("danger", -penalty),))

    def run(self, context: Context) -> None:
        try_trap(context, self.save(context.book, context.state), self.once_past)

    @property
    def once_past(self) -> tuple[Step, ...]:
        return (FindLoot(), LEAVE) if self.room.prize else (LEAVE,)

    def caption(self, book: Book, state: State) -> Caption:
        stakes = Stake("pass", TrapPassed), FALL_STAKE
        return self.save_caption(book, state, "Go first", stakes, "One success gets everyone past.")


class Bait(Trap):
    """A harder way past a trap, which comes away with the potion that baits it."""

    plain = False

    def save(self, book: Book, state: State) -> HeroSave:
        save = super().save(book, state)
        return evolve(save, modifiers=(*save.modifiers, ("bait", -book.rooms.bait_penalty)))

    def run(self, context: Context) -> None:
        success = PassTrap(self.hero), GainPotions(), *self.once_past
        self.roll(context, success, failure=self.fall(context, "a trap"))

    def caption(self, book: Book, state: State) -> Caption:
        stakes = Stake("pass and potion", TrapPassed), FALL_STAKE
        return self.save_caption(book, state, "Grab the bait", stakes, "Everyone past, and a potion too.")


class OpenCache(SaveAction):
    """A cache is a potion behind a trap. After a failure another hero may try, or the party may leave it."""

    def run(self, context: Context) -> None:
        success = PassTrap(self.hero), GainPotions(), LEAVE
        self.roll(context, success, failure=self.fall(context, "a trapped cache"))

    def caption(self, book: Book, state: State) -> Caption:
        stakes = Stake("potion", PotionFound), FALL_STAKE
        return self.save_caption(book, state, "Open it", stakes, "A potion, if the trap does not spring.")


@frozen
class Favour:
    """What a parley has to give."""

    text: str
    grant: Step


def favour_in(book: Book, room: Room) -> Favour:
    # Turn 0 of the room's draw picks its monster, so the favour takes the next.
    match room.draw(book.rooms.favours, turn=1):
        case "potion":
            return Favour("a potion", GainPotions())
        case "map":
            return Favour("a map of the rooms ahead", LearnMap())
        case "secret":
            return Favour(f"{book.rooms.secret_defense} off the boss's Defense", LearnSecret())


class Parley(SaveAction):
    """The leader tests Save, and either wins a favour or starts a fight."""

    purpose = "talk"

    def run(self, context: Context) -> None:
        favour = favour_in(context.book, self.room)
        self.roll(context, success=(favour.grant, LEAVE), failure=StartFight(self.room))

    def caption(self, book: Book, state: State) -> Caption:
        stakes = Stake("favour", RoomLeft), Stake("fight", FoeAppeared, bad=True)
        return self.save_caption(book, state, "Talk", stakes, "Only the leader may talk.")


@frozen
class Pray(SaveAction):
    """A shrine allows one try. A success revives the `patient`, and a failure fells the hero who prayed."""

    purpose = "prayer"

    patient: int

    def save(self, book: Book, state: State) -> HeroSave:
        hero = state.heroes[self.hero]
        bonus = book.rooms.shrine_bonus if hero.calling == book.rooms.shrine_favours else 0
        return HeroSave(self.hero, self.purpose, (("faith", bonus),))

    def objections(self, book: Book, state: State) -> Iterator[str]:
        yield from must_have_fallen(state, self.patient)
        yield from super().objections(book, state)

    def run(self, context: Context) -> None:
        revive = Revive(self.patient, helper=self.hero, means="shrine", rule="FA4")
        self.roll(context, success=(revive,), failure=self.fall(context, "a shrine"))
        context.enqueue(LEAVE)

    def caption(self, book: Book, state: State) -> Caption:
        caption = self.save_caption(book, state, "Pray", (REVIVE_STAKE, FALL_STAKE), "The shrine listens once.")
        patient = state.heroes[self.patient]
        if patient.standing:
            return caption
        return evolve(caption, label=f"Pray for {patient.name}", target=hero_card(self.patient))


class Scout(Action):
    """A camp shows the rooms ahead."""

    def run(self, context: Context) -> None:
        context.enqueue(LearnMap(), LEAVE)

    def caption(self, book: Book, state: State) -> Caption:
        return Caption(label="Scout ahead", cost="free", detail="Marks every room ahead on the map.")


class Spy(SaveAction):
    """The camp at the boss's door allows one try. A success learns its secret, and a failure fells the spy."""

    purpose = "spying"

    def objections(self, book: Book, state: State) -> Iterator[str]:
        if state.knows_secret:
            yield "you know its secret"
        yield from super().objections(book, state)

    def run(self, context: Context) -> None:
        self.roll(context, success=(LearnSecret(),), failure=self.fall(context, "a sentry"))
        context.enqueue(LEAVE)

    def caption(self, book: Book, state: State) -> Caption:
        stakes = Stake("secret", SecretLearned), FALL_STAKE
        detail = f"One try, for {book.rooms.secret_defense} off the boss's Defense."
        return self.save_caption(book, state, "Spy", stakes, detail)


@frozen
class BuyPotion(Action):
    """A pedlar sells one potion for some of a mage's reserve. The pool cannot pay, as it is lost on leaving anyway."""

    hero: int

    def objections(self, book: Book, state: State) -> Iterator[str]:
        hero = state.heroes[self.hero]
        price = book.rooms.potion_price
        if self.hero not in mages(book, state):
            yield "needs a mage"
        yield from must_stand(hero)
        if hero.reserve < price:
            yield f"needs {price} reserve, has {hero.reserve}"

    def could_be_unbarred(self, book: Book, state: State) -> bool:
        """A fallen mage can be revived, and then pay."""
        return can_revive(state) and state.heroes[self.hero].reserve >= book.rooms.potion_price

    def run(self, context: Context) -> None:
        hero = context.state.heroes[self.hero]
        price = context.book.rooms.potion_price
        state = context.state.with_hero(self.hero, reserve=max(hero.reserve - price, 0))
        context.state = evolve(state, potions=state.potions + 1)
        context.emit(PotionBought(hero.name, price))
        context.enqueue(LEAVE)

    def caption(self, book: Book, state: State) -> Caption:
        return Caption(
            label="Buy a potion",
            variant=state.heroes[self.hero].name if len(mages(book, state)) > 1 else "",
            cost=f"{book.rooms.potion_price} reserve",
            detail="The pedlar has one, and takes only a mage's reserve, which never refills.",
            actor=hero_card(self.hero),
        )
