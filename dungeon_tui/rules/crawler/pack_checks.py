"""What a pack may put in this ruleset's book."""

from collections.abc import Iterator
from typing import Any, get_args

from attrs import evolve

from dungeon_tui.rules.core.atlas import Atlas
from dungeon_tui.rules.core.pack_checks import (
    BY_DANGER,
    DANGER,
    KIN,
    NAME,
    ROOM,
    SHIFT,
    SOME,
    SPRITE,
    Bounds,
    Length,
    NewEntries,
    PackChecks,
    Problem,
    Reference,
    band_substitutes,
    clashing_names,
    missing_dangers,
    spells_without_rules,
    unused_grounds,
    with_inherited_rules,
)
from dungeon_tui.rules.crawler import book as shapes
from dungeon_tui.rules.crawler.book import NO_ARMOUR, UNARMED, Book
from dungeon_tui.rules.crawler.encounters import band

MOST_FOES = 5  # as fit the screen
MOST_MISSILES = 12  # and the most that one does
_NOTHING = {("armours", NO_ARMOUR), ("weapons", UNARMED)}
_SPELLS = get_args(shapes.Model)[1:]
_SPECIALS = ("smite", "aim", "second-wind", "action-surge", "persevere", "weak-spot")
_FREE_KEYS = "1234567890acdegijkmntvxy"
_CLASSES = Reference("classes", once=True)
_HP = Bounds(1, 999)
_GOLD = Bounds(0, 999)
_FEW = Bounds(0, 9)
_SOME = Bounds(1, 99)


def _problems(book: Book, atlas: Atlas) -> Iterator[Problem]:
    yield from missing_dangers("bands", ((one.danger, one.boss) for one in book.bands.values()))
    yield from unused_grounds(book.grounds, atlas)
    yield from clashing_names(("classes",), [one.ready.name for one in book.classes.values()][: book.party.most])
    for name, found in book.bands.items():
        if len(found.foes + found.reinforcements) > MOST_FOES:
            yield Problem(("bands", name), f"holds at most {MOST_FOES} foes, reinforcements included")
    if not any(foe.row == "front" and not foe.undead for foe in book.foes.values()):
        yield Problem(("foes",), "needs a living foe of the front row, for a table's made-up ones to start from")
    for name in book.classes:
        yield from _outfit(book, name)
    yield from spells_without_rules({name: spell.works_as for name, spell in book.spells.items()}, _SPELLS)
    yield from _powers(book)


def _powers(book: Book) -> Iterator[Problem]:
    for name, special in book.specials.items():
        if name not in _SPECIALS or special.works_as:
            yield Problem(("specials", name), f"only a spell can be added; the specials are {', '.join(_SPECIALS)}")
    for name in book.spells.keys() & book.specials.keys():
        yield Problem(("spells", name), "a special has that id")
    for name, spell in book.spells.items():
        most = spell.dice.count * spell.dice.sides + spell.dice.bonus
        if "magic-missile" in (name, spell.works_as) and most > MOST_MISSILES:
            yield Problem(
                ("spells", name, "dice"), f"a missile does {MOST_MISSILES} at most, or the odds take too long"
            )
    for shelf, powers in (("specials", book.specials), ("spells", book.spells)):
        for name, power in powers.items():
            if not power.cost and (power.works_as or name) in ("persevere", "turn-undead"):
                yield Problem((shelf, name, "cost"), "must be at least 1, or a fight could go on for ever")
            if power.key not in _FREE_KEYS:
                yield Problem((shelf, name, "key"), f"choose a key that has no other job, from {_FREE_KEYS}")


def _outfit(book: Book, calling: str) -> Iterator[Problem]:
    ready, key = book.classes[calling].ready, ("classes", calling, "ready")
    if len(ready.weapons) > book.basics.picks:
        yield Problem((*key, "weapons"), f"takes up to {book.basics.picks} weapons")
    gear: list[tuple[str, str, Any]] = [("armour", ready.armour, book.armours.get(ready.armour))]
    gear += [("weapons", weapon, book.weapons.get(weapon)) for weapon in ready.weapons]
    for field, name, piece in gear:
        if piece and calling not in piece.classes:
            yield Problem((*key, field), f'{name} is not for this class; give it more_classes = ["{calling}"]')


