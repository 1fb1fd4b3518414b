"""The written rules, F1 to F14, and their house rules."""

from fractions import Fraction

import pytest

from dungeon_tui.rules.core.dungeon import Role
from dungeon_tui.rules.core.progress import Stage
from dungeon_tui.rules.core.steps import Ending
from dungeon_tui.rules.five_minute.crawl.rooms import LEAVE
from dungeon_tui.rules.five_minute.state import Foe
from dungeon_tui.rules.five_minute.written.attack import Melee
from dungeon_tui.rules.five_minute.written.fleeing import Flee
from dungeon_tui.rules.five_minute.written.potions import Potion
from dungeon_tui.rules.five_minute.written.rounds import Appear
from dungeon_tui.rules.five_minute.written.spells import CloudOfSmoke, MagicMissile, Regenerate, TurnUndead, Weakness
from tests.rules.five_minute.parties import BOOK, bench, fight, hero, hps, party, walk

FACES = range(1, 7)


def magic(played, mage=0):
    return played.state.heroes[mage].pool, played.state.heroes[mage].reserve


@pytest.mark.parametrize(
    ("stat", "defense", "succeeds"),
    [
        (3, 0, {1, 2, 3}),
        (5, 1, {1, 2, 3, 4}),
        (3, 3, {1}),
        (2, 5, {1}),
        (6, 0, {1, 2, 3, 4, 5}),
        (9, 0, {1, 2, 3, 4, 5}),
    ],
)
def test_f1_at_or_under_but_a_1_always_succeeds_and_a_6_always_fails(stat, defense, succeeds):
    def start():
        return fight(party(hero("thief", fight=stat)), defense=defense)

    assert {face for face in FACES if start().do(Melee(0, 0), face).state.foes[0].hp == 1} == succeeds
    assert start().odds(Melee(0, 0)) == {"hit": Fraction(len(succeeds), 6), "falls": Fraction(6 - len(succeeds), 6)}


@pytest.mark.parametrize(("save", "resists"), [(0, {1}), (3, {1, 2, 3}), (6, {1, 2, 3, 4, 5})])
def test_f1_holds_for_monsters_too(save, resists):
    after = {face: fight(party("mage"), save=save).do(MagicMissile(0, 0), face).state.foes[0].hp for face in FACES}
    assert {face for face, hp in after.items() if hp == 2} == resists


def test_f1_the_log_says_when_the_die_overrules_the_number():
    assert (
        fight(party("thief"), defense=5).do(Melee(0, 0), 1).log[0].endswith("[1] always succeeds (Fight 4 - Defense 5)")
    )
    assert (
        fight(party(hero("thief", fight=6)), defense=0).do(Melee(0, 0), 6).log[0].endswith("[6] always fails (Fight 6)")
    )


@pytest.mark.parametrize("action", [Melee(0, 0), Flee(0), MagicMissile(0, 0), CloudOfSmoke(0), Potion(0, 0)])
def test_f2_the_fallen_cannot_act(action):
    assert fight(party(hero("mage", hp=0), "thief", potions=1)).objection(action) == "Mage has fallen"


def test_f2_the_party_loses_when_all_have_fallen_whatever_it_carries():
    room = walk(party("thief", "barbarian", potions=3), Role.FIGHT, kin="folk", danger=3).enter()
    assert not isinstance(room.take("melee 0", 6).asking, Ending)
    assert room.take("melee 1", 6).asking == Ending(won=False, cause="Hired Ogre")


def test_f3_the_classes():
    stats = {calling: (hero(calling).fight, hero(calling).save, hero(calling).hp) for calling in BOOK.classes}
    assert stats == {"barbarian": (5, 3, 1), "thief": (4, 4, 1), "mage": (3, 3, 1), "priest": (4, 3, 1)}


