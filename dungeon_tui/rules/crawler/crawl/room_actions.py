"""CA7: what there is to do in a room that holds no fight."""

from collections.abc import Iterator
from typing import get_args

from attrs import frozen

from dungeon_tui.rules.core.dungeon import Room
from dungeon_tui.rules.core.progress import RoomLeft
from dungeon_tui.rules.core.views import Caption, Stake, hero_card
from dungeon_tui.rules.crawler.book import Book, Danger, PoolName
from dungeon_tui.rules.crawler.crawl.averages import hit_outcome
from dungeon_tui.rules.crawler.crawl.encounters import StartFight, danger_of
from dungeon_tui.rules.crawler.crawl.loot import GainLoot, anyone_needs_mana, must_afford, pay_gold
from dungeon_tui.rules.crawler.crawl.rooms import LEAVE, FindPrize, favour_for, is_blessed
from dungeon_tui.rules.crawler.events import Noted
from dungeon_tui.rules.crawler.state import Action, Context, State
from dungeon_tui.rules.crawler.written.foe_attacks import StrikeRoll
from dungeon_tui.rules.crawler.written.harm import fall_stake, heal, hurt_heroes
from dungeon_tui.rules.crawler.written.hero_rolls import hit_die_call
from dungeon_tui.rules.crawler.written.stat_checks import Check, DiceCall, LoggedRoll, Thrown
from dungeon_tui.rules.crawler.written.visits import regain, sap

STRUCK_STAKE = Stake("struck", Thrown, {"what": "hazard", "value": True}, bad=True)


def hazard_strike(danger: Danger, hero: int, name: str) -> StrikeRoll:
    return StrikeRoll(
        what="hazard",
        rule="CA7 C9",
        who=name,
        cause="a hazard",
        hero=hero,
        to_hit=(("", danger.hazard_hit),),
        damage=danger.hazard_damage,
    )


def must_need_rest(state: State) -> Iterator[str]:
    if not hurt_heroes(state):
        yield "nobody is hurt"


@frozen
class RoomAction(Action):
    room: Room


@frozen
class Cross(Action):
    """A hazard strikes at whoever goes first, and the others follow safely."""

    plain = True

    hero: int
    room: Room

    def strike(self, book: Book) -> StrikeRoll:
        return hazard_strike(danger_of(book, self.room), self.hero, self.room.name)

    def fall_chance(self, book: Book, state: State) -> float:
        return self._risks(book, state)[1]

    def mean_loss(self, book: Book, state: State) -> float:
        return self._risks(book, state)[0]

    def _risks(self, book: Book, state: State) -> tuple[float, float]:
        """By the dice alone, for choosing whom to send. The menu's odds come from running the rules."""
        strike, hero = self.strike(book), state.heroes[self.hero]
        lost, falls = hit_outcome(strike.damage, 0, hero.hp, book.armours[hero.armour].soak)
        struck = strike.dice_call(book, state).share
        return struck * lost, struck * falls

    def run(self, context: Context) -> None:
        context.enqueue(self.strike(context.book), FindPrize(self.room), LEAVE)

    def caption(self, book: Book, state: State) -> Caption:
        strike = self.strike(book)
        call = strike.dice_call(book, state)
        return Caption(
            label="Go first",
            variant=state.heroes[self.hero].name,
            stakes=(STRUCK_STAKE, fall_stake(state, self.hero)),
            detail=f"{call} Dexterity, for {strike.damage} less armour. The rest follow safely.",
            actor=hero_card(self.hero),
        )


class Bribe(RoomAction):
    def objections(self, book: Book, state: State) -> Iterator[str]:
        return must_afford(state, danger_of(book, self.room).bribe)

    def run(self, context: Context) -> None:
        context.state = pay_gold(context.state, danger_of(context.book, self.room).bribe)
        context.enqueue(GainLoot(favour_for(context.book, self.room), "given"), LEAVE)

    def caption(self, book: Book, state: State) -> Caption:
        detail = f"They hand over {favour_for(book, self.room).name}, and no hard feelings."
        return Caption(label="Bribe", cost=f"{danger_of(book, self.room).bribe} gold", detail=detail)


@frozen
class Bargain(Action):
    hero: int
    room: Room

    def run(self, context: Context) -> None:
        context.enqueue(BargainRoll(self.hero, self.room))

    def caption(self, book: Book, state: State) -> Caption:
        call = BargainRoll(self.hero, self.room).dice_call(book, state)
        return Caption(
            label="Bargain",
            variant=call.who,
            stakes=(Stake("deal", RoomLeft), Stake("fight", Thrown, {"value": False}, bad=True)),
            detail=f"{call} wins {favour_for(book, self.room).name}. Fail, and they strike first.",
            actor=hero_card(self.hero),
        )