def _adopt(book: Book, added: NewEntries) -> Book:
    spells = with_inherited_rules(book.spells, added)
    for name, original in added.get("spells", {}).items():
        if original and spells[name].key == spells[original].key:
            spells[name] = evolve(spells[name], key="")
    book = evolve(book, spells=spells)
    for calling, original in added.get("classes", {}).items():
        book = _sharing(book, calling, original)
    return evolve(book, bands=book.bands | dict(_bands_for(book, added)))


def _sharing(book: Book, calling: str, original: str) -> Book:
    """A class may use what its original may. Anyone may go without armour or weapon."""
    shelves: dict[str, Any] = {
        shelf: {
            name: evolve(one, classes=(*one.classes, calling))
            if calling not in one.classes and (original in one.classes or (shelf, name) in _NOTHING)
            else one
            for name, one in getattr(book, shelf).items()
        }
        for shelf in ("armours", "weapons", "specials", "spells")
    }
    return evolve(book, **shelves)


def _bands_for(book: Book, added: NewEntries) -> Iterator[tuple[str, shapes.Band]]:
    def unlikeness(one: str, other: str) -> tuple[bool, int]:
        new, old = book.foes[one], book.foes[other]
        return new.row != old.row, abs(new.hp - old.hp)

    met = [[foe for foe in one.foes if foe in book.foes] for one in book.bands.values()]
    banded = {foe for one in book.bands.values() for foe in one.foes + one.reinforcements}
    for new, old in band_substitutes(added, met, banded, unlikeness):
        for name, one in book.bands.items():
            if old in one.foes:
                yield f"{name}-{new}", evolve(one, foes=tuple(new if foe == old else foe for foe in one.foes))


PACK_CHECKS = PackChecks[Book](
    limits={
        shapes.Basics: {
            "roll": Bounds(1, 40),
            "stat": Bounds(1, 40),
            "hit_die": Bounds(0, 40),
            "modifiers": (SOME, SHIFT),
            "picks": Bounds(1, 4),
            "pursuit": _SOME,
            "rise_hp": _SOME,
        },
        shapes.Dark: {
            "melee": Bounds(-20, 0),
            "ranged": Bounds(-20, -1),
            "per_light": Bounds(1, 20),
            "torch_rooms": _SOME,
        },
        shapes.ReadyMade: {
            "name": NAME,
            "hp": _HP,
            "mana": Bounds(0, 30),
            "armour": Reference("armours"),
            "weapons": Reference("weapons", once=True),
        },
        shapes.Calling: {"name": NAME, "art": Reference(SPRITE), "hp": Bounds(1, 200)},
        shapes.Armour: {"name": NAME, "classes": _CLASSES, "soak": Bounds(0, 40), "dexterity": SHIFT},
        shapes.Weapon: {
            "name": NAME,
            "classes": _CLASSES,
            "damage": Bounds(0, 100),
            "proficiency": SHIFT,
            "dexterity": SHIFT,
        },
        shapes.Power: {
            "name": NAME,
            "classes": _CLASSES,
            "count": Bounds(0, MOST_MISSILES),
            "amount": SHIFT,
            "key": Bounds(0, 1),
        },
        shapes.Monster: {"name": NAME, "art": Reference(SPRITE), "hp": _HP, "hit": Bounds(-99, 99)},
        shapes.Band: {
            "kin": Reference(KIN),
            "danger": DANGER,
            "lairs": Reference(ROOM),
            "foes": (Reference("foes"), Length(1, MOST_FOES)),
            "reinforcements": (Reference("foes"), Length(0, MOST_FOES - 1)),
        },
        shapes.Ground: {"name": NAME, "melee": SHIFT, "ranged": SHIFT},
        shapes.Loot: {"name": Bounds(1, 60), "gold": _GOLD, "torches": _FEW, "weapon": Reference("weapons")},
        shapes.Ware: {"price": _GOLD},
        shapes.Danger: {"purse": _GOLD, "bribe": _GOLD, "hazard_hit": SHIFT, "strangers": DANGER},
        shapes.Rooms: {"dangers": BY_DANGER} | dict.fromkeys(("prizes", "caches", "hidden", "favours"), SOME),
        shapes.Fights: {"heavy_blow_every": _SOME, "fury_round": Bounds(1, 30), "edge": Bounds(-9, 9)},
        shapes.Party: {
            "most": Bounds(1, 4),
            "torches": (Length(0, 9), _SOME),
            "gold": _GOLD,
            "yardstick": Reference("foes"),
        },
    },
    problems=_problems,
    adopt=_adopt,
    met_in=lambda book, room: band(book, room).foes + band(book, room).reinforcements,
)
