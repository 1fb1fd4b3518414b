"""What may be a mistake in an adventure that is fit to play. Whether a party is stuck is judged as the crawl does."""

from collections.abc import Collection, Iterable, Iterator
from itertools import chain, islice

from attrs import evolve

from dungeon_tui.rules.core.adventures.mishaps import stranding_deeds
from dungeon_tui.rules.core.adventures.model import Adventure
from dungeon_tui.rules.core.adventures.tokens import PlacedOutcome, each_outcome, tokens_given, tokens_needed
from dungeon_tui.rules.core.adventures.walk import (
    MOST_TRIALS,
    Walk,
    ends_at_once,
    entries_of,
    layout_of,
    rooms_leading_to,
    yields,
)
from dungeon_tui.rules.core.carried import NOTHING_CARRIED, Carried, Token
from dungeon_tui.rules.core.dungeon import Dungeon, Role, Room
from dungeon_tui.rules.core.exploring import prospects
from dungeon_tui.rules.core.pack_checks import Problem
from dungeon_tui.rules.core.progress import Progress
from dungeon_tui.rules.core.story_choices import StoryChoice, StoryOutcome
from dungeon_tui.rules.core.wording import VERDICTS, some_of

MOST_OF_A_KIND = 15
_STUCK = "can reach no ending"


def warnings(adventure: Adventure) -> Iterator[Problem]:
    """The adventure must have no problems of its own, though its pack's sections may."""
    if not any(room.can_win for room in adventure.rooms.values()):
        yield Problem(("rooms",), "every ending is a defeat")
    strands = _Strandings(adventure)
    by_doors, by_outcomes = (list(islice(each, MOST_OF_A_KIND)) for each in (strands.by_doors(), strands.by_outcomes()))
    yield from [*by_doors, *(by_outcomes or strands.by_bad_luck())] or strands.by_several_mishaps()
    if MOST_OF_A_KIND in (len(by_doors), len(by_outcomes)):
        yield Problem(
            ("rooms",), f"there may be more ways to be stranded; the search stops at {MOST_OF_A_KIND} of a kind"
        )
    yield from _idle_tokens(adventure)
    yield from islice(_verdict_words(adventure), MOST_OF_A_KIND)
    for key, room in adventure.rooms.items():
        if room.role is Role.BOSS and room.relic:
            yield Problem(("rooms", key, "relic"), "clearing a boss room ends the crawl, so it is never offered")
        if room.role in (Role.EMPTY, Role.CORRIDOR) and (room.danger or room.kin):
            name = "danger" if room.danger else "kin"
            yield Problem(("rooms", key, name), f'a room of kind {room.role} has no use for it; add kind = "fight"?')
    shapeless = [key for key, room in adventure.rooms.items() if not room.rect]
    if 0 < len(shapeless) < len(adventure.rooms):
        yield Problem(("rooms",), f"no floor plan is drawn, for want of a rect in {some_of(shapeless)}")


def _verdict_words(adventure: Adventure) -> Iterator[Problem]:
    """Scripts know a crawl's last screen by these words. A crawl gives an author's with a small letter."""
    texts: dict[tuple[str, ...], list[str]] = {
        ("adventure",): [adventure.title, adventure.intro, adventure.victory, adventure.defeat]
    }
    for key, room in adventure.rooms.items():
        said = [room.name, room.text, room.door, room.hint, *room.gives, *(one.door for one in room.exits)]
        said += [choice.label for choice in room.choices]
        texts["rooms", key] = said + [text for outcome in room.outcomes for text in (outcome.text, *outcome.gives)]
    for path, said in texts.items():
        for word in VERDICTS:
            if any(word in text for text in said):
                yield Problem(path, f"a crawl keeps {word!r} for its result, so it will show yours as {word.lower()!r}")


