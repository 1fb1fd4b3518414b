"""Everything that changes in play: the party, its foes and the room. Saves use these field names."""

from functools import cached_property
from typing import Any, Literal, Self

from attrs import fields_dict, frozen

from dungeon_tui.rules.core import steps
from dungeon_tui.rules.core.base_state import BaseState
from dungeon_tui.rules.core.carried import NOTHING_CARRIED, Carried
from dungeon_tui.rules.core.dice import Dice
from dungeon_tui.rules.core.fast_copy import quick_evolve
from dungeon_tui.rules.crawler.book import NO_ARMOUR, NO_KNACKS, Book, Knacks, ReadyMade, RowName

Portal = Literal["behind", "ahead"]
POOLS = "hp", "adrenaline", "mana"  # A hero has a `full_` maximum for each of these.


@frozen
class House:
    """The house rules. The rulebook explains each switch."""

    hit_dc: Literal["score", "seven-plus-mod"] = "score"
    proficiency_shift: Literal["roll", "score"] = "roll"
    adrenaline: Literal["once", "each-room"] = "once"
    missiles: Literal["sure", "rolled"] = "sure"
    fire_ball: Literal["everyone", "foes-only"] = "everyone"
    fog: Literal["room", "round"] = "room"
    resistance_cost: Literal[0, 1, 2] = 0
    zero_hp: Literal["down", "dead"] = "down"
    relics: Literal["on", "off"] = "on"


@frozen(kw_only=True, slots=False)
class Hero:
    name: str
    calling: str  # the id of their class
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
    row: RowName = "front"
    used: tuple[str, ...] = ()  # the weapons that they have used, the latest first
    vampiric: bool = False
    # These last until the room is left.
    unloaded: bool = False
    harmed: bool = False
    weak_spots: tuple[str, ...] = ()  # the names of the foes whose armour they ignore
    stunned_in: int = 0  # the round in which they have no turn
    # These last until the next round.
    acted: bool = False
    outpaced: bool = False  # they lost this turn because the foes strike first
    used_special: bool = False
    surge: int = 0  # the attacks that are left of an Action Surge
    persevering: bool = False
    resisting: bool = False
    # The party builder sets these.
    origin: Literal["ready-made", "half-rolled", "rolled"] = "ready-made"
    picks: tuple[str, ...] = ()  # for each pick, a weapon, or "" if they took gold instead
    post: RowName | None = None  # the row that they go back to on leaving a room
    # Only a table sets this.
    unrolled: tuple[str, ...] = ()  # the numbers that still wait for dice

    @classmethod
    def from_book(cls, book: Book, calling: str) -> Self:
        """The class's ready-made hero."""
        return cls.from_numbers(book, calling, book.classes[calling].ready)

    @classmethod
    def from_numbers(cls, book: Book, calling: str, ready: ReadyMade) -> Self:
        unused_count = book.basics.picks - len(ready.weapons)
        return cls(
            calling=calling,
            picks=ready.weapons + ("",) * unused_count,
            full_hp=ready.hp,
            full_adrenaline=ready.adrenaline,
            full_mana=ready.mana,
            **{name: getattr(ready, name) for name in fields_dict(ReadyMade)},
        )

    @property
    def standing(self) -> bool:
        return self.hp > 0

    @property
    def has_turn(self) -> bool:
        return self.hp > 0 and (not self.acted or self.surge > 0)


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
    row: RowName = "front"
    undead: bool = False
    acted: bool = False
    turned: bool = False  # by Turn Undead
    mark: int | None = None  # the hero that it has announced it will strike
    came_behind: bool = False  # it joined a table in the back row
    plain_damage: Dice | None = None  # at a table, its usual `damage`, while that holds its heavy blow
    fled: bool = False  # it has run, and counts as having no HP
    # A table sets most of these only if it runs foes' traits.
    knacks: Knacks = NO_KNACKS
    traits: tuple[str, ...] = ()
    crowned: bool = False  # an adventure has made it the boss, whatever its kind
    gathering: bool = False  # it has a heavy blow, but does not use it this round
    scorched: bool = False  # fire has stopped it from regrowing

    @classmethod
    def from_book(cls, book: Book, kind: str) -> Self:
        monster = book.foes[kind]
        names = "name", "hp", "dexterity", "hit", "damage", "armour", "row", "undead"
        return cls(kind=kind, full_hp=monster.hp, **{name: getattr(monster, name) for name in names})

    def is_boss(self, book: Book) -> bool:
        return self.crowned or bool(self.kind and book.foes[self.kind].weakness)


