"""MA10: what there is to do in a room that holds no fight."""

from collections.abc import Iterator
from typing import NamedTuple

from attrs import evolve, frozen

from dungeon_tui.rules.core.dungeon import Role, Room
from dungeon_tui.rules.core.events import Deed
from dungeon_tui.rules.core.progress import RelicForgone, RoomLeft
from dungeon_tui.rules.core.views import Caption, Stake, hero_card
from dungeon_tui.rules.core.wording import counted
from dungeon_tui.rules.might_mind_music import moments
from dungeon_tui.rules.might_mind_music.book import STATS, Book, Stat
from dungeon_tui.rules.might_mind_music.candle import FindWax, must_have_wax
from dungeon_tui.rules.might_mind_music.crawl.darkness import BurnCandle
from dungeon_tui.rules.might_mind_music.crawl.encounters import FirstBlowLost, LoseFirstBlow, StartFight
from dungeon_tui.rules.might_mind_music.crawl.loot import FindScroll, GiveUpItem, LearnSecret, item_in, scroll_in
from dungeon_tui.rules.might_mind_music.crawl.rooms import LEAVE
from dungeon_tui.rules.might_mind_music.state import RUNGS, Action, Context, HeroEvent, HeroStep, State, Step
from dungeon_tui.rules.might_mind_music.written.harm import Climb, Drop, Dropped
from dungeon_tui.rules.might_mind_music.written.points import Rest, rest_heals
from dungeon_tui.rules.might_mind_music.written.spells import LearnMap, effect_text
from dungeon_tui.rules.might_mind_music.written.stat_checks import StatCheck
from dungeon_tui.rules.might_mind_music.written.talk import Talk


class Overcame(HeroEvent):
    rule = "MA10"

    @property
    def deed(self) -> Deed:
        return Deed(self.hero, "hazards passed")


def door_note(book: Book, state: State, room: Room) -> str:
    """What a door says of the room behind it."""
    match room.role:
        case Role.FIGHT if room.danger > 1:
            return "Deadly."
        case Role.HAZARD:
            return f"Throw {hazard_stat(room).title()}, or it costs {_hazard_cost_text(book, room)}."
        case Role.CAMP:
            wax = rest_wax(book, state, book.wax.camp)
            return f"Rest here burns {wax}, not {rest_wax(book, state, book.wax.rest)}.{_shortfall(book, state, wax)}"
        case Role.SHRINE:
            is_needed = any(state.heroes[hero].rung for hero in state.standing)
            caveat = _shortfall(book, state, book.wax.shrine) if is_needed else " Nobody is hurt."
            return f"{counted(book.rooms.healed, 'rung')} healed, for {book.wax.shrine} candle.{caveat}"
        case _:
            return ""


def _shortfall(book: Book, state: State, wax: int) -> str:
    """A sentence to add, if the candle would be too short once the door has burned its share."""
    left = max(state.candle - book.wax.door, 0)
    return f" You would have only {left}." if state.has_candle and left < wax else ""


def hazard_stat(room: Room) -> Stat:
    return room.draw(STATS, turn=1)


def _hazard_cost_text(book: Book, room: Room) -> str:
    hazard = book.rooms.hazards[room.danger - 1]
    text = "everyone a rung" if hazard.everyone else "a rung"
    return f"{text} and {hazard.wax} candle" if hazard.wax else text


def _holds_scroll(room: Room) -> bool:
    """Whether a cache holds a scroll, and not an item."""
    return room.draw((True, False), turn=1)


def _scroll_text(book: Book, room: Room) -> str:
    spell = book.spells[scroll_in(book, room)]
    return f"a scroll of {spell.name} ({effect_text(spell)})"


class Overcome(HeroStep):
    """A hero has passed a hazard or opened a cache."""

    def run(self, context: Context) -> None:
        context.state = context.state.changed(looted=True)
        context.emit(Overcame(context.state.heroes[self.hero].name))


class LoseRelic(Step):
    def run(self, context: Context) -> None:
        context.emit(RelicForgone())


@frozen
class Brave(StatCheck):
    """A hazard: one throw of its stat. The party gets past either way, but a failure costs a rung and the loot."""

    rule = "MA10"
    occasion = "hazard"

    room: Room

    def stat(self, state: State) -> Stat:
        return hazard_stat(self.room)

    def success(self, book: Book, state: State) -> tuple[Step, ...]:
        if self.room.prize:
            return Overcome(self.hero), FindScroll(scroll_in(book, self.room)), LEAVE
        return Overcome(self.hero), LEAVE

    def failure(self, book: Book, state: State) -> tuple[Step, ...]:
        hazard = book.rooms.hazards[self.room.danger - 1]
        hurt = state.standing if hazard.everyone else [self.hero]
        return *(Drop(hero, "a hazard") for hero in hurt), BurnCandle(hazard.wax), LoseRelic(), LEAVE

    def risk_text(self, book: Book) -> str:
        relic = ", and the relic" if self.room.relic else ""
        return f"A failure costs {_hazard_cost_text(book, self.room)}{relic}."

    def caption(self, book: Book, state: State) -> Caption:
        return self._caption(book.rooms.trials[self.stat(state)], "", Stake("pass", Overcame))