def _idle_tokens(adventure: Adventure) -> Iterator[Problem]:
    """A token that changes the boss has done its work without being needed."""
    used = {use.folded for use in tokens_needed(adventure)}
    used |= {one.outcome.gives[0].casefold() for one in each_outcome(adventure) if one.outcome.boss}
    for use in tokens_given(adventure):
        if use.folded not in used:
            used.add(use.folded)
            yield Problem(use.key, f"nothing needs the token {use.token!r}")


class _Strandings:
    """Each trial has a party come straight to one door or outcome, and have nothing but good luck after it."""

    def __init__(self, adventure: Adventure) -> None:
        self._adventure, self._dungeon = adventure, layout_of(adventure)
        self._ids = {room.key: room.id for room in self._dungeon.rooms}
        self._spellings = {use.folded: use.token for use in tokens_needed(adventure)}
        self._walk = Walk(self._dungeon)
        self._endings = {room.id: ways for room in self._dungeon.rooms if (ways := _ways_to_end(room))}
        needs = {token for ways in self._endings.values() for way in ways for token in way}
        self._vital = self._walk.support(self._endings, needs)[1]  # the tokens that the walk used to come to them

    def by_doors(self) -> Iterator[Problem]:
        open_endings = [room for room, ways in self._endings.items() if set() in ways]
        safe = rooms_leading_to(open_endings, entries_of(self._dungeon, through_locks=False))
        doors = (
            (key, number, one)
            for key, room in self._adventure.rooms.items()
            for number, one in enumerate(room.exits, start=1)
            if one.one_way and self._ids[one.to] not in safe and not ends_at_once(self._dungeon.rooms[self._ids[key]])
        )
        reported: set[int] = set()
        for key, number, one in islice(doors, MOST_TRIALS):
            rooms, _ = self._walk.support([self._ids[key]], map(str.casefold, one.tokens_needed))
            beyond, held = self._ids[one.to], self._tokens_in(rooms)
            # Of several doors on the way into one trap, the first is the one to mend.
            if rooms.isdisjoint(reported) and (lacking := self._lacking(beyond, rooms, held)) is not None:
                reported.add(beyond)
                without = f" without {some_of(lacking)}" if lacking else ""
                text = f"a party that takes this one-way door to {one.to}{without} {_STUCK}"
                yield Problem(("rooms", key, "exits", number), text)

    def by_outcomes(self) -> Iterator[Problem]:
        outcomes = [placed for placed in each_outcome(self._adventure) if not placed.outcome.ending]
        # The trials are few, so they go first to what an ending is known to hang on.
        likely = [placed for placed in outcomes if self._forgoes(placed, self._vital)]
        others = (
            one for one in outcomes if not self._forgoes(one, self._vital) and self._forgoes(one, self._spellings)
        )
        for placed in islice(chain(likely, others), MOST_TRIALS):
            room, outcome = self._dungeon.rooms[self._ids[placed.room]], placed.outcome
            rooms, _ = self._walk.support([room.id], _folded([placed.choice.needs]))
            taken = _folded(outcome.takes) & self._spellings.keys()
            for token in taken:
                # The party can lose only a token that it could have fetched before it came here.
                fetching, _ = self._walk.support([], [token])
                rooms |= set() if room.id in fetching else fetching
            held = self._tokens_in(rooms - {room.id}) - _folded(outcome.takes) | _folded([*outcome.gives, *room.gives])
            if (lacking := self._lacking(room.id, rooms, held, cleared=room.id)) is None:
                continue
            lost = [token for token in lacking if token.casefold() in taken]
            how = f"loses {some_of(lost)}" if lost else f"goes without {some_of(lacking)}"
            if not lacking or (room.id in self._endings and not lost):
                how = "leaves this room's ending behind"
            deed = "fails at" if outcome is placed.choice.failure else "chooses"
            yield Problem(placed.key, f"a party that {deed} {placed.choice.label!r} {how}, and then {_STUCK}")

    def by_bad_luck(self) -> Iterator[Problem]:
        """No one outcome may strand a party, and yet several together can."""
        wanted = set(self._spellings)
        unlucky = evolve(self._dungeon, rooms=tuple(_at_its_worst(room, wanted) for room in self._dungeon.rooms))
        outlook = prospects(unlucky, Progress(), NOTHING_CARRIED)
        if outlook.can_end:
            return
        stories = [room for room in self._dungeon.rooms if room.id in outlook.rooms and room.choices]
        missed = {token: room.key for room in stories for token, _ in yields(room) if token in wanted - outlook.tokens}
        keys = [room.key for room in stories if _ways_to_end(room) or any(token in missed for token, _ in yields(room))]
        what = some_of([self._spellings[token] for token in missed]) or "an ending"
        yield Problem(("rooms",), f"a party can miss every chance of {what}, in {some_of(keys)}, and then {_STUCK}")

    def by_several_mishaps(self) -> Iterator[Problem]:
        if deeds := stranding_deeds(self._dungeon, self._spellings):
            yield Problem(("rooms",), f"a party that {some_of(deeds)}, in that order, {_STUCK}")

    def _forgoes(self, placed: PlacedOutcome, tokens: Collection[str]) -> bool:
        """Whether it passes up an ending, or leaves the party without one of these."""
        room, outcome = self._dungeon.rooms[self._ids[placed.room]], placed.outcome
        forgone = {token for token, _ in yields(room)} - _folded([*outcome.gives, *room.gives])
        return room.id in self._endings or any(token in tokens for token in forgone | _folded(outcome.takes))

    def _tokens_in(self, rooms: Iterable[int]) -> set[str]:
        return {token for room in rooms for token, _ in yields(self._dungeon.rooms[room])}

    def _lacking(self, here: int, passed: set[int], held: set[str], cleared: int | None = None) -> list[str] | None:
        """None if a party that stands `here` can still reach an ending, or else the tokens that would have let it."""
        dungeon = self._dungeon
        route = tuple(room for room in passed if room == cleared or room not in self._endings)
        ways_in = ((room, self._walk.rooms[room]) for room in passed)
        doors = (dungeon.passage(means.room, room) for room, means in ways_in if means)
        progress = Progress(room=here, route=route, opened=tuple(door.id for door in doors if door and door.needs))
        outlook = prospects(dungeon, progress, _carrying(held))
        if outlook.can_end:
            return None
        if not prospects(dungeon, progress, _carrying(self._spellings)).can_end:
            return []
        wanted = (token for room in sorted(outlook.rooms) for token in _tokens_wanted_in(dungeon, dungeon.rooms[room]))
        lacking = [token for token in dict.fromkeys(wanted) if token not in outlook.tokens]
        return [self._spellings[token] for token in [token for token in lacking if token in self._vital] or lacking]


