"""The shape of `content/might-mind-music/book/`."""

from typing import Literal

from attrs import frozen

Stat = Literal["might", "mind", "music"]
Point = Literal["might", "mind", "music", "armour"]
Kind = Literal["success", "raise", "lower", "mend", "escape", "scout", "silence", "story"]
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
    kind: Kind
    size: int = 1
    raises: Stat = "might"
    made: bool = False  # by a player, in the builder


@frozen(kw_only=True)
class Item:
    """Its tags name throws: `talk`, or more narrowly `talk-beast`."""

    name: str
    text: str = ""
    suits: Stat | None = None
    weapon: bool = False
    armour: int = 0
    helps: tuple[str, ...] = ()  # an advantage, while it is carried
    buys: tuple[str, ...] = ()  # a coin, if it is given up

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
    do: int
    states: int
    abilities: tuple[Ability, ...] = ()
    art: str = ""


@frozen(kw_only=True)
class Band:
    """Who is met together. A boss comes first in its band."""

    kin: str
    foes: tuple[str, ...]
    danger: int = 0
    boss: bool = False
    lairs: tuple[str, ...] = ()  # the names of the only rooms where it is met, if it is so particular


@frozen(kw_only=True)
class Ground:
    """What a feature of a room does to an encounter."""

    name: str
    text: str
    helps: tuple[str, ...] = ()
    first_blow: bool = False
    wax: int = 0
    single_file: bool = False


@frozen(kw_only=True)
class Recruit:
    name: str
    might: int
    mind: int
    music: int
    items: tuple[str, ...]
    spells: tuple[str, ...] = ()
    art: str = ""


@frozen(kw_only=True)
class Party:
    points: int
    slots: int
    spell_slots: int
    largest_spell: int
    first_spell: Spell  # where a spell of one's own starts from
    ready: dict[str, Recruit]


@frozen(kw_only=True)
class Coins:
    advantage: int
    bought: int
    dark: int
    fitting: dict[str, Point]  # the point that buys a coin, by the throw's tag


@frozen(kw_only=True)
class Wax:
    """The candle, and what each thing burns of it."""

    full: int
    door: int
    round: int
    rest: int
    camp: int
    talk: int
    shrine: int
    spell: int
    large_spell: int
    spoils: int
    prize: int
    gift: int
    bite: int
    low: int


@frozen(kw_only=True)
class Hazard:
    wax: int = 0
    everyone: bool = False


@frozen(kw_only=True)
class Rooms:
    hazards: tuple[Hazard, ...]  # by danger, from 1
    trials: dict[Stat, str]
    favours: tuple[Literal["wax", "map", "secret", "scroll"], ...]
    scrolls: tuple[str, ...]
    wares: tuple[str, ...]
    shaken: int
    secret: int
    most_foes: int
    patience: int
    repeat_rounds: int
    temper_rungs: int = 0  # what each rise of tempers adds to the cost of a blow
    healed: int = 1  # rungs, at a shrine


@frozen(kw_only=True)
class Book:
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
