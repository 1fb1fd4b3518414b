"""A list of options. The screen owns the cursor and the keys; this only draws."""

from collections.abc import Iterable

from attrs import evolve, frozen
from textual import events
from textual.content import Content
from textual.message import Message
from textual.reactive import reactive

from dungeon_tui.rules.core.tones import Tag, Tone
from dungeon_tui.rules.core.wording import upper_first
from dungeon_tui.ui.theme import FAINT, FOCUS, TONES, styled
from dungeon_tui.ui.widgets.base import LineWidget
from dungeon_tui.ui.widgets.lines import BLANK, fit, spread, wrap

DETAIL_ROWS = 2
# This many cells of a line's name are safe from being pushed out by its facts.
NAME_KEPT = 24
NAME_KEPT_IF_FACTS_FIRST = 12
VARIANT_KEPT = 6
CHANCE_TONES = Tone.HEADING, Tone.GOOD, Tone.BAD


@frozen
class MenuItem:
    key: str
    label: str
    variant: str = ""
    cycles: bool = False  # whether left and right change the variant
    facts: tuple[Tag, ...] = ()
    barred: str = ""
    has_warning: bool = False
    facts_first: bool = False  # whether its facts matter more than its name, as a door's do
    short_facts: tuple[Tag, ...] = ()  # These stand in for facts that would have to be cut.


@frozen
class MenuContents:
    items: tuple[MenuItem, ...] = ()
    cursor: int = 0  # With -1, no item is highlighted.
    detail: tuple[Tag, ...] = ()
    flavour: str = ""  # It comes before the detail, if there is room for both.


