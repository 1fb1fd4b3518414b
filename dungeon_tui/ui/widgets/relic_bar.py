"""The line under the top bar that shows the party's relics, and which of them have just acted."""

from collections.abc import Iterable, Iterator

from textual.content import Content
from textual.message import Message
from textual.reactive import reactive

from dungeon_tui.rules.core.views import RelicView
from dungeon_tui.ui.theme import FAINT, FOCUS, RELIC, styled
from dungeon_tui.ui.widgets.base import AnimatedWidget
from dungeon_tui.ui.widgets.lines import BLANK, spread

EMBLEM_WIDTH = 3  # with its brackets


def price_text(price: str) -> Content:
    return styled("Price: ", "bold $error") + styled(price, "$error")


class RelicBar(AnimatedWidget):
    """A relic that has just acted is in [ ], and one that is spent is in ( ), so neither rests on colour or motion."""

    FRAMES = 6

    class Clicked(Message):
        pass

    relics: reactive[tuple[RelicView, ...]] = reactive(())
    tokens: reactive[tuple[str, ...]] = reactive(())
    acted: reactive[frozenset[str]] = reactive(frozenset())
    key = reactive("")  # the one that explains them

    def show(self, relics: tuple[RelicView, ...], tokens: tuple[str, ...], acted: frozenset[str]) -> None:
        self.display = bool(relics or tokens)
        self.relics = relics
        self.tokens = tokens
        self.acted = acted.intersection(relic.id for relic in relics)
        if self.acted:
            self.start_animation()

    def on_click(self) -> None:
        self.post_message(self.Clicked())

    def draw(self, width: int, height: int) -> Iterable[Content]:
        line = next((form for form in self._named_forms() if form.cell_length <= width), self._emblems_alone(width))
        tokens = styled("".join(f" {token} " for token in self.tokens), "italic $accent")
        hint = styled(self.key, FOCUS) + styled(" details ", FAINT) if self.key else BLANK
        if line.cell_length + tokens.cell_length <= width:
            line += tokens
        return [spread(line, hint, width) if line.cell_length + hint.cell_length < width else line]

    def _named_forms(self) -> Iterator[Content]:
        """With each relic's whole name, and then with its last word, which mostly says what the thing is."""
        yield BLANK.join(self._chip(relic, relic.name) for relic in self.relics)
        yield BLANK.join(self._chip(relic, relic.name.rpartition(" ")[2]) for relic in self.relics)

    def _emblems_alone(self, width: int) -> Content:
        """The emblems keep their places, and whatever room is left names those that have acted."""
        shown = self.relics if EMBLEM_WIDTH * len(self.relics) <= width else self.relics[: width // EMBLEM_WIDTH - 2]
        line = BLANK.join(self._chip(relic, "") for relic in shown)
        if more := len(self.relics) - len(shown):
            line += styled(f" +{more}", FAINT)
        names = ", ".join(relic.name for relic in self.relics if relic.id in self.acted)
        return (line + styled(f" {names}", f"bold {RELIC}")).truncate(width, ellipsis=True) if names else line

    def _chip(self, relic: RelicView, name: str) -> Content:
        label = f" {name}" if name else ""
        if relic.id in self.acted:
            lit = "$foreground" if self.frame % 2 else RELIC
            return styled(f"[{relic.emblem}{label}]", f"bold $background on {lit}")
        if relic.spent:
            return styled(f"({relic.emblem}{label})", FAINT)
        return styled(f" {relic.emblem}", f"bold {RELIC}") + styled(f"{label} ")
