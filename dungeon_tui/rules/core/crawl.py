"""The crawl: a ruleset's party walking a dungeon, from party building to an ending."""

from collections.abc import Iterator
from typing import Any, Generic

from attrs import evolve, frozen

from dungeon_tui.rules.core.dungeon import Dungeon, Role, Room
from dungeon_tui.rules.core.events import Event
from dungeon_tui.rules.core.progress import Progress, Stage
from dungeon_tui.rules.core.protocols import B, S
from dungeon_tui.rules.core.ruleset import Ruleset
from dungeon_tui.rules.core.steps import Action, Answer, Choice, Ending, Roll, Step, StepContext, Thrower, question_of
from dungeon_tui.rules.core.travel import ChangeStage, Door


@frozen
class CrawlState(Generic[S]):
    """Everything that changes in a crawl. With no `steps`, it stands between actions and can be saved."""

    state: S
    progress: Progress
    steps: tuple[Step[Any, S], ...] = ()


@frozen
class Crawl(Generic[B, S]):
    """Everything that stays fixed in a crawl, and the two questions that play it: `pending` and `advance`."""

    ruleset: Ruleset[B, S]
    book: B
    dungeon: Dungeon

    def start(self, house: Any, *, quick: bool) -> CrawlState[S]:
        """A ready party: at the first door if `quick`, or else in the builder."""
        return CrawlState(self.ruleset.ready_party(self.book, house), Progress(Stage.FORK if quick else Stage.PARTY))

    def room(self, game: CrawlState[S]) -> Room:
        return self.dungeon.rooms[game.progress.room]

    def pending(self, game: CrawlState[S]) -> Choice | Roll | Ending:
        """What is needed next."""
        if game.steps:
            return question_of(game.steps[0], self.book, game.state)
        return self._ending(game) or self._choice(game)

    def advance(
        self, game: CrawlState[S], answer: Answer, throw: Thrower | None = None
    ) -> tuple[CrawlState[S], list[Event]]:
        """The game after an answer to `pending`, and what happened on the way. A `throw` answers any rolls."""
        context = StepContext(self.book, game.state, game.steps, throw)
        context.answer(answer)
        rules, progress, events = self.ruleset, game.progress, context.events
        if progress.can_rebuild and progress.stage is Stage.FORK and not isinstance(answer, ChangeStage):
            progress = evolve(progress, can_rebuild=False)  # The builder would give back whatever is spent now.
        applied = 0  # how many of the events `progress` has taken in
        while True:
            if not context.steps:
                rules.settle(context)
            progress = progress.after(events[applied:])
            applied = len(events)
            if context.steps or progress.stage is not Stage.ROOM or rules.defeat_cause(context.state):
                break
            step = rules.follow_up(self.book, context.state, self.dungeon.rooms[progress.room])
            if step is None:
                break
            context.run_steps(step)
        return CrawlState(context.state, progress, context.steps), events

    def _ending(self, game: CrawlState[S]) -> Ending | None:
        if cause := self.ruleset.defeat_cause(game.state):
            return Ending(won=False, cause=cause)
        if self.dungeon.rooms[game.progress.route[-1]].role is Role.BOSS:
            return Ending(won=True)
        return None

    def _choice(self, game: CrawlState[S]) -> Choice:
        rules, book, state = self.ruleset, self.book, game.state
        match game.progress.stage:
            case Stage.PARTY:
                done = ChangeStage[B, S](Stage.FORMATION, "Take this party", rules.not_ready_reason(book, state))
                return Choice.among("Who goes?", [done, *rules.builder_options(book, state)], book, state)
            case Stage.FORMATION:
                return Choice.among("Who stands where?", self._in_formation(game), book, state)
            case Stage.FORK:
                return Choice.among("Which way?", self._at_fork(game), book, state)
            case Stage.ROOM:
                return rules.room_choice(book, state, self.room(game))

    def _in_formation(self, game: CrawlState[S]) -> Iterator[Action[B, S]]:
        yield ChangeStage(Stage.FORK, "March in this order")
        yield from self.ruleset.formation_options(self.book, game.state)
        if game.progress.can_rebuild:
            yield ChangeStage(Stage.PARTY, "Back to the builder", detail="The heroes are as you left them.")

    def _at_fork(self, game: CrawlState[S]) -> Iterator[Action[B, S]]:
        rules, book, state = self.ruleset, self.book, game.state
        for room in (self.dungeon.rooms[door] for door in self.room(game).exits):
            note, ground = rules.door_note(book, state, room), rules.ground(book, room)
            yield Door(room, rules.enter(room), note, ground, room.id in game.progress.fled)
        yield from rules.fork_options(book, state)
        if any(rules.formation_options(book, state)):
            yield ChangeStage(
                Stage.FORMATION, "Formation", shortcut="o", detail="Change who stands where. It costs nothing."
            )