def _folded(tokens: Iterable[str]) -> set[str]:
    return {token.casefold() for token in tokens if token}


def _carrying(tokens: Iterable[str]) -> Carried:
    return Carried(tokens=tuple(map(Token, tokens)))


def _tokens_wanted_in(dungeon: Dungeon, room: Room) -> list[str]:
    doors = (dungeon.passage(room.id, beyond) for beyond in room.exits)
    for_doors = [token for door in doors if door for token in door.needs]
    return sorted(_folded([*for_doors, *(choice.needs for choice in room.choices)]))


def _ways_to_end(room: Room) -> list[set[str]]:
    """What each way to end the crawl in this room needs."""
    if room.role is Role.BOSS:
        return [set()]
    choices = (choice for choice in room.choices if any(outcome.ending for outcome in choice.outcomes))
    return [_folded([choice.needs]) for choice in choices]


def _at_its_worst(room: Room, wanted: set[str]) -> Room:
    """A story with just the outcome that gives the least, of those that need no token and do not end the crawl."""
    going_on: list[StoryOutcome] = [
        outcome for choice in room.choices if not choice.needs for outcome in choice.outcomes if not outcome.ending
    ]
    if not going_on:
        return room
    worst = min(going_on, key=lambda outcome: len(_folded(outcome.gives) & wanted))
    return evolve(room, choices=(StoryChoice(label="", success=worst),))
