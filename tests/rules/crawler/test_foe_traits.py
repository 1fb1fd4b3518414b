"""CA8: each trait, on a dummy with 20 HP that has no other."""

import pytest
from attrs import evolve, fields

from dungeon_tui.rules.core.dice import Dice
from dungeon_tui.rules.core.dungeon import Role, Room
from dungeon_tui.rules.core.progress import Stage
from dungeon_tui.rules.crawler.book import Knacks
from dungeon_tui.rules.crawler.crawl.encounters import band_for
from dungeon_tui.storage.shipped import content
from tests.rules.crawler.parties import BOOK, CRAWLER, DUMMY, HIT, MISS, board, first, foe_hps, hero, hps, party, walk

MAGE = hero("mage", "dagger")
ARCHER = hero("ranger", "longbow", row="back", adrenaline=0)
D8 = Dice(1, 8)


def meet(*heroes, foes=("odd",), monster=None, **knacks):
    odd = evolve(DUMMY, name="Odd", hp=20, knacks=Knacks(**knacks), **monster or {})
    others = {"odd": odd, "big": evolve(DUMMY, name="Big", hp=20), "far": evolve(DUMMY, name="Far", row="back")}
    return walk(party(*heroes), foes=foes, book=evolve(BOOK, foes=others)).enter()


def intent(game, foe=0):
    card = next(card for card in board(game).cards if card.id == f"foe-{foe}")
    return [tag.text for tag in card.lines[1]]


def test_a_leader_helps_the_others_to_hit_while_it_lives():
    game = meet(MAGE, foes=("odd", "big"), leads=2)
    assert (intent(game, 0), intent(game, 1)) == (["d6 at Mage", "58%"], ["d6 at Mage", "83%"])
    game.state = game.state.with_foe(0, hp=0)
    assert intent(game, 1) == ["d6 at Mage", "58%"]


def test_all_who_can_strike_where_a_commander_does():
    heroes = MAGE, hero("paladin", hp=30), ARCHER
    game = meet(*heroes, foes=("big", "far", "odd", "big"), monster={"hunts": "strongest"}, commands=True)
    assert [foe.mark for foe in game.state.foes] == [1, 1, 1, 1]


def test_a_hunter_of_mana_marks_the_fullest_caster_in_reach():
    heroes = hero("cleric", mana=3), hero("paladin"), hero("mage", row="back", mana=4)
    marks = [meet(*heroes, monster={"hunts": "mana", "row": row}, foes=("odd", "big")) for row in ("front", "back")]
    assert [game.state.foes[0].mark for game in marks] == [0, 2]


def test_a_guard_stops_arrows_but_not_missiles_until_it_dies():
    game = meet(MAGE, ARCHER, foes=("odd", "far"), guards=True)
    assert (game.option("attack 1 1"), game.option("magic-missile 0 1").barred) == (None, "")
    game = meet(MAGE, ARCHER, foes=("odd", "far", "big"), guards=True)
    game.state = game.state.with_foe(0, hp=0)
    assert not game.option("attack 1 1").barred


def test_a_mender_heals_the_worst_hurt_of_the_others_and_never_itself():
    game = meet(MAGE, foes=("odd", "big", "big"), mends=5)
    game.state = game.state.with_foe(0, hp=1).with_foe(1, hp=19).with_foe(2, hp=17)
    assert foe_hps(game.take("wait", *MISS * 3)) == [1, 19, 20]


def test_one_of_the_slain_is_raised_each_round_and_strikes_in_it():
    game = meet(MAGE, foes=("odd", "big", "big"), raises=4)
    game.state = game.state.with_foes((1, 2), hp=0)
    assert foe_hps(game.take("wait", *MISS)) == [20, 4, 0]
    assert hps(game.take("wait", *MISS, *HIT, 3)) == [17]


def test_a_weak_spot_ends_when_its_foe_dies_though_it_is_raised():
    game = meet(evolve(ARCHER, row="front", weak_spots=("Odd", "Big")), foes=("odd", "big"), raises=4)
    game.state = game.state.with_foe(1, hp=0)
    assert (foe_hps(game.take("wait", *MISS)), first(game).weak_spots) == ([20, 4], ("Odd",))


def test_regrowth_goes_on_until_fire():
    game = meet(MAGE, regrows=3).take("attack", *HIT, 4, *MISS)
    assert (foe_hps(game), board(game).cards[-1].tags[0].text) == ([19], "regrows 3")
    game.take("burning-hands", 1, 1, 2, *MISS)
    assert (foe_hps(game), board(game).cards[-1].tags) == ([15], ())


