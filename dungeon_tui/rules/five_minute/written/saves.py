"""F4 and F11: a hero's Save, which is for everything but melee."""

from attrs import frozen

from dungeon_tui.rules.core.effects.vocabulary import NOBODY, Occasion
from dungeon_tui.rules.five_minute.book import Book
from dungeon_tui.rules.five_minute.moments import SAVE, SAVE_PASSED
from dungeon_tui.rules.five_minute.state import Context, State, Step
from dungeon_tui.rules.five_minute.written.harm import Fall
from dungeon_tui.rules.five_minute.written.stat_checks import Modifiers, StatCheck, TargetNumber, by_name

# What an effect can ask that a Save is for.
SAVES = "traps", "fleeing", "talk", "prayer", "spying", "stories", "threats"


@frozen
class HeroSave:
    """One hero's Save for one of the purposes in `SAVES`, with whatever the room or a game master adds to it."""

    hero: int
    purpose: str
    modifiers: Modifiers = ()
    foe: int = NOBODY  # the one whose trait counts

    @property
    def at(self) -> Occasion:
        return Occasion(self.hero, self.foe, facts=(f"save-for {self.purpose}",))

    def number(self, book: Book, state: State) -> TargetNumber:
        score = state.heroes[self.hero].save
        return TargetNumber("Save", score, (*by_name(SAVE.changes(book, state, score, self.at)), *self.modifiers))

    def fall(self, cause: str, by: str = "") -> Step:
        return Fall(self.hero, cause, self.at.facts, by)

    def roll(
        self, context: Context, occasion: str, rule: str, success: tuple[Step, ...], failure: tuple[Step, ...]
    ) -> None:
        hero = context.state.heroes[self.hero]
        number = self.number(context.book, context.state)
        SAVE.apply(context, hero.save, self.at)
        passed = SAVE_PASSED.step(self.at), *success
        context.enqueue(
            StatCheck(occasion=occasion, rule=rule, who=hero.name, number=number, success=passed, failure=failure)
        )
