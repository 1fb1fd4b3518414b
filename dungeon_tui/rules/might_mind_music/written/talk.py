"""M11: ending an encounter in peace."""

from collections.abc import Iterator

from dungeon_tui.rules.core.events import Deed
from dungeon_tui.rules.core.views import Caption, Stake
from dungeon_tui.rules.might_mind_music import foe_traits, moments
from dungeon_tui.rules.might_mind_music.book import Book, Stat
from dungeon_tui.rules.might_mind_music.state import Context, Foe, HeroEvent, HeroStep, State, Step
from dungeon_tui.rules.might_mind_music.written.stat_checks import StatCheck


class PeaceMade(HeroEvent):
    rule = "M11"

    @property
    def deed(self) -> Deed:
        return Deed(self.hero, "peaces made")


class MakePeace(HeroStep):
    def run(self, context: Context) -> None:
        context.state = context.state.with_foes(context.state.living_foes, at_peace=True)
        context.emit(PeaceMade(context.state.heroes[self.hero].name))


class Talk(StatCheck):
    """One hero throws Music. The party has one try in each encounter."""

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
        yield from foe_traits.must_be_heard(book, state, self.audience(state))

    def run(self, context: Context) -> None:
        context.state = context.state.changed(talked=True)
        if any("deaf" in foe.abilities for foe in self.audience(context.state)):
            moments.DEAF_LISTEN.grant(context)
        super().run(context)

    def caption(self, book: Book, state: State) -> Caption:
        return self._caption("Talk", "One try.", Stake("peace", PeaceMade))
