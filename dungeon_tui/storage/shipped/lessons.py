"""The shape of a ruleset's `lesson.toml`."""

from typing import Any

from attrs import asdict, field, frozen

from dungeon_tui.rules.core.atlas import MIDDLE
from dungeon_tui.rules.core.dungeon import Dungeon, Place, Room
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.protocols import BookLike
from dungeon_tui.rules.registry import RulesetInfo
from dungeon_tui.storage.shipped import parts


@frozen(kw_only=True)
class LessonRoom(Place):
    danger: int = 1
    prize: bool = False
    lot: int = 0


@frozen
class LessonStep:
    """Something to say, the option to take, and every face that its dice will show."""

    say: str
    take: str
    dice: tuple[int, ...] = ()


@frozen(kw_only=True)
class LessonScript:
    title: str
    theme: str
    closing: str
    book: dict[str, Any] = field(factory=dict)
    rooms: tuple[LessonRoom, ...]
    steps: tuple[LessonStep, ...]

    @property
    def dungeon(self) -> Dungeon:
        """One straight corridor of the lesson's rooms."""
        rooms = []
        for index, room in enumerate(self.rooms):
            exits = (index + 1,) if index + 1 < len(self.rooms) else ()
            rooms.append(Room(**asdict(room), id=index, depth=index, lane=MIDDLE, exits=exits))
        return Dungeon(self.theme, self.title, tuple(rooms))


def read(ruleset_info: RulesetInfo) -> tuple[LessonScript, BookLike]:
    """The script, and the book that it is played with."""
    if not parts.has_lesson(ruleset_info.id):
        raise RefusedError(f"{ruleset_info.title} has no lesson")
    script = parts.load_part(ruleset_info.id, "lesson", LessonScript)
    return script, parts.load_part(ruleset_info.id, "book", ruleset_info.ruleset().book_type, script.book)
