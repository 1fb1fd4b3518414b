"""A list of options. The screen owns the cursor and the keys; this only draws."""

from collections.abc import Iterable

from attrs import evolve, frozen
from textual import events
from textual.content import Content
from textual.message import Message
from textual.reactive import reactive

from dungeon_tui.rules.core.views import Tag, Tone
from dungeon_tui.ui.theme import FAINT, FOCUS, TONES, styled
from dungeon_tui.ui.widgets.base import BLANK, LineWidget, fit, spread, visible_range, wrap
from dungeon_tui.ui.widgets.gauges import fitting_gauges, gauge_line

DETAIL_ROWS = 2
LONGEST_KEPT = 24  # cells of a line's name that its facts may not push into
SIGNED_KEPT, VARIANT_KEPT = 12, 6


@frozen
class MenuItem:
    key: str
    label: str
    variant: str = ""
    turns: bool = False  # whether left and right change the variant
    facts: tuple[Tag, ...] = ()
    barred: str = ""
    warns: bool = False
    signed: bool = False  # whether its facts matter more than its name, as a door's do


@frozen
class MenuContents:
    items: tuple[MenuItem, ...] = ()
    cursor: int = 0
    detail: tuple[Tag, ...] = ()


def _shortened(variant: str, by: int) -> str:
    """Its last word often tells it from its neighbours, so that is kept: `Skel… 2`, `…Bram`."""
    start, _, last = variant.rpartition(" ")
    if len(start) > by + 1:
        return f"{start[: -by - 1].rstrip()}… {last}"
    if start and len(start) >= by:
        return f"…{last}"
    return f"{variant[: -by - 1]}…" if len(variant) > by + 2 else ""


class MenuPanel(LineWidget):
    class Clicked(Message):
        def __init__(self, panel: "MenuPanel", item: int) -> None:
            super().__init__()
            self.panel, self.item = panel, item

    listed = reactive(MenuContents())
    _shown = range(0)

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset is not None and offset.y < len(self._shown):
            self.post_message(self.Clicked(self, self._shown[offset.y]))

    def draw(self, width: int, height: int) -> Iterable[Content]:
        items, cursor = self.listed.items, self.listed.cursor
        tags = self.listed.detail
        if items and cursor >= 0 and not items[cursor].barred:
            # A warning comes first, then whatever the line had no room for.
            cut = items[cursor].facts[len(self._facts(items[cursor], width)) :]
            more = [Tag(f"{fact.text}{',' if fact is not cut[-1] else '.'}", fact.tone) for fact in cut]
            tags = (*tags[: items[cursor].warns], *more, *tags[items[cursor].warns :])
        detail = wrap(Content(" ").join(styled(tag.text, TONES[tag.tone]) for tag in tags), width - 2)
        # The list keeps its place for any usual detail, and gives way only to a long one.
        room = max(
            height - max(len(detail), DETAIL_ROWS if any(tags) and height > len(items) + 1 else 0),
            min(len(items), (height + 1) // 2),
        )
        self._shown = visible_range(len(items), room, cursor)
        lines = [self._item(at, width) for at in self._shown]
        gap = [BLANK] * min(height - len(lines) - max(len(detail), DETAIL_ROWS), 1)
        return [*lines, *gap, *(line.pad_left(1) for line in detail)][:height]

    def _heading(self, item: MenuItem, chosen: bool) -> Content:
        style = FAINT if item.barred else FOCUS if chosen else ""
        mark = styled("!" if item.warns and not item.barred else " ", "bold $error")
        name = styled(item.key or " ", FAINT if item.barred else "$primary") + mark + styled(item.label, style)
        if item.variant:
            variant = f" ‹{item.variant}›" if item.turns else f": {item.variant}"
            name += styled(variant, FAINT if item.barred else "bold" if chosen else "")
        return name

    def _facts(self, item: MenuItem, width: int) -> tuple[Tag, ...]:
        """As many as fit whole beside the name."""
        if item.signed:
            return item.facts
        return fitting_gauges(item.facts, width - 4 - self._heading(item, False).cell_length, least=0)

    def _item(self, at: int, width: int) -> Content:
        item, chosen = self.listed.items[at], at == self.listed.cursor
        pointer = styled("▶ " if chosen else "  ", FOCUS)
        name = pointer + self._heading(item, chosen)
        # The cost and the first chance are always shown, and a long name gives way to them.
        vital = next(
            (at + 1 for at, fact in enumerate(item.facts) if fact.tone in (Tone.HEADING, Tone.GOOD, Tone.BAD)), 0
        )
        tags = max(self._facts(item, width), item.facts[:vital], key=len)
        kept = self._heading(evolve(item, variant=item.variant[: 0 if item.barred else VARIANT_KEPT]), chosen)
        room = width - 2 - min(pointer.cell_length + kept.cell_length, SIGNED_KEPT if item.signed else LONGEST_KEPT)
        facts = gauge_line([Tag(f"× {item.barred}", Tone.FAINT)] if item.barred else tags, width - 2 - name.cell_length)
        facts = facts.truncate(room, ellipsis=True)
        if item.variant and (over := name.cell_length + facts.cell_length + 2 - width) > 0:
            name = pointer + self._heading(evolve(item, variant=_shortened(item.variant, over)), chosen)
        above = at == self._shown[0] > 0
        below = at == self._shown[-1] < len(self.listed.items) - 1
        line = spread(name, facts, width - 1) + styled("↑" if above else "↓" if below else " ", "$primary")
        return fit(line, width).stylize_before("on $panel") if chosen else line
