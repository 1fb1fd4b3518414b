"""Sensible play. Each ruleset's bot scores actions and rooms, and the choosing is the same for all."""

from collections.abc import Iterable, Sequence
from operator import itemgetter
from typing import Any, Generic

from attrs import frozen

from dungeon_tui.rules.core.carried import NOTHING_CARRIED
from dungeon_tui.rules.core.crawl import Crawl, CrawlState
from dungeon_tui.rules.core.dungeon import Dungeon, Role, Room
from dungeon_tui.rules.core.exploring import Way, survey, tokens_to_enter
from dungeon_tui.rules.core.known_map import MapRoom, rooms_ahead
from dungeon_tui.rules.core.memo import cache_last_call
from dungeon_tui.rules.core.progress import Progress, Stage
from dungeon_tui.rules.core.protocols import B, S
from dungeon_tui.rules.core.relics import TakeRelic, unmet_need
from dungeon_tui.rules.core.searching import FreeSearch, Search
from dungeon_tui.rules.core.steps import Action, Choice
from dungeon_tui.rules.core.stories import ChooseStory, StoryTest
from dungeon_tui.rules.core.story_choices import StoryOutcome
from dungeon_tui.rules.core.travel import Door

FLED_ALREADY = -100  # the score of going back into a room that was fled
FREE_LOOK = 50  # the score of a lit and empty room, which costs nothing and shows more doors
NOTHING_THERE = 0.1  # the score of an unlit one, which is worth a look only until the boss is found
LAST_REST = 0.01  # the most that a camp scores once the boss is found, so that it is kept for just before
KEY = 30  # what a token is worth to a party that has seen the door which needs it
WINNING = 100
SEQUEL = 4  # what a story's token is worth, as a later story will take it
FORESIGHT = 0.8  # a room further on counts for less, as the party's needs will have changed


@frozen
class Situation(Generic[B, S]):
    """What a bot decides by. It may read only those facts about `room` that the screen shows."""

    book: B
    state: S
    room: Room
    way_round: bool  # whether running away would lead to another door
    detour: int = 0  # the danger of the mildest fight behind such a door, or 0 if one of them hides no fight

    @property
    def at_boss(self) -> bool:
        return self.room.role is Role.BOSS


def best_legal(scored: Iterable[tuple[float, Action[B, S]]], book: B, state: S) -> Action[B, S] | None:
    """The legal action that scores most, if any scores above 0."""
    for score, action in sorted(scored, key=itemgetter(0), reverse=True):
        if score > 0 and not action.objection(book, state):
            return action
    return None


