"""The ways out of an encounter besides winning it: talk, stealth and flight."""

from collections.abc import Iterator

from attrs import evolve, frozen

from dungeon_tui.rules.core.events import Deed, Event
from dungeon_tui.rules.core.progress import RoomFled
from dungeon_tui.rules.core.views import Caption, Stake
from dungeon_tui.rules.might_mind_music.abilities import must_be_heard, must_be_unwatched, must_not_be_held
from dungeon_tui.rules.might_mind_music.book import Book, Stat
from dungeon_tui.rules.might_mind_music.coins import Feat
from dungeon_tui.rules.might_mind_music.fight import must_be_fighting
from dungeon_tui.rules.might_mind_music.state import Foe, Now, State, Step


@frozen
class PeaceMade(Event):
    rule = "M11"
    hero: str

    @property
    def deed(self) -> Deed:
        return Deed(self.hero, "peaces made")


@frozen
class SlippedPast(Event):
    rule = "M1"
    hero: str

    @property
    def deed(self) -> Deed:
        return Deed(self.hero, "fights dodged")


ESCAPE = Stake("escape", RoomFled)


@frozen
class LeaveRoom(Step):
    """M18: spells end with the room, and its NPCs are cleared away. Entering the next asks nothing of the rules."""

    def run(self, context: Now) -> None:
        state = context.state.with_every_hero(effects=(), granted=0, acted=False, quarry=0)
        context.state = evolve(state, foes=(), round=0, talked=False, ground="", looted=False, arrived=0, temper=0)


@frozen
class Escape(Step):
    def run(self, context: Now) -> None:
        context.emit(RoomFled())
        context.enqueue(LeaveRoom())


@frozen
class MakePeace(Step):
    hero: int

    def run(self, context: Now) -> None:
        for foe in context.state.living_foes:
            context.state = context.state.with_foe(foe, at_peace=True)
        context.emit(PeaceMade(context.state.heroes[self.hero].name))


@frozen
class SlipPast(Step):
    hero: int

    def run(self, context: Now) -> None:
        context.emit(SlippedPast(context.state.heroes[self.hero].name))
        context.enqueue(LeaveRoom())


@frozen
class Talk(Feat):
    """M11: one hero throws Music, once an encounter, and success ends it in peace."""

    rule = "M11"
    occasion = "talk"

    def stat(self, state: State) -> Stat:
        return "music"

    def audience(self, state: State) -> list[Foe]:
        return [state.foes[foe] for foe in state.living_foes]

    def success(self, book: Book, state: State) -> tuple[Step, ...]:
        return (MakePeace(self.hero),)

    def objections(self, book: Book, state: State) -> Iterator[str]:
        yield from super().objections(book, state)
        if state.talked:
            yield "they have heard enough"
        yield from must_be_heard(self.audience(state))

    def run(self, context: Now) -> None:
        context.state = evolve(context.state, talked=True)
        super().run(context)

    def caption(self, book: Book, state: State) -> Caption:
        return self._caption("Talk", "One try.", Stake("peace", PeaceMade))


@frozen
class Footwork(Feat):
    """M1: sneaking and fleeing are throws of Mind, and a failure wastes the action."""

    rule = "M1"

    def stat(self, state: State) -> Stat:
        return "mind"

    def objections(self, book: Book, state: State) -> Iterator[str]:
        yield from super().objections(book, state)
        yield from must_be_fighting(state)
        yield from must_not_be_held(state)


@frozen
class Sneak(Footwork):
    occasion = "sneak"

    def success(self, book: Book, state: State) -> tuple[Step, ...]:
        return (SlipPast(self.hero),)

    def objections(self, book: Book, state: State) -> Iterator[str]:
        yield from super().objections(book, state)
        yield from must_be_unwatched(state)

    def caption(self, book: Book, state: State) -> Caption:
        return self._caption("Sneak", "", Stake("past", SlippedPast))


@frozen
class Flee(Footwork):
    occasion = "flee"

    def success(self, book: Book, state: State) -> tuple[Step, ...]:
        return (Escape(),)

    def caption(self, book: Book, state: State) -> Caption:
        return evolve(self._caption("Flee", "Back to the last fork; the foes recover.", ESCAPE), shortcut="f")
