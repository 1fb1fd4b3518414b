"""The limits on each value in an adventure's file. docs/adventures.md states them."""

from dungeon_tui.rules.core import atlas_checks
from dungeon_tui.rules.core.adventures.model import Adventure, Exit, WrittenRoom
from dungeon_tui.rules.core.pack_checks import (
    DANGERS,
    FEATURE,
    KIN,
    LOOK,
    SPRITE,
    Bounds,
    Length,
    LimitsByClass,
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
    Exit: {"to": (Reference(), Bounds(1, 80)), "door": _NAME, "needs": (_TOKENS[0], _NAME), "at": _ON_THE_PLAN},
    StoryChoice: {"label": Bounds(1, _NAME.most), "needs": _NAME},
    StoryOutcome: {
        **atlas_checks.PACK_CHECKS.limits[StoryOutcome],
        "text": _PROSE,
        **dict.fromkeys(("gives", "takes"), _TOKENS),
        "relic": Reference("relics"),
    },
}
