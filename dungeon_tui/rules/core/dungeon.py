"""A dungeon is rooms and doors. The atlas generates one from a seed, and an adventure is one that someone wrote."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from functools import cached_property
from typing import Literal, Protocol, TypeVar

from attrs import evolve, frozen

from dungeon_tui.rules.core.story_choices import StoryChoice

T = TypeVar("T")

DEPTH = 7  # A generated dungeon has this many rooms along any route, in this many lanes.
LANES = 3
ENTRANCE = 0

Cell = tuple[int, ...]  # x and y on a plan, with y downward
DoorKind = Literal["door", "opening", "narrow", "double", "portcullis", "barred", "steps"]


class _Band(Protocol):
    @property
    def kin(self) -> str: ...
    @property
    def lairs(self) -> tuple[str, ...]: ...


Band = TypeVar("Band", bound=_Band)


class Role(StrEnum):
    ENTRANCE = "entrance"
    FIGHT = "fight"
    HAZARD = "hazard"
    PARLEY = "parley"
    CAMP = "camp"
    PEDLAR = "pedlar"
    SHRINE = "shrine"
    CACHE = "cache"
    STORY = "story"
    EMPTY = "empty"
    CORRIDOR = "corridor"  # The party walks through it unasked, and for nothing.
    BOSS = "boss"


# A theme has rooms of every role but these. Stories belong to no theme, and only an adventure has the other two.
THEME_ROLES = tuple(role for role in Role if role not in (Role.STORY, Role.EMPTY, Role.CORRIDOR))


@frozen(kw_only=True)
class Place:
    """A room as it is written, before a seed puts it on a map."""

    role: Role
    name: str
    text: str
    door: str = ""
    hint: str = ""
    kin: str = ""  # what sort of creature lives here; each ruleset has its own of each sort
    feature: str = ""  # narrow, water and so on; each ruleset makes of it what it likes


@frozen(kw_only=True)
class Story(Place):
    """D5: a story room as it is written. It may come up under any theme."""

    role: Role = Role.STORY
    art: str = ""  # the prop in its picture
    choices: tuple[StoryChoice, ...]

    @property
    def tokens_given(self) -> set[str]:
        return {token.casefold() for choice in self.choices for outcome in choice.outcomes for token in outcome.gives}

    @property
    def tokens_needed(self) -> set[str]:
        return {choice.needs.casefold() for choice in self.choices if choice.needs}


@frozen(kw_only=True)
class Room(Place):
    id: int
    depth: int
    lane: int
    danger: int = 1
    prize: bool = False
    exits: tuple[int, ...] = ()
    lot: int = 0  # a large number, fixed by the seed, by which a ruleset picks what is in the room
    relic: bool | str = False  # whether clearing it earns a choice of relics, or the id of the one that it earns
    story: str = ""  # a story room's id in the atlas
    art: str = ""
    choices: tuple[StoryChoice, ...] = ()
    # Only an adventure sets the rest.
    key: str = ""  # its id in the file
    foes: tuple[str, ...] = ()  # Without these, the ruleset draws its own.
    gives: tuple[str, ...] = ()  # the tokens that clearing it earns
    lit: bool = False
    shelf: int | None = None
    to_go: int | None = None
    rect: tuple[int, ...] = ()  # x, y, width and height on the plan
    round: bool = False
    decisive: bool = False  # whether a story has come to blows here, and has an ending for the winners

    @cached_property
    def map_id(self) -> str:
        """What the map, the Python API and a simulation call it."""
        return self.key or f"room-{self.id:02}"

    @property
    def rooms_left(self) -> int:
        """The fewest rooms with anything in them that lie between leaving this one and winning."""
        return DEPTH - self.depth if self.to_go is None else self.to_go

    @property
    def relic_shelf(self) -> int:
        """Rooms that one crawl can pass through have different shelves, so that no relic is offered twice."""
        return self.depth - 1 if self.shelf is None else self.shelf

    def shuffle(self, things: Iterable[T]) -> list[T]:
        """An order that the room's lot fixes. The lot is stretched by Knuth's 64-bit linear congruential generator."""
        left, number, shuffled = list(things), self.lot, []
        while left:
            number = (number * 6364136223846793005 + 1442695040888963407) % 2**64
            shuffled.append(left.pop((number >> 32) % len(left)))
        return shuffled

    def draw(self, among: Sequence[T], turn: int = 0) -> T:
        """Pick by the room's lot, so that a seed fills it alike whatever the dice do. Each `turn` is a new pick."""
        lot: int = self.lot // 97**turn
        return among[lot % len(among)]

    def draw_band(self, bands: Sequence[Band]) -> Band:
        """Pick a band of foes of the room's kin that may live here, or else any of that kin, or else any at all."""
        kindred = [band for band in bands if band.kin == self.kin]
        at_home = [band for band in kindred if not band.lairs or self.name in band.lairs]
        return self.draw(at_home or kindred or bands)


def as_fight(story: Room, danger: int) -> Room:
    """A story room that has come to blows is an ordinary fight from then on."""
    return evolve(story, role=Role.FIGHT, danger=danger)


@frozen(kw_only=True)
class Passage:
    """A door of an adventure. Who can go through it is told by the rooms' `exits`."""

    id: int
    ends: tuple[int, ...]  # a one-way door leads from the first to the second
    name: str = ""
    name_back: str = ""  # what it is called from the second of its ends, if that is written too
    needs: tuple[str, ...] = ()  # tokens, all of which are needed
    hidden: bool = False
    one_way: bool = False
    kind: DoorKind = "door"
    at: Cell = ()

    def name_from(self, room: int) -> str:
        return self.name_back if self.name_back and room == self.ends[1] else self.name


@frozen
class Plot:
    """What an adventure says at its start, and at each kind of ending."""

    author: str = ""
    intro: str = ""
    victory: str = ""
    defeat: str = ""


@frozen
class Dungeon:
    theme: str
    name: str
    rooms: tuple[Room, ...]
    has_relics: bool = False  # whether it holds enough of them to keep a vigil
    # Whether a room with nothing left to choose is left unasked. A lesson asks, and so do the saves of early releases.
    brisk: bool = False
    # Only an adventure sets the rest.
    plot: Plot | None = None
    passages: tuple[Passage, ...] = ()
    water: tuple[Cell, ...] = ()
    columns: tuple[Cell, ...] = ()

    @property
    def length(self) -> int:
        """How many rooms every route has. It is 0 for an adventure, whose routes differ."""
        return 0 if self.plot else DEPTH

    @property
    def byline(self) -> str:
        return f"{self.name}, by {self.plot.author}" if self.plot and self.plot.author else self.name

    def passage(self, here: int, beyond: int) -> Passage | None:
        return self._passages_by_ends.get((here, beyond))

    @cached_property
    def _passages_by_ends(self) -> dict[tuple[int, ...], Passage]:
        return {ends: passage for passage in self.passages for ends in (passage.ends, passage.ends[::-1])}

    @cached_property
    def has_hidden_doors(self) -> bool:
        return any(passage.hidden for passage in self.passages)
