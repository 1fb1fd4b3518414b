"""The room that the party stands in: a picture, and its description."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from attrs import frozen
from rich.segment import Segment
from rich.style import Style
from textual.content import Content
from textual.reactive import reactive
from textual.strip import Strip

from dungeon_tui.rules.core.dungeon import Role, Room
from dungeon_tui.rules.core.views import Board
from dungeon_tui.ui.art import rooms
from dungeon_tui.ui.art.pixels import Picture, enlarged, rich_style
from dungeon_tui.ui.theme import FOCUS, styled
from dungeon_tui.ui.widgets.base import BLANK, LineWidget, wrap

STACKED = 14  # from this many rows, the words go under the picture
CAPTION = 3  # rows
WORDS = 19  # columns, at the least
MAGNIFIED = 22  # a picture's pixels grow with every so many rows
LIGHTS = 8  # a candle burns down smoothly, but a room is painted afresh only this many times
NUMBER = rich_style(0xE8DFCD, 0x15120F)
CHOSEN_NUMBER = rich_style(rooms.CHOSEN, 0x15120F) + Style(bold=True)


@frozen(kw_only=True)
class SceneContents:
    theme: str
    name: str
    text: str
    light: float
    subject: str = ""
    doors: int = 0
    chosen: int = -1
    role: Role = Role.ENTRANCE
    feature: str = ""
    lot: int = 0

    @classmethod
    def of(cls, theme: str, room: Room, boards: Iterable[Board], **rest: Any) -> "SceneContents":
        """Its subject is the boss, or else the nearest foe that stands, or else what the room is for."""
        foes = [card for board in boards for row in board.foes[::-1] for card in row.cards if not card.down]
        subject = min(foes, key=lambda card: not card.boss).art if foes else room.role
        return cls(
            theme=theme, name=room.name, subject=subject, role=room.role, feature=room.feature, lot=room.lot, **rest
        )


class RoomScene(LineWidget):
    """It draws the words, and lays the picture over the space that they leave."""

    sight: reactive[SceneContents | None] = reactive(None)

    def draw(self, width: int, height: int) -> Iterable[Content]:
        sight = self.sight
        if sight is None:
            return []
        columns, rows = _frame(width, height)
        if rows < height:
            words = [styled(sight.name, FOCUS), *wrap(styled(sight.text), width - 2)]
            return [*[BLANK] * rows, *(line.pad_left(1) for line in words[:CAPTION])]
        words = [
            line for text in (styled(sight.name, FOCUS), styled(sight.text)) for line in wrap(text, width - columns - 1)
        ]
        return [*[BLANK] * ((height - len(words)) // 2), *(line.pad_left(columns + 1) for line in words)]

    def render_line(self, y: int) -> Strip:
        line = super().render_line(y)
        columns, rows = _frame(*self.size)
        if self.sight is None or y >= rows or not columns:
            return line
        return Strip.join([_strips(self.sight, columns, rows)[y], line.crop(columns)])


def _frame(width: int, height: int) -> tuple[int, int]:
    """The picture's columns and rows."""
    return (width, height - CAPTION) if height >= STACKED else (max(width - 1 - max(WORDS, width // 3), 0), height)


@lru_cache(8)
def _strips(sight: SceneContents, columns: int, rows: int) -> list[Strip]:
    scale = max(min(rows // MAGNIFIED + 1, columns // 60), 1)
    width, height, light = -(-columns // scale), -(-2 * rows // scale), -(-sight.light * LIGHTS // 1) / LIGHTS
    setting = rooms.RoomSpec(sight.theme, width, height, light, sight.role, sight.feature, sight.lot)
    picture, doors = (
        rooms.fork(setting, sight.doors, sight.chosen) if sight.doors else (rooms.room(setting, sight.subject), ())
    )
    strips = Picture([row[:columns] for row in enlarged(picture.pixels, scale)]).strips()
    for at, door in enumerate(doors):
        x, y = (scale * part for part in door.handle)
        number = Strip([Segment(str(at + 1), CHOSEN_NUMBER if at == sight.chosen else NUMBER)], 1)
        row = max(y // 2, 0)
        strips[row] = Strip.join([strips[row].crop(0, x), number, strips[row].crop(x + 1)])
    return strips
