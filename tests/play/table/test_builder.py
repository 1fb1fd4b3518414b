"""The party builder, when it is lent to a table."""

import io
import re

import pytest

from dungeon_tui.cli import main
from dungeon_tui.play import resume
from dungeon_tui.play.crawl.menu import Menu
from dungeon_tui.play.table.builder import open_builder, seat_built, was_building
from dungeon_tui.play.table.dispatch import run_line
from dungeon_tui.play.table.naming import rename
from dungeon_tui.play.table.opening import open_table
from dungeon_tui.rules.core.progress import Stage
from dungeon_tui.rules.registry import RULESETS
from dungeon_tui.storage.user import save_files
from tests.bench import play_until
from tests.ui.driving import playing

CRAWLER = RULESETS[2]


def take(session, verb):
    session.choose(next(action for action in session.pending.legal if action.verb == verb))


def with_a_rolled_hero(table):
    session = open_builder(table)
    take(session, "roll-hero")
    take(session, "finish")
    return session


def finished(session):
    return play_until(session, lambda one: one.stage is Stage.FORK).game.state


def test_rolled_heroes_outlive_a_game_that_never_closed_and_a_new_name():
    table = open_table(CRAWLER, "Friday")
    rolled = with_a_rolled_hero(table).game.state
    rename(table, "Saturday")
    assert save_files.recent() == [save_files.table_path("Saturday")]
    table.close()
    again = resume.resume()
    assert was_building(again)
    assert (open_builder(again).game.state, rolled.heroes[0].origin) == (rolled, "rolled")


def test_a_seated_party_is_on_disk_and_its_builder_is_gone(home):
    table = open_table(CRAWLER, "Friday")
    state = finished(with_a_rolled_hero(table))
    table.saves_later = True
    assert seat_built(table, state).ok
    assert resume.load(table.file.path).snapshot.state.heroes[0].full_hp == state.heroes[0].full_hp
    assert (was_building(table), list((home / "builders").iterdir())) == (False, [])


def test_a_damaged_builder_is_named_and_kept(home):
    table = open_table(CRAWLER, "Friday")
    session = with_a_rolled_hero(table)
    session.close()
    session.file.path.write_text("", encoding="utf-8")
    assert not was_building(table)
    assert "the file is empty" in open_builder(table).trouble
    assert session.file.path.with_suffix(".damaged").exists()


def test_the_builder_shows_the_supplies_that_the_table_then_has(shipped_ruleset_info):
    table = open_table(shipped_ruleset_info, "Friday")
    if shipped_ruleset_info is CRAWLER:
        assert run_line(table, "set party gold=7 torches=2").ok
    session = open_builder(table)
    if shipped_ruleset_info is CRAWLER:
        session.choose(next(one for one in session.pending.legal if one.verb == "pick-weapon" and not one.weapon))
    shown = session.board.supplies
    seat_built(table, finished(session))
    assert shown == table.snapshot.board.supplies
    assert table.snapshot.sheets()["party"].get("gold") == (12 if shipped_ruleset_info is CRAWLER else None)


def test_no_option_speaks_of_a_dungeon_or_offers_an_order_that_the_table_drops(shipped_ruleset_info):
    session = open_builder(open_table(shipped_ruleset_info, "Friday"))
    for _ in ("party", "formation"):
        captions = [session.caption(action) for action in session.pending.actions]
        assert not re.findall(r"dungeon|fork|crawl|candle|March|go down", str(captions))
        settings = [line for line in Menu(session).lines if line.is_setting]
        session.choose(session.pending.default)
    assert len(settings) == (4 if shipped_ruleset_info is CRAWLER else 0)


@pytest.mark.parametrize("leaving", [["q"], ["back", "quit"]])
def test_line_mode_keeps_the_party_and_seats_nobody_unasked(monkeypatch, capsys, leaving):
    monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(["build", "2", "Zed", *leaving, ""])))
    assert main(["table", "--rules", "crawler", "--plain"]) == 0
    assert "Saved." in capsys.readouterr().out
    table = resume.resume()
    assert (table.snapshot.everyone, was_building(table)) == ({}, leaving == ["q"])
    assert open_builder(table).board.heroes[0].name == "Zed"


async def test_save_and_quit_comes_back_to_the_builder_and_going_back_does_not():
    table = open_table(CRAWLER, "Friday")
    async with playing(table) as player:
        await player.press(*"build", "enter", "down", "enter", *"Zed", "enter", "escape")
        assert "q Save and quit" in player.text
        await player.press("q")
    table.close()
    async with playing() as player:
        assert "table Friday" in player.text
        await player.press("c")
        assert (player.on, "Zed" in player.text) == ("PartyScreen", True)
        await player.press("q")
        await player.app.go_to_title()
        await player.press("c")
        assert player.on == "TableScreen"
        await player.press(*"build", "enter", "enter", "enter")
        assert "Zed" in player.app.table.snapshot.everyone
        await player.app.go_to_title()
        await player.press("2")
        assert (player.on, "Friday" in player.text, "Zed" in player.text) == ("PartyScreen", False, False)
        resume.resume(save_files.table_path("Friday")).close()  # It would be refused if the lock were still held.
