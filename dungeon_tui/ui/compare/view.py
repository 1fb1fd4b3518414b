"""What the four views share."""

from collections.abc import Callable, Iterable

from textual.containers import Vertical
from textual.content import Content
from textual.message import Message
from textual.reactive import reactive

from dungeon_tui.play.compare.comparison import Comparison
from dungeon_tui.rules.registry import RulesetInfo
from dungeon_tui.ui.theme import EDGE, FAINT, styled
from dungeon_tui.ui.widgets.base import LineWidget, fit

Hints = tuple[tuple[str, str], ...]
DrawFunction = Callable[[int, int], Iterable[Content]]

EIGHTHS = " ▏▎▍▌▋▊▉"


class CompareView(Vertical):
    """The screen hands it keys by name, and shows its hints. In `KEYS` and `hints`, spaces part a line's keys."""

    TITLE: str
    ABOUT: str
    KEYS: Hints  # every key that it answers, for the help

    class Changed(Message):
        pass

    comparison: Comparison

    @property
    def hints(self) -> Hints:
        """The keys that would do something now."""
        raise NotImplementedError

    @property
    def at_top(self) -> bool:
        """Whether Up has nothing to do here, and so goes to the row of views."""
        return True

    def reset(self, comparison: Comparison) -> None:
        """Start afresh under these terms."""
        self.comparison = comparison

    def heading(self, ruleset_info: RulesetInfo) -> Content:
        """A column's title, which drops its first word if it must."""
        fits = len(ruleset_info.title) <= self.app.size.width // len(self.comparison.houses) - 6
        return styled(ruleset_info.title if fits else ruleset_info.title.partition(" ")[2])

    def open(self) -> None:
        """It has come into sight."""

    def close(self) -> None:
        """It has gone out of sight."""

    def leave(self) -> None:
        """The player has left side by side, so nothing may go on running."""

    async def press(self, key: str) -> None:
        raise NotImplementedError


class DrawingPane(LineWidget):
    """Draws whatever it was last given."""

    drawing: reactive[DrawFunction | None] = reactive(None, always_update=True)

    def draw(self, width: int, height: int) -> Iterable[Content]:
        return list(self.drawing(width, height))[:height] if self.drawing else []


def bar(share: float, width: int, style: str) -> Content:
    whole, part = divmod(round(8 * width * share), 8)
    return styled("█" * whole + EIGHTHS[part].strip(), style) + styled("·" * (width - whole - bool(part)), EDGE)


def labelled_bar(label: str, share: float, figure: str, width: int, style: str, labels: int = 9) -> Content:
    return (
        fit(styled(label, FAINT), labels - 1)
        + " "
        + bar(share, width - labels - 5, style)
        + styled(f"{figure:>5}", "bold")
    )


def interval_bar(low: float, middle: float, high: float, width: int, *, zero: float | None = None) -> Content:
    """An interval on a scale from 0 to 1: `···├──●──┤···`."""
    start, point, end = (min(max(round(share * (width - 1)), 0), width - 1) for share in (low, middle, high))
    marks = {round(zero * (width - 1)): "┊"} if zero is not None else {}
    marks |= dict.fromkeys(range(start, end), "─") | {start: "├", end: "┤", point: "●"}
    return Content.assemble(*((marks[at], "$primary") if at in marks else ("·", EDGE) for at in range(width)))


def progress_line(done: int, total: int, running: bool) -> Content:
    state = "" if running or done == total else ", stopped"
    return styled(" ") + bar(done / total, 20, "$primary") + styled(f" {done:,} of {total:,} crawls{state}", FAINT)
