"""CA7: what there is to do in a room that holds no fight."""

from collections.abc import Iterator

from attrs import frozen

from dungeon_tui.rules.core.dungeon import Room
from dungeon_tui.rules.core.progress import RoomLeft
from dungeon_tui.rules.core.views import Caption, Stake, hero_card
from dungeon_tui.rules.crawler.book import Book
from dungeon_tui.rules.crawler.encounters import StartFight, danger
from dungeon_tui.rules.crawler.foes import Strike
from dungeon_tui.rules.crawler.harm import falls, heal, patients
from dungeon_tui.rules.crawler.knacks import sap
from dungeon_tui.rules.crawler.loot import Gain, must_afford, pay
from dungeon_tui.rules.crawler.passage import regain
from dungeon_tui.rules.crawler.rolling import hit_die
from dungeon_tui.rules.crawler.rooms import Leave, Prize, blessed, favour
from dungeon_tui.rules.crawler.state import Action, Now, State
from dungeon_tui.rules.crawler.throws import Call, Check, Noted, Throw, Thrown


@frozen
class Cross(Action):
    """A hazard strikes at whoever goes first, and then the way is known."""

    plain = True

    hero: int
    room: Room

    def strike(self, book: Book) -> Strike:
        risk, name = danger(book, self.room), self.room.name
        to_hit = (("", risk.hazard_hit),)
        return Strike(
            what="hazard",
            rule="CA7 C9",
            who=name,
            cause="a hazard",
            hero=self.hero,
            to_hit=to_hit,
            damage=risk.hazard_damage,
        )

    def run(self, context: Now) -> None:
        context.enqueue(self.strike(context.book), Prize(self.room), Leave())

    def caption(self, book: Book, state: State) -> Caption:
        strike = self.strike(book)
        return Caption(
            label="Go first",
            variant=state.heroes[self.hero].name,
            stakes=(Stake("struck", Thrown, {"what": "hazard", "value": True}, bad=True), falls(state, self.hero)),
            detail=f"{strike.call(book, state)} Dexterity, for {strike.damage} less armour. The rest follow safely.",
            actor=hero_card(self.hero),
        )


@frozen
class Bribe(Action):
    room: Room

    def objections(self, book: Book, state: State) -> Iterator[str]:
        return must_afford(state, danger(book, self.room).bribe)

    def run(self, context: Now) -> None:
        context.state = pay(context.state, danger(context.book, self.room).bribe)
        context.enqueue(Gain(favour(context.book, self.room), "given"), Leave())

    def caption(self, book: Book, state: State) -> Caption:
        detail = f"They hand over {favour(book, self.room).name}, and no hard feelings."
        return Caption(label="Bribe", cost=f"{danger(book, self.room).bribe} gold", detail=detail)


@frozen
class Bargain(Action):
    hero: int
    room: Room

    def run(self, context: Now) -> None:
        context.enqueue(Haggle(self.hero, self.room))

    def caption(self, book: Book, state: State) -> Caption:
        call = Haggle(self.hero, self.room).call(book, state)
        return Caption(
            label="Bargain",
            variant=call.who,
            stakes=(Stake("deal", RoomLeft), Stake("fight", Thrown, {"value": False}, bad=True)),
            detail=f"{call} wins {favour(book, self.room).name}. Fail, and they strike first.",
            actor=hero_card(self.hero),
        )


@frozen
class Haggle(Throw):
    hero: int
    room: Room

    def call(self, book: Book, state: State) -> Call:
        hero = state.heroes[self.hero]
        check = Check((("Int", book.basics.modifier(hero.intelligence)),), against=danger(book, self.room).bargain)
        return Call("bargain", "CA7", book.basics.roll, check, hero.name)

    def follow(self, context: Now, value: int) -> None:
        if value:
            context.enqueue(Gain(favour(context.book, self.room), "given"), Leave())
        else:
            context.enqueue(StartFight(self.room, "party"))


@frozen
class PickFight(Action):
    room: Room

    def run(self, context: Now) -> None:
        context.enqueue(StartFight(self.room))

    def caption(self, book: Book, state: State) -> Caption:
        detail = f"Win, and take {favour(book, self.room).name} and {danger(book, self.room).purse} gold."
        return Caption(label="Fight them", detail=detail)


@frozen
class Rest(Action):
    """A hit die of healing each, once, and a risk of ambush."""

    room: Room

    def objections(self, book: Book, state: State) -> Iterator[str]:
        if not patients(state):
            yield "nobody is hurt"

    def run(self, context: Now) -> None:
        context.enqueue(*map(Recover, sorted(patients(context.state))), Ambush(self.room))

    def caption(self, book: Book, state: State) -> Caption:
        first = "The Alarm gives you a free round." if state.visit.alarm else "Ambushers strike first."
        note = f"{Ambush(self.room).call(book, state).chance} ambush"
        return Caption(label="Rest", note=note, detail=f"Each heals {book.basics.hit_die} + Int mod. {first}")


@frozen
class Recover(Throw):
    hero: int

    def call(self, book: Book, state: State) -> Call:
        return hit_die(book, state.heroes[self.hero], "rest", "CA7 C1")

    def follow(self, context: Now, value: int) -> None:
        heal(context, self.hero, value, self.hero)


@frozen
class Ambush(Throw):
    """Alarm's job: the surprise goes the other way."""

    room: Room

    def call(self, book: Book, state: State) -> Call:
        return Call("ambush", "CA7", book.basics.roll, Check(against=danger(book, self.room).ambush), "the camp")

    def follow(self, context: Now, value: int) -> None:
        alarm = context.state.visit.alarm
        if value and alarm:
            context.emit(Noted("alarm-rang", "C18 CA7"))
        context.enqueue(StartFight(self.room, "foes" if alarm else "party") if value else Leave())


@frozen
class Pray(Action):
    """A blessed shrine gives mana and adrenaline, and a cursed one takes them. It has no odds: they would tell."""

    room: Room

    def run(self, context: Now) -> None:
        rooms = context.book.rooms
        context.emit(Noted("blessed" if blessed(self.room) else "cursed", "CA7"))
        for index in context.state.standing:
            for pool in ("mana", "adrenaline"):
                if blessed(self.room):
                    regain(context, index, pool, getattr(rooms.blessing, pool), "CA7")
                else:
                    sap(context, index, pool, getattr(rooms.curse, pool), "CA7")
        context.enqueue(Leave())

    def caption(self, book: Book, state: State) -> Caption:
        good, bad = book.rooms.blessing, book.rooms.curse
        nature = ("blessed" if blessed(self.room) else "cursed") if state.visit.detected else "blessed or cursed?"
        detail = f"Blessed: +{good.mana} mana or +{good.adrenaline} adrenaline each."
        return Caption(label="Pray", note=nature, detail=f"{detail} Cursed: -{bad.mana} or -{bad.adrenaline}.")
