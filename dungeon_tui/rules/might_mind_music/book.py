"""The fixed numbers of this ruleset, as they are read from `content/might-mind-music/book/`."""

from functools import cached_property
from typing import Literal

from attrs import evolve, field, frozen

from dungeon_tui.rules.core.base_book import BaseBook, Effect, NamedEffects

Stat = Literal["might", "mind", "music"]
Point = Literal["might", "mind", "music", "armour"]  # what a hero can sacrifice
SpellKind = Literal["success", "raise", "lower", "mend", "escape", "scout", "silence", "story"]
Ability = str  # This is the game's word for a foe's trait, and is an id in the book's `abilities`.
Opener = Literal["attack", "point", "item", "success"]  # an attack itself, or what was paid for it

KEEPSAKE = "keepsake"  # the id of the item that a player names in the builder
STATS: tuple[Stat, ...] = ("might", "mind", "music")
POINTS: tuple[Point, ...] = (*STATS, "armour")

# These ids are shorthand for an effect: its moment, its conditions and its outcome, with the ability's size for N.
# `foe_traits.py` has the other shipped abilities, which choose a target or bar a move.
_ABILITY_EFFECTS: dict[Ability, tuple[str, tuple[str, ...], str]] = {
    "fury": ("do", ("bleeding",), "add N"),
    "plated": ("foe-defence-coins", (), "add N"),
    "crushing": ("defence-coins", (), "subtract N"),
    "warded": ("spell-at-foe-coins", (), "subtract N"),
    "savage": ("blow-rungs", (), "add N"),
    "frenzy": ("blows", (), "add N"),
    "snuffer": ("foe-hits", (), "lose-candle N"),
    "thief": ("foe-hits", (), "lose-scroll"),
    "drain": ("blow-taken", (), "lose-point best"),
    "bursts": ("foe-slain", (), "harm-hero 1"),
    "regrow": ("round-ends", ("bleeding", "unhurt-for N"), "heal-foe 1"),
    "brood": ("round-ends", (), "replace-dead N"),
    "dirge": ("round-ends", (), "toll music"),
}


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


@frozen(kw_only=True)
class Special(NamedEffects):
    """An ability, and its number if it has one."""

    size: int = 1

    def spelled_out(self, ability: Ability) -> "Special":
        """With the effect that this id is shorthand for, if there is one."""
        if ability not in _ABILITY_EFFECTS:
            return self
        moment, conditions, outcome = _ABILITY_EFFECTS[ability]
        outcome, *sized = (phrase.replace("N", str(self.size)) for phrase in (outcome, *conditions))
        return evolve(self, effects=(Effect(when=moment, if_=tuple(sized), then=(outcome,), quiet=True), *self.effects))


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
class Ground(NamedEffects):
    """What a feature of a room does to an encounter."""

    helps: tuple[str, ...] = ()  # the throws that gain a coin
    first_blow: bool = False  # whether the NPCs strike first
    wax: int = 0  # how much of the candle it burns to enter
    single_file: bool = False  # whether only the first NPC can strike

    @cached_property
    def spelled_out(self) -> "Ground":
        """With the effects that `wax` and `first_blow` are shorthand for."""
        outcomes = [f"burn-candle {self.wax}"] if self.wax else []
        if self.first_blow:
            outcomes.append("lose-first-blow")
        shorthand = (Effect(when="fight-starts", then=(outcome,), quiet=True) for outcome in outcomes)
        return evolve(self, effects=(*shorthand, *self.effects))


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
class Company:
    """A ready-made party. With no heroes of its own, it is the usual one."""

    name: str
    text: str
    heroes: dict[str, Recruit] = field(factory=dict)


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
    openings: dict[Opener, int] = field(factory=dict)  # how many each of these makes, in a crawl
    open: int = 0  # the coins that an attack gains if its NPC is open
    brace: int = 0  # the coins that every defence gains if the last hero of a round braces; with 0, nobody can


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
    supply: int = 2  # what one of a story's supplies comes to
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
    brisk: bool = False  # whether a fight leaves out the questions that have one sensible answer


@frozen(kw_only=True)
class Book(BaseBook):
    companies: dict[str, Company] = field(factory=dict)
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

    @cached_property
    def traits(self) -> dict[Ability, Special]:
        """The abilities, with all their effects."""
        return {ability: special.spelled_out(ability) for ability, special in self.abilities.items()}

    @cached_property
    def bosses(self) -> set[str]:
        return {band.foes[0] for band in self.bands if band.boss}
