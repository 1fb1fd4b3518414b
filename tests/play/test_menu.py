"""What a menu's lines say, and which of their variants and keys a player meets first."""

from dungeon_tui.play.crawl.menu import Menu
from dungeon_tui.rules.core.dungeon import Role
from dungeon_tui.rules.might_mind_music.written.defence import TakeBlow
from tests.rules.crawler import parties as crawler
from tests.rules.five_minute import parties as five_minute
from tests.rules.might_mind_music import parties as coins


def line_of(menu, label):
    return next(line for line in menu.lines if line.label == label)


def test_a_door_s_own_line_names_an_ambush():
    for game in (
        five_minute.walk(five_minute.party("thief"), Role.FIGHT, feature="ambush"),
        coins.before(Role.FIGHT, feature="ambush"),
        crawler.walk(crawler.party(crawler.hero("mage")), feature="ambush"),
    ):
        assert [pick.caption.note for pick in Menu(game.session()).lines[0].variants] == [
            "easy fight, ambush",
            "easy fight",
        ]


def test_a_line_keeps_its_digit_when_the_one_above_it_goes():
    hurt = crawler.hero("ranger", hp=19, full_hp=20), crawler.hero("cleric", hp=1, full_hp=90)
    session = crawler.walk(crawler.party(*hurt), Role.CAMP).enter().session()
    before = Menu(session)
    session.choose(line_of(before, "Second Wind").selected.action)
    keys, now = ({line.label: line.key for line in menu.lines} for menu in (before, Menu(session, before)))
    assert list(keys).index("Second Wind") < len(keys) - 1
    del keys["Second Wind"]
    assert now == keys


def test_a_potion_is_offered_first_to_the_worst_hurt_who_drinks_it():
    hurt = crawler.hero("mage", hp=5, full_hp=7), crawler.hero("paladin", hp=7, full_hp=16)
    session = crawler.walk(crawler.party(*hurt, potions=1)).session()
    session.choose(line_of(Menu(session), "Potion").selected.action)
    assert (session.journal[-1].deed.hero, session.game.state.heroes[0].hp) == ("Paladin", 5)


def test_the_mage_with_the_fuller_pool_casts_first():
    mages = five_minute.party("mage", five_minute.hero("mage", name="Full"))
    session = five_minute.walk(mages, Role.FIGHT).enter(1, 6).session()
    assert line_of(Menu(session), "Magic Missile").selected.caption.variant == "Full"


def test_the_arrows_reach_every_target_before_a_paid_way_to_cast():
    session = coins.inside(state=coins.party(coins.hero(1, 2)), foes=("ox", "ox")).session()
    variants = [pick.caption.variant for pick in line_of(Menu(session), "Hex").variants]
    assert variants[:3] == ["Ox 1", "Ox 2", "Ox 1, sure"]


def test_fight_on_names_its_target():
    game = coins.inside(state=coins.party(coins.hero(1)), foes=("rat", "ox"))
    assert line_of(Menu(game.session()), "Fight on").selected.caption.variant == "Rat"
    game.state = game.state.with_hero(0, quarry=1)
    assert line_of(Menu(game.session()), "Fight on").selected.caption.variant == "Ox"


def test_the_price_of_a_blow_includes_a_drain():
    plain, drain = (coins.fight([coins.hero(1, 3)], coins.grok(*ability)) for ability in ((), ("drain",)))
    assert TakeBlow(0, 0).caption(plain.book, plain.state).detail.startswith("Keeps every point.")
    assert TakeBlow(0, 0).caption(drain.book, drain.state).detail.startswith("It drains a point")
