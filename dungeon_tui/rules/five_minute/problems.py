"""What a pack may put in this ruleset's book."""

from collections.abc import Iterator

from attrs import evolve

from dungeon_tui.rules.core.atlas import Atlas
from dungeon_tui.rules.core.checks import (
    BY_DANGER,
    DANGER,
    KIN,
    NAME,
    ROOM,
    SHIFT,
    SOME,
    SPRITE,
    Added,
    Checks,
    Count,
    Id,
    Problem,
    Span,
    clashing_names,
    empty_rooms,
    following,
    idle_grounds,
    idle_spells,
)
from dungeon_tui.rules.five_minute.book import Book, Calling, Ground, Monster, Party, Recruit, Rooms, Spell, Trait
from dungeon_tui.rules.five_minute.magic import SPELLS
from dungeon_tui.rules.five_minute.rooms import denizen

_SCORE = Span(0, 20)


def _problems(book: Book, atlas: Atlas) -> Iterator[Problem]:
    yield from empty_rooms("foes", ((foe.rank, foe.boss) for foe in book.foes.values()))
    yield from idle_grounds(book.grounds, atlas)
    yield from clashing_names(("party", "ready"), (recruit.name for recruit in book.party.ready))
    yield from idle_spells({name: spell.works_as for name, spell in book.spells.items()}, SPELLS)


def _adopt(book: Book, added: Added) -> Book:
    """A copy of a spell follows its original's rules, and a copy of a class keeps its picture."""
    classes, new = dict(book.classes), added.get("classes", {})
    for name, original in new.items():
        classes[name] = evolve(
            classes[name], art=classes[name].art or (classes[original].art if original in new else original)
        )
    return evolve(book, classes=classes, spells=following(book.spells, added))


CHECKS = Checks[Book](
    limits={
        Calling: {
            "name": NAME,
            "spells": (Id("spells", once=True), Count(0, 10)),
            "pool": Span(0, 30),
            "reserve": _SCORE,
            "regenerate": Span(0, 9),
            "art": Id(SPRITE),
        },
        Spell: {"name": NAME, "cost": _SCORE, "amount": Span(1, 20)},
        Monster: {
            "name": NAME,
            "hp": Span(1, 99),
            "kin": Id(KIN),
            "danger": DANGER,
            "trait": Id("traits"),
            "lair": Id(ROOM),
            "art": Id(SPRITE),
        },
        Trait: {"name": NAME, "favours": Id("classes"), "bonus": SHIFT, "rises_to": _SCORE, "falls_to": _SCORE},
        Ground: {"name": NAME, "bars": Id("classes"), "favours": Id("classes"), "bonus": SHIFT},
        Recruit: {"name": NAME, "calling": Id("classes")},
        Party: {"ready": Count(1, 4), "best_stat": Span(1, 20)},
        Rooms: {
            "trap_penalty": (BY_DANGER, SHIFT),
            "favours": SOME,
            "hoard": Span(1, 9),
            "shrine_favours": Id("classes"),
            "shrine_bonus": SHIFT,
        },
    },
    problems=_problems,
    adopt=_adopt,
    met_in=lambda book, room: [denizen(book, room).kind],
)
