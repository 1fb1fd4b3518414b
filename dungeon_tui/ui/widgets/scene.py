"""The room that the party stands in: a picture, and its description."""

from collections.abc import Iterable
from functools import lru_cache
from math import ceil

from attrs import frozen
from rich.segment import Segment
from rich.style import Style
from textual.content import Content
from textual.reactive import reactive
from textual.strip import Strip

from dungeon_tui.rules.core.dungeon import Role, Room
from dungeon_tui.rules.core.views import Board
from dungeon_tui.storage.shipped import art
from dungeon_tui.ui.art import rooms
from dungeon_tui.ui.art.pixels import SPRITE_SIZE, Picture, enlarged, rich_style
from dungeon_tui.ui.theme import FAINT, FOCUS, styled
from dungeon_tui.ui.widgets.base import LineWidget
from dungeon_tui.ui.widgets.dungeon_map import RELIC_MARK
from dungeon_tui.ui.widgets.lines import BLANK, centre_vertically, wrap

STACKED_ROWS = 14  # From this height, the text goes under the picture and not beside it.
CAPTION_ROWS = 3
MIN_TEXT_WIDTH = 19
MIN_DOOR_WIDTH = 9  # If a long text leaves less for each door, the picture shows the room instead.
FEWEST_DOORS_AT_ONCE = 3
ROWS_PER_SCALE = 22  # The picture's pixels grow one size larger with every so many rows.
LIGHT_LEVELS = 8  # A candle burns down smoothly, but a room is painted afresh only this many times.
NUMBER_STYLE = rich_style(0xE8DFCD, 0x15120F)
RELIC_STYLE = rich_style(0xC9BCFF, 0x15120F) + Style(bold=True)
CHOSEN_NUMBER_STYLE = rich_style(rooms.CHOSEN, 0x15120F) + Style(bold=True)


@frozen(kw_only=True)
class SceneContents:
    theme: str
    name: str
    text: str
    light: float
    subject: str = ""  # the name of the sprite in the middle of the room
    doors: tuple[rooms.DoorSpec, ...] = ()
    plates: tuple[str, ...] = ()  # what is written under each door, if not its number
    chosen_door: int = -1
    read_on: str = ""  # how to read a text that is too long to show
    role: Role = Role.ENTRANCE
    feature: str = ""
    lot: int = 0

    @classmethod
    def of_room(
        cls,
        theme: str,
        room: Room,
        boards: Iterable[Board],
        *,
        text: str,
        light: float,
        doors: Iterable[Room],
        chosen_door: int,
    ) -> "SceneContents":
        """Its subject is the boss, or else the nearest foe that stands, or else what the room is for."""
        foes = [card for board in boards for row in reversed(board.foes) for card in row.cards if not card.down]
        candidates = [card for card in foes if card.boss] or foes
        return cls(
            theme=theme,
            name=room.name,
            text=text,
            light=light,
            subject=candidates[0].art if candidates else _prop(room),
            doors=tuple(rooms.DoorSpec(ahead.door, ahead.role is Role.BOSS, bool(ahead.relic)) for ahead in doors),
            chosen_door=chosen_door,
            role=room.role,
            feature=room.feature,
            lot=room.lot,
        )


def _prop(room: Room) -> str:
    return room.art if room.art and art.sprite(room.art) else room.role


class RoomScene(LineWidget):
    """It draws the text, and lays the picture over the space that is left."""

    contents: reactive[SceneContents | None] = reactive(None)

    def draw(self, width: int, height: int) -> Iterable[Content]:
        contents = self.contents
        if contents is None:
            return []
        columns, rows = _picture_size(contents, width, height)
        if rows < height:
            lines = _cut_to(height - rows, _text_lines(contents, width - 2), contents.read_on)
            return [*[BLANK] * rows, *(line.pad_left(1) for line in lines)]
        lines = _cut_to(height, _text_lines(contents, width - columns - 1), contents.read_on)
        return centre_vertically([line.pad_left(columns + 1) for line in lines], height)

    def render_line(self, y: int) -> Strip:
        line = super().render_line(y)
        if self.contents is None:
            return line
        columns, rows = _picture_size(self.contents, *self.size)
        if y >= rows or not columns:
            return line
        return Strip.join([_picture_strips(self.contents, columns, rows)[y], line.crop(columns)])


def _text_lines(contents: SceneContents, width: int) -> list[Content]:
    return [*wrap(styled(contents.name, FOCUS), width), *wrap(styled(contents.text), width)]


def _cut_to(height: int, lines: list[Content], read_on: str) -> list[Content]:
    return lines if len(lines) <= height else [*lines[: height - 1], styled(f"… {read_on}", FAINT)]


@lru_cache(8)
def _picture_size(contents: SceneContents, width: int, height: int) -> tuple[int, int]:
    """The picture's columns and rows. It gives up as much as the text needs."""
    if height >= STACKED_ROWS:
        return width, max(height - max(CAPTION_ROWS, len(_text_lines(contents, width - 2))), 0)
    is_story = contents.role is Role.STORY and not contents.doors
    text_width = max(MIN_TEXT_WIDTH, width // (2 if is_story else 3))
    # Wrapping is slow, so no width is tried at which the text could not fit.
    text_width = max(text_width, len(contents.text) // height - 1)
    for columns in range(width - 1 - text_width, SPRITE_SIZE - 1, -1):
        if len(_text_lines(contents, width - columns - 1)) <= height:
            return columns, height
    return 0, height


@lru_cache(8)
def _picture_strips(contents: SceneContents, columns: int, rows: int) -> list[Strip]:
    scale = max(min(rows // ROWS_PER_SCALE + 1, columns // 60), 1)
    width, height = ceil(columns / scale), ceil(2 * rows / scale)
    light = ceil(contents.light * LIGHT_LEVELS) / LIGHT_LEVELS
    spec = rooms.RoomSpec(contents.theme, width, height, light, contents.role, contents.feature, contents.lot)
    # Many doors are shown a few at a time.
    at_once = max(width // MIN_DOOR_WIDTH, FEWEST_DOORS_AT_ONCE)
    first = max(contents.chosen_door, 0) // at_once * at_once
    in_view = contents.doors[first : first + at_once]
    if in_view and width >= MIN_DOOR_WIDTH * len(in_view):
        picture, doors = rooms.fork(spec, in_view, contents.chosen_door - first)
    else:
        picture, doors = rooms.room(spec, contents.subject), ()
    strips = Picture([row[:columns] for row in enlarged(picture.pixels, scale)]).strips()
    for index, door in enumerate(doors, first):
        number = contents.plates[index] if contents.plates else str(index + 1)
        plate = [Segment(number, CHOSEN_NUMBER_STYLE if index == contents.chosen_door else NUMBER_STYLE)]
        if contents.doors[index].to_relic:
            plate.append(Segment(RELIC_MARK[0], RELIC_STYLE))
        # The number lies on the floor, where it hides nothing of the door.
        x, row = scale * door.middle, min(ceil(scale * door.foot / 2), rows - 1)
        strips[row] = Strip.join([strips[row].crop(0, x), Strip(plate), strips[row].crop(x + Strip(plate).cell_length)])
    return strips
