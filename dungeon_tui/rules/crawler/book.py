"""The shape of `content/crawler/book/`."""

from string import Template
from typing import Literal

from attrs import frozen

from dungeon_tui.rules.core.dice import Dice

Rank = Literal["front", "back"]

NO_DICE = Dice(0, 1)
UNARMED = "unarmed"
NO_ARMOUR = "none"


@frozen(kw_only=True)
class Basics:
    roll: Dice
    stat: Dice
    hit_die: Dice
    lowest_score: int
    modifiers: tuple[int, ...]  # by score, from the lowest
    even_dc: int
    picks: int
    gold_per_pick: int
    potion: Dice
    pursuit: int
    clean_room_mana: int
    rise_hp: int

    def capped(self, score: int) -> int:
        return min(max(score, self.lowest_score), self.lowest_score + len(self.modifiers) - 1)

    def modifier(self, score: int) -> int:
        """C1. A made-up score off the table counts as the nearest one on it."""
        return self.modifiers[self.capped(score) - self.lowest_score]


@frozen(kw_only=True)
class Dark:
    melee: int
    ranged: int
    per_light: int
    torch_rooms: int


@frozen(kw_only=True)
class ReadyMade:
    name: str
    strength: int
    dexterity: int
    proficiency: int
    intelligence: int
    hp: int
    adrenaline: int = 0
    mana: int = 0
    armour: str
    weapons: tuple[str, ...]
    row: Rank


@frozen(kw_only=True)
class Calling:
    """A hero's class."""

    name: str
    text: str
    art: str
    hp: Dice
    power: Literal["adrenaline", "mana"]
    ready: ReadyMade


@frozen(kw_only=True)
class Armour:
    name: str
    classes: tuple[str, ...]
    soak: Dice = NO_DICE
    dexterity: int = 0


@frozen(kw_only=True)
class Weapon:
    name: str
    classes: tuple[str, ...]
    row: Rank  # melee is used from the front, and ranged from the back
    damage: Dice
    proficiency: int = 0
    dexterity: int = 0
    loads: bool = False
    ignores_armour: bool = False


@frozen(kw_only=True)
class Power:
    """A spell or an adrenaline special."""

    name: str
    classes: tuple[str, ...]
    cost: int = 0
    text: str
    dice: Dice = NO_DICE
    count: Dice = NO_DICE
    amount: int = 0
    key: str = ""  # fixed, so that it does not move as other options come and go

    @property
    def summary(self) -> str:
        return Template(self.text).safe_substitute(dice=self.dice, count=self.count, amount=self.amount)


@frozen(kw_only=True)
class Monster:
    name: str
    text: str
    art: str
    hp: int
    dexterity: int
    hit: int
    damage: Dice
    armour: int = 0
    row: Rank = "front"
    undead: bool = False
    hunts: Literal["anyone", "weakest"] = "anyone"
    heavy_blow: Dice | None = None
    weakness: str = ""  # only a boss has one


@frozen(kw_only=True)
class Band:
    """The foes of one room."""

    kin: str
    danger: int = 0
    boss: bool = False
    foes: tuple[str, ...]
    reinforcements: tuple[str, ...] = ()


@frozen(kw_only=True)
class Ground:
    """What a feature of a room does."""

    name: str
    text: str
    melee: int = 0
    ranged: int = 0
    swallows: int = 0  # lights that count for nothing here
    douses: bool = False
    ambush: bool = False


@frozen(kw_only=True)
class Loot:
    name: str
    gold: int = 0
    potions: int = 0
    torches: int = 0
    mana: int = 0  # for each standing caster
    weapon: str = ""


@frozen(kw_only=True)
class Ware:
    loot: Loot
    price: int
    stock: int
    text: str


@frozen(kw_only=True)
class Danger:
    """The numbers that go with a room's danger."""

    purse: int
    hazard_hit: int
    hazard_damage: Dice
    ambush: int
    bribe: int
    bargain: int


@frozen(kw_only=True)
class Boon:
    mana: int
    adrenaline: int


@frozen(kw_only=True)
class Rooms:
    dangers: tuple[Danger, ...]  # from 1
    prizes: tuple[Loot, ...]
    caches: tuple[Loot, ...]
    hidden: tuple[Loot, ...]
    favours: tuple[Loot, ...]
    blessing: Boon
    curse: Boon


@frozen(kw_only=True)
class Fights:
    reinforcements_round: int
    heavy_blow_every: int
    fury_round: int
    weakness_armour: int


@frozen(kw_only=True)
class Party:
    """What a crawl starts with."""

    most: int
    torches: tuple[int, ...]
    potions: int
    gold: int
    yardstick: str  # the foe that the builder's chances are against


@frozen(kw_only=True)
class Book:
    basics: Basics
    dark: Dark
    classes: dict[str, Calling]
    armours: dict[str, Armour]
    weapons: dict[str, Weapon]
    specials: dict[str, Power]
    spells: dict[str, Power]
    foes: dict[str, Monster]
    bands: dict[str, Band]
    grounds: dict[str, Ground]
    wares: dict[str, Ware]
    fights: Fights
    rooms: Rooms
    party: Party
