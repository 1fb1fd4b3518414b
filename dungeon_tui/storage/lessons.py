"""The shape of a ruleset's `lesson.toml`."""

from typing import Any

from attrs import asdict, field

from dungeon_tui.rules.core.dungeon import LANES, Dungeon, Place, Room
from dungeon_tui.rules.core.frozen import frozen
from dungeon_tui.rules.registry import Listing
from dungeon_tui.storage import content, toml


@frozen(kw_only=True)
class Stop(Place):
    danger: int = 1
    prize: bool = False
    lot: int = 0


@frozen
class Teaching:
    """Something to say, the option to take, and every face that its dice will show."""

    say: str
    take: str
    dice: tuple[int, ...] = ()


@frozen(kw_only=True)
class Script:
    title: str
    theme: str
    closing: str
    book: dict[str, Any] = field(factory=dict)
    rooms: tuple[Stop, ...]
    steps: tuple[Teaching, ...]

    @property
    def dungeon(self) -> Dungeon:
        rooms = (
            Room(**asdict(stop), id=at, depth=at, lane=LANES // 2, exits=(at + 1,) * (at + 1 < len(self.rooms)))
            for at, stop in enumerate(self.rooms)
        )
        return Dungeon(self.theme, self.title, tuple(rooms))


def read(listing: Listing) -> tuple[Script, Any]:
    """The script, and the book that it is played with."""
    path = content.ROOT / listing.id / "lesson.toml"
    script = toml.structure(toml.read(path), Script, path)
    book = content.merged(toml.unstructure(content.book(listing)), script.book)
    return script, toml.structure(book, listing.ruleset().book_type, path)
