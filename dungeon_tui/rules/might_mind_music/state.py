"""Everything that changes in play: the party, the NPCs, and the room that they stand in."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import Any, Literal, NamedTuple, Self

from attrs import evolve, field, frozen

from dungeon_tui.rules.core import steps
from dungeon_tui.rules.core.base_state import BaseState
from dungeon_tui.rules.core.carried import NOTHING_CARRIED, Carried
from dungeon_tui.rules.core.events import Event
from dungeon_tui.rules.core.fast_copy import quick_evolve
from dungeon_tui.rules.might_mind_music.book import KEEPSAKE, POINTS, STATS, Ability, Book, Point, Recruit, Spell, Stat

RUNGS = ("Whole", "Scratches", "Wounds", "Bleeding", "Dead")  # M2: a hero's ladder of health
LAST_RUNG = len(RUNGS) - 1

BOSS = 0  # a boss's index among the foes, as it comes first in its band

Modifier = tuple[str, int]  # a reason, and the coins that a throw gains or loses by it
Modifiers = tuple[Modifier, ...]


@frozen
class House:
    unarmed: Literal["each-coin", "one-pair"] = "each-coin"
    defence_sacrifice: Literal["after", "before"] = "after"
    rest_heals: Literal["no", "one-rung"] = "no"
    kahreyn_floor: Literal[0, 1] = 0
    backfire: Literal["rung", "narrated"] = "rung"
    relics: Literal["on", "off"] = "on"


@frozen(cache_hash=True)
class Points:
    """A hero's three stats and their armour, any of which can be sacrificed."""

    might: int = 0
    mind: int = 0
    music: int = 0
    armour: int = 0

    def __getitem__(self, point: Point) -> int:
        score: int = getattr(self, point)
        return score

    def with_score(self, point: Point, score: int) -> "Points":
        """No score goes below 0."""
        return _points_with(self, point, max(score, 0))

    @cached_property
    def above_zero(self) -> tuple[Point, ...]:
        return tuple(point for point in POINTS if self[point])


@lru_cache(maxsize=1024)
def _points_with(points: Points, point: Point, score: int) -> Points:
    return evolve(points, **{str(point): score})


@lru_cache(maxsize=1024)
def _points_lacking(left: Points, full: Points) -> int:
    return sum(max(full[point] - left[point], 0) for point in POINTS)


@frozen(cache_hash=True)
class StatChange:
    """M18: a change to a stat that lasts for the room."""

    source: str
    stat: Literal["might", "mind", "music", "do"]
    size: int


class Resources(NamedTuple):
    """The parts of a hero that decide how they may pay for a throw. Menus are cached by it."""

    items: tuple[str, ...]
    points_when_rested: tuple[Point, ...]
    points_left: tuple[Point, ...]
    sure_stats: tuple[Stat, ...]  # those whose next throw cannot fail


