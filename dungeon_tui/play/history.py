"""What has happened in a crawl: its log, its decisions, and the states that undo and saves go back to."""

from typing import Any

from attrs import evolve, field

from dungeon_tui.rules.core.crawl import Game
from dungeon_tui.rules.core.dungeon import ENTRANCE
from dungeon_tui.rules.core.frozen import frozen
from dungeon_tui.rules.core.names import printable
from dungeon_tui.rules.core.steps import Action, Answer
from dungeon_tui.rules.core.views import Entry
from dungeon_tui.storage.saves import Checkpoint, Given, Saved

UNDO_DEPTH = 20


@frozen
class Decision:
    """One that was made since the crawl was started or resumed, kept for the coach."""

    number: int
    game: Game[Any]
    action: Action[Any, Any]
    mark: Checkpoint[Any]
    given: tuple[Given, ...]
    entries: slice = field(eq=False)


def as_given(answer: Answer) -> Given:
    """As it will be when read back from a file."""
    return Given(option=printable(answer.key)) if isinstance(answer, Action) else Given(faces=answer)


def has_set_out(game: Game[Any]) -> bool:
    return game.progress.room != ENTRANCE or bool(game.progress.fled)


class History:
    def __init__(self, saved: Saved[Any]) -> None:
        self.journal = list(saved.journal)
        self.checkpoints = list(saved.checkpoints)
        self.trail: list[Decision] = []
        self.given: list[Given] = []  # since the last checkpoint
        self.decisions = 0

    @property
    def latest(self) -> list[Entry]:
        """The entries of the action in progress, or else of the last one that left any."""
        start = max((mark.entries for mark in self.checkpoints if mark.entries < len(self.journal)), default=0)
        return self.journal[start:]

    @property
    def can_step_back(self) -> bool:
        return bool(self.given) or len(self.checkpoints) > 1

    def step_back(self) -> None:
        """Make the last checkpoint the one before the action in progress, or else before the last action."""
        if not self.given:
            self.checkpoints.pop()

    def rewind(self) -> Checkpoint[Any]:
        """Forget all that came after the last checkpoint."""
        mark = self.checkpoints[-1]
        self.decisions, self.given = mark.decisions, []
        del self.journal[mark.entries :]
        self.trail = [decision for decision in self.trail if decision.number <= mark.decisions]
        return mark

    def add(self, before: Game[Any], answer: Answer, after: Game[Any], *, told: int, rolls: int) -> None:
        """Note an answer, whose entries are in the journal from `told` on."""
        set_out = has_set_out(after)
        if set_out and isinstance(answer, Action):
            self.decisions += 1
            mark, given = self.checkpoints[-1], tuple(self.given)
            self.trail.append(Decision(self.decisions, before, answer, mark, given, slice(told, told)))
        if self.trail:
            self.trail[-1] = evolve(self.trail[-1], entries=slice(self.trail[-1].entries.start, len(self.journal)))
        self.given.append(as_given(answer))
        if after.steps:
            return
        mark = Checkpoint(
            rolls=rolls, entries=len(self.journal), decisions=self.decisions, progress=after.progress, state=after.state
        )
        # Nothing before the first door can be undone, or a hero's rolls could be taken again.
        self.checkpoints = [*(self.checkpoints[-UNDO_DEPTH:] if set_out else ()), mark]
        self.given = []
