"""A generated dungeon as an adventure, for an author to start from."""

import re
from collections import Counter

from attrs import evolve

from dungeon_tui.rules.core.adventures.model import Adventure, Exit, WrittenRoom
from dungeon_tui.rules.core.dungeon import Dungeon, Role, Room
from dungeon_tui.rules.core.story_choices import StoryChoice, StoryOutcome

_LONGEST_STEM = 28  # This leaves room in an id for a number.
_HAS_DANGER = (Role.FIGHT, Role.HAZARD, Role.PARLEY)


def as_adventure(dungeon: Dungeon) -> Adventure:
    """Its doors lead only onward. A choice is left out if no room before it gives the token that it needs."""
    ids = _room_ids(dungeon)
    tokens_before: list[set[str]] = [set() for _ in dungeon.rooms]
    rooms = {}
    for room in dungeon.rooms:
        held = tokens_before[room.id]
        choices = tuple(_with_only(held, choice) for choice in room.choices if choice.needs.casefold() in {"", *held})
        given = {token.casefold() for choice in choices for outcome in choice.outcomes for token in outcome.gives}
        for beyond in room.exits:
            tokens_before[beyond] |= held | given
        exits = tuple(Exit(to=ids[beyond], one_way=True) for beyond in room.exits)
        rooms[ids[room.id]] = evolve(_written(room), exits=exits, choices=choices)
    return Adventure(title=dungeon.name, look=dungeon.theme, vigil=dungeon.has_relics, rooms=rooms)


def _room_ids(dungeon: Dungeon) -> list[str]:
    """`The Ogre's Larder` is `ogres-larder`, and a second room of that name is `ogres-larder-2`."""
    used: Counter[str] = Counter()
    ids = []
    for room in dungeon.rooms:
        words = re.findall(r"[^\W\d_]+", re.sub("['’]|^(the|an?) ", "", room.name.casefold()))
        stem = "-".join(words)[:_LONGEST_STEM].rstrip("-") or "room"
        used[stem] += 1
        ids.append(stem if used[stem] == 1 else f"{stem}-{used[stem]}")
    return ids


def _written(room: Room) -> WrittenRoom:
    if room.role is Role.ENTRANCE:
        return WrittenRoom(name=room.name, text=room.text)
    return WrittenRoom(
        name=room.name,
        text=room.text,
        kind=room.role.value,  # type: ignore[arg-type]
        danger=room.danger if room.role in _HAS_DANGER or room.danger > 1 else None,
        kin=room.kin,
        feature=room.feature,
        relic=room.relic,
        loot=room.prize,
        door=room.door,
        hint=room.hint,
        art=room.art,
    )


def _with_only(held: set[str], choice: StoryChoice) -> StoryChoice:
    """The choice, taking no token that the party could not have."""

    def trimmed(outcome: StoryOutcome) -> StoryOutcome:
        return evolve(outcome, takes=tuple(token for token in outcome.takes if token.casefold() in held))

    return evolve(choice, success=trimmed(choice.success), failure=choice.failure and trimmed(choice.failure))
