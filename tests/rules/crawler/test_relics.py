"""Each relic does what its line says, and a pack's effects do too."""

import pytest
from attrs import evolve

from dungeon_tui.rules.core.base_book import Effect, NamedEffects
from dungeon_tui.rules.core.carried import Carried, HeldStatus, Token
from dungeon_tui.rules.core.dungeon import Role
from dungeon_tui.rules.core.progress import Stage
from dungeon_tui.rules.core.relics import relic_uses
from dungeon_tui.rules.crawler.moments import WORDS
from dungeon_tui.rules.crawler.written.attack import Attack
from dungeon_tui.rules.crawler.written.foe_attacks import FoeAttack
from dungeon_tui.rules.crawler.written.harm import Potion
from dungeon_tui.rules.crawler.written.rounds import NextRound
from dungeon_tui.rules.crawler.written.rows import Swap
from dungeon_tui.rules.crawler.written.specials import ActionSurge
from dungeon_tui.rules.crawler.written.spells.aid import FogCloud, HealingWord, TurnUndead
from dungeon_tui.rules.crawler.written.spells.damage import BurningHands, FireBall
from dungeon_tui.rules.crawler.written.spells.magic_missile import MagicMissile
from dungeon_tui.rules.crawler.written.visits import BeginVisit, LeaveRoom
from tests.rules.crawler.parties import BOOK, MISS, answer, fight, first, foe, foe_hps, hero, hps, party, walk

HIT = 5, 6  # These are not doubles.
PALADIN = hero("paladin", "long-sword", adrenaline=0)
MAGE = hero("mage")
CRITICALS = NamedEffects(
    name="Criticals", text="Doubles double.", effects=(Effect(when="damage-dealt", if_=("doubles",), then=("double",)),)
)


def holding(relics, *heroes, foes=(), **supplies):
    return fight(party(*heroes, **supplies).with_carried(Carried(relics=tuple(relics.split()))), *foes)


def use(played, *faces):
    return played.do(next(relic_uses(WORDS, played.book, played.state, [0])), *faces)


def cannot_use(played):
    return played.objection(next(relic_uses(WORDS, played.book, played.state, [0])))


def test_jugglers_torch():
    played = use(holding("jugglers-torch", PALADIN, foes=[foe(armour=5, row="back")], torches=(5, 3, 2)), 1, 2, 3, 4)
    assert (foe_hps(played), played.state.torches, first(played).acted) == ([20], (5,), True)
    assert cannot_use(played)
    assert cannot_use(holding("jugglers-torch", PALADIN, torches=()))


def test_tinderbox():
    played = holding("tinderbox", MAGE, foes=[foe(hp=3), foe("Big")], torches=()).do(BurningHands(0), 1, 1, 1)
    assert (played.state.torches, first(played).mana) == ((5,), 20 - 4 + 3)


@pytest.mark.parametrize(("torches", "left"), [((5,) * 5, 20), ((5, 5), 25), ((5,), 26)])
def test_storm_lantern(torches, left):
    assert foe_hps(holding("storm-lantern", PALADIN, torches=torches).do(Attack(0, 0), *HIT, 4)) == [left]


def test_lamp_oil():
    played = holding("lamp-oil", MAGE).do(BurningHands(0), 1, 1, 1)
    assert foe_hps(played.do(NextRound()).do(NextRound())) == [30 - 3 - 5 - 5]


def test_bent_poker():
    played = holding("bent-poker", PALADIN, MAGE).do(Attack(0, 0), *HIT, 4).do(BurningHands(1), 1, 1, 1)
    assert foe_hps(played.do(NextRound()).do(Attack(0, 0), *HIT, 4)) == [30 - 2 - 3 - 12]
    assert "Bent Poker: 4 +8 = 12." in played.log


def test_moles_eye():
    dark = holding("moles-eye", PALADIN, torches=())
    assert foe_hps(dark.do(Attack(0, 0), 3, 4, 1)) == [29]
    assert dark.do(FoeAttack(0, 0), 5, 5).log[0] == "Grok misses Paladin. [5][5] -4 Mole's Eye = 6 vs 7"
    assert foe_hps(holding("moles-eye", PALADIN).do(Attack(0, 0), 3, 4)) == [30]


def test_smiths_apron():
    played = holding("smiths-apron", MAGE)
    assert not FireBall(0, "front").caption(BOOK, played.state).warning
    played.do(FireBall(0, "front"), *[1] * 8)
    assert (foe_hps(played), hps(played), first(played).mana) == ([22], [20], 11)


def test_dancing_boots():
    played = holding("dancing-boots", MAGE, evolve(PALADIN, row="back"))
    assert set(played.odds(Swap(0, 1))) == {"hit", "dmg"}
    played.do(Swap(0, 1), *HIT, 4).do(Swap(0, 1)).do(Swap(0, 1), *HIT, 2).do(Swap(0, 1))
    played.do(Swap(0, 1), *HIT, 1).do(Swap(0, 1)).do(Swap(0, 1))
    assert (foe_hps(played), played.state.heroes[1].acted, played.state.heroes[1].resisting) == ([23], False, True)