@frozen(kw_only=True, slots=False)
class Hero:
    name: str
    full: Points  # when rested
    left: Points  # after sacrifices
    rung: int = 0  # an index into RUNGS
    armed: bool = False
    items: tuple[str, ...] = ()
    keepsake: str = ""  # the player's name for that item, if it is among the items
    spells: tuple[Spell, ...] = ()
    bought: tuple[Stat, ...] = ()  # successes that were paid for and are not yet used
    granted: int = 0  # successes that a spell gave and are not yet used
    effects: tuple[StatChange, ...] = ()
    acted: bool = False
    quarry: int = 0  # the index of the NPC that they last attacked

    @classmethod
    def from_recruit(cls, book: Book, recruit: Recruit) -> Self:
        points = Points(recruit.might, recruit.mind, recruit.music)
        spells = tuple(book.spells[spell] for spell in recruit.spells)
        return cls(name=recruit.name, full=points, left=points, spells=spells).with_items(book, recruit.items)

    def with_items(self, book: Book, items: Iterable[str]) -> Self:
        """The hero with just these items, armed and armoured as they allow. Armour that was spent stays spent."""
        carried = tuple(items)
        armour = sum(book.items[item].armour for item in carried)
        armour_spent = self.full.armour - self.left.armour
        return evolve(
            self,
            items=carried,
            keepsake=self.keepsake if KEEPSAKE in carried else "",
            armed=any(book.items[item].weapon for item in carried),
            full=self.full.with_score("armour", armour),
            left=self.left.with_score("armour", armour - armour_spent),
        )

    def without_item(self, book: Book, item: str) -> Self:
        return self.with_items(book, (other for other in self.items if other != item))

    def item_name(self, book: Book, item: str) -> str:
        return self.keepsake if item == KEEPSAKE and self.keepsake else book.items[item].name

    def free_slots(self, book: Book) -> int:
        """M3: items and spells share the same slots."""
        item_slots = sum(book.items[item].slots for item in self.items)
        return book.party.slots - item_slots - len(self.spells) * book.party.spell_slots

    def rung_after_drop(self, rungs: int) -> int:
        return min(self.rung + rungs, LAST_RUNG)

    def is_sure_of(self, stat: Stat) -> bool:
        """Whether their next throw of this stat succeeds without coins."""
        return stat in self.bought or self.granted > 0

    def modifiers(self, stat: Stat) -> Modifiers:
        modifiers: Modifiers = ()
        for effect in self.effects:
            if effect.stat == stat:
                modifiers += ((effect.source, effect.size),)
        return modifiers

    @cached_property
    def resources(self) -> Resources:
        sure_stats = STATS if self.granted else self.bought
        return Resources(self.items, self.full.above_zero, self.left.above_zero, sure_stats)

    @property
    def might_with_spells(self) -> int:
        might = self.left.might
        for effect in self.effects:
            if effect.stat == "might":
                might += effect.size
        return might

    @property
    def standing(self) -> bool:
        return self.rung < LAST_RUNG

    @property
    def health(self) -> str:
        return RUNGS[self.rung]

    @property
    def points_spent(self) -> int:
        return _points_lacking(self.left, self.full)


@frozen(kw_only=True, slots=False)
class Foe:
    """M12: an NPC."""

    name: str
    do: int  # the one stat that it throws for everything
    states: int = 2  # the length of its ladder of health
    kind: str = ""  # its id in the book, unless it was made up at a table
    abilities: tuple[Ability, ...] = ()
    rung: int = 0
    effects: tuple[StatChange, ...] = ()
    blows: int = 0  # how many it has struck in this round
    hurt_in: int = 0  # the round of its last wound
    at_peace: bool = False
    boss: bool = field(default=False, eq=False)  # An old save lacks it, and must still equal its own replay.
    openings: int = 0  # MA13: each takes a coin from its defence, until its next turn

    @classmethod
    def from_kind(cls, book: Book, kind: str, name: str = "") -> Self:
        npc = book.foes[kind]
        return cls(name=name or npc.name, kind=kind, do=npc.do, states=npc.states, abilities=npc.abilities)

    def unnumbered_name(self, book: Book) -> str:
        """`Rat` for `Rat 2`, which is how it is named as a cause of defeat."""
        return book.foes[self.kind].name if self.kind else self.name

    @property
    def rungs(self) -> tuple[str, ...]:
        between = ["Bleeding" for _ in range(self.states - 2)]
        return ("Alive", *between, "Dead")

    @property
    def wounds_to_kill(self) -> int:
        return self.states - 1 - self.rung

    @property
    def alive(self) -> bool:
        return self.rung < self.states - 1

    @property
    def health(self) -> str:
        return self.rungs[self.rung]