def test_a_pack_hits_harder_for_each_other_of_its_kind():
    game = meet(MAGE, foes=("odd", "odd", "odd", "big"), pack=2)
    assert intent(game)[0] == "d6+4 at Mage"
    assert hps(game.take("wait", *HIT, 1, *MISS * 3)) == [15]


@pytest.mark.parametrize(("hp", "left"), [(11, 19), (10, 14)])
def test_rage_begins_at_half_hp(hp, left):
    game = meet(MAGE, rages=5)
    game.state = game.state.with_foe(0, hp=hp)
    assert hps(game.take("wait", *HIT, 1)) == [left]


def test_spines_cost_a_hit_in_melee_through_any_armour_and_an_arrow_nothing():
    game = meet(hero("paladin", "dagger", armour="heavy", adrenaline=0), ARCHER, MAGE, spines=2)
    assert game.option("attack 0").action.caption(game.book, game.state).warning == "A hit costs you 2 HP."
    assert hps(game.take("attack 0", *HIT, 1).take("attack 1", *HIT, 1)) == [18, 20, 20]


def test_wards_count_against_spells_alone():
    game = meet(MAGE, MAGE, MAGE, wards=3).take("burning-hands 0", 2, 2, 2)
    assert foe_hps(game) == [17]
    assert foe_hps(game.take("magic-missile 1", 1).take("decline", 1, 2, 3, 4)) == [14]
    assert foe_hps(game.take("attack 2", *HIT, 4, *MISS)) == [10]


def test_a_piercing_blow_meets_no_armour():
    assert hps(meet(hero("paladin", armour="heavy"), pierces=True).take("wait", *HIT, 4)) == [16]


def test_a_heavy_blow_that_sweeps_is_rolled_against_each_of_the_row():
    game = meet(MAGE, hero("cleric"), ARCHER, monster={"heavy_blow": D8}, sweeps=True)
    game.take("wait 0").take("wait 1").take("wait 2", *MISS)
    assert intent(game)[0] == "d8 at front"
    assert hps(game.take("wait 0").take("wait 1").take("wait 2", *HIT, 8, *HIT, 3)) == [12, 17, 20]


def test_a_foe_that_opens_heavy_does_so_in_the_odd_rounds():
    game = meet(MAGE, monster={"heavy_blow": D8, "opens_heavy": True})
    assert [intent(game)[0], intent(game.take("wait", *MISS))[0]] == ["d8 at Mage", "d6 at Mage"]


def test_a_stunned_hero_loses_one_turn():
    game = meet(MAGE, ARCHER, stuns=True).take("wait 0").take("wait 1", *HIT, 1)
    assert (game.option("wait 0"), board(game).heroes[0].tags[0].text) == (None, "stunned")
    assert game.take("wait 1", *MISS).option("wait 0")


def test_a_side_effect_needs_the_blow_to_draw_blood():
    def struck(soak):
        game = meet(hero("cleric", armour="light", mana=5), drains=True, saps=2, snuffs=True)
        game.state = game.state.with_foe(0, hp=10)
        game.take("wait", *HIT, 4, soak)
        return foe_hps(game), first(game).mana, len(game.state.torches)

    assert (struck(1), struck(4)) == (([13], 3, 2), ([10], 5, 3))


def test_running_needs_no_roll_if_every_foe_is_slow():
    assert meet(MAGE, slow=True).take("flee").progress.stage is Stage.FORK
    assert meet(MAGE, foes=("odd", "big"), slow=True).odds(meet(MAGE).option("flee").action)["escape"] < 1


def test_every_trait_is_some_foe_s_and_is_in_the_rulebook():
    entry = next(rule for rule in content.rulebook(CRAWLER.id).entries if rule.id == "CA8")
    for trait in (one.name for one in fields(Knacks)):
        assert any(getattr(foe.knacks, trait) for foe in BOOK.foes.values()), trait
        assert f"{trait.title()}" in entry.addition


def test_each_boss_room_has_one_boss_and_no_two_bosses_fight_alike():
    places = [place for theme in content.atlas().themes.values() for place in theme.places if place.role is Role.BOSS]
    met = set()
    for place in places:
        rooms = (
            Room(role=place.role, name=place.name, kin=place.kin, text="", id=1, depth=7, lane=1, lot=lot)
            for lot in range(6)
        )
        (found,) = {band_for(BOOK, room) for room in rooms}
        met |= {BOOK.foes[kind] for kind in found.foes if BOOK.foes[kind].weakness}
    assert len({boss.knacks for boss in met}) == len({boss.art for boss in met}) == len(met) == 6