class Bot(Generic[B, S]):
    """As it stands, it takes the plain move and the first door. A ruleset's own bot overrides the scores."""

    def score(self, situation: Situation[B, S], action: Action[B, S]) -> float:
        """Above 0 if the action beats the plain move, or leaving by a door. It is asked of barred actions too."""
        return 0

    def score_room(self, book: B, state: S, room: MapRoom) -> float:
        """How much the party would like a room with these signs. One that it knows nothing of counts as 0."""
        return 0

    def score_relic(self, book: B, state: S, relic_id: str) -> float:
        """The points of win rate that a relic would add, by the book's figures for it and for those held."""
        relic = book.relics[relic_id]
        score = relic.worth
        for held in state.carried.relics:
            score += relic.goes_with.get(held, 0) + book.relics[held].goes_with.get(relic_id, 0)
        return score

    def score_outcome(self, situation: Situation[B, S], outcome: StoryOutcome, hero: int) -> float:
        """The points of win rate that a story's outcome is worth, roughly. `hero` is the one whom its harm is to."""
        score = 3 * (outcome.supplies - outcome.harm) + 2 * outcome.heal - 5 * outcome.fight + len(outcome.gives)
        if outcome.relic:
            score += 8
        if outcome.boss:
            score += -6 if outcome.boss == "roused" else 5
        return score

    def score_test(self, situation: Situation[B, S], test: StoryTest[B, S]) -> float:
        """In the same points, what it costs to throw a story's test in this way. It is 0 or less."""
        return 0

    def _score_story(self, situation: Situation[B, S], action: ChooseStory[B, S], wanted: set[str]) -> float:
        def score(outcome: StoryOutcome) -> float:
            points = self.score_outcome(situation, outcome, action.hero)
            if outcome.gives and not outcome.boss:
                points += SEQUEL
            points += KEY * sum(token.casefold() in wanted for token in outcome.gives)
            return points + {"victory": WINNING, "defeat": -WINNING, None: 0}[outcome.ending]

        success = score(action.choice.success)
        if action.test is None:
            return success
        failure = score(action.choice.failure or StoryOutcome())
        chance = action.test.chance(situation.book, situation.state)
        return chance * success + (1 - chance) * failure + self.score_test(situation, action.test)

    def _best_relic(self, choice: Choice, book: B, state: S) -> Action[Any, Any]:
        """The last option leaves them all, which is best if none would help."""
        scores: dict[Action[Any, Any], float] = {choice.actions[-1]: 0}
        for action in choice.legal:
            if isinstance(action, TakeRelic):
                is_useless = unmet_need(action.words.vocabulary, book, state, book.relics[action.relic])
                scores[action] = 0 if is_useless else self.score_relic(book, state, action.relic)
        return max(scores, key=scores.__getitem__)

    def best_move(self, situation: Situation[B, S], choice: Choice) -> Action[B, S] | None:
        """A bot with long menus may weigh only those actions that it could want."""
        return self.best_of(situation, choice.actions)

    def best_of(self, situation: Situation[B, S], actions: Sequence[Action[B, S]]) -> Action[B, S] | None:
        scored = [(self.score(situation, action), action) for action in actions]
        return best_legal(scored, situation.book, situation.state)

    def book_at_table(self, book: B) -> B:
        """The book without any numbers that would bring a crawl's additions into a table's fight."""
        return book

    def move_at_table(self, situation: Situation[B, S]) -> Action[B, S] | None:
        """The heroes' next move in a table's fight, never one that avoids it. With None, they attack if they can."""
        return None

    def answer_at_table(self, situation: Situation[B, S], offer: Choice) -> Action[B, S] | None:
        """With None, the offer is declined."""
        return self.best_of(situation, offer.actions)

    def choose(
        self, crawl: Crawl[B, S], game: CrawlState[S], choice: Choice, *, may_flee: bool = True
    ) -> Action[Any, Any]:
        """The legal action with the best score, or else the best door, or else the plain move."""
        book, state = crawl.book, game.state
        if game.progress.stage is Stage.RELIC and not game.steps:
            return self._best_relic(choice, book, state)
        room = crawl.room(game)
        may_flee = may_flee and not room.decisive  # No other door leads to this fight's ending.
        situation = Situation(book, state, room, *_way_round(crawl.dungeon, game.progress, may_flee))
        if room.role is Role.STORY and (stories := [one for one in choice.actions if isinstance(one, ChooseStory)]):
            legal = [action for action in stories if not action.objection(book, state)]
            ways_on = survey(crawl.dungeon, game.progress, state.carried).ways_on
            keys = {key.casefold() for way in ways_on if way.locked for key in _keys_to(crawl.dungeon, way)}
            return max(legal, key=lambda action: self._score_story(situation, action, keys))
        if best := self.best_move(situation, choice):
            return best
        doors = [action for action in choice.actions if isinstance(action, Door) and not action.objection(book, state)]
        if not doors:
            return choice.default
        for door in doors:
            if not door.fled and any(state.carried.has_token(one.needs) for one in door.room.choices):
                return door  # Its sign names a token that the party holds.
        if crawl.dungeon.plot:
            return self._explore(crawl, game, choice, doors)
        return doors[0] if len(doors) == 1 else self._best_door(crawl, game, doors)

    def _explore(
        self, crawl: Crawl[B, S], game: CrawlState[S], choice: Choice, doors: list[Door[Any, Any]]
    ) -> Action[Any, Any]:
        """In an adventure the party takes whatever would leave it better off, and then faces the boss.

        While the boss is not found or is locked away, it takes the least bad door, and so comes by the keys.
        """
        can_finish = any(door.room.role is Role.BOSS for door in doors)

        def score(room: MapRoom) -> float:
            if room.role is Role.BOSS:
                return 0
            if room.role is Role.EMPTY and room.lit:
                return FREE_LOOK
            if room.role is Role.EMPTY:
                return -NOTHING_THERE if can_finish else NOTHING_THERE
            liking = self.score_room(crawl.book, game.state, room)
            return min(liking, LAST_REST) if can_finish and room.role is Role.CAMP else liking

        rooms = rooms_ahead(crawl.dungeon, game.progress, [door.room for door in doors])
        scores = [score(room) + FLED_ALREADY * room.fled for room in rooms]
        searches = [one for one in choice.actions if isinstance(one, Search) and isinstance(one.means, FreeSearch)]
        if searches and max(scores) <= LAST_REST:
            return searches[-1]
        return doors[scores.index(max(scores))]

    def _best_door(self, crawl: Crawl[B, S], game: CrawlState[S], doors: list[Door[Any, Any]]) -> Door[Any, Any]:
        """The door to the best route through the rooms that are known, worked out from the far end."""
        route_scores: dict[str, float] = {}
        for room in reversed(rooms_ahead(crawl.dungeon, game.progress, [door.room for door in doors])):
            score = self.score_room(crawl.book, game.state, room)
            if room.fled:
                score += FLED_ALREADY
            beyond = max([route_scores.get(door, 0) for door in room.exits], default=0)
            route_scores[room.id] = score + FORESIGHT * beyond
        return max(doors, key=lambda door: route_scores[door.room.map_id])


BOT = Bot()  # for a ruleset that has none of its own


def _keys_to(dungeon: Dungeon, way: Way) -> list[str]:
    return [*(way.passage.needs if way.passage else ()), *tokens_to_enter(dungeon.rooms[way.room])]


def untried_rooms(dungeon: Dungeon, progress: Progress) -> list[Room]:
    """The other rooms that running back to the fork would lead to."""
    doors = [way.room for way in survey(dungeon, progress, NOTHING_CARRIED).ways_on if not way.locked]
    return [dungeon.rooms[door] for door in doors if door != progress.room and door not in progress.fled]


@cache_last_call
def _way_round(dungeon: Dungeon, progress: Progress, may_flee: bool) -> tuple[bool, int]:
    """A `Situation`'s `way_round` and `detour`."""
    dangers = [room.danger if room.role is Role.FIGHT else 0 for room in untried_rooms(dungeon, progress)]
    return may_flee and bool(dangers), min(dangers, default=0)
