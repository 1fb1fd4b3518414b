"""The fixed numbers of this ruleset, as they are read from `content/might-mind-music/book/`."""

from typing import Literal

from attrs import frozen

from dungeon_tui.rules.core.base_book import BaseBook

Stat = Literal["might", "mind", "music"]
Point = Literal["might", "mind", "music", "armour"]  # what a hero can sacrifice
SpellKind = Literal["success", "raise", "lower", "mend", "escape", "scout", "silence", "story"]
# This game's word for a foe's trait. `foe_traits.py` says what each one does.
Ability = Literal[
    "pack", "entitled", "hold", "deaf", "watchful", "bully", "fury", "frenzy",
    "piercing", "snuffer", "warded", "drain", "regrow", "guarded", "plated", "crushing", "savage", "heavy",
    "sweep", "thief", "bursts", "brood", "dirge",
]  # fmt: skip

STATS: tuple[Stat, ...] = ("might", "mind", "music")
POINTS: tuple[Point, ...] = (*STATS, "armour")


@frozen(kw_only=True)
class Spell:
    name: str
    stat: Stat
    kind: SpellKind
    size: int = 1
    raises: Stat = "might"  # the stat that a spell of the kind `raise` adds to
    made: bool = False  # whether a player made it up


@frozen(kw_only=True)
class Item:
    """`helps` and `buys` hold tags that name throws: `talk`, or more narrowly `talk-beast`."""

    name: str
    text: str = ""
    suits: Stat | None = None  # the stat in which a hero needs a point, to choose it in the builder
    weapon: bool = False
    armour: int = 0
    helps: tuple[str, ...] = ()  # the throws that gain a coin while it is carried
    buys: tuple[str, ...] = ()  # the throws that gain a coin if it is given up

    @property
    def slots(self) -> int:
        """M3: armour takes a slot for each point."""
        return self.armour or 1

    @property
    def ordinary(self) -> bool:
        return not self.weapon and not self.armour


@frozen
class Special:
    """How an ability is shown, and its number if it has one."""

    name: str
    text: str
    size: int = 1


@frozen(kw_only=True)
class Npc:
    name: str
    text: str = ""
    do: int  # the one stat that it throws for everything
    states: int  # the length of its ladder of health, counting Alive and Dead
    abilities: tuple[Ability, ...] = ()
    art: str = ""


@frozen(kw_only=True)
class Band:
    """Who is met together. A boss comes first in its band."""

    kin: str
    foes: tuple[str, ...]
    danger: int = 0
    boss: bool = False
    lairs: tuple[str, ...] = ()  # the names of the only rooms where it is met, if it keeps to some


@frozen(kw_only=True)
class Ground:
    """What a feature of a room does to an encounter."""

    name: str
    text: str
    helps: tuple[str, ...] = ()  # the throws that gain a coin
    first_blow: bool = False  # whether the NPCs strike first
    wax: int = 0  # how much of the candle it burns to enter
    single_file: bool = False  # whether only the first NPC can strike


@frozen(kw_only=True)
class Recruit:
    """A ready-made hero."""

    name: str
    might: int
    mind: int
    music: int
    items: tuple[str, ...]
    spells: tuple[str, ...] = ()
    art: str = ""


@frozen(kw_only=True)
class Party:
    points: int  # how many a hero shares among the three stats
    slots: int
    spell_slots: int  # how many slots each spell takes
    largest_spell: int
    first_spell: Spell  # the settings that a player's own spell starts with
    ready: dict[str, Recruit]


@frozen(kw_only=True)
class Coins:
    advantage: int  # the coins gained from an item or a ground that helps
    bought: int  # the coins gained for a point, or for an item that is given up
    dark: int  # the coins that an NPC's attack gains in the dark
    fitting: dict[str, Point]  # the point that buys a coin, by the throw's tag


@frozen(kw_only=True)
class Wax:
    """The candle's length, and how much of it each thing burns or adds."""

    full: int
    door: int
    round: int
    rest: int
    camp: int
    talk: int
    shrine: int
    spell: int  # burnt by casting outside a fight
    large_spell: int  # burnt by casting a player's own spell of a size above 1
    spoils: int  # found after a fight
    prize: int  # found as well, if the room has a prize
    gift: int  # given as a parley's favour
    bite: int  # how long the party can be in the dark for each rung that it loses
    low: int  # the length at which the party is warned


@frozen(kw_only=True)
class Hazard:
    wax: int = 0  # how much of the candle a failure burns
    everyone: bool = False  # whether a failure costs every hero a rung


@frozen(kw_only=True)
class Rooms:
    hazards: tuple[Hazard, ...]  # by danger, from 1
    trials: dict[Stat, str]  # the label of the option that faces a hazard of each stat
    favours: tuple[Literal["wax", "map", "secret", "scroll"], ...]  # what a parley can win
    scrolls: tuple[str, ...]
    wares: tuple[str, ...]  # the items that a pedlar or a cache can hold
    shaken: int  # the Do that a boss loses to talk
    secret: int  # the Do that a boss loses if its weak spot is known
    most_foes: int  # how many can fight at once when followers join a boss
    patience: int  # the rounds between rises of tempers
    repeat_rounds: int  # the most rounds that Fight on lasts
    temper_rungs: int = 0  # the rungs that each rise of tempers adds to the cost of a blow
    healed: int = 1  # the rungs that a shrine heals


@frozen(kw_only=True)
class Book(BaseBook):
    party: Party
    items: dict[str, Item]
    spells: dict[str, Spell]
    abilities: dict[Ability, Special]
    foes: dict[str, Npc]
    bands: tuple[Band, ...]
    grounds: dict[str, Ground]
    coins: Coins
    wax: Wax
    rooms: Rooms
