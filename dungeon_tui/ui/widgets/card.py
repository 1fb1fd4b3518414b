"""A hero's or a foe's card."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from textual.content import Content
from textual.message import Message
from textual.reactive import reactive

from dungeon_tui.rules.core.tones import Tag
from dungeon_tui.rules.core.views import Card, Gauge, Stat
from dungeon_tui.ui.art.pixels import SPRITE_SIZE, Picture, Pixels, sprite
from dungeon_tui.ui.theme import EDGE, FAINT, FOCUS, styled
from dungeon_tui.ui.widgets.base import AnimatedWidget
from dungeon_tui.ui.widgets.gauges import fitting_gauges, gauge_line
from dungeon_tui.ui.widgets.lines import BLANK, beside, centre, centre_vertically, fit, pad_to_height, spread, wrap

PORTRAIT_ROWS = SPRITE_SIZE // 2
GAUGE_WIDTH = 18  # what a card has inside at 80 columns
LADDER_WIDTH = 44  # with every rung named, and the stats below in full
FRAMED_ROWS = 4
BUST_ROWS = 4
TEXT_ROWS = 2
BESIDE_NAME = 12  # A frameless card needs this many cells beside its name to show a change of life.
# A border is its four corners, and then its horizontal and vertical strokes.
ROUND_BORDER = tuple("╭╮╰╯─│")
HEAVY_BORDER = tuple("┏┓┗┛━┃")
DASHED_BORDER = tuple("╭╮╰╯╌╎")


class CardWidget(AnimatedWidget):
    """It shows a portrait when it has the room, and drops its frame when it has too little."""

    FRAMES = 4

    class Clicked(Message):
        def __init__(self, card_id: str) -> None:
            super().__init__()
            self.card_id = card_id

    card: reactive[Card | None] = reactive(None)
    is_foe = False
    acting = reactive(False)
    targeted = reactive(False)
    change = reactive(0)  # the life that the last action gave or took

    def on_click(self) -> None:
        if self.card:
            self.post_message(self.Clicked(self.card.id))

    def draw(self, width: int, height: int) -> Iterable[Content]:
        lines = self._still_lines(self.card, width, height) if self.card else []
        if not self.frame or not self.change:
            return lines
        # A blow knocks the card a cell from side to side, and its flash fades with the frames.
        shift = self.frame % 2 if self.change < 0 else 0
        flash = f"on {'$error' if self.change < 0 else '$success'} {10 * self.frame}%"
        return [line.pad_left(shift).truncate(width, pad=True).stylize_before(flash) for line in lines]

    def _still_lines(self, card: Card, width: int, height: int) -> list[Content]:
        chosen = self.acting or self.targeted
        if chosen:
            border = HEAVY_BORDER
            colour = "$error" if self.targeted and self.is_foe else "$primary"
        else:
            border = DASHED_BORDER if card.down else ROUND_BORDER
            colour = EDGE
        name = card_name(card, chosen=chosen)
        if self.targeted:
            name = styled("▶ ", FOCUS) + name
        title_fits_on_top = card.title and name.cell_length + len(card.title) + 1 <= width - 4
        if self.change and (height >= FRAMED_ROWS or name.cell_length + BESIDE_NAME <= width):
            name += styled(f" {self.change:+}", "bold $success" if self.change > 0 else "bold $error")
        if height < FRAMED_ROWS:
            top_left, _, bottom_left, _, _, vertical = border
            lines = compact_card(card, name, width - 2, height)
            bracket = [top_left, *[vertical] * (len(lines) - 2), bottom_left] if len(lines) > 1 else [vertical]
            return [
                styled(glyph, colour if chosen else FAINT) + fit(line, width - 2)
                for glyph, line in zip(bracket, lines, strict=True)
            ]

        title = styled(card.title, FAINT)
        inside = pad_to_height(self._inside(card, width - 2, height - 2), height)[: height - 2]
        footer = gauge_line(fitting_gauges(card.tags, width - 4), width - 4)
        if not footer and not title_fits_on_top:
            footer = title
        heading = name + " " + title if title_fits_on_top and not self.change else name
        return framed(inside, heading, footer, border, colour, width)

    def _inside(self, card: Card, width: int, height: int) -> list[Content]:
        """The richest layout that fits: a large portrait above the text, one beside it, a small one above, or none."""
        spare_rows = height - 2 * PORTRAIT_ROWS - len(card.lines)
        is_wide = width > 2 * SPRITE_SIZE + GAUGE_WIDTH + 2
        if width >= 2 * SPRITE_SIZE and spare_rows >= (TEXT_ROWS if is_wide else 0):
            text = self._text_lines(card, width, height - 2 * PORTRAIT_ROWS)
            return [centre(line, width) for line in (*self._portrait(card, 2, height), *text)]
        # A portrait that is cut at the shoulders is not worth losing a ladder's named rungs for.
        text_width = GAUGE_WIDTH if height >= PORTRAIT_ROWS else LADDER_WIDTH
        if width > SPRITE_SIZE + text_width and height >= (PORTRAIT_ROWS if card.boss else BUST_ROWS):
            scale = 2 if height >= 2 * PORTRAIT_ROWS and is_wide else 1
            left = SPRITE_SIZE * scale + (1 if width < SPRITE_SIZE + GAUGE_WIDTH + 4 else 3)
            text = self._text_lines(card, width - left, height)
            picture = [centre(line, left) for line in self._portrait(card, scale, height)]
            return beside(centre_vertically(picture, height), left, centre_vertically(text, height))
        # A portrait can do without its feet, but a boss is shown whole or not at all.
        if (rows := height - len(card.lines)) >= (PORTRAIT_ROWS if card.boss else PORTRAIT_ROWS - 1):
            picture = [centre(line, width) for line in self._portrait(card, 1, rows)]
            return picture + self._text_lines(card, width, height - len(picture))
        return self._text_lines(card, width, height)

    def _text_lines(self, card: Card, width: int, height: int) -> list[Content]:
        lines = _wrap_gauges(card.lines, width)
        if len(lines) > height:
            lines = _pack_gauges(card.lines, (), [width] * height)
        margin = 1 if width > GAUGE_WIDTH + 1 and all(line.cell_length < width for line in lines) else 0
        text = wrap(styled(card.text, f"italic {FAINT}"), width - margin)
        if len(lines) + len(text) <= height:
            lines += text
        return [line.pad_left(margin) for line in lines]

    def _portrait(self, card: Card, scale: int, rows: int) -> list[Content]:
        """As much of it as `rows` hold, from the top of its head."""
        figure = card_sprite(card)
        pixel_rows = min(SPRITE_SIZE * scale, 2 * rows)
        headroom = next((y for y, row in enumerate(figure) if any(pixel is not None for pixel in row)), 0)
        picture = Picture([[None] * SPRITE_SIZE * scale] * pixel_rows)
        picture.stamp(figure[min(headroom, SPRITE_SIZE - pixel_rows // scale) :], 0, 0, scale)
        return picture.lines()


def framed(
    inside: list[Content], heading: Content, footer: Content, border: tuple[str, ...], colour: str, width: int
) -> list[Content]:
    top_left, top_right, bottom_left, bottom_right, horizontal, vertical = border

    def border_line(left: str, label: Content, right: str) -> Content:
        label = label.truncate(width - 4, ellipsis=True).pad(1, 1) if label else BLANK
        return styled(left, colour) + label + styled(horizontal * (width - 2 - label.cell_length) + right, colour)

    return [
        border_line(top_left, heading, top_right),
        *(styled(vertical, colour) + fit(line, width - 2) + styled(vertical, colour) for line in inside),
        border_line(bottom_left, footer, bottom_right),
    ]


def card_sprite(card: Card) -> Pixels:
    return sprite(card.art, 0.4, grey=True) if card.down else sprite(card.art)


def card_name(card: Card, *, chosen: bool = False) -> Content:
    name = f"✓ {card.name}" if card.acted else card.name
    if chosen:
        return styled(name, FOCUS)
    return styled(name, FAINT if card.down or card.acted else "bold")


def compact_card(card: Card, name: Content, width: int, height: int) -> list[Content]:
    """The first line of gauges shares the name's line, and so does whatever finds no room below."""
    beside_name = width - name.cell_length - 1
    first, *below = card.lines or [()]
    kept = fitting_gauges(first, beside_name)
    rows = [kept, *below, first[len(kept) :]]
    if card.statuses:  # They take the last row, and what was there goes wherever it fits.
        rows.insert(max(height - 1, 1), card.tags[: card.statuses])
    lines = _pack_gauges(rows, card.tags[card.statuses :], [beside_name, *[width] * (height - 1)])
    return [spread(name, lines[0], width), *lines[1:]]


