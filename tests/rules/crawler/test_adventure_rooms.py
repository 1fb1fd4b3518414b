"""What an adventure asks of the crawler: named foes, empty rooms and searches."""

from attrs import evolve

from dungeon_tui.rules.core.adventures.model import Exit
from dungeon_tui.rules.core.steps import Choice
from dungeon_tui.rules.crawler.bot import BOT
from tests.bench import CRAWLER
from tests.rules.core.test_exploring import BOSS, Walker, room

HIDDEN = {"hall": room(Exit(to="shrine", hidden=True), "end"), "shrine": room(kind="shrine"), "end": BOSS}


def test_a_room_fights_just_the_foes_that_it_names_and_the_first_is_a_boss_who_does_not_bolt():
    end = room(kind="boss", danger=2, foes={"crawler": ("cutthroat", "rat")})
    walker = Walker({"hall": room("end"), "end": end}, CRAWLER).take("end")
    cards = walker.crawl.board(walker.game).foes[1].cards
    assert [(card.name, card.boss) for card in cards] == [("Cutthroat", True), ("Rat", False)]
    walker.game = evolve(walker.game, state=walker.game.state.with_foe(1, hp=0))
    assert walker.take("wait 0").game.state.living_foes == [0]


def test_a_search_burns_light_and_detect_magic_spends_mana_instead():
    by_hand = Walker(HIDDEN, CRAWLER).take("search")
    assert ("shrine" in by_hand.doors, by_hand.game.state.torches) == (True, (4, 3, 1))
    by_spell = Walker(HIDDEN, CRAWLER).take("search detect-magic 1").game.state
    assert (by_spell.torches, by_spell.heroes[1].mana, by_spell.visit.detected) == ((5, 4, 2), 9, False)


def test_the_bot_gets_through_rooms_of_every_kind_that_have_no_kin():
    kinds = "empty", "hazard", "parley", "camp", "pedlar", "shrine", "cache", "fight", "boss"
    rooms = {"hall": room(Exit(to="empty", hidden=True))}
    rooms |= {kind: room(*kinds[at + 1 : at + 2], kind=kind) for at, kind in enumerate(kinds)}
    walker = Walker(rooms, CRAWLER)
    while isinstance(walker.pending, Choice):
        walker.do(BOT.choose(walker.crawl, walker.game, walker.pending))
    assert len(walker.game.progress.route) >= len(kinds)
