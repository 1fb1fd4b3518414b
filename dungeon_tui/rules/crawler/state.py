"""The party, its foes, and the room that they stand in."""

from functools import cached_property
from typing import Any, Literal, Self

from attrs import asdict, evolve, frozen

from dungeon_tui.rules.core import steps
from dungeon_tui.rules.core.base_state import BaseState
from dungeon_tui.rules.core.dice import Dice
from dungeon_tui.rules.crawler.book import NO_ARMOUR, NO_KNACKS, Book, Knacks, Rank

Portal = Literal["behind", "ahead"]


@frozen
class House:
    hit_dc: Literal["score", "seven-plus-mod"] = "score"
    proficiency_shift: Literal["roll", "score"] = "roll"
    adrenaline: Literal["once", "each-room"] = "once"
    missiles: Literal["sure", "rolled"] = "sure"
    fire_ball: Literal["everyone", "foes-only"] = "everyone"
    fog: Literal["room", "round"] = "room"
    resistance_cost: Literal[0, 1, 2] = 0
    zero_hp: Literal["down", "dead"] = "down"


@frozen(kw_only=True, slots=False)
class Hero:
    name: str
    calling: str
    strength: int
    dexterity: int
    proficiency: int
    intelligence: int
    hp: int
    full_hp: int
    adrenaline: int = 0
    full_adrenaline: int = 0
    mana: int = 0
    full_mana: int = 0
    armour: str = NO_ARMOUR
    weapons: tuple[str, ...] = ()
    row: Rank = "front"
    used: tuple[str, ...] = ()  # weapons, the last one used first
    vampiric: bool = False
    # Until the room is left.
    unloaded: bool = False
    harmed: bool = False
    weak_spots: tuple[str, ...] = ()  # the names of foes
    stunned_in: int = 0  # the round in which they have no turn
    # Until the next round.
    acted: bool = False
    outpaced: bool = False  # the foes strike first
    used_special: bool = False
    surge: int = 0  # attacks left
    persevering: bool = False
    resisting: bool = False
    # The builder's and the crawl's.
    origin: Literal["ready-made", "half-rolled", "rolled"] = "ready-made"
    picks: tuple[str, ...] = ()  # a weapon or "" for each pick
    post: Rank | None = None  # the row that they go back to on leaving a room
    # The table's.
    unrolled: tuple[str, ...] = ()  # the numbers that still wait for dice

    @classmethod
    def of(cls, book: Book, calling: str) -> Self:
        """The class's ready-made hero."""
        ready = book.classes[calling].ready
        full: dict[str, Any] = {f"full_{pool}": getattr(ready, pool) for pool in ("hp", "adrenaline", "mana")}
        picks = (*ready.weapons, *[""] * (book.basics.picks - len(ready.weapons)))
        return cls(calling=calling, picks=picks, **asdict(ready, recurse=False), **full)

    @cached_property
    def carried(self) -> list[str]:
        """Their weapons, the last one used first."""
        return [weapon for weapon in dict.fromkeys((*self.used, *self.weapons)) if weapon in self.weapons]

    @property
    def standing(self) -> bool:
        return self.hp > 0

    @cached_property
    def has_turn(self) -> bool:
        return self.standing and (not self.acted or self.surge > 0)


@frozen(kw_only=True, slots=False)
class Foe:
    name: str
    kind: str = ""
    hp: int
    full_hp: int
    dexterity: int
    hit: int
    damage: Dice
    armour: int = 0
    row: Rank = "front"
    undead: bool = False
    acted: bool = False
    turned: bool = False
    mark: int | None = None  # the hero whom it has shown that it will strike
    came_behind: bool = False  # it joined a table in the back row
    # Only a crawl sets these.
    knacks: Knacks = NO_KNACKS
    gathering: bool = False  # it has a heavy blow, and this round's is not it
    scorched: bool = False

    @classmethod
    def of(cls, book: Book, kind: str) -> Self:
        written = book.foes[kind]
        names = "name", "hp", "dexterity", "hit", "damage", "armour", "row", "undead"
        return cls(kind=kind, full_hp=written.hp, **{name: getattr(written, name) for name in names})

    @property
    def against_spells(self) -> int:
        return self.armour + self.knacks.wards

    @property
    def bloodied(self) -> bool:
        return 2 * self.hp <= self.full_hp

    @property
    def all_out(self) -> bool:
        """Whether this blow sweeps or stuns, if the foe has the knack. One with a heavy blow saves it for that."""
        return not self.gathering


