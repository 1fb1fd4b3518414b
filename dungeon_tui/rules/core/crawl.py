"""The crawl: a ruleset's party walking a dungeon, from party building to an ending."""

from collections.abc import Iterator
from itertools import repeat
from typing import Any, Generic

from attrs import evolve, frozen

from dungeon_tui.rules.core.carried import Carried, Token
from dungeon_tui.rules.core.carried_views import with_carried
from dungeon_tui.rules.core.dungeon import Dungeon, Plot, Role, Room, as_fight
from dungeon_tui.rules.core.events import Event
from dungeon_tui.rules.core.exploring import prospects, survey
from dungeon_tui.rules.core.fight_on import FightOn
from dungeon_tui.rules.core.progress import Progress, Stage
from dungeon_tui.rules.core.protocols import B, S
from dungeon_tui.rules.core.relics import SetOut, relic_choice, relic_in_sight
from dungeon_tui.rules.core.ruleset import Ruleset
from dungeon_tui.rules.core.searching import search_options
from dungeon_tui.rules.core.steps import Action, Answer, Choice, Ending, Roll, Step, StepContext, Thrower, question_of
from dungeon_tui.rules.core.stories import gain_tokens, story_choice
from dungeon_tui.rules.core.travel import ChangeStage, Door, Leave, NothingToDo, approaches
from dungeon_tui.rules.core.views import Board
from dungeon_tui.rules.core.wording import joined

