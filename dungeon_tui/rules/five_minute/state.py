"""The party, its foes, and the room that they stand in."""

from functools import cached_property
from typing import Literal, Self

from attrs import evolve, frozen

from dungeon_tui.rules.core import steps
from dungeon_tui.rules.core.base_state import BaseState
from dungeon_tui.rules.five_minute.book import Book


@frozen
class House:
    spells_per_round: Literal["one", "any"] = "one"
    turn_undead: Literal["each-round", "once-a-room"] = "each-round"


@frozen(kw_only=True, slots=False)
class Hero:
    name: str
    calling: str
    fight: int
    save: int
    hp: int = 1
    rolled: int = 0  # the pool as it was rolled in this room
    pool: int = 0
    reserve: int = 0
    regenerate: int = 0
    has_cast: bool = False
    has_turned: bool = False

    @classmethod
    def of(cls, book: Book, calling: str, name: str) -> Self:
        """F3: a hero with their class's stats."""
        written = book.classes[calling]
        stats = {stat: getattr(written, stat) for stat in ("fight", "save", "reserve", "regenerate")}
        return cls(name=name, calling=calling, **stats)

    @property
    def standing(self) -> bool:
        return self.hp > 0


@frozen(kw_only=True, slots=False)
class Foe:
    name: str
    kind: str
    defense: int
    save: int
    hp: int
    full_hp: int
    undead: bool = False

    @classmethod
    def of(cls, book: Book, kind: str) -> Self:
        """F5: a monster as the book has it."""
        written = book.foes[kind]
        stats = {stat: getattr(written, stat) for stat in ("name", "defense", "save", "hp", "undead")}
        return cls(kind=kind, full_hp=written.hp, **stats)


@frozen
class FledRoom:
    """A room keeps the pools that were left in it, or running away would be a free reroll."""

    room: int
    pools: tuple[tuple[int, int], ...]  # each hero's pool as rolled, and as left


@frozen(kw_only=True, slots=False)
class State(BaseState):
    house: House
    heroes: tuple[Hero, ...]
    order: tuple[int, ...]  # who marches where, leader first
    potions: int = 0
    foes: tuple[Foe, ...] = ()
    round: int = 0  # 0 outside a fight
    last_fighter: int | None = None
    room: int = 0  # 0 at a fork
    ground: str = ""
    looted: bool = False
    fled: tuple[FledRoom, ...] = ()
    knows_secret: bool = False
    felled_by: str = ""

    @cached_property
    def standing(self) -> list[int]:
        """The heroes on their feet, in marching order."""
        return [index for index in self.order if self.heroes[index].hp > 0]

    @cached_property
    def fallen(self) -> list[int]:
        return [index for index in self.order if self.heroes[index].hp <= 0]

    @cached_property
    def callings(self) -> tuple[tuple[int, str], ...]:
        """Each hero's class, in marching order."""
        return tuple([(index, self.heroes[index].calling) for index in self.order])

    @cached_property
    def living_foes(self) -> list[int]:
        return [index for index, foe in enumerate(self.foes) if foe.hp > 0]

    def with_party(self, heroes: tuple[Hero, ...]) -> Self:
        """These heroes, marching in the order given."""
        return evolve(self, heroes=heroes, order=tuple(range(len(heroes))))


Now = steps.StepContext[Book, State]
Step = steps.Step[Book, State]
RollStep = steps.RollStep[Book, State]
Action = steps.Action[Book, State]