@frozen
class BargainRoll(LoggedRoll):
    hero: int
    room: Room

    def dice_call(self, book: Book, state: State) -> DiceCall:
        hero = state.heroes[self.hero]
        check = Check((("Int", book.basics.modifier(hero.intelligence)),), against=danger_of(book, self.room).bargain)
        return DiceCall("bargain", "CA7", book.basics.roll, check, hero.name)

    def apply(self, context: Context, value: int) -> None:
        if value:
            context.enqueue(GainLoot(favour_for(context.book, self.room), "given"), LEAVE)
        else:
            context.enqueue(StartFight(self.room, surprised="party"))


class PickFight(RoomAction):
    def run(self, context: Context) -> None:
        context.enqueue(StartFight(self.room))

    def caption(self, book: Book, state: State) -> Caption:
        detail = f"Win, and take {favour_for(book, self.room).name} and {danger_of(book, self.room).purse} gold."
        return Caption(label="Fight them", detail=detail)


class Rest(RoomAction):
    """Casters regain some mana, and each hurt hero heals by a hit die. Then the party is ambushed, or moves on."""

    def objections(self, book: Book, state: State) -> Iterator[str]:
        if not (book.rooms.rest_mana and anyone_needs_mana(state)):
            yield from must_need_rest(state)

    def run(self, context: Context) -> None:
        for hero in context.state.standing:
            regain(context, hero, "mana", context.book.rooms.rest_mana, "CA7")
        context.enqueue(*map(RestRoll, sorted(hurt_heroes(context.state))), Ambush(self.room))

    def caption(self, book: Book, state: State) -> Caption:
        surprise = "The Alarm gives you a free round." if state.visit.alarm else "Ambushers strike first."
        note = f"{Ambush(self.room).dice_call(book, state).chance} ambush"
        mana = f", and casters gain {book.rooms.rest_mana} mana" if book.rooms.rest_mana else ""
        return Caption(label="Rest", note=note, detail=f"Each heals {book.basics.hit_die} + Int mod{mana}. {surprise}")


@frozen
class RestRoll(LoggedRoll):
    hero: int

    def dice_call(self, book: Book, state: State) -> DiceCall:
        return hit_die_call(book, state.heroes[self.hero], "rest", "CA7 C1")

    def apply(self, context: Context, value: int) -> None:
        heal(context, self.hero, value, self.hero)


@frozen
class Ambush(LoggedRoll):
    """Whether a resting party is attacked. With an Alarm, it is the foes who are surprised."""

    room: Room

    def dice_call(self, book: Book, state: State) -> DiceCall:
        return DiceCall("ambush", "CA7", book.basics.roll, Check(against=danger_of(book, self.room).ambush), "the camp")

    def apply(self, context: Context, value: int) -> None:
        if not value:
            context.enqueue(LEAVE)
        elif context.state.visit.alarm:
            context.emit(Noted("alarm-rang", "C18 CA7"))
            context.enqueue(StartFight(self.room, surprised="foes"))
        else:
            context.enqueue(StartFight(self.room, surprised="party"))


class Pray(RoomAction):
    """A blessed shrine gives mana and adrenaline, and a cursed one takes them. Odds would give away which it is."""

    @property
    def nature(self) -> str:
        return "blessed" if is_blessed(self.room) else "cursed"

    def is_known_blessing(self, state: State) -> bool:
        return state.visit.detected and is_blessed(self.room)

    def run(self, context: Context) -> None:
        rooms = context.book.rooms
        context.emit(Noted(self.nature, "CA7"))
        for index in context.state.standing:
            for pool in get_args(PoolName):
                if is_blessed(self.room):
                    regain(context, index, pool, getattr(rooms.blessing, pool), "CA7")
                else:
                    sap(context, index, pool, getattr(rooms.curse, pool), "CA7")
        context.enqueue(LEAVE)

    def caption(self, book: Book, state: State) -> Caption:
        good, bad = book.rooms.blessing, book.rooms.curse
        blessing = f"Blessed: +{good.mana} mana or +{good.adrenaline} adrenaline each."
        if not state.visit.detected:
            detail = f"{blessing} Cursed: -{bad.mana} or -{bad.adrenaline}."
            return Caption(label="Pray", note="blessed or cursed?", detail=detail)
        curse = f"Cursed: -{bad.mana} mana or -{bad.adrenaline} adrenaline each."
        return Caption(label="Pray", note=self.nature, detail=blessing if is_blessed(self.room) else curse)
