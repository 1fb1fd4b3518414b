"""D8: one key that repeats the party's plain attacks until something changes. `Crawl.advance` does the repeating."""

from collections.abc import Iterator

from attrs import field, frozen

from dungeon_tui.rules.core.protocols import B, S
from dungeon_tui.rules.core.steps import NOT_IN_KEY, Action, StepContext
from dungeon_tui.rules.core.views import Caption


@frozen
class FightOn(Action[B, S]):
    rounds: int = field(metadata=NOT_IN_KEY)  # it stops after this many, even if nothing has changed
    detail: str = field(metadata=NOT_IN_KEY)
    variant: str = field(default="", metadata=NOT_IN_KEY)
    barred: str = field(default="", metadata=NOT_IN_KEY)

    def objections(self, book: B, state: S) -> Iterator[str]:
        if self.barred:
            yield self.barred

    def run(self, context: StepContext[B, S]) -> None:
        pass

    def caption(self, book: B, state: S) -> Caption:
        return Caption(label="Fight on", variant=self.variant, detail=self.detail, shortcut="r")