def test_briar_wreath():
    played = holding("briar-wreath", evolve(PALADIN, armour="light")).do(FoeAttack(0, 0), *HIT, 5, 3)
    assert (hps(played), foe_hps(played)) == ([18], [27])


def test_shaving_mirror():
    played = holding("shaving-mirror", MAGE).do(FoeAttack(0, 0), *MISS).do(NextRound())
    assert foe_hps(played.do(FogCloud(0)).do(FoeAttack(0, 0), *MISS)) == [10]
    assert hps(holding("shaving-mirror", MAGE).do(FoeAttack(0, 0), 2, 3, 1)) == [17]  # Clear air adds 2 to both rolls.


def test_goose_feather():
    played = holding("goose-feather", hero("mage", hp=3, full_hp=7)).do(FoeAttack(0, 0), *HIT, 6)
    assert hps(played) == [6]
    assert hps(played.do(NextRound()).do(FoeAttack(0, 0), *HIT, 6)) == [0]


def test_loaded_dice():
    played = holding("loaded-dice", PALADIN).do(Attack(0, 0), 1, 1, 4)
    assert (foe_hps(played), played.state.foes[0].acted) == ([26], True)
    assert not holding("loaded-dice", PALADIN).do(Attack(0, 0), *HIT, 4).state.foes[0].acted


def test_war_drum():
    played = holding("war-drum", evolve(PALADIN, full_adrenaline=3), foes=[foe(hp=1)])
    assert first(played.do(Attack(0, 0), *HIT, 4)).adrenaline == 2


def test_drill_book():
    played = holding("drill-book", hero("paladin", "long-sword")).do(ActionSurge(0)).do(Attack(0, 0), *HIT)
    answer(played, "smite", 1).do(Attack(0, 0), *HIT)
    assert (foe_hps(answer(played, "smite", 1)), first(played).adrenaline) == ([12], 6)


def test_rusty_spur():
    paladin = first(holding("rusty-spur", PALADIN).do(ActionSurge(0)))
    assert (paladin.surge, paladin.hp, paladin.used_special) == (2, 18, False)


def test_cleaver():
    played = holding("cleaver", PALADIN, foes=[foe(hp=2), foe("Big"), foe("Small", hp=9)])
    assert foe_hps(played.do(Attack(0, 0), *HIT, 7)) == [0, 30, 4]


def test_posthumous_medal():
    played = holding("posthumous-medal", evolve(PALADIN, hp=10), hero("cleric")).do(Attack(0, 0), *HIT, 4)
    assert (foe_hps(played), hps(played.do(HealingWord(1, 0), 3))) == ([22], [12, 20])


def test_counts_ring():
    assert hps(holding("counts-ring", evolve(PALADIN, hp=1)).do(Attack(0, 0), *HIT, 4)) == [5]
    assert first(holding("counts-ring", evolve(MAGE, mana=1)).do(BeginVisit()).do(LeaveRoom())).mana == 1
    assert first(holding("counts-ring", MAGE).do(BurningHands(0), 1, 1, 1)).mana == 20 - 4 - 1


def test_flash_stone():
    played = use(holding("flash-stone", MAGE, torches=(5,)))
    assert (played.state.foes[0].acted, first(played).acted, played.state.torches) == (True, False, ())


def test_glass_wand():
    played = holding("glass-wand", hero("mage", mana=3), foes=[foe(armour=9)])
    assert foe_hps(played.do(MagicMissile(0), 1, 1, 1, 1, 1)) == [22]


def test_grinning_skull():
    played = holding("grinning-skull", MAGE, foes=[foe(hp=3), foe("Also", hp=3)])
    assert first(played.do(BurningHands(0), 1, 1, 1)).mana == 20


def test_leech_bowl():
    played = holding("leech-bowl", hero("mage", mana=1, hp=4))
    assert played.objection(FireBall(0, "front")) == "needs 6, has 1"
    assert BurningHands(0).caption(BOOK, played.state).cost == "1 + 3 HP"
    assert (hps(played.do(BurningHands(0), 1, 1, 1)), first(played).mana) == ([1], 0)


def test_bitter_cup():
    assert foe_hps(holding("bitter-cup", evolve(MAGE, hp=15), potions=1).do(Potion(0, 0), 4, 4)) == [25]


def test_drinking_horn():
    played = holding("drinking-horn", evolve(PALADIN, hp=1), foes=[foe(hp=1)], potions=1).do(Potion(0, 0), 1, 1)
    assert played.do(Attack(0, 0), *HIT, 1).state.potions == 1


def test_sextons_bell():
    played = holding("sextons-bell", hero("cleric"), foes=[foe(), foe("Wyrm", kind="wyrm")]).do(TurnUndead(0))
    assert ([one.turned for one in played.state.foes], first(played).mana) == ([True, False], 19)
    assert not played.do(NextRound()).do(TurnUndead(0)).state.foes[0].turned


