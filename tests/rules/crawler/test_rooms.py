"""Each kind of room, what a crawl adds to a fight, and the uses of the spells that need a dungeon."""

import pytest
from attrs import evolve

from dungeon_tui.rules.core.dungeon import Role
from dungeon_tui.rules.core.progress import Stage
from dungeon_tui.rules.core.steps import Ending
from dungeon_tui.rules.core.views import Torches
from dungeon_tui.rules.crawler.book import NO_KNACKS
from dungeon_tui.rules.crawler.written.light import darkness
from dungeon_tui.storage.shipped import content
from tests.rules.crawler.parties import BOOK, CRAWLER, HIT, MISS, board, first, foe_hps, hero, hps, party, walk

MAGE, CLERIC = hero("mage"), hero("cleric")
HURT = hero("mage", hp=5, full_hp=20, intelligence=8)
BLESSED, CURSED = 0, 97  # lots


def test_the_foes_strike_when_every_hero_has_acted_and_a_round_follows():
    game = walk(party(MAGE, CLERIC), foes=("dummy", "dummy")).enter().take("wait 0")
    marks = [one.mark for one in game.state.foes]
    game.take("wait 1", *HIT, 2, *HIT, 5)
    assert ([hps(game)[mark] for mark in marks], game.state.round) == ([18, 15], 2)


def test_a_card_shows_the_next_blow_and_a_hunter_marks_the_weakest():
    game = walk(party(CLERIC, HURT), foes=("stalker",)).enter()
    assert [tag.text for tag in board(game).cards[-1].lines[1]] == ["d6 at Mage", "58%"]


def test_a_won_fight_pays_once_and_a_prize_adds_to_it():
    game = walk(party(MAGE, torches=()), danger=2, prize=True).enter().take("attack", *HIT).take("light")
    assert (game.state.gold, game.state.potions, game.state.torches) == (5, 1, (5,))


def test_reinforcements_come_in_round_three_unless_the_door_is_held():
    game = walk(party(MAGE), coming=("dummy",)).enter()
    assert "1 more due in round 3" in game.asking.prompt
    assert foe_hps(game.take("wait", *MISS)) == [1]
    assert foe_hps(game.take("wait", *MISS)) == [1, 1]
    held = walk(party(MAGE), coming=("dummy",)).enter().take("hold-portal 0 ahead", *MISS).take("wait", *MISS)
    assert (foe_hps(held), held.state.round) == ([1], 3)


def test_the_fight_turns_from_the_fifth_round():
    game = walk(party(MAGE)).enter()
    for _ in range(4):
        game.take("wait", 3, 3)
    assert hps(game.take("wait", 3, 3, 1)) == [18]
    assert hps(game.take("wait", 2, 3, 1)) == [15]


def test_a_boss_announces_a_heavy_blow_every_second_round_and_its_death_wins():
    game, wyrm = walk(party(MAGE), Role.BOSS, foes=("wyrm",)).enter(), BOOK.foes["wyrm"]
    blows = [game.state.foes[0].damage, game.take("wait", *MISS).state.foes[0].damage]
    assert board(game).cards[-1].tags[0].text == "heavy"
    assert [*blows, game.take("wait", *MISS).state.foes[0].damage] == [wyrm.damage, wyrm.heavy_blow, wyrm.damage]
    assert walk(party(MAGE), Role.BOSS).enter().take("attack", *HIT).asking == Ending(won=True)


def test_fleeing_leads_back_to_the_fork_and_the_foes_recover():
    game = walk(party(MAGE), foes=("dummy", "dummy")).enter().take("attack", *HIT, *MISS).take("flee", *MISS)
    assert (game.progress.stage, game.progress.route, game.state.gold) == (Stage.FORK, (0,), 0)
    assert foe_hps(game.enter()) == [1, 1]


def test_pursuers_strike_first_and_killing_them_earns_no_loot():
    game = walk(party(MAGE), prize=True).enter().take("flee", *HIT, *HIT, 4)
    assert (hps(game), game.state.round) == ([16], 2)
    assert (game.take("attack", *HIT).state.gold, game.state.potions) == (0, 0)


