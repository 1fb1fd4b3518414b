"""What a pack may put in this ruleset's book."""

from collections.abc import Iterator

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
from dungeon_tui.rules.core.refusal import unknown
from dungeon_tui.rules.five_minute.book import Book, Calling, Ground, Monster, Party, Recruit, Rooms, Spell
from dungeon_tui.rules.five_minute.rooms import denizen

_SCORE = Span(0, 20)


def _problems(book: Book, atlas: Atlas) -> Iterator[Problem]:
    yield from empty_rooms("foes", book.foes.values())
    yield from idle_grounds(book.grounds, atlas)
    yield from clashing_names(("party", "ready"), (recruit.name for recruit in book.party.ready))
    rooms = [place.name for theme in atlas.themes.values() for place in theme.places]
    for kind, foe in book.foes.items():
        if foe.lair and foe.lair not in rooms:
            yield Problem(("foes", kind, "lair"), str(unknown("room", foe.lair, rooms)))


CHECKS = Checks[Book](
    limits={
        Calling: {
            "name": NAME,
            "fight": Span(1, 20),
            "save": Span(1, 20),
            "spells": (Id("spells"), Count(0, 10)),
            "pool": Span(0, 30),
            "reserve": _SCORE,
            "regenerate": Span(0, 9),
        },
        Spell: {"name": NAME, "cost": _SCORE},
        Monster: {
            "name": NAME,
            "defense": _SCORE,
            "save": _SCORE,
            "hp": Span(1, 30),
            "kin": Id(KIN),
            "danger": DANGER,
            "art": Id(SPRITE),
        },
        Ground: {"name": NAME, "bars": Id("classes"), "favours": Id("classes"), "bonus": SHIFT},
        Recruit: {"name": NAME, "calling": Id("classes")},
        Party: {"ready": Count(1, 4), "potions": _SCORE, "best_stat": Span(1, 20)},
        Rooms: {"trap_penalty": (BY_DANGER, SHIFT), "favours": SOME},
    },
    problems=_problems,
    met_in=lambda book, room: [denizen(book, room).kind],
)
