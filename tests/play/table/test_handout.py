"""`handout`: the players' sheets and their card of the rules."""

import re
from html import unescape
from pathlib import Path

import pytest

from dungeon_tui.play.table.opening import new_table
from dungeon_tui.play.table.public import handout_words as words
from dungeon_tui.play.table.public.sheets import worked_sheet
from dungeon_tui.rules.core.house_rules import switches
from dungeon_tui.rules.core.table_rules import TableRules
from dungeon_tui.rules.registry import find_ruleset
from dungeon_tui.storage.packs.content_set import SHIPPED
from dungeon_tui.storage.packs.loading import add_packs
from dungeon_tui.storage.shipped import content
from tests.seats import ILSE, refused, say, seated

ANN = "hero Ann ranger str=10 dex=9 prof=5 int=7 hp=14 adrenaline=3 armour=medium weapons=dagger,spear,crossbow"


def handout(table):
    say(table, "!handout sheets")
    return Path("sheets.html").read_text("utf-8")


def text_of(table):
    return " ".join(unescape(re.sub("<[^>]*>", " ", handout(table).partition("<body>")[2])).split())


def figures(table, name):
    sheet = worked_sheet(table.snapshot, table.snapshot.everyone[name])
    return {entry.name: entry.figures for listing in sheet.listings for entry in listing.entries}


def test_the_crawler_s_sums_are_those_of_the_rulebook():
    """Strength 10 is +2 and Proficiency 5 is -1. Medium armour takes 2 from Dexterity, and a spear gives 1."""
    table = seated("crawler", ANN, "set party torches=none")
    assert list(figures(table, "Ann").items())[:5] == [
        ("Dagger", ("front", "2d6+1", "d4+2", "7")),
        ("Spear", ("front", "2d6-1", "d6+2", "8")),
        ("Crossbow", ("back", "2d6-1", "d6+6", "7")),
        ("Unarmed", ("front", "2d6-1", "3", "7")),
        ("Medium armour", ("d6+1", "-2")),
    ]
    assert "Aim 1 After a miss" in text_of(table)
    assert "Smite" not in text_of(table)
    say(table, "house proficiency-shift=score")
    assert figures(table, "Ann")["Dagger"][1] == "2d6"


def test_a_test_is_never_sure_nor_hopeless():
    table = seated("five-minute", "hero Ann thief fight=3 save=6")
    assert list(figures(table, "Ann").values()) == [
        ("1 to 3", "50%"),
        ("1 to 2", "33%"),
        ("1", "17%"),
        ("1", "17%"),
        ("1 to 5", "83%"),
    ]


def test_coins_are_counted_with_their_chances():
    table = seated("mmm", "hero Ann might=2 mind=3 music=0 armed=false spells=hex")
    throws = figures(table, "Ann")
    assert throws["Attack"] == ("Might", "2 pairs", "44%")
    assert throws["Defend"] == ("Might", "2 coins", "75%")
    assert throws["Talk"] == ("Music", "0 coins", "0%")
    assert throws["Hex"] == ("Mind", "88%")
    say(table, "house unarmed=one-pair")
    assert figures(table, "Ann")["Attack"] == ("Might", "1 pair", "25%")


def test_house_rules_change_the_sheets_and_are_marked_on_the_card():
    table = seated("crawler", ILSE, "spell Ilse Frost cost=4")
    before = text_of(table)
    assert "ruling You are down." in before
    assert "addition For a check, reach 7 on 2d6" in before
    assert (figures(table, "Ilse")["Resistance"], figures(table, "Ilse")["Frost"]) == (("0",), ("4",))
    say(table, "house zero-hp=dead", "house resistance-cost=2")
    after = text_of(table)
    assert "house rule You are dead." in after
    assert "you are down" not in after.lower()
    assert figures(table, "Ilse")["Resistance"] == ("2",)