@lru_cache(256)
def count_left_out(card: Card, width: int, height: int) -> int:
    """How many of its tags and stats a card of this size has no room for."""
    if height >= FRAMED_ROWS:
        return len(card.tags) - len(fitting_gauges(card.tags, width - 4))
    shown = "\n".join(fit(line, width - 2).plain for line in compact_card(card, card_name(card), width - 2, height))
    text_gauges = (gauge for line in (*card.lines, card.tags) for gauge in line if isinstance(gauge, Tag | Stat))
    return len([gauge for gauge in text_gauges if gauge_line([gauge], width).plain not in shown])


def _wrap_gauges(lines: Sequence[Sequence[Gauge]], width: int) -> list[Content]:
    """A line that is too long runs on to the next row."""
    rows: list[Content] = []
    for gauges in map(tuple, lines):
        while gauges:
            first = fitting_gauges(gauges, width)
            row = gauge_line(first, width)
            gauges = gauges[len(first) :]
            rows += wrap(row, width) if row.cell_length > width else [row]
    return rows


def _pack_gauges(lines: Sequence[Sequence[Gauge]], more: Sequence[Gauge], widths: list[int]) -> list[Content]:
    """A row for each width. The gauges that have no row of their own go in the lowest one that fits them whole."""
    kept = [list(line) for line in lines if line]
    rows = [*kept[: len(widths)], *([] for _ in widths[len(kept) :])]
    for gauge in (*(gauge for line in kept[len(widths) :] for gauge in line), *more):
        for row, width in reversed(list(zip(rows, widths, strict=True))):
            if gauge_line([*row, gauge], width).cell_length <= width:
                row.append(gauge)
                break
    return [gauge_line(row, width) for row, width in zip(rows, widths, strict=True) if row]
