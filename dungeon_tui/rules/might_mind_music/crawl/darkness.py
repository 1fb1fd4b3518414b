"""MA2: time passes, which burns the candle. Once it is out, the dark bites: it takes rungs from the party."""

from dungeon_tui.rules.core.views import Caption
from dungeon_tui.rules.core.wording import counted
from dungeon_tui.rules.might_mind_music import moments
from dungeon_tui.rules.might_mind_music.book import Book
from dungeon_tui.rules.might_mind_music.candle import WaxStep, shorten_candle
from dungeon_tui.rules.might_mind_music.state import Action, Context, HeroEvent, State, Step
from dungeon_tui.rules.might_mind_music.written.harm import Drop
from dungeon_tui.rules.might_mind_music.written.rounds import NextRound


class DarkBit(HeroEvent):
    rule = "MA2"


def _bites_and_gloom(book: Book, state: State, wax: int) -> tuple[int, int]:
    """How often the dark would bite in the time that this much wax burns, and what would count towards its next."""
    time_in_the_dark = max(wax - state.candle, 0)
    return divmod(state.gloom + time_in_the_dark, book.wax.bite)


def darkness_warning(book: Book, state: State, wax: int) -> str:
    """The warning for an option that burns `wax` whether or not there is that much left."""
    bites, _ = _bites_and_gloom(book, state, wax)
    return f"The dark will take {counted(bites, 'rung')}." if bites else ""


class BurnCandle(WaxStep):
    """Time that the candle cannot pay for is spent in the dark, which is why every crawl comes to an end."""

    def run(self, context: Context) -> None:
        if not self.wax or not context.state.full_candle:
            return
        bites, gloom = _bites_and_gloom(context.book, context.state, self.wax)
        shorten_candle(context, self.wax)
        if gloom != context.state.gloom:
            context.state = context.state.changed(gloom=gloom)
        for _ in range(bites):
            context.enqueue(Bite())


class PassRound(Step):
    """The next round begins, and the one that is over has burned some of the candle, if there is one."""

    def run(self, context: Context) -> None:
        wax = 0
        if context.state.has_candle and context.state.standing and context.state.living_foes:
            wax = context.book.wax.round
            wax += sum(change.amount for change in moments.ROUND_WAX.apply(context, wax))
        context.enqueue(NextRound(), BurnCandle(max(wax, 0)))


class SlowSearch(Action):
    """Searching a room for hidden doors takes as long as a door does."""

    def run(self, context: Context) -> None:
        context.enqueue(BurnCandle(context.book.wax.door))

    def caption(self, book: Book, state: State) -> Caption:
        wax = book.wax.door
        return Caption(label="Search", cost=f"{wax} candle", warning=darkness_warning(book, state, wax))


class Bite(Step):
    """The dark takes a rung from the healthiest hero, so that it wears a party down before it kills anyone."""

    def run(self, context: Context) -> None:
        heroes = context.state.heroes
        if standing := context.state.standing:
            healthiest = min(standing, key=lambda hero: heroes[hero].rung)
            context.emit(DarkBit(heroes[healthiest].name))
            context.enqueue(Drop(healthiest, "the dark"))
