"""FA8: a story's words in this ruleset's terms, and what its tokens do to the boss."""

from fractions import Fraction

import pytest
from attrs import evolve

from dungeon_tui.rules.core.carried import Carried, Token
from dungeon_tui.rules.core.dungeon import Role
from dungeon_tui.rules.core.story_choices import StoryChoice, StoryOutcome
from tests.rules.five_minute.parties import hero, hps, only, party, walk


def story(state, test=None, **outcome):
    choice = StoryChoice(label="Try", test=test, success=StoryOutcome(**outcome), failure=StoryOutcome(harm=1))
    leave = StoryChoice(label="Leave", success=StoryOutcome())
    return walk(state, Role.STORY, choices=(choice, leave)).enter()


@pytest.mark.parametrize(
    ("test", "sixths"), [("body", {1: 4, 0: 3, 2: 3}), ("wits", {2: 4, 0: 3, 1: 3}), ("charm", {0: 3})]
)
def test_who_may_take_each_test_and_at_what_odds(test, sixths):
    room = story(party("priest", "barbarian", "thief"), test)
    ways = [action for action in room.asking.legal if action.key.startswith("story 0")]
    assert [(way.hero, room.odds(way)["works"]) for way in ways] == [(one, Fraction(n, 6)) for one, n in sixths.items()]
    assert hps(room.do(ways[0], 6)).count(0) == 1


@pytest.mark.parametrize(
    ("outcome", "note", "standing", "potions"),
    [
        ({"harm": 1}, "a fall", [1, 0, 0, 0], 1),
        ({"harm": 3}, "a fall, lose 1 potion", [1, 0, 0, 0], 0),
        ({"heal": 1}, "revive 1", [1, 1, 0, 1], 1),
        ({"heal": 3}, "revive 2", [1, 1, 1, 1], 1),
        ({"supplies": 2}, "gain 1 potion", [1, 1, 0, 0], 2),
        ({"supplies": 3}, "gain 2 potions", [1, 1, 0, 0], 3),
        ({"supplies": -1}, "lose 1 potion", [1, 1, 0, 0], 0),
    ],
)
def test_an_outcome_does_what_its_note_says(outcome, note, standing, potions):
    room = story(party("barbarian", "thief", hero("priest", hp=0), hero("barbarian", hp=0), potions=1), **outcome)
    action = room.option("story 0").action
    assert action.caption(room.book, room.state).note == note
    assert (hps(room.do(action)), room.state.potions) == (standing, potions)


def test_a_price_needs_its_potions():
    assert story(party("thief"), supplies=-1).option("story 0").barred == "needs 1 potion"


def entered_with(change, role=Role.BOSS):
    state = evolve(party("thief", "priest"), carried=Carried(tokens=(Token("a token", change),)))
    return walk(state, role, book=only("goblin-squad", hp=3)).enter()


@pytest.mark.parametrize(("change", "defense", "hp"), [("wounded", 1, 2), ("exposed", 0, 3), ("roused", 1, 4)])
def test_a_token_changes_the_boss_and_no_other_foe(change, defense, hp):
    foes = [entered_with(change, role).state.foes[0] for role in (Role.BOSS, Role.FIGHT)]
    assert [(foe.defense, foe.hp) for foe in foes] == [(defense, hp), (1, 3)]


def test_a_slowed_boss_lets_one_miss_go():
    room = entered_with("slowed")
    assert hps(room.take("melee 1", 6)) == [1, 1]
    assert hps(room.take("melee 0", 6)) == [0, 1]