def test_damp_candle():
    mage = first(holding("damp-candle", MAGE).do(FogCloud(0)))
    assert (mage.mana, mage.acted) == (20, False)


def test_egg_timer():
    played = use(holding("egg-timer", MAGE))
    assert (played.state.foes[0].acted, first(played).acted) == (True, False)
    assert cannot_use(played.do(LeaveRoom())) == "used up"


def test_severance_purse():
    played = use(holding("severance-purse", MAGE, foes=[foe(hp=20)], gold=8))
    assert (played.state.round, played.state.gold, played.state.foes[0].fled) == (0, 1, True)
    assert cannot_use(holding("severance-purse", MAGE, foes=[foe(hp=21)], gold=8))


def test_dentists_pliers():
    played = holding("dentists-pliers", PALADIN, foes=[foe(hp=1)]).do(FoeAttack(0, 0), *HIT, 1)
    assert (hps(played), played.do(Attack(0, 0), *HIT, 1).state.gold) == ([18], 4)


def test_lucky_coin():
    assert foe_hps(holding("lucky-coin", PALADIN, gold=15).do(Attack(0, 0), 1, 2, 4)) == [26]
    assert foe_hps(holding("lucky-coin", PALADIN, gold=14).do(Attack(0, 0), 1, 2)) == [30]
    assert foe_hps(holding("lucky-coin", PALADIN, gold=25).do(Attack(0, 0), 1, 2, 4)) == [23]


def test_every_relic_has_a_test_and_fits_its_card():
    assert {f"test_{relic.replace('-', '_')}" for relic in BOOK.relics} <= set(globals())
    assert len({relic.emblem for relic in BOOK.relics.values()}) == len(BOOK.relics) >= 24
    for relic in BOOK.relics.values():
        assert (len(relic.name) <= 20, len(relic.text) <= 70, len(relic.price) <= 50) == (True,) * 3, relic.name


def test_a_relic_gives_nothing_in_a_room_that_was_fled():
    played = holding("dentists-pliers", PALADIN, foes=[foe(hp=1)]).do(BeginVisit(again=True))
    assert played.do(Attack(0, 0), *HIT, 1).state.gold == 0


@pytest.mark.parametrize(("faces", "left"), [((4, 4, 5), 20), ((3, 5, 5), 25), ((2, 2), 30)])
def test_a_house_rule_for_criticals(faces, left):
    played = fight(PALADIN)
    played.book = evolve(BOOK, house_rules={"criticals": CRITICALS})
    assert foe_hps(played.do(Attack(0, 0), *faces)) == [left]


def test_detect_magic_finds_relics_where_the_door_says_so():
    game = walk(party(MAGE).with_carried(Carried(vigil=True)), Role.CACHE, danger=2)
    assert "Detect Magic would find relics" in game.option("door 1").action.caption(BOOK, game.state).detail
    assert game.enter().option("detect-magic").action.caption(BOOK, game.state).note == "finds relics"
    assert game.take("detect-magic").take("leave").progress.stage is Stage.RELIC
    plain = walk(party(MAGE), Role.CACHE, danger=2).enter()
    assert plain.take("detect-magic").take("leave").progress.stage is Stage.FORK


@pytest.mark.parametrize(("calling", "hinted"), [("cleric", True), ("ranger", False)])
@pytest.mark.parametrize("danger", [1, 2])
def test_only_a_party_that_can_cast_detect_magic_is_told_what_it_would_find(calling, hinted, danger):
    game = walk(party(hero(calling)).with_carried(Carried(vigil=True)), Role.CACHE, danger=danger)
    door = game.option("door 1").action.caption(BOOK, game.state).detail
    assert ("Detect Magic" in door) == (hinted and danger == 2)
    assert ("Detect Magic" in " ".join(game.enter().log)) == hinted


def test_the_first_foe_who_is_no_boss_is_a_champion():
    state = walk(party(MAGE).with_carried(Carried(vigil=True)), foes=("wyrm", "rat", "rat")).enter().state
    assert [one.hp for one in state.foes][::2] == [42, 6]
    assert (state.foes[1].hp > 6, state.carried.statuses) == (True, (HeldStatus("champion", "foe", "Rat 1"),))


@pytest.mark.parametrize(
    ("change", "hp", "acted"),
    [("wounded", 30, False), ("exposed", 36, False), ("slowed", 38, True), ("roused", 46, False)],
)
def test_a_token_changes_the_boss(change, hp, acted):
    carried = Carried(tokens=(Token("a tooth", change),))
    boss = (
        walk(party(PALADIN, MAGE).with_carried(carried), foes=("wyrm",)).enter().take("attack", *HIT, 6).state.foes[0]
    )
    assert (boss.hp, boss.acted) == (hp, acted)
