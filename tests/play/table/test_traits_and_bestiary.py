import pytest

from dungeon_tui.play.table.opening import open_table
from dungeon_tui.rules.registry import find_ruleset
from tests.seats import BRAM, refused, say, seated, sheet


def kind_with(table, fits):
    return next(kind for kind, foe in table.book.foes.items() if fits(foe))


def test_the_crawler_applies_a_knack_only_when_asked_to():
    table = seated("crawler", BRAM)
    kind = kind_with(table, lambda foe: foe.knacks.regrows)
    assert "regrows" in say(table, f"foe Zog {kind} hp=30")
    say(table, "set Zog hp=10", "round")
    assert sheet(table, "Zog")["hp"] == 10
    assert "regrows" not in say(table, "house traits=table")
    say(table, "round")
    assert sheet(table, "Zog")["hp"] == 10 + table.book.foes[kind].knacks.regrows
    say(table, "undo", "undo", "round")
    assert sheet(table, "Zog")["hp"] == 10


@pytest.mark.parametrize(("switch", "hp"), [((), 3), (("house traits=gm",), 2)])
def test_five_minute_applies_a_trait_unless_asked_not_to(switch, hp):
    table = seated("five-minute", "hero Ann", "hero Bo", *switch)
    text = say(table, f"foe Zog {kind_with(table, lambda foe: foe.trait == 'feeds')} hp=3")
    say(table, "set Zog hp=2", "Ann attack: 6")
    assert sheet(table, "Zog")["hp"] == hp
    assert ("for you to run" in text) == bool(switch)


@pytest.mark.parametrize(("switch", "coins"), [((), 2), (("house traits=gm",), 1)])
def test_the_coin_game_applies_an_ability_unless_asked_not_to(switch, coins):
    table = seated("mmm", "hero Ann might=1", *switch)
    say(table, f"foe Zog {kind_with(table, lambda foe: 'plated' in foe.abilities)} do=1", "Ann attack: h")
    assert table.asking.dice.count == coins


def test_an_older_switch_keeps_its_prefix():
    table = seated("five-minute", "house t=once")
    assert table.snapshot.state.house.turn_undead == "once-a-room"
    assert "traits=table" in say(table, "house")
    assert "traits=table or traits=gm" in refused(table, "house traits")


def test_the_flag_sets_the_switch_and_it_is_saved():
    table = open_table(find_ruleset("crawler"), "friday", ["traits=table"])
    say(table, BRAM)
    for house, expected in ((), "traits=table"), (["traits=gm"], "traits=gm"):
        table.close()
        table = open_table(None, "friday", house)
        assert expected in say(table, "house")
    table.close()


@pytest.mark.parametrize("rules", ["five-minute", "might-mind-music", "crawler"])
def test_every_foe_is_listed_and_found_by_its_kind(rules):
    table = seated(rules)
    listed = say(table, "bestiary")
    for kind in list(table.book.foes)[::7]:
        assert say(table, f"bestiary {kind}").startswith(f"{table.book.foes[kind].name} ({kind}")
    assert all(kind in listed for kind in table.book.foes)


def test_foes_are_found_by_trait_and_by_kin():
    table = seated("crawler")
    found = say(table, "bestiary regrows")
    for kind, foe in table.book.foes.items():
        assert (f"{foe.name} ({kind};" in found) == bool(foe.knacks.regrows)
    band = next(iter(table.book.bands.values()))
    assert f"({band.foes[0]};" in say(table, f"bestiary {band.kin}")
    assert "no foe, kin or trait" in refused(table, "bestiary xyzzy")
