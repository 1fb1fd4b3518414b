"""How the bot chooses its moves, doors, relics and stories.

It hexes strong foes, helps weak heroes, sacrifices points before it loses rungs, and avoids a costly fight.
"""

from collections.abc import Sequence

from attrs import evolve

from dungeon_tui.rules.core.bot import Bot
from dungeon_tui.rules.core.dungeon import Role
from dungeon_tui.rules.core.effects.vocabulary import NOBODY
from dungeon_tui.rules.core.known_map import MapRoom
from dungeon_tui.rules.core.memo import cache_last_call
from dungeon_tui.rules.core.steps import Choice
from dungeon_tui.rules.core.stories import StoryTest
from dungeon_tui.rules.core.story_choices import StoryOutcome
from dungeon_tui.rules.might_mind_music import moments
from dungeon_tui.rules.might_mind_music.book import Book
from dungeon_tui.rules.might_mind_music.bot.moves import best_in_a_fight, best_of, moves_at_table
from dungeon_tui.rules.might_mind_music.bot.outlook import Outlook, Situation
from dungeon_tui.rules.might_mind_music.bot.payments import payment_price
from dungeon_tui.rules.might_mind_music.bot.prices import (
    RELIC_PRICE,
    RUNG_PRICES,
    wax_price,
)
from dungeon_tui.rules.might_mind_music.bot.relics import (
    fit_for_party,
)
from dungeon_tui.rules.might_mind_music.bot.scores import score_action
from dungeon_tui.rules.might_mind_music.crawl.fight_options import FightChoice
from dungeon_tui.rules.might_mind_music.crawl.story_terms import CoinTest, worst_hurt
from dungeon_tui.rules.might_mind_music.state import Action, State

_POINTS_PER_HIT = 1.5  # of win rate, which is the unit that stories are scored in
_DANGER_PRICES = {Role.FIGHT: (0, 1.5, 8, 9), Role.HAZARD: (0, 0.5, 1, 1.5)}  # by a room's danger


@cache_last_call
def _outlook(situation: Situation) -> Outlook:
    """A story's choices are scored one by one, and share it."""
    return Outlook(situation)


class MightMindMusicBot(Bot[Book, State]):
    def score(self, situation: Situation, action: Action) -> float:
        return score_action(Outlook(situation), action)

    def best_of(self, situation: Situation, actions: Sequence[Action]) -> Action | None:
        return best_of(Outlook(situation), actions)

    def best_move(self, situation: Situation, choice: Choice) -> Action | None:
        if isinstance(choice, FightChoice):
            return best_in_a_fight(Outlook(situation))
        return self.best_of(situation, choice.actions)

    def book_at_table(self, book: Book) -> Book:
        """MA13: only a crawl has openings."""
        return evolve(book, coins=evolve(book.coins, openings={}))

    def move_at_table(self, situation: Situation) -> Action | None:
        outlook = Outlook(situation)
        return best_of(outlook, moves_at_table(outlook))

    def score_room(self, book: Book, state: State, room: MapRoom) -> float:
        role = room.role or Role.BOSS
        prize = 1 if room.prize else 0
        relic = RELIC_PRICE if room.relic else 0
        price = _DANGER_PRICES[role][room.danger] if role in _DANGER_PRICES else 0
        if role is Role.FIGHT and moments.CLEAN_GETAWAY.granted_by(book, state):
            price /= 2
        return _room_gains(state).get(role, 0) - price + prize + relic

    def score_relic(self, book: Book, state: State, relic_id: str) -> float:
        adjustment = book.relics[relic_id].worth * (fit_for_party(book, state, relic_id) - 1)
        return super().score_relic(book, state, relic_id) + adjustment

    def score_outcome(self, situation: Situation, outcome: StoryOutcome, hero: int) -> float:
        book, state = situation.book, situation.state
        gain = RELIC_PRICE * bool(outcome.relic) + 0.5 * len(outcome.gives) + 0.7 * outcome.scout - 3 * outcome.fight**2
        if outcome.boss:
            gain += -3 if outcome.boss == "roused" else 3
        wax = wax_price(_outlook(situation), abs(outcome.supplies) * book.wax.supply)
        gain += wax if outcome.supplies > 0 else -wax
        hurt = state.heroes[worst_hurt(state)].rung
        gain += sum(RUNG_PRICES[max(hurt - outcome.heal, 0) : hurt])
        if hero != NOBODY:
            rung = state.heroes[hero].rung
            gain -= sum(RUNG_PRICES[rung : rung + outcome.harm])
        return _POINTS_PER_HIT * gain

    def score_test(self, situation: Situation, test: StoryTest[Book, State]) -> float:
        assert isinstance(test, CoinTest)
        return -_POINTS_PER_HIT * payment_price(_outlook(situation), test.attempt)


@cache_last_call
def _room_gains(state: State) -> dict[Role, float]:
    anyone_hurt = any(state.heroes[hero].rung for hero in state.standing)
    return {
        Role.CAMP: 0.7 * state.points_spent,
        Role.SHRINE: 1.5 if anyone_hurt else 0,
        Role.PARLEY: 1.5,
        Role.STORY: 2,
        Role.PEDLAR: 1.4,
        Role.CACHE: 1.2,
    }
