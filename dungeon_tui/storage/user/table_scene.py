"""What a table keeps besides the ruleset's state. It is the same under every ruleset."""

from attrs import frozen

from dungeon_tui.rules.core.carried import Token
from dungeon_tui.rules.core.progress import Conclusion, Progress


@frozen(kw_only=True)
class StagedFoe:
    """A foe that waits out of the players' sight. Its fields are held as they would be typed, such as `hp=12`."""

    name: str
    kind: str = ""
    boss: bool = False  # whether it is its dungeon's boss, whatever its kind
    settings: tuple[str, ...] = ()  # those that it was staged with, which are also its maxima
    changes: tuple[str, ...] = ()  # those that were set afterwards


@frozen(kw_only=True)
class Visit:
    """What is left in a room that the party has been in."""

    room: str  # its id, or a made-up room's name
    cleared: bool = False  # whether its fight, hazard or choice is over, which puts its rewards on offer
    begun: bool = False  # whether one of its offers has been taken up
    fought: bool = False  # whether one of them has come to blows
    danger: int = 0  # that of the fight, if it was a story's
    has_spoils: bool = False  # whether its fight was won, and the party has not left since
    has_loot: bool = False  # whether the loot of that fight has yet to be taken
    foes: tuple[StagedFoe, ...] = ()  # those who wait for the party to come back
    weapons: tuple[str, ...] = ()  # those that were found here, and that nobody has picked up
    tokens: tuple[str, ...] = ()
    relic: bool | str = False
    ending: Conclusion | None = None

    @property
    def has_rewards(self) -> bool:
        return any((self.has_spoils, self.has_loot, self.weapons, self.tokens, self.relic, self.ending))


@frozen(kw_only=True)
class MadeUpRoom:
    name: str
    off: int  # the mapped room that it lies off, perhaps by way of other made-up ones
    beside: str  # the room that it was first entered from


@frozen(kw_only=True)
class Expedition:
    """The party's way through one of the table's dungeons."""

    dungeon: int = 0  # its place among those that the table holds
    room: str  # the id of the one that the party is in, or a made-up one's name
    came_from: str = ""  # where running away leads
    inside: bool = False  # whether the rules have yet to see the party leave the room
    progress: Progress  # What the party knows. Its `route` is the rooms that it has seen, cleared or not.
    visits: tuple[Visit, ...] = ()
    made_up: tuple[MadeUpRoom, ...] = ()
    tokens: tuple[Token, ...] = ()  # the party's, kept here while it is in another dungeon
    has_ended: bool = False  # whether an ending has been announced


@frozen(kw_only=True)
class Belonging:
    """Something that is carried, in the players' own words."""

    owner: str  # a hero's name, or `party`
    text: str
    count: int = 1
    plural: bool = False  # whether the text was given for several, as in `3 candles`


@frozen(kw_only=True)
class Scene:
    """Every field has a default, since the tables of early releases have no scene."""

    staged: tuple[StagedFoe, ...] = ()
    belongings: tuple[Belonging, ...] = ()
    expeditions: tuple[Expedition, ...] = ()  # The last is the present one.
    named_rooms: tuple[str, ...] = ()  # those of a table with no dungeon
    room_name: str = ""  # the one of them that the party is in, if it is in one


EMPTY_SCENE = Scene()
