"""C1, C2 and C4, the builder and the formation, and the worst parties that they allow."""

import random

import pytest
from attrs import evolve

from dungeon_tui.play.common.rulebook import rules_of, search
from dungeon_tui.random_stream import RandomStream
from dungeon_tui.rules.core.steps import Ending, Roll
from dungeon_tui.rules.core.table_rules import Side
from dungeon_tui.rules.crawler.crawl.formation import Stand
from dungeon_tui.rules.crawler.crawl.party import (
    ChooseClass,
    Finish,
    PickWeapon,
    Recruit,
    RollHero,
    Wear,
    dismissal,
    not_ready_reason,
    ready_party,
)
from dungeon_tui.rules.crawler.state import Hero, House
from dungeon_tui.rules.crawler.table import TABLE_RULES
from dungeon_tui.rules.crawler.written.gear import must_suit_class
from dungeon_tui.rules.crawler.written.hero_rolls import SCORES, RollHp
from tests.bench import unsaved
from tests.rules.crawler.parties import BOOK, CRAWLER, bench, first, hero, party

STATS = 1, 1, 6, 6, 3, 4, 4, 5
MOST_DECISIONS = 1500


def builder():
    return bench(ready_party(BOOK, House()))


def dismiss_first(game):
    return game.do(dismissal(game.state, 0))


def test_modifiers():
    assert [BOOK.basics.modifier(score) for score in range(1, 14)] == [-3, -3, -2, -2, -1, -1, 0, 1, 1, 2, 2, 3, 3]


@pytest.mark.parametrize(("calling", "die"), [("paladin", 10), ("ranger", 8), ("cleric", 6), ("mage", 4)])
def test_hit_points_and_a_ready_made_hero_that_could_have_been_rolled(calling, die):
    assert first(bench(party(hero(calling, hp=1))).do(RollHp(0), die)).full_hp == 2 * die
    ready = Hero.from_book(BOOK, calling)
    face = (ready.mana - ready.intelligence if ready.mana else ready.adrenaline) - (ready.intelligence in (8, 9))
    assert (die < ready.hp <= 2 * die, 1 <= face <= 6, list(must_suit_class(BOOK, ready))) == (True, True, [])


def test_stats_come_before_the_class_and_hp_fixes_it():
    game = builder().do(RollHero(0), *STATS)
    assert (not_ready_reason(game.state), game.objection(RollHero(0))) == ("Bram needs HP", "no rerolls")
    bram = first(game.do(ChooseClass(0, "mage")).do(Finish(0), 3, 5))
    assert [getattr(bram, score) for score in SCORES] == [2, 12, 7, 9]
    assert (bram.hp, bram.mana, bram.adrenaline, bram.armour, not_ready_reason(game.state)) == (7, 15, 0, "none", "")
    assert game.objection(ChooseClass(0, "cleric")) == "HP is rolled"


def test_a_hero_who_is_called_back_keeps_their_rolls_and_their_name():
    game = builder().do(RollHero(0), *STATS).do(Finish(0), 1, 1)
    bram = first(game)
    rename = next(iter(game.ruleset.builder_options(game.book, dismiss_first(game).state)))
    assert game.objection(rename.with_text("bram")) == "there is already a bram"
    assert (game.do(Recruit(0)).state.heroes[-1], game.objection(RollHero(3))) == (bram, "no rerolls")


def test_someone_has_to_go():
    game = builder()
    for _ in range(3):
        dismiss_first(game)
    assert game.objection(dismissal(game.state, 0)) == "someone has to go"


def test_each_pick_not_taken_is_five_gold_and_cannot_be_farmed():
    game = builder()
    purse = game.state.gold
    assert (game.do(PickWeapon(0, 0, "")).do(PickWeapon(0, 1, "")).state.gold, first(game).weapons) == (purse + 10, ())
    assert game.do(PickWeapon(0, 1, "mace")).state.gold == purse + 5
    assert game.objection(PickWeapon(0, 0, "mace")) == "already picked"
    assert game.objection(PickWeapon(0, 0, "longbow")) == "a Paladin cannot use a longbow"
    assert dismiss_first(game).state.gold == purse


