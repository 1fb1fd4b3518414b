"""The coach's part of the report: the chance of winning over the run, its worst luck and its worst move."""

from collections.abc import Generator, Iterator
from fractions import Fraction
from functools import partial

from dungeon_tui.analysis.coach import Estimate, Position
from dungeon_tui.analysis.review import Findings, Gamble, PlayedMove, RatedGamble, RatedMove, review
from dungeon_tui.play.common.narration import entry_text
from dungeon_tui.play.crawl.replay import Decision, finished_decisions, replay_decisions
from dungeon_tui.play.crawl.session import Session
from dungeon_tui.rules.core.crawl import CrawlState
from dungeon_tui.rules.core.dungeon import Role
from dungeon_tui.rules.core.progress import Stage
from dungeon_tui.rules.core.steps import Action
from dungeon_tui.rules.core.tones import Tone
from dungeon_tui.rules.core.travel import Door
from dungeon_tui.rules.core.views import LogEntry

MOST_CHARTED = 7  # No more fit the smallest window, and each costs many whole crawls.
NOTABLE = 0.03  # A smaller loss in the chance of winning a fight is not worth mentioning.


class CrawlReview:
    """It rates each decision made in a fight, and each throw outside one that went badly.

    Running away is left out, as that gives up the fight on purpose.
    """

    def __init__(self, session: Session) -> None:
        self._session = session
        replayed = finished_decisions(session) if session.over else replay_decisions(session)
        self._entries_before = {decision.number: decision.entries_before for decision in replayed}
        ends = [*(decision.game for decision in replayed[1:]), session.game]
        self.decisions: list[Decision] = []
        self._fight_results: list[Estimate | None] = []  # For each decision, the result of the fight if it ended there.
        self._gambles: list[tuple[Decision, CrawlState]] = []  # Each has the game as its dice left it.
        for decision, game in zip(replayed, ends, strict=False):
            fled = game.progress.room != decision.game.progress.room
            caption = decision.action.caption(session.crawl.book, decision.game.state)
            if decision.game.state.round > 0 and not fled and not caption.escapes:
                self.decisions.append(decision)
                self._fight_results.append(self._fight_result(game))
            elif not decision.game.state.round and self._went_badly(decision, game):
                self._gambles.append((decision, game))
        self.doors = _charted_doors(replayed)
        # The chart's columns. A generated dungeon has one for each room, even if the party never came to it.
        self.room_numbers = list(range(1, session.crawl.dungeon.length + 1)) or list(self.doors)
        self.chances: list[Estimate] = []  # The chance of winning the crawl from each of those doors.
        self.rated: list[RatedMove] = []
        self._rated_gambles: list[RatedGamble] = []
        self.trouble = ""  # This says why the work stopped before it was done.

    def _fight_result(self, game: CrawlState) -> Estimate | None:
        """The chance of winning a fight that is over, or None if it goes on."""
        if self._session.crawl.ruleset.defeat_cause(game.state):
            return Estimate(Fraction(0))
        return Estimate(Fraction(1)) if game.state.round == 0 else None

    def _went_badly(self, decision: Decision, after: CrawlState) -> bool:
        """Whether its dice hurt a hero, began a fight or failed a test. Weighing every throw would take too long."""
        crawl, rolls = self._session.crawl, self._rolls(decision)
        if not rolls:
            return False
        if crawl.ruleset.defeat_cause(after.state):
            return True
        if isinstance(decision.action, Door) and after.state.round:
            return False  # What waits behind a door is no doing of the dice.
        before, board = crawl.board(decision.game), crawl.board(after)
        hurt = any(board.since(before).get(hero.id, 0) < 0 for hero in board.heroes)
        return hurt or after.state.round > 0 or any(roll.tone is Tone.BAD for roll in rolls)

    def _rolls(self, decision: Decision) -> list[LogEntry]:
        entries = self._session.journal[decision.entries_before : self._entries_before.get(decision.number + 1)]
        return [entry for entry in entries if entry.dice]

    def work(self) -> Generator[Findings, None, None]:
        position = partial(Position, self._session.ruleset_info, self._session.crawl)

        def played(decision: Decision) -> PlayedMove:
            return PlayedMove(position(decision.game), decision.action)

        gambles = [Gamble(played(decision), position(after)) for decision, after in self._gambles]
        return review(list(map(played, self.doors.values())), list(map(played, self.decisions)), gambles)

    def take(self, results: Findings) -> None:
        self._rated_gambles += (result for result in results if isinstance(result, RatedGamble))
        self.chances += (result for result in results if isinstance(result, Estimate))
        self.rated += (result for result in results if isinstance(result, RatedMove))

    @property
    def weighed(self) -> int:
        """How many of the `to_weigh` doors, moves and throws have their figures."""
        return len(self.chances) + len(self.rated) + len(self._rated_gambles)

    @property
    def to_weigh(self) -> int:
        return len(self.doors) + len(self.decisions) + len(self._gambles)

    @property
    def done(self) -> bool:
        return self.weighed == self.to_weigh

    @property
    def worst_move(self) -> Decision | None:
        costs = [rated.cost for rated in self.rated]
        return self.decisions[costs.index(max(costs))] if max(costs, default=0) >= NOTABLE else None

    def worst_move_text(self) -> str:
        if not (decision := self.worst_move):
            return "none that mattered"
        rated = self.rated[self.decisions.index(decision)]
        chosen = self._move_name(decision, decision.action)
        better = self._move_name(decision, rated.better)
        return f"{self._where(decision)}: {chosen} ({rated.chosen}); better: {better} ({rated.best})"

    def worst_luck(self) -> str:
        """The roll after which the chance of winning fell furthest: of the fight in hand, or else of the crawl."""
        _, text = max([*self._falls_in_fights(), *self._falls_outside_fights()], default=(0, "none that stands out"))
        return text

    def _falls_in_fights(self) -> Iterator[tuple[Fraction, str]]:
        for index, (decision, rated) in enumerate(zip(self.decisions, self.rated, strict=False)):
            after = self._chance_after(index)
            if after and self._rolls(decision) and _fell_clearly(rated.chosen, after):
                text = f"{self._where(decision)}, {rated.chosen} to {after}: {self._cause(decision)}"
                yield rated.chosen.chance - after.chance, text

    def _falls_outside_fights(self) -> Iterator[tuple[Fraction, str]]:
        for (decision, game), rated in zip(self._gambles, self._rated_gambles, strict=False):
            # The throw that ended a crawl is worth naming, however slim its chances had become.
            if _fell_clearly(rated.before, rated.after) or self._session.crawl.ruleset.defeat_cause(game.state):
                where = _room_text(game)
                text = f"{where}, crawl {rated.before} to {rated.after}: {self._cause(decision)}"
                yield rated.before.chance - rated.after.chance, text

    def _cause(self, decision: Decision) -> str:
        rolls = self._rolls(decision)
        if len(rolls) == 1:
            return entry_text(rolls[0])
        return f"{len(rolls)} rolls after {self._move_name(decision, decision.action)}"

    def _chance_after(self, index: int) -> Estimate | None:
        """The chance of winning once a decision's dice had fallen, if it is known."""
        if result := self._fight_results[index]:
            return result
        following = index + 1
        if following < len(self.rated) and self.decisions[following].number == self.decisions[index].number + 1:
            return self.rated[following].best
        return None

    def _move_name(self, decision: Decision, action: Action) -> str:
        caption = action.caption(self._session.crawl.book, decision.game.state)
        board = self._session.crawl.ruleset.board(self._session.crawl.book, decision.game.state, Stage.ROOM)
        names = {card.id: card.name for card in board.heroes}
        # When a foe is the actor, the choice is that of the hero under its blow.
        hero = next((names[card] for card in (caption.actor, caption.page, caption.target) if card in names), "")
        move = caption.label if caption.variant in ("", hero) else f"{caption.label}, {caption.variant}"
        return f"{hero}'s {move}" if hero else move

    def _where(self, decision: Decision) -> str:
        return _room_text(decision.game)


def _room_text(game: CrawlState) -> str:
    return f"Room {game.progress.number_of(game.progress.room)}"


def _charted_doors(decisions: list[Decision]) -> dict[int, Decision]:
    """By the number of the room behind each. A long route is charted at even steps, from its first door to its last."""
    # A party that fled and came back has more doors than rooms; the last try for each number stands for it.
    doors = {
        len(taken.game.progress.route): taken
        for taken in decisions
        if isinstance(taken.action, Door) and taken.action.room.role is not Role.EMPTY
    }
    if len(doors) <= MOST_CHARTED:
        return doors
    numbers = list(doors)
    charted = (numbers[step * (len(numbers) - 1) // (MOST_CHARTED - 1)] for step in range(MOST_CHARTED))
    return {number: doors[number] for number in charted}


def _fell_clearly(before: Estimate, after: Estimate) -> bool:
    return before.chance - after.chance > max(before.margin, after.margin, NOTABLE)
