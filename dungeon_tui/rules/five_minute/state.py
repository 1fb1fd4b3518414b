"""Everything that changes in play: the party, its foes, and the room that they stand in.

Saves hold these fields, so none may be renamed. Throughout the ruleset, an `int` called `hero`, `foe` or `patient` is
an index into `State.heroes` or `State.foes`.
"""

from functools import cached_property
from typing import Any, Literal, Self

from attrs import Factory, evolve, frozen

from dungeon_tui.rules.core import steps
from dungeon_tui.rules.core.base_state import BaseState
from dungeon_tui.rules.core.carried import NOTHING_CARRIED, Carried
from dungeon_tui.rules.core.fast_copy import quick_evolve
from dungeon_tui.rules.five_minute.book import Book


@frozen
class House:
    """The house rules of F8 and F13, and the switch for relics and stories."""

    spells_per_round: Literal["one", "any"] = "one"
    turn_undead: Literal["each-round", "once-a-room"] = "each-round"
    relics: Literal["on", "off"] = "on"


@frozen(kw_only=True, slots=False)
class Hero:
    name: str
    calling: str  # the hero's class, as a key of `Book.classes`
    fight: int
    save: int
    hp: int = 1
    rolled: int = 0  # the pool as it was rolled in this room
    pool: int = 0  # what is left of it
    reserve: int = 0
    regenerate: int = 0  # the casts of Regenerate that are left
    has_cast: bool = False  # in this round
    has_turned: bool = False  # whether Turn Undead is used up for now
    # Only a table changes these maxima. An early save has none, so a hero's HP there is taken to be full.
    full_hp: int = Factory(lambda hero: max(hero.hp, 1), takes_self=True)
    # With None, they are those of the class.
    full_reserve: int | None = None
    full_regenerate: int | None = None

    @classmethod
    def from_book(cls, book: Book, calling: str, name: str) -> Self:
        """F3: a hero with their class's stats."""
        stats = book.classes[calling]
        return cls(
            name=name,
            calling=calling,
            fight=stats.fight,
            save=stats.save,
            reserve=stats.reserve,
            regenerate=stats.regenerate,
        )

    def most_reserve(self, book: Book) -> int:
        return book.classes[self.calling].reserve if self.full_reserve is None else self.full_reserve

    def most_regenerate(self, book: Book) -> int:
        return book.classes[self.calling].regenerate if self.full_regenerate is None else self.full_regenerate

    @property
    def standing(self) -> bool:
        return self.hp > 0

    @property
    def mp(self) -> int:
        """F7: all the magic points that the hero can spend here."""
        return self.pool + self.reserve


@frozen(kw_only=True, slots=False)
class Foe:
    name: str
    kind: str  # a key of `Book.foes`, or empty for a foe that was made up at a table
    defense: int
    save: int
    hp: int
    full_hp: int
    undead: bool = False
    promoted: bool = False  # whether it is the boss of an adventure, though its kind is not one

    @classmethod
    def from_book(cls, book: Book, kind: str) -> Self:
        """F5: an unhurt monster of this kind."""
        monster = book.foes[kind]
        return cls(
            name=monster.name,
            kind=kind,
            defense=monster.defense,
            save=monster.save,
            hp=monster.hp,
            full_hp=monster.hp,
            undead=monster.undead,
        )

    def is_boss(self, book: Book) -> bool:
        return self.promoted or (bool(self.kind) and book.foes[self.kind].boss)


@frozen
class FledRoom:
    """The pools that the party had when it ran from a room. They are kept, or running would be a free reroll."""

    room: int
    pools: tuple[tuple[int, int], ...]  # each hero's `rolled` and `pool`


@frozen(kw_only=True, slots=False)
class State(BaseState):
    house: House
    carried: Carried = NOTHING_CARRIED
    heroes: tuple[Hero, ...]
    order: tuple[int, ...]  # the marching order, leader first
    potions: int = 0
    foes: tuple[Foe, ...] = ()
    round: int = 0  # 0 outside a fight
    last_fighter: int | None = None  # the hero who fought in the round before
    room: int = 0  # the room's id, or 0 at a fork
    ground: str = ""  # for `Book.ground_of`, if the room has one
    looted: bool = False
    fled: tuple[FledRoom, ...] = ()
    knows_secret: bool = False  # FA4: whether the party has learned where the boss is weak
    felled_by: str = ""  # what felled the last hero to fall

    @cached_property
    def standing(self) -> list[int]:
        """The heroes on their feet, in marching order."""
        return [index for index in self.order if self.heroes[index].hp > 0]

    @cached_property
    def fallen(self) -> list[int]:
        return [index for index in self.order if self.heroes[index].hp <= 0]

    @cached_property
    def living_foes(self) -> list[int]:
        return [index for index, foe in enumerate(self.foes) if foe.hp > 0]

    def with_fields(self, **changes: Any) -> Self:
        """As `evolve`, but quicker."""
        return quick_evolve(self, changes)

    def with_party(self, heroes: tuple[Hero, ...]) -> Self:
        """These heroes, marching in the order given."""
        return evolve(self, heroes=heroes, order=tuple(range(len(heroes))))


# The engine's classes, bound to this ruleset's book and state.
Context = steps.StepContext[Book, State]
Step = steps.Step[Book, State]
RollStep = steps.RollStep[Book, State]
Action = steps.Action[Book, State]
