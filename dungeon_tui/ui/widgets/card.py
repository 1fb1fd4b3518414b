"""A hero's or a foe's card."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from textual.content import Content
from textual.message import Message
from textual.reactive import reactive

from dungeon_tui.rules.core.views import Card, Gauge, Stat, Tag
from dungeon_tui.ui.art.pixels import SPRITE_SIZE, Picture, sprite
from dungeon_tui.ui.theme import EDGE, FAINT, FOCUS, styled
from dungeon_tui.ui.widgets.base import BLANK, AnimatedWidget, beside, centre, fit, spread, wrap
from dungeon_tui.ui.widgets.gauges import fitting_gauges, gauge_line

PORTRAIT_ROWS = SPRITE_SIZE // 2
GAUGE_WIDTH = 18  # what a card has inside at 80 columns
LADDER_WIDTH = 44  # with every rung named, and the stats below in full
FRAMED_ROWS = 4
BUST_ROWS = 4
TEXT_ROWS = 2
BESIDE_NAME = 12  # cells that a frameless card needs there, for both a change and the figure that changed
ROUND, HEAVY, BROKEN = tuple("╭╮╰╯─│"), tuple("┏┓┗┛━┃"), tuple("╭╮╰╯╌╎")


class CardWidget(AnimatedWidget):
    """Grows a portrait when it has the room, and sheds its frame when it has too little."""

    FRAMES = 4

    class Clicked(Message):
        def __init__(self, card: str) -> None:
            super().__init__()
            self.card = card

    card: reactive[Card | None] = reactive(None)
    acting = reactive(False)
    targeted = reactive(False)
    change = reactive(0)  # the life that the last action gave or took

    def on_click(self) -> None:
        if self.card:
            self.post_message(self.Clicked(self.card.id))

    def draw(self, width: int, height: int) -> Iterable[Content]:
        lines = self._still(self.card, width, height) if self.card else []
        if not self.frame or not self.change:
            return lines
        # A blow knocks the card a cell from side to side, and its flash fades with the frames.
        knock = self.frame % 2 if self.change < 0 else 0
        flash = f"on {'$error' if self.change < 0 else '$success'} {10 * self.frame}%"
        return [line.pad_left(knock).truncate(width, pad=True).stylize_before(flash) for line in lines]

    def _still(self, card: Card, width: int, height: int) -> list[Content]:
        chosen = self.acting or self.targeted
        colour = "$error" if self.targeted and card.id.startswith("foe") else "$primary" if chosen else EDGE
        name = styled("▶ " * self.targeted, FOCUS) + card_name(card, chosen=chosen)
        both_fit = card.title and name.cell_length + len(card.title) + 1 <= width - 4
        if self.change and (height >= FRAMED_ROWS or name.cell_length + BESIDE_NAME <= width):
            name += styled(f" {self.change:+}", "bold $success" if self.change > 0 else "bold $error")
        frame = HEAVY if chosen else BROKEN if card.down else ROUND
        if height < FRAMED_ROWS:
            lines = compact_card(card, name, width - 2, height)
            corner, _, foot, _, _, side = frame
            bracket = [corner, *[side] * (len(lines) - 2), foot] if len(lines) > 1 else [side]
            return [
                styled(mark, colour if chosen else FAINT) + fit(line, width - 2)
                for mark, line in zip(bracket, lines, strict=True)
            ]
        top_left, top_right, bottom_left, bottom_right, across, side = frame

        def rule(left: str, label: Content, right: str) -> Content:
            label = label.truncate(width - 4, ellipsis=True).pad(1, 1) if label else BLANK
            return styled(left, colour) + label + styled(across * (width - 2 - label.cell_length) + right, colour)

        title = styled(card.title, FAINT)
        inside = [*self._inside(card, width - 2, height - 2), *[BLANK] * height][: height - 2]
        footing = gauge_line(fitting_gauges(card.tags, width - 4), width - 4) or (BLANK if both_fit else title)
        return [
            rule(top_left, name + " " + title if both_fit and not self.change else name, top_right),
            *(styled(side, colour) + fit(line, width - 2) + styled(side, colour) for line in inside),
            rule(bottom_left, footing, bottom_right),
        ]

    def _inside(self, card: Card, width: int, height: int) -> list[Content]:
        spare, broad = height - 2 * PORTRAIT_ROWS - len(card.lines), width > 2 * SPRITE_SIZE + GAUGE_WIDTH + 2
        if width >= 2 * SPRITE_SIZE and spare >= (TEXT_ROWS if broad else 0):
            words = self._words(card, width, height - 2 * PORTRAIT_ROWS)
            return [centre(line, width) for line in (*self._portrait(card, 2, height), *words)]
        # Head and shoulders are worth showing, but not at the price of a ladder's named rungs.
        if width > SPRITE_SIZE + (GAUGE_WIDTH if height >= PORTRAIT_ROWS else LADDER_WIDTH) and height >= BUST_ROWS:
            scale = 2 if height >= 2 * PORTRAIT_ROWS and broad else 1
            left = SPRITE_SIZE * scale + (1 if width < SPRITE_SIZE + GAUGE_WIDTH + 4 else 3)
            words = self._words(card, width - left, height)
            picture = [centre(line, left) for line in self._portrait(card, scale, height)]
            return beside(_middled(picture, height), left, _middled(words, height))
        if (rows := height - len(card.lines)) >= PORTRAIT_ROWS - 1:  # it can do without its feet
            picture = [centre(line, width) for line in self._portrait(card, 1, rows)]
            return picture + self._words(card, width, height - len(picture))
        return self._words(card, width, height)

    def _words(self, card: Card, width: int, height: int) -> list[Content]:
        lines = _flowed(card.lines, width)
        lines = lines if len(lines) <= height else _packed(card.lines, (), [width] * height)
        margin = int(width > GAUGE_WIDTH + 1 and all(line.cell_length < width for line in lines))
        text = wrap(styled(card.text, f"italic {FAINT}"), width - margin)
        return [line.pad_left(margin) for line in (lines + text if len(lines) + len(text) <= height else lines)]

    def _portrait(self, card: Card, scale: int, rows: int) -> list[Content]:
        """As much of it as `rows` hold, from the top of its head."""
        figure = sprite(card.art, 0.4, grey=True) if card.down else sprite(card.art)
        tall = min(SPRITE_SIZE * scale, 2 * rows)
        headroom = next((y for y, row in enumerate(figure) if any(pixel is not None for pixel in row)), 0)
        picture = Picture([[None] * SPRITE_SIZE * scale] * tall)
        picture.stamp(figure[min(headroom, SPRITE_SIZE - tall // scale) :], 0, 0, scale)
        return picture.lines()


def card_name(card: Card, *, chosen: bool = False) -> Content:
    return styled(f"{'✓ ' * card.acted}{card.name}", FOCUS if chosen else FAINT if card.down or card.acted else "bold")


def compact_card(card: Card, name: Content, width: int, height: int) -> list[Content]:
    """The first line of gauges shares the name's line, and so does whatever finds no room below."""
    beside_name = width - name.cell_length - 1
    first, *below = card.lines or [()]
    kept = fitting_gauges(first, beside_name)
    lines = _packed([kept, *below, first[len(kept) :]], card.tags, [beside_name, *[width] * (height - 1)])
    return [spread(name, lines[0], width), *lines[1:]]


