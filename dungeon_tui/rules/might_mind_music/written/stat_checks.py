"""M1, M19: the actions of a hero that hang on one throw of a stat."""

from collections.abc import Iterator
from typing import ClassVar

from attrs import field, frozen

from dungeon_tui.rules.core.effects.moments import Moment
from dungeon_tui.rules.core.effects.vocabulary import Occasion
from dungeon_tui.rules.core.events import Event
from dungeon_tui.rules.core.steps import NOT_IN_KEY
from dungeon_tui.rules.core.views import Caption, Stake, hero_card
from dungeon_tui.rules.might_mind_music import moments
from dungeon_tui.rules.might_mind_music.book import Book, Stat
from dungeon_tui.rules.might_mind_music.state import Action, Context, State, Step
from dungeon_tui.rules.might_mind_music.written.coins import CoinPool, Thrown, Toss, hero_pool, toss_unless_sure
from dungeon_tui.rules.might_mind_music.written.rounds import must_have_turn, must_stand, take_turn

CoinMoments = tuple[tuple[Moment[Book, State], Occasion], ...]


class NoCoins(Event):
    rule = "M4"


@frozen
class StatCheck(Action):
    """A hero's action that hangs on one throw. A subclass names the stat, and what follows a success or a failure."""

    rule: ClassVar[str]
    occasion: ClassVar[str]  # what the throw is for; it is also the tag by which items and grounds help it
    fails_without_coins: ClassVar[bool] = True  # whether what follows a failure also follows having nothing to throw

    hero: int
    # M19: a one-off number of coins. A crawl works it out from the hero and the room, so it is no part of the key.
    modifier: int = field(default=0, kw_only=True, metadata=NOT_IN_KEY)
    modifier_reason: str = field(default="", kw_only=True, metadata=NOT_IN_KEY)

    def stat(self, state: State) -> Stat:
        raise NotImplementedError

    def success(self, book: Book, state: State) -> tuple[Step, ...]:
        return ()

    def failure(self, book: Book, state: State) -> tuple[Step, ...]:
        return ()

    def risk_text(self, book: Book) -> str:
        """What a failure costs, for the menu."""
        return ""

    def against(self, state: State) -> str:
        """What the log names besides the hero, such as the foe or the spell."""
        return ""

    def coin_moments(self, state: State) -> CoinMoments:
        """The moments at which effects can change its coins."""
        return ((moments.THROW_COINS, Occasion(self.hero, facts=(self.occasion,))),)

    def coins_before_effects(self, book: Book, state: State) -> CoinPool:
        return hero_pool(state.heroes[self.hero], self.stat(state)).modified(self.modifier_reason, self.modifier)

    def coins_after_effects(self, book: Book, state: State, coins: CoinPool) -> CoinPool:
        return coins

    def coins(self, book: Book, state: State) -> CoinPool:
        coins = self.coins_before_effects(book, state)
        for moment, occasion in self.coin_moments(state):
            coins = coins.changed_by(moment.changes(book, state, coins.count, occasion))
        return self.coins_after_effects(book, state, coins)

    def has_a_chance(self, book: Book, state: State) -> bool:
        return state.heroes[self.hero].is_sure_of(self.stat(state)) or self.coins(book, state).chance > 0

    def objections(self, book: Book, state: State) -> Iterator[str]:
        return must_have_turn(state, self.hero)

    def run(self, context: Context) -> None:
        take_turn(context, self.hero)
        self._throw(context)

    def _throw(self, context: Context) -> None:
        book, state = context.book, context.state
        stat = self.stat(state)
        coins = self.coins_before_effects(book, state)
        if not state.heroes[self.hero].is_sure_of(stat):
            for moment, occasion in self.coin_moments(state):
                coins = coins.changed_by(moment.apply(context, coins.count, occasion))
        coins = self.coins_after_effects(book, state, coins)
        if not coins.chance and state.in_a_crawl and not state.heroes[self.hero].is_sure_of(stat):
            context.emit(NoCoins())
        toss = Toss(
            occasion=self.occasion,
            rule=f"{self.rule} M19" if self.modifier else self.rule,
            who=state.heroes[self.hero].name,
            against=self.against(state),
            coins=coins,
            success=self.success(book, state),
            failure=self.failure(book, state) if coins.chance or self.fails_without_coins else (),
        )
        toss_unless_sure(context, self.hero, stat, toss)

    def _caption(self, label: str, detail: str, *stakes: Stake) -> Caption:
        return Caption(label=label, stakes=stakes, detail=detail, actor=hero_card(self.hero))


@frozen
class Throw(StatCheck):
    """A bare throw of a stat, for whatever the game master has in mind. It is not the hero's action for the round."""

    rule = "M1"
    occasion = "throw"

    chosen_stat: Stat

    def stat(self, state: State) -> Stat:
        return self.chosen_stat

    def objections(self, book: Book, state: State) -> Iterator[str]:
        return must_stand(state.heroes[self.hero])

    def run(self, context: Context) -> None:
        self._throw(context)

    def caption(self, book: Book, state: State) -> Caption:
        return self._caption(f"Throw {self.chosen_stat.title()}", "", Stake("pass", Thrown, {"passed": True}))