@frozen
class OpenCache(StatCheck):
    """One throw of Mind. A failure springs the trap, and spoils what was inside."""

    rule = "MA10"
    occasion = "cache"

    room: Room

    def stat(self, state: State) -> Stat:
        return "mind"

    def success(self, book: Book, state: State) -> tuple[Step, ...]:
        if _holds_scroll(self.room):
            return Overcome(self.hero), FindScroll(scroll_in(book, self.room)), LEAVE
        return (Overcome(self.hero),)  # The party stays, to choose who takes the item.

    def failure(self, book: Book, state: State) -> tuple[Step, ...]:
        return Drop(self.hero, "a trapped cache"), LEAVE

    def risk_text(self, book: Book) -> str:
        return "Failure costs a rung."

    def caption(self, book: Book, state: State) -> Caption:
        room = self.room
        inside = _scroll_text(book, room) if _holds_scroll(room) else book.items[item_in(book, room)].name
        return self._caption("Open it", f"Inside: {inside}.", Stake("open", Overcame), Stake("hurt", Dropped, bad=True))


class Favour(NamedTuple):
    step: Step
    text: str


@frozen
class Parley(Talk):
    """Music wins the favour on offer, or starts a fight."""

    room: Room

    def favour(self, book: Book, state: State) -> Favour:
        """A party that already knows the map or the secret is offered wax in its place."""
        match self.room.draw(book.rooms.favours, turn=1):
            case "map" if not state.knows_map:
                return Favour(LearnMap(), "the lie of the rooms ahead")
            case "secret" if not state.knows_secret:
                return Favour(LearnSecret(), f"the boss's weak spot (Do -{book.rooms.secret})")
            case "scroll":
                return Favour(FindScroll(scroll_in(book, self.room)), _scroll_text(book, self.room))
            case _:
                return Favour(FindWax(book.wax.gift), f"{book.wax.gift} more candle")

    def success(self, book: Book, state: State) -> tuple[Step, ...]:
        return self.favour(book, state).step, LEAVE

    def failure(self, book: Book, state: State) -> tuple[Step, ...]:
        return StartFight(self.room), LoseFirstBlow()

    def caption(self, book: Book, state: State) -> Caption:
        stakes = Stake("favour", RoomLeft), Stake("fight", FirstBlowLost, bad=True)
        return evolve(self._caption("Talk", f"They offer {self.favour(book, state).text}.", *stakes), shortcut="t")


@frozen
class RestByCandle(Rest):
    """MA2: rest burns the candle, and less of it at a camp."""

    wax: int  # before any effects

    def objections(self, book: Book, state: State) -> Iterator[str]:
        yield from super().objections(book, state)
        if not needs_rest(book, state):
            yield "nothing to regain"
        yield from must_have_wax(state, rest_wax(book, state, self.wax))

    def run(self, context: Context) -> None:
        wax = rest_wax(context.book, context.state, self.wax)
        moments.REST_WAX.apply(context, self.wax)
        super().run(context)
        context.enqueue(BurnCandle(wax))

    def caption(self, book: Book, state: State) -> Caption:
        wax = rest_wax(book, state, self.wax)
        warning = "That is the last of the candle." if wax == state.candle else ""
        return evolve(super().caption(book, state), cost=f"{wax} candle", warning=warning, shortcut="r")


class Camp(RestByCandle):
    def run(self, context: Context) -> None:
        super().run(context)
        context.enqueue(LEAVE)


def rest_wax(book: Book, state: State, usual: int) -> int:
    return max(moments.REST_WAX.value(book, state, usual), 1)


def needs_rest(book: Book, state: State) -> bool:
    if state.points_spent:
        return True
    return any(state.heroes[hero].rung for hero in state.standing) and rest_heals(book, state)


@frozen
class BuyScroll(Action):
    """A hero gives the pedlar an item for a scroll. The pedlar makes only one swap."""

    hero: int
    item: str
    room: Room

    def run(self, context: Context) -> None:
        context.enqueue(GiveUpItem(self.hero, self.item), FindScroll(scroll_in(context.book, self.room)), LEAVE)

    def caption(self, book: Book, state: State) -> Caption:
        return Caption(
            label=f"{book.spells[scroll_in(book, self.room)].name} scroll",
            variant=f"for {state.heroes[self.hero].item_name(book, self.item)}",
            detail=f"One swap only: {_scroll_text(book, self.room)}.",
            page=hero_card(self.hero),
            actor=hero_card(self.hero),
        )


@frozen
class Pray(Action):
    """A shrine heals one hero, once, for some of the candle."""

    hero: int

    def objections(self, book: Book, state: State) -> Iterator[str]:
        if not state.heroes[self.hero].rung:
            yield "unhurt"
        yield from must_have_wax(state, book.wax.shrine)

    def run(self, context: Context) -> None:
        context.enqueue(Climb(self.hero, context.book.rooms.healed))
        context.enqueue(BurnCandle(context.book.wax.shrine), LEAVE)

    def caption(self, book: Book, state: State) -> Caption:
        hero = state.heroes[self.hero]
        return Caption(
            label="Pray",
            variant=hero.name,
            cost=f"{book.wax.shrine} candle",
            detail=f"{hero.name} climbs to {RUNGS[max(hero.rung - book.rooms.healed, 0)]}. The shrine listens once.",
            target=hero_card(self.hero),
        )