def test_heroes_go_back_to_their_posts_after_a_room():
    game = walk(party(hero("mage", post="front"), hero("cleric", row="back", post="back"))).enter()
    game.take("swap 0 1").take("attack 1", *HIT).take("leave")
    assert [one.row for one in game.state.heroes] == ["front", "back"]


def test_a_harder_band_is_a_foe_short_near_the_entrance():
    def met(danger):
        return [one.name for one in walk(party(MAGE), foes=("stalker", "dummy"), danger=danger).enter().state.foes]

    assert (met(1), met(2)) == (["Stalker", "Dummy"], ["Dummy"])


def test_ground():
    def at(feature, *faces):
        return walk(party(MAGE, hero("cleric", "sling", row="back"), torches=(5, 2, 4)), feature=feature).enter(*faces)

    def sums(game):
        return [game.option(f"attack {who}").action.caption(BOOK, game.state).detail.split(",")[0] for who in (0, 1)]

    assert sums(at("low")) == ["2d6 -1 low roof vs 7", "2d6 vs 7"]
    assert sums(at("narrow")) == ["2d6 vs 7", "2d6 -1 narrow vs 7"]
    assert darkness(BOOK, at("shadows").state, "back") == -1
    assert at("water").state.torches == (5, 4)
    assert hps(at("ambush", *HIT, 3)) == [17, 20]


@pytest.mark.parametrize(
    ("torches", "penalty", "light"), [((), "melee -2 ranged -5", 0), ((2,), "ranged -3", 0.4), ((3, 2, 1), "", 1)]
)
def test_the_board_shows_the_dark(torches, penalty, light):
    shown = board(walk(party(MAGE, torches=torches)))
    assert (shown.supplies[0], shown.light) == (Torches(torches, penalty), pytest.approx(light))


def test_a_hazard_attacks_whoever_goes_first():
    state = party(MAGE, hero("ranger", dexterity=10, armour="light"))
    assert hps(walk(state, Role.HAZARD).enter().take("cross 1", 3, 4)) == [20, 20]
    game = walk(state, Role.HAZARD, prize=True, feature="water").enter().take("cross 1", 4, 4, 5, 1)
    assert (hps(game), game.progress.route, game.state.potions, game.state.torches) == ([20, 12], (0, 1), 1, (4, 4, 4))


def test_a_parley_is_a_bribe_a_bargain_or_a_fight():
    def parley(gold=0):
        return walk(party(hero("mage", intelligence=10), gold=gold), Role.PARLEY).enter()

    assert parley(2).option("bribe").barred == "needs 4 gold, has 2"
    for game, gold in (
        (parley(5).take("bribe"), 1),
        (parley().take("bargain", 1, 2), 0),
        (parley().take("pick-fight").take("attack", *HIT).take("leave"), 3),
    ):
        assert (game.state.gold, game.state.potions, game.progress.stage) == (gold, 1, Stage.FORK)
    soured = parley().take("bargain", 1, 1, *HIT, 3)
    assert hps(soured) == [17]
    assert foe_hps(soured.take("flee", *MISS).enter()) == [1]


@pytest.mark.parametrize(("difficulty", "left"), [("easy", 18), ("normal", 16), ("hard", 13)])
def test_the_difficulty_shifts_a_foe_s_damage(difficulty, left):
    assert hps(walk(party(MAGE), book=content.book(CRAWLER, difficulty)).enter().take("wait", *HIT, 4)) == [left]


def test_a_camp_heals_a_hit_die_once_and_risks_an_ambush():
    quiet = walk(party(HURT, CLERIC), Role.CAMP).enter().take("rest", 4, 4, 4)
    assert (hps(quiet), quiet.progress.stage) == ([10, 20], Stage.FORK)
    ambushed = walk(party(HURT), Role.CAMP).enter().take("rest", 4, 4, 5, *HIT, 3)
    assert hps(ambushed) == [7]
    assert ambushed.take("attack", *HIT).option("rest") is None


def test_alarm_turns_the_ambush_into_a_free_round():
    game = walk(party(HURT), Role.CAMP).enter().take("alarm", 4, *HIT).take("wait")
    assert (hps(game), game.state.round, first(game).mana) == ([10], 2, 20)  # The rest gave back the Alarm's mana.


