"""What a pack may put in this ruleset's book."""

from collections.abc import Iterator

from attrs import evolve

from dungeon_tui.rules.core.atlas import Atlas
from dungeon_tui.rules.core.effects.checks import effect_problems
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
    Length,
    NewEntries,
    PackChecks,
    Problem,
    Reference,
    clashing_names,
    missing_dangers,
    spells_without_rules,
    unused_grounds,
    with_inherited_rules,
)
from dungeon_tui.rules.five_minute.book import (
    Book,
    Calling,
    Company,
    Ground,
    Monster,
    Party,
    Recruit,
    Rooms,
    Spell,
    Trait,
)
from dungeon_tui.rules.five_minute.crawl.encounters import foes_for
from dungeon_tui.rules.five_minute.vocabulary import VOCABULARY
from dungeon_tui.rules.five_minute.written.spells import SPELLS

_UP_TO_20 = Bounds(0, 20)


def _problems(book: Book, atlas: Atlas) -> Iterator[Problem]:
    yield from missing_dangers("foes", ((foe.room_danger, foe.boss) for foe in book.foes.values()))
    yield from unused_grounds(book.grounds, atlas)
    yield from clashing_names(("party", "ready"), (recruit.name for recruit in book.party.ready))
    yield from spells_without_rules({name: spell.works_as for name, spell in book.spells.items()}, SPELLS)
    yield from effect_problems(VOCABULARY, book, foe_tables=("traits",))
    for name, company in book.companies.items():
        yield from clashing_names(("companies", name, "heroes"), (recruit.name for recruit in company.heroes))


def _adopt(book: Book, added: NewEntries) -> Book:
    """A copy of a spell follows its original's rules, and a copy of a class keeps its picture."""
    classes = dict(book.classes)
    new_classes = added.get("classes", {})
    for name, original in new_classes.items():
        if not classes[name].art:
            # A shipped class has a sprite of its own name. One that this pack added has only its `art`.
            art = classes[original].art if original in new_classes else original
            classes[name] = evolve(classes[name], art=art)
    return evolve(book, classes=classes, spells=with_inherited_rules(book.spells, added))


PACK_CHECKS = PackChecks[Book](
    limits={
        **BASE_LIMITS,
        Calling: {
            "name": NAME,
            "spells": (Reference("spells", once=True), Length(0, 10)),
            "pool": Bounds(0, 30),
            "reserve": _UP_TO_20,
            "regenerate": Bounds(0, 9),
            "art": Reference(SPRITE),
        },
        Spell: {"name": NAME, "cost": _UP_TO_20, "amount": Bounds(1, 20)},
        Monster: {
            "name": NAME,
            "hp": Bounds(1, 99),
            "kin": Reference(KIN),
            "danger": DANGER,
            "trait": Reference("traits"),
            "lair": Reference(ROOM_NAME),
            "art": Reference(SPRITE),
        },
        Trait: {
            "name": NAME,
            "effects": EFFECTS,
            "favours": Reference("classes"),
            "bonus": SHIFT,
            "rises_to": _UP_TO_20,
            "falls_to": _UP_TO_20,
        },
        Ground: {
            "name": NAME,
            "effects": EFFECTS,
            "bars": Reference("classes"),
            "favours": Reference("classes"),
            "bonus": SHIFT,
        },
        Recruit: {"name": NAME, "calling": Reference("classes")},
        Company: {"name": NAME, "heroes": Length(0, 4)},
        Party: {"ready": Length(1, 4), "best_stat": Bounds(1, 20), "raise_cost": Bounds(1, 9)},
        Rooms: {
            "trap_penalty": (ONE_PER_DANGER, SHIFT),
            "favours": NOT_EMPTY,
            "hoard": Bounds(1, 9),
            "shrine_favours": Reference("classes"),
            "shrine_bonus": SHIFT,
        },
    },
    problems=_problems,
    adopt=_adopt,
    met_in=foes_for,
)
