"""The shape of `content/five-minute/book/`."""

from typing import Literal

from attrs import field, frozen

from dungeon_tui.rules.core.dice import Dice


@frozen(kw_only=True)
class Calling:
    """A hero's class."""

    name: str
    text: str = ""
    fight: int
    save: int
    spells: tuple[str, ...] = ()
    pool: Dice | None = None
    reserve: int = 0
    regenerate: int = 0
    art: str = ""


@frozen
class Spell:
    name: str
    cost: int = 0
    works_as: Literal["", "magic-missile", "weakness", "cloud-of-smoke", "regenerate", "turn-undead"] = ""
    amount: int = 1  # the HP or Defense that it takes


@frozen(kw_only=True)
class Monster:
    name: str
    text: str = ""
    defense: int
    save: int
    hp: int
    kin: str = ""  # with none, it is met among every kin
    danger: int = 0  # with none, it is judged by its numbers
    boss: bool = False
    undead: bool = False
    trait: str = ""
    lair: str = ""  # the name of the room that it keeps to
    art: str = ""

    @property
    def rank(self) -> int:
        """The danger of the rooms where it is met."""
        return self.danger or min(max(self.defense + self.hp - 1, 1), 3)


@frozen(kw_only=True)
class Trait:
    """A monster's way of fighting."""

    name: str
    text: str
    dread: bool = False  # Fight counts for no more than Save
    favours: str = ""
    bonus: int = 0
    repeat_penalty: int = 0  # off the Fight of whoever fought the round before
    unhurt_penalty: int = 0
    last_hp_penalty: int = 0
    unhurt_save: int = 0  # added to its own Save
    flee_penalty: int = 0
    picks_on_weakest: bool = False
    feeds: bool = False  # a miss gives it back 1 HP
    steals: bool = False  # a miss costs a potion
    rebounds: bool = False  # a resisted spell fells its caster
    rises_to: int | None = None  # its Defense, by 1 a round
    falls_to: int | None = None

    def penalty_at(self, hp: int, full_hp: int) -> int:
        """What comes off anyone's Fight while it has this many HP."""
        return self.unhurt_penalty * (hp >= full_hp) + self.last_hp_penalty * (hp == 1)

    def drift(self, defense: int) -> int:
        """How this Defense changes as a round ends."""
        if self.rises_to is not None and defense < self.rises_to:
            return 1
        return -1 if self.falls_to is not None and defense > self.falls_to else 0


@frozen(kw_only=True)
class Ground:
    """What a feature of a room does to melee."""

    name: str
    text: str
    only: Literal["", "leader", "rearguard"] = ""
    rounds: int = 0  # how long `only` holds; 0 is the whole fight
    bars: str = ""
    favours: str = ""
    bonus: int = 0


@frozen
class Recruit:
    name: str
    calling: str


@frozen(kw_only=True)
class Party:
    ready: tuple[Recruit, ...]
    potions: int
    best_stat: int


@frozen(kw_only=True)
class Rooms:
    trap_penalty: tuple[int, ...]  # by danger, from 1
    potion_price: int
    secret_defense: int
    favours: tuple[Literal["potion", "map", "secret"], ...]
    hoard: int = 1  # the potions that a hard fight's loot holds
    spying: bool = False  # whether the camp next to the boss offers its secret in place of the map
    shrine_favours: str = ""
    shrine_bonus: int = 0


@frozen(kw_only=True)
class Book:
    classes: dict[str, Calling]
    spells: dict[str, Spell]
    foes: dict[str, Monster]
    traits: dict[str, Trait] = field(factory=dict)
    grounds: dict[str, Ground]
    party: Party
    rooms: Rooms
