"""What has happened in a crawl: its log, its moves, and the states that undo and saves go back to."""

from attrs import evolve

from dungeon_tui.rules.core.crawl import CrawlState
from dungeon_tui.rules.core.names import printable
from dungeon_tui.rules.core.steps import Action, Answer, Choice, Ending, Roll
from dungeon_tui.rules.core.views import LogEntry
from dungeon_tui.storage.user.crawl_format import Checkpoint, SavedAnswer, SavedCrawl, SavedMove

UNDO_DEPTH = 20


def to_saved_answer(answer: Answer) -> SavedAnswer:
    """The answer as it will be when read back from a file."""
    return SavedAnswer(option=printable(answer.key)) if isinstance(answer, Action) else SavedAnswer(faces=answer)


def from_saved_answer(given: SavedAnswer, asked: Roll | Choice | Ending) -> Answer | None:
    """None if the rules no longer ask that question."""
    if isinstance(asked, Choice):
        return next((action for action in asked.legal if to_saved_answer(action) == given), None)
    return given.faces if isinstance(asked, Roll) and asked.dice.can_show(given.faces) else None


def has_set_out(game: CrawlState) -> bool:
    return game.progress.has_set_out


class History:
    def __init__(self, saved: SavedCrawl) -> None:
        self.journal = list(saved.journal)
        self.checkpoints = list(saved.checkpoints)
        self.opening = saved.opening  # The checkpoint at the first door.
        self.moves = list(saved.moves)  # These lead from the opening to the last checkpoint.
        self.answers: list[SavedAnswer] = []  # These have been given since the last checkpoint.
        self.decisions = self.checkpoints[-1].decisions

    @property
    def latest(self) -> list[LogEntry]:
        """The entries of the action in progress, or else of the last one that left any."""
        starts = [checkpoint.entries for checkpoint in self.checkpoints if checkpoint.entries < len(self.journal)]
        start = max(starts, default=0)
        return self.journal[start:]

    @property
    def can_step_back(self) -> bool:
        return bool(self.answers) or len(self.checkpoints) > 1

    @property
    def one_step_back(self) -> Checkpoint:
        """The checkpoint that `step_back` would make the last one."""
        return self.checkpoints[-1] if self.answers else self.checkpoints[-2]

    @property
    def last_choice(self) -> SavedAnswer | None:
        """The option that began the action in progress, or else the last action. An old save may not have it."""
        if self.answers:
            return self.answers[0]
        return self.moves[-1].answers[0] if self.moves else None

    def applied_to(self, saved: SavedCrawl, journal: list[LogEntry]) -> SavedCrawl:
        """The save with this history. An unfinished action's entries are left out, as its answers remake them."""
        return evolve(
            saved,
            answers=tuple(self.answers),
            journal=tuple(journal[: self.checkpoints[-1].entries]),
            checkpoints=tuple(self.checkpoints),
            opening=self.opening,
            moves=tuple(self.moves),
        )

    def step_back(self) -> None:
        """Make the last checkpoint the one before the action in progress, or else before the last action."""
        if not self.answers:
            self.checkpoints.pop()
            del self.moves[-1:]
            if not self.moves:
                self.opening = None

    def rewind(self) -> Checkpoint:
        """Forget all that came after the last checkpoint."""
        checkpoint = self.checkpoints[-1]
        self.decisions = checkpoint.decisions
        self.answers = []
        del self.journal[checkpoint.entries :]
        return checkpoint

    def add(self, answer: Answer, after: CrawlState, *, rolls: int) -> None:
        """Note an answer, whose entries are in the journal already."""
        set_out = has_set_out(after)
        if set_out and isinstance(answer, Action):
            self.decisions += 1
        self.answers.append(to_saved_answer(answer))
        if after.steps:
            return
        if set_out:
            self.opening = self.opening or self.checkpoints[-1]
            self.moves.append(SavedMove(tuple(self.answers)))
        checkpoint = Checkpoint(
            rolls=rolls, entries=len(self.journal), decisions=self.decisions, progress=after.progress, state=after.state
        )
        # Nothing before the first door can be undone, or a hero's rolls could be taken again.
        earlier = self.checkpoints[-UNDO_DEPTH:] if set_out else []
        self.checkpoints = [*earlier, checkpoint]
        self.answers = []
