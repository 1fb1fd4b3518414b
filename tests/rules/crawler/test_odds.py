"""The odds on screen, against icepool."""

from fractions import Fraction

from icepool import d

from dungeon_tui.analysis.odds import Odds
from dungeon_tui.rules.core.steps import StepContext
from dungeon_tui.rules.crawler.written.attack import Attack
from dungeon_tui.rules.crawler.written.fleeing import Flee
from dungeon_tui.rules.crawler.written.spells.damage import FireBall, TrollTheDead
from dungeon_tui.rules.crawler.written.spells.magic_missile import MagicMissile
from tests.rules.crawler.parties import BOOK, fight, foe, hero, party


def chance(die):
    return Fraction(die.probability(True))


def missile(armour):
    return (d(4) + 1 - armour).map(lambda damage: max(damage, 0))


def test_an_armoured_attack_in_the_dark():
    archer = hero("ranger", "longbow", row="back", proficiency=10, strength=8)
    game = fight(party(archer, hero("mage"), torches=(2,)), foe(hp=6, armour=2, dexterity=8))
    hit = chance(2 @ d(6) + 2 - 3 >= 8)
    assert game.odds(Attack(0, 0)) == {
        "hit": hit,
        "kill": hit * chance(d(10) + 1 - 2 >= 6),
        "dmg": hit * (d(10) + 1 - 2).clip(0, 6).mean(),
    }


def test_fire_ball_for_each_foe_and_each_friend():
    heroes = hero("mage", row="back"), hero("paladin", armour="heavy"), hero("cleric", hp=14, resisting=True)
    game, fire = fight(party(*heroes), foe(armour=2), foe("Snag", 22), foe("Far", row="back")), 8 @ d(6)
    assert game.odds(FireBall(0, "front")) == {
        "kill Grok": chance(fire - 2 >= 30),
        "kill Snag": chance(fire >= 22),
        "Paladin falls": chance(fire - (d(8) + 2) >= 20),
        "Cleric falls": chance((fire + 1) // 2 >= 14),
    }


def test_magic_missile():
    game = fight(hero("mage"), foe("Snag", 4), foe(hp=9, armour=2))
    assert game.odds(MagicMissile(0, (1,))) == {"kill": chance((d(4) + 3) @ missile(2) >= 9)}


def test_troll_the_dead():
    game = fight(hero("mage"), foe(hp=7, full_hp=9, armour=2), foe("Whole", 1), foe("Snag", 3, full_hp=9))
    assert game.odds(TrollTheDead(0)) == {"kill Grok": chance(d(12) - 2 >= 7), "kill Snag": chance(d(12) >= 3)}


def test_ten_missiles_at_five_foes_are_exact_and_few_runs_of_the_rules():
    game = fight(hero("mage"), *(foe(name, 5, armour=1) for name in "ABCDE")).do(MagicMissile(0), 4)
    three_more = game.asking.legal[3]

    def fly(left, damage):
        """All the HP left, of which the foe in front holds the last one to five."""
        return max(left - min(damage, (left - 1) % 5 + 1), 0)

    left = d(1) * 25
    for _ in range(10):
        left = left.map(lambda hp: missile(1).map(lambda damage: fly(hp, damage)))
    assert game.odds(three_more) == {"kill": 1, "dmg": (25 - left).mean(), "kill all": chance(left <= 0)}
    stakes = three_more.caption(BOOK, game.state).stakes
    runs = Odds(game.ruleset, StepContext(BOOK, game.state, game.steps), three_more, stakes).working()
    assert len(list(runs)) <= 10 * 25 * 4  # missiles, times HP, times faces


def test_fleeing():
    assert fight(hero("mage")).odds(Flee()) == {"escape": chance(2 @ d(6) < 7), "caught": chance(2 @ d(6) >= 7)}
