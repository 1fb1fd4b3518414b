from dungeon_tui.analysis.danger import Danger
from dungeon_tui.play.table.foes.forecast import FightForecast
from dungeon_tui.rules.core.wording import mid_sentence
from tests.play.table.test_dungeon import table_in
from tests.seats import BRAM, ILSE, refused, say, seated, sheet


def test_a_spare_torch_is_lit_by_whoever_uses_it():
    table = seated("crawler", BRAM, ILSE, "set party torches=2", "give party 3 torches", "give Ilse a torch")
    assert say(table, "party use torch") == "The party lights 1 torch."
    say(table, "Bram use torch", "Ilse use torch")
    assert list(sheet(table, "party")["torches"]) == [2, 5, 5, 5]
    assert list(sheet(table, "party")["belongings"]) == ["1 torch"]
    assert not sheet(table, "Ilse").get("belongings")
    say(table, "undo")
    assert sheet(table, "party")["light"] == 3
    say(table, "give party 30 torches")
    assert "at most 20" in refused(table, "party use 30 torches")


def test_a_spare_candle_adds_a_whole_candles_wax():
    table = table_in("mmm", "ready", "set party candle=2", "give party 2 candles", "party use candle")
    assert sheet(table, "party")["candle"] == 2 + 15


def test_a_candle_is_only_used_up_where_no_light_is_kept():
    assert "uses up" in say(seated("mmm", "ready", "give party 2 candles"), "party use candle")


def test_healing_that_gives_nothing_says_so():
    assert say(seated("crawler", ILSE), "heal Ilse 3") == "Ilse stays at 7 HP."


def test_a_doors_article_loses_its_capital_in_a_sentence():
    assert [mid_sentence(name) for name in ("The bookcase", "Abel's door")] == ["the bookcase", "Abel's door"]


def test_danger_names_the_switch_that_would_count_the_traits():
    table = seated("crawler", BRAM, "stage ogre")
    assert FightForecast(table.snapshot).lines()[-1] == "To count those traits, type house traits=table."
    say(table, "house traits=table")
    assert not any("count" in line for line in FightForecast(table.snapshot).lines())


def test_danger_names_a_relic_that_is_used():
    table = seated("crawler", "ready", "set party relics+=flash-stone,jugglers-torch", "foe ogre", typed=False)
    danger = Danger(table.ruleset_info, table.book, table.snapshot.state, ())
    list(danger.working(2))
    assert {"Flash Stone", "Juggler's Torch"} & set(danger.tally.used)
