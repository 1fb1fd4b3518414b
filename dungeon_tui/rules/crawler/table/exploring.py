"""CA13: a check, a trap and a rest. The source has none, so a table borrows those of a crawl."""

from collections.abc import Iterator

from attrs import evolve, frozen

from dungeon_tui.rules.core.errors import IN_A_FIGHT
from dungeon_tui.rules.core.views import Caption, Stake, hero_card
from dungeon_tui.rules.crawler.book import Book
from dungeon_tui.rules.crawler.crawl.room_actions import STRUCK_STAKE, RestRoll, hazard_strike, must_need_rest
from dungeon_tui.rules.crawler.crawl.story_terms import score_check
from dungeon_tui.rules.crawler.state import Action, Context, State
from dungeon_tui.rules.crawler.written.gear import burdened_dexterity
from dungeon_tui.rules.crawler.written.harm import Healed, fall_stake, hurt_heroes
from dungeon_tui.rules.crawler.written.hero_rolls import Score
from dungeon_tui.rules.crawler.written.objections import must_stand
from dungeon_tui.rules.crawler.written.stat_checks import DiceCall, LoggedRoll, Thrown

RULE = "CA13"
TRAPS = "mild", "nasty", "deadly"  # the hazards of a room of danger 1, 2 and 3
_RESTED = "rest"  # in `Visit.done`


@frozen
class StatCheck(Action):
    """It takes no turn, and the game master says what comes of it."""

    hero: int
    score: Score
    modifier: int

    def objections(self, book: Book, state: State) -> Iterator[str]:
        return must_stand(state.heroes[self.hero])

    def run(self, context: Context) -> None:
        context.enqueue(StatRoll(self))

    def caption(self, book: Book, state: State) -> Caption:
        return Caption(label="Check", stakes=(Stake("passes", Thrown, {"value": True}),))


@frozen
class StatRoll(LoggedRoll):
    check: StatCheck

    def dice_call(self, book: Book, state: State) -> DiceCall:
        hero, score = state.heroes[self.check.hero], self.check.score
        if score == "dexterity":
            hero = evolve(hero, dexterity=burdened_dexterity(book, hero))
        return score_check(book, hero, score, ("", self.check.modifier))._replace(what="check", rule=RULE)

    def apply(self, context: Context, value: int) -> None:
        """The roll is in the log, and that is all."""


@frozen
class Trap(Action):
    hero: int
    size: str
    modifier: int

    def objections(self, book: Book, state: State) -> Iterator[str]:
        return must_stand(state.heroes[self.hero])

    def run(self, context: Context) -> None:
        strike = hazard_strike(context.book.rooms.dangers[TRAPS.index(self.size)], self.hero, "the trap")
        context.enqueue(evolve(strike, rule=f"{RULE} C9", to_hit=(*strike.to_hit, ("", self.modifier))))

    def caption(self, book: Book, state: State) -> Caption:
        return Caption(label="Trap", stakes=(STRUCK_STAKE, fall_stake(state, self.hero)))


class RestRollAtTable(RestRoll):
    @property
    def touches_only(self) -> str:
        return hero_card(self.hero)

    def dice_call(self, book: Book, state: State) -> DiceCall:
        return super().dice_call(book, state)._replace(rule=f"{RULE} C1")


class RestAtTable(Action):
    """As at a camp, but any ambush is the game master's to spring."""

    def objections(self, book: Book, state: State) -> Iterator[str]:
        if state.round:
            yield IN_A_FIGHT
        yield from must_need_rest(state)
        if _RESTED in state.visit.done:
            yield "the party has rested in this room already"

    def run(self, context: Context) -> None:
        context.state = context.state.with_done(_RESTED)
        context.enqueue(*map(RestRollAtTable, sorted(hurt_heroes(context.state))))

    def caption(self, book: Book, state: State) -> Caption:
        names = {hero: state.heroes[hero].name for hero in sorted(hurt_heroes(state))}
        stakes = (
            Stake(f"{name} heals", Healed, {"hero": name}, hero_card(hero), mean_of="gained")
            for hero, name in names.items()
        )
        return Caption(label="Rest", stakes=tuple(stakes))
