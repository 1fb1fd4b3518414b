"""What keeps a crawl moving: no idle questions, a sensible Enter, Fight on, and foes that bolt."""

import pytest
from attrs import evolve

from dungeon_tui.rules.core.dungeon import Role
from dungeon_tui.rules.crawler.written.attack import Attack
from dungeon_tui.rules.crawler.written.spells.damage import FireBall
from tests.rules.crawler.parties import BOOK, HIT, MISS, board, fight, foe, foe_hps, hero, party, walk

PALADIN = hero("paladin", "long-sword")
OLD_BOOK = evolve(BOOK, fights=evolve(BOOK.fights, brisk=False))


def facing(*heroes, foes=("dummy",), book=BOOK, **changes):
    game = walk(party(*heroes), foes=foes, book=book).enter()
    game.state = game.state.with_foe(0, **changes)
    return game


def test_smite_is_offered_only_if_the_least_damage_would_not_kill():
    assert foe_hps(facing(PALADIN).take("attack", *HIT, 1)) == [0]
    assert facing(PALADIN, hp=2).take("attack", *HIT).option("smite")


def test_a_table_and_an_older_save_are_still_asked():
    assert fight(PALADIN, foe(hp=1)).do(Attack(0, 0), *HIT).asking.prompt == "A hit. Smite?"
    assert facing(PALADIN, book=OLD_BOOK).take("attack", *HIT).option("smite")


@pytest.mark.parametrize(("armour", "offered"), [(3, True), (4, False)])
def test_aim_is_offered_only_if_a_hit_could_hurt(armour, offered):
    game = facing(hero("ranger", "dagger"), PALADIN, armour=armour)
    assert bool(game.take("attack", *MISS).option("aim")) is offered


def test_extra_missiles_are_offered_only_if_a_foe_could_outlive_the_rest():
    assert foe_hps(facing(hero("mage"), hp=8).take("magic-missile", 1, 1, 1, 1, 1)) == [0]
    assert facing(hero("mage"), hp=9).take("magic-missile", 1).option("extra")


def test_fire_ball_gives_no_warning_for_a_hero_who_perseveres():
    game = facing(PALADIN, hero("mage", row="back"))
    assert FireBall(1, "front").caption(BOOK, game.state).warning == "Burns Paladin too!"
    assert FireBall(1, "front").caption(BOOK, game.take("persevere").state).warning == ""


def test_a_surge_ends_unasked_when_the_crossbow_is_empty():
    game = facing(PALADIN, hero("ranger", "crossbow", row="back"), hp=50).take("action-surge 1")
    assert not game.take("attack 1", *HIT, 1).state.heroes[1].has_turn


@pytest.mark.parametrize("hopeless", [{"dexterity": 13}, {"armour": 12}])
def test_enter_passes_over_an_attack_that_can_do_nothing(hopeless):
    assert facing(PALADIN, foes=("dummy", "dummy"), **hopeless).asking.default.foe == 1
    assert facing(PALADIN, **hopeless).asking.default.verb == "wait"


def test_enter_does_not_walk_a_hero_onto_spines_that_would_fell_them():
    assert facing(evolve(PALADIN, hp=2), foes=("whirligig", "rat")).asking.default.foe == 1


def test_enter_sends_whoever_is_least_likely_to_fall_over_a_hazard():
    heroes = hero("mage", hp=12), hero("paladin", hp=11, armour="heavy")
    assert walk(party(*heroes), Role.HAZARD).enter().asking.default.hero == 1


def test_smite_is_not_offered_for_a_likely_kill_that_another_hero_could_finish():
    # A d12 takes 4 HP nine times in twelve, and 5 HP only eight.
    assert foe_hps(facing(PALADIN, hero("mage"), hp=4).take("attack", *HIT, 1)) == [3]
    assert facing(PALADIN, hero("mage"), hp=5).take("attack", *HIT).option("smite")
    assert facing(PALADIN, hero("mage"), hp=4, crowned=True).take("attack", *HIT).option("smite")


