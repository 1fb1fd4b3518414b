"""The room that the party stands in: a picture, and its description."""

from collections.abc import Iterable

from attrs import frozen
from textual.content import Content
from textual.reactive import reactive

from dungeon_tui.rules.core.dungeon import Role
from dungeon_tui.ui import scenery
from dungeon_tui.ui.theme import FOCUS, ink
from dungeon_tui.ui.widgets.drawn import BLANK, Drawn, beside, wrap

STACKED = 14  # from this many rows, the words go under the picture
WORDS = 23


@frozen(kw_only=True)
class Sight:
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


class Scene(Drawn):
    sight: reactive[Sight | None] = reactive(None)

    def draw(self, width: int, height: int) -> Iterable[Content]:
        sight = self.sight
        if sight is None:
            return []
        if height >= STACKED:
            words = [ink(sight.name, FOCUS), *wrap(ink(sight.text), width - 2), BLANK][:3]
            return [*self._picture(sight, width, height - 3), *(line.pad_left(1) for line in words)]
        column = max(WORDS, width * 2 // 5)
        words = [*wrap(ink(sight.name, FOCUS), column - 1), *wrap(ink(sight.text), column - 1)]
        words = [*[BLANK] * ((height - len(words)) // 2), *words]
        return beside(self._picture(sight, width - column - 1, height), width - column, words)

    def _picture(self, sight: Sight, width: int, rows: int) -> list[Content]:
        if not sight.doors:
            return scenery.room(sight.theme, width, 2 * rows, sight.light, sight.subject).lines()
        lines = scenery.fork(sight.theme, width, 2 * rows, sight.light, sight.doors, sight.chosen).lines()
        row = rows * 3 // 5 - 1 + rows % 2
        for door, x in enumerate(scenery.door_centres(width, sight.doors)):
            number = ink(str(door + 1), "bold $background on $primary" if door == sight.chosen else "on $background")
            lines[row] = lines[row][:x] + number + lines[row][x + 1 :]
        return lines