def test_numbers_come_from_the_table_s_own_book(tmp_path):
    pack = tmp_path / "pack.toml"
    pack.write_text(
        'format = 1\n[crawler.dark]\ntorch_rooms = 9\n[crawler.spells.fire-ball]\ndice = "7d4"\ncost = 11\n'
    )
    table = new_table(find_ruleset("crawler"), "test", content_set=add_packs(SHIPPED, [pack]))
    say(table, ILSE)
    assert "A torch lasts 9 rooms" in text_of(table)
    assert "Fire Ball 11 7d4 to" in text_of(table)


def test_the_words_fit_the_rulebook_and_the_switches(table_ruleset_info):
    handout_words = words.handout_words(table_ruleset_info.id)
    rulebook = {rule.id: rule for rule in content.rulebook(table_ruleset_info.id).entries}
    for rule in handout_words.card:
        assert not rule.written or rulebook[rule.rule].written, rule.title
        assert not rule.addition or rulebook[rule.rule].addition, rule.title
    for changes in handout_words.sheet_by_house.values():
        assert changes.keys() <= handout_words.sheet.keys()
    known = switches(table_ruleset_info.ruleset().house_type)
    table = seated(table_ruleset_info.id, "ready")
    for setting in {*handout_words.sheet_by_house, *(one for rule in handout_words.card for one in rule.house)}:
        name, value = setting.split("=")
        assert value in known[name][1:]
        say(table, f"house {setting}")
    assert not re.search("[{}$]", text_of(table))


def test_text_stays_text_and_nothing_of_the_game_master_s_is_printed(table_ruleset_info):
    table = new_table(table_ruleset_info, "<i>night", seed="1")
    say(table, "ready")
    hero = next(iter(table.snapshot.everyone))
    say(table, f"give {hero} <script>alert(1)</script>", f"ability {hero} {{{{x}}}} 龍", "give party a brass owl")
    say(table, "stage Lurker", "foe Grok", "condition Grok cursed", "secret the butler did it")
    page = handout(table)
    assert not re.search("<script|<i>|Lurker|Grok|ursed|butler|https?:|url\\(|src=", page)
    for wanted in (hero, "<script>alert(1)</script>", "{{x}} 龍", "brass owl", "<i>night"):
        assert wanted in text_of(table)


def test_the_candle_is_on_the_card_only_where_there_is_one():
    assert "candle" not in text_of(seated("mmm", "ready")).lower()
    table = new_table(find_ruleset("mmm"), "test", seed="1")
    say(table, "ready", "set party candle=9")
    assert "Candle 9 of 15" in text_of(table)
    assert "The candle MA2" in text_of(table)


def test_huge_numbers_get_a_line_to_write_on():
    assert handout(seated("crawler", ILSE, "set Ilse hp=9999 max_hp=9999")).count('class="box') < 60


def test_a_ruleset_with_no_words_or_sheet_of_its_own_gets_plain_sheets(monkeypatch):
    table = seated("five-minute", "hero Ann mage")
    monkeypatch.setattr(words, "handout_words", lambda ruleset: words.HandoutWords())
    monkeypatch.setattr(type(table.snapshot.table_rules), "player_sheet", TableRules.player_sheet)
    text = text_of(table)
    assert "Fight 3 Save 3" in text
    assert "Reserve 3 of 3" in text
    assert "How to play" not in text


@pytest.mark.parametrize(
    ("lines", "line", "reason"),
    [
        ([], "handout new", "no heroes"),
        (["ready"], "handout", "which file?"),
        (["ready"], "handout old", "old.html exists"),
        (["hero Ann mage"], "handout new", "wait"),
    ],
)
def test_a_refused_handout_writes_nothing(lines, line, reason):
    Path("old.html").write_text("mine")
    assert reason in refused(seated("crawler", *lines), line)
    assert {path.name: path.read_text() for path in Path().glob("*.html")} == {"old.html": "mine"}