def test_missiles_are_not_offered_if_twos_would_win_and_another_hero_could_finish():
    assert foe_hps(facing(hero("mage"), PALADIN, hp=12).take("magic-missile", 1, 1, 1, 1, 1)) == [4]
    assert facing(hero("mage"), PALADIN, hp=13).take("magic-missile", 1).option("extra")


def test_fight_on_spends_nothing_goes_on_past_a_kill_and_stops_at_a_heavy_blow():
    game = facing(PALADIN, hero("ranger", "short-sword"), foes=("dummy", "ogre"), hp=5, dexterity=7)
    assert list(game.options)[-1] == "fight-on"
    game.take("fight-on", *HIT, 5, *HIT, 3, *MISS)
    assert (game.state.round, foe_hps(game), [one.adrenaline for one in game.state.heroes]) == (2, [0, 26], [9, 9])


@pytest.mark.parametrize(("hp", "rounds"), [(6, 1), (7, 3)])
def test_fight_on_goes_into_a_new_round_only_if_nobody_could_fall_in_it(hp, rounds):
    game = facing(hero("paladin", "long-sword", hp=hp), hp=50)  # The dummy's blow is a d6.
    warning = game.option("fight-on").action.caption(game.crawl.book, game.state).warning
    assert warning == ("Paladin could fall this round." if hp <= 6 else "")
    assert game.take("fight-on", *MISS * 2 * rounds).state.round == 1 + rounds


def test_fight_on_picks_a_foe_that_it_can_kill_over_a_weaker_one_in_armour_and_says_so():
    game = facing(hero("paladin", "long-sword"), foes=("shellback", "rat"), hp=5, armour=10)
    caption = game.option("fight-on").action.caption(BOOK, game.state)
    assert (caption.note, "Rat first" in caption.detail) == ("Paladin", True)


def last_to_act(*, hp=20, adrenaline=0, potions=0, foes=("dummy",), book=BOOK):
    fighter = hero("paladin", "long-sword", hp=hp, adrenaline=adrenaline, post="front")
    game = walk(party(fighter, hero("mage", hp=5, row="back"), potions=potions), foes=foes, book=book).enter()
    game.state = game.state.with_foe(0, hp=50)
    return game


def test_the_last_hero_attacks_the_last_foe_unasked_if_there_is_nothing_else_to_do():
    game = last_to_act().take("wait 1", *HIT, 7, *MISS)
    assert (foe_hps(game), game.state.round) == ([43], 2)


@pytest.mark.parametrize(
    "reason", [{"adrenaline": 1}, {"hp": 6, "potions": 1}, {"hp": 4}, {"foes": ("dummy", "dummy")}, {"book": OLD_BOOK}]
)
def test_the_last_hero_is_asked_if_there_is_anything_to_weigh(reason):
    assert last_to_act(**reason).take("wait 1").option("attack 0")


def test_the_last_foe_bolts_unless_more_are_coming():
    game = facing(PALADIN, foes=("dummy", "cutthroat")).take("attack", *HIT, 1)
    assert (game.state.round, board(game).foes[1].cards[1].lines[1][0].text) == (0, "fled")
    waiting = walk(party(PALADIN, hero("mage")), foes=("dummy", "cutthroat"), coming=("rat",)).enter()
    assert waiting.take("attack", *HIT, 1).state.living_foes == [1]


def test_every_foe_that_is_hard_to_hit_bolts_and_every_boss_is_braced():
    for monster in BOOK.foes.values():
        assert monster.knacks.braced is bool(monster.weakness)
        assert monster.knacks.bolts or monster.weakness or monster.dexterity < 9


def test_a_braced_boss_keeps_half_its_hp_through_the_first_round_only():
    game = facing(hero("mage", hp=99), hero("mage", name="Other", row="back"), foes=("lich",))
    assert foe_hps(game.take("fire-ball 1", *[6] * 8)) == [20]
    game.state = evolve(game.state, round=2)
    assert foe_hps(game.take("fire-ball 0", *[6] * 8)) == [0]
