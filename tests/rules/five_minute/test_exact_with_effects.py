"""The menu's odds and the solver's chances equal those of plain enumeration, whatever effects are in play."""

import random
from fractions import Fraction

import pytest
from attrs import evolve

from dungeon_tui.analysis import solver
from dungeon_tui.analysis.coach import _solve
from dungeon_tui.analysis.solver import Solver, TooLargeError
from dungeon_tui.rules.core.base_book import Effect, NamedEffects, Status
from dungeon_tui.rules.core.crawl import CrawlState
from dungeon_tui.rules.core.dungeon import Role
from dungeon_tui.rules.core.steps import StepContext
from dungeon_tui.rules.five_minute.solver_support import KNOWN_WORDS
from dungeon_tui.rules.five_minute.vocabulary import VOCABULARY
from tests.analysis.test_coach import brute_force, position
from tests.rules.five_minute.parties import BOOK, hero, holding, hps, lair, only, party, walk

RELICS = list(BOOK.relics)


def endings(room, action, faces=()):
    """The events and the chance of every way that the action's dice can fall, face by face."""
    context = StepContext(room.book, room.state)
    context.answer(action)
    for face in faces:
        context.answer((face,))
    if not context.steps:
        return [(context.events, Fraction(1, 6 ** len(faces)))]
    return [ending for face in range(1, 7) for ending in endings(room, action, (*faces, face))]


def enumerated(ways, stake):
    def figure(events):
        met = [event for event in events if stake.met_by(event)]
        return sum(getattr(event, stake.mean_of) for event in met) if stake.mean_of else bool(met)

    return sum(chance * figure(events) for events, chance in ways)


@pytest.mark.parametrize("first", range(0, len(RELICS), 5))
def test_the_odds_of_every_option_through_a_fight(first):
    chance = random.Random(first)
    relics = dict.fromkeys((*RELICS[first : first + 5], *chance.sample(RELICS, 1)))
    room = lair(holding(party("barbarian", "priest", "mage", potions=1), *relics), pool=5, hp=3, undead=True)
    while room.state.round and room.state.standing:
        legal = [action for action in room.asking.legal if action.verb != "fight-on"]
        for action in legal:
            stakes = action.caption(room.book, room.state).stakes
            ways = endings(room, action)
            assert room.odds(action) == {stake.label: enumerated(ways, stake) for stake in stakes}
        action = chance.choice([action for action in legal if action.verb not in ("flee", "cloud-of-smoke")])
        game = CrawlState(room.state, room.progress)
        room.state = room.crawl.advance(game, action, lambda dice: (chance.randint(1, 6),))[0].state


def assert_solved_exactly(room):
    value, game = brute_force(room.crawl), position(room).game
    solved = Solver(room.crawl, room.crawl.room(game))
    for action in room.asking.legal:
        assert solved.after(room.state, action) == value(room.crawl.advance(game, action)[0]), action.key


PAIR = party("thief", "barbarian", potions=1)
MAGE = party(hero("mage", reserve=0), "thief")


@pytest.mark.parametrize(
    ("state", "foe"),
    [
        (holding(party("thief", "barbarian", potions=2)), {"trait": "thieving"}),
        (holding(party("thief", "barbarian", potions=2), "bottle-sling", "hunting-horn"), {"hp": 3}),
        (holding(PAIR, "coffin-nail", "loaded-die"), {"hp": 3}),
        (holding(PAIR, "paper-crown", "last-candle", "red-cloak"), {}),
        (holding(MAGE, "drip-tray", "talking-skull"), {}),
        (holding(MAGE, "shaving-mirror"), {"defense": 0}),
        (holding(party("priest", "thief"), "passing-bell"), {}),
        (holding(PAIR, trial=10), {}),
    ],
)
def test_the_solver_agrees_with_brute_force_in_the_lair(state, foe):
    assert_solved_exactly(lair(state, pool=2, **{"hp": 2} | foe))


@pytest.mark.parametrize(
    ("state", "foe"),
    [
        (party("barbarian", hero("mage", reserve=0), potions=1), {"feature": "narrow", "trait": "thieving"}),
        (party(hero("mage", reserve=0), hero("thief", hp=0), "barbarian", potions=1), {}),
        (party("priest", "thief"), {"undead": True}),
    ],
)
def test_the_solver_agrees_with_brute_force_where_moves_are_made_unasked(state, foe):
    room = lair(state, pool=3, hp=2, **foe)
    room.book = evolve(room.book, rooms=BOOK.rooms)
    room.crawl = evolve(room.crawl, book=room.book)
    if cast := room.option("turn-undead"):
        room.do(cast.action, 1, 1, 1)
    assert_solved_exactly(room)


def with_house_rule(state, *effects, **statuses):
    book = only("goblin-squad")
    book = evolve(book, house_rules={"rule": NamedEffects(name="Rule", text="", effects=effects)}, statuses=statuses)
    return walk(state, Role.FIGHT, book=book).enter()


@pytest.mark.parametrize(
    "effect",
    [
        Effect(when="fight", if_=("potions-at-least 2",), then=("add 2",)),
        Effect(when="hero-hits", then=("gain-potions 2",)),
        Effect(when="fight", if_=("round 3",), then=("subtract 2",)),
        Effect(when="round-starts", if_=("round 3",), each="foe", then=("wound-foe 1",)),
        Effect(when="save", each="foe", then=("wound-foe 1",)),
    ],
    ids=lambda effect: " ".join((*effect.if_, *effect.then)),
)
def test_the_solver_agrees_with_brute_force_under_a_house_rule(effect):
    assert_solved_exactly(with_house_rule(party("thief", "thief", potions=2 if effect.if_ else 0), effect))


def test_a_poison_acts_with_no_code_and_the_solver_reads_a_status_that_is_not_yet_given():
    poison = Status(
        name="poisoned", text="", effects=(Effect(when="round-ends", if_=("round 3",), then=("harm-hero 1",)),)
    )
    bite = Effect(when="hero-hits", then=("make-hero poisoned",))
    room = with_house_rule(party("barbarian", "thief", potions=1), bite, poisoned=poison)
    assert_solved_exactly(room)
    assert hps(room.take("melee 0", 1).take("melee 1", 6).take("potion").take("melee 1", 6)) == [0, 0]


def test_a_fight_that_an_effect_lets_loop_is_left_to_sampling():
    room = with_house_rule(party("thief"), Effect(when="hero-would-fall", then=("prevent",)))
    assert _solve(position(room), room.asking.legal) == {}


def test_a_fight_that_was_too_large_is_solved_once_it_has_shrunk(monkeypatch):
    monkeypatch.setattr(solver, "MOST_POSITIONS", 3)
    room = lair(party("barbarian", "thief"), hp=3)
    solved = Solver(room.crawl, room.crawl.dungeon.rooms[1])
    with pytest.raises(TooLargeError):
        solved.best(room.state)
    assert solved.best(room.take("melee 0", 1, 6).take("melee 0", 1).state) == Fraction(5 - 1, 6)


def test_the_solver_knows_every_word():
    assert {
        *VOCABULARY.moments,
        *VOCABULARY.conditions,
        *VOCABULARY.outcomes,
        *VOCABULARY.number_changes,
    } == KNOWN_WORDS
