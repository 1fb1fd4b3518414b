"""The party, the NPCs, and the room that they stand in."""

from collections.abc import Iterable
from functools import cached_property
from typing import Literal, NamedTuple, Self

from attrs import evolve, frozen

from dungeon_tui.rules.core import steps
from dungeon_tui.rules.core.base_state import BaseState
from dungeon_tui.rules.might_mind_music.book import POINTS, STATS, Ability, Book, Point, Recruit, Spell, Stat

RUNGS = ("Whole", "Scratches", "Wounds", "Bleeding", "Dead")  # M2
Shifts = tuple[tuple[str, int], ...]  # coins gained or lost, each with its reason


@frozen
class House:
    unarmed: Literal["each-coin", "one-pair"] = "each-coin"
    defence_sacrifice: Literal["after", "before"] = "after"
    rest_heals: Literal["no", "one-rung"] = "no"
    kahreyn_floor: Literal[0, 1] = 0
    backfire: Literal["rung", "narrated"] = "rung"


@frozen(slots=False)
class Points:
    might: int = 0
    mind: int = 0
    music: int = 0
    armour: int = 0

    def __getitem__(self, point: Point) -> int:
        score: int = getattr(self, point)
        return score

    def at(self, point: Point, score: int) -> Self:
        return evolve(self, **{str(point): max(score, 0)})

    @cached_property
    def held(self) -> tuple[Point, ...]:
        return tuple([point for point in POINTS if getattr(self, point)])


@frozen
class Effect:
    """M18: a change to a stat that lasts for the room."""

    source: str
    stat: Literal["might", "mind", "music", "do"]
    size: int


class Means(NamedTuple):
    """All that decides how a hero may pay for a throw."""

    items: tuple[str, ...]
    had: tuple[Point, ...]  # the points that they have when rested
    left: tuple[Point, ...]
    sure: tuple[Stat, ...]  # the stats whose next throw cannot fail


@frozen(kw_only=True, slots=False)
class Hero:
    name: str
    full: Points
    left: Points  # less sacrifices
    rung: int = 0
    armed: bool = False
    items: tuple[str, ...] = ()
    spells: tuple[Spell, ...] = ()
    bought: tuple[Stat, ...] = ()  # successes paid for and not yet used
    granted: int = 0  # successes from a spell
    effects: tuple[Effect, ...] = ()
    acted: bool = False
    quarry: int = 0  # the NPC last attacked

    @classmethod
    def of(cls, book: Book, recruit: Recruit) -> Self:
        points = Points(recruit.might, recruit.mind, recruit.music)
        spells = tuple(book.spells[spell] for spell in recruit.spells)
        return cls(name=recruit.name, full=points, left=points, spells=spells).carrying(book, recruit.items)

    def carrying(self, book: Book, items: Iterable[str]) -> Self:
        """The hero with these items, armed and armoured as they allow. Armour that was spent stays spent."""
        kept = tuple(items)
        armour = sum(book.items[item].armour for item in kept)
        return evolve(
            self,
            items=kept,
            armed=any(book.items[item].weapon for item in kept),
            full=self.full.at("armour", armour),
            left=self.left.at("armour", armour - self.full.armour + self.left.armour),
        )

    def dropping(self, book: Book, item: str) -> Self:
        return self.carrying(book, (kept for kept in self.items if kept != item))

    def free_slots(self, book: Book) -> int:
        """M3."""
        items = sum(book.items[item].slots for item in self.items)
        return book.party.slots - items - len(self.spells) * book.party.spell_slots

    def below(self, rungs: int) -> int:
        """M2: the rung that they would drop to."""
        return min(self.rung + rungs, len(RUNGS) - 1)

    def is_sure_of(self, stat: Stat) -> bool:
        return stat in self.bought or self.granted > 0

    @cached_property
    def means(self) -> Means:
        return Means(self.items, self.full.held, self.left.held, STATS if self.granted else self.bought)

    @cached_property
    def under(self) -> list[str]:
        """The spells upon them."""
        return [effect.source for effect in self.effects]

    @cached_property
    def shifts(self) -> dict[Stat, Shifts]:
        return {stat: tuple([(one.source, one.size) for one in self.effects if one.stat == stat]) for stat in STATS}

    @cached_property
    def might(self) -> int:
        """As spells leave it."""
        return self.left.might + sum([size for _, size in self.shifts["might"]])

    @property
    def standing(self) -> bool:
        return self.rung < len(RUNGS) - 1

    @property
    def health(self) -> str:
        return RUNGS[self.rung]

    @cached_property
    def spent(self) -> int:
        return sum([max(self.full[point] - self.left[point], 0) for point in POINTS])


