"""The base classes of the four views, and the bars that they draw."""

from collections.abc import Callable, Iterable
from typing import Protocol

from textual.containers import Vertical
from textual.content import Content
from textual.message import Message
from textual.reactive import reactive

from dungeon_tui.play.compare.comparison import Comparison
from dungeon_tui.play.crawl.session import Session
from dungeon_tui.rules.registry import RulesetInfo
from dungeon_tui.ui.background import stop_background
from dungeon_tui.ui.base_screens import Host
from dungeon_tui.ui.keys import KeyHint
from dungeon_tui.ui.theme import EDGE, FAINT, styled
from dungeon_tui.ui.widgets.base import LineWidget
from dungeon_tui.ui.widgets.lines import fit

KeyHints = tuple[KeyHint, ...]  # A hint for several keys has spaces between them.
DrawFunction = Callable[[int, int], Iterable[Content]]

EIGHTHS = " ▏▎▍▌▋▊▉"


class CompareNavigator(Host, Protocol):
    async def take_over(self, column: Session) -> None: ...
    async def go_to_title(self) -> None: ...


class CompareView(Vertical):
    """The screen passes keys to it by name, and shows its hints in the key bar."""

    TITLE: str
    ABOUT: str
    KEY_HELP: KeyHints  # every key that it answers, for the help

    class Changed(Message):
        pass

    comparison: Comparison

    def __init__(self, navigator: CompareNavigator) -> None:
        super().__init__()
        self.navigator = navigator

    @property
    def hints(self) -> KeyHints:
        """The keys that would do something now."""
        raise NotImplementedError

    @property
    def at_top(self) -> bool:
        """Whether Up has nothing to do here, and so goes to the row of views."""
        return True

    def reset(self, comparison: Comparison) -> None:
        """Start afresh with this comparison."""
        self.comparison = comparison

    def column_title(self, ruleset_info: RulesetInfo) -> Content:
        """A column's title, which drops its first word if it must."""
        fits = len(ruleset_info.title) <= self.app.size.width // len(self.comparison.houses) - 6
        return styled(ruleset_info.title if fits else ruleset_info.title.partition(" ")[2])

    def activate(self) -> None:
        """It has come into sight."""

    def deactivate(self) -> None:
        """It has gone out of sight."""

    def stop(self) -> None:
        """The player has left side by side, so nothing may go on running."""

    async def press(self, key: str) -> None:
        raise NotImplementedError


class SimulationView(CompareView):
    """A view whose figures come from bots that play in the background. The player can cancel them and go on later."""

    simulating = False
    cancelled = False
    error = ""

    @property
    def unfinished(self) -> bool:
        raise NotImplementedError

    def start_workers(self) -> None:
        raise NotImplementedError

    def redraw(self) -> None:
        raise NotImplementedError

    def reset(self, comparison: Comparison) -> None:
        super().reset(comparison)
        self.cancelled = False
        self.error = ""

    def activate(self) -> None:
        if not (self.simulating or self.cancelled or self.error):
            self.resume_simulation()
        self.redraw()

    def stop(self) -> None:
        stop_background(self)
        self.simulating = False

    def resume_simulation(self) -> None:
        stop_background(self)
        self.simulating = self.unfinished
        self.cancelled = False
        self.error = ""
        if self.simulating:
            self.start_workers()

    def toggle_simulation(self) -> None:
        if self.simulating:
            self.stop()
            self.cancelled = True
        else:
            self.resume_simulation()

    def show_error(self, reason: str) -> None:
        self.error = reason
        self.simulating = False
        self.redraw()

    def show_progress(self, line: Content) -> None:
        if self.error:
            line = styled(f" {self.error}", "$error")
        self.query_one("#progress", DrawingPane).drawing = lambda width, height: [line]
        self.post_message(self.Changed())


class DrawingPane(LineWidget):
    """Draws whatever it was last given."""

    drawing: reactive[DrawFunction | None] = reactive(None, always_update=True)

    def draw(self, width: int, height: int) -> Iterable[Content]:
        return list(self.drawing(width, height))[:height] if self.drawing else []


def bar(share: float, width: int, style: str) -> Content:
    whole, part = divmod(round(8 * width * share), 8)
    filled = "█" * whole + EIGHTHS[part].strip()
    return styled(filled, style) + styled("·" * (width - len(filled)), EDGE)


def labelled_bar(label: str, share: float, figure: str, width: int, style: str, label_width: int = 9) -> Content:
    return (
        fit(styled(label, FAINT), label_width - 1)
        + " "
        + bar(share, width - label_width - 5, style)
        + styled(f"{figure:>5}", "bold")
    )


def interval_bar(low: float, middle: float, high: float, width: int, *, zero: float | None = None) -> Content:
    """An interval on a scale from 0 to 1: `···├──●──┤···`."""
    start, point, end = (min(max(round(share * (width - 1)), 0), width - 1) for share in (low, middle, high))
    marks = {round(zero * (width - 1)): "┊"} if zero is not None else {}
    marks |= dict.fromkeys(range(start, end), "─") | {start: "├", end: "┤", point: "●"}
    return Content.assemble(*((marks[x], "$primary") if x in marks else ("·", EDGE) for x in range(width)))


def progress_line(done: int, total: int, running: bool) -> Content:
    state = "" if running or done == total else ", stopped"
    return styled(" ") + bar(done / total, 20, "$primary") + styled(f" {done:,} of {total:,} crawls{state}", FAINT)
