"""MA14: stories in this game's terms, who gets a room's relic, the vigil, and the companies and trials."""

from fractions import Fraction

import pytest
from attrs import evolve

from dungeon_tui.rules.core.carried import Token
from dungeon_tui.rules.core.dungeon import Role
from dungeon_tui.rules.core.progress import Stage
from dungeon_tui.rules.core.story_choices import StoryChoice, StoryOutcome
from dungeon_tui.rules.might_mind_music.book import STATS
from dungeon_tui.rules.might_mind_music.crawl.party import company_party
from dungeon_tui.rules.might_mind_music.crawl.sheet_setting import required_stats
from dungeon_tui.rules.might_mind_music.state import House
from tests.rules.might_mind_music.parties import (
    BOOK,
    INSIDE,
    READY,
    H,
    T,
    before,
    chance,
    hero,
    holding,
    inside,
    party,
    rungs,
)

BRAM = hero(1, 1, 1)
PAIR = party(BRAM, evolve(BRAM, name="Ann"))


def story(state, test=None, **outcome):
    choice = StoryChoice(label="Try", test=test, success=StoryOutcome(**outcome), failure=StoryOutcome(harm=2))
    return inside(Role.STORY, state, choices=(choice,))


@pytest.mark.parametrize(("test", "coins"), [("body", 1), ("wits", 2), ("charm", 3)])
def test_each_test_is_a_throw_of_one_stat(test, coins):
    assert chance(story(party(hero(1, 2, 3)), test), "story 0 0") == 1 - Fraction(1, 2**coins)


def test_a_point_makes_a_test_sure_and_a_failure_costs_rungs():
    assert story(party(BRAM), "wits").take("story 0 0 sure").state.heroes[0].left.mind == 0
    assert rungs(story(party(BRAM), "wits").take("story 0 0", T)) == [2]


def test_healing_goes_to_the_worst_hurt_and_supplies_are_candle():
    walk = story(party(hero(1, rung=1), hero(1, rung=3)), heal=2, supplies=-2).take("story 0")
    assert (rungs(walk), walk.state.candle) == ([1, 1], INSIDE - 4)


@pytest.mark.parametrize(
    ("rung", "supplies", "detail"), [(1, 0, "Bram climbs 1 rung."), (0, 0, "Nothing."), (0, 1, "Gain 2 candle.")]
)
def test_healing_is_offered_only_to_a_party_that_is_hurt(rung, supplies, detail):
    walk = story(party(evolve(BRAM, rung=rung)), heal=2, supplies=supplies)
    assert walk.option("story 0").action.caption(BOOK, walk.state).detail == detail


@pytest.mark.parametrize(
    ("ending", "barred", "prompt"),
    [(None, "", "Fight, talk or sneak?"), ("victory", "this must be settled", "Fight or talk?")],
)
def test_nobody_sneaks_past_a_fight_that_has_an_ending(ending, barred, prompt):
    walk = story(party(BRAM), fight=1, ending=ending).take("story 0")
    assert (walk.option("sneak-by").barred, walk.asking.prompt) == (barred, prompt)


def test_a_story_can_come_to_blows():
    assert story(party(BRAM), fight=1).take("story 0").state.living_foes == [0]


@pytest.mark.parametrize(
    ("way", "stage", "says"),
    [("talk-down 0", Stage.RELIC, "The relic, but no other loot."), ("sneak-by 0", Stage.FORK, "No loot or relic")],
)
def test_peace_keeps_a_relic_and_sneaking_forgoes_it_and_each_says_so(way, stage, says):
    walk = inside(state=party(BRAM), relic=True)
    assert says in walk.option(way).action.caption(BOOK, walk.state).detail
    assert walk.take(way, H).progress.stage is stage


@pytest.mark.parametrize(("face", "stage"), [(H, Stage.RELIC), (T, Stage.FORK)])
def test_a_failure_at_a_hazard_forgoes_its_relic(face, stage):
    assert inside(Role.HAZARD, party(BRAM), relic=True).take("brave 0", face).progress.stage is stage