@lru_cache(256)
def count_left_out(card: Card, width: int, height: int) -> int:
    """How many of its tags and stats a card of this size has no room for."""
    if height >= FRAMED_ROWS:
        return len(card.tags) - len(fitting_gauges(card.tags, width - 4))
    shown = "\n".join(fit(line, width - 2).plain for line in compact_card(card, card_name(card), width - 2, height))
    worded = (gauge for line in (*card.lines, card.tags) for gauge in line if isinstance(gauge, Tag | Stat))
    return sum(gauge_line([gauge], width).plain not in shown for gauge in worded)


def _flowed(lines: Sequence[Sequence[Gauge]], width: int) -> list[Content]:
    """A line that is too long runs on to the next row."""
    rows: list[Content] = []
    for gauges in map(tuple, lines):
        while gauges:
            first = fitting_gauges(gauges, width)
            row, gauges = gauge_line(first, width), gauges[len(first) :]
            rows += wrap(row, width) if row.cell_length > width else [row]
    return rows


def _packed(lines: Sequence[Sequence[Gauge]], more: Sequence[Gauge], widths: list[int]) -> list[Content]:
    """A row for each width. The gauges that have no row of their own go in the lowest one that fits them whole."""
    kept = [list(line) for line in lines if line]
    rows = [*kept[: len(widths)], *([] for _ in widths[len(kept) :])]
    for gauge in (*(gauge for line in kept[len(widths) :] for gauge in line), *more):
        for row, width in reversed(list(zip(rows, widths, strict=True))):
            if gauge_line([*row, gauge], width).cell_length <= width:
                row.append(gauge)
                break
    return [gauge_line(row, width) for row, width in zip(rows, widths, strict=True) if row]


def _middled(lines: list[Content], height: int) -> list[Content]:
    return [*[BLANK] * ((height - len(lines)) // 2), *lines]