@frozen(kw_only=True)
class Visit:
    """All that is forgotten on leaving a room."""

    entered: bool = False
    ran: bool = False
    fog: bool = False
    fog_spell: str = "fog-cloud"
    alarm: bool = False
    detected: bool = False
    questioned: bool = False
    held: tuple[Portal, ...] = ()
    # Only a crawl sets these.
    ground: str = ""
    fury: int = 0
    edge: int = 0
    coming: tuple[Foe, ...] = ()
    done: tuple[str, ...] = ()  # what has been had from the room
    weapon: str = ""  # lying there for the taking


NO_VISIT = Visit()


@frozen(kw_only=True, slots=False)
class State(BaseState):
    house: House
    heroes: tuple[Hero, ...] = ()
    foes: tuple[Foe, ...] = ()
    round: int = 0  # 0 outside a fight
    guided: bool = False
    guide_spell: str = "guide"
    torches: tuple[int, ...] = ()  # the rooms left in each
    glows: tuple[int, ...] = ()  # the same for Light spells
    gold: int = 0
    potions: int = 0
    visit: Visit = NO_VISIT
    felled_by: str = ""
    # The builder's and the crawl's.
    benched: tuple[Hero, ...] = ()
    roused: tuple[int, ...] = ()  # rooms in which a fight has begun
    knows_weakness: bool = False

    @cached_property
    def standing(self) -> list[int]:
        return [index for index, hero in enumerate(self.heroes) if hero.standing]

    @cached_property
    def living_foes(self) -> list[int]:
        return [index for index, foe in enumerate(self.foes) if foe.hp > 0]

    @cached_property
    def guarded(self) -> bool:
        return any(self.foes[index].knacks.guards for index in self.foes_in("front"))

    @property
    def lights(self) -> tuple[int, ...]:
        return self.torches + self.glows

    def heroes_in(self, row: Rank) -> list[int]:
        return self._hero_rows[row]

    def foes_in(self, row: Rank) -> list[int]:
        return self._foe_rows[row]

    @cached_property
    def _hero_rows(self) -> dict[Rank, list[int]]:
        return _by_row(self.heroes, self.standing)

    @cached_property
    def _foe_rows(self) -> dict[Rank, list[int]]:
        return _by_row(self.foes, self.living_foes)

    def forgetting(self, foe: int) -> Self:
        """C13: a weak spot is no use against the next foe to bear this one's name."""
        state, gone = self, self.foes[foe].name
        for index, hero in enumerate(self.heroes):
            state = state.with_hero(index, weak_spots=tuple(name for name in hero.weak_spots if name != gone))
        return state

    def with_visit(self, **changes: Any) -> Self:
        return evolve(self, visit=evolve(self.visit, **changes))

    def having_done(self, thing: str) -> Self:
        return self.with_visit(done=(*self.visit.done, thing))


def _by_row(side: tuple[Hero, ...] | tuple[Foe, ...], which: list[int]) -> dict[Rank, list[int]]:
    rows: dict[Rank, list[int]] = {"front": [], "back": []}
    for index in which:
        rows[side[index].row].append(index)
    return rows


Now = steps.StepContext[Book, State]
Step = steps.Step[Book, State]
RollStep = steps.RollStep[Book, State]
Offer = steps.Offer[Book, State]
Action = steps.Action[Book, State]
