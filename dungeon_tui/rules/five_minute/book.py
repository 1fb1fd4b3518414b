"""The shape of `content/five-minute/book/`."""

from typing import Literal

from attrs import frozen

from dungeon_tui.rules.core.dice import Dice


@frozen(kw_only=True)
class Calling:
    """A hero's class."""

    name: str
    text: str
    fight: int
    save: int
    spells: tuple[str, ...] = ()
    pool: Dice | None = None
    reserve: int = 0
    regenerate: int = 0


@frozen
class Spell:
    name: str
    cost: int = 0


@frozen(kw_only=True)
class Monster:
    name: str
    text: str
    defense: int
    save: int
    hp: int
    kin: str
    danger: int = 0
    boss: bool = False
    undead: bool = False
    lair: str = ""  # the name of the one room where it is met
    art: str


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


@frozen(kw_only=True)
class Book:
    classes: dict[str, Calling]
    spells: dict[str, Spell]
    foes: dict[str, Monster]
    grounds: dict[str, Ground]
    party: Party
    rooms: Rooms
