"""What `check` says of routes, against a search of every state that a party can be in."""

import random

from dungeon_tui.rules.core.adventures.checks import problems
from dungeon_tui.rules.core.adventures.model import Adventure, Exit, WrittenRoom
from dungeon_tui.rules.core.adventures.warnings import warnings
from dungeon_tui.rules.core.story_choices import StoryChoice, StoryOutcome

TOKENS = "red", "blue"


def at_random(chance):
    def tokens(odds):
        return tuple(token for token in TOKENS if chance.random() < odds)

    def choice(number):
        outcome = StoryOutcome(
            gives=tokens(0.4), takes=tokens(0.1), ending="victory" if chance.random() < 0.1 else None
        )
        needs = chance.choice(TOKENS) if number and chance.random() < 0.2 else ""
        return StoryChoice(label=str(number), needs=needs, success=outcome)

    size, rooms = chance.randint(3, 6), {}
    pairs = {(chance.randrange(later), later) for later in range(1, size) for _ in range(chance.choice((1, 1, 2)))}
    for room in range(size):
        beyond = sorted(later for earlier, later in pairs if earlier == room)
        exits = tuple(Exit(to=str(to), needs=tokens(0.2), one_way=chance.random() < 0.15) for to in beyond)
        if room == size - 1:
            rooms[str(room)] = WrittenRoom(kind="boss")
        elif room and chance.random() < 0.5:
            rooms[str(room)] = WrittenRoom(exits=exits, choices=tuple(map(choice, range(chance.randint(1, 3)))))
        else:
            rooms[str(room)] = WrittenRoom(exits=exits, gives=tokens(0.25) if room else ())
    return Adventure(title="t", rooms=rooms)


def every_state(adventure):
    """Each state with those that follow it. A state is a room, the rooms cleared, the tokens and the open doors."""
    doors = {key: [] for key in adventure.rooms}
    for key, room in adventure.rooms.items():
        for one in room.exits:
            doors[key].append((one.to, one))
            if not one.one_way:
                doors[one.to].append((key, one))

    def after(here, cleared, held, opened):
        for beyond, door in doors[here]:
            ends, room = frozenset((here, beyond)), adventure.rooms[beyond]
            if ends not in opened and not held.issuperset(door.needs):
                continue
            now_open = opened | {ends} if door.needs else opened
            if beyond in cleared:
                yield beyond, cleared, held, now_open
            elif room.kind == "boss":
                yield "end", beyond
            else:
                outcomes = [one.success for one in room.choices if one.needs in ("", *held)] or [StoryOutcome()]
                for outcome in outcomes:
                    now_held = held - set(outcome.takes) | {*outcome.gives, *room.gives}
                    yield ("end", beyond) if outcome.ending else (beyond, cleared | {beyond}, now_held, now_open)

    states, left = {}, [("0", frozenset("0"), frozenset(), frozenset())]
    while left:
        if (state := left.pop()) not in states:
            states[state] = [] if state[0] == "end" else list(after(*state))
            left += states[state]
    return states


def can_be_stranded(states):
    hopeful = {state for state in states if state[0] == "end"}
    while more := {state for state in states.keys() - hopeful if not hopeful.isdisjoint(states[state])}:
        hopeful |= more
    return len(hopeful) < len(states)


def verdicts(count):
    chance = random.Random(1)
    for adventure in (at_random(chance) for _ in range(count)):
        found = list(problems(adventure))
        warned = not found and any("can reach no ending" in one.text for one in warnings(adventure))
        yield adventure, found, warned, every_state(adventure)


def test_check_agrees_with_a_search_of_every_state():
    stranding, caught, safe, cut_off = 0, 0, 0, 0
    for adventure, found, warned, states in verdicts(700):
        entered = {state[1] if state[0] == "end" else state[0] for state in states}
        for problem in found:
            if "cannot be reached" in problem.text:
                cut_off += 1
                assert problem.key[1] not in entered, adventure
            if "can never be had" in problem.text:
                token = problem.text.split()[0]
                assert not any(token in state[2] for state in states if state[0] != "end"), adventure
        if not found and can_be_stranded(states):
            stranding, caught = stranding + 1, caught + warned
        elif not found:
            safe += 1
            assert not warned, adventure
    assert min(stranding, safe, cut_off) > 10
    # Some strandings take two mishaps of different kinds, and the trials do not put those together.
    assert caught >= 0.9 * stranding
