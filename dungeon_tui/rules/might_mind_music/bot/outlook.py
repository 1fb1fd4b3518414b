"""What the bot works out once for a decision, however many options it then weighs."""

from functools import cached_property

from dungeon_tui.rules.core import bot
from dungeon_tui.rules.core.memo import cache_last_call
from dungeon_tui.rules.might_mind_music.book import Book, Point
from dungeon_tui.rules.might_mind_music.bot.evaluation import FightEstimate, estimate_fight
from dungeon_tui.rules.might_mind_music.state import State
from dungeon_tui.rules.might_mind_music.written.points import Purpose

Situation = bot.Situation[Book, State]

_TURN_SHARE = 0.33  # of a round's price, for one hero's attack


@cache_last_call
def awaited_by_relics(book: Book, relics: tuple[str, ...]) -> set[str]:
    """The names of the moments that these relics wait for."""
    return {moment for relic in relics for moment in book.relics[relic].by_moment}


class Outlook:
    """With a `state`, it is how the situation would look in that one."""

    def __init__(self, situation: Situation, state: State | None = None) -> None:
        self.situation = situation
        self.book, self.state, self.room = situation.book, state or situation.state, situation.room
        self.at_boss = situation.at_boss
        self.awaited = awaited_by_relics(self.book, self.state.carried.relics)
        self.point_prices: dict[tuple[int, Point, Purpose], float] = {}  # those worked out so far

    @cached_property
    def fight(self) -> FightEstimate:
        return estimate_fight(self.book, self.state)

    @cached_property
    def turn_price(self) -> float:
        """The attack that a hero could have made instead."""
        return _TURN_SHARE * self.fight.round_price if self.state.living_foes else 0

    @cached_property
    def target(self) -> int:
        """The best NPC to attack. The party keeps to one that it has opened."""
        foes, order = self.state.foes, self.fight.order
        if "guarded" not in foes[order[0]].abilities:
            order = [foe for foe in order if "guarded" not in foes[foe].abilities]
        return max(order, key=lambda foe: foes[foe].openings)

    def after_losing(self, hero: int, point: Point) -> "Outlook":
        return Outlook(self.situation, self.state.with_point_lost(hero, point))
