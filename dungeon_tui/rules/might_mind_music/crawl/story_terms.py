"""MA14: what a story's words come to in this game."""

from attrs import evolve, frozen

from dungeon_tui.rules.core.dungeon import Room
from dungeon_tui.rules.core.stories import Amount, StoryTerms, StoryTest
from dungeon_tui.rules.core.story_choices import Test
from dungeon_tui.rules.core.views import Caption, Stake
from dungeon_tui.rules.core.wording import counted
from dungeon_tui.rules.might_mind_music.book import Book, Stat
from dungeon_tui.rules.might_mind_music.candle import FindWax, LoseWax, must_have_wax
from dungeon_tui.rules.might_mind_music.crawl.attempts import (
    Attempt,
    BoughtAttempt,
    CoinForItem,
    CoinForPoint,
    attempts_at,
)
from dungeon_tui.rules.might_mind_music.crawl.encounters import StartFight
from dungeon_tui.rules.might_mind_music.crawl.rooms import LEAVE
from dungeon_tui.rules.might_mind_music.state import Context, State, Step
from dungeon_tui.rules.might_mind_music.written.harm import Climb, Drop, Dropped, would_kill
from dungeon_tui.rules.might_mind_music.written.stat_checks import StatCheck

_STATS: dict[Test, Stat] = {"body": "might", "wits": "mind", "charm": "music"}


@frozen
class StoryCheck(StatCheck):
    rule = "MA14"
    occasion = "story"

    thrown: Stat
    passed: tuple[Step, ...] = ()
    failed: tuple[Step, ...] = ()

    def stat(self, state: State) -> Stat:
        return self.thrown

    def success(self, book: Book, state: State) -> tuple[Step, ...]:
        return self.passed

    def failure(self, book: Book, state: State) -> tuple[Step, ...]:
        return self.failed


@frozen
class CoinTest(StoryTest[Book, State]):
    """It is thrown like any other check, and can be paid for in the same ways."""

    hero: int
    attempt: Attempt

    @property
    def way(self) -> str:
        return self.attempt.key.removeprefix(self.attempt.check.key).strip()

    def step(self, book: Book, state: State, success: Step, failure: Step) -> Step:
        check = self.attempt.check
        assert isinstance(check, StoryCheck)
        return evolve(self.attempt, check=evolve(check, passed=(success,), failed=(failure,)))

    def caption(self, book: Book, state: State) -> Caption:
        attempt, hero = self.attempt, state.heroes[self.hero]
        check = attempt.check_as_paid(book)
        stat = check.stat(state).title()
        if isinstance(attempt, BoughtAttempt):
            return Caption(label=f"A point of {stat} buys it", variant=f"{hero.name}, sure", cost=f"1 {stat}")
        coins = str(check.coins(book, state))
        if isinstance(attempt, CoinForItem):
            return Caption(label=coins, variant=f"{hero.name}, {hero.item_name(book, attempt.item)}", cost="lose it")
        if isinstance(attempt, CoinForPoint):
            return Caption(label=coins, variant=f"{hero.name}, +1 coin", cost=f"1 {attempt.point.title()}")
        return Caption(label=coins, variant=hero.name)

    def chance(self, book: Book, state: State) -> float:
        return self.attempt.chance(book, state)


@frozen
class HealWorstHurt(Step):
    rungs: int

    def run(self, context: Context) -> None:
        context.enqueue(Climb(worst_hurt(context.state), self.rungs))


def worst_hurt(state: State) -> int:
    return max(state.standing, key=lambda hero: state.heroes[hero].rung)


@frozen
class ChangeSupplies(Step):
    supplies: int

    def run(self, context: Context) -> None:
        wax = self.supplies * context.book.wax.supply
        context.enqueue(FindWax(wax) if wax > 0 else LoseWax(-wax))


class CoinStoryTerms(StoryTerms[Book, State]):
    def tests(self, book: Book, state: State, test: Test, room: Room) -> list[CoinTest]:
        """The likeliest hero comes first, unless they are at death's door."""
        stat = _STATS[test]

        def unfitness(hero: int) -> tuple[bool, bool, int]:
            score = state.heroes[hero].left[stat]
            return score == 0, would_kill(book, state, hero, 1), -score

        return [
            CoinTest(hero, attempt)
            for hero in sorted(state.standing, key=unfitness)
            for attempt in attempts_at(book, state, StoryCheck(hero, stat), stat)
            if not attempt.objection(book, state)
        ]

    def step(self, what: Amount, size: int, hero: int, room: Room) -> Step:
        if what == "harm":
            return Drop(hero, room.name, size)
        return HealWorstHurt(size) if what == "heal" else ChangeSupplies(size)

    def describe(self, book: Book, state: State, what: Amount, size: int) -> str:
        if what == "harm":
            return f"drop {counted(size, 'rung')}"
        if what == "heal":
            hero = state.heroes[worst_hurt(state)]
            return f"{hero.name} climbs {counted(min(size, hero.rung), 'rung')}" if hero.rung else ""
        wax = size * book.wax.supply
        return f"gain {wax} candle" if wax > 0 else f"lose {min(-wax, state.candle)} candle"

    def cannot_pay(self, book: Book, state: State, supplies: int) -> str:
        return next(must_have_wax(state, supplies * book.wax.supply), "")

    def start_fight(self, room: Room) -> Step:
        return StartFight(room)

    def leave(self) -> Step:
        return LEAVE

    def sturdiest_first(self, book: Book, state: State) -> list[int]:
        return sorted(state.standing, key=lambda hero: state.heroes[hero].rung)

    def harm_stakes(self, book: Book, state: State, hero: int) -> tuple[Stake, ...]:
        return (Stake("death", Dropped, {"health": "Dead"}, bad=True),)

    def is_deadly(self, book: Book, state: State, hero: int, harm: int) -> bool:
        return would_kill(book, state, hero, harm)
