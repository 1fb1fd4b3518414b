"""CA10: what a story's tests, harm, healing and supplies are in this game."""

from collections.abc import Iterable

from attrs import frozen

from dungeon_tui.rules.core.dice import Dice
from dungeon_tui.rules.core.dungeon import Room
from dungeon_tui.rules.core.stories import Amount, StoryTerms, StoryTest
from dungeon_tui.rules.core.story_choices import Test
from dungeon_tui.rules.core.views import Caption, Stake
from dungeon_tui.rules.crawler.book import Book
from dungeon_tui.rules.crawler.crawl.encounters import StartFight
from dungeon_tui.rules.crawler.crawl.loot import must_afford
from dungeon_tui.rules.crawler.crawl.rooms import LEAVE
from dungeon_tui.rules.crawler.events import Noted
from dungeon_tui.rules.crawler.state import Context, Hero, State, Step
from dungeon_tui.rules.crawler.written.harm import Harm, fall_stake, heal, hurt_heroes
from dungeon_tui.rules.crawler.written.hero_rolls import Score
from dungeon_tui.rules.crawler.written.stat_checks import Check, DiceCall, LoggedRoll, Sum

RULE = "CA10"
_SCORES: dict[Test, Score] = {"body": "strength", "wits": "intelligence", "charm": "proficiency"}
_LABELS = {"strength": "Str", "dexterity": "Dex", "proficiency": "Prof", "intelligence": "Int"}


def score_check(book: Book, hero: Hero, score: Score, *shifts: tuple[str, int]) -> DiceCall:
    """2d6 and the modifier of one of the hero's scores."""
    modifier = _LABELS[score], book.basics.modifier(getattr(hero, score))
    check = Check((modifier, *shifts), against=book.rooms.story_test)
    return DiceCall("story-test", RULE, book.basics.roll, check, hero.name, score.title())


def harm_dice(book: Book, size: int) -> Dice:
    each = book.rooms.story_harm
    return Dice(each.count * size, each.sides, each.bonus * size)


@frozen
class ScoreTest(StoryTest[Book, State]):
    hero: int
    test: Test

    def dice_call(self, book: Book, state: State) -> DiceCall:
        return score_check(book, state.heroes[self.hero], _SCORES[self.test])

    def step(self, book: Book, state: State, success: Step, failure: Step) -> Step:
        return ScoreRoll(self, success, failure)

    def caption(self, book: Book, state: State) -> Caption:
        call = self.dice_call(book, state)
        return Caption(label=f"{call.whom}, {call}", variant=call.who)

    def chance(self, book: Book, state: State) -> float:
        return self.dice_call(book, state).share


@frozen
class ScoreRoll(LoggedRoll):
    test: ScoreTest
    success: Step
    failure: Step

    def dice_call(self, book: Book, state: State) -> DiceCall:
        return self.test.dice_call(book, state)

    def apply(self, context: Context, value: int) -> None:
        context.enqueue(self.success if value else self.failure)


@frozen
class StoryHarm(LoggedRoll):
    hero: int
    size: int

    def dice_call(self, book: Book, state: State) -> DiceCall:
        name = state.heroes[self.hero].name
        return DiceCall("damage", RULE, harm_dice(book, self.size), Sum(), name, name)

    def apply(self, context: Context, value: int) -> None:
        context.enqueue(Harm(self.hero, value, "curiosity", pierces=True))


@frozen
class StoryGain(Step):
    """Healing for everyone who is hurt, or gold for the party, which may be less than none."""

    what: Amount
    size: int

    def run(self, context: Context) -> None:
        rooms, state = context.book.rooms, context.state
        if self.what == "heal":
            for hero in sorted(hurt_heroes(state)):
                heal(context, hero, self.size * rooms.story_heal, hero)
        elif change := max(self.size * rooms.story_gold, -state.gold):
            context.state = state.with_changes(gold=state.gold + change)
            context.emit(Noted("gold-changed", RULE, whom=f"{change:+}"))


class CrawlerStoryTerms(StoryTerms[Book, State]):
    def tests(self, book: Book, state: State, test: Test, room: Room) -> Iterable[ScoreTest]:
        ways = [ScoreTest(hero, test) for hero in self.sturdiest_first(book, state)]
        return sorted(ways, key=lambda way: -way.chance(book, state))

    def step(self, what: Amount, size: int, hero: int, room: Room) -> Step:
        return StoryHarm(hero, size) if what == "harm" else StoryGain(what, size)

    def describe(self, book: Book, state: State, what: Amount, size: int) -> str:
        if what == "harm":
            return f"{harm_dice(book, size)} damage"
        if what == "heal":
            return f"all heal {size * book.rooms.story_heal}"
        gold = size * book.rooms.story_gold
        if size > 0:
            return f"{gold} gold"
        return f"lose {min(-gold, state.gold)} gold" if state.gold else "no gold to lose"

    def cannot_pay(self, book: Book, state: State, supplies: int) -> str:
        return next(must_afford(state, supplies * book.rooms.story_gold), "")

    def start_fight(self, room: Room) -> Step:
        return StartFight(room)

    def leave(self) -> Step:
        return LEAVE

    def sturdiest_first(self, book: Book, state: State) -> Iterable[int]:
        return sorted(state.standing, key=lambda hero: -state.heroes[hero].hp)

    def harm_stakes(self, book: Book, state: State, hero: int) -> tuple[Stake, ...]:
        return (fall_stake(state, hero),)

    def is_deadly(self, book: Book, state: State, hero: int, harm: int) -> bool:
        dice = harm_dice(book, harm)
        return dice.count * dice.sides + dice.bonus >= state.heroes[hero].hp
