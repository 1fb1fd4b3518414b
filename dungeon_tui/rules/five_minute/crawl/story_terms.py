"""FA8: what a story room's tests, harm, healing and supplies mean under these rules."""

from collections.abc import Iterable

from attrs import frozen

from dungeon_tui.rules.core.dungeon import Room
from dungeon_tui.rules.core.stories import Amount, StoryTerms, StoryTest
from dungeon_tui.rules.core.story_choices import Test
from dungeon_tui.rules.core.views import Caption, Stake
from dungeon_tui.rules.core.wording import counted
from dungeon_tui.rules.five_minute.book import Book
from dungeon_tui.rules.five_minute.crawl.encounters import StartFight
from dungeon_tui.rules.five_minute.crawl.loot import GainPotions, LosePotions
from dungeon_tui.rules.five_minute.crawl.rooms import LEAVE
from dungeon_tui.rules.five_minute.state import Context, State, Step
from dungeon_tui.rules.five_minute.written.harm import FALL_STAKE, Fall, Revive, best_fighter_first
from dungeon_tui.rules.five_minute.written.saves import HeroSave
from dungeon_tui.rules.five_minute.written.stat_checks import StatCheck, TargetNumber, success_chance

RULE = "FA8"
STRAIN = 1  # off Fight in a test of body, as a foe's Defense would be


@frozen
class HeroTest(StoryTest[Book, State]):
    """Body is a test of Fight. Wits and charm are tests of Save."""

    hero: int
    test: Test

    def number(self, book: Book, state: State) -> TargetNumber:
        if self.test == "body":
            return TargetNumber("Fight", state.heroes[self.hero].fight, (("strain", -STRAIN),))
        return HeroSave(self.hero, "stories").number(book, state)

    def step(self, book: Book, state: State, success: Step, failure: Step) -> Step:
        if self.test != "body":
            return StorySave(self.hero, success, failure)
        who, number = state.heroes[self.hero].name, self.number(book, state)
        return StatCheck(occasion="story", rule=RULE, who=who, number=number, success=(success,), failure=(failure,))

    def caption(self, book: Book, state: State) -> Caption:
        return Caption(label=str(self.number(book, state)), variant=state.heroes[self.hero].name)

    def chance(self, book: Book, state: State) -> float:
        return success_chance(self.number(book, state).value)


@frozen
class StorySave(Step):
    hero: int
    success: Step
    failure: Step

    def run(self, context: Context) -> None:
        HeroSave(self.hero, "stories").roll(context, "story", RULE, (self.success,), (self.failure,))


@frozen
class StoryAmount(Step):
    what: Amount
    size: int
    hero: int
    cause: str

    def run(self, context: Context) -> None:
        if self.what == "harm":
            context.enqueue(Fall(self.hero, self.cause, ("save-for stories",)), LosePotions(self.size - 1))
        elif self.what == "heal":
            patients = best_fighter_first(context.state, context.state.fallen)[: _lives(self.size)]
            context.enqueue(*[Revive(hero, helper=hero, means="effect", rule=RULE) for hero in patients])
        elif self.size > 0:
            context.enqueue(GainPotions(_lives(self.size)))
        else:
            context.enqueue(LosePotions(_lives(self.size)))


def _lives(size: int) -> int:
    """A potion or a revival is a whole life, so only the most of either comes to two."""
    return 1 if abs(size) < 3 else 2


def lives_in(state: State, what: Amount, size: int) -> int:
    """The heroes and potions that it would win or cost this party now."""
    if what == "harm":
        return 1 + min(size - 1, state.potions)
    if what == "heal":
        return min(_lives(size), len(state.fallen))
    return _lives(size) if size > 0 else min(_lives(size), state.potions)


class FiveMinuteStories(StoryTerms[Book, State]):
    def tests(self, book: Book, state: State, test: Test, room: Room) -> Iterable[HeroTest]:
        """As at a parley, only the leader talks."""
        tests = [HeroTest(hero, test) for hero in (state.standing[:1] if test == "charm" else state.standing)]
        return sorted(tests, key=lambda one: one.number(book, state).value, reverse=True)

    def step(self, what: Amount, size: int, hero: int, room: Room) -> Step:
        return StoryAmount(what, size, hero, room.name)

    def describe(self, book: Book, state: State, what: Amount, size: int) -> str:
        lives = lives_in(state, what, size)
        if what == "harm":
            return "a fall" if lives == 1 else f"a fall, lose {counted(lives - 1, 'potion')}"
        if what == "heal":
            return f"revive {lives}" if lives else ""
        if size > 0:
            return f"gain {counted(lives, 'potion')}"
        return f"lose {counted(lives, 'potion')}" if lives else "no potion to lose"

    def cannot_pay(self, book: Book, state: State, supplies: int) -> str:
        return f"needs {counted(_lives(supplies), 'potion')}" if state.potions < _lives(supplies) else ""

    def start_fight(self, room: Room) -> Step:
        return StartFight(room)

    def leave(self) -> Step:
        return LEAVE

    def sturdiest_first(self, book: Book, state: State) -> Iterable[int]:
        """Nobody is sturdy, so the poorest fighter comes first."""
        return reversed(best_fighter_first(state, state.standing))

    def harm_stakes(self, book: Book, state: State, hero: int) -> tuple[Stake, ...]:
        return (FALL_STAKE,)
