"""The ruleset's fixed numbers, as they are read from `content/five-minute/book/`.

Packs write these fields, and the class names count towards the edition in a save, so neither may be renamed.
"""

from functools import cached_property
from typing import Literal

from attrs import field, frozen

from dungeon_tui.rules.core.base_book import BaseBook, Effect, NamedEffects
from dungeon_tui.rules.core.dice import Dice
from dungeon_tui.rules.five_minute import shorthand

LAIR = "boss's lair"  # stands in `State.ground` for `Book.lair`


@frozen(kw_only=True)
class Calling:
    """A hero's class. The code says "calling" throughout, because `class` is a Python keyword."""

    name: str
    text: str = ""
    fight: int
    save: int
    spells: tuple[str, ...] = ()
    pool: Dice | None = None  # the dice that it rolls for MP in each room
    reserve: int = 0  # MP that must last the whole adventure
    regenerate: int = 0  # how many times it can cast Regenerate
    art: str = ""


@frozen
class Spell:
    name: str
    cost: int = 0
    works_as: Literal["", "magic-missile", "weakness", "cloud-of-smoke", "regenerate", "turn-undead"] = ""
    amount: int = 1  # the HP or Defense that its target loses


@frozen(kw_only=True)
class Monster:
    """A kind of foe. One that is in a fight is a `state.Foe`."""

    name: str
    text: str = ""
    defense: int
    save: int
    hp: int
    kin: str = ""  # left out, it is met in rooms of every kin
    danger: int = 0  # left out, it is worked out from Defense and HP
    boss: bool = False
    undead: bool = False
    trait: str = ""
    lair: str = ""  # the name of the room that it keeps to
    art: str = ""

    @property
    def room_danger(self) -> int:
        """The danger of the rooms where it is met, from 1 to 3."""
        if self.danger:
            return self.danger
        return min(max(self.defense + self.hp - 1, 1), 3)


@frozen(kw_only=True)
class Trait:
    """FA5: a monster's way of fighting. Most of its keys are short for effects, which `shorthand.py` gives."""

    name: str
    text: str
    effects: tuple[Effect, ...] = ()
    dread: bool = False  # Fight counts for no more than Save
    favours: str = ""  # the class that adds `bonus` to its Fight
    bonus: int = 0
    repeat_penalty: int = 0  # off the Fight of whoever fought the round before
    unhurt_penalty: int = 0  # off Fight while the monster is unhurt
    last_hp_penalty: int = 0  # off Fight while the monster has 1 HP
    unhurt_save: int = 0  # added to the monster's Save while it is unhurt
    flee_penalty: int = 0  # off the Save of a hero who flees
    picks_on_weakest: bool = False  # only the hero with the lowest Fight may face it
    feeds: bool = False  # a miss gives it back 1 HP
    steals: bool = False  # a miss costs a potion
    rebounds: bool = False  # a resisted spell fells its caster
    rises_to: int | None = None  # its Defense rises by 1 a round, up to this
    falls_to: int | None = None  # its Defense drops by 1 a round, down to this

    @cached_property
    def in_full(self) -> NamedEffects:
        return shorthand.in_full(self)


NO_TRAIT = Trait(name="", text="")


@frozen(kw_only=True)
class Ground:
    """FA3: what a feature of a room does to melee. Its keys are short for effects, as a trait's are."""

    name: str
    text: str
    effects: tuple[Effect, ...] = ()
    only: Literal["", "leader", "rearguard"] = ""  # the one hero who may fight
    rounds: int = 0  # how many rounds `only` lasts; 0 is the whole fight
    bars: str = ""  # the class that fights only when no other stands
    favours: str = ""  # the class that adds `bonus` to its Fight
    bonus: int = 0

    @cached_property
    def in_full(self) -> NamedEffects:
        return shorthand.in_full(self)


@frozen
class Recruit:
    """A member of the ready-made party."""

    name: str
    calling: str  # the hero's class


@frozen(kw_only=True)
class Company:
    name: str
    text: str
    heroes: tuple[Recruit, ...] = ()  # left out, they are the ready-made party


@frozen(kw_only=True)
class Party:
    ready: tuple[Recruit, ...]  # the ready-made party; no party may be larger
    potions: int
    best_stat: int  # the highest Fight or Save that the builder offers
    raise_cost: int = 1  # the points that it takes to raise a stat by 1 above the class's own


@frozen(kw_only=True)
class Rooms:
    trap_penalty: tuple[int, ...]  # off Save, in rooms of danger 1, 2 and 3
    potion_price: int  # in points of a mage's reserve
    secret_defense: int  # the Defense that the boss loses once its secret is known
    favours: tuple[Literal["potion", "map", "secret"], ...]  # a parley offers one of these
    hoard: int = 1  # the potions that a hard fight's loot holds
    spying: bool = False  # whether the camp next to the boss offers its secret in place of the map
    shrine_favours: str = ""  # the class that adds `shrine_bonus` to its Save at a shrine
    shrine_bonus: int = 0
    bait_penalty: int = 0  # off the Save of a hero who goes for a trap's bait; with 0, traps have none
    brisk: bool = False  # whether a crawl's fight makes its obvious moves unasked


@frozen(kw_only=True)
class Book(BaseBook):
    classes: dict[str, Calling]
    spells: dict[str, Spell]
    foes: dict[str, Monster]
    traits: dict[str, Trait] = field(factory=dict)
    grounds: dict[str, Ground]
    party: Party
    rooms: Rooms
    companies: dict[str, Company] = field(factory=dict)
    lair: Ground | None = None  # the ground of the boss's room, unless that has a feature of its own

    def trait_of(self, kind: str) -> Trait:
        """A foe that was made up at a table has no kind, and so no trait."""
        return self.traits_by_kind[kind]

    @cached_property
    def traits_by_kind(self) -> dict[str, Trait]:
        return {"": NO_TRAIT} | {kind: self.traits.get(foe.trait, NO_TRAIT) for kind, foe in self.foes.items()}

    def ground_of(self, feature: str) -> Ground | None:
        return self.lair if feature == LAIR else self.grounds.get(feature)
