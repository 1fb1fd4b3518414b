"""How a ruleset says what a pack may put in its book, beyond the types that the book declares."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, Generic, TypeVar

from attrs import evolve, field, frozen

from dungeon_tui.rules.core.atlas import Atlas
from dungeon_tui.rules.core.base_book import BaseBook, Effect, NamedEffects, Relic, Status
from dungeon_tui.rules.core.dungeon import Role, Room
from dungeon_tui.rules.core.errors import unknown_name
from dungeon_tui.rules.core.names import LONGEST_NAME, stored_name_objections

T = TypeVar("T")
KeyPath = tuple[str | int, ...]  # the way to a value; places in a list count from 1
NewEntries = Mapping[str, Mapping[str, str]]  # by table and id, the entry that a new one is `like`, or ""

DANGERS = (1, 2, 3)
# What an id may name besides the entries of its own book.
SPRITE, LOOK, KIN, FEATURE, ROOM_NAME = "sprite", "look", "kin", "feature", "room name"


@frozen
class Problem:
    key: KeyPath
    text: str


@frozen
class Bounds:
    """The range of a number, of what dice can total, or of a text's length."""

    least: int
    most: int


@frozen
class Length:
    """The length of a list, or the entries of a table."""

    least: int
    most: int


@frozen
class Reference:
    """A text that names something: an entry in this table of the book, or one of the five sorts above."""

    among: str = ""  # with none, it is only normalised as ids are
    once: bool = False  # in a list, a repeat is dropped

    @property
    def noun(self) -> str:
        if self.among.endswith("ies"):
            return self.among.removesuffix("ies") + "y"
        return self.among.removesuffix("es" if self.among.endswith("sses") else "s")


Limit = Bounds | Length | Reference
LimitsByClass = Mapping[type, Mapping[str, Limit | tuple[Limit, ...]]]  # and then by key

NAME = Bounds(1, LONGEST_NAME)
SHIFT = Bounds(-20, 20)
DANGER = Bounds(0, len(DANGERS))  # 0 for a boss, or for one that no room draws
ONE_PER_DANGER = Length(len(DANGERS), len(DANGERS))
NOT_EMPTY = Length(1, 100)

_LINE = Bounds(0, 160)
EFFECTS = Length(0, 8)
# The limits on what every book has. A ruleset's `limits` begin with these.
BASE_LIMITS: LimitsByClass = {
    BaseBook: {"house_rules": Length(0, 20), "trials": Length(0, 30)},
    Effect: {"if": Length(0, 8), "then": Length(1, 6), "label": Bounds(0, LONGEST_NAME)},
    NamedEffects: {"name": NAME, "text": _LINE, "effects": EFFECTS},
    Relic: {"emblem": Bounds(1, 1), "price": _LINE, "suits": Length(0, 8), "worth": SHIFT},
    Status: {"stacks": Bounds(1, 9)},
}


@frozen(kw_only=True)
class PackChecks(Generic[T]):
    """With the defaults, a pack is checked only against the types in the book, and limits that suit most numbers."""

    limits: LimitsByClass = field(factory=dict)
    # The problems that no single value shows. It must not raise for an id that names nothing. It is given the book
    # and the atlas; the atlas's own checks are given the changed atlas and the one before the pack.
    problems: Callable[[T, Atlas], Iterable[Problem]] = lambda book, atlas: ()
    # Fits a pack's new entries into the book, for example by putting a new foe in a band.
    adopt: Callable[[T, NewEntries], T] = lambda book, added: book
    # The ids of the foes that a seed puts in a room.
    met_in: Callable[[T, Room], Iterable[str]] = lambda book, room: ()


PACK_CHECKS = PackChecks[Any]()  # for a ruleset that has none of its own


def missing_dangers(table: str, foes: Iterable[tuple[int, bool]]) -> Iterator[Problem]:
    """`foes` are each foe's or band's danger, and whether it is a boss.

    A room that finds none of its own kin takes any, so one of each danger and one boss are enough.
    """
    known = set(foes)
    for danger in (danger for danger in DANGERS if (danger, False) not in known):
        yield Problem((table,), f"has none of danger {danger} for a room to draw")
    if not any(boss for _, boss in known):
        yield Problem((table,), "has no boss for the last room to draw")


def band_substitutes(
    added: NewEntries, bands: Iterable[Sequence[str]], banded: Collection[str], unlikeness: Callable[[str, str], Any]
) -> Iterator[tuple[str, str]]:
    """Each new foe that is in no band, with the foe that it will sometimes replace: its original or the nearest."""
    new = added.get("foes", {})
    known = list(dict.fromkeys(foe for band in bands for foe in band))
    for foe, original in new.items():
        if foe not in banded and known:
            yield foe, original if original in known else min(known, key=partial(unlikeness, foe))


def with_inherited_rules(spells: dict[str, Any], added: NewEntries) -> dict[str, Any]:
    """The spells, with each that is `like` another working as that one does."""
    spells = dict(spells)
    for name, original in added.get("spells", {}).items():
        if original and not spells[name].works_as:
            spells[name] = evolve(spells[name], works_as=spells[original].works_as or original)
    return spells


def spells_without_rules(works_as: Mapping[str, str], coded: Collection[str]) -> Iterator[Problem]:
    """A spell that the rules have no code for must follow one that they have."""
    for name, model in works_as.items():
        if name in coded and model not in ("", name):
            yield Problem(("spells", name, "works_as"), "a shipped spell keeps its own rules; add a new one")
        elif name not in coded and not model:
            yield Problem(("spells", name), f"lacks works_as; choose from {', '.join(coded)}")
        elif name not in coded and model not in coded:
            yield Problem(("spells", name, "works_as"), str(unknown_name("shipped spell", model, coded)))


def unused_grounds(grounds: Iterable[str], atlas: Atlas) -> Iterator[Problem]:
    for ground in grounds:
        if ground not in (known := features(atlas)):
            yield Problem(("grounds", ground), str(unknown_name("feature", ground, known, lead="no room has the")))


def clashing_names(key: KeyPath, names: Iterable[str]) -> Iterator[Problem]:
    taken: list[str] = []
    for name in filter(None, names):
        yield from (Problem(key, objection) for objection in stored_name_objections(name, taken))
        taken.append(name)


def kins(atlas: Atlas) -> list[str]:
    return sorted({place.kin for theme in atlas.themes.values() for place in theme.places} - {""})


def features(atlas: Atlas) -> list[str]:
    return sorted({place.feature for theme in atlas.themes.values() for place in theme.places} - {""})


def may_hold_foes(room: Room) -> bool:
    return room.role in (Role.FIGHT, Role.BOSS)
