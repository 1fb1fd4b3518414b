"""Where an adventure's file names its tokens."""

from collections.abc import Iterator
from typing import NamedTuple

from dungeon_tui.rules.core.adventures.model import Adventure
from dungeon_tui.rules.core.pack_checks import KeyPath
from dungeon_tui.rules.core.story_choices import StoryChoice, StoryOutcome


class Use(NamedTuple):
    key: KeyPath
    token: str  # as it is spelt there

    @property
    def folded(self) -> str:
        return self.token.casefold()

    @property
    def room(self) -> str:
        return str(self.key[1])


class PlacedOutcome(NamedTuple):
    key: KeyPath
    room: str
    choice: StoryChoice
    outcome: StoryOutcome


def each_outcome(adventure: Adventure) -> Iterator[PlacedOutcome]:
    for key, room in adventure.rooms.items():
        for number, choice in enumerate(room.choices, start=1):
            for name, outcome in (("success", choice.success), ("failure", choice.failure)):
                if outcome:
                    yield PlacedOutcome(("rooms", key, "choices", number, name), key, choice, outcome)


def tokens_given(adventure: Adventure) -> Iterator[Use]:
    for key, room in adventure.rooms.items():
        yield from (Use(("rooms", key, "gives"), token) for token in room.gives if token)
    for placed in each_outcome(adventure):
        yield from (Use((*placed.key, "gives"), token) for token in placed.outcome.gives if token)


def tokens_needed(adventure: Adventure) -> Iterator[Use]:
    for key, room in adventure.rooms.items():
        for number, one in enumerate(room.exits, start=1):
            yield from (Use(("rooms", key, "exits", number, "needs"), token) for token in one.tokens_needed if token)
        for number, choice in enumerate(room.choices, start=1):
            if choice.needs:
                yield Use(("rooms", key, "choices", number, "needs"), choice.needs)


def tokens_asked_for(adventure: Adventure) -> Iterator[Use]:
    """Those that are needed, and those that are taken."""
    yield from tokens_needed(adventure)
    for placed in each_outcome(adventure):
        yield from (Use((*placed.key, "takes"), token) for token in placed.outcome.takes if token)
