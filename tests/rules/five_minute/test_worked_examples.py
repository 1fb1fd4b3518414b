"""The source's three examples of play, die for die."""

from dungeon_tui.rules.core.dungeon import Role
from dungeon_tui.rules.core.progress import Stage
from dungeon_tui.rules.five_minute.crawl.room_actions import Trap
from dungeon_tui.rules.five_minute.crawl.rooms import LEAVE
from dungeon_tui.rules.five_minute.state import Foe
from dungeon_tui.rules.five_minute.written.attack import Melee
from dungeon_tui.rules.five_minute.written.pools import RollPool
from dungeon_tui.rules.five_minute.written.potions import Potion
from dungeon_tui.rules.five_minute.written.rounds import Appear
from dungeon_tui.rules.five_minute.written.spells import MagicMissile, Weakness
from tests.rules.five_minute.parties import BOOK, bench, fight, hps, party, walk

BARBARIAN, THIEF, MAGE = range(3)


def test_the_pit_trap():
    pit = walk(party("barbarian", "thief", "mage"), Role.HAZARD).enter(1)
    pit.take(f"trap {THIEF}", 5)
    assert hps(pit) == [1, 0, 1]
    assert pit.objection(Trap(THIEF, pit.crawl.dungeon.rooms[1])) == "Thief has fallen"
    pit.take(f"trap {MAGE}", 2)
    assert hps(pit) == [1, 0, 1]
    assert (pit.progress.stage, pit.progress.route) == (Stage.FORK, (0, 1))


def test_the_short_fight():
    band = fight(party("barbarian", "thief"), "goblin-band")
    band.do(Melee(BARBARIAN, 0), 6)
    assert (hps(band), band.state.foes[0].hp) == ([0, 1], 1)
    band.do(Melee(THIEF, 0), 3)
    assert (hps(band), band.state.foes[0].hp, band.state.round) == ([0, 1], 0, 0)


def test_the_long_fight():
    game = bench(party("barbarian", "thief", "mage", potions=1)).do(RollPool(MAGE), 4)
    assert game.log[0].endswith("[4] + reserve 3 = 7 MP")
    game.do(Appear(Foe.from_book(BOOK, "goblin-squad")))

    def magic():
        return game.state.heroes[MAGE].pool, game.state.heroes[MAGE].reserve

    game.do(MagicMissile(MAGE, 0), 6)
    assert (game.state.foes[0].hp, magic()) == (1, (1, 3))
    assert game.objection(Weakness(MAGE, 0)) == "one spell a round"
    game.do(Melee(BARBARIAN, 0), 5)
    assert hps(game) == [0, 1, 1]
    assert game.log[0].endswith("[5] > 4 (Fight 5 - Defense 1)")

    game.do(Weakness(MAGE, 0), 1)
    assert (game.state.foes[0].defense, magic()) == (1, (0, 2))
    game.do(Potion(THIEF, BARBARIAN))
    assert (hps(game), game.state.potions) == ([1, 1, 1], 0)
    game.do(Melee(BARBARIAN, 0), 2)
    assert game.state.foes[0].hp == 0

    game.do(LEAVE).do(RollPool(MAGE), 6)
    assert magic() == (6, 2)
