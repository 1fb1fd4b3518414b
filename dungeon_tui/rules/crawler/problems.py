"""What a pack may put in this ruleset's book."""

from collections.abc import Iterator
from typing import Any

from attrs import evolve

from dungeon_tui.rules.core.atlas import Atlas
from dungeon_tui.rules.core.checks import (
    BY_DANGER,
    DANGER,
    KIN,
    NAME,
    SHIFT,
    SOME,
    SPRITE,
    Checks,
    Count,
    Id,
    Problem,
    Span,
    clashing_names,
    empty_rooms,
    idle_grounds,
)
from dungeon_tui.rules.crawler import book as shapes
from dungeon_tui.rules.crawler.book import Book
from dungeon_tui.rules.crawler.encounters import band

MOST_FOES = 5  # as fit the screen
_CLASSES = Id("classes")
_HP = Span(1, 999)
_GOLD = Span(0, 999)
_FEW = Span(0, 9)
_SOME = Span(1, 99)


def _problems(book: Book, atlas: Atlas) -> Iterator[Problem]:
    yield from empty_rooms("bands", ((one.danger, one.boss) for one in book.bands.values()))
    yield from idle_grounds(book.grounds, atlas)
    yield from clashing_names(("classes",), [one.ready.name for one in book.classes.values()][: book.party.most])
    for name, found in book.bands.items():
        if len(found.foes + found.reinforcements) > MOST_FOES:
            yield Problem(("bands", name), f"holds at most {MOST_FOES} foes, reinforcements included")
    if not any(foe.row == "front" and not foe.undead for foe in book.foes.values()):
        yield Problem(("foes",), "needs a living foe of the front row, for a table's made-up ones to start from")
    for name in book.classes:
        yield from _outfit(book, name)


def _outfit(book: Book, calling: str) -> Iterator[Problem]:
    ready, key = book.classes[calling].ready, ("classes", calling, "ready")
    if len(ready.weapons) > book.basics.picks or len(set(ready.weapons)) < len(ready.weapons):
        yield Problem((*key, "weapons"), f"takes up to {book.basics.picks} different weapons")
    gear: list[tuple[str, str, Any]] = [("armour", ready.armour, book.armours.get(ready.armour))]
    gear += [("weapons", weapon, book.weapons.get(weapon)) for weapon in ready.weapons]
    for field, name, piece in gear:
        if piece and calling not in piece.classes:
            yield Problem((*key, field), f'{name} is not for this class; give it more_classes = ["{calling}"]')


def _adopt(book: Book, table: str, copy: str, original: str) -> Book:
    """A class may use what its original may. A foe with no band of its own stands in for its original in theirs."""
    if table == "classes":
        shared: dict[str, Any] = {
            shelf: {
                name: evolve(one, classes=tuple(dict.fromkeys((*one.classes, copy))))
                if original in one.classes
                else one
                for name, one in getattr(book, shelf).items()
            }
            for shelf in ("armours", "weapons", "specials", "spells")
        }
        return evolve(book, **shared)
    if table != "foes" or any(copy in one.foes + one.reinforcements for one in book.bands.values()):
        return book
    bands = {
        f"{name}-{copy}": evolve(one, foes=tuple(copy if foe == original else foe for foe in one.foes))
        for name, one in book.bands.items()
        if original in one.foes
    }
    return evolve(book, bands=bands | book.bands)


CHECKS = Checks[Book](
    limits={
        shapes.Basics: {
            "roll": Span(1, 40),
            "stat": Span(1, 40),
            "hit_die": Span(0, 40),
            "modifiers": (SOME, SHIFT),
            "picks": Span(1, 4),
            "pursuit": _SOME,
            "rise_hp": _SOME,
        },
        shapes.Dark: {"melee": Span(-20, 0), "ranged": Span(-20, -1), "per_light": Span(1, 20), "torch_rooms": _SOME},
        shapes.ReadyMade: {"name": NAME, "hp": _HP, "armour": Id("armours"), "weapons": Id("weapons")},
        shapes.Calling: {"name": NAME, "art": Id(SPRITE), "hp": Span(1, 200)},
        shapes.Armour: {"name": NAME, "classes": _CLASSES, "soak": Span(0, 40), "dexterity": SHIFT},
        shapes.Weapon: {"name": NAME, "classes": _CLASSES, "proficiency": SHIFT, "dexterity": SHIFT},
        shapes.Power: {"name": NAME, "classes": _CLASSES, "count": Span(0, 20), "amount": SHIFT, "key": Span(0, 1)},
        shapes.Monster: {"name": NAME, "art": Id(SPRITE), "hp": _HP, "hit": SHIFT},
        shapes.Band: {
            "kin": Id(KIN),
            "danger": DANGER,
            "foes": (Id("foes"), Count(1, MOST_FOES)),
            "reinforcements": (Id("foes"), Count(0, MOST_FOES - 1)),
        },
        shapes.Ground: {"name": NAME, "melee": SHIFT, "ranged": SHIFT},
        shapes.Loot: {"name": Span(1, 60), "gold": _GOLD, "torches": _FEW, "weapon": Id("weapons")},
        shapes.Ware: {"price": _GOLD},
        shapes.Danger: {"purse": _GOLD, "bribe": _GOLD, "hazard_hit": SHIFT},
        shapes.Rooms: {"dangers": BY_DANGER} | dict.fromkeys(("prizes", "caches", "hidden", "favours"), SOME),
        shapes.Fights: {"heavy_blow_every": _SOME},
        shapes.Party: {"most": Span(1, 4), "torches": (Count(0, 9), _SOME), "gold": _GOLD, "yardstick": Id("foes")},
    },
    problems=_problems,
    adopt=_adopt,
    met_in=lambda book, room: band(book, room).foes + band(book, room).reinforcements,
)
