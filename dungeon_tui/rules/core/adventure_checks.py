"""What an adventure's file may hold."""

from collections.abc import Iterator

from dungeon_tui.rules.core import atlas_checks
from dungeon_tui.rules.core.adventure import Adventure, Exit, WrittenRoom
from dungeon_tui.rules.core.errors import unknown_name
from dungeon_tui.rules.core.pack_checks import (
    DANGERS,
    FEATURE,
    KIN,
    LOOK,
    SPRITE,
    Bounds,
    Length,
    LimitsByClass,
    Problem,
    Reference,
)
from dungeon_tui.rules.core.story_choices import StoryChoice, StoryOutcome

MOST_ROOMS = 2000
MOST_DOORS = 50  # of one room
MOST_FOES = 5  # No more fit the screen.
PLAN_REACH = 1000  # how far from 0 a cell may lie, each way

_NAME = Bounds(0, 60)
_PROSE = Bounds(0, 2000)
_TOKENS = (Length(0, 20), Bounds(1, _NAME.most))
_ON_THE_PLAN = Bounds(-PLAN_REACH, PLAN_REACH)
_CELLS = (Length(0, 20_000), _ON_THE_PLAN)

LIMITS: LimitsByClass = {
    Adventure: {
        "title": Bounds(1, 80),
        "author": Bounds(0, 80),
        **dict.fromkeys(("intro", "victory", "defeat"), _PROSE),
        "look": Reference(LOOK),
        "start": Reference(),
        **dict.fromkeys(("water", "columns"), _CELLS),
        "rooms": Length(0, MOST_ROOMS),
    },
    WrittenRoom: {
        **dict.fromkeys(("name", "door"), _NAME),
        **dict.fromkeys(("text", "secret"), _PROSE),
        "danger": Bounds(DANGERS[0], DANGERS[-1]),
        "kin": Reference(KIN),
        "feature": Reference(FEATURE),
        "foes": Length(0, MOST_FOES),
        "gives": _TOKENS,
        "relic": Reference("relics"),
        "art": Reference(SPRITE),
        "exits": Length(0, MOST_DOORS),
        "choices": Length(0, 8),
        "rect": _ON_THE_PLAN,
        "number": Bounds(0, 8),
    },
    Exit: {"to": (Reference(), Bounds(1, 80)), "door": _NAME, "needs": _NAME, "at": _ON_THE_PLAN},
    StoryChoice: {"label": Bounds(1, _NAME.most), "needs": _NAME},
    StoryOutcome: {
        **atlas_checks.PACK_CHECKS.limits[StoryOutcome],
        "text": _PROSE,
        **dict.fromkeys(("gives", "takes"), _TOKENS),
        "relic": Reference("relics"),
    },
}


def problems(adventure: Adventure) -> Iterator[Problem]:
    if not adventure.rooms:
        yield Problem(("rooms",), "there are none; write one as [rooms.hall]")
    if adventure.start and adventure.start not in adventure.rooms:
        yield Problem(("adventure", "start"), str(unknown_name("room", adventure.start, adventure.rooms)))
    for key, room in adventure.rooms.items():
        for number, one in enumerate(room.exits, start=1):
            if one.to not in adventure.rooms:
                yield Problem(("rooms", key, "exits", number), str(unknown_name("room", one.to, adventure.rooms)))
