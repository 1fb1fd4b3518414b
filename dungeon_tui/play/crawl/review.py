"""The coach's part of the report: the chance of winning over the run, its worst luck and its worst move."""

from collections.abc import Generator, Iterable
from fractions import Fraction

from dungeon_tui.analysis.coach import Estimate, Position
from dungeon_tui.analysis.review import PlayedMove, RatedMove, review
from dungeon_tui.play.common.narration import entry_text
from dungeon_tui.play.crawl.replay import Decision, replay_decisions
from dungeon_tui.play.crawl.session import Session
from dungeon_tui.rules.core.crawl import CrawlState
from dungeon_tui.rules.core.progress import Stage
from dungeon_tui.rules.core.steps import Action
from dungeon_tui.rules.core.travel import Door

NOTABLE = 0.03  # A smaller loss in the chance of winning a fight is not worth mentioning.


class CrawlReview:
    """It rates each decision made in a fight. Running away is left out, as that gives up the fight on purpose."""

    def __init__(self, session: Session) -> None:
        self._session = session
        replayed = replay_decisions(session)
        self._entries_before = {decision.number: decision.entries_before for decision in replayed}
        ends = [*(decision.game for decision in replayed[1:]), session.game]
        self.decisions: list[Decision] = []
        self._fight_results: list[Estimate | None] = []  # For each decision, the result of the fight if it ended there.
        for decision, game in zip(replayed, ends, strict=False):
            fled = game.progress.room != decision.game.progress.room
            caption = decision.action.caption(session.crawl.book, decision.game.state)
            if decision.game.state.round > 0 and not fled and not caption.escapes:
                self.decisions.append(decision)
                self._fight_results.append(self._fight_result(game))
        # A party that fled and came back has more doors than rooms; the last try at each depth stands for it.
        self.doors = {taken.action.room.depth: taken for taken in replayed if isinstance(taken.action, Door)}
        self.chances: list[Estimate] = []  # The chance of winning the crawl from each of those doors.
        self.rated: list[RatedMove] = []
        self.trouble = ""  # This says why the work stopped before it was done.

    def _fight_result(self, game: CrawlState) -> Estimate | None:
        """The chance of winning a fight that is over, or None if it goes on."""
        if self._session.crawl.ruleset.defeat_cause(game.state):
            return Estimate(Fraction(0))
        return Estimate(Fraction(1)) if game.state.round == 0 else None

    def work(self) -> Generator[list[Estimate] | list[RatedMove], None, None]:
        def played(decisions: Iterable[Decision]) -> list[PlayedMove]:
            return [
                PlayedMove(Position(self._session.ruleset_info, self._session.crawl, decision.game), decision.action)
                for decision in decisions
            ]

        return review(played(self.doors.values()), played(self.decisions))

    def take(self, results: list[Estimate] | list[RatedMove]) -> None:
        self.chances += (result for result in results if isinstance(result, Estimate))
        self.rated += (result for result in results if isinstance(result, RatedMove))

    @property
    def done(self) -> bool:
        return len(self.chances) == len(self.doors) and len(self.rated) == len(self.decisions)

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
        """The roll after which the chance of winning a fight fell furthest."""
        falls = []
        for index, (decision, rated) in enumerate(zip(self.decisions, self.rated, strict=False)):
            after = self._chance_after(index)
            entries = self._session.journal[decision.entries_before : self._entries_before.get(decision.number + 1)]
            rolls = [entry for entry in entries if entry.dice]
            if not after or not rolls:
                continue
            fall = rated.chosen.chance - after.chance
            if fall <= max(rated.chosen.margin, after.margin, NOTABLE):
                continue
            if len(rolls) == 1:
                cause = entry_text(rolls[0])
            else:
                cause = f"{len(rolls)} rolls after {self._move_name(decision, decision.action)}"
            falls.append((fall, f"{self._where(decision)}, {rated.chosen} to {after}: {cause}"))
        if not falls:
            return "none that stands out"
        _, text = max(falls)
        return text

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
        return f"Room {self._session.crawl.room(decision.game).depth}"