@pytest.mark.parametrize(("rest_mana", "barred"), [(4, ""), (0, "nobody is hurt")])
def test_a_rest_gives_mana_even_if_nobody_is_hurt_but_not_in_an_older_save(rest_mana, barred):
    book = evolve(BOOK, rooms=evolve(BOOK.rooms, rest_mana=rest_mana))
    game = walk(party(evolve(hero("mage"), mana=2)), Role.CAMP, book=book).enter()
    assert game.option("rest").barred == barred
    if not barred:
        assert first(game.take("rest", *MISS)).mana == 2 + 4 + 1  # The last is for leaving unharmed.


def test_the_pedlar_sells_what_he_has_for_gold():
    game = walk(party(hero("mage", mana=1, full_mana=9), torches=(), gold=20), Role.PEDLAR).enter()
    game.take("buy torch").take("buy potion").take("buy mana")
    assert (game.state.gold, game.state.torches, game.state.potions, first(game).mana) == (7, (5,), 1, 5)
    assert game.option("buy mana").barred == "sold out"
    assert game.take("buy potion").take("buy torch").option("buy torch").barred == "needs 2 gold, has 0"


@pytest.mark.parametrize(
    ("lot", "nature", "mana", "adrenaline"), [(BLESSED, "blessed", 14, 5), (CURSED, "cursed", 1, 0)]
)
def test_detect_magic_tells_a_blessed_shrine_from_a_cursed_one(lot, nature, mana, adrenaline):
    heroes = hero("mage", mana=5, full_mana=20), hero("ranger", adrenaline=2, full_adrenaline=9)
    game = walk(party(*heroes), Role.SHRINE, lot=lot).enter()
    assert game.option("pray").action.caption(BOOK, game.state).note == "blessed or cursed?"
    assert game.take("detect-magic").option("pray").action.caption(BOOK, game.state).note == nature
    game.take("pray")  # the spell cost 1 mana, and a clean room gives 1 back
    assert (first(game).mana, game.state.heroes[1].adrenaline, game.progress.stage) == (mana, adrenaline, Stage.FORK)


def test_detect_magic_finds_what_a_cache_hides_once():
    game = walk(party(MAGE), Role.CACHE).enter()
    assert (game.state.gold, game.state.potions) == (6, 0)
    assert (game.take("detect-magic").state.potions, game.option("detect-magic")) == (1, None)


def test_a_found_weapon_goes_to_one_who_can_use_it_in_place_of_its_like():
    game = walk(party(MAGE, hero("cleric", "mace", "sling")), Role.CACHE, lot=3).enter()
    assert game.option("take-weapon 0") is None
    assert (game.take("take-weapon 1").state.heroes[1].weapons, game.option("take-weapon")) == (
        ("crossbow", "mace"),
        None,
    )


def test_speak_with_dead_maps_the_rooms_ahead_and_costs_the_boss_armour():
    game = walk(party(CLERIC), foes=("wyrm",)).enter()
    assert (game.option("speak-with-dead"), game.state.foes[0].armour) == (None, 2)
    game.state = game.state.with_foe(0, hp=1, armour=0, knacks=NO_KNACKS)
    game.take("attack", *HIT).take("speak-with-dead")
    assert (game.progress.scouted, game.take("leave").take("door 3").state.foes[0].armour) == (True, 1)


@pytest.mark.parametrize("role", [Role.PARLEY, Role.CAMP, Role.PEDLAR, Role.SHRINE, Role.CACHE])
def test_a_quiet_room_can_be_left_for_nothing(role):
    game = walk(party(HURT), role).enter()
    game.do(game.asking.default)
    assert (game.progress.route, first(game)) == ((0, 1), HURT)


def test_every_kin_has_bands_of_every_danger_that_fit_the_screen():
    kinds = {(band.kin, "boss" if band.boss else band.danger) for band in BOOK.bands.values()}
    assert kinds == {(kin, danger) for kin in ("folk", "beast", "undead", "construct") for danger in (1, 2, 3, "boss")}
    assert max(len(band.foes + band.reinforcements) for band in BOOK.bands.values()) == 5
    assert {kind for band in BOOK.bands.values() for kind in band.foes + band.reinforcements} == set(BOOK.foes)