def test_f4_a_trap_is_tried_until_someone_passes_and_cannot_be_walked_round():
    trap = walk(party("barbarian", "thief"), Role.HAZARD).enter()
    assert list(trap.options) == ["trap 1", "trap 0", "bait 1", "bait 0"]
    assert trap.odds(trap.asking.default) == {"pass": Fraction(4, 6), "falls": Fraction(2, 6)}
    assert list(trap.take("trap 1", 5).options)[:1] == ["trap 0"]
    assert trap.take("trap 0", 4).asking == Ending(won=False, cause="a trap")


@pytest.mark.parametrize(("kind", "stats"), [("goblin-band", (0, 3, 1)), ("goblin-squad", (1, 3, 2))])
def test_f5_the_written_monsters(kind, stats):
    foe = Foe.from_book(BOOK, kind)
    assert (foe.defense, foe.save, foe.hp) == stats


def test_f6_melee_wounds_or_fells_and_either_way_ends_the_round():
    game = fight(party("barbarian", "thief"))
    game.do(Melee(0, 0), 4)
    assert (game.state.foes[0].hp, hps(game), game.state.round) == (1, [1, 1], 2)
    game.do(Melee(1, 0), 4)
    assert (game.state.foes[0].hp, hps(game), game.state.round) == (1, [1, 0], 3)
    game.do(Melee(0, 0), 1)
    assert game.objection(Melee(0, 0)) == "Goblin Squad is dead"


def test_f6_a_caster_may_also_be_the_fighter():
    assert fight(party("mage")).do(MagicMissile(0, 0), 6).do(Melee(0, 0), 2).state.foes[0].hp == 0


def test_f6_the_fight_goes_on_while_any_foe_lives():
    game = fight(party("barbarian"), "goblin-band").do(Appear(Foe.from_book(BOOK, "goblin-squad")))
    assert game.do(Melee(0, 0), 1).state.round == 2


def test_f7_every_mage_rolls_a_pool_on_entry_fallen_or_not():
    camp = walk(party("mage", "thief", hero("mage", name="Other", hp=0)), Role.CAMP).enter(2, 5)
    assert [member.pool for member in camp.state.heroes] == [2, 0, 5]


@pytest.mark.parametrize(("pool", "left"), [(6, (3, 3)), (3, (0, 3)), (1, (0, 1)), (0, (0, 0))])
def test_f7_the_pool_is_spent_before_the_reserve(pool, left):
    assert magic(fight(party(hero("mage", pool=pool))).do(MagicMissile(0, 0), 1)) == left


def test_f7_the_pool_is_lost_on_leaving_and_the_reserve_does_not_refill():
    assert magic(bench(party(hero("mage", pool=5, reserve=1))).do(LEAVE)) == (0, 1)


def test_f7_a_spell_must_be_paid_in_full():
    game = fight(party(hero("mage", pool=1, reserve=1)))
    assert (game.objection(MagicMissile(0, 0)), game.objection(Weakness(0, 0))) == ("needs 3 MP, has 2", "")


def test_f8_a_resisted_spell_is_still_paid_for():
    game = fight(party(hero("mage", pool=5))).do(MagicMissile(0, 0), 3)
    assert (game.state.foes[0].hp, magic(game)) == (2, (2, 3))


def test_f8_one_spell_for_each_caster_in_each_round():
    game = fight(party(hero("mage", pool=6), hero("mage", name="Other"), "barbarian")).do(Weakness(0, 0), 1)
    assert (game.objection(Weakness(0, 0)), game.objection(Weakness(1, 0))) == ("one spell a round", "")
    assert game.do(Melee(2, 0), 1).objection(Weakness(0, 0)) == ""


def test_f8_switch_any_number_of_spells():
    game = fight(party(hero("mage", pool=3), spells_per_round="any"))
    assert game.do(MagicMissile(0, 0), 6).do(MagicMissile(0, 0), 6).state.foes[0].hp == 0


@pytest.mark.parametrize(
    "spell", [MagicMissile(0, 0), Weakness(0, 0), CloudOfSmoke(0), TurnUndead(0, 0), Regenerate(0, 1)]
)
def test_f8_spells_belong_to_their_class(spell):
    assert "does not know" in fight(party("thief", hero("mage", hp=0)), undead=True).objection(spell)


