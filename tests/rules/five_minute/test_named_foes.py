"""An adventure's room holds exactly the foes that it names."""

from attrs import evolve

from dungeon_tui.random_stream import RandomStream
from dungeon_tui.rules.core.carried import Carried, Token
from dungeon_tui.rules.core.crawl import CrawlState
from dungeon_tui.rules.core.dungeon import Role
from dungeon_tui.rules.core.steps import Choice
from dungeon_tui.rules.five_minute.bot import BOT
from tests.rules.five_minute.parties import BOOK, party, walk

BAND = "goblin-squad", "rattlebones", "goblin-squad"


def test_the_first_is_the_boss_whatever_its_kind_and_a_token_or_a_secret_touches_it_alone():
    state = evolve(party("thief"), knows_secret=True, carried=Carried(tokens=(Token("a pin", "wounded"),)))
    room = walk(state, Role.BOSS, foes=BAND).enter()
    assert [(foe.name, foe.defense, foe.hp) for foe in room.state.foes] == [
        ("Goblin Squad 1", 0, 1),
        ("Rattlebones", 0, 2),
        ("Goblin Squad 2", 1, 2),
    ]
    assert [card.boss for card in room.ruleset.board(BOOK, room.state, None).foes[0].cards] == [True, False, False]


def test_the_bot_fights_a_band_to_the_last_foe():
    room = walk(party("barbarian", "mage", "priest", "thief", potions=30), Role.BOSS, foes=BAND)
    game, dice = CrawlState(room.state, room.progress), RandomStream("a", "dice")
    game, _ = room.crawl.advance(game, room.option("door 1").action, dice.roll)
    slain = []
    while isinstance(asked := room.crawl.pending(game), Choice):
        game, events = room.crawl.advance(game, BOT.choose(room.crawl, game, asked, may_flee=False), dice.roll)
        slain += [event.foe for event in events if event.cue == "slain"]
    assert asked.won
    assert sorted(slain) == ["Goblin Squad 1", "Goblin Squad 2", "Rattlebones"]