def blows_struck(walk):
    return sum(event.cue.startswith("npc-attack") for event in walk.events)


def test_a_keeper_strikes_three_times_and_gets_up_once():
    walk = inside(state=holding(party(hero(2)), vigil=True))
    assert blows_struck(walk.take("attack 0", T, T, T, T, T)) == 3
    assert walk.option("attack 0").action.caption(BOOK, walk.state).stakes[0].label == "wound"
    assert blows_struck(walk.take("attack 0 0 sure", T, T)) == 2  # its own blow, and one for its temper
    assert walk.take("attack 0 0 sure").state.living_foes == []


def lair(change):
    return inside(Role.BOSS, holding(party(BRAM), tokens=(Token("a bone", change),)), foes=("cofed", "rat"))


def test_what_a_token_does_to_the_boss():
    wounded = inside(Role.BOSS, holding(party(BRAM), tokens=(Token("a bone", "wounded"),)), foes=("kahreyn", "rat"))
    assert [foe.rung for foe in wounded.state.foes] == [1, 0]
    assert chance(lair("exposed"), "attack 0 0") == Fraction(1, 4)
    assert blows_struck(lair("slowed").take("attack 0 0", T)) == 0
    assert blows_struck(lair("roused").take("attack 0 0", T, *[T] * 5)) == 3


@pytest.mark.parametrize("company", BOOK.companies)
def test_the_builder_could_have_made_each_company(company):
    for member in company_party(BOOK, House(), company).heroes:
        assert sum(member.full[stat] for stat in STATS) == BOOK.party.points
        assert member.free_slots(BOOK) >= 0
        assert all(member.full[stat] for stat in required_stats(BOOK, member))


def test_the_first_of_four_companies_is_the_ready_party():
    assert (len(BOOK.companies), company_party(BOOK, House(), next(iter(BOOK.companies)))) == (4, READY)


def on_trial(name, state=PAIR, role=Role.FIGHT, **room):
    """At the door, with this trial alone in force."""
    walk = before(role, holding(state, trial=1), **room)
    walk.book = evolve(walk.book, trials={name: BOOK.trials[name]})
    walk.crawl = evolve(walk.crawl, book=walk.book)
    return walk


TRIALS = {
    "slim-pickings": lambda at: len(at(relic=True).enter().take("talk-down 0", H).asking.actions) == 2 + 1,
    "stage-fright": lambda at: chance(at(party(hero(1, 2)), foes=("ox",)).enter(), "cast 0") == Fraction(1, 2),
    "bookworms": lambda at: (
        at(party(BRAM, scrolls=("hex", "mend")), Role.BOSS, danger=3).enter().state.scrolls == ("hex",)
    ),
    "quick-recovery": lambda at: at().enter().take("attack 0", H, H).state.foes[0].openings == 0,
    "dirty-blades": lambda at: rungs(at(party(hero(0)), feature="ambush").enter(H)) == [2],
    "hard-breathing": lambda at: at(foes=("rat", "rat")).enter().take("attack 0 0 sure").state.candle == INSIDE - 2,
    "last-words": lambda at: at().enter().take("attack 0", H, T).state.heroes[0].points_spent == 1,
    "sore-loser": lambda at: (
        blows_struck(at(party(BRAM), Role.BOSS, foes=("rattler",)).enter().take("attack 0", H, T, T, T, T, T)) == 4
    ),
    "kept-waiting": lambda at: at(PAIR, Role.BOSS).enter().state.temper == 1,
    "encore": lambda at: (
        at(party(BRAM), Role.BOSS, foes=("rat", "rat")).enter().take("attack 0 1", H, T, T).state.living_foes == [0, 1]
    ),
}


def test_there_are_ten_trials():
    assert list(BOOK.trials) == list(TRIALS)


@pytest.mark.parametrize("name", TRIALS)
def test_each_trial_does_what_it_says(name):
    assert TRIALS[name](lambda *place, **room: on_trial(name, *place, **room))
