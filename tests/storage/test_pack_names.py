"""A pack's name as people type it, a pack given twice, and quotes from a word processor."""

import shutil
from pathlib import Path

import pytest

from dungeon_tui.play.preferences import Preferences
from dungeon_tui.play.table.opening import open_table
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.registry import RULESETS
from dungeon_tui.storage.packs.content_set import SHIPPED
from dungeon_tui.storage.packs.loading import add_packs
from dungeon_tui.storage.shipped import content, parts
from dungeon_tui.storage.user import settings
from tests.seats import say

ABBEY = parts.ROOT / "packs" / "wax-abbey"
CRAWLER = RULESETS[2]
# Laid a second time, the imp would copy a goblin that has been changed.
IMP = 'format = 1\n[crawler.foes.imp]\nlike = "goblin"\nname = "Imp"\n[crawler.foes.goblin]\nhp = 30\n'


def loaded(*names):
    return add_packs(SHIPPED, map(Path, names))


def editions(content_set):
    return [content.edition(content_set.atlas, content_set.book(ruleset_info)) for ruleset_info in RULESETS]


@pytest.mark.parametrize("name", ["Wax Abbey", "wax_abbey", " WAX-ABBEY ", "WaxAbbey", "wax-abbey.toml"])
def test_a_shipped_pack_answers_to_any_spelling(name):
    assert loaded(name) == loaded("wax-abbey")


def test_a_players_own_pack_does_too_unless_two_would():
    Path("my_imp.toml").write_text(IMP, encoding="utf-8")
    assert loaded("My Imp").paths == (Path("my_imp.toml"),)
    Path("my-imp.toml").write_text(IMP, encoding="utf-8")
    with pytest.raises(RefusedError, match=r"could be my-imp\.toml or my_imp\.toml"):
        loaded("My Imp")


def test_a_near_miss_gets_a_suggestion_and_another_folder_has_no_shipped_packs():
    with pytest.raises(RefusedError, match=r"did you mean wax-abbey\?"):
        loaded("wax abby")
    with pytest.raises(RefusedError, match="No such file or directory"):
        loaded("elsewhere/wax-abbey")


@pytest.mark.parametrize("again", ["wax-abbey", "Wax Abbey", ABBEY, ABBEY / ".." / "wax-abbey"])
def test_a_pack_given_twice_is_loaded_once(again):
    assert loaded("wax-abbey", again) == loaded("wax-abbey")


def test_a_copy_of_a_loaded_pack_leaves_the_edition_alone():
    shutil.copytree(ABBEY, "copy")
    assert editions(loaded("wax-abbey", "copy")) == editions(loaded("wax-abbey")) != editions(SHIPPED)


@pytest.mark.parametrize("again", [["wax-abbey"], ["imp.toml", "Wax Abbey"], ["wax-abbey", "imp.toml"]])
def test_reopening_a_table_with_its_packs_changes_nothing(table_ruleset_info, again):
    Path("imp.toml").write_text(IMP, encoding="utf-8")
    table = open_table(table_ruleset_info, "Friday", content_set=loaded("wax-abbey", "imp.toml"))
    say(table, "ready")
    table.close()
    reopened = open_table(None, "Friday", content_set=loaded(*again))
    reopened.close()
    assert reopened.text() == table.text()


def test_a_later_pack_still_wins_and_copies_what_an_earlier_one_changed():
    Path("strong.toml").write_text("format = 1\n[crawler.foes.goblin]\nhp = 20\n", encoding="utf-8")
    Path("imp.toml").write_text(IMP, encoding="utf-8")
    foes = loaded("strong.toml", "imp.toml").book(CRAWLER).foes
    assert (foes["imp"].hp, foes["goblin"].hp) == (20, 30)


@pytest.mark.parametrize(
    "line", ["theme = “light”\n", 'theme = "light”\n', 'theme = "light”', "keys = { undo = ‘z’ }", "theme = „light“"]
)
def test_curly_quotes_in_the_settings_are_named(home, line):
    home.mkdir()
    settings.path().write_text(f"format = 1\n{line}", encoding="utf-8")
    assert 'use straight quotes (") in place of curly quotes' in Preferences().trouble


def test_a_curly_apostrophe_inside_good_text_is_not_blamed(home):
    home.mkdir()
    settings.path().write_text('format = 1\nruleset = "D’Arcy" oops\n', encoding="utf-8")
    assert "line 2" in Preferences().trouble
    assert "curly quotes" not in Preferences().trouble


def test_a_pack_that_was_edited_is_loaded_again():
    content_set = SHIPPED
    for hp in (20, 21, 20):
        Path("strong.toml").write_text(f"format = 1\n[crawler.foes.goblin]\nhp = {hp}\n", encoding="utf-8")
        content_set = add_packs(content_set, [Path("strong.toml")])
        assert content_set.book(CRAWLER).foes["goblin"].hp == hp
