"""The shape of `content/crawler/book/`."""

from string import Template
from typing import Literal

from attrs import evolve, frozen

from dungeon_tui.rules.core.dice import Dice

Rank = Literal["front", "back"]
Model = Literal[
    "",
    "turn-undead",
    "divine-smite",
    "healing-word",
    "healing-hands",
    "speak-with-dead",
    "magic-missile",
    "burning-hands",
    "fire-ball",
    "alarm",
    "vampirism",
    "troll-the-dead",
    "guide",
    "fog-cloud",
    "resistance",
    "detect-magic",
    "light",
    "hold-portal",
]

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
        lowest, highest = self.lowest_score, self.lowest_score + len(self.modifiers) - 1
        return score if lowest <= score <= highest else min(max(score, lowest), highest)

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
    text: str = ""
    art: str = ""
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
    text: str = ""
    dice: Dice = NO_DICE
    count: Dice = NO_DICE
    amount: int = 0
    key: str = ""  # fixed, so that it does not move as other options come and go
    works_as: Model = ""  # a pack's spell follows the rules of this shipped one, with its own numbers

    @property
    def summary(self) -> str:
        return Template(self.text).safe_substitute(dice=self.dice, count=self.count, amount=self.amount)


@frozen(kw_only=True)
class Knacks:
    """CA8: what sets a foe apart from its numbers."""

    leads: int = 0  # added to the others' rolls to hit
    commands: bool = False  # the others strike whom it marks
    guards: bool = False  # no weapon reaches its back row
    mends: int = 0  # HP a round, to another
    raises: int = 0  # HP a round, to one of the slain
    regrows: int = 0  # HP a round, until it is burnt
    pack: int = 0  # damage, for each other of its kind
    rages: int = 0  # damage, at half its HP or less
    spines: int = 0  # damage to a hero who hits it in melee
    wards: int = 0  # more armour, against spells only
    pierces: bool = False  # armour is no use against it
    sweeps: bool = False  # it strikes a whole row
    stuns: bool = False
    drains: bool = False  # it heals by the HP that it takes
    saps: int = 0  # mana or adrenaline
    snuffs: bool = False  # a torch
    slow: bool = False  # it cannot pursue

    @property
    def stings(self) -> bool:
        """Whether more comes of its blows than damage."""
        return self.stuns or self.drains or self.snuffs or self.saps > 0


NO_KNACKS = Knacks()


@frozen(kw_only=True)
class Monster:
    name: str
    text: str = ""
    art: str = ""
    hp: int
    dexterity: int
    hit: int
    damage: Dice
    armour: int = 0
    row: Rank = "front"
    undead: bool = False
    hunts: Literal["anyone", "weakest", "strongest", "mana"] = "anyone"
    heavy_blow: Dice | None = None
    opens_heavy: bool = False  # its heavy blows start in the first round
    knacks: Knacks = NO_KNACKS
    weakness: str = ""  # only a boss has one


@frozen(kw_only=True)
class Band:
    """The foes of one room."""

    kin: str
    danger: int = 0
    boss: bool = False
    foes: tuple[str, ...]
    reinforcements: tuple[str, ...] = ()
    lairs: tuple[str, ...] = ()  # the names of the rooms that it keeps to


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
    strangers: int = 0  # the danger of the band at a parley or a camp, if it is not the room's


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
    shallows: int = 0  # to this depth, a band of danger 2 or 3 is without its first foe
    edge: int = 0  # added to the damage of every foe in a crawl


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

    def spell(self, name: str) -> Power:
        """One that works as another takes from it whatever dice, amount and text it leaves out."""
        own = self.spells[name]
        if not own.works_as:
            return own
        model = self.spells[own.works_as]
        dice, count = (model.dice if own.dice == NO_DICE else own.dice), own.count if own.count.count else model.count
        return evolve(own, dice=dice, count=count, amount=own.amount or model.amount, text=own.text or model.text)