def test_a_pick_shows_the_chance_to_hit_and_to_be_hit():
    """A Goblin has Dexterity 7 and +2 to hit. 2d6 reach 3, 5, 6 and 7 in 35, 30, 26 and 21 throws of 36."""
    state = party(hero("paladin", "long-sword", dexterity=8, picks=("long-sword", "")), torches=())
    picks = Wear(0, "none"), Wear(0, "heavy"), PickWeapon(0, 1, "dagger"), PickWeapon(0, 1, "spear")
    assert [pick.caption(BOOK, state).note for pick in picks] == [
        "58% hit 72% struck",
        "58% hit 97% struck",
        "83% hit 72% struck",
        "58% hit 58% struck",
    ]


def test_the_formation_shows_reach_and_keeps_someone_in_front():
    game = builder().do(Stand(0, "back"))
    assert (first(game).row, game.objection(Stand(1, "back"))) == ("back", "someone must be in front")
    state = party(hero("ranger", "dagger"), hero("ranger", "longbow"), hero("mage"))
    notes = [Stand(*place).caption(BOOK, state).note for place in [(0, "front"), (0, "back"), (1, "back"), (2, "back")]]
    assert notes == ["hits their front", "hits nobody", "hits any foe", "spells only"]


def test_the_rulebook_names_everything_in_the_book():
    things = *BOOK.weapons.values(), *BOOK.specials.values(), *BOOK.spells.values()
    assert [thing.name for thing in things if not search(rules_of(CRAWLER), thing.name)] == []


WORST = {
    "no-weapons": [hero(calling) for calling in BOOK.classes],
    "all-twos": [hero(calling, "dagger", **dict.fromkeys(SCORES, 2)) for calling in BOOK.classes],
    "dagger-at-the-back": [hero("paladin"), hero("ranger", "dagger", row="back", post="back")],
    "dagger-at-the-back-alone": [hero("ranger", "dagger", row="back", post="back")],
    "harmless-in-plate": [hero("paladin", name=name, strength=2, dexterity=12, armour="heavy") for name in "ABCD"],
}


@pytest.mark.parametrize("heroes", WORST.values(), ids=WORST)
@pytest.mark.parametrize("at_random", [False, True], ids=["enter-alone", "random"])
def test_the_worst_parties_reach_an_ending(heroes, at_random):
    for seed in range(3):
        session, chance, dice = unsaved(CRAWLER, seed), random.Random(seed), RandomStream(str(seed), "test")
        crawl, decisions = session.crawl, 0
        game = evolve(session.game, state=evolve(session.game.state, heroes=tuple(heroes)))
        while not isinstance(asked := crawl.pending(game), Ending):
            if isinstance(asked, Roll):
                game, _ = crawl.advance(game, dice.roll(asked.dice))
            else:
                game, _ = crawl.advance(game, chance.choice(asked.legal) if at_random else asked.default)
                decisions += 1
                assert decisions < MOST_DECISIONS


def test_a_hero_at_a_table_shows_no_number_that_is_yet_to_be_rolled():
    table = bench(party())

    def shown():
        card = table.ruleset.board(BOOK, table.state, None).heroes[0]
        return [line[0].value for line in card.lines]

    table._give(TABLE_RULES.join(BOOK, Side.HERO, "Zoë", "mage", {"str": 7, "prof": 7, "int": 7}))
    seen = [shown()]
    for faces in ((5, 6), (1,), (2,)):
        table._give(faces)
        seen.append(shown())
    assert seen == [["?", "?", "?"], ["?", "?", 11], [5, "?", 11], [5, 9, 11]]


def test_a_foe_made_up_at_a_table_has_no_armour_unless_it_is_given_some():
    table = bench(party(hero("paladin")))
    for given in ({"hp": 9}, {"armour": 2}):
        table.do(TABLE_RULES.join(BOOK, Side.FOE, "Grok", "", given))
    assert [one.armour for one in table.state.foes] == [0, 2]