class MenuPanel(LineWidget):
    class Clicked(Message):
        def __init__(self, panel: "MenuPanel", index: int) -> None:
            super().__init__()
            self.panel = panel
            self.index = index

    contents = reactive(MenuContents())
    _in_view = range(0)

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset is not None and offset.y < len(self._in_view):
            self.post_message(self.Clicked(self, self._in_view[offset.y]))

    def draw(self, width: int, height: int) -> Iterable[Content]:
        count = len(self.contents.items)
        fewest_list_rows = min(count, (height + 1) // 2)
        detail = self._lines_under_list(width, height - fewest_list_rows)
        # The usual rows are set aside for the detail even if it is shorter, so that the list does not jump.
        reserved_rows = DETAIL_ROWS if detail and height > count + 1 else 0
        list_rows = max(height - max(len(detail), reserved_rows), fewest_list_rows)
        first = max(min(self.contents.cursor - list_rows // 2, count - list_rows), 0)
        self._in_view = range(first, min(first + list_rows, count))
        lines = [self._item_line(index, width) for index in self._in_view]
        if height > len(lines) + max(len(detail), DETAIL_ROWS):
            lines.append(BLANK)
        return [*lines, *(line.pad_left(1) for line in detail)][:height]

    def _lines_under_list(self, width: int, most: int) -> list[Content]:
        parts = [styled(tag.text, TONES[tag.tone]) for tag in self._detail_tags(width)]
        if self.contents.flavour:
            lines = wrap(Content(" ").join([styled(self.contents.flavour, FAINT), *parts]), width - 2)
            if len(lines) <= most or not parts:
                return lines
        lines = wrap(Content(" ").join(parts), width - 2)
        if len(lines) > most > 0:
            return [*lines[: most - 1], lines[most - 1].truncate(width - 3) + styled("…", FAINT)]
        return lines

    def _detail_tags(self, width: int) -> list[Tag]:
        """The facts that the highlighted line has no room for are added to the detail, after any warning."""
        contents = self.contents
        tags = list(contents.detail)
        if not contents.items or contents.cursor < 0:
            return tags
        item = contents.items[contents.cursor]
        left_out = () if item.barred else item.facts[len(_facts_that_fit(item, width)) :]
        sentence = [Tag(fact.text + ("." if fact is left_out[-1] else ","), fact.tone) for fact in left_out]
        position = 1 if item.has_warning else 0
        return [*tags[:position], *sentence, *tags[position:]]

    def _item_line(self, index: int, width: int) -> Content:
        item = self.contents.items[index]
        chosen = index == self.contents.cursor
        pointer = styled("▶ " if chosen else "  ", FOCUS)
        name = pointer + _name(item, chosen)

        tags = max(_facts_that_fit(item, width), _essential_facts(item), key=len)
        if item.barred:
            tags = (Tag(f"× {item.barred}", Tone.FAINT),)
        shortest_name = pointer + _name(
            evolve(item, variant="" if item.barred else item.variant[:VARIANT_KEPT]), chosen
        )
        name_kept = min(shortest_name.cell_length, NAME_KEPT_IF_FACTS_FIRST if item.facts_first else NAME_KEPT)
        if item.short_facts and _tag_line(tags, 0).cell_length > width - 2 - name_kept:
            tags = item.short_facts
        facts = _tag_line(tags, width - 2 - name.cell_length).truncate(width - 2 - name_kept, ellipsis=True)

        excess = name.cell_length + facts.cell_length + 2 - width
        if item.variant and excess > 0:
            name = pointer + _name(evolve(item, variant=_shortened(item.variant, excess)), chosen)
        elif item.facts_first and excess > 0:
            name = pointer + _name(evolve(item, label=upper_first(item.label.removeprefix("The "))), chosen)
        line = spread(name, facts, width - 1) + styled(self._scroll_arrow(index), "$primary")
        return fit(line, width).stylize_before("on $panel") if chosen else line

    def _scroll_arrow(self, index: int) -> str:
        if index == self._in_view[0] and index > 0:
            return "↑"
        if index == self._in_view[-1] and index < len(self.contents.items) - 1:
            return "↓"
        return " "


def _name(item: MenuItem, chosen: bool) -> Content:
    """The item's key, label and variant."""
    if item.barred:
        key_style = label_style = variant_style = FAINT
    else:
        key_style = "$primary"
        label_style = FOCUS if chosen else ""
        variant_style = "bold" if chosen else ""
    warning_mark = styled("!" if item.has_warning and not item.barred else " ", "bold $error")
    name = styled(item.key or " ", key_style) + warning_mark + styled(item.label, label_style)
    if item.variant:
        name += styled(f" ‹{item.variant}›" if item.cycles else f": {item.variant}", variant_style)
    return name


def _facts_that_fit(item: MenuItem, width: int) -> tuple[Tag, ...]:
    if item.facts_first:
        return item.facts
    room = width - 4 - _name(item, chosen=False).cell_length
    facts = item.facts
    while facts and _tag_line(facts, room).cell_length > room:
        facts = facts[:-1]
    return facts


def _tag_line(tags: tuple[Tag, ...], width: int) -> Content:
    """The tags side by side, with two spaces between them if there is room."""
    parts = [styled(tag.text, TONES[tag.tone]) for tag in tags]
    roomy = styled("  ").join(parts)
    return roomy if roomy.cell_length <= width else styled(" ").join(parts)


def _essential_facts(item: MenuItem) -> tuple[Tag, ...]:
    """The cost and the first chance are always shown, and a long name is cut to make room for them."""
    for index, fact in enumerate(item.facts):
        if fact.tone in CHANCE_TONES:
            return item.facts[: index + 1]
    return ()


def _shortened(variant: str, by: int) -> str:
    """Its last word often tells it from its neighbours, so that is kept: `Skel… 2`, `…Bram`."""
    start, _, last = variant.rpartition(" ")
    if len(start) > by + 1:
        return f"{start[: -by - 1].rstrip()}… {last}"
    if start and len(start) >= by:
        return f"…{last}"
    return f"{variant[: -by - 1]}…" if len(variant) > by + 2 else ""