@frozen(kw_only=True, slots=False)
class Visit:
    """What has happened in this room. It is all forgotten when the party leaves."""

    entered: bool = False
    ran: bool = False  # the party has tried to flee
    fog: bool = False
    fog_spell: str = "fog-cloud"  # the spell that made the fog, as a pack may add others
    alarm: bool = False
    detected: bool = False  # Detect Magic has been cast
    questioned: bool = False  # Speak with Dead has been cast
    held: tuple[Portal, ...] = ()  # the doors that Hold Portal has sealed
    # Only a crawl sets these.
    ground: str = ""
    again: bool = False  # the party has fought here before, and run
    brisk: bool = False  # questions whose answer cannot matter are left out
    hides_relics: bool = False  # Detect Magic would find some
    fury: int = 0  # added to the foes' rolls to hit and damage, in a long fight
    edge: int = 0  # added to the foes' damage by the difficulty
    coming: tuple[Foe, ...] = ()  # reinforcements
    done: tuple[str, ...] = ()  # what has been bought or found here, so that it is not given twice
    weapon: str = ""  # a weapon that lies here for someone to take


NO_VISIT = Visit()


@frozen(kw_only=True, slots=False)
class State(BaseState):
    house: House
    carried: Carried = NOTHING_CARRIED
    heroes: tuple[Hero, ...] = ()
    foes: tuple[Foe, ...] = ()
    round: int = 0  # 0 outside a fight
    guided: bool = False
    guide_spell: str = "guide"  # the spell that guides them, as a pack may add others
    torches: tuple[int, ...] = ()  # the rooms left in each
    glows: tuple[int, ...] = ()  # the same for Light spells
    gold: int = 0
    potions: int = 0
    visit: Visit = NO_VISIT
    felled_by: str = ""  # what brought down the last hero
    # Only a crawl and its party builder set these.
    benched: tuple[Hero, ...] = ()  # heroes who were left behind, and can be called back
    roused: tuple[int, ...] = ()  # rooms in which a fight has begun
    knows_weakness: bool = False

    @cached_property
    def standing(self) -> list[int]:
        return [index for index, hero in enumerate(self.heroes) if hero.hp > 0]

    @cached_property
    def living_foes(self) -> list[int]:
        return [index for index, foe in enumerate(self.foes) if foe.hp > 0]

    @property
    def guarded(self) -> bool:
        """CA8: whether a foe in front keeps weapons from reaching the back row."""
        return any(foe.knacks.guards and foe.row == "front" and foe.hp > 0 for foe in self.foes)

    @property
    def lights(self) -> tuple[int, ...]:
        return self.torches + self.glows

    def heroes_in(self, row: RowName) -> list[int]:
        """The standing heroes in this row."""
        return [index for index, hero in enumerate(self.heroes) if hero.row == row and hero.hp > 0]

    def foes_in(self, row: RowName) -> list[int]:
        """The living foes in this row."""
        return [index for index, foe in enumerate(self.foes) if foe.row == row and foe.hp > 0]

    def without_weak_spot(self, foe: int) -> Self:
        """C13: forget this foe's weak spot, so that it does not count against a later foe of the same name."""
        gone = self.foes[foe].name
        state = self
        for index, hero in enumerate(self.heroes):
            state = state.with_hero(index, weak_spots=tuple(name for name in hero.weak_spots if name != gone))
        return state

    def with_changes(self, **changes: Any) -> Self:
        return quick_evolve(self, changes)

    def with_visit(self, **changes: Any) -> Self:
        return quick_evolve(self, {"visit": quick_evolve(self.visit, changes)})

    def with_done(self, thing: str) -> Self:
        return self.with_visit(done=(*self.visit.done, thing))


# The shared classes, with this ruleset's book and state filled in.
Context = steps.StepContext[Book, State]
Step = steps.Step[Book, State]
RollStep = steps.RollStep[Book, State]
Offer = steps.Offer[Book, State]
Action = steps.Action[Book, State]
