"""What an adventure asks of this game: named foes, empty rooms and searching."""

from dungeon_tui.rules.core.adventures.model import Exit
from dungeon_tui.rules.core.steps import Choice
from tests.bench import MMM
from tests.rules.core.test_exploring import Walker, room
from tests.rules.might_mind_music.parties import WAX


def choose(walker, key):
    walker.do(next(action for action in walker.pending.legal if action.key.startswith(key)))


def test_a_room_s_named_foes_all_fight_and_the_first_in_the_last_room_is_the_boss():
    kinds = ("kettle", "wyrm", "cofed", "chihuaman", "chihuaman")
    walker = Walker({"hall": room("lair"), "lair": room(kind="boss", foes={MMM.id: kinds})}, MMM)
    choose(walker, "door")
    state = walker.game.state
    assert tuple(foe.kind for foe in state.foes) == kinds
    assert [foe for foe in state.living_foes if state.is_boss(walker.crawl.book, foe)] == [0]


def test_an_empty_room_and_a_search_each_burn_a_door_s_candle():
    rooms = {"hall": room("bare"), "bare": room(Exit(to="lair", hidden=True)), "lair": room(kind="boss")}
    walker = Walker(rooms, MMM)
    choose(walker, "door")
    assert walker.game.state.candle == WAX.full - WAX.door
    choose(walker, "search")
    assert (walker.game.state.candle, list(walker.doors)) == (WAX.full - 2 * WAX.door, ["lair"])


def test_the_bot_gets_through_every_kind_of_room_with_no_kin():
    kinds = ["hazard", "parley", "camp", "pedlar", "shrine", "cache", "fight", "empty"]
    rooms = {
        kind: room(Exit(to=after, hidden=kind == "camp"), kind=kind)
        for kind, after in zip(kinds, [*kinds[1:], "boss"], strict=True)
    }
    walker = Walker({**rooms, "boss": room(kind="boss", foes={MMM.id: ("chihuaman",)})}, MMM)
    while isinstance(choice := walker.pending, Choice):
        walker.do(MMM.bot().choose(walker.crawl, walker.game, choice))
    assert walker.pending.won
