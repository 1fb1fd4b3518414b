"""The companies are legal, each trial has its twist, and a story is told in this game's terms."""

from fractions import Fraction

import pytest
from attrs import evolve

from dungeon_tui.rules.core.carried import Carried
from dungeon_tui.rules.core.dungeon import Role
from dungeon_tui.rules.core.relics import SetOut
from dungeon_tui.rules.core.story_choices import StoryChoice, StoryOutcome
from dungeon_tui.rules.crawler.crawl.party import company_party, ready_party
from dungeon_tui.rules.crawler.moments import WORDS
from dungeon_tui.rules.crawler.state import House
from dungeon_tui.rules.crawler.written.attack import Attack
from dungeon_tui.rules.crawler.written.foe_attacks import FoeAttack
from dungeon_tui.rules.crawler.written.gear import must_suit_class
from dungeon_tui.rules.crawler.written.light import darkness
from dungeon_tui.rules.crawler.written.rounds import NextRound
from dungeon_tui.rules.crawler.written.spells.aid import HealingWord, Resistance
from tests.rules.crawler.parties import BOOK, HIT, fight, first, foe, foe_hps, hero, hps, party, walk

HP = {"paladin": (11, 20), "ranger": (9, 16), "cleric": (7, 12), "mage": (5, 8)}
CLERIC = hero("cleric", "spear")


@pytest.mark.parametrize("company", BOOK.companies)
def test_every_hero_could_have_been_rolled(company):
    for one in company_party(BOOK, House(), company).heroes:
        assert all(2 <= score <= 12 for score in (one.strength, one.dexterity, one.proficiency, one.intelligence))
        assert HP[one.calling][0] <= one.hp <= HP[one.calling][1]
        points = one.mana - one.intelligence if one.calling in ("cleric", "mage") else one.adrenaline
        assert 1 <= points - BOOK.basics.modifier(one.intelligence) <= 6
        assert (list(must_suit_class(BOOK, one)), len(one.picks)) == ([], 2)


def test_the_first_company_is_the_ready_party():
    assert company_party(BOOK, House(), next(iter(BOOK.companies))) == ready_party(BOOK, House())


def on_trial(name, *heroes, foes=()):
    played = fight(party(*heroes).with_carried(Carried(trial=1)), *foes)
    played.book = evolve(BOOK, trials={name: BOOK.trials[name]})
    return played


def test_the_trials_that_change_a_number():
    played = on_trial("short-wicks", CLERIC)
    assert darkness(played.book, played.state, "back") == -1
    played = on_trial("picked-over", CLERIC)
    assert WORDS.relic_choices.value(played.book, played.state, 3) == 2
    played.state = evolve(played.state, potions=1)
    assert played.do(SetOut(WORDS, vigil=False)).state.potions == 0
    played = on_trial("thin-air", CLERIC, hero("mage")).do(Resistance(0, 0)).do(Resistance(1, 1))
    assert [one.mana for one in played.do(NextRound()).do(Resistance(0, 0)).state.heroes] == [18, 20]


def test_the_trials_that_answer_a_kill():
    pair = foe(hp=1), foe("Kin")
    assert hps(on_trial("last-words", CLERIC, foes=pair).do(Attack(0, 0), *HIT, 1)) == [18]
    assert hps(on_trial("next-of-kin", CLERIC, foes=pair).do(Attack(0, 0), *HIT, 1).do(FoeAttack(1, 0), *HIT, 1)) == [
        18
    ]
    played = on_trial("encore", CLERIC, foes=[foe(kind="wyrm", hp=1, full_hp=42)]).do(Attack(0, 0), *HIT, 1)
    assert (foe_hps(played), played.state.round) == ([5], 1)


def test_the_trials_that_answer_a_blow_or_a_round():
    assert first(on_trial("ringing-ears", evolve(CLERIC, hp=1)).do(FoeAttack(0, 0), *HIT, 1)).mana == 15
    played = on_trial("rusty-blades", CLERIC).do(FoeAttack(0, 0), *HIT, 6).do(NextRound())
    assert (hps(played), hps(played.do(HealingWord(0, 0), 1).do(NextRound()))) == ([11], [12])
    assert foe_hps(on_trial("field-dressings", CLERIC, foes=[foe(hp=5, full_hp=30)]).do(NextRound())) == [6]
    played = on_trial("short-tempers", hero("cleric", hp=30), foes=[foe(), foe("Kin", hp=5, full_hp=30)])
    blows = []
    for _ in range(3):
        blows += [hps(played)[0] - hps(played.do(FoeAttack(index, 0), *HIT, 1))[0] for index in (0, 1)]
        played.do(NextRound())
    assert blows == [1, 1, 7, 1, 7, 5]


def test_a_story_is_a_test_of_a_score_with_harm_that_armour_does_not_stop():
    choice = StoryChoice(
        label="Lift", test="body", success=StoryOutcome(supplies=2, heal=1), failure=StoryOutcome(harm=2)
    )
    heroes = hero("mage"), hero("paladin", strength=10, armour="heavy", hp=12, full_hp=20)

    def story():
        return walk(party(*heroes), Role.STORY, choices=(choice,)).enter()

    game = story()
    assert game.odds(game.option("story 0 1").action) == {"works": Fraction(30, 36), "falls": Fraction(6, 36) / 36}
    assert hps(story().take("story 0 1", 2, 2, 3, 4)) == [20, 5]
    assert (hps(game.take("story 0 1", 2, 3)), game.state.gold) == ([20, 15], 6)
