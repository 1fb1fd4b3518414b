"""What a pack may put in the atlas."""

from collections import Counter
from collections.abc import Iterator

from attrs import evolve

from dungeon_tui.rules.core.atlas import Atlas, Slot, Theme
from dungeon_tui.rules.core.dungeon import DEPTH, LANES, THEME_ROLES, Place, Role, Story
from dungeon_tui.rules.core.errors import unknown_name
from dungeon_tui.rules.core.pack_checks import (
    DANGERS,
    FEATURE,
    KIN,
    LOOK,
    NOT_EMPTY,
    SPRITE,
    Bounds,
    KeyPath,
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
        if any(slot.role is Role.STORY for slot in bag):
            yield Problem(("bags", name), "cannot hold a story; name the bag in story_bags instead")
        if any(slot.role in (Role.EMPTY, Role.CORRIDOR) for slot in bag):
            yield Problem(("bags", name), "cannot hold an empty room or a corridor, which only an adventure has")
    # A later release may ship a door with the same words as a pack's, and that pack must still open.
    excused = {place.door for theme in before.themes.values() for place in theme.places}
    needed = _rooms_needed(atlas)
    for name, theme in atlas.themes.items():
        yield from (Problem(("themes", name, "places"), text) for text in _theme_problems(theme, needed, excused))
    yield from _story_door_problems(atlas, before)
    for name, story in atlas.stories.items():
        yield from (Problem(("stories", name, *one.key), one.text) for one in _story_problems(story, atlas))


def _rooms_needed(atlas: Atlas) -> Counter[Role]:
    """How many rooms of each role a theme needs, so that no fork has the same door twice."""
    needed = Counter(_ENDS)
    for bag in atlas.bags.values():
        needed |= Counter(slot.role for slot in bag)
    return Counter({role: min(needed[role], LANES) for role in THEME_ROLES})


def _theme_problems(theme: Theme, needed: Counter[Role], excused: set[str]) -> Iterator[str]:
    if short := needed - Counter(place.role for place in theme.places):
        roles = ", ".join(f"{count} {role}" for role, count in short.items())
        yield f"needs more rooms by role: {roles}; each needs a name, a text and (but for an entrance) its own door"
    doors: dict[str, Place] = {}
    for place in (place for place in theme.places if place.role is not Role.ENTRANCE):
        if place.role is Role.STORY:
            yield f"{place.name} cannot be a story, as stories belong to no theme; write it under [dungeon.stories]"
        elif not place.door:
            yield f"{place.name or 'a room'} needs a door"
        elif (other := doors.setdefault(place.door, place)) is not place and place.door not in excused:
            yield f"{place.name} has the same door as {other.name}"


def _story_door_problems(atlas: Atlas, before: Atlas) -> Iterator[Problem]:
    """A fork can hold any three stories, or a story and any theme's rooms, so no other room may have a story's door."""
    owners = {place.door: place.name for theme in atlas.themes.values() for place in theme.places}
    changed = dict(atlas.stories)
    for name, story in before.stories.items():
        if story.door == atlas.stories[name].door:
            owners[story.door] = changed.pop(name).name
    for name, story in changed.items():
        if not story.door:
            yield Problem(("stories", name), "needs a door")
        elif story.door in owners:
            yield Problem(("stories", name, "door"), f"is the door of {owners[story.door]} already")
        else:
            owners[story.door] = story.name


def _story_problems(story: Story, atlas: Atlas) -> Iterator[Problem]:
    if story.role is not Role.STORY:
        yield Problem(("role",), "can only be story; a room of another role belongs in a theme's places")
    if story.choices and all(choice.needs for choice in story.choices):
        yield Problem(("choices",), "every one needs a token, so a party with none could not go on")
    yield from choice_problems(story.choices)
    others = (other for other in atlas.stories.values() if other is not story)
    given = {token for other in others for token in other.tokens_given}
    for number, choice in enumerate(story.choices, start=1):
        asked_for: list[tuple[KeyPath, str]] = [(("needs",), choice.needs)] if choice.needs else []
        for key, outcome in _written_outcomes(choice):
            asked_for += [((key, "takes"), token) for token in outcome.takes]
        for path, token in asked_for:
            if token.casefold() not in given:
                text = str(unknown_name("token", token, sorted(given), lead="no other story gives the"))
                yield Problem(("choices", number, *path), text)


def choice_problems(choices: tuple[StoryChoice, ...]) -> Iterator[Problem]:
    """For a story in the atlas or in an adventure."""
    for number, choice in enumerate(choices, start=1):
        if choice.label and choice.label in (earlier.label for earlier in choices[: number - 1]):
            yield Problem(("choices", number, "label"), "is the same as an earlier choice's")
        if choice.test and not choice.failure:
            yield Problem(("choices", number), "has a test, so it needs a failure")
        if choice.failure and not choice.test:
            yield Problem(("choices", number), "has a failure, so it needs a test: body, wits or charm")
        for key, outcome in _written_outcomes(choice):
            if outcome.boss and not outcome.gives:
                yield Problem(("choices", number, key), "changes the boss, so it needs gives: the token that does it")


def _written_outcomes(choice: StoryChoice) -> tuple[tuple[str, StoryOutcome], ...]:
    return ("success", choice.success), ("failure", choice.failure or StoryOutcome())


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
        Story: {**_PLACE, "art": Reference(SPRITE), "choices": Length(1, 4)},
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
