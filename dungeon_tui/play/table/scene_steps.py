"""How an action reaches what is the table's and not the ruleset's: the scene, and the log."""

from collections.abc import Callable

from attrs import frozen

from dungeon_tui.rules.core.events import Event
from dungeon_tui.rules.core.steps import Step, StepContext
from dungeon_tui.rules.core.views import LogEntry
from dungeon_tui.storage.user.table_scene import Scene


@frozen
class TableEvent(Event):
    """It brings its own words. The scene is changed when the line ends, by each such event in turn."""

    entries: tuple[LogEntry, ...] = ()
    change: Callable[[Scene], Scene] | None = None


@frozen
class InTurn(Step):
    steps: tuple[Step, ...]

    def run(self, context: StepContext) -> None:
        context.enqueue(*self.steps)


@frozen
class Emit(Step):
    event: Event

    def run(self, context: StepContext) -> None:
        context.emit(self.event)
