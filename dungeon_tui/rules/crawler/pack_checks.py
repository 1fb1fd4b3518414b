"""What a pack may put in this ruleset's book."""

from collections.abc import Iterator
from typing import Any, get_args

from attrs import evolve

from dungeon_tui.rules.core.atlas import Atlas
from dungeon_tui.rules.core.dice import Dice
from dungeon_tui.rules.core.effects.checks import effect_problems, entries_with_effects
from dungeon_tui.rules.core.pack_checks import (
    BASE_LIMITS,
    DANGER,
    EFFECTS,
    KIN,
    NAME,
    NOT_EMPTY,
    ONE_PER_DANGER,
    ROOM_NAME,
    SHIFT,
    SPRITE,
    Bounds,
    KeyPath,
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
from dungeon_tui.rules.crawler.book import (
    NO_ARMOUR,
    UNARMED,
    Armour,
    Band,
    Basics,
    Book,
    Calling,
    Company,
    Danger,
    Dark,
    Fights,
    Ground,
    Loot,
    Member,
    Monster,
    Party,
    Power,
    ReadyMade,
    Rooms,
    SpellId,
    Ware,
    Weapon,
)
from dungeon_tui.rules.crawler.crawl.encounters import foes_for
from dungeon_tui.rules.crawler.vocabulary import WORDS

MOST_FOES = 5  # No more fit the screen.
MOST_MISSILES = 12  # With more missiles, or more damage from each, the odds take too long.
MOST_MISSILE_DAMAGE = 12
_GEAR_FOR_EVERY_CLASS = {("armours", NO_ARMOUR), ("weapons", UNARMED)}
_SPELLS = [spell for spell in get_args(SpellId) if spell]
_SPECIALS = ("smite", "aim", "second-wind", "action-surge", "persevere", "weak-spot")
_FREE_KEYS = "1234567890acdegijkmntvxy"
_CLASSES = Reference("classes", once=True)
_HP = Bounds(1, 999)
_GOLD = Bounds(0, 999)
_POSITIVE = Bounds(1, 99)


def _problems(book: Book, atlas: Atlas) -> Iterator[Problem]:
    yield from missing_dangers("bands", ((band.danger, band.boss) for band in book.bands.values()))
    yield from unused_grounds(book.grounds, atlas)
    ready_names = [calling.ready.name for calling in book.classes.values()]
    yield from clashing_names(("classes",), ready_names[: book.party.most])
    for name, band in book.bands.items():
        if len(band.foes + band.reinforcements) > MOST_FOES:
            yield Problem(("bands", name), f"holds at most {MOST_FOES} foes, reinforcements included")
    if not any(foe.row == "front" and not foe.undead for foe in book.foes.values()):
        yield Problem(("foes",), "needs a living foe of the front row, for a table's made-up ones to start from")
    for name, calling in book.classes.items():
        yield from _ready_gear_problems(book, name, calling.ready, ("classes", name, "ready"))
    for name, company in book.companies.items():
        yield from clashing_names(("companies", name, "heroes"), [member.name for member in company.heroes])
        for number, member in enumerate(company.heroes, start=1):
            yield from _ready_gear_problems(book, member.class_, member, ("companies", name, "heroes", number))
    yield from spells_without_rules({name: spell.works_as for name, spell in book.spells.items()}, _SPELLS)
    yield from _power_problems(book)
    yield from effect_problems(WORDS.vocabulary, book, foe_tables=("traits",))
    yield from _unbounded_effects(book)


def _unbounded_effects(book: Book) -> Iterator[Problem]:
    """A roll for each foe or hero gives the odds too many ways to follow, and a turn must come to an end."""
    for key, entry in entries_with_effects(book):
        for number, effect in enumerate(entry.effects, start=1):
            rolls = any(isinstance(phrase.argument, Dice) for phrase in effect.outcomes)
            if rolls and effect.each and effect.moment not in ("round-starts", "round-ends"):
                advice = "with each, dice are allowed only as a round starts or ends; give a plain number"
                yield Problem((*key, "effects", number, "then"), advice)
            if not effect.uses and any(phrase.word == "regain-action" for phrase in effect.outcomes):
                yield Problem((*key, "effects", number), "lacks uses, without which regain-action could go on for ever")


def _power_problems(book: Book) -> Iterator[Problem]:
    for name, special in book.specials.items():
        if name not in _SPECIALS or special.works_as:
            yield Problem(("specials", name), f"only a spell can be added; the specials are {', '.join(_SPECIALS)}")
    for name in book.spells.keys() & book.specials.keys():
        yield Problem(("spells", name), "a special has that id")
    for name, spell in book.spells.items():
        most = spell.dice.count * spell.dice.sides + spell.dice.bonus
        if "magic-missile" in (name, spell.works_as) and most > MOST_MISSILE_DAMAGE:
            yield Problem(
                ("spells", name, "dice"), f"a missile does {MOST_MISSILE_DAMAGE} at most, or the odds take too long"
            )
    for section, powers in (("specials", book.specials), ("spells", book.spells)):
        for name, power in powers.items():
            if not power.cost and (power.works_as or name) in ("persevere", "turn-undead"):
                yield Problem((section, name, "cost"), "must be at least 1, or a fight could go on for ever")
            if power.key not in _FREE_KEYS:
                yield Problem((section, name, "key"), f"choose a key that has no other job, from {_FREE_KEYS}")


def _ready_gear_problems(book: Book, calling: str, ready: ReadyMade, key: KeyPath) -> Iterator[Problem]:
    if len(ready.weapons) > book.basics.picks:
        yield Problem((*key, "weapons"), f"takes up to {book.basics.picks} weapons")
    advice = f'is not for this class; give it more_classes = ["{calling}"]'
    if ready.armour in book.armours and calling not in book.armours[ready.armour].classes:
        yield Problem((*key, "armour"), f"{ready.armour} {advice}")
    for weapon in ready.weapons:
        if weapon in book.weapons and calling not in book.weapons[weapon].classes:
            yield Problem((*key, "weapons"), f"{weapon} {advice}")


def _adopt(book: Book, added: NewEntries) -> Book:
    spells = with_inherited_rules(book.spells, added)
    for name, original in added.get("spells", {}).items():
        # A copy of a spell must not take over the original's shortcut.
        if original and spells[name].key == spells[original].key:
            spells[name] = evolve(spells[name], key="")
    book = evolve(book, spells=spells)
    for calling, original in added.get("classes", {}).items():
        book = _with_class_allowed(book, calling, original)
    return evolve(book, bands=book.bands | dict(_bands_for_new_foes(book, added)))


def _with_class_allowed(book: Book, calling: str, original: str) -> Book:
    """A new class may use whatever its original may. Anyone may go without armour or a weapon."""
    for section in ("armours", "weapons", "specials", "spells"):
        entries = dict(getattr(book, section))
        for name, entry in entries.items():
            allowed = original in entry.classes or (section, name) in _GEAR_FOR_EVERY_CLASS
            if allowed and calling not in entry.classes:
                entries[name] = evolve(entry, classes=(*entry.classes, calling))
        changes: dict[str, Any] = {section: entries}
        book = evolve(book, **changes)
    return book


def _bands_for_new_foes(book: Book, added: NewEntries) -> Iterator[tuple[str, Band]]:
    """A new foe that is in no band gets a copy of each band of a similar foe, with itself in that foe's place."""

    def difference(new: str, old: str) -> tuple[bool, int]:
        return book.foes[new].row != book.foes[old].row, abs(book.foes[new].hp - book.foes[old].hp)

    members = [[foe for foe in band.foes if foe in book.foes] for band in book.bands.values()]
    banded = {foe for band in book.bands.values() for foe in band.foes + band.reinforcements}
    for new, old in band_substitutes(added, members, banded, difference):
        for name, band in book.bands.items():
            if old in band.foes:
                yield f"{name}-{new}", evolve(band, foes=tuple(new if foe == old else foe for foe in band.foes))


PACK_CHECKS = PackChecks[Book](
    limits={
        **BASE_LIMITS,
        Basics: {
            "roll": Bounds(1, 40),
            "stat": Bounds(1, 40),
            "hit_die": Bounds(0, 40),
            "modifiers": (NOT_EMPTY, SHIFT),
            "picks": Bounds(1, 4),
            "pursuit": _POSITIVE,
            "rise_hp": _POSITIVE,
        },
        Dark: {
            "melee": Bounds(-20, 0),
            "ranged": Bounds(-20, -1),
            "per_light": Bounds(1, 20),
            "torch_rooms": _POSITIVE,
        },
        ReadyMade: {
            "name": NAME,
            "hp": _HP,
            "mana": Bounds(0, 30),
            "armour": Reference("armours"),
            "weapons": Reference("weapons", once=True),
        },
        Member: {"class": Reference("classes")},
        Company: {"heroes": Length(0, 4)},
        Calling: {"name": NAME, "art": Reference(SPRITE), "hp": Bounds(1, 200)},
        Armour: {"name": NAME, "classes": _CLASSES, "soak": Bounds(0, 40), "dexterity": SHIFT},
        Weapon: {
            "name": NAME,
            "classes": _CLASSES,
            "damage": Bounds(0, 100),
            "proficiency": SHIFT,
            "dexterity": SHIFT,
        },
        Power: {
            "name": NAME,
            "classes": _CLASSES,
            "count": Bounds(0, MOST_MISSILES),
            "amount": SHIFT,
            "key": Bounds(0, 1),
        },
        Monster: {
            "name": NAME,
            "art": Reference(SPRITE),
            "hp": _HP,
            "hit": Bounds(-99, 99),
            "traits": Reference("traits", once=True),
        },
        Band: {
            "kin": Reference(KIN),
            "danger": DANGER,
            "lairs": Reference(ROOM_NAME),
            "foes": (Reference("foes"), Length(1, MOST_FOES)),
            "reinforcements": (Reference("foes"), Length(0, MOST_FOES - 1)),
        },
        Ground: {"name": NAME, "melee": SHIFT, "ranged": SHIFT, "effects": EFFECTS},
        Loot: {"name": Bounds(1, 60), "gold": _GOLD, "torches": Bounds(0, 9), "weapon": Reference("weapons")},
        Ware: {"price": _GOLD},
        Danger: {"purse": _GOLD, "bribe": _GOLD, "hazard_hit": SHIFT, "strangers": DANGER},
        Rooms: {
            **dict.fromkeys(("prizes", "caches", "hidden", "favours"), NOT_EMPTY),
            "dangers": ONE_PER_DANGER,
            "story_harm": Bounds(0, 20),
        },
        Fights: {"heavy_blow_every": _POSITIVE, "fury_round": Bounds(1, 30), "edge": Bounds(-9, 9)},
        Party: {
            "most": Bounds(1, 4),
            "torches": (Length(0, 9), _POSITIVE),
            "gold": _GOLD,
            "yardstick": Reference("foes"),
        },
    },
    problems=_problems,
    adopt=_adopt,
    met_in=foes_for,
)