@frozen(kw_only=True, slots=False)
class State(BaseState):
    house: House
    carried: Carried = NOTHING_CARRIED
    heroes: tuple[Hero, ...]
    order: tuple[int, ...]  # the way that the speaking stone goes round, unless the player passes it otherwise
    foes: tuple[Foe, ...] = ()
    round: int = 0  # 0 outside a fight
    talked: bool = False
    felled_by: str = ""  # what last cost a hero a rung

    # The rest belongs to a crawl. With these defaults, as at a table, it changes no rule.
    full_candle: int = 0  # 0 where there is no candle
    candle: int = 0
    gloom: int = 0  # the time spent in the dark since it last took a rung
    scrolls: tuple[str, ...] = ()
    entered: tuple[int, ...] = ()  # the rooms tried from this fork
    ground: str = ""  # the room's feature, if the book's grounds have it
    looted: bool = False
    knows_secret: bool = False  # the boss's weak spot
    knows_map: bool = False
    followers: tuple[str, ...] = ()  # the kinds of NPC that were sneaked past, and will join the boss
    temper: int = 0  # extra blows a round for every NPC
    arrived: int = 0  # how many of the followers have joined the boss
    braced: bool = False  # MA15: it lasts until the round ends
    standing_order: tuple[Point, ...] = ()  # MA16: what stops blows unasked for the rest of the fight
    at_a_table: bool = False  # A table that holds a dungeon has the candle and scrolls, but fights as any table does.
    repeat: Any = field(default=None, eq=False)  # Nothing reads this, but the save of an old defeat may hold it.

    @cached_property
    def standing(self) -> list[int]:
        return [index for index in self.order if self.heroes[index].rung < LAST_RUNG]

    @cached_property
    def yet_to_act(self) -> list[int]:
        """M6: the first of them holds the speaking stone."""
        return [index for index in self.standing if not self.heroes[index].acted]

    @cached_property
    def living_foes(self) -> list[int]:
        """Those still in the fight, which leaves out any that are at peace."""
        return [index for index, foe in enumerate(self.foes) if foe.alive and not foe.at_peace]

    @property
    def has_candle(self) -> bool:
        return self.full_candle > 0

    @property
    def in_a_crawl(self) -> bool:
        return self.full_candle > 0 and not self.at_a_table

    @property
    def dark(self) -> bool:
        return self.has_candle and self.candle == 0

    @property
    def points_spent(self) -> int:
        """The points that a rest would bring back."""
        return sum(self.heroes[hero].points_spent for hero in self.standing)

    def changed(self, **changes: Any) -> Self:
        return quick_evolve(self, changes)

    def is_boss(self, book: Book, foe: int) -> bool:
        """A table has no last room, so it goes by the NPC's kind."""
        return self.foes[foe].boss or (not self.in_a_crawl and self.foes[foe].kind in book.bosses)

    def foes_with(self, ability: Ability) -> list[Foe]:
        return [foe for foe in self.foes if ability in foe.abilities and foe.alive and not foe.at_peace]

    def with_party(self, heroes: tuple[Hero, ...]) -> Self:
        """These heroes, marching in the order given."""
        return self.changed(heroes=heroes, order=tuple(range(len(heroes))))

    def with_point_lost(self, hero: int, point: Point) -> Self:
        left = self.heroes[hero].left
        return self.with_hero(hero, left=left.with_score(point, left[point] - 1))

    def replace_hero(self, index: int, hero: Hero) -> Self:
        return self.changed(heroes=(*self.heroes[:index], hero, *self.heroes[index + 1 :]))

    def replace_foe(self, index: int, foe: Foe) -> Self:
        """An index one past the last adds it."""
        return self.changed(foes=(*self.foes[:index], foe, *self.foes[index + 1 :]))


# The shared classes, bound to this ruleset's book and state.
Context = steps.StepContext[Book, State]
Step = steps.Step[Book, State]
RollStep = steps.RollStep[Book, State]
Offer = steps.Offer[Book, State]
Action = steps.Action[Book, State]
TextAction = steps.TextAction[Book, State]


@frozen
class HeroStep(Step):
    hero: int


@frozen
class HeroEvent(Event):
    hero: str