def test_f9_magic_missile_ignores_defense_and_does_not_end_the_round():
    game = fight(party("mage"), defense=5, save=2)
    assert game.odds(MagicMissile(0, 0)) == {"hit": Fraction(4, 6)}
    game.do(MagicMissile(0, 0), 3)
    assert (game.state.foes[0].hp, magic(game), game.state.round) == (1, (0, 0), 1)


def test_f10_weakness_stacks_down_to_0():
    game = fight(party(hero("mage", pool=6), spells_per_round="any"), defense=2)
    assert [game.do(Weakness(0, 0), face).state.foes[0].defense for face in (3, 4, 4)] == [2, 1, 0]
    assert game.odds(Weakness(0, 0)) == {"weaken": 0}
    assert (game.do(Weakness(0, 0), 6).state.foes[0].defense, magic(game)) == (0, (0, 1))


def test_f11_cloud_of_smoke_flees_with_no_roll():
    room = walk(party("mage"), Role.FIGHT).enter(1).take("cloud-of-smoke")
    assert (room.progress.stage, room.progress.route, room.state.foes, magic(room)) == (Stage.FORK, (0,), (), (0, 2))


def test_f11_fleeing_is_a_save_and_a_failure_leaves_the_fight_on():
    room = walk(party("thief", "barbarian"), Role.FIGHT).enter().take("flee 0", 5)
    assert (room.progress.stage, hps(room), room.state.round) == (Stage.ROOM, [0, 1], 1)
    assert room.take("flee 1", 3).progress.stage == Stage.FORK


def test_f12_regenerate_works_once_an_adventure():
    game = fight(party("barbarian", "priest"))
    assert game.objection(Regenerate(1, 0)) == "nobody has fallen"
    assert hps(game.do(Melee(0, 0), 6).do(Regenerate(1, 0))) == [1, 1]
    assert game.do(Melee(0, 0), 6).do(LEAVE).objection(Regenerate(1, 0)) == "already used"


def test_f13_turn_undead_is_free_and_needs_an_undead_target():
    assert fight(party("priest")).objection(TurnUndead(0, 0)) == "not undead"
    assert fight(party("priest"), undead=True, save=2).do(TurnUndead(0, 0), 2).state.foes[0].hp == 2
    assert fight(party("priest"), undead=True, save=2).do(TurnUndead(0, 0), 3).state.foes[0].hp == 1


def test_f13_turning_and_regenerate_are_each_the_spell_for_the_round():
    def start():
        return fight(party("priest", hero("thief", hp=0)), undead=True)

    assert start().do(TurnUndead(0, 0), 1).objection(Regenerate(0, 1)) == "one spell a round"
    assert start().do(Regenerate(0, 1)).objection(TurnUndead(0, 0)) == "one spell a round"


@pytest.mark.parametrize(("switch", "next_round"), [("each-round", ""), ("once-a-room", "once a room")])
def test_f13_switch_how_often_turning_works(switch, next_round):
    game = fight(party("priest", turn_undead=switch), undead=True, hp=3).do(TurnUndead(0, 0), 1).do(Melee(0, 0), 1)
    assert game.objection(TurnUndead(0, 0)) == next_round
    assert game.do(LEAVE).do(Appear(Foe.from_book(BOOK, "rattlebones"))).objection(TurnUndead(0, 0)) == ""


def test_f13_unlimited_spells_do_not_make_turning_unlimited():
    game = fight(party("priest", spells_per_round="any"), undead=True).do(TurnUndead(0, 0), 1)
    assert game.objection(TurnUndead(0, 0)) == "once a round"


def test_f14_a_potion_costs_no_action_and_its_patient_may_fight_at_once():
    game = fight(party("mage", hero("barbarian", hp=0), potions=1)).do(Potion(0, 1))
    assert (hps(game), game.state.potions, game.state.round) == ([1, 1], 0, 1)
    assert (game.objection(MagicMissile(0, 0)), game.objection(Melee(1, 0))) == ("", "")
    assert game.do(Melee(1, 0), 6).objection(Potion(0, 1)) == "none left"
