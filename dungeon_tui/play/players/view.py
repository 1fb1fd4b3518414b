"""All that the players may know of a table, as one value of plain data. docs/players.md gives its JSON."""

from enum import StrEnum
from typing import Literal

from attrs import field, frozen

from dungeon_tui.rules.core.dungeon import DoorKind
from dungeon_tui.rules.core.player_sheet import PlayerSheet
from dungeon_tui.rules.core.tones import Tag, Tone
from dungeon_tui.rules.core.views import Gauge

Point = tuple[int, int]


@frozen
class SheetValue:
    """One of a sheet's fields, under the name that the table language has for it."""

    name: str
    value: int | str | bool | tuple[str | int, ...]
    maximum: int | None = None


@frozen
class Entry:
    """A line of a sheet: `Entry("Strength", "9 (+1)")`, or `Entry("Fire Ball", "6 mana", "Burns a row.")`."""

    name: str
    figure: str = ""  # a score, a cost, a weapon's dice, or how long it lasts
    text: str = ""


@frozen(kw_only=True)
class Hero:
    name: str
    title: str = ""  # their class
    art: str = ""
    row: str = ""
    down: bool = False
    acted: bool = False
    gauges: tuple[tuple[Gauge, ...], ...] = ()  # the lines of their card
    tags: tuple[Tag, ...] = ()  # what is upon them now, in brief
    fields: tuple[SheetValue, ...] = ()
    sheet: PlayerSheet = field(factory=PlayerSheet)  # with the sums done; the next three are the same in brief
    stats: tuple[Entry, ...] = ()  # with their modifiers
    gear: tuple[Entry, ...] = ()
    spells: tuple[Entry, ...] = ()  # and specials, with their costs
    abilities: tuple[Entry, ...] = ()
    conditions: tuple[Entry, ...] = ()
    belongings: tuple[str, ...] = ()


class FoeHealth(StrEnum):
    UNHURT = "unhurt"
    HURT = "hurt"
    BADLY_HURT = "badly hurt"
    NEAR_DEATH = "near death"
    SLAIN = "slain"
    FLED = "fled"


@frozen(kw_only=True)
class Foe:
    name: str
    health: FoeHealth
    art: str = ""
    row: str = ""
    down: bool = False
    acted: bool = False
    tags: tuple[Tag, ...] = ()  # its conditions, and never its traits


@frozen(kw_only=True)
class Party:
    status: str = "exploring"  # or fighting, or defeated
    supplies: tuple[Gauge, ...] = ()
    light: float = 1.0
    stores: tuple[Entry, ...] = ()  # the supplies that have names, such as scrolls
    relics: tuple[Entry, ...] = ()  # The figure is `spent`, or empty.
    tokens: tuple[str, ...] = ()
    belongings: tuple[str, ...] = ()
    effects: tuple[Entry, ...] = ()  # the spells and the like that are in force


@frozen
class Place:
    """The room that the party is in."""

    name: str
    text: str = ""


@frozen(kw_only=True)
class SeenRoom:
    id: int  # its place in the map's list, which says nothing of the dungeon's own ids
    name: str
    rect: tuple[int, int, int, int]  # x, y, width and height, with y downward
    round: bool = False
    corridor: bool = False
    lit: bool = False
    fled: bool = False


@frozen(kw_only=True)
class SeenDoor:
    room: int
    to: int | None  # None while the party has not been beyond it
    name: str = ""
    kind: DoorKind = "door"
    locked: bool = False
    one_way: bool = False
    was_hidden: bool = False
    at: Point
    path: tuple[Point, ...]  # from within `room` to within the other, or else to just past the door


@frozen(kw_only=True)
class SeenMap:
    """A `plan` is measured in cells of floor. Otherwise each room is a point of a grid, with an even x and y."""

    name: str
    plan: bool
    here: int
    rooms: tuple[SeenRoom, ...]
    doors: tuple[SeenDoor, ...]
    water: tuple[Point, ...] = ()
    columns: tuple[Point, ...] = ()


@frozen(kw_only=True)
class Turn:
    """A table forces no order, so it is the turn of all on one side who have yet to act."""

    round: int
    side: Literal["heroes", "foes"]
    names: tuple[str, ...]


@frozen
class Waiting:
    kind: Literal["roll", "offer"]
    text: str


class Part(StrEnum):
    """What a line of the log is to the story."""

    NONE = ""
    DUNGEON = "dungeon"
    ROOM = "room"
    RETURN = "return"
    TEXT = "text"  # It was read aloud.
    NOTE = "note"
    JOINED = "joined"
    MET = "met"
    ROUND = "round"
    DEED = "deed"  # a hero's blow or spell
    BLOW = "blow"  # a foe's
    SLAIN = "slain"
    FELL = "fell"
    ROSE = "rose"
    FOUND = "found"
    EVENT = "event"
    WAY = "way"  # It happened on the way to the room whose name follows.
    ENDING = "ending"


@frozen
class Line:
    text: str
    tone: Tone = Tone.PLAIN
    dice: tuple[str, ...] = ()
    working: str = ""  # what follows the dice
    part: Part = Part.NONE
    about: str = ""  # whom it is about, if the story needs that
    first: bool = False  # whether it begins an action


@frozen(kw_only=True)
class PlayersView:
    table: str
    rules: str  # the ruleset's id
    rules_title: str
    house: tuple[str, ...] = ()  # every house switch, as `switch=value`
    heroes: tuple[Hero, ...] = ()
    party: Party = Party()
    foes: tuple[Foe, ...] = ()
    room: Place | None = None
    map: SeenMap | None = None
    turn: Turn | None = None  # None outside a fight
    waiting: Waiting | None = None
    last_dice: tuple[Line, ...] = ()  # the rolls of the last action that had any
    log: tuple[Line, ...] = ()

    @property
    def title(self) -> str:
        return self.map.name if self.map else self.table
