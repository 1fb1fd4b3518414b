"""The ruleset's fixed numbers, as they are read from `content/crawler/book/`.

Packs and saves use these field names, and the class names count towards the edition, so neither may change.
"""

from functools import cached_property
from string import Template
from typing import Literal

from attrs import evolve, field, frozen

from dungeon_tui.rules.core.base_book import BaseBook, Effect, NamedEffects
from dungeon_tui.rules.core.dice import D6, Dice
from dungeon_tui.rules.crawler.shorthand import ground_effects, knack_effects

RowName = Literal["front", "back"]
PoolName = Literal["adrenaline", "mana"]
# The spells that have code of their own, and so can be named by `works_as`.
SpellId = Literal[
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
    """The dice and numbers that belong to no one class, weapon or spell."""

    roll: Dice
    stat: Dice
    hit_die: Dice
    lowest_score: int
    modifiers: tuple[int, ...]  # one for each score, from the lowest
    even_dc: int  # the roll to hit a hero with no Dexterity modifier, under hit-dc=seven-plus-mod
    picks: int  # how many weapons a new hero may take
    gold_per_pick: int
    potion: Dice
    pursuit: int  # the roll that foes need to follow a party that flees
    clean_room_mana: int  # regained by a caster who leaves a room unharmed
    rise_hp: int  # the HP with which a fallen hero gets up after a fight

    def capped(self, score: int) -> int:
        """The nearest score that has a modifier."""
        lowest = self.lowest_score
        highest = lowest + len(self.modifiers) - 1
        if score < lowest:
            return lowest
        return highest if score > highest else score

    def modifier(self, score: int) -> int:
        """C1: the modifier for a score. A game master may type in a score that is out of range."""
        return self.modifiers[self.capped(score) - self.lowest_score]


@frozen(kw_only=True)
class Dark:
    """C11: the penalties to hit with no light, and how much each light takes off them."""

    melee: int
    ranged: int
    per_light: int
    torch_rooms: int


@frozen(kw_only=True)
class ReadyMade:
    """The hero of a class that a quick crawl starts with."""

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
    row: RowName


@frozen(kw_only=True)
class Member(ReadyMade):
    """A hero of a company."""

    class_: str


@frozen(kw_only=True)
class Company:
    """A ready party. With no `heroes`, it is each class's ready-made hero."""

    name: str
    text: str
    heroes: tuple[Member, ...] = ()


@frozen(kw_only=True)
class Calling:
    """A hero's class. It is a "calling" throughout, because Python reserves the word `class`."""

    name: str
    text: str = ""
    art: str = ""
    hp: Dice
    power: PoolName  # what it spends on its specials or spells
    ready: ReadyMade


@frozen(kw_only=True)
class Armour:
    name: str
    classes: tuple[str, ...]
    soak: Dice = NO_DICE  # taken off the damage of each hit
    dexterity: int = 0


@frozen(kw_only=True)
class Weapon:
    name: str
    classes: tuple[str, ...]
    row: RowName  # melee is used from the front, and ranged from the back
    damage: Dice
    proficiency: int = 0
    dexterity: int = 0
    loads: bool = False  # it takes a turn to reload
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
    key: str = ""  # its shortcut in the menu of a fight
    works_as: SpellId = ""  # a pack's spell follows the rules of this shipped one, with its own numbers

    @cached_property
    def summary(self) -> str:
        return Template(self.text).safe_substitute(dice=self.dice, count=self.count, amount=self.amount)


@frozen(kw_only=True, cache_hash=True)
class Knacks:
    """CA8: the traits that have a key of their own. Those that are not shorthand have their rules in code."""

    leads: int = 0  # added to the others' rolls to hit
    commands: bool = False  # the others strike the hero that it chooses
    guards: bool = False  # no weapon reaches its back row
    mends: int = 0  # HP that it heals another foe by, each round
    raises: int = 0  # HP with which one of the slain gets up, each round
    regrows: int = 0  # HP that it heals each round, until it is burnt
    pack: int = 0  # more damage for each other foe of its kind
    rages: int = 0  # more damage at half its HP or less
    spines: int = 0  # damage to a hero who hits it in melee
    wards: int = 0  # more armour, against spells only
    pierces: bool = False  # armour is no use against it
    sweeps: bool = False  # it strikes a whole row
    stuns: bool = False  # a hero whom it hurts loses a turn
    drains: bool = False  # it heals by the HP that it takes
    saps: int = 0  # mana or adrenaline that a hero whom it hurts loses
    snuffs: bool = False  # a torch goes out when it hurts a hero
    slow: bool = False  # it cannot pursue
    bolts: bool = False  # it runs when it is the last one left
    braced: bool = False  # in the first round, nothing takes it below half its HP

    @cached_property
    def as_effects(self) -> tuple[NamedEffects, ...]:
        effects = knack_effects(self)
        return tuple(NamedEffects(name=name, text="", effects=(effect,)) for name, effect in effects.items())


NO_KNACKS = Knacks()


@frozen(kw_only=True)
class Monster:
    """A kind of foe. One that is in play is a `state.Foe`."""

    name: str
    text: str = ""
    art: str = ""
    hp: int
    dexterity: int
    hit: int
    damage: Dice
    armour: int = 0
    row: RowName = "front"
    undead: bool = False
    hunts: Literal["anyone", "weakest", "strongest", "mana"] = "anyone"
    heavy_blow: Dice | None = None
    opens_heavy: bool = False  # its heavy blows start in the first round
    knacks: Knacks = NO_KNACKS
    traits: tuple[str, ...] = ()  # further knacks, which are written as effects in the book's `traits`
    weakness: str = ""  # only a boss has one


@frozen(kw_only=True)
class Band:
    """The foes of one room."""

    kin: str  # the sort of room that it lives in
    danger: int = 0
    boss: bool = False
    foes: tuple[str, ...]
    reinforcements: tuple[str, ...] = ()
    lairs: tuple[str, ...] = ()  # if any are named, it is met only in these rooms


@frozen(kw_only=True)
class Ground:
    """What a feature of a room does."""

    name: str
    text: str
    melee: int = 0
    ranged: int = 0
    swallows: int = 0  # how many lights count for nothing here
    douses: bool = False  # a torch goes out on the way in
    ambush: bool = False  # the foes strike first
    effects: tuple[Effect, ...] = ()

    @cached_property
    def as_effects(self) -> NamedEffects:
        return NamedEffects(name=self.name, text="", effects=(*ground_effects(self).values(), *self.effects))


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
    """Something that the pedlar sells."""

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
    hides_relics: bool = False  # whether Detect Magic finds relics in a cache


@frozen(kw_only=True)
class Boon:
    """What a shrine gives to each hero, or takes."""

    mana: int
    adrenaline: int


@frozen(kw_only=True)
class Rooms:
    dangers: tuple[Danger, ...]  # for dangers 1, 2 and 3
    prizes: tuple[Loot, ...]
    caches: tuple[Loot, ...]
    hidden: tuple[Loot, ...]  # what Detect Magic finds in a cache
    favours: tuple[Loot, ...]  # what the strangers at a parley can give
    blessing: Boon
    curse: Boon
    rest_mana: int = 0  # regained by each caster who rests at a crawl's camp
    story_test: int = 7  # the number to reach in a story's test
    # These three are for each step of a story's harm, healing or supplies.
    story_harm: Dice = D6
    story_heal: int = 3
    story_gold: int = 3


@frozen(kw_only=True)
class Fights:
    reinforcements_round: int
    heavy_blow_every: int
    fury_round: int
    weakness_armour: int  # the armour that a boss loses when its weakness is known
    shallows: int = 0  # down to this depth, a band of danger 2 or 3 comes without its first foe
    edge: int = 0  # added to the damage of every foe in a crawl
    brisk: bool = False  # whether a crawl leaves out the questions whose answer cannot matter


@frozen(kw_only=True)
class Party:
    """What a crawl starts with."""

    most: int  # the largest number of heroes
    torches: tuple[int, ...]
    potions: int
    gold: int
    yardstick: str  # the foe that the builder's chances are against


@frozen(kw_only=True)
class Book(BaseBook):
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
    traits: dict[str, NamedEffects] = field(factory=dict)
    companies: dict[str, Company] = field(factory=dict)

    def spell(self, name: str) -> Power:
        """A spell's numbers. One that `works_as` another inherits any dice, amount and text that it leaves out."""
        own = self.spells[name]
        if not own.works_as:
            return own
        model = self.spells[own.works_as]
        return evolve(
            own,
            dice=model.dice if own.dice == NO_DICE else own.dice,
            count=own.count if own.count.count else model.count,
            amount=own.amount or model.amount,
            text=own.text or model.text,
        )
