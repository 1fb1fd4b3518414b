"""D8: a brisk crawl gives a room's one sensible answer unasked, and options with no hope say so."""

import pytest
from attrs import evolve

from dungeon_tui.play.crawl.menu import Menu
from dungeon_tui.rules.core.dungeon import Role
from dungeon_tui.rules.core.progress import Stage
from dungeon_tui.rules.core.steps import Roll
from dungeon_tui.ui.crawl.menu_contents import key_hints
from dungeon_tui.ui.keys import KeyMap
from tests.bench import Walk
from tests.rules.crawler import parties as crawler
from tests.rules.five_minute import parties as five_minute
from tests.rules.might_mind_music import parties as coins

BLESSED, CURSED = 0, 97  # lots


def before(rules, state, role, *, brisk=True, **room):
    walk = Walk(rules, state, role, **room)
    walk.crawl = evolve(walk.crawl, dungeon=evolve(walk.crawl.dungeon, brisk=brisk))
    return walk


def paladin(name, hp, **changes):
    return crawler.hero("paladin", name=name, hp=hp, **changes)


@pytest.mark.parametrize(
    ("heroes", "goes"),
    [
        ((paladin("Frail", 4), paladin("Stout", 30)), "Stout"),
        ((paladin("Hale", 30), paladin("Stout", 40)), "Stout"),
        ((paladin("Nimble", 30, dexterity=12), paladin("Stout", 40)), None),  # one loses less, and one has more to lose
        ((paladin("Frail", 3), paladin("Slight", 4)), None),  # a fall is likely whoever goes
    ],
)
def test_a_hazard_asks_who_goes_first_only_if_there_is_a_case_to_weigh(heroes, goes):
    walk = before("crawler", crawler.party(*heroes), Role.HAZARD)
    game, _ = walk.crawl.advance(walk.session().game, walk.option("door 1").action)
    asked = walk.crawl.pending(game)
    assert isinstance(asked, Roll) == bool(goes)
    if goes:
        assert heroes[game.steps[0].hero].name == goes


def test_a_hero_who_could_be_healed_before_a_risk_is_not_sent_unasked():
    hurt = evolve(paladin("Stout", 21), full_hp=30)
    walk = before("crawler", crawler.party(paladin("Frail", 2), hurt, potions=1), Role.HAZARD, danger=3).enter()
    assert 0 < walk.odds(walk.option("cross 1").action)["falls"] < 1 / 6
    assert walk.option("potion")


@pytest.mark.parametrize(("lot", "mana"), [(BLESSED, 19), (CURSED, 10)])
def test_a_shrine_that_is_known_is_prayed_at_or_left(lot, mana):
    # The spell costs 1, leaving the room gives 1 back, and a blessing gives 9.
    walk = before("crawler", crawler.party(evolve(crawler.hero("mage"), mana=10)), Role.SHRINE, lot=lot).enter()
    assert (walk.progress.stage, walk.state.heroes[0].mana) == (Stage.FORK, mana)


def test_a_known_blessing_waits_while_there_is_something_to_spend_mana_on_first():
    cleric = evolve(crawler.hero("cleric"), hp=5)
    walk = before("crawler", crawler.party(cleric), Role.SHRINE, lot=BLESSED).enter()
    assert (walk.state.visit.detected, bool(walk.option("pray"))) == (True, True)


@pytest.mark.parametrize(("mana", "brisk", "asked"), [(8, True, False), (7, True, True), (20, False, True)])
def test_detect_magic_is_cast_unasked_only_if_it_leaves_a_third_of_the_mana(mana, brisk, asked):
    party = crawler.party(evolve(crawler.hero("mage"), mana=mana))
    assert bool(before("crawler", party, Role.CACHE, brisk=brisk).enter().option("detect-magic")) is asked


def test_the_dead_are_questioned_unasked():
    walk = before("crawler", crawler.party(crawler.hero("cleric", "mace")), Role.FIGHT, foes=("rat",)).enter()
    walk.take("attack", *crawler.HIT, 8)
    assert (walk.state.knows_weakness, walk.progress.stage) == (True, Stage.FORK)
    assert "Cleric casts Speak with Dead." in walk.log


@pytest.mark.parametrize("brisk", [True, False])
def test_a_camp_with_only_scouting_is_scouted_unless_the_save_is_an_early_one(brisk):
    walk = before("five-minute", five_minute.party("thief"), Role.CAMP, brisk=brisk, to_go=3)
    walk.enter()
    assert (walk.progress.scouted, walk.progress.stage is Stage.FORK) == (brisk, brisk)


@pytest.mark.parametrize(
    ("hp", "tags"),
    [
        (3, ["67% kill", "3% all fall", "33% falls", "28% another falls"]),
        (9, ["67% hit", "3% all fall", "33% falls", "83% another falls"]),
    ],
)
def test_a_wipe_is_one_figure(hp, tags):
    room = five_minute.lair(five_minute.party(*five_minute.FOUR), hp=hp).take("melee 3", 1).take("melee 0", 1)
    melee = next(option for option in Menu(room.session()).legal_options if option.action.key.startswith("melee 0"))
    assert [tag.text for tag in melee.chances()] == tags


@pytest.mark.parametrize(("mind", "help_"), [(0, "It needs more Mind."), (2, "Second has a chance.")])
def test_a_throw_with_no_coins_reads_as_hopeless_and_says_what_would_help(mind, help_):
    heroes = coins.hero(2, 0, 1), evolve(coins.hero(2, mind, 1), name="Second")
    walk = coins.inside(Role.FIGHT, coins.party(*heroes))
    flee, attack = (walk.option(key).action.caption(walk.book, walk.state) for key in ("flee 0", "attack 0"))
    assert (flee.variant, flee.detail) == ("hopeless", f"Mind 0: no coins. {help_}")
    assert "hopeless" not in attack.variant


@pytest.mark.parametrize(("mana", "second_hp", "is_shown"), [(20, 1, False), (20, 0, True), (0, 1, True)])
def test_the_key_bar_offers_fight_on_once_a_fight_is_routine(mana, second_hp, is_shown):
    walk = crawler.walk(crawler.party(crawler.hero("mage", mana=mana)), foes=("dummy", "dummy")).enter()
    walk.state = walk.state.with_foe(1, hp=second_hp)
    session = walk.session()
    assert (("r", "fight on") in key_hints(session, Menu(session), "act", KeyMap({}))) == is_shown


def test_a_room_that_is_over_unasked_is_described_in_the_log():
    walk = before("crawler", crawler.party(paladin("Stout", 30)), Role.HAZARD)
    door = walk.option("door 1").action
    walk.do(evolve(door, room=evolve(door.room, text="Spikes.")), *crawler.MISS)
    assert (walk.progress.stage, "Spikes." in walk.log) == (Stage.FORK, True)
