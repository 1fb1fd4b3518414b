"""The report's chart of the chance of winning room by room, and what moved it most."""

from collections.abc import Iterable

from textual.content import Content
from textual.reactive import reactive

from dungeon_tui.play.hindsight import Hindsight
from dungeon_tui.rules.core.dungeon import DEPTH
from dungeon_tui.ui.theme import FAINT, ink
from dungeon_tui.ui.widgets.drawn import Drawn, fit
from dungeon_tui.ui.widgets.gauges import skyline

LABELS = 12
FIGURE = 5


class HindsightPanel(Drawn):
    hindsight: reactive[Hindsight | None] = reactive(None, always_update=True)

    def draw(self, width: int, height: int) -> Iterable[Content]:
        seen = self.hindsight
        if seen is None or not (seen.doors or seen.decisions):
            yield ink(" The coach cannot retrace this crawl's moves.", FAINT)
            return
        column = (width - LABELS - 4) // DEPTH
        chances = [chance for chance in seen.chances for _ in range(column - FIGURE)]
        margin = f"±{100 * max(chance.margin for chance in chances):.0f}" if chances else "…" * bool(seen.doors)
        unsaved = min(seen.doors, default=1) - 1  # rooms whose moves the save lacks
        for row, line in enumerate(skyline([float(chance.chance) for chance in chances], height - 2), start=3):
            rooms = (
                ink(line[at * (column - FIGURE) :][: column - FIGURE], "$secondary")
                + fit(ink(chance.rounded * (row == height)), FIGURE)
                for at, chance in enumerate(seen.chances)
            )
            label = fit(ink(" Win chance" * (row == height), FAINT), LABELS + unsaved * column)
            yield label + Content().join(rooms) + ink(margin * (row == height), FAINT)
        for name, text in (("Worst luck", seen.cruellest_roll), ("Worst move", seen.costliest_decision)):
            yield fit(fit(ink(f" {name}", FAINT), LABELS) + (ink(text()) if seen.done else ink("…", FAINT)), width)