@frozen(kw_only=True, slots=False)
class Foe:
    """M12: an NPC."""

    name: str
    do: int
    states: int = 2
    kind: str = ""
    abilities: tuple[Ability, ...] = ()
    rung: int = 0
    effects: tuple[Effect, ...] = ()
    blows: int = 0  # struck in this round
    hurt_in: int = 0  # the round of its last wound
    at_peace: bool = False

    @classmethod
    def of(cls, book: Book, kind: str, name: str = "") -> Self:
        npc = book.foes[kind]
        return cls(name=name or npc.name, kind=kind, do=npc.do, states=npc.states, abilities=npc.abilities)

    def known_as(self, book: Book) -> str:
        """Its name as a cause of defeat, without its number."""
        return book.foes[self.kind].name if self.kind else self.name

    @property
    def rungs(self) -> tuple[str, ...]:
        return ("Alive", *["Bleeding"] * (self.states - 2), "Dead")

    @cached_property
    def under(self) -> list[str]:
        """The spells upon it."""
        return [effect.source for effect in self.effects]

    @cached_property
    def shifts(self) -> Shifts:
        return tuple([(effect.source, effect.size) for effect in self.effects])

    @cached_property
    def alive(self) -> bool:
        return self.rung < self.states - 1

    @property
    def health(self) -> str:
        return self.rungs[self.rung]


@frozen
class Repeat:
    """MA4: how things stood when the party's orders began to repeat, and the round that ends it regardless."""

    seen: tuple[int, ...]
    until: int


@frozen(kw_only=True, slots=False)
class State(BaseState):
    house: House
    heroes: tuple[Hero, ...]
    order: tuple[int, ...]  # the way that the stone goes round, unless the player passes it otherwise
    foes: tuple[Foe, ...] = ()
    round: int = 0  # 0 outside a fight
    talked: bool = False
    felled_by: str = ""

    # The rest belongs to a crawl. Left alone, it changes no rule.
    full_candle: int = 0  # 0 where there is no candle
    candle: int = 0
    gloom: int = 0  # time spent in the dark since it last bit
    scrolls: tuple[str, ...] = ()
    entered: tuple[int, ...] = ()  # the rooms tried from this fork
    ground: str = ""
    looted: bool = False
    knows_secret: bool = False
    knows_map: bool = False
    followers: tuple[str, ...] = ()  # those sneaked past, who will join the boss
    temper: int = 0  # extra blows a round for every NPC
    arrived: int = 0  # how many of the followers have joined the boss
    repeat: Repeat | None = None

    @cached_property
    def standing(self) -> list[int]:
        return [index for index in self.order if self.heroes[index].standing]

    @cached_property
    def yet_to_act(self) -> list[int]:
        """M6: the first of them holds the speaking stone."""
        return [index for index in self.standing if not self.heroes[index].acted]

    @cached_property
    def living_foes(self) -> list[int]:
        """Those still in the fight."""
        return [index for index, foe in enumerate(self.foes) if foe.alive and not foe.at_peace]

    @cached_property
    def unguarded(self) -> list[int]:
        """MA6: those that can be attacked. A guarded NPC cannot be, while one that is not still fights."""
        return [index for index in self.living_foes if "guarded" not in self.foes[index].abilities] or self.living_foes

    @cached_property
    def dark(self) -> bool:
        return self.full_candle > 0 and self.candle == 0

    @property
    def spent(self) -> int:
        """The points that a rest would bring back."""
        return sum([self.heroes[hero].spent for hero in self.standing])

    def foes_with(self, ability: Ability) -> list[Foe]:
        return [foe for foe in self.foes if ability in foe.abilities and foe.alive and not foe.at_peace]

    def with_party(self, heroes: tuple[Hero, ...]) -> Self:
        """These heroes, marching in the order given."""
        return evolve(self, heroes=heroes, order=tuple(range(len(heroes))))

    def replacing(self, index: int, hero: Hero) -> Self:
        return evolve(self, heroes=(*self.heroes[:index], hero, *self.heroes[index + 1 :]))

    def replacing_foe(self, index: int, foe: Foe) -> Self:
        """An index one past the last adds it."""
        return evolve(self, foes=(*self.foes[:index], foe, *self.foes[index + 1 :]))


Now = steps.StepContext[Book, State]
Step = steps.Step[Book, State]
RollStep = steps.RollStep[Book, State]
Offer = steps.Offer[Book, State]
Action = steps.Action[Book, State]
TextAction = steps.TextAction[Book, State]