_NO_PLOT = Plot()
_NO_WAY_ON = "No way that is still open leads to an ending."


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

    def start(
        self, house: Any, *, quick: bool, company: str = "", trial: int = 0, relics: tuple[str, ...] = ()
    ) -> CrawlState[S]:
        """A ready party: at the first door if `quick`, or else in the builder. The ids must be the book's."""
        rules = self.ruleset
        state = rules.company_party(self.book, house, company) if company else rules.ready_party(self.book, house)
        if trial or relics:
            state = state.with_carried(Carried(relics=relics, trial=trial))
        return CrawlState(state, Progress(Stage.FORK if quick else Stage.PARTY))

    def room(self, game: CrawlState[S]) -> Room:
        return self._room(game.progress, game.progress.room)

    def _room(self, progress: Progress, room_id: int) -> Room:
        room = self.dungeon.rooms[room_id]
        for fight in progress.story_fights:
            if fight.room == room_id:
                return evolve(as_fight(room, fight.danger), relic=fight.relic, decisive=bool(fight.conclusion))
        # A parley or a camp that the party ran from came to blows. Rulesets forget that once another room is cleared.
        if self.dungeon.plot and room_id in progress.fled and room.role is not Role.BOSS:
            return as_fight(room, room.danger)
        if progress.scouted and any(outcome.scout for choice in room.choices for outcome in choice.outcomes):
            return evolve(room, choices=tuple(choice.without_the_map() for choice in room.choices))
        return room

    def board(self, game: CrawlState[S]) -> Board:
        board = self.ruleset.board(self.book, game.state, game.progress.stage)
        return with_carried(board, self.book, game.state.carried)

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
        if isinstance(answer, FightOn):
            watched = rules.watched(self.book, game.state)
            progress = evolve(progress, repeat_until=game.state.round + answer.rounds, watched=watched)
        applied = 0  # how many of the events `progress` has taken in
        while True:
            if not context.steps:
                rules.settle(context)
            cleared = len(progress.route)
            progress = progress.after(events[applied:])
            if len(progress.route) > cleared:
                gain_tokens(context, map(Token, self.dungeon.rooms[progress.room].gives))
            applied = len(events)
            if (
                context.steps
                or progress.stage is not Stage.ROOM
                or progress.conclusion
                or rules.defeat_cause(context.state)
            ):
                break
            step = self._unasked_step(context, progress)
            if step is None:
                break
            context.run_steps(step)
        if progress.repeat_until and not context.steps:
            progress = evolve(progress, repeat_until=0, watched=())
        return CrawlState(context.state, progress, context.steps), events

    def _unasked_step(self, context: StepContext[B, S], progress: Progress) -> Step[B, S] | None:
        """What happens next in a room without the player's say, if anything does."""
        rules, book, state = self.ruleset, self.book, context.state
        room = self._room(progress, progress.room)
        if room.role is Role.STORY:
            return None
        if room.role is Role.EMPTY:
            return Leave() if room.lit else rules.leave()
        if step := rules.follow_up(book, state, room):
            return step
        if not state.round:
            return self._way_out_of_an_empty_prompt(context, room) if self.dungeon.brisk else None
        if state.round < progress.repeat_until and rules.watched(book, state) == progress.watched:
            return rules.repeated_attack(book, state, room)
        return None

    def _way_out_of_an_empty_prompt(self, context: StepContext[B, S], room: Room) -> Step[B, S] | None:
        """D8: the one sensible answer, or moving on if the party could do all else that is offered at the far doors."""
        book, state = self.book, context.state
        choice = self.ruleset.room_choice(book, state, room)
        at_fork = list(self.ruleset.fork_options(book, state))
        if foregone := choice.foregone(at_fork):
            return foregone
        leave = next((action for action in choice.actions if isinstance(action, Leave)), None)
        own = [action for action in choice.actions if action is not leave and action not in at_fork]
        if leave is None or not all(action.objection(book, state) for action in own):
            return None
        if any(action.could_be_unbarred(book, state) for action in own):
            return None
        if own:
            context.emit(NothingToDo(own[0].caption(book, state).label, own[0].objection(book, state)))
        return leave

    def _ending(self, game: CrawlState[S]) -> Ending | None:
        progress, plot = game.progress, self.dungeon.plot or _NO_PLOT
        if cause := self.ruleset.defeat_cause(game.state):
            return Ending(won=False, cause=cause, text=plot.defeat)
        if conclusion := progress.conclusion:
            if conclusion.won:
                return Ending(won=True, text=joined(" ", conclusion.text, plot.victory))
            return Ending(won=False, cause="their own choice", text=joined(" ", conclusion.text, plot.defeat))
        if self.dungeon.rooms[progress.route[-1]].role is Role.BOSS:
            return Ending(won=True, text=plot.victory)
        is_exploring = self.dungeon.plot and progress.stage is Stage.FORK
        if is_exploring and not prospects(self.dungeon, progress, game.state.carried).can_end:
            return Ending(won=False, cause="a dead end", text=joined(" ", _NO_WAY_ON, plot.defeat))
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
            case Stage.RELIC:
                assert rules.words
                return relic_choice(rules.words, book, state, self.dungeon, self.room(game), game.progress.relic_due)
            case Stage.ROOM:
                room = self.room(game)
                if room.role is not Role.STORY:
                    return rules.room_choice(book, state, room)
                assert rules.story_terms
                return story_choice(rules.story_terms, book, state, room, rules.fork_options(book, state))

    def _in_formation(self, game: CrawlState[S]) -> Iterator[Action[B, S]]:
        yield ChangeStage(Stage.FORK, "March in this order")
        yield from self.ruleset.formation_options(self.book, game.state)
        if game.progress.can_rebuild:
            yield ChangeStage(Stage.PARTY, "Back to the builder", detail="The heroes are as you left them.")

    def _at_fork(self, game: CrawlState[S]) -> Iterator[Action[B, S]]:
        rules, book, state = self.ruleset, self.book, game.state
        progress = game.progress
        first: tuple[Step[B, S], ...] = ()
        if rules.words and not progress.has_taken_a_door:
            first = (SetOut(rules.words, vigil=self.dungeon.has_relics),)
        around = survey(self.dungeon, progress, state.carried)
        each_approach = (
            approaches(self.dungeon, progress, state.carried, around.ways_on) if self.dungeon.plot else repeat(None)
        )
        has_untried_door = any(not way.locked and way.room not in progress.fled for way in around.ways_on)
        for way, approach in zip(around.ways_on, each_approach, strict=False):
            room = self._room(progress, way.room)
            fled = room.id in progress.fled
            if room.role in (Role.EMPTY, Role.CORRIDOR):
                yield Door(room, None if room.lit else rules.enter(room), "", None, fled, first, approach)
            else:
                plain = not (fled and has_untried_door)  # Enter does not undo running away.
                note, ground = rules.door_note(book, state, room), rules.ground(book, room)
                relic = relic_in_sight(book.relics, self.dungeon, room) if room.relic else ""
                yield Door(room, rules.enter(room), note, ground, fled, first, approach, plain, relic)
        if self.dungeon.has_hidden_doors:
            yield from search_options(self.dungeon, progress, around, rules.ways_to_search(book, state))
        yield from rules.fork_options(book, state)
        if any(rules.formation_options(book, state)):
            yield ChangeStage(
                Stage.FORMATION, "Formation", shortcut="o", detail="Change who stands where. It costs nothing."
            )
        yield from rules.combined_fork_options(book, state)
