"""What a pack may put in the atlas."""

from collections import Counter
from collections.abc import Iterator

from attrs import evolve

from dungeon_tui.rules.core.atlas import Atlas, Slot, Theme
from dungeon_tui.rules.core.dungeon import DEPTH, LANES, Place, Role, Story
from dungeon_tui.rules.core.pack_checks import (
    DANGERS,
    FEATURE,
    KIN,
    LOOK,
    NOT_EMPTY,
    Bounds,
    Length,
    Limit,
    NewEntries,
    PackChecks,
    Problem,
    Reference,
)
from dungeon_tui.rules.core.story_choices import StoryChoice, StoryOutcome

_TITLE = Bounds(1, 40)
_PLACE: dict[str, Limit] = {"name": _TITLE, "door": Bounds(0, 40), "kin": Reference(KIN), "feature": Reference(FEATURE)}
_ENDS = (Role.ENTRANCE, Role.BOSS)


def _problems(atlas: Atlas, before: Atlas) -> Iterator[Problem]:
    for number, layout in enumerate(atlas.layouts, start=1):
        if len(layout) != DEPTH - 1:
            yield Problem(("layouts", number), f"needs {DEPTH - 1} bags, one for each depth before the boss")
    for name, bag in atlas.bags.items():
        if len(bag) < LANES:
            yield Problem(("bags", name), f"needs at least {LANES} rooms, to fill a depth")
        for role in (role for role in _ENDS if any(slot.role is role for slot in bag)):
            yield Problem(("bags", name), f"cannot hold the {role}, as a dungeon has just the one")
    # A later release may ship a door with the same words as a pack's, and that pack must still open.
    excused = {place.door for theme in before.themes.values() for place in theme.places}
    needed = _rooms_needed(atlas)
    for name, theme in atlas.themes.items():
        yield from (Problem(("themes", name, "places"), text) for text in _theme_problems(theme, needed, excused))


def _rooms_needed(atlas: Atlas) -> Counter[Role]:
    """How many rooms of each role a theme needs, so that no fork has the same door twice."""
    needed = Counter(_ENDS)
    for bag in atlas.bags.values():
        needed |= Counter(slot.role for slot in bag)
    return Counter({role: min(needed[role], LANES) for role in Role})


def _theme_problems(theme: Theme, needed: Counter[Role], excused: set[str]) -> Iterator[str]:
    if short := needed - Counter(place.role for place in theme.places):
        yield f"needs more rooms by role: {', '.join(f'{count} {role}' for role, count in short.items())}"
    doors: dict[str, Place] = {}
    for place in (place for place in theme.places if place.role is not Role.ENTRANCE):
        if not place.door:
            yield f"{place.name} needs a door"
        elif (other := doors.setdefault(place.door, place)) is not place and place.door not in excused:
            yield f"{place.name} has the same door as {other.name}"


def _adopt(atlas: Atlas, added: NewEntries) -> Atlas:
    themes = dict(atlas.themes)
    for name, original in added.get("themes", {}).items():
        if original and not themes[name].look:
            themes[name] = evolve(themes[name], look=themes[original].look or original)
    return evolve(atlas, themes=themes)


PACK_CHECKS = PackChecks[Atlas](
    limits={
        Atlas: {"layouts": (NOT_EMPTY, Reference("bags")), "story_bags": Reference("bags")},
        Theme: {"name": _TITLE, "look": Reference(LOOK), "places": Length(0, 500)},
        Place: _PLACE,
        Story: {**_PLACE, "choices": Length(1, 4)},
        StoryChoice: {"label": _TITLE, "needs": Bounds(0, 40)},
        StoryOutcome: {
            **dict.fromkeys(("harm", "heal", "fight"), Bounds(0, 3)),
            **dict.fromkeys(("gives", "takes"), (Length(0, 4), _TITLE)),
            "supplies": Bounds(-3, 3),
        },
        Slot: {"danger": Bounds(DANGERS[0], DANGERS[-1])},
    },
    problems=_problems,
    adopt=_adopt,
)
