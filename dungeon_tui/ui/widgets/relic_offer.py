"""The relics on offer, side by side: each on its pedestal, over a card with all that there is to know of it."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from textual import events
from textual.content import Content
from textual.reactive import reactive
from textual.strip import Strip

from dungeon_tui.rules.core.base_book import Relic
from dungeon_tui.storage.shipped import art
from dungeon_tui.ui.art import rooms
from dungeon_tui.ui.theme import EDGE, FAINT, FOCUS, RELIC, styled
from dungeon_tui.ui.widgets.card import HEAVY_BORDER, PORTRAIT_ROWS, ROUND_BORDER, framed
from dungeon_tui.ui.widgets.lines import BLANK, centre, pad_to_height, wrap
from dungeon_tui.ui.widgets.menu import MenuItem, MenuPanel
from dungeon_tui.ui.widgets.relic_bar import price_text

KEY_AND_CORNERS = 6  # what a card's top line holds beside the name
PADDED_WIDTH = 30  # A card as wide as this can spare a margin.


class OfferedRelic(NamedTuple):
    relic: Relic
    warning: str


class RelicOffer(MenuPanel):
    """It draws a menu whose first items are the `offered` relics, and whose last leaves them all."""

    offered: reactive[tuple[OfferedRelic, ...]] = reactive(())
    theme = reactive("")
    _picture_height = 0
    _last_row = 0

    def draw(self, width: int, height: int) -> Iterable[Content]:
        if not self.offered:
            return []
        cards = _cards(self.offered, self.contents.items, self.contents.cursor, width)
        spare_rows = height - len(cards) - 1
        self._picture_height = spare_rows if spare_rows >= PORTRAIT_ROWS else 0
        self._last_row = self._picture_height + len(cards)
        return [*[BLANK] * self._picture_height, *cards, centre(self._last_line(), width)]

    def render_line(self, y: int) -> Strip:
        if y >= self._picture_height:
            return super().render_line(y)
        figures = tuple(art.relic_sprite(one.relic.name, one.relic.emblem) for one in self.offered)
        spec = rooms.RoomSpec(self.theme, self.size.width, 2 * self._picture_height)
        return _picture_strips(spec, figures, self.contents.cursor)[y]

    def on_click(self, event: events.Click) -> None:
        event.prevent_default()  # A plain menu would read the click as one on a line of its list.
        column = event.x * len(self.offered) // self.size.width
        self.post_message(self.Clicked(self, len(self.offered) if event.y >= self._last_row else column))

    def _last_line(self) -> Content:
        item = self.contents.items[-1]
        is_chosen = self.contents.cursor == len(self.offered)
        line = styled("▶ " if is_chosen else "  ", FOCUS) + styled(f"{item.key} ", "$primary")
        line += styled(item.label, FOCUS if is_chosen else "")
        if is_chosen:
            line += styled("".join(f"  {tag.text}" for tag in self.contents.detail), FAINT)
        return line


@lru_cache(8)
def _picture_strips(spec: rooms.RoomSpec, figures: tuple[str, ...], chosen: int) -> list[Strip]:
    return rooms.pedestals(spec, figures, chosen).strips()


def _cards(offered: tuple[OfferedRelic, ...], items: tuple[MenuItem, ...], cursor: int, width: int) -> list[Content]:
    card_width = width // len(offered)
    keys = [styled(f"{item.key} ", "$primary") for item in items]
    names = [_name(one.relic, is_chosen=index == cursor) for index, one in enumerate(offered)]
    names_on_top = all(name.cell_length + KEY_AND_CORNERS <= card_width for name in names)
    texts = [_card_text(one, item, card_width) for one, item in zip(offered, items, strict=False)]
    if not names_on_top:
        texts = [[*wrap(name, card_width - 2), *text] for name, text in zip(names, texts, strict=True)]
    height = max(map(len, texts))
    cards = []
    for index, text in enumerate(texts):
        heading = keys[index] + names[index] if names_on_top else keys[index].rstrip()
        border, colour = (HEAVY_BORDER, "$primary") if index == cursor else (ROUND_BORDER, EDGE)
        cards.append(framed(pad_to_height(text, height), heading, BLANK, border, colour, card_width))
    return [centre(BLANK.join(row), width) for row in zip(*cards, strict=True)]


def _name(relic: Relic, *, is_chosen: bool) -> Content:
    return styled(f"{relic.emblem} ", f"bold {RELIC}") + styled(relic.name, FOCUS if is_chosen else "bold")


def _card_text(offered: OfferedRelic, item: MenuItem, card_width: int) -> list[Content]:
    relic = offered.relic
    paragraphs = [styled(relic.text)]
    if relic.price:
        paragraphs.append(price_text(relic.price))
    if item.barred:
        paragraphs.append(styled(f"× {item.barred}", FAINT))
    elif offered.warning:
        paragraphs.append(styled(f"! {offered.warning}", "$warning"))
    margin = 1 if card_width >= PADDED_WIDTH else 0
    return [line.pad_left(margin) for text in paragraphs for line in wrap(text, card_width - 2 - 2 * margin)]
