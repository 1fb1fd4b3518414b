"""F11: running from a fight."""

from collections.abc import Iterator

from attrs import evolve, frozen

from dungeon_tui.rules.core.effects.vocabulary import NOBODY
from dungeon_tui.rules.core.progress import RoomFled
from dungeon_tui.rules.core.travel import Escape
from dungeon_tui.rules.core.views import Caption, Stake, hero_card
from dungeon_tui.rules.five_minute.book import Book
from dungeon_tui.rules.five_minute.state import Action, Context, FledRoom, State, Step
from dungeon_tui.rules.five_minute.written.harm import FALL_STAKE, must_stand
from dungeon_tui.rules.five_minute.written.rounds import LeaveRoom, must_be_fighting
from dungeon_tui.rules.five_minute.written.saves import HeroSave
from dungeon_tui.rules.five_minute.written.stat_checks import TargetNumber


class RememberPools(Step):
    """The room keeps the pools as they are, in case the party comes back. Gains beyond the roll could be farmed."""

    def run(self, context: Context) -> None:
        state = context.state
        this_room = FledRoom(state.room, tuple((hero.rolled, min(hero.pool, hero.rolled)) for hero in state.heroes))
        other_rooms = [fled for fled in state.fled if fled.room != state.room]
        context.state = evolve(state, fled=(*other_rooms, this_room))


ESCAPE: Step = Escape(then=(RememberPools(), LeaveRoom()))
ESCAPE_STAKE = Stake("escape", RoomFled)


@frozen
class Flee(Action):
    """One hero tests Save for the whole party. A failure fells them, and the fight goes on."""

    hero: int
    modifier: int = 0  # a game master's, at a table

    def save(self, book: Book, state: State) -> HeroSave:
        """Of several foes, only the one that is hardest to flee from counts."""
        modifiers = (("modifier", self.modifier),)
        saves = [HeroSave(self.hero, "fleeing", modifiers, foe) for foe in state.living_foes or [NOBODY]]
        return min(saves, key=lambda save: save.number(book, state).value)

    def number(self, book: Book, state: State) -> TargetNumber:
        return self.save(book, state).number(book, state)

    def objections(self, book: Book, state: State) -> Iterator[str]:
        yield from must_stand(state.heroes[self.hero])
        yield from must_be_fighting(state)

    def run(self, context: Context) -> None:
        state = context.state
        # A game master can force a hero to flee from nobody.
        cause = next((foe.name for foe in state.foes if foe.hp), "a stumble")
        save = self.save(context.book, state)
        save.roll(context, "flee", "F11", success=(ESCAPE,), failure=(save.fall(cause),))

    def caption(self, book: Book, state: State) -> Caption:
        return Caption(
            label="Flee",
            variant=state.heroes[self.hero].name,
            stakes=(ESCAPE_STAKE, FALL_STAKE),
            detail=f"{self.number(book, state)}. Back to the last fork; the foes recover.",
            shortcut="f",
            actor=hero_card(self.hero),
        )
