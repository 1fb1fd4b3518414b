import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest
from attrs import evolve

from dungeon_tui.cli import main
from dungeon_tui.plain.watch import news
from dungeon_tui.play.players.recap import recap
from dungeon_tui.play.table.opening import open_table
from dungeon_tui.play.table.public.log import log_rules, public_lines
from dungeon_tui.play.table.public.making import players_view
from dungeon_tui.play.watching import reading
from dungeon_tui.play.watching.follower import GONE, UNREADABLE, Follower
from dungeon_tui.rules.core.views import LogEntry
from dungeon_tui.ui.watch.app import WatchApp
from tests.bench import CRAWLER
from tests.seats import BRAM, GROK, say, skirmish

RELEASED = Path(__file__).parents[1] / "table" / "format-1"


@pytest.fixture
def table():
    with closing(open_table(CRAWLER, "Friday", typed_dice=True)) as table:
        say(table, BRAM, GROK)
        yield table


def everything_in(folder):
    return {path: path.stat().st_mtime_ns for path in (folder, *folder.rglob("*"))}


def test_it_follows_lines_a_waiting_roll_undo_a_new_name_and_reopening(table):
    follower = Follower("friday")
    for line in ("note Dusk.", "Bram attack: 6", "6", "pass: 4", "undo", "redo", "name Sunday", "hurt Bram 2"):
        say(table, line)
        assert follower.refresh(), line
        assert follower.view == players_view(table)
    table.close()
    assert not follower.refresh()
    with closing(open_table(None, "Sunday")) as again:
        say(again, "secret Hush.")
        assert not follower.refresh()
        say(again, "undo")
        assert follower.refresh()
        assert follower.view == players_view(again)


def test_only_a_new_record_is_parsed(table, monkeypatch):
    follower, parsed, real = Follower(None), [], reading.tomli.loads
    say(table, "note Dusk.")
    monkeypatch.setattr(reading.tomli, "loads", lambda text: parsed.append(text.partition("\n")[0]) or real(text))
    follower.refresh()
    assert sorted(parsed) == ["[[beats]]", "[[checkpoints]]"]


def test_a_file_that_is_cut_off_or_gone_leaves_the_last_view_up(table):
    follower, path = Follower(None), table.file.path
    view, whole = follower.view, path.read_bytes()
    for length in (0, 40, len(whole) // 2, whole.rindex(b"[[checkpoints]]"), len(whole) - 20):
        path.write_bytes(whole[:length])
        follower.refresh()
        assert (follower.view, follower.trouble) == (view, UNREADABLE)
    path.unlink()
    assert follower.refresh()
    assert (follower.view, follower.trouble) == (view, GONE)
    path.write_bytes(b"\xef\xbb\xbf" + whole.replace(b"\n", b"\r\n"))
    assert follower.refresh()
    assert (follower.view, follower.trouble) == (view, "")


def test_json_is_of_the_latest_table_and_nothing_is_written(table, home, capsys):
    before = everything_in(home)
    assert main(["watch", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["foes"][0]["health"] == "unhurt"
    assert everything_in(home) == before


@pytest.mark.parametrize(
    ("words", "cause"),
    [(["fryday"], "did you mean Friday?"), (["--json", "--web"], "not allowed with"), (["--port", "1"], "add --web")],
)
def test_a_mistake_is_named(table, capsys, words, cause):
    assert main(["watch", *words]) == 2
    assert cause in capsys.readouterr().err


def test_with_no_table_it_says_so_and_makes_no_folder(home, capsys):
    assert main(["watch"]) == 2
    assert "no table to watch" in capsys.readouterr().err
    assert not home.exists()


def test_the_watch_line_saves_a_new_table_and_gives_the_command():
    with closing(open_table(CRAWLER, "Game night")) as table:
        assert "dungeon-tui watch 'Game night'" in say(table, "watch").replace('"', "'")
        assert Follower("game night").view.table == "Game night"


def test_a_table_of_the_first_release_keeps_its_notes_and_rolls_private(shipped_ruleset_info, home):
    (home / "saves").mkdir(parents=True)
    shutil.copy(RELEASED / f"table-{shipped_ruleset_info.id}.toml", home / "saves")
    view = Follower(None).view
    told = " ".join(line.text for line in view.log)
    assert view.heroes
    assert "join the party." in told
    assert not any(private in told for private in ("Zoë", "2d6:", "lucky", "hp "))


def test_the_first_releases_words_for_a_fight_keep_its_deaths_and_lose_the_foes_hp():
    said = ("wounded", "9 off Grok leaves 57."), ("slain", "So much for Grok."), ("fell", "That takes Ann's last 2 HP.")
    log = public_lines(log_rules(CRAWLER), [LogEntry(cue, text) for cue, text in said])
    assert [line.text for line in log] == ["It is a wound.", "Grok is slain.", "That takes Ann's last 2 HP."]
    assert "Grok is slain. That takes Ann's last 2 HP." in recap(evolve(players_view(skirmish()), log=log))


def test_line_mode_tells_what_is_new_and_what_is_taken_back():
    table = skirmish()

    def news_of(*lines):
        before = players_view(table)
        say(table, *lines)
        return list(news(before, players_view(table)))

    assert news_of("Bram attack: 6 6", "pass")[::2] == ["Bram hits Grok. [6][6]", "  Waiting for: Damage for Bram: d12"]
    assert news_of("9")[0] == "Bram hits Grok for 9. [6][6] damage [9]"
    assert news_of("note Dusk.") == ["Dusk."]
    undone = news_of("undo")
    assert undone[0] == "Taken back: Bram hits Grok for 9."
    assert "Dusk." not in undone
    assert "  Foe: Grok: unhurt, front" in undone
    assert news_of("redo")[0] == "Bram hits Grok for 9. [6][6] damage [9]"


@pytest.mark.long
async def test_the_screen_follows_turns_its_pages_and_writes_nothing(home):
    with closing(open_table(CRAWLER, "Friday", adventure="nothing-to-declare")) as table:
        say(table, "ready")
        app = WatchApp(Follower(None))

        def shown():
            return "\n".join(strip.text for strip in app.screen._compositor.render_strips())

        async with app.run_test(size=(80, 24)) as pilot:
            say(table, "foe goblin x9", "note [bold]Dusk.", "secret Hush.")
            before = everything_in(home)
            while "Dusk" not in shown():
                await pilot.pause(0.05)
            assert all(words in shown() for words in ("[bold]Dusk.", "goblin9", "unhurt", "16/16", "@"))
            for key, words in (("s", "2 adrenaline"), ("l", "join the party"), ("m", "@"), ("t", "goblin1")):
                await pilot.press(key)
                assert words in shown()
                assert "Hush" not in shown()
            await pilot.press("q")
        assert everything_in(home) == before
