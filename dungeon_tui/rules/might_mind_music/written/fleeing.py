"""M1: getting out of an encounter by sneaking past or running away, and what ends when a room is left."""

from collections.abc import Iterator

from attrs import evolve

from dungeon_tui.rules.core.effects.running import end_span
from dungeon_tui.rules.core.events import Deed
from dungeon_tui.rules.core.progress import RoomFled
from dungeon_tui.rules.core.travel import Escape
from dungeon_tui.rules.core.views import Caption, Stake
from dungeon_tui.rules.might_mind_music import foe_traits, moments
from dungeon_tui.rules.might_mind_music.book import Book, Stat
from dungeon_tui.rules.might_mind_music.state import Context, HeroEvent, HeroStep, State, Step
from dungeon_tui.rules.might_mind_music.written.rounds import must_be_fighting
from dungeon_tui.rules.might_mind_music.written.stat_checks import StatCheck


class SlippedPast(HeroEvent):
    rule = "M1"

    @property
    def deed(self) -> Deed:
        return Deed(self.hero, "fights dodged")


class LeaveRoom(Step):
    """M18: spells end with the room, and its NPCs are cleared away."""

    def run(self, context: Context) -> None:
        state = context.state.with_every_hero(effects=(), granted=0, acted=False, quarry=0)
        context.state = state.changed(
            foes=(), round=0, talked=False, ground="", looted=False, arrived=0, temper=0, standing_order=()
        )
        end_span(context, "room")


ESCAPE: Step = Escape(then=(LeaveRoom(),))


class SlipPast(HeroStep):
    def run(self, context: Context) -> None:
        context.emit(SlippedPast(context.state.heroes[self.hero].name))
        context.enqueue(LeaveRoom())


class Evasion(StatCheck):
    """Sneaking and fleeing are both throws of Mind, and a failure wastes the action."""

    rule = "M1"

    def stat(self, state: State) -> Stat:
        return "mind"

    def objections(self, book: Book, state: State) -> Iterator[str]:
        yield from super().objections(book, state)
        yield from must_be_fighting(state)
        yield from foe_traits.must_not_be_held(state)


class Sneak(Evasion):
    occasion = "sneak"

    def success(self, book: Book, state: State) -> tuple[Step, ...]:
        return (SlipPast(self.hero),)

    def objections(self, book: Book, state: State) -> Iterator[str]:
        yield from super().objections(book, state)
        yield from foe_traits.must_be_unwatched(book, state)

    def run(self, context: Context) -> None:
        if context.state.foes_with("watchful"):
            moments.WATCHERS_DOZE.grant(context)
        super().run(context)

    def caption(self, book: Book, state: State) -> Caption:
        return self._caption("Sneak", "", Stake("past", SlippedPast))


class Flee(Evasion):
    occasion = "flee"

    def success(self, book: Book, state: State) -> tuple[Step, ...]:
        return (ESCAPE,)

    def caption(self, book: Book, state: State) -> Caption:
        caption = self._caption("Flee", "Back to the last fork; the foes recover.", Stake("escape", RoomFled))
        return evolve(caption, shortcut="f")
